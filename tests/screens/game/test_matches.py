"""Matches, races and codes as a player meets them."""

import time
from itertools import combinations

import pyperclip
import pytest

from blockwell.play.entries import Resign
from tests.helpers import match_of
from tests.host.test_playthrough import READY
from tests.screens.journey.test_journey import QUAD

SIX = ("novice",) * 6


@pytest.fixture
def versus(new_player):
    def start(size=(1280, 720), rival="novice", **options):
        player = new_player(start=True, size=size)
        player.app.change("game", "rival", rival)
        for key, value in options.items():
            player.app.change("match", key, value)
        return player.choose("Versus", "Start").wait_for_play()

    return start


@pytest.fixture
def clipboard(monkeypatch):
    held = [""]
    monkeypatch.setattr(pyperclip, "copy", held.append)
    monkeypatch.setattr(pyperclip, "paste", lambda: held[-1])
    return held


def test_the_versus_screen_sets_up_a_match_and_remembers_it(new_player):
    player = new_player(start=True).choose("Versus").go_to("Against").tap("arrow_left")
    player.go_to("Wells").tap("arrow_right", "arrow_right").go_to("Wins needed").tap("arrow_right")
    player.choose("Garbage").tap("arrow_right", "escape").frame().choose("Players", "Right", "Name").tap(
        *"bo", "enter"
    )
    player.frame().go_to("Handicap").tap("arrow_left", "escape").frame().choose("Novice 2").tap("arrow_right")
    setup = new_player(start=True).choose("Versus", "Start").match.setup
    assert [(seat.name, seat.attack_percent) for seat in setup.seats] == [
        ("", 100),
        ("bo", 75),
        ("Novice", 100),
        ("Casual", 100),
    ]
    assert (setup.people, setup.options.first_to, setup.options.travel_ms) == ([0, 1], 2, 250)


def test_rounds_are_tallied_until_the_match_is_won_and_then_the_record_shows(versus):
    player, seen = versus(first_to=2), []
    for loser in (1, 0, 1):
        player.top.play.send(loser, Resign())
        player.wait(60)
        seen.append((player.top.summary.verdict, player.top.rows[0].says))
        player.tap("enter").wait_for_play()
    assert seen == [
        ("You win the round!", "Next round"),
        ("Novice wins the round", "Next round"),
        ("You win the match!", "Rematch"),
    ]
    assert (player.match.setup.wins, player.profile.record_against("novice").wins) == ((), 2)


def test_tab_and_a_click_change_the_aim_and_the_tags_say_who_aims_at_whom(versus):
    player = versus(more_bots=SIX)
    assert player.tap("tab").session.aim == "tallest"
    crowd = player.top.wells.crowd
    x, y = crowd.boxes[2].middle
    assert player.point(x + 640, y + 360).click().wait(8).session.target == 3
    tags = dict(zip(crowd.seats, crowd._wells._shown_tags, strict=True))
    assert [seat for seat, tag in tags.items() if tag.is_target] == [3]
    assert {seat for seat, tag in tags.items() if tag.is_threat} == {
        seat for seat in tags if player.match.session(seat).target == 0
    }


def test_the_news_speaks_to_a_player_who_has_gone_out(versus, monkeypatch):
    said = []
    monkeypatch.setattr(
        "blockwell.screens.common.crowd.draw_chip", lambda _sheet, words, *_: said.append(words)
    )
    player = versus(more_bots=SIX).frame().tap(*["space"] * 20).frame()
    player.top.wells.crowd._say_who_is_out(0, "You", "Ana")
    assert said == ["You are out of the round", "Ana knocked you out"]


def test_a_player_who_is_out_watches_and_can_end_the_round(versus):
    player = versus(more_bots=SIX).tap(*["space"] * 20).wait(60)
    assert player.screen == "play match" and "end the round" in player.app.notice.standing
    assert player.tap("space").wait(60).screen == "play match"
    assert (
        player.tap("enter").wait(60).top.summary.why.startswith("Your place is 8 of 8. The lowest stack won")
    )
    beaten = [timeline.session for timeline in player.match.timelines if timeline.session.place]
    heights = [session.game.well.height() for session in sorted(beaten, key=lambda session: session.place)]
    assert heights == sorted(heights) and len(beaten) == 6


def test_bots_of_one_strength_build_different_stacks():
    match = match_of("versus", seats=["strong"] * 7)
    for _tick in range(480):
        match.tick()
    assert len({timeline.session.game.well.bits for timeline in match.timelines}) >= 5


def test_a_round_of_a_longer_match_cannot_be_restarted(versus):
    player = versus(first_to=2).tap("space", "r").frame()
    assert player.game.pieces == 1
    assert "Restart" not in [row.says for row in player.tap("p").frame().top.rows]


