import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwell.errors import InputError
from blockwell.formats.ruleset import parse_ruleset, parse_size, resized
from blockwell.rules.actions import PIT_ACTIONS, SHIFTS, TIPS, Action, facing_away
from blockwell.rules.polycubes import ROTATIONS, from_corner
from blockwell.rules.shapes import Size
from tests.helpers import PITS, game_with, play, ruleset

WILD = resized(ruleset("pit-wild"), Size(7, 18, 7))
OPPOSITES = [("rotate_cw", "rotate_ccw"), ("tip_left", "tip_right"), ("tip_forward", "tip_back")]
BENT = [[2, 6, 2], [2, 6, 3], [3, 6, 2]]


def lies(shape):
    return {facing.cells for facing in shape.facings}


def in_open_space(name):
    cells = WILD.shapes[name].facings[0].cells
    middle = [(min(axis) + max(axis)) // 2 for axis in zip(*cells, strict=True)]
    return game_with(rules=WILD, cells=[[x + 3 - middle[0], y + 9, z + 3 - middle[2]] for x, y, z in cells])


def test_the_sets_have_8_7_and_41_different_pieces():
    assert [len({min(lies(shape)) for shape in ruleset(name).shapes.values()}) for name in PITS] == [8, 7, 41]
    sizes = [len(shape.facings[0].cells) for shape in WILD.shapes.values()]
    assert [sizes.count(cubes) for cubes in range(1, 6)] == [1, 1, 2, 8, 29]


@pytest.mark.parametrize(("size", "pieces"), [("3x7x6", 36), ("7 X 4 x 18", 40), ("5\u00d75\u00d710", 41)])
def test_pieces_longer_than_the_narrower_side_are_left_out(size, pieces):
    assert len(resized(WILD, parse_size(size)).shapes) == pieces


@pytest.mark.parametrize("name", WILD.shapes)
def test_a_piece_reaches_every_facing_and_never_its_mirror_image(name):
    games, reached = [in_open_space(name)], set()
    for game in games:
        for turn in ROTATIONS:
            twin = game.copy()
            if (lie := from_corner(map(tuple, play(twin, turn)["cells"]))) not in reached:
                reached.add(lie)
                games.append(twin)
    assert reached == lies(WILD.shapes[name]) and 24 % len(reached) == 0
    mirror = from_corner((-x, y, z) for x, y, z in min(reached))
    assert (mirror in reached) is not (name.endswith("m") or f"{name}m" in WILD.shapes)


@given(
    st.sampled_from(list(WILD.shapes)),
    st.lists(st.sampled_from(list(ROTATIONS)), max_size=6),
    st.sampled_from(OPPOSITES),
)
def test_turns_in_open_space_undo_exactly(name, before, pair):
    game = in_open_space(name)
    cells = play(game, " ".join(before))["cells"]
    for words in (" ".join(pair), " ".join(pair[::-1]), f"{pair[0]}*4", f"{pair[1]}*4"):
        assert play(game, words)["cells"] == cells


@pytest.mark.parametrize(("tip", "way"), TIPS.items())
def test_a_tip_rolls_the_top_that_way(tip, way):
    assert ROTATIONS[tip](0, 1, 0) == (way[0], 0, way[1])


words = st.builds("{}{}".format, st.sampled_from(["", "", "", "+", "-"]), st.sampled_from(PIT_ACTIONS))


@given(
    st.sampled_from([*map(ruleset, PITS), WILD, resized(WILD, Size(3, 6, 7))]),
    st.integers(0, 999),
    st.lists(words | st.sampled_from(["9", "40"]), min_size=30, max_size=150),
)
def test_no_cube_is_lost_or_ever_inside_a_wall(rules, seed, moves):
    game, size, locked = game_with(rules=rules, seed=seed, level=11), rules.size, []
    game.listener = lambda event: locked.extend(event.piece.cells() if hasattr(event, "all_clear") else ())
    for word in moves:
        seen = play(game, word)
        assert "".join(seen["filled"]).count("#") == len(locked) - size.area * seen["lines"]
        assert not any(game.well.is_solid(*cell) for cell in seen["cells"])


@pytest.mark.parametrize("name", PITS)
def test_a_piece_spawns_lying_low_centred_and_just_above_the_rim(name):
    size = ruleset(name).size
    for shape in ruleset(name).shapes.values():
        xs, ys, zs = zip(*play(game_with(rules=name, piece=shape.name), "")["cells"], strict=True)
        assert (min(ys), len(set(ys))) == (size.height, min(facing.height for facing in shape.facings))
        assert {size.width - 1 - max(xs) - min(xs), size.depth - 1 - max(zs) - min(zs)} <= {0, 1}


def test_a_turn_is_pushed_in_from_a_wall_and_up_from_the_floor():
    rod = [[0, 0, z] for z in range(5)]
    assert play(game_with(rules="pit-wild", cells=rod), "rotate_cw")["cells"] == [[x, 0, 2] for x in range(5)]
    assert play(game_with(rules="pit-wild", cells=rod), "tip_back")["cells"] == [[0, y, 2] for y in range(5)]


def test_a_turn_into_a_block_tries_a_cell_each_way_and_then_one_up():
    rod = [[1, 0, 2], [2, 0, 2], [3, 0, 2]]
    beside = game_with(["...../..#../...../...../....."], rules="pit", cells=rod)
    assert play(beside, "rotate_cw")["cells"] == [[1, 0, z] for z in (1, 2, 3)]
    trench = game_with(["#####/#####/#...#/#####/#####"], rules="pit", cells=rod)
    assert play(trench, "rotate_cw")["cells"] == [[2, 1, z] for z in (1, 2, 3)]


def test_a_piece_tipped_on_the_floor_for_ever_still_locks():
    assert play(
        game_with(rules="pit", level=11, cells=[[1, 0, 2], [2, 0, 2], [3, 0, 2]]), "tip_left 5 " * 60
    )["pieces"]


def test_two_held_directions_slide_into_a_corner():
    assert play(game_with(rules="pit", cells=BENT), "+left +back 30")["cells"][0] == [0, 6, 0]


def test_layers_pay_by_the_square_and_the_level_stops_at_11():
    stack = ["###/#.#/###"] * 2
    seen = play(
        game_with(stack, rules=resized(ruleset("pit"), Size(3, 6, 3)), cells=[[1, 0, 1], [1, 1, 1]], lines=7),
        "hard_drop",
    )
    assert (seen["score"], seen["level"]) == (4 * 9 * 10 * 2, 3)
    assert play(game_with(rules="pit", lines=400), "")["level"] == 11


def test_going_round_to_the_right_turns_every_shift_and_tip_alike():
    assert [facing_away(action, 1) for action in (Action.RIGHT, Action.TIP_FORWARD, Action.ROTATE_CW)] == [
        "forward",
        "tip_left",
        "rotate_cw",
    ]
    assert all(facing_away(facing_away(action, 3), -3) is action for action in (*SHIFTS, *TIPS))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("depth = 5", "depth = 2", "well: a pit's width x depth x height must be from 3x3x6 to 7x7x18"),
        ('"hold",', '"rotate_180",', "actions: rotate_180 has no use in a pit"),
        ("[0, 1, 0]]", "[0, 1]]", r"kicks.default.any: each kick must be \[right, up, away\]"),
        ('["##/#."]', '["##/#"]', "pieces.V3.shape: is ragged"),
        ('["##/#."]', '["##/#.", "##"]', "pieces.V3.shape: is ragged"),
        ("V3 =", "X3 =", "pieces.X3: X stands for a grey block"),
    ],
)
def test_a_wrong_pit_is_refused_with_its_key_and_cause(old, new, message):
    with pytest.raises(InputError, match=message):
        parse_ruleset(ruleset("pit").source.replace(old, new), "mine")
