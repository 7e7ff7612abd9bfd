"""The Journey's course is whole, each challenge is its own, and each can be won at a person's pace."""

import json
import re
from functools import cache

import pytest
from msgspec import structs

from blockwell.cli import main
from blockwell.host.seating import Seating, challenge_setup
from blockwell.paths import resource
from blockwell.play.entries import Countdown, Press, Release
from blockwell.play.match import Match
from blockwell.rules.actions import Action
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.store.config import load_config
from blockwell.store.course import load_course, solution_path
from blockwell.store.replays import load_replay
from blockwell.village.course import MOST_STARS
from tuning.solutions import pace_for, seeded_setup

STAGES = load_course().stages
NAMES = [name for stage in STAGES for name in stage.challenges]
MOST_KEYS_A_SECOND = 10
KEY_NAMES = re.compile(r"\b(keys?|arrows?|space ?bar|shift|ctrl|enter|escape|buttons?)\b", re.IGNORECASE)


@cache
def bots():
    return load_config().bot


@cache
def setup_of(name):
    return challenge_setup(name, bots())


def new_match(name, seed):
    setup = seeded_setup(name, seed, bots())
    return Match(setup, Seating(bots()).controllers_for(setup))


def test_twelve_landmarks_have_six_challenges_each():
    assert [len(stage.challenges) for stage in STAGES] == [6] * 12
    assert len({stage.landmark for stage in STAGES}) == len({stage.lesson for stage in STAGES}) == 12
    assert len(set(NAMES)) == 72


@pytest.mark.parametrize(("folder", "suffix"), [("journey", ".toml"), ("solutions", ".replay")])
def test_the_files_are_exactly_those_of_the_course(folder, suffix):
    found = {path.name for path in resource("config", folder).iterdir()}
    assert found == {name + suffix for name in NAMES}


@pytest.mark.parametrize("name", NAMES)
def test_a_challenge_has_its_words_a_goal_and_three_stars(name):
    mode = setup_of(name).mode
    assert 0 < len(mode.title) <= 14
    assert len(mode.about) <= 110
    assert re.fullmatch(r"[A-Z][^.!?]+\.", mode.about), "it is not one sentence"
    assert re.fullmatch(r"[A-Z].{20,}\.", mode.hint)
    assert not KEY_NAMES.search(f"{mode.about} {mode.hint}"), "the player may have chosen other keys"
    assert mode.goals and mode.stars.two and mode.stars.three


@pytest.mark.parametrize("words", ["title", "about", "hint"])
def test_no_two_challenges_share_their_words(words):
    assert len({getattr(setup_of(name).mode, words).lower() for name in NAMES}) == len(NAMES)


def test_no_challenge_is_another_with_a_bigger_number():
    """Amounts, colours and the queue are all left out, so each must differ in more than those."""
    seen = {}
    for name in NAMES:
        setup = seeded_setup(name, 0, bots())
        stack = tuple(re.sub(r"\w", "X", layer) for layer in setup.seats[0].position.layers)
        aims = frozenset(goal.count for goal in setup.mode.goals)
        assert seen.setdefault((setup.ruleset.name, stack, aims), name) == name


def test_the_course_visits_every_ruleset_and_the_pit_and_instant_gravity():
    rulesets = [setup_of(name).rules_in_force() for name in NAMES]
    shipped = {path.stem for path in resource("config", "rulesets").glob("*.toml")}
    assert {ruleset.name for ruleset in rulesets} == shipped
    assert any(ruleset.size.is_pit for ruleset in rulesets)
    assert any(not ruleset.is_still and ruleset.row_time(ruleset.levels.first) == 0 for ruleset in rulesets)


def test_some_stages_end_with_a_bot_and_the_last_with_a_strong_one():
    finales = [setup_of(stage.challenges[-1]).mode.opponents for stage in STAGES]
    assert sum(map(bool, finales)) >= 3
    assert finales[-1] == ("strong",)


@pytest.mark.parametrize("name", NAMES)
def test_the_solution_earns_three_stars_at_the_pace_of_its_stage(name):
    replay = load_replay(solution_path(name))
    recorded = replay.timelines[0]
    # Only the keys are taken from the file. The challenge is today's, and its bot plays afresh.
    match = new_match(name, recorded.setup.seed)
    presses = []
    for frame, entry in [*zip(recorded.frames, recorded.entries, strict=True), (recorded.length, None)]:
        while match.timelines[0].length < frame and not match.result:
            match.tick()
        if isinstance(entry, Countdown):
            match.count_in(entry.ticks)
        elif isinstance(entry, Press | Release):
            match.send(0, entry)
        if isinstance(entry, Press):
            presses.append(frame)
    session = match.session(0)
    assert session.mode.stars_for(session.stats, session.outcome) == MOST_STARS
    assert session.pace <= pace_for(name)
    windows = zip(presses, presses[MOST_KEYS_A_SECOND:], strict=False)
    assert all(last - first >= TICKS_PER_SECOND for first, last in windows)
    assert replay.mismatch is None
    shown, todays = (structs.replace(each.setup.mode, source="") for each in (recorded, match))
    assert shown == todays, f"run python -m tuning.solutions {name}"


@pytest.mark.parametrize("name", NAMES)
def test_only_the_very_first_is_won_by_just_dropping_pieces(name):
    for seed in range(3):
        match = new_match(name, seed)
        while not match.result:
            match.send(0, Press(Action.HARD_DROP))
            match.send(0, Release(Action.HARD_DROP))
            match.tick()
        assert (match.session(0).verdict == "won") == (name == NAMES[0])


def test_the_solver_wins_every_puzzle_and_there_are_at_least_24(capsys):
    puzzles = [name for name in NAMES if setup_of(name).mode.queue_ends]
    files = [str(resource("config", "journey", f"{name}.toml")) for name in puzzles]
    status = main(["solve", *files])
    answers = map(json.loads, capsys.readouterr().out.splitlines())
    assert {each["name"]: each["solvable"] for each in answers} == dict.fromkeys(puzzles, True)
    assert status == 0
    assert len(puzzles) >= 24
