import struct

import numpy as np
import pygltflib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwell.errors import InputError
from blockwell.formats.glb import encode_glb
from blockwell.formats.vox import decode_vox, default_colours, encode_vox
from blockwell.valley.blocks import PLACEABLE, Block
from blockwell.valley.world import Valley, ValleyId
from tests.helpers import CONFIG, put

PALETTE = CONFIG.theme.block_palette()
WHITE, RED = 1, 216
"""These are numbers in the default palette."""


def numbers(*values):
    return struct.pack(f"<{len(values)}i", *values)


def chunk(name, content=b"", children=b""):
    return name.encode() + numbers(len(content), len(children)) + content + children


def table(**pairs):
    texts = [text.encode() for pair in pairs.items() for text in pair]
    return numbers(len(pairs)) + b"".join(numbers(len(text)) + text for text in texts)


def model(size, *voxels):
    return chunk("SIZE", numbers(*size)) + chunk(
        "XYZI", numbers(len(voxels)) + bytes(np.ravel(voxels).tolist())
    )


def transform(number, child, layer=-1, hidden="0", **frame):
    return chunk(
        "nTRN", numbers(number) + table(_hidden=hidden) + numbers(child, -1, layer, 1) + table(**frame)
    )


def group(number, *children):
    return chunk("nGRP", numbers(number) + table() + numbers(len(children), *children))


def shape(number, which):
    return chunk("nSHP", numbers(number) + table() + numbers(1, which) + table())


def vox(*chunks, version=150):
    return b"VOX " + numbers(version) + chunk("MAIN", children=b"".join(chunks))


def voxels_of(raw):
    blocks = decode_vox(raw, PALETTE)
    return {tuple(cell): Block(blocks[tuple(cell)]) for cell in np.argwhere(blocks).tolist()}


BAR = model((3, 1, 1), (0, 0, 0, RED), (1, 0, 0, WHITE), (2, 0, 0, WHITE))
SCENE = vox(
    BAR,
    transform(0, 1),
    group(1, 2, 4),
    transform(2, 3),
    shape(3, 0),
    # This one is turned a quarter round the upright axis, from x towards y.
    transform(4, 3, layer=1, _t="0 5 2", _r=str(0b0010001)),
    chunk("rOBJ", table(_type="_ao")),
    version=200,
)


def test_z_is_up_and_the_air_round_a_model_is_dropped():
    raw = vox(model((9, 9, 9), (2, 3, 4, WHITE), (3, 5, 7, RED)))
    assert voxels_of(raw) == {(0, 0, 0): Block.BIRCH, (1, 3, 2): Block.BERRY}


def test_the_default_palette():
    colours = default_colours().tolist()
    assert len(colours) == 256
    picked = [colours[number] for number in (1, 2, 7, 37, 215, 216, 226, 236, 246, 255)]
    codes = [
        "ffffff",
        "ffffcc",
        "ffccff",
        "ccffff",
        "000033",
        "ee0000",
        "00ee00",
        "0000ee",
        "eeeeee",
        "111111",
    ]
    assert [bytes(colour).hex() for colour in picked] == codes


def test_colour_one_is_the_first_entry_and_a_colour_near_a_doors_is_no_door():
    near_a_door = (PALETTE[Block.DOOR] + 1).tolist()
    colours = chunk("RGBA", bytes([80, 150, 70, 255, *near_a_door, 255]).ljust(1024, b"\xff"))
    raw = vox(model((2, 1, 1), (0, 0, 0, 1), (1, 0, 0, 2)), colours)
    assert list(voxels_of(raw).values()) == [Block.LEAVES, Block.CORNFLOWER]


def test_a_scene_places_and_turns_its_models():
    red, white = Block.BERRY, Block.BIRCH
    first = {(0, 0, 0): red, (1, 0, 0): white, (2, 0, 0): white}
    assert voxels_of(SCENE) == first | {(0, 2, 4): red, (0, 2, 5): white, (0, 2, 6): white}


