import pyperclip
import pytest

from blockwell.formats.draft import draft_in
from blockwell.formats.fumen import FumenPage, write_fumen
from blockwell.store.modes import load_mode
from tests.host.test_modes import CORNER
from tests.screens.game.test_drills import until
from tests.screens.game.test_picture import SMALL


@pytest.fixture
def editor(new_player):
    return (
        new_player(start=True, size=SMALL).choose("Play").pick("Yours", "Make your own").tap("enter").frame()
    )


def can_be_won(editor):
    bench = editor.app.screens[0].bench
    until(editor, lambda: bench.is_settled)
    return bench.can_be_won


def paint_six(editor):
    return (
        editor.choose("Paint the stack")
        .down("space")
        .tap(*["arrow_right"] * 5)
        .up("space")
        .tap("escape")
        .frame()
    )


def test_a_puzzle_is_painted_tried_saved_played_and_edited_without_touching_a_file(editor, player_folder):
    assert can_be_won(paint_six(editor)) is False
    editor.choose("Pieces").tap("o", "i", "enter").go_to("Goal").tap("arrow_right")
    assert can_be_won(editor) is True
    assert can_be_won(editor.go_to("Hold").tap("arrow_right")) is False
    editor.tap("arrow_right").choose("Name").tap("m", "space", "2", "enter").choose("Try it")
    win = ("c", *["arrow_right"] * 3, "space")
    assert editor.tap(*win).wait(60).top.summary.verdict == "Well done!"
    assert "Title screen" not in [row.says for row in editor.top.rows]
    assert (editor.profile.records.records, editor.profile.replays.listed()) == ([], [])
    editor.tap("escape").frame().choose("Save")
    assert (editor.screen, editor.top.picker.entry.title) == ("picker", "m 2")
    assert editor.tap("enter", *win).wait(60).top.summary.badge == "New best"
    editor.tap("escape").frame().tap("tab").choose("Edit").go_to("Piece limit").tap("arrow_right").choose(
        "Save"
    )
    (path,) = (player_folder / "modes").iterdir()
    assert (path.name, load_mode(path).table.limit) == ("my-m-2.toml", {"pieces": 1})
    editor.tap("tab").choose("Delete").tap("y").frame()
    assert not path.exists() and editor.screen == "picker"


def test_a_pasted_fumen_becomes_a_drill_on_fresh_bags(editor, monkeypatch):
    code = write_fumen([FumenPage.of(["IIIIOO.JJJ", "....OO.J.."])])
    monkeypatch.setattr(pyperclip, "paste", lambda: f"Try {code} today")
    assert can_be_won(editor.choose("Paste an outline")) is True
    assert (
        editor.go_to("How many")
        .tap("arrow_right")
        .choose("Save")
        .app.notice.text.startswith("No order of the pieces wins")
    )
    editor.go_to("How many").tap("arrow_left")
    session = editor.choose("Save").tap("enter").session
    assert (len(session.outline[0]), len(session.setup.seats[0].position.queue)) == (3, 4)


def test_leaving_asks_first_only_if_there_is_something_to_lose(editor):
    assert editor.tap("escape").screen == "picker"
    assert paint_six(editor.tap("enter").frame()).tap("escape").screen == "question"
    assert editor.tap("y").screen == "picker"


def test_a_file_that_says_more_than_the_editor_can_is_not_offered_for_editing():
    assert draft_in(load_mode(CORNER)) is None
