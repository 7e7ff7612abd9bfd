"""Rounds, handicaps, garbage options and aiming, with no window."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from blockwell.formats.replay import read_replay
from blockwell.formats.replay_writer import ReplayWriter
from blockwell.formats.ruleset import parse_ruleset
from blockwell.host.seating import Seating
from blockwell.play.entries import Aim, Resign
from blockwell.play.figures import Figures
from blockwell.play.garbage import Garbage
from blockwell.play.match import Match
from blockwell.play.options import MatchOptions
from blockwell.play.rivals import rounds_won
from blockwell.play.setup import BuiltInBot, Seat
from blockwell.play.stats import Count
from blockwell.rules.shapes import Size
from tests.helpers import CONFIG, game_with, play, ruleset, send, setup_of
from tests.host.test_playthrough import QUAD, READY


def match_with(seats=2, percents=(), state=READY, **options):
    setup = setup_of("versus", seats=seats, **state)
    seats = [
        structs.replace(seat, attack_percent=each)
        for seat, each in zip(setup.seats, [*percents, *[100] * 8], strict=False)
    ]
    return Match(structs.replace(setup, seats=tuple(seats), options=MatchOptions(**options)))


def waiting(match):
    return [len(timeline.session.garbage.waiting) for timeline in match.timelines]


def test_garbage_that_is_on_its_way_can_be_cancelled_but_cannot_rise():
    match = match_with(travel_ms=1000)
    send(match, f"{QUAD} 59")
    send(match, "left*3 hard_drop", seat=1)
    assert waiting(match) == [0, 4]
    send(match, "1 left*3 hard_drop", seat=1)
    assert waiting(match) == [0, 0] and match.session(1).game.well.layer(0).count("X") == 9
    match = match_with(travel_ms=1000)
    send(match, QUAD)
    send(match, QUAD, seat=1)
    assert waiting(match) == [0, 0]


@given(st.integers(0, 2**32 - 1))
def test_raggedness_is_the_chance_that_a_hole_moves(seed):
    def moves(percent):
        garbage = Garbage(0, Size(10, 20), seed, ragged_percent=percent)
        garbage.receive(200, 0)
        return sum(hole != garbage.waiting[place] for place, hole in enumerate(garbage.waiting[1:]))

    assert (moves(0), moves(100)) == (0, 199) and 20 < moves(25) < 85


@pytest.mark.parametrize(("percent", "sent"), [(50, [2, 4]), (25, [1, 2]), (150, [6, 13]), (70, [2, 6])])
def test_a_handicap_scales_attacks_and_carries_what_is_left(percent, sent):
    match, seen = match_with(percents=[percent]), []
    for _ in sent:
        send(match, QUAD)
        seen.append(waiting(match)[1])
    assert seen == sent and match.own.stats[Count.ATTACK] == 9


def test_rubble_begins_when_it_is_due_and_ends_a_round_that_would_go_on():
    setup = structs.replace(
        setup_of("versus", seats=["casual", "casual"]), options=MatchOptions(rubble_after_seconds=10)
    )
    quiet = Match(setup)
    send(quiet, "599")
    assert waiting(quiet) == [0, 0]
    send(quiet, "1")
    assert waiting(quiet) == [1, 1]
    match = Match(setup, Seating(CONFIG.bot).controllers_for(setup))
    while not match.result:
        match.tick()
    assert match.own.ticks < 60 * 130


def test_each_aim_finds_its_target_and_the_attack_goes_to_the_one_that_was_shown():
    match = match_with(seats=4)
    assert [each.session.target for each in match.timelines] == [1, 2, 3, 0]
    match.send(3, Aim(1))
    send(match, f"{QUAD} {QUAD}", seat=3)
    assert waiting(match) == [0, 9, 0, 0]
    for seat, aim, target in ((0, "tallest", 1), (0, "leader", 3), (1, "attacker", 3), (0, 2, 2)):
        match.send(seat, Aim(aim))
        assert match.session(seat).target == target
    match.send(2, Resign())
    shown = match.own.target
    send(match, QUAD)
    assert shown in (1, 3) and match.session(shown).last_attacker == 0


def test_a_random_target_holds_still_until_it_is_hit_and_is_fair():
    counts = [0] * 4
    for seed in range(150):
        match = Match(structs.replace(match_with(seats=4).setup, seed=seed))
        match.send(0, Aim("random"))
        target = match.own.target
        send(match, "left*3 hard_drop")
        assert match.own.target == target
        counts[target] += 1
    assert counts[0] == 0 and min(counts[1:]) > 30


def test_a_round_that_is_called_off_goes_to_the_lowest_stack_and_whoever_left_is_last():
    match = match_with(seats=3)
    match.send(2, Aim(0))
    send(match, QUAD, seat=2)
    match.send(0, Resign())
    match.call_off()
    assert [seat.place for seat in match.result.seats] == [3, 2, 1]


def test_a_match_goes_on_until_someone_has_enough_wins_and_a_draw_counts_for_nobody():
    setup, tallies = match_with(first_to=2).setup, []
    for winner in (1, None, 0, 0, 1):
        tallies.append((setup.wins_after(winner), setup.champion_after(winner)))
        setup = setup.next_round(winner)
    assert tallies == [((0, 1), None), ((0, 1), None), ((1, 1), None), ((2, 1), 0), ((0, 1), None)]


def test_a_record_counts_whom_the_player_outlasted_and_only_in_an_even_match():
    bots = [Seat(name, BuiltInBot(name)) for name in ("novice", "keen", "keen")]
    setup = setup_of("versus").with_seats([Seat(), *bots])
    match = Match(setup)
    for seat in (1, 2, 0):
        send(match, "5")
        match.send(seat, Resign())
    assert rounds_won(setup, match.result) == {"novice": True, "keen": False}
    assert rounds_won(setup, None) == {"novice": False, "keen": False}
    for first, second in ((Seat(attack_percent=200), bots[0]), (Seat(), Seat("", BuiltInBot("keen", 0.3)))):
        assert rounds_won(setup.with_seats([first, second]), None) == {}


def test_the_figures_of_two_quads_in_two_seconds():
    match = match_with()
    send(match, f"60 {QUAD} 60 {QUAD} 120")
    assert Figures.so_far(match.own) == (1, 270, 4.5, 8, 1, 1)
    send(match, "hard_drop")
    assert Figures.so_far(match.own)[-2:] == (1, 0) and Figures.overall(match.own) == (0.75, 135, 3, 8, 1, 1)


def test_a_layer_that_is_cleared_rises_whole_in_the_other_pit():
    nearly = "/".join(["#####"] * 2 + ["##.##"] + ["#####"] * 2)
    match = Match(
        setup_of("versus", "pit", seats=2, stack=["#..../...../...../...../.....", nearly], cells=[[2, 5, 2]])
    )
    send(match, "hard_drop")
    send(match, "left hard_drop", seat=1)
    assert (match.own.stats[Count.SENT], match.session(1).game.well.layer(0).count(".")) == (1, 1)
    assert match.session(1).game.well.height() == 3


@pytest.mark.parametrize(
    ("all_spins", "spin", "score"), [("none", "none", 300), ("mini", "mini", 400), ("full", "full", 1200)]
)
def test_a_ruleset_can_let_any_piece_spin(all_spins, spin, score):
    rules = parse_ruleset(
        ruleset("modern").source.replace("[points]", f'[points]\nall_spins = "{all_spins}"'), "mine"
    )
    game = game_with(["......#...", "####..####", "###..#####"], rules=rules, piece="S", facing=3, at=(4, 1))
    play(game, "rotate_ccw")
    before = game.tally.score
    seen = play(game, "hard_drop")
    assert (seen["lines"], game.last_lock.spin, seen["score"] - before) == (2, spin, score)
    play(game, "rotate_cw hard_drop")
    assert game.last_lock.spin == "none"


@settings(max_examples=12)
@given(
    st.integers(0, 2**32 - 1),
    st.sampled_from(["modern", "classic", "retro", "arcade", "wide", "pit"]),
    st.lists(
        st.tuples(st.sampled_from(["random", "tallest", "attacker", "leader"]), st.integers(10, 400)),
        min_size=2,
        max_size=5,
    ),
    st.builds(
        MatchOptions, st.integers(1, 15), st.integers(0, 3000), st.integers(0, 100), st.integers(0, 20)
    ),
)
def test_any_match_replays_alike_and_every_row_that_is_sent_arrives(seed, rules, seats, options):
    seats = tuple(
        Seat("Keen", BuiltInBot("casual", 6), attack_percent=percent, aim=aim) for aim, percent in seats
    )
    setup = structs.replace(setup_of("versus", rules, seed), seats=seats, options=options)
    match = Match(setup, Seating(CONFIG.bot).controllers_for(setup))
    send(match, "300")
    sessions = [timeline.session for timeline in match.timelines]
    assert sum(each.stats[Count.SENT] for each in sessions) == sum(each.rows_received for each in sessions)
    replay = read_replay(ReplayWriter(match.timelines, "").text(True).encode())
    assert replay.mismatch is None and replay.timelines[0].setup.options == options
    for live, again in zip(sessions, (timeline.session for timeline in replay.timelines), strict=True):
        assert (again.garbage.waiting, again.target, dict(again.stats)) == (
            live.garbage.waiting,
            live.target,
            dict(live.stats),
        )
