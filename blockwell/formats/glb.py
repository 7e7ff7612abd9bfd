"""A valley as a binary glTF model. Its z comes towards the viewer, so a valley's z is negated."""

import json
import math
import struct
from typing import Any

import numpy as np

from blockwell.valley.blocks import IS_LAMP, Volume
from blockwell.valley.faces import CORNERS, NORMALS, UP, Faces, together
from blockwell.valley.landscape import WATER
from blockwell.valley.noise import Field
from blockwell.valley.world import Valley

# These numbers are glTF's own.
_FLOAT, _UNSIGNED_INT = 5126, 5125
_VERTICES, _INDICES = 34962, 34963
_FLIP = np.array([1, 1, -1], np.float32)
_QUAD = np.array([0, 1, 2, 0, 2, 3], np.uint32)
_MATT = {"metallicFactor": 0, "roughnessFactor": 1}
LAMPLIGHT = (1, 0.6, 0.2)
LAKE = (0.03, 0.35, 0.48, 0.75)


def encode_glb(valley: Valley, palette: Volume) -> bytes:
    """Return a model of the valley's blocks and water, with a block to a metre and colours at the corners."""
    faces = together([valley.faces(chunk) for chunk in valley.revisions])
    # glTF's colours are linear.
    colours = ((palette / 255) ** 2.2)[faces.blocks][:, None] * faces.shades[..., None]
    is_lamp = IS_LAMP[faces.blocks]
    model = _Model()
    model.add(_only(faces, ~is_lamp), colours[~is_lamp], {"name": "blocks", "pbrMetallicRoughness": _MATT})
    glowing = {"name": "lamps", "pbrMetallicRoughness": _MATT, "emissiveFactor": LAMPLIGHT}
    model.add(_only(faces, is_lamp), colours[is_lamp], glowing)
    if not valley.name.plain:
        width, _height, depth = valley.bounds.high
        surface = Faces(CORNERS[[UP]] * (width, WATER, depth), np.array([UP]), np.zeros(1), np.ones((1, 4)))
        glass = {
            "name": "water",
            "alphaMode": "BLEND",
            "pbrMetallicRoughness": _MATT | {"baseColorFactor": LAKE},
        }
        model.add(surface, np.ones((1, 4, 3)), glass)
    return model.finish(valley.title)


def _only(faces: Faces, which: Field) -> Faces:
    return Faces(*(column[which] for column in faces))


class _Model:
    """Collects the primitives of one mesh, with the bytes that they refer to."""

    def __init__(self) -> None:
        self._bytes = bytearray()
        self._views: list[dict[str, Any]] = []
        self._accessors: list[dict[str, Any]] = []
        self._primitives: list[dict[str, Any]] = []
        self._materials: list[dict[str, Any]] = []

    def add(self, faces: Faces, colours: Field, material: dict[str, Any]) -> None:
        if not len(faces.normals):
            return
        corners = (faces.corners * _FLIP).astype("<f4").reshape(-1, 3)
        position = self._store(corners)
        self._accessors[position] |= {
            "min": corners.min(axis=0).tolist(),
            "max": corners.max(axis=0).tolist(),
        }
        attributes = {
            "POSITION": position,
            "NORMAL": self._store((NORMALS * _FLIP)[faces.normals].repeat(4, axis=0).astype("<f4")),
            "COLOR_0": self._store(colours.astype("<f4").reshape(-1, 3)),
        }
        indices = self._store((np.arange(0, len(corners), 4)[:, None] + _QUAD).astype("<u4").ravel())
        self._primitives.append(
            {"attributes": attributes, "indices": indices, "material": len(self._materials)}
        )
        self._materials.append(material)

    def finish(self, name: str) -> bytes:
        document = {
            "asset": {"version": "2.0", "generator": "Blockwell"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"name": name, "mesh": 0}],
            "meshes": [{"primitives": self._primitives}],
            "materials": self._materials,
            "accessors": self._accessors,
            "bufferViews": self._views,
            "buffers": [{"byteLength": len(self._bytes)}],
        }
        text = json.dumps(document).encode()
        text = text.ljust(4 * math.ceil(len(text) / 4))
        chunks = b"".join(
            struct.pack("<I", len(content)) + kind + content
            for kind, content in ((b"JSON", text), (b"BIN\0", bytes(self._bytes)))
        )
        return b"glTF" + struct.pack("<II", 2, 12 + len(chunks)) + chunks

    def _store(self, array: Field) -> int:
        """Add vectors or indices to the buffer, and return the number of their accessor."""
        is_vectors = array.ndim == 2
        target = _VERTICES if is_vectors else _INDICES
        self._views.append(
            {"buffer": 0, "byteOffset": len(self._bytes), "byteLength": array.nbytes, "target": target}
        )
        self._bytes += array.tobytes()
        self._accessors.append(
            {
                "bufferView": len(self._views) - 1,
                "componentType": _FLOAT if is_vectors else _UNSIGNED_INT,
                "count": len(array),
                "type": "VEC3" if is_vectors else "SCALAR",
            }
        )
        return len(self._accessors) - 1
