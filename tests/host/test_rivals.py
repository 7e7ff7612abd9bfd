"""Rounds, taking over, racing a replay and codes, through a player's folder."""

import base64
import zlib
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from blockwell.analysis.deals import dealt
from blockwell.errors import InputError
from blockwell.formats.game_code import GameCode, read_code, write_code
from blockwell.formats.mode import parse_mode
from blockwell.formats.ruleset import parse_ruleset, parse_size, resized
from blockwell.host.codes import code_for, setup_from
from blockwell.host.playthrough import Playthrough
from blockwell.host.seating import challenge_setup
from blockwell.play.entries import Resign
from blockwell.play.match import Match
from blockwell.play.options import MatchOptions
from blockwell.play.setup import BuiltInBot, ExternalBot, Seat
from blockwell.play.timeline import Moment
from blockwell.store.replays import load_replay
from tests.helpers import CONFIG, ruleset, send, setup_of, shipped
from tests.host.test_playthrough import QUAD, READY, begin, opened

SAMPLES = Path(__file__).parents[1] / "samples"
CORNER = (SAMPLES / "player-2" / "modes" / "corner.toml").read_text()
KEEN = Seat("Keen", BuiltInBot("keen"))
SPRINT = "BW1-AAOQM3EFKON3VLFYUAUDHL3ELFXH4STKKHPDSRSTZW6LHP5NZ5ZM2BAA"


def versus(*seats, **options):
    return structs.replace(setup_of("versus", seed=None), seats=seats, options=MatchOptions(**options))


def test_the_tally_and_the_record_outlast_a_suspended_round(player_folder):
    with opened(player_folder) as profile:
        play = Playthrough.begin(versus(Seat("Ann"), KEEN, first_to=2), CONFIG, profile)
        play.send(1, Resign())
        play = play.restarted()
        send(play, "hard_drop 20")
        play.close()
    with opened(player_folder) as profile:
        play = Playthrough.resume(profile.replays.suspended()[0].path, CONFIG, profile)
        assert (play.setup.wins, play.setup.seats[0].name, play.setup.people) == ((1, 0), "Ann", [0])
        play.give_up()
        play = play.restarted()
        assert play.setup.wins == (1, 1)
        play.close()
        record = profile.record_against("keen")
        assert (record.wins, record.tries, profile.record_against("novice").tries) == (1, 2, 0)


def test_a_friend_has_their_own_handling_only_if_they_ask(profile):
    profile.settings.change("handling", "das_ms", 80)
    profile.settings.change("friend_handling", "das_ms", 200)
    play = Playthrough.begin(versus(Seat(), Seat()), CONFIG, profile)
    for has_own, expected in ((False, [80, 80]), (True, [80, 200])):
        profile.settings.change("players", "friend_has_own_handling", has_own)
        play.count_in(0)
        assert [each.session.game.handling.das_ms for each in play.match.timelines] == expected


def test_taking_over_any_seat_keeps_the_opponents_earns_nothing_and_can_be_suspended(profile):
    played = Playthrough.begin(versus(Seat("Ann"), KEEN, KEEN), CONFIG, profile)
    send(played, "hard_drop 400")
    played.give_up()
    earned, tries = profile.journey.blocks, profile.record_against("keen").tries
    timelines = [each.standing_at(each.at(300)) for each in load_replay(played.report.replay).timelines]
    play = Playthrough.take_over_a_match(timelines, 1, CONFIG, profile)
    sums = [each.session.checksum() for each in timelines]
    assert [each.session.checksum() for each in play.match.timelines] == sums
    assert [seat.player for seat in play.setup.seats] == [BuiltInBot("novice"), Seat().player, KEEN.player]
    play.count_in(0)
    send(play, "hard_drop 600", seat=1)
    assert all(
        play.match.session(seat).game.pieces > timelines[seat].session.game.pieces for seat in range(3)
    )
    play.close()
    again = Playthrough.resume(profile.replays.suspended()[0].path, CONFIG, profile).restarted()
    assert [each.session.checksum() for each in again.match.timelines] == sums
    again.give_up()
    assert (profile.journey.blocks, profile.record_against("keen").tries) == (earned, tries)


def test_a_race_has_the_replays_pieces_and_knows_the_gap_whatever_the_pauses(profile):
    first = begin(profile, "sprint", seed=None, lines=32, **READY)
    first.count_in(100)
    send(first, f"130 {QUAD} 40 {QUAD}")
    play = Playthrough.race(load_replay(first.report.replay).timelines[0], CONFIG, profile)
    assert (play.setup.to_beat, play.match.setup.seed) == (70, first.match.setup.seed)
    send(play, f"20 {QUAD}")
    assert play.pacer.lead(play.match.own) == 10 and play.pacer.timeline.session.game.pieces == 0
    send(play, f"60 {QUAD}")
    assert play.pacer.lead(play.match.own) == -10 and play.pacer.timeline.session.outcome == "goal"
    assert play.report.is_seed_chosen and play.restarted().pacer.timeline.now == Moment(0, 0)


def test_a_match_or_practice_cannot_be_raced(profile):
    for setup in (versus(Seat(), KEEN), setup_of("practice")):
        with pytest.raises(InputError, match="can be raced"):
            Playthrough.race(Match(setup).timelines[0], CONFIG, profile)


