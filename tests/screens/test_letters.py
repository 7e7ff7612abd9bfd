"""Text is set just as Panda3D's own TextNode would set it."""

import numpy as np
import panda3d.core as p3d
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwell.formats.colour import Colour
from blockwell.ui.kit.faces import CHINESE, INTER, SORA, runs_of
from blockwell.ui.kit.letters import Lettering, alphabet

RED = Colour(1, 0, 0)
HAN = "".join(each for each in map(chr, range(0x4E00, 0x4F00)) if runs_of(each) == [(CHINESE, each)])


def corners_under(path):
    """Each corner's place and its place on its page, whatever the order of the Geoms and their rows."""
    found = []
    for part in path.find_all_matches("**/+GeomNode"):
        for geom, state in zip(part.node().get_geoms(), part.node().get_geom_states(), strict=True):
            page = state.get_attrib(p3d.TextureAttrib).get_texture().get_name()
            places, on_the_page = (
                p3d.GeomVertexReader(geom.get_vertex_data(), name) for name in ("vertex", "texcoord")
            )
            for row in set(geom.get_primitive(0).get_vertex_list()):
                places.set_row(row)
                on_the_page.set_row(row)
                found.append(((page, *on_the_page.get_data2()), tuple(places.get_data3())))
    return sorted(found)


def set_by_us(letters, text, start=(0, 0, 0), size=1, tracking=0):
    lettering, root = Lettering(), p3d.NodePath("root")
    lettering.line([letters[each] for each in text], start, size, tracking, RED)
    lettering.attach_to(root)
    return root


def assert_set_as_panda_does(letters, text):
    node, root = p3d.TextNode("text"), p3d.NodePath("root")
    node.set_font(letters._font)
    node.set_text(text)
    root.attach_new_node(node.generate())
    ours, theirs = corners_under(set_by_us(letters, text)), corners_under(root)
    assert [each[0] for each in ours] == [each[0] for each in theirs]
    assert np.allclose([each[1] for each in ours], [each[1] for each in theirs], atol=1e-3)
    assert sum(letters[each].advance for each in text) == pytest.approx(node.calc_width(text), abs=1e-3)


@given(st.text(st.characters(min_codepoint=32, max_codepoint=126), max_size=30), st.sampled_from([8, 26, 88]))
def test_latin_letters_and_spaces(text, pixels):
    assert_set_as_panda_does(alphabet(SORA, "Bold", pixels), text)


def test_another_script():
    assert_set_as_panda_does(alphabet(INTER, "Bold", 30), "\u0416\u0451\u043b\u0443\u0434\u044c \u042f")


def test_letters_on_several_pages_all_lie_under_one_node_and_keep_their_places():
    letters = alphabet(CHINESE, "Bold", 90)
    assert set_by_us(letters, HAN).find("text").get_num_children() > 1
    assert len({(letters[each].page, letters[each].on_the_page) for each in HAN}) == len(HAN)
    assert_set_as_panda_does(letters, HAN)


def test_a_line_is_moved_scaled_and_spaced():
    letters = alphabet(SORA, "Bold", 30)
    low, high = set_by_us(letters, "WELL").get_tight_bounds()
    moved = set_by_us(letters, "WELL", (5, 6, 7), 20, 2).get_tight_bounds()
    assert np.allclose(moved, [low * 20 + (5, 6, 7), high * 20 + (5 + 3 * 2, 6, 7)], atol=1e-3)


def test_spaces_alone_make_no_node():
    assert not set_by_us(alphabet(SORA, "Bold", 30), "  ").get_num_children()
