from blockwell.host.playthrough import Playthrough
from blockwell.play.entries import Incoming
from blockwell.play.stats import Count
from blockwell.rules.position import Position
from tests.helpers import CONFIG, enter, send, timeline_of
from tests.host.test_playthrough import QUAD, READY, begin, seen


def test_after_an_undo_the_clock_waits_so_that_the_piece_can_be_redone(profile):
    play = begin(profile, "practice")
    start = seen(play)
    send(play, "5 hard_drop")
    dropped = seen(play)
    assert play.practice.undo()
    send(play, "100")
    assert seen(play) == start
    assert play.practice.redo() and seen(play) == dropped


def test_the_first_move_after_an_undo_starts_the_clock_and_forgets_what_was_undone(profile):
    play = begin(profile, "practice")
    send(play, "hard_drop")
    play.practice.undo()
    send(play, "left 3")
    assert seen(play)["tick"] == 3 and not play.practice.redo()


def test_a_full_well_does_not_end_practice_and_nothing_is_earned(profile):
    play = begin(profile, "practice", **READY)
    send(play, f"{QUAD} hard_drop*30 9")
    assert seen(play)["over"] and play.report is None
    play.practice.rearrange(Position())
    assert not seen(play)["over"]
    play.give_up()
    assert (play.report.earned, profile.records.records, profile.valleys.stock.earned) == ({}, [], {})


def test_a_match_that_is_taken_over_can_be_undone_past_an_attack(profile):
    timeline = timeline_of("versus", **READY)
    enter(timeline, QUAD)
    play = Playthrough.take_over(timeline, CONFIG, profile)
    assert play.match.session(0).stats[Count.SENT] == 4
    play.practice.undo()
    send(play, "left 5")
    assert (play.match.session(0).stats[Count.SENT], play.match.session(0).garbage.waiting) == (0, ())


def test_an_attack_that_is_undone_comes_again_with_the_same_piece(profile):
    timeline = timeline_of("versus")
    enter(timeline, "5")
    timeline.add(Incoming(3))
    enter(timeline, "30")
    play = Playthrough.take_over(timeline, CONFIG, profile)
    send(play, "hard_drop 9")
    first = seen(play)["stack"]
    assert sum(row.count("X") == 9 for row in first) == 3
    play.practice.undo()
    send(play, "hard_drop 9")
    assert seen(play)["stack"] == first