def test_hidden_layers_and_later_frames_are_left_out():
    hidden = chunk("LAYR", numbers(1) + table(_hidden="1") + numbers(-1))
    assert len(voxels_of(vox(SCENE[20:], hidden))) == 3
    assert len(voxels_of(vox(chunk("PACK", numbers(2)), BAR, model((1, 1, 9), (0, 0, 8, 1))))) == 3


DOUBLING = [group(at, at + 1, at + 1) for at in range(40)]


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "is not a MagicaVoxel file"),
        (b"\x89PNG\r\n\x1a\n" * 9, "is not a MagicaVoxel file"),
        (SCENE[:-3], "is cut short"),
        (vox(), "has no voxels"),
        (vox(model((1, 1, 40), (0, 0, 0, 1), (0, 0, 32, 1))), "is 1 wide, 33 high and 1 deep"),
        (vox(model((2, 2, 2), (2, 0, 0, 1))), "XYZI at byte 44: has a voxel outside"),
        (vox(chunk("SIZE", numbers(1, 1, 1)), chunk("XYZI", numbers(2**31 - 1))), "is cut short"),
        (vox(BAR, transform(0, 0)), "goes in a circle"),
        (vox(BAR, *DOUBLING, shape(40, 0)), "more than 5,000 parts"),
        (vox(BAR, shape(0, 3)), "not in the file"),
        (vox(BAR, transform(0, 1, _t="far"), shape(1, 0)), "not in whole numbers"),
        (vox(BAR, group(0, 1, 2), transform(1, 2, _t="900000 0 0"), shape(2, 0)), "900,003 wide"),
        (vox(chunk("NOTE") * 20_001), "20,000 chunks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_model_is_refused_with_its_cause(raw, cause):
    with pytest.raises(InputError, match=cause):
        decode_vox(raw, PALETTE)


@given(st.integers(0, len(SCENE) - 1), st.binary(min_size=1, max_size=4))
def test_a_mangled_model_is_refused_or_read_into_placeable_blocks(place, junk):
    try:
        blocks = decode_vox(SCENE[:place] + junk + SCENE[place + len(junk) :], PALETTE)
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert set(np.unique(blocks)) <= {Block.AIR, *PLACEABLE}


def test_an_exported_valley_comes_back_block_for_block():
    valley = Valley(ValleyId(7, plain=True))
    for place, block in enumerate(PLACEABLE):
        assert put(valley, (place, 15, 2), block)
    assert np.array_equal(decode_vox(encode_vox(valley.blocks, PALETTE), PALETTE), valley.blocks)


def test_a_glb_has_every_face_facing_outwards_with_y_up_and_z_negated():
    valley = Valley(ValleyId(7, plain=True))
    put(valley, (3, 15, 2), Block.WINDOW)
    raw = encode_glb(valley, PALETTE)
    file = pygltflib.GLTF2.load_from_bytes(raw)
    assert struct.unpack("<I", raw[8:12]) == (len(raw),)

    def read(accessor, kind):
        view = file.bufferViews[file.accessors[accessor].bufferView]
        return np.frombuffer(file.binary_blob(), kind, view.byteLength // 4, view.byteOffset).reshape(-1, 3)

    count = 0
    for part in file.meshes[0].primitives:
        triangles, corners = read(part.indices, "<u4"), read(part.attributes.POSITION, "<f4")
        first, second, third = np.moveaxis(corners[triangles], 1, 0)
        normals = read(part.attributes.NORMAL, "<f4")[triangles[:, 0]]
        assert ((np.cross(second - first, third - first) * normals).sum(axis=1) > 0).all()
        count += len(triangles)
    assert count == valley.observe()["triangles"]
    assert (corners.min(axis=0).tolist(), corners.max(axis=0).tolist()) == ([3, 15, -3], [4, 16, -2])
