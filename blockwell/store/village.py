"""The village's land and landmarks, in the files that models/source/make_village.py writes."""

from functools import cache
from itertools import accumulate, pairwise

import msgspec
import numpy as np

from blockwell.paths import resource
from blockwell.rules.shapes import Cell
from blockwell.valley.blocks import Volume
from blockwell.valley.faces import Faces, together
from blockwell.valley.noise import Field
from blockwell.valley.picking import Vector
from blockwell.village.figures import Figure, Motion
from blockwell.village.landmarks import Landmark, Lookout

_FACE = np.dtype(
    [("corners", "<f4", (4, 3)), ("normals", "u1"), ("blocks", "u1"), ("shades", "<f4", 4)], align=True
)
"""A file keeps all its faces in one array, since each array takes time to open."""


class _FigureFacts(msgspec.Struct):
    """The fields of a `Figure` that follow its faces, in the same order."""

    at: Vector
    is_light: bool
    motion: Motion | None
    name: str
    is_built: bool


class _Facts(msgspec.Struct):
    """All of a landmark that is not an array."""

    corner: Cell
    lookout: Lookout
    stop: Vector
    way_there: tuple[Vector, ...]
    figures: list[_FigureFacts]
    face_counts: list[int]
    """How many of the file's faces belong to the trim, to the scaffold and to each figure, in that order."""


@cache
def village_land() -> Volume:
    """Return the village's blocks with no landmark built. They are shared, and so cannot be written to."""
    return _read("land")["blocks"]


@cache
def landmark(key: str) -> Landmark:
    arrays = _read(key)
    facts = msgspec.json.decode(arrays["facts"].tobytes(), type=_Facts)
    faces = arrays["faces"]
    trim, scaffold, *shapes = (
        Faces(*(faces[column][start:end] for column in Faces._fields))
        for start, end in pairwise(accumulate(facts.face_counts, initial=0))
    )
    return Landmark(
        key=key,
        corner=facts.corner,
        blocks=arrays["blocks"],
        loose=arrays["loose"],
        trim=trim,
        scaffold=scaffold,
        figures=tuple(
            Figure(shape, *msgspec.structs.astuple(each))
            for shape, each in zip(shapes, facts.figures, strict=True)
        ),
        lookout=facts.lookout,
        stop=facts.stop,
        way_there=facts.way_there,
    )


def arrays_of(built: Landmark) -> dict[str, Field]:
    """Return what a landmark's file holds."""
    shapes = [built.trim, built.scaffold, *(figure.faces for figure in built.figures)]
    facts = _Facts(
        built.corner,
        built.lookout,
        built.stop,
        built.way_there,
        [msgspec.convert(each, _FigureFacts, from_attributes=True) for each in built.figures],
        [len(faces.normals) for faces in shapes],
    )
    return {
        "blocks": built.blocks,
        "loose": built.loose,
        "facts": np.frombuffer(msgspec.json.encode(facts), np.uint8),
        "faces": np.array(list(zip(*together(shapes), strict=True)), _FACE),
    }


def _read(name: str) -> dict[str, Field]:
    with np.load(resource("models", "village", f"{name}.npz"), allow_pickle=False) as file:
        arrays = dict(file)
    for array in arrays.values():
        array.flags.writeable = False
    return arrays
