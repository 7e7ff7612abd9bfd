import pytest

from blockwell.ui.kit.sheet import Sheet
from tests.helpers import corner
from tests.screens.game.test_picture import SMALL


@pytest.fixture
def handling(new_player):
    return new_player(start=True, size=SMALL).choose("Settings", "Handling")


def test_instant_is_the_fast_end_of_soft_drop(handling):
    handling.go_to("Soft drop")
    values = [handling.tap(key).row("Soft drop").value for key in [*["arrow_right"] * 4, "arrow_left"]]
    assert values == ["30x", "40x", "Instant", "Instant", "40x"]
    assert handling.tap(*["arrow_left"] * 9).row("Soft drop").value == "2x"


@pytest.mark.parametrize(
    ("row", "typed", "shown", "a_step_less"),
    [
        ("Repeat delay", "90", "83 ms, 5 frames", "67 ms, 4 frames"),
        ("Slide pause", "10", "17 ms, 1 frame", "0 ms, 0 frames"),
        ("Repeat time", "9", "9 ms, 0.5 frames", "8 ms, 0.5 frames"),
        ("Drop guard", "25", "33 ms, 2 frames", "17 ms, 1 frame"),
    ],
)
def test_a_typed_time_is_shown_as_the_game_uses_it(handling, row, typed, shown, a_step_less):
    assert handling.go_to(row).tap(*typed, "enter").row(row).value == shown
    assert handling.tap("arrow_left").row(row).value == a_step_less


@pytest.mark.parametrize(("typed", "meant"), [("16.7", 17), ("16,2", 16), (".6", 1), ("8.", 8), ("1..6", 2)])
def test_a_typed_fraction_is_rounded(handling, typed, meant):
    assert handling.go_to("Repeat time").tap(*typed, "enter").app.settings.handling.arr_ms == meant


def test_the_frames_shown_are_those_after_which_the_piece_slides(handling):
    start = corner(handling.go_to("Repeat delay").tap("9", "0").choose("Try it").top.game)[0]
    assert corner(handling.down("arrow_right").wait(4).top.game)[0] == start + 1
    assert corner(handling.frame().top.game)[0] == start + 2


def test_typing_can_be_corrected_or_cancelled_and_a_number_out_of_range_is_refused(handling):
    handling.go_to("Drop guard").tap("7", "7", "backspace", "5", "enter", "1", "escape")
    assert (handling.app.settings.handling.drop_guard_ms, len(handling.app.screens)) == (75, 3)
    assert handling.tap("9", "9", "9", "enter").app.settings.handling.drop_guard_ms == 75
    assert handling.app.notice.text == "Drop guard: must be a whole number from 0 to 250, not 999."


def test_one_choice_gives_the_familiar_colours_and_a_players_own_are_not_lost_by_it(new_player):
    player = new_player(start=True, size=SMALL).choose("Settings", "Colours")
    assert player.row("All pieces").value == "Usual"
    names = [row.value for row in player.tap("arrow_right").top.rows]
    assert names == ["Familiar", "Cyan", "Yellow", "Purple", "Green", "Red", "Blue", "Orange"]
    own = player.tap("arrow_down", "arrow_right", "arrow_up").app.settings
    assert player.tap(*["arrow_right"] * 3).app.settings == own


@pytest.mark.parametrize(("size", "shows_move"), [((1280, 720), True), ((400, 720), False)])
def test_a_narrow_menu_drops_a_hint_sooner_than_shrink_them_all(new_player, monkeypatch, size, shows_move):
    player = new_player(start=True, size=size).choose("Settings", "Handling").go_to("Repeat time")
    drawn = []
    monkeypatch.setattr(Sheet, "text", lambda sheet, text, *rest, **more: drawn.append(text))
    player.frame()
    assert {"Change", "Type", "Back"} <= set(drawn) and ("Move" in drawn) is shows_move
