"""The grandmaster as a player, the paces of every strength, and the tuning."""

import json
from itertools import pairwise

import pytest
from msgspec import structs

from blockwell.bots.pilot import MOST_STEPS_A_TICK, Pilot
from blockwell.bots.search import Bot
from blockwell.bots.strengths import Pace
from blockwell.cli import main
from blockwell.host.recorder import write_replay
from blockwell.host.seating import Seating
from blockwell.play.match import Match
from blockwell.play.setup import BuiltInBot, Seat
from blockwell.store.replays import load_replay
from tests.helpers import CONFIG, PITS, RULESETS, setup_of
from tuning import tune


def played(capsys, *flags):
    assert main(["bot", "--strength", "grandmaster", *map(str, flags)]) == 0
    return json.loads(capsys.readouterr().out)


def paced(strength, pace):
    setup = setup_of("versus").with_seats([Seat(strength, BuiltInBot(strength, pace))])
    return Match(setup, Seating(CONFIG.bot).controllers_for(setup))


def test_the_ladder_keeps_its_order():
    assert list(CONFIG.bot.strengths) == ["novice", "casual", "keen", "strong", "master", "grandmaster"]


def test_alone_it_plays_at_one_speed_for_attack_with_spins_back_to_back(capsys, tmp_path):
    seen = played(capsys, "--seed", 1, "--pieces", 70, "--record", tmp_path / "game")
    stats = seen["stats"]
    assert seen["level"] == 1 and seen["lines"] > 20
    assert stats["attack"] > 0.6 * 70 and stats["spin_doubles"] and stats["back_to_backs"]
    assert load_replay(tmp_path / "game").timelines[0].setup.mode.plays_for_attack


@pytest.mark.parametrize("name", [*RULESETS[1:], PITS[0]])
def test_it_plays_under_every_ruleset(name, capsys):
    seen = played(capsys, "--rules", name, "--seed", 1, "--pieces", 15 if name in PITS else 100)
    assert seen["lines"] and not seen["over"]


def test_it_plays_on_once_pieces_fall_instantly():
    setup = setup_of(level=20, seats=["grandmaster"])
    match = Match(setup, Seating(CONFIG.bot).controllers_for(setup))
    while match.session(0).game.pieces < 50 and not match.result:
        match.tick()
    assert not match.result and match.session(0).game.tally.lines > 12


@pytest.mark.slow
def test_it_sends_what_the_manual_says_and_beats_master(capsys):
    assert played(capsys, "--seed", 1, "--pieces", 500)["stats"]["attack"] >= 0.85 * 500
    flags = [
        "--strength",
        "grandmaster",
        "--strength",
        "master",
        "--pace",
        "2",
        "--seed",
        "1",
        "--games",
        "4",
    ]
    assert main(["match", *flags]) == 0
    assert [json.loads(line)["seats"][0]["place"] for line in capsys.readouterr().out.splitlines()] == [1] * 4


def test_the_trace_has_every_key_and_ends_as_the_game_does(capsys, tmp_path):
    seen = played(capsys, "--seed", 2, "--pieces", 4, "--trace", tmp_path / "trace")
    lines = [json.loads(line) for line in (tmp_path / "trace").read_text().splitlines()]
    assert lines[0]["pieces"] == 0 and lines[-1] | {"tick": 0} == seen | {"tick": 0}
    for before, after in pairwise(lines):
        if (before["piece"], before["facing"], before["pieces"]) == (
            after["piece"],
            after["facing"],
            after["pieces"],
        ):
            assert abs(before["cells"][0][0] - after["cells"][0][0]) <= 1


@pytest.mark.parametrize(
    ("strength", "pace"), [("novice", 6), ("keen", 1.25), ("master", 0.3), ("master", 6), ("grandmaster", 6)]
)
def test_every_strength_keeps_to_the_pace_that_it_is_given(strength, pace):
    match = paced(strength, pace)
    for _tick in range(round(24 * 60 / pace) + 1):
        match.tick()
    assert match.session(0).game.pieces == 24


@pytest.mark.parametrize("strength", CONFIG.bot.strengths)
def test_the_pace_that_the_menu_gives_is_about_right(strength):
    match = paced(strength, None)
    while match.session(0).game.pieces < 25:
        match.tick()
    assert match.session(0).pace == pytest.approx(CONFIG.bot.strengths[strength].usual_pace, rel=0.15)


def test_a_pace_changes_no_move():
    def stack_after_ten(pace):
        match = paced("grandmaster", pace)
        while match.session(0).game.pieces < 10:
            match.tick()
        return match.session(0).game.well.layers()

    assert stack_after_ten(6) == stack_after_ten(0.5)


def test_even_at_the_fastest_pace_a_tick_holds_only_a_few_steps_of_thought():
    setup, steps = setup_of("versus"), []

    class Counted(Bot):
        def analyse(self, view):
            for best in super().analyse(view):
                steps[-1] += 1
                yield best

    bot = Counted(setup.ruleset, CONFIG.bot.weights, structs.replace(CONFIG.bot.strengths["master"], beam=20))
    match = Match(setup, {0: Pilot(bot, Pace.steady(6))})
    while match.session(0).game.pieces < 4:
        steps.append(0)
        match.tick()
    assert max(steps) == MOST_STEPS_A_TICK


def test_a_replay_keeps_the_pace(tmp_path):
    write_replay(paced("keen", 1.5), tmp_path / "game")
    assert load_replay(tmp_path / "game").summary.seats[0].player == BuiltInBot("keen", 1.5)


@pytest.mark.parametrize("pace", ["0.29", "6.1", "nan"])
def test_a_pace_out_of_range_is_refused(pace, capsys):
    assert main(["play", "--pace", pace]) == 2
    assert "--pace: must be from 0.3 to 6 pieces a second" in capsys.readouterr().err


def test_tuning_climbs_towards_what_is_rewarded_and_leaves_the_scale_alone():
    def judge(candidates, seed):
        assert seed >= tune.FIRST_SEED
        return [-abs(each["holes"] + 300) for each in candidates]

    weights = tune.tuned({"holes": -100, "rows_sent": 400}, judge, generations=25, population=12)
    assert weights["holes"] == pytest.approx(-300, abs=40) and weights["rows_sent"] == 400


def test_tuning_prefers_the_shipped_weights_to_reckless_ones():
    shipped = CONFIG.bot.batch_weights.attack
    ours, theirs = tune.play([shipped, {"height": 100}], beam=3, seed=1, pieces=25)
    assert ours >= 0 > theirs
