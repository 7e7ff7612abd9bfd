import pytest

from blockwell.paths import resource
from tests.helpers import corner

QUAD = ("x", *["arrow_right"] * 4, "space")


def lose(player):
    while player.screen == "play":
        player.tap("space")
    return player


def test_two_presses_of_enter_start_a_game_within_three_seconds(new_player):
    player = new_player(start=True).wait(200)
    assert player.screen == "title"
    assert player.tap("enter", "enter").wait(180).game.ticks > 0


def test_while_paused_no_key_moves_the_piece_and_the_clock_stands(player):
    seen = player.wait(5).seen
    assert player.tap("escape", "arrow_left", "x", "space", "c", "v").wait(200).seen == seen


def test_resuming_counts_down_and_does_not_refill_the_lock_delay(player):
    ticks = player.tap("v").wait(20).tap("p", "p").game.ticks
    assert player.wait(20).game.ticks == ticks
    assert player.wait_for_play().wait(9).seen["pieces"] == 0
    assert player.frame().seen["pieces"] == 1


def test_finishing_a_game_asks_first_and_keeps_the_stock(new_player):
    player = new_player(stack=["#########."] * 4, piece="I").wait_for_play().tap(*QUAD)
    assert player.tap("p", "q").screen == "question"
    assert (player.tap("escape").screen, player.game.over) == ("pause", False)
    assert player.choose("Finish", "Finish").screen == "result"
    assert player.valleys.stock.earned.total() == 40
    assert not player.tap("escape").app.running


def test_restart_is_unasked_and_quick_and_keeps_a_given_seed(player):
    first = player.seen
    assert player.tap("space", "r").seen == first
    assert player.wait(60).game.ticks > 0


def test_restart_deals_afresh_when_no_seed_was_given(new_player):
    player = new_player(seed=None)
    assert len({player.tap("r").seen["queue"] for _ in range(6)}) > 1


@pytest.mark.parametrize("paused", [False, True])
def test_past_two_minutes_restart_must_be_held(player, paused):
    player.game.ticks = 121 * 60
    if paused:
        player.tap("p")
    assert player.down("r").wait(10).up("r").wait(50).game.ticks > 7200
    assert player.app.notice.text == "Keep holding to restart"
    assert (player.down("r").wait(45).game.ticks, player.screen) == (0, "play")


@pytest.mark.parametrize("key", ["space", "enter", "r", "escape"])
def test_a_hammered_key_does_not_skip_the_result(player, key):
    lose(player)
    for _ in range(20):
        player.tap(key).wait(8)
    assert (player.screen, player.app.running) == ("result", True)
    assert player.wait(30).tap("enter").screen == "play"


def test_a_key_held_through_a_restart_is_charged_not_stuck(player):
    player.down("arrow_left").tap("r").wait_for_play().wait(8)
    assert corner(player.game)[0] == 0
    assert corner(player.up("arrow_left").tap("space").wait(20).game)[0] == 3


@pytest.mark.parametrize(("rules", "table"), [("modern", "keys"), ("pit", "pit_keys")])
def test_a_pause_and_a_result_follow_the_players_keys(new_player, rules, table):
    player = new_player(rules=rules).wait_for_play()
    for action, key in {"pause": "tab", "restart": "q", "rotate_cw": "r", "mute": "k"}.items():
        player.app.change(table, action, (key,))
    assert player.wait(10).tap("space", "tab", "r", "p", "k").screen == "pause"
    assert (player.game.pieces, player.app.settings.audio.muted) == (1, True)
    assert player.tap("tab").screen != "pause"
    assert player.tap("tab", "q").game.pieces == 0
    assert player.tap("tab").choose("Finish").tap("y", "r").screen == "result"
    assert player.tap("q").screen != "result"


def test_a_game_key_never_takes_one_that_works_the_pause(player):
    player.app.change("keys", "restart", ("arrow_down",))
    assert player.tap("p", "arrow_down").top.chosen == 1


def test_each_event_has_its_sound(new_player):
    player = new_player(stack=["#.........", *["#########."] * 4], piece="I", lines=9).wait_for_play()
    heard = {name for name, _ in lose(player.tap(*QUAD, "c")).heard}
    assert heard == {"count", "go", "move", "turn", "drop", "lock", "quad", "level", "hold", "game_over"}
    assert heard <= {path.stem for path in resource("models", "sounds").iterdir()}


def test_the_sound_of_a_clear_rises_with_a_combo(new_player):
    player = new_player(stack=["#.........", *["####..####"] * 6], piece="O", queue="OO").wait_for_play()
    assert [pitch for name, pitch in player.tap(*["space"] * 3).heard if name == "clear"] == [0, 2, 4]


def test_m_mutes_anywhere_and_s_in_play(player):
    assert (player.tap("s").app.settings.audio.muted, player.app.notice.text) == (True, "Sound off")
    assert not player.tap("p", "m").app.settings.audio.muted


def test_the_first_game_teaches_each_key_until_it_is_used(new_player):
    player = new_player(taught=False, stack=["#########."] * 4, piece="I").wait_for_play().frame()
    assert player.app.notice.standing == "Move the piece with Left and Right."
    assert player.tap(*QUAD[1:5]).frame().app.notice.standing == "Turn it with Up."
    assert player.tap("r").wait_for_play().tap(*QUAD).frame().app.notice.standing == ""
    assert new_player(taught=False).wait_for_play().frame().app.notice.standing == ""


def test_a_chosen_seed_is_told_at_the_start(new_player):
    said = new_player(mode="sprint", seed=5).app.notice.text
    assert said == "You chose seed 5. Games on chosen seeds have their own records."
    assert "seed" not in new_player(mode="sprint", seed=None).app.notice.text
