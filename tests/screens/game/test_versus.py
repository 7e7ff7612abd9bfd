from contextlib import contextmanager

import numpy as np
from msgspec import structs

from blockwell.app.pad import SETTLING_POLLS
from blockwell.cli.games import bot_program
from blockwell.host.seating import Seating
from blockwell.play.entries import Incoming
from blockwell.play.setup import ExternalBot, Seat
from blockwell.rules.rearranging import position_of
from tests.helpers import CONFIG, setup_of
from tests.screens.game.test_picture import SMALL
from tests.screens.test_gamepad import Axis, Pad
from tests.tbp.test_client import TIDY, bot_that, heard, is_alive
from tests.window.desk import until


@contextmanager
def against_a_program(player, command, pace):
    setup = structs.replace(setup_of("versus"), seats=(Seat(), Seat(player=ExternalBot(pace))))
    with bot_program(command, setup.ruleset, waits=False) as program:
        player.routes.play(setup, seating=Seating(CONFIG.bot, {1: program}))
        yield


def games(player):
    return [timeline.session.game for timeline in player.match.timelines]


def test_the_bot_gets_the_same_pieces_plays_pauses_and_wins(new_player):
    player = new_player(start=True, size=SMALL).choose("Versus", "Start")
    assert position_of(games(player)[0]) == position_of(games(player)[1])
    pieces = games(player.wait(600).tap("p"))[1].pieces
    assert pieces > 1 and games(player.wait(400))[1].pieces == pieces
    player.tap("p").wait_for_play().tap(*["space"] * 14).wait(60)
    assert player.top.page().title == "Novice wins" and not player.profile.records.records
    player.choose("Watch it").tap("page_down", "page_down", "page_down")
    assert [each.session.outcome for each in player.top.timelines][1] == "won"


def test_two_people_have_their_own_keys_which_they_can_change(new_player):
    player = new_player(start=True, size=SMALL).choose("Versus").go_to("Against").tap("arrow_left")
    player.choose("Players", "Right", "Keys", "Hard drop").tap("enter").choose("Hold").tap("w")
    assert player.frame().row("Hold").help == "W is already used by the left player."
    assert player.choose("Turn").tap("p").frame().row("Turn").help == "P no longer pauses the game."
    player.tap(*["escape"] * 3).frame().choose("Start").wait_for_play().tap("w", "enter", "arrow_up", "space")
    assert [game.pieces for game in games(player)] == [1, 2]


def test_two_pads_play_a_well_each_in_the_order_that_they_are_first_used(new_player):
    player = new_player(mode="versus", rival="friend", size=SMALL).wait_for_play()
    _silent, second, first = plugged = [Pad(), Pad(), Pad()]
    for _ in range(SETTLING_POLLS):
        player.app.poll_pads(plugged)
    start = games(player)[0].piece.x
    for pad, way in ((first, -1), (second, 1)):
        pad.values[Axis.left_x] = way
        player.app.poll_pads(plugged)
    assert [game.piece.x - start for game in games(player)] == [-1, 1]


def test_both_wells_and_the_garbage_that_waits_are_plain_to_see(new_player):
    player = new_player(mode="versus", rival="friend", stack=["TTTTTTTTT."]).wait_for_play()
    player.match.timelines[1].add(Incoming(3))
    picture = player.picture()
    for waiting, cells in zip((0, 3), player.window.stage.root.find_all_matches("**/cells"), strict=True):
        assert picture[player.project(cells, (0.25, 0, 0.5))][0] > 180
        pips = np.array([picture[player.project(cells, (-0.35, -0.5, row + 0.5))] for row in range(6)])
        assert (pips[:, 0] > 240).tolist() == [row < waiting for row in range(6)]


def test_a_program_plays_and_one_that_fails_forfeits_on_the_screen(new_player, tmp_path):
    player = new_player(mode="versus", rival="keen", size=SMALL)
    with against_a_program(player, TIDY, "master"):
        until(lambda: games(player.frame())[1].pieces > 3)
        assert player.wait(130).profile.replays.listed() and not player.profile.replays.suspended()
        player.routes.title()
    assert [each.summary.players[1].name for each in player.profile.replays.listed()] == ["Tidy"]
    assert not player.profile.replays.suspended()
    with against_a_program(player, bot_that("sys.exit(3)", tmp_path), "master"):
        until(lambda: player.frame().screen == "result")
    assert player.top.summary[:2] == ("You win!", "Odd?one forfeits: it ended, with status 3.")


def test_the_bot_plays_behind_an_idle_title(new_player):
    player = new_player(start=True, size=SMALL)
    stack = player.find("stack").node().get_geom(0)
    assert player.wait(400).find("stack").node().get_geom(0) == stack
    assert player.wait(400).top.demo.game.pieces > 2 and not player.heard


def test_a_program_is_stopped_with_the_match_and_ended_when_that_is_left(new_player, tmp_path):
    player = new_player(mode="versus", rival="keen", size=SMALL)
    answer = 'say(type="suggestion", moves=[move(queue[0], 4, 0)])'

    def kinds():
        return [message["type"] for _, message in heard(tmp_path)] if (tmp_path / "heard").exists() else []

    with against_a_program(player, bot_that(answer, tmp_path), "novice"):
        until(lambda: player.frame() and "play" in kinds())
        player.tap("p", "q", "y")
        until(lambda: "stop" in kinds())
        player.routes.title()
        until(lambda: kinds()[-1] == "quit" and not is_alive(heard(tmp_path)[0][0]))


def test_a_callout_in_a_match_gives_rows_and_not_points(new_player):
    player = new_player(mode="versus", rival="friend", stack=["X........."] + ["XXXXXXXXX."] * 3, piece="I")
    player.wait_for_play().match.timelines[1].add(Incoming(1))
    player.tap(".", *["arrow_right"] * 4, "arrow_up").frame()
    assert player.top.wells.views[1]._callout._words == ["TRIPLE", "1 ROW BLOCKED", "1 ROW SENT"]


def test_a_program_is_stopped_in_a_pause_and_started_again_after_it(new_player, tmp_path):
    player = new_player(start=True, size=SMALL)
    answer = 'say(type="suggestion", moves=[move(queue[0], 4, y) for y in range(9)])'

    def kinds():
        return [message["type"] for _, message in heard(tmp_path)] if (tmp_path / "heard").exists() else []

    with against_a_program(player, bot_that(answer, tmp_path), "novice"):
        for starts, last in ((1, "start"), (2, "play")):
            until(
                lambda n=starts, last=last: (
                    player.frame() and kinds().count("start") >= n and kinds()[-1] == last
                )
            )
            player.tap("p")
            until(lambda: kinds()[-1] in ("stop", "quit"))
            player.wait(200).tap("p")
        until(lambda: player.frame() and kinds().count("start") == 3)
    assert player.screen == "play" and games(player)[1].pieces == 1


def test_the_camera_key_is_not_offered_and_changes_no_setting_with_two_towers(new_player):
    player = new_player(start=True, size=SMALL).choose("Versus", "Start").wait_for_play()
    assert player.tap("f2").app.settings.video.camera == "straight"
    assert player.tap("p", "f2").app.settings.video.camera == "straight"
    listed = [hint.does for hint in player.app.screens[0]._pause_hints()]
    assert "Mute" in listed and "Camera" not in listed
