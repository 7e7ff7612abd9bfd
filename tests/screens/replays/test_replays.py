from random import Random

import pytest

from blockwell.store.replays import load_replay
from tests.screens.game.test_flow import lose
from tests.screens.game.test_picture import SMALL
from tests.store.test_replays import SAMPLES


def files(player):
    return [each.path for each in player.profile.replays.listed()]


def watching(player):
    return player.top.timeline


@pytest.fixture
def viewer(new_player):
    """Watching, from the list, a game of six pieces."""
    player = new_player(size=SMALL).wait_for_play().tap("c")
    for keys in ("", "x", "z", "", "xx", ""):
        player.tap(*keys, "arrow_left").wait(20).tap("space")
    player.wait(200).tap("p", "q", "y")
    player.end = player.seen
    player.routes.title()
    return player.choose("Replays").tap("enter", "enter")


def test_watching_at_any_speed_with_any_keys_ends_the_same_and_leaves_the_file_alone(viewer):
    (path,), chance = files(viewer), Random(1)
    raw = path.read_bytes()
    for _ in range(3):
        viewer.tap("home")
        viewer.top.is_playing = True
        while viewer.top.is_playing:
            viewer.tap(chance.choice(["arrow_up", "arrow_up", "arrow_down", "x", "q", "a", "r"])).frame()
        assert viewer.seen == viewer.end
    assert path.read_bytes() == raw and files(viewer) == [path]


def test_it_pauses_steps_by_piece_shows_the_keys_and_seeks_by_a_click(viewer):
    assert viewer.wait(146).top.keys_down() == ["Hold", "Left"]
    frame = watching(viewer.tap("space")).now.frame
    assert watching(viewer.wait(9)).now.frame == frame
    assert viewer.tap("arrow_right", "arrow_right", "arrow_right", "arrow_left").game.pieces == 2
    assert watching(viewer.click_on("seek")).now.frame == round(watching(viewer).length / 2)


def test_the_bar_offers_to_play_while_it_is_paused(viewer):
    def hints():
        return viewer.picture(frames=1)[-14:, 220:]

    viewer.window.resize(640, 360)
    playing = hints()
    viewer.tap("space")
    assert (hints() != playing).any()
    viewer.tap("space")
    assert (hints() == playing).all()


def test_taking_over_is_practice_from_that_moment_and_leaves_the_file_alone(viewer):
    (path,), records = files(viewer), len(viewer.profile.records.records)
    raw, seen = path.read_bytes(), viewer.tap("arrow_right", "arrow_right").seen
    assert viewer.tap("t").wait(200).seen == seen and viewer.screen == "play practice"
    assert viewer.tap("space").game.pieces == 3
    assert viewer.tap("r").seen == seen
    viewer.tap("space", "p", "q", "y")
    assert (path.read_bytes(), len(viewer.profile.records.records)) == (raw, records)


def test_a_replay_plays_the_same_after_the_settings_have_changed_in_mid_game(new_player):
    player = new_player(size=SMALL).wait_for_play().hold("arrow_left", 12).tap("space", "p")
    player.app.change("handling", "das_ms", 0)
    end = lose(player.tap("p").wait_for_play().hold("arrow_right", 4)).seen
    read = load_replay(*files(player))
    assert read.mismatch is None and read.timelines[0].session.game.well.layers()[::-1] == end["stack"]
    assert player.profile.records.records[0].replay == files(player)[0].name


def test_a_game_restarted_in_its_first_moments_leaves_no_replay(new_player):
    player = new_player(size=SMALL).wait_for_play().tap("space").wait(200).tap("r")
    assert not files(player)
    assert len(files(player.wait(400).tap("r"))) == 1 and not player.profile.replays.suspended()


