"""MagicaVoxel's .vox files. Their z is up, so a valley's (x, y, z) is (x, z, y) in them."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import numpy as np

from blockwell.errors import InputError, inside
from blockwell.i18n import _
from blockwell.valley.blocks import AS_PLACEABLE, FITTINGS, PLACEABLE, Block, Volume
from blockwell.valley.landscape import SIZE
from blockwell.valley.noise import Field

VERSION = 150
"""Every reader accepts this one. Any version is read, since unknown chunks can be skipped."""
MOST_CHUNKS = 20_000
MOST_NODES = 5_000
"""How many nodes a scene may reach. One that is used twice counts twice."""
MOST_VOXELS = 4 * SIZE[0] * SIZE[1] * SIZE[2]
FURTHEST = 10**6
AS_SEEN = np.array([(0.3, 0.59, 0.11), (-0.34, -0.66, 1), (1, -0.84, -0.16)]).T
"""Turns a colour into its lightness, blueness and redness. Hue counts double, so a dark blue stays blue."""


def encode_vox(blocks: Volume, palette: Volume) -> bytes:
    """Return a file with one model, in which each block's colour has the block's own number."""

    def chunk(name: bytes, content: bytes, children: bytes = b"") -> bytes:
        return name + struct.pack("<ii", len(content), len(children)) + content + children

    upright = blocks.transpose(0, 2, 1)
    voxels = np.column_stack([np.argwhere(upright), upright[upright > 0]]).astype(np.uint8)
    colours = np.full((256, 4), 255, np.uint8)
    colours[: len(palette) - 1, :3] = palette[1:]
    children = (
        chunk(b"SIZE", struct.pack("<iii", *upright.shape))
        + chunk(b"XYZI", struct.pack("<i", len(voxels)) + voxels.tobytes())
        + chunk(b"RGBA", colours.tobytes())
    )
    return b"VOX " + struct.pack("<i", VERSION) + chunk(b"MAIN", b"", children)


def decode_vox(raw: bytes, palette: Volume) -> Volume:
    """Return what a file shows, in the nearest blocks, and without the air round it."""
    if not raw.startswith(b"VOX "):
        raise InputError(_("is not a MagicaVoxel file"))
    scene = _Scene()
    for name, start, content in _chunks(raw):
        with inside(_("{chunk} at byte {place:,}").format(chunk=name.decode("latin-1"), place=start)):
            scene.read(name, _Reader(content))
    shown = [(places, colours) for places, colours in scene.models_shown() if len(places)]
    if not shown:
        raise InputError(_("has no voxels to show"))
    places = np.concatenate([each for each, _colours in shown])[:, [0, 2, 1]]
    places -= places.min(axis=0)
    size = places.max(axis=0) + 1
    if (size > SIZE).any():
        words = _("is {width:,} wide, {height:,} high and {depth:,} deep, and so larger than a valley")
        raise InputError(words.format(width=size[0], height=size[1], depth=size[2]))
    blocks = np.zeros(size, np.uint8)
    nearest = _nearest_blocks(scene.colours, palette)
    blocks[tuple(places.T)] = nearest[np.concatenate([colours for _places, colours in shown])]
    return blocks


def default_colours() -> Field:
    """Return the colours of a file that has none: a cube of six levels without its black, then four ramps."""
    cube = list(product(range(255, -1, -51), repeat=3))[:-1]
    levels = [level for level in range(238, 0, -17) if level % 51]
    ramps = [np.multiply(hue, level) for hue in (*np.eye(3, dtype=int), (1, 1, 1)) for level in levels]
    return np.array([(0, 0, 0), *cube, *ramps])


def _nearest_blocks(colours: Field, palette: Volume) -> Volume:
    """Return the placeable block that is nearest to each colour.

    A colour becomes a door or a lamp only if it is exactly that block's, as it is in the game's own exports.
    """
    distances = (((colours[:, None].astype(int) - palette) @ AS_SEEN) ** 2).sum(axis=2)
    is_plain = np.isin(np.arange(len(palette)), list(set(PLACEABLE) - {Block.WINDOW, *FITTINGS}))
    distances = np.where(is_plain | (distances == 0), distances, np.inf)
    distances[:, [Block.AIR, Block.CLOUD]] = np.inf
    return np.asarray(AS_PLACEABLE[distances.argmin(axis=1)])


class _Reader:
    def __init__(self, content: bytes | memoryview) -> None:
        self._content = memoryview(content)
        self.place = 0

    @property
    def is_at_the_end(self) -> bool:
        return self.place == len(self._content)

    def take(self, count: int) -> memoryview:
        if not 0 <= count <= len(self._content) - self.place:
            raise InputError(_("is cut short"))
        self.place += count
        return self._content[self.place - count : self.place]

    def number(self) -> int:
        return int.from_bytes(self.take(4), "little", signed=True)

    def count(self) -> int:
        count = self.number()
        if not 0 <= count <= MOST_NODES:
            raise InputError(_("has a list of more than {limit:,} items").format(limit=MOST_NODES))
        return count

    def table(self) -> dict[bytes, bytes]:
        texts = [bytes(self.take(self.number())) for _text in range(2 * self.count())]
        return dict(zip(texts[::2], texts[1::2], strict=True))


def _chunks(raw: bytes) -> Iterator[tuple[bytes, int, memoryview]]:
    """Yield the name, the place in the file and the content of each chunk in MAIN."""
    file = _Reader(raw)
    file.take(8)
    if bytes(file.take(4)) != b"MAIN":
        raise InputError(_("is not a MagicaVoxel file"))
    own, children = file.number(), file.number()
    file.take(own)
    start = file.place
    main = _Reader(file.take(children))
    for _chunk in range(MOST_CHUNKS):
        if main.is_at_the_end:
            return
        place = start + main.place
        name, own, children = bytes(main.take(4)), main.number(), main.number()
        yield name, place, main.take(own)
        main.take(children)
    raise InputError(_("has more than the limit of {limit:,} chunks").format(limit=MOST_CHUNKS))


class _Node(NamedTuple):
    """A transform, a group or a shape of the scene graph."""

    children: tuple[int, ...] = ()
    model: int | None = None
    turn: Field = np.eye(3, dtype=np.int64)
    shift: Field = np.zeros(3, np.int64)
    layer: int | None = None
    is_hidden: bool = False


@dataclass
class _Scene:
    sizes: list[Field] = field(default_factory=list)
    voxels: list[Field] = field(default_factory=list)
    colours: Field = field(default_factory=default_colours)
    nodes: dict[int, _Node] = field(default_factory=dict)
    hidden_layers: set[int] = field(default_factory=set)

    def read(self, name: bytes, chunk: _Reader) -> None:
        if name == b"SIZE":
            self.sizes.append(np.array([chunk.number() for _axis in range(3)]))
        elif name == b"XYZI":
            if len(self.sizes) != len(self.voxels) + 1:
                raise InputError(_("does not follow a SIZE"))
            voxels = np.frombuffer(chunk.take(4 * chunk.number()), np.uint8).reshape(-1, 4)
            if (voxels[:, :3] >= self.sizes[-1]).any():
                raise InputError(_("has a voxel outside its model"))
            self.voxels.append(voxels[voxels[:, 3] > 0])
        elif name == b"RGBA":
            # Colour 1 is the first entry.
            self.colours = np.roll(
                np.frombuffer(chunk.take(1024), np.uint8).reshape(256, 4)[:, :3], 1, axis=0
            )
        elif name == b"LAYR":
            layer = chunk.number()
            if chunk.table().get(b"_hidden") == b"1":
                self.hidden_layers.add(layer)
        elif name in (b"nTRN", b"nGRP", b"nSHP"):
            number, is_hidden = chunk.number(), chunk.table().get(b"_hidden") == b"1"
            self.nodes[number] = _read_node(name, chunk)._replace(is_hidden=is_hidden)

    def models_shown(self) -> Iterator[tuple[Field, Field]]:
        """Yield the places and the colours of the voxels of each model that the scene shows."""
        if not self.nodes:
            # With no scene, several models are the frames of an animation.
            for voxels in self.voxels[:1]:
                yield voxels[:, :3].astype(np.int64), voxels[:, 3]
            return
        start = _Node()
        to_visit = [(0, start.turn, start.shift)]
        reached = total = 0
        while to_visit:
            number, turn, shift = to_visit.pop()
            node = self.nodes.get(number)
            if node is None or (node.model is not None and not 0 <= node.model < len(self.voxels)):
                raise InputError(_("has a scene that names a part which is not in the file"))
            if node.is_hidden or node.layer in self.hidden_layers:
                continue
            reached += len(node.children)
            if reached > MOST_NODES:
                words = _("has a scene that goes in a circle, or has more than {limit:,} parts")
                raise InputError(words.format(limit=MOST_NODES))
            turn, shift = turn @ node.turn, turn @ node.shift + shift
            to_visit += [(child, turn, shift) for child in reversed(node.children)]
            if node.model is not None:
                voxels = self.voxels[node.model]
                total += len(voxels)
                if total > MOST_VOXELS:
                    raise InputError(
                        _("has more than the limit of {limit:,} voxels").format(limit=MOST_VOXELS)
                    )
                # A model turns about its middle. Doubling keeps the middles of its voxels whole numbers.
                doubled = 2 * (voxels[:, :3] - self.sizes[node.model] // 2) + 1
                yield doubled @ turn.T // 2 + shift, voxels[:, 3]


def _read_node(name: bytes, chunk: _Reader) -> _Node:
    """Read the rest of a node. Of an animation, only the first frame counts."""
    if name == b"nGRP":
        return _Node(children=tuple(chunk.number() for _child in range(chunk.count())))
    if name == b"nSHP":
        return _Node(model=chunk.number()) if chunk.count() else _Node()
    child, _reserved, layer = chunk.number(), chunk.number(), chunk.number()
    frame = chunk.table() if chunk.count() else {}
    try:
        x, y, z = map(int, frame.get(b"_t", b"0 0 0").split())
        packed = int(frame.get(b"_r", b"4"))
    except ValueError:
        raise InputError(_("has a place or a turn that is not in whole numbers")) from None
    # Two bits each say where the first two rows have their 1, and three more give the rows' signs.
    first, second = packed & 3, packed >> 2 & 3
    if first == second or 3 in (first, second) or max(abs(x), abs(y), abs(z)) > FURTHEST:
        raise InputError(_("has a place or a turn that cannot be"))
    signs = [[-1 if packed >> bit & 1 else 1] for bit in (4, 5, 6)]
    turn = np.eye(3, dtype=np.int64)[[first, second, 3 - first - second]] * signs
    return _Node((child,), turn=turn, shift=np.array([x, y, z]), layer=layer)
