from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwell.formats import replay
from blockwell.formats.replay_writer import ReplayWriter, pack
from blockwell.play import entries
from blockwell.play.timeline import SNAPSHOT_EVERY, Moment, Timeline
from blockwell.rules.handling import Handling
from blockwell.rules.observation import observe
from blockwell.rules.position import Position
from tests.helpers import PITS, RULESETS, enter, timeline_of


def state(timeline):
    session = timeline.session
    counts = (dict(session.stats), session.outcome)
    return observe(session.game), dict(session.game.keys.down), session.countdown, str(counts)


def step(timeline, moment):
    has_moved = moment != timeline.now
    timeline.seek(moment)
    return has_moved


def play_at_random(timeline, chance, steps):
    """Returns the state at the end of each frame."""
    actions, states = sorted(timeline.setup.ruleset.actions), {}
    rarities = [entries.Countdown(5), entries.Stall(3), Handling(das_ms=0, arr_ms=0, ihs=True, irs=True)]
    for _ in range(steps):
        roll = chance.random()
        if roll < 0.5:
            states[timeline.now.frame] = state(timeline)
            timeline.tick()
        elif roll < 0.98:
            timeline.add(chance.choice([entries.Press, entries.Release])(chance.choice(actions)))
        else:
            timeline.add(entries.Pause())
            timeline.add(chance.choice(rarities))
            timeline.add(entries.Countdown(2))
    return states | {timeline.now.frame: state(timeline)}


def saved_and_read(timeline):
    text = ReplayWriter([timeline], "now").text(finished=True)
    return replay.read_replay(pack(text))


@given(st.sampled_from(RULESETS + PITS), st.sampled_from(["zen", "sprint", "endless"]), st.integers())
def test_any_game_replayed_sought_into_or_undone_and_redone_ends_the_same(rules, mode, seed):
    timeline, chance = timeline_of(mode, rules, seed), Random(seed)
    states = play_at_random(timeline, chance, chance.choice([200, 1500]))
    end, read = states[timeline.length], saved_and_read(timeline)
    (twin,) = read.timelines
    assert (state(twin), read.mismatch) == (end, None)
    for frame in chance.sample(sorted(states), 3):
        twin.seek(twin.at(frame))
        assert state(twin) == states[frame]
    twin.play(10**6)
    assert state(twin) == end
    for _ in range(4):
        step(timeline, timeline.piece_before())
    while step(timeline, timeline.piece_after()):
        pass
    assert state(timeline) == end


def test_a_hundred_seeks_both_ways_equal_straight_playback_and_play_only_a_little(monkeypatch):
    timeline, chance = timeline_of("zen"), Random(1)
    states, ticks, tick = play_at_random(timeline, chance, 12_000), [], Timeline._tick
    monkeypatch.setattr(Timeline, "_tick", lambda self: ticks.append(1) or tick(self))
    for frame in chance.sample(sorted(states), 100):
        ticks.clear()
        timeline.seek(timeline.at(frame))
        assert state(timeline) == states[frame] and len(ticks) <= SNAPSHOT_EVERY


@pytest.mark.parametrize("rules", ["modern", "arcade"])
def test_ten_pieces_on_and_ten_back_is_the_start(rules):
    timeline = timeline_of("zen", rules)
    start = state(timeline)
    enter(timeline, "left 3 hard_drop 2 " * 12)
    timeline.seek(Moment(0, 0))
    assert [
        step(timeline, timeline.piece_after()) and timeline.session.game.pieces for _ in range(10)
    ] == list(range(1, 11))
    assert all(step(timeline, timeline.piece_before()) for _ in range(10))
    assert state(timeline) == start and not step(timeline, timeline.piece_before())


def test_undo_to_the_very_start_after_an_early_hold():
    timeline = timeline_of("practice")
    start = state(timeline)
    enter(timeline, "hold 5 hard_drop hold hard_drop")
    while step(timeline, timeline.piece_before()):
        pass
    assert state(timeline) == start


@given(st.integers(0, 999))
def test_playing_on_after_an_undo_forgets_the_future_and_is_saved_as_it_now_goes(seed):
    timeline, chance = timeline_of("practice", seed=seed), Random(seed)
    writer = ReplayWriter([timeline], "now")
    for _ in range(3):
        play_at_random(timeline, chance, 500)
        writer.text(finished=False)
        timeline.seek(chance.choice(timeline.starts).moment)
        timeline.add(Position(("XXXX..XXXX",), ("O", "I"), hold="T"))
    read = replay.read_replay(writer.text(finished=False).encode())
    assert (state(read.timelines[0]), read.mismatch) == (state(timeline), None)
    assert read.timelines[0].starts == timeline.starts


def test_taking_over_keeps_stack_hold_and_queue_and_has_no_goal():
    timeline = timeline_of("sprint", stack=["XXXX..XXXX"], piece="O")
    seen = enter(timeline, "hold 9 hard_drop 4")
    coming = timeline.session.game.copy()
    timeline.add(entries.Stop("given_up"))
    twin = timeline.taken_over()
    assert observe(twin.session.game) == seen and twin.setup.is_practice
    assert [twin.session.game.dealer.deal(1) for _ in range(30)] == [coming.dealer.deal(1) for _ in range(30)]
    won = timeline_of("sprint", stack=["XXXX..XXXX"], piece="O", lines=39)
    assert enter(won, "hard_drop")["over"] and not won.taken_over().session.game.over
