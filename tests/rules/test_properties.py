from hypothesis import given
from hypothesis import strategies as st

from blockwell.rules.actions import Action
from blockwell.rules.observation import KEYS
from blockwell.rules.shapes import Piece, Shape, Size, make_facing
from blockwell.rules.well import Well
from tests.helpers import RULESETS, game_with, play

words = st.one_of(
    st.builds("{}{}".format, st.sampled_from(["", "", "+", "-"]), st.sampled_from(list(Action))),
    st.integers(1, 40).map(str),
)
moves = st.lists(words, min_size=20, max_size=120)
handlings = st.fixed_dictionaries(
    {key: st.sampled_from([0, 1, 33, 150]) for key in ("das_ms", "arr_ms", "sdf", "dcd_ms", "drop_guard_ms")}
    | {key: st.booleans() for key in ("cancel_das", "ihs", "irs")}
)


@st.composite
def games(draw, names=RULESETS):
    rules = draw(st.sampled_from(names))
    stack = ["...".center(20 if rules == "wide" else 10, "#")] * 4
    choices = {"seed": st.integers(), "level": st.sampled_from([1, 8, 20]), "handling": handlings}
    return game_with(stack, rules=rules, **draw(st.fixed_dictionaries(choices)))


def blocks(seen):
    return {(x, y) for y, row in enumerate(seen["filled"][::-1]) for x, cell in enumerate(row) if cell == "#"}


@given(games([name for name in RULESETS if name != "retro"]), moves)
def test_no_block_is_lost_or_overlapped_or_in_a_wall(game, moves):
    width, at_first, score = game.ruleset.size.width, len(blocks(play(game, ""))), 0
    for word in moves:
        seen = play(game, word)
        assert len(blocks(seen)) == at_first + 4 * seen["pieces"] - width * seen["lines"]
        assert all(0 <= x < width and y >= 0 and (x, y) not in blocks(seen) for x, y in seen["cells"])
        assert game.well.bits == sum(1 << y * width + x for x, y in blocks(seen))
        assert seen["score"] >= score
        score = seen["score"]
    assert tuple(seen) == KEYS


@given(games(), moves, moves)
def test_a_copy_goes_on_alike_and_leaves_the_first_alone(game, before, after):
    seen = play(game, " ".join(before))
    twin_later = play(game.copy(), " ".join(after))
    assert play(game, "") == seen
    assert play(game, " ".join(after)) == twin_later


def test_the_well_is_laid_out_for_three_dimensions():
    size = Size(width=2, height=6, depth=2)
    rod = make_facing(0, [(0, 0, 0), (0, 0, 1)], size, {})
    shape = Shape("R", (rod,), (0, 6, 0), None, None)
    well = Well(size, ["X.X.", "X..."])
    assert not well.fits(rod, 1, 0, 1)
    assert [well.room_below(Piece(shape, rod, x, 6, 0)) for x in (0, 1)] == [4, 6]
    well.add(Piece(shape, rod, 1, 0, 0))
    well.remove(well.full_layers())
    assert well.layers() == ["X..."]
