import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from blockwell.bots.evaluation import Evaluator, Weights
from blockwell.bots.pilot import Pilot
from blockwell.bots.reach import Moves, Reach
from blockwell.bots.search import Bot
from blockwell.bots.strengths import Pace
from blockwell.cli import main
from blockwell.formats.ruleset import parse_ruleset
from blockwell.play.match import Match
from blockwell.rules.actions import Action
from blockwell.rules.observation import observe
from tests.helpers import CONFIG, PITS, RULESETS, game_with, play, ruleset, timeline_of


def let_it_play(timeline, pieces, pace=None, **changes):
    strength = structs.replace(CONFIG.bot.alone, **changes)
    bot = Bot(timeline.setup.ruleset, CONFIG.bot.weights, strength)
    match = Match.resumed([timeline], {0: Pilot(bot, pace or Pace(), takes_time=bool(pace))})
    game = timeline.session.game
    while not game.over and game.pieces < pieces:
        match.tick()
    return game


def rough_stack(size, chance):
    def layer():
        return "/".join("".join(chance.choices("#.", k=size.width)) for _ in range(size.depth))

    return [layer() for _ in range(4)]


@given(st.sampled_from(RULESETS + PITS), st.sampled_from([1, 11, 20]), st.integers(0, 9999))
def test_every_way_that_it_finds_really_leads_there(name, level, seed):
    rules, chance = ruleset(name), Random(seed)
    game = game_with(
        rough_stack(rules.size, chance), rules=rules, seed=seed, level=min(level, rules.levels.last or 99)
    )
    moves = Moves(rules, row_by_row=seed % 2)
    reach = Reach(moves, game.well.bits, game.piece, rules.row_time(game.tally.level) == 0)
    landings = list(reach.landings())
    assert landings
    for facing, index, turned in chance.sample(landings, min(len(landings), 8)):
        piece, twin = moves.piece_at(reach.shape, facing.number, index), game.copy()
        for step in reach.way_to(piece, by_a_turn=turned):
            assert twin.piece == step.before
            play(twin, step.action)
        play(twin, "hard_drop")
        assert twin.last_lock.piece.cells() == piece.cells()


@pytest.mark.parametrize(
    ("feature", "count"),
    [
        ("row_transitions", 4),
        ("column_transitions", 12),
        ("holes", 2),
        ("wells", 3),
        ("hole_depth", 1),
        ("rows_with_holes", 2),
    ],
)
def test_the_features_are_the_published_ones(feature, count):
    well = game_with(["..#.......", "##.#......", "##.#######"], piece="O").well
    weights = Weights(**dict.fromkeys(Weights.__struct_fields__, 0) | {feature: 1})
    assert Evaluator(well.size).score(well.bits, weights) == count


@pytest.mark.parametrize("name", RULESETS + PITS)
def test_it_lasts_under_every_ruleset(name):
    game = let_it_play(timeline_of(rules=name), 30 if name in PITS else 600)
    assert not game.over and game.tally.lines


def test_it_plays_with_neither_turns_nor_hard_drop():
    rules = structs.replace(
        parse_ruleset(ruleset("classic").source, "bare"), actions=frozenset({Action.LEFT, Action.RIGHT})
    )
    assert let_it_play(timeline_of(rules=rules, level=9), 6).well.height() <= 4


def test_it_finds_a_tuck_a_spin_and_a_use_for_the_hold():
    tuck = timeline_of(stack=["XXXXXX....", "XXXX......"], piece="I", queue="I")
    assert observe(let_it_play(tuck, 1))["stack"] == ["XXXXXX....", "XXXXIIII.."]
    spin = timeline_of("versus", stack=["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], piece="T", queue="T")
    lock = let_it_play(spin, 1, Pace(5, 5), attacks=True).last_lock
    assert (lock.lines, lock.spin) == (2, "full")
    held = timeline_of(stack=["XXXXXXXXX."] * 4, piece="S", hold="I")
    assert let_it_play(held, 1).tally.lines == 4


def test_looking_ahead_sees_what_the_next_piece_can_do():
    def heights(**changes):
        return sum(
            let_it_play(timeline_of(rules="classic", seed=seed), 60, **changes).well.height()
            for seed in range(8)
        )

    assert heights(pieces_ahead=1, beam=6) < heights()


def test_a_slow_bot_keeps_up_with_fast_pieces():
    assert not let_it_play(timeline_of(level=13), 60, Pace(20, 4)).over


def test_the_command_prints_the_end_and_records_it(tmp_path, capsys):
    assert main(["bot", "--seed", "3", "--pieces", "50", "--record", str(tmp_path / "game")]) == 0
    played = capsys.readouterr()
    assert json.loads(played.out)["pieces"] == 50 and not played.err
    assert main(["replay", str(tmp_path / "game"), "--check"]) == 0
    assert capsys.readouterr().out == played.out