@pytest.mark.parametrize(
    "choices",
    [
        {"mode": "dig"},
        {"rules": "pit"},
        {"mode": "practice"},
        {"mode": "versus", "rival": "keen"},
        {"mode": "versus", "rival": "friend"},
    ],
    ids=str,
)
def test_closing_in_mid_game_keeps_it_and_continue_resumes_it_exactly_and_paused(new_player, choices):
    player = (
        new_player(size=SMALL, **choices)
        .wait_for_play()
        .tap("space", "w")
        .wait(77)
        .down("arrow_left")
        .wait(3)
    )
    seen, keymap = player.seen, player.screen
    player = new_player(start=True, size=SMALL).choose("Continue").wait(100)
    assert (player.screen, player.seen) == ("pause", seen)
    player.tap("enter").wait_for_play().tap("space", "w")
    assert (player.screen, player.game.pieces > seen["pieces"]) == (keymap, True)
    player.tap("escape", "q", "y")
    assert load_replay(*files(player)).mismatch is None and not player.profile.replays.suspended()


def test_a_kill_loses_only_the_last_seconds(new_player):
    player = new_player(size=SMALL).wait_for_play()
    for _ in range(500):
        player.frame().profile.replays.wait()
    assert 500 - 125 <= load_replay(*files(player)).timelines[0].session.ticks <= 500


def test_a_new_game_replaces_no_suspended_one_and_stock_is_not_earned_twice(new_player):
    new_player(stack=["XXXX..XXXX"] * 2, piece="O", size=SMALL).wait_for_play().tap("space")
    new_player(size=SMALL).wait(200)
    player = new_player(start=True, size=SMALL).choose("Continue")
    assert len(player.top.rows) == 3
    cleared = next(
        row.says for row in player.top.rows if row.says not in ("Endless, 0 points", "Open the folder")
    )
    assert player.choose(cleared).game.tally.lines == 2 and player.valleys.stock.earned.total() == 20


def test_a_replay_can_be_kept_and_deleted_and_a_damaged_one_is_listed_with_its_cause(viewer):
    viewer.tap("escape").go_to("Protect").tap("enter")
    assert files(viewer)[0].parent.name == "kept"
    (viewer.profile.replays.folder / "odd.replay").write_bytes(b"\x01junk")
    viewer.choose("Delete", "Delete")
    assert viewer.top.rows[0].help == "odd.replay: is not a Blockwell replay." and len(files(viewer)) == 1


def test_drilling_one_moment_leaves_no_pile_of_replays(viewer):
    assert len(files(viewer.tap("page_down", "t", *["space", "r"] * 4).wait(130).tap("r"))) == 1


def test_the_list_tells_a_pit_from_a_flat_well(new_player):
    for rules in ("modern", "pit"):
        player = new_player(rules=rules, mode="zen", size=SMALL).wait_for_play().tap("space", "p", "q", "y")
    player.routes.title()
    assert {row.says.split(",")[0] for row in player.choose("Replays").top.rows[:2]} == {
        "Zen",
        "Zen in the pit",
    }


def test_practice_that_was_undone_past_its_take_over_is_kept_and_restarts_from_where_it_left_the_replay(
    viewer, new_player
):
    parted = viewer.tap("page_down", "t", *["backspace"] * 4).seen
    seen = viewer.tap("arrow_right", "space").wait(5).seen
    player = new_player(start=True, size=SMALL).choose("Continue")
    assert player.seen == seen
    assert player.tap("r").frame().seen == parted


def test_continued_practice_restarts_from_the_moment_that_was_taken_over(viewer, new_player):
    taken = viewer.tap("arrow_right", "arrow_right", "t").seen
    viewer.tap("space").wait(5)
    new_player(start=True, size=SMALL).choose("Continue").tap("enter", "space")
    player = new_player(start=True, size=SMALL).choose("Continue")
    assert player.game.pieces == 4 and player.tap("r").frame().seen == taken


def test_a_match_of_three_shows_every_well_and_can_be_practised_alone(new_player):
    player = new_player(start=True, size=SMALL)
    player.routes.watch_file(SAMPLES / "replays-2" / "three-bots.replay")
    assert (player.wait(300).top.wells.large, player.top.wells.crowd.seats) == ([0], [1, 2])
    assert player.tap("tab").choose("Practise alone from here").tap("space").screen == "play practice"


def test_the_end_of_a_match_names_its_winner(new_player):
    player = new_player(start=True, size=SMALL)
    player.routes.watch_file(SAMPLES / "replays-2" / "three-bots.replay")
    assert player.frame().app.notice.standing == ""
    assert player.tap(*["page_down"] * 99).frame().app.notice.standing == "The winner: master"