OWN_RULES = parse_ruleset(ruleset("modern").source.replace("preview = 5", "preview = 2"), "club")
GAMES = {
    "level": setup_of("marathon", "classic", 2**32 - 1, level=7),
    "pit": setup_of("ultra", resized(ruleset("pit"), parse_size("4x3x9"))),
    "own rules": setup_of("sprint", OWN_RULES),
    "own puzzle": parse_mode(CORNER, "corner").setup(ruleset("modern"), 5),
    "drill": dealt(shipped("tki", 9)),
    "challenge": challenge_setup("first-plank", CONFIG.bot).seeded(),
    "practice": setup_of("practice", **READY),
    "match": versus(
        Seat(attack_percent=50), Seat("Keen", BuiltInBot("keen", 2.5)), KEEN, first_to=3, travel_ms=500
    ).seeded(),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_code_gives_the_same_game_and_fits_in_a_chat_message(profile, name):
    sent = Match(GAMES[name])
    code = code_for(sent.own)
    setup = setup_from(code, CONFIG, profile.journey)
    got = Match(dealt(setup))
    for match in (sent, got):
        send(match, "hard_drop 30 left hard_drop")
    assert got.own.checksum() == sent.own.checksum() and setup.fingerprint == sent.setup.fingerprint
    assert (setup.options, setup.is_practice) == (sent.setup.options, sent.setup.is_practice)
    assert [(each.player, each.attack_percent) for each in setup.seats] == [
        (each.player, each.attack_percent) for each in sent.setup.seats
    ]
    assert len(code) < (1500 if name.startswith("own") else 200)


def test_a_code_of_format_1_keeps_its_game_and_its_mark(profile):
    setup = setup_from(SPRINT, CONFIG, profile.journey)
    assert (setup.mode.name, setup.ruleset.name, setup.seed, setup.to_beat) == (
        "sprint",
        "modern",
        20261230,
        2713,
    )


def test_only_a_win_or_a_score_is_a_mark_and_no_code_starts_a_program(profile):
    for mode, words, mark in (
        ("sprint", f"30 {QUAD}", 30),
        ("sprint", "hard_drop", None),
        ("endless", QUAD, 3222),
    ):
        match = Match(setup_of(mode, lines=36, **READY))
        send(match, words)
        assert read_code(code_for(match.own)).mark == (
            match.own.game.tally.score if mode == "endless" else mark
        )
    match = Match(versus(Seat(), Seat("Theirs", ExternalBot())))
    assert setup_from(code_for(match.own), CONFIG, profile.journey).seats[1].player == BuiltInBot("keen")


def test_a_code_opens_no_locked_challenge_for_stars(profile):
    code = code_for(Match(challenge_setup("four-at-once", CONFIG.bot)).own)
    assert not Playthrough.begin(setup_from(code, CONFIG, profile.journey), CONFIG, profile).is_a_challenge


@given(st.text(max_size=40), st.text(max_size=40), st.integers(5, 40), st.booleans())
def test_text_round_a_code_and_breaks_in_it_do_no_harm(before, after, cut, is_lowered):
    code = f"{SPRINT[:cut]}\r\n> {SPRINT[cut:]}"
    assert read_code(f"BW1-OOPS {before}{code.lower() if is_lowered else code}{after}") == read_code(SPRINT)


@given(st.integers(4, len(SPRINT) - 2), st.sampled_from(["", "A", "7", "AA", "!", "é"]))
def test_a_damaged_code_is_refused(place, letters):
    damaged = SPRINT[:place] + letters + SPRINT[place + 1 :]
    if damaged != SPRINT:
        with pytest.raises(InputError, match="damaged or cut short"):
            read_code(damaged)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "no code"),
        (SPRINT.replace("BW1", "BW2"), "newer Blockwell"),
        ("BW1-" * 50_000, "far too much"),
        (write_code(GameCode("sprint", "../../etc/passwd", 1, 0)), "unknown ruleset"),
        (write_code(GameCode("sprint", "modern", 1, 0)), "these rules differ"),
        (write_code(GameCode("x", "modern", 1, 0, mode_file="format = 1\nspeed = 9")), "mode: speed"),
        (write_code(GameCode("x", "modern", 1, 0, mode_file="#" * 1_000_000)), "damaged"),
    ],
    ids=range(7),
)
def test_a_code_that_cannot_be_played_says_why(profile, text, cause):
    with pytest.raises(InputError, match=cause):
        setup_from(text, CONFIG, profile.journey)


@given(
    st.lists(
        st.one_of(st.none(), st.integers(-1, 2**33), st.text(max_size=5), st.lists(st.integers(0, 9))),
        max_size=13,
    )
)
def test_any_well_packed_rubbish_gives_only_the_clear_error(fields):
    packed = zlib.compress(msgspec.msgpack.encode(["sprint", *fields, b""]), wbits=-15)
    raw = len(packed).to_bytes(2) + zlib.crc32(packed).to_bytes(4) + packed
    with pytest.raises(InputError):
        read_code("BW1-" + base64.b32encode(raw).decode())