@pytest.mark.parametrize("size", [(1280, 720), (960, 720), (400, 720)])
@pytest.mark.parametrize(("rules", "rival"), [("modern", "novice"), ("wide", "friend"), ("pit", "novice")])
def test_eight_wells_and_the_figures_fit_and_cover_nothing(versus, size, rules, rival):
    player = versus(size, rival, more_bots=SIX, rules=rules)
    wells, (width, height) = player.top.wells, player.app.stage.page
    large = [box for view in wells.views for box in view.kept_clear()]
    assert len(wells.crowd.boxes) == 8 and not any(
        a.overlaps(b) for a, b in combinations(wells.crowd.boxes, 2)
    )
    for box in wells.crowd.boxes:
        assert -width / 2 <= box.x < box.right <= width / 2 and -height / 2 <= box.y < box.foot <= height / 2
        assert not any(box.overlaps(other) for other in large)


def test_a_small_well_shows_a_lock_in_the_next_frame_and_a_pause_hides_it(versus):
    player = versus(more_bots=SIX[:1])
    box = player.top.wells.crowd.boxes[0]

    def floor():
        return player.picture(1)[
            int(box.foot) + 360 - 66 : int(box.foot) + 360 - 50, int(box.x) + 652 : int(box.right) + 628
        ].max()

    assert floor() < 90
    while not player.match.session(1).game.pieces:
        player.frame()
    assert floor() > 150
    player.tap("p")
    assert floor() < 90


def test_two_people_each_have_their_own_keys_in_two_pits(versus):
    player = versus(rival="friend", rules="pit").tap("space", "space", "enter")
    assert [each.session.game.pieces for each in player.match.timelines] == [2, 1]
    left, right = (view.kept_clear()[0] for view in player.top.wells.views)
    assert left.right < 0 < right.x


def test_the_viewer_follows_any_seat_and_takes_it_over_against_bots(versus):
    player = versus(more_bots=SIX).wait(200).tap("p", "q", "y").wait(60).choose("Watch it").wait(250)
    assert player.tap("n", "n").frame().top.wells.large == [2] and len(player.top.wells.crowd.seats) == 7
    player.tap("t").wait_for_play()
    pieces = player.session.game.pieces
    assert (player.match.setup.people, player.tap("space").session.game.pieces) == ([2], pieces + 1)
    assert player.tap("p", "q", "y").wait(60).tap("escape").frame().top.seat == 2


def test_a_race_against_the_best_shows_its_well_and_says_by_how_much(new_player):
    player = (
        new_player(mode="sprint", seed=None, lines=36, **READY).wait_for_play().wait(60).tap(*QUAD).wait(60)
    )
    player.choose("Race your best").wait_for_play().wait(30)
    assert len(player.top.wells.views) == 2
    assert player.tap(*QUAD).wait(60).top.summary.why == "You beat 0:01.00: 0.50 s ahead."


def test_a_code_from_a_result_starts_that_game_from_the_title(new_player, clipboard):
    player = (
        new_player(mode="ultra", rules="arcade", seed=None)
        .wait_for_play()
        .tap("space", "p", "q", "y")
        .wait(60)
    )
    seed, score = player.match.setup.seed, player.game.tally.score
    assert player.tap("c").top.summary.footnote == f"Seed {seed}"
    code = clipboard[-1]
    player = new_player(start=True)
    clipboard.append(f"Beat this: {code[:-4]}")
    assert "damaged" in player.choose("Paste a code").app.notice.text
    clipboard.append(f"Beat this: {code}!")
    setup = player.down("lcontrol").tap("v").up("lcontrol").match.setup
    assert (setup.mode.name, setup.ruleset.name, setup.seed, setup.to_beat) == (
        "ultra",
        "arcade",
        seed,
        score,
    )


def test_a_seed_can_be_typed(new_player):
    player = new_player(start=True).choose("Play").tap("tab").go_to("Seed").tap(*"9999999999", "enter")
    assert "at most 4294967295" in player.app.notice.text
    assert player.tap(*"4000000000", "enter").choose("Start").match.setup.seed == 4_000_000_000


def test_live_figures_are_drawn_only_if_asked_for_and_follow_the_game(new_player):
    player = new_player(**READY).wait_for_play()
    assert player.window.stage.overlay.find("**/figures/sheet").is_empty()
    player.app.change("video", "figures", True)
    before = player.wait(60).picture()[:180, :190]
    assert (player.tap(*QUAD).wait(3).picture(1)[:180, :190] != before).any()


def test_the_viewer_saves_a_clip_and_goes_on_meanwhile(new_player, player_folder):
    player = new_player(mode="practice").tap("space").wait(30).tap("p", "q", "y").wait(60).choose("Watch it")
    player.tap("c").frame().choose("Save")
    deadline = time.monotonic() + 120
    while player.top.rows[0].says == "Cancel" and time.monotonic() < deadline:
        time.sleep(0.05)
        player.frame()
    assert [path.read_bytes()[:4] for path in (player_folder / "clips").iterdir()] == [b"GIF8"]
