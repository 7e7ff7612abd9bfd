from types import SimpleNamespace

import pyperclip
import pytest
from msgspec import structs

from blockwell.formats.fumen import FumenPage, read_fumen, write_fumen
from blockwell.formats.tetrominoes import Tetromino
from blockwell.play.stats import Count
from blockwell.rules.rearranging import position_of
from tests.helpers import setup_of
from tests.screens.game.test_picture import SMALL


@pytest.fixture
def clipboard(monkeypatch):
    held = [""]
    monkeypatch.setattr(pyperclip, "copy", held.append)
    monkeypatch.setattr(pyperclip, "paste", lambda: held[-1])
    return held


@pytest.fixture
def student(new_player):
    return new_player(
        mode="practice", stack=["XXXX..XXXX"], piece="O", queue="OT", size=SMALL
    ).wait_for_play()


def shortcut(player, letter):
    return player.down("lcontrol").tap(letter).up("lcontrol").frame()


def test_undo_and_redo_go_by_piece_wait_for_a_move_and_never_also_turn(student):
    start, first = student.seen, student.tap("space").seen
    second = student.wait(5).tap("c", "space").seen
    assert shortcut(student, "z").wait(200).seen == first
    assert shortcut(student, "z").seen == start
    student.tap("p", "p").wait(100)
    assert shortcut(shortcut(student, "y"), "y").seen == second
    assert shortcut(student, "z").tap("space").wait(3).game.pieces == 2
    assert "nothing to redo" in shortcut(student, "y").app.notice.text


def test_practice_earns_nothing_and_a_full_well_can_be_undone(student):
    student.tap(*["space"] * 30).wait(100)
    assert (student.screen, student.game.over) == ("play practice", True)
    assert not student.tap("backspace", "arrow_left").game.over
    student.tap("p", "q", "y")
    assert (
        student.screen == "result"
        and not student.profile.records.records
        and not student.valleys.stock.earned
    )


def test_the_stack_is_painted_by_keys_and_by_mouse(student):
    student.tap("b", "x", "arrow_up").down("space").tap("arrow_right", "arrow_right").up("space")
    assert student.seen["stack"] == ["III.......", "XXXX..XXXX"]
    student.point(*student.pixel_of(9.5, 2.5)[::-1]).click().point(*student.pixel_of(0.5, 0.5)[::-1]).click(
        "mouse3"
    )
    assert student.seen["stack"] == [".........I", "III.......", ".XXX..XXXX"]
    assert student.tap("delete", "backspace", "escape").seen["stack"][0] == ".........I"
    assert (student.seen["piece"], student.seen["queue"][:2]) == ("O", "OT")


def test_the_queue_is_typed_or_stepped_through(student):
    seen = student.tap("n", *"izsjlti").go_to("Hold").tap("arrow_right", "enter").seen
    assert (seen["piece"], seen["queue"], seen["hold"]) == ("I", "ZSJLT", "I")
    assert student.tap("space").seen["queue"] == "SJLTI"


def test_a_fault_is_counted_shown_and_if_wanted_retried(student):
    student.tap(*["arrow_left"] * 4, "space").frame()
    assert student.session.stats[Count.FAULTS] == 3 and "hold Left, Hard drop" in student.app.notice.standing
    student.tap("p").go_to("Retry finesse faults").tap("enter", "escape")
    assert student.tap("x", "space").game.pieces == 1 and student.find("target").node().get_num_geoms() == 0
    assert student.frame().find("target").node().get_num_geoms() == 1
    assert student.tap("space").game.pieces == 2


def test_the_hint_outlines_a_good_place(student):
    low, high = student.tap("h").wait(20).find("target").get_tight_bounds(student.find("cells"))
    assert (round(low.x), round(high.x), round(low.z)) == (4, 6, 0)


def test_a_position_and_a_game_are_copied_and_pasted_with_pages_and_comments(student, clipboard):
    seen = shortcut(student.tap("c", "arrow_left", "space"), "c").seen
    shortcut(student.tap("space", "c"), "v")
    assert all(student.seen[key] == seen[key] for key in ("stack", "piece", "queue", "hold"))
    student.tap("p").choose("Copy the whole game")
    assert [page.piece and page.piece.letter for page in read_fumen(clipboard[-1])] == ["O", "T", None]
    clipboard.append(
        write_fumen(
            [FumenPage(), FumenPage.of(["XXX......."], Tetromino("L", 0, 5, 0), "Tuck\x01 it \U0001f600")]
        )
    )
    shortcut(student, "v").tap("page_down", "page_down").wait(2)
    assert (student.seen["stack"], student.seen["piece"]) == (["XXX......."], "L")
    assert student.app.notice.standing.startswith("Page 2 of 2. Tuck")
    clipboard.append("v115@vhAyO")
    assert shortcut(student, "v").app.notice.text == "Nothing was pasted: page 1: the code is cut short."


def test_with_no_clipboard_a_file_stands_in(student, monkeypatch):
    def refuse(*_):
        raise pyperclip.PyperclipException

    for name in ("copy", "paste"):
        monkeypatch.setattr(pyperclip, name, refuse)
    assert "fumen.txt" in shortcut(student, "c").app.notice.text
    assert shortcut(student.tap("space"), "v").seen["stack"] == ["XXXX..XXXX"]


def test_painting_a_full_well_keeps_the_queue(student):
    coming = position_of(student.tap(*["space"] * 30).game).queue
    assert (
        position_of(student.tap("b", "arrow_up", "space", "arrow_up", "space", "delete").game).queue == coming
    )


def test_pages_follow_undo_and_restart_and_leave_nothing_of_an_earlier_queue(student, clipboard):
    clipboard.append(write_fumen([FumenPage(comment="#Q=[](I)" + "I" * 30)]))
    shortcut(student, "v")
    pages = [FumenPage.of([row], Tetromino("O", 0, 4, 1), row[:3]) for row in ("XXX.......", "LLL.......")]
    clipboard.append(write_fumen(pages))
    assert "II" not in shortcut(student, "v").seen["queue"]
    assert student.tap("page_down", "backspace").frame().app.notice.standing == "Page 1 of 2. XXX"
    assert student.tap("page_down", "space", "r").frame().seen["stack"] == ["LLL......."]
    assert student.app.notice.standing == "Page 2 of 2. LLL"


def test_a_painting_outlasts_closing_and_a_restart(new_player):
    new_player(mode="practice", size=SMALL).tap("b", "space", "arrow_up", "space")
    player = new_player(start=True, size=SMALL).choose("Continue")
    assert player.seen["stack"] == ["X........."] * 2
    assert len(player.tap("enter", "r").profile.replays.listed()) == 1


def test_escape_cancels_a_typed_queue_and_goes_back_one_step(student):
    before = student.seen["queue"]
    assert student.tap("n", *"zzz", "escape").seen["queue"] == before
    assert student.tap("p").choose("Queue").tap("escape").screen == "pause"
    assert student.choose("Queue").tap("z", "enter").screen == "play practice"
    assert student.seen["piece"] == "Z"


def test_a_key_let_go_over_the_queue_is_let_go(new_player):
    player = new_player(mode="practice", rules="pit", size=SMALL).wait_for_play().tap("space")
    player.down("r", "z").tap("n").up("r", "z").tap("escape").wait(60)
    assert player.game.pieces == 1 and not player.top.wells.first.shows_holes


def test_a_start_with_no_room_says_so(new_player):
    player = new_player(mode="practice", stack=["....X....."] * 22, size=SMALL).wait(2)
    assert player.app.notice.standing.startswith("The well is full")


def test_continued_practice_has_its_fumens_pages_and_restarts_from_the_open_one(
    student, clipboard, new_player
):
    clipboard.append(
        write_fumen([FumenPage.of([row], comment=row[:3]) for row in ("XXX.......", "LLL.......")])
    )
    shortcut(student, "v").tap("page_down", "space")
    player = new_player(start=True, size=SMALL).choose("Continue").tap("r").frame()
    assert (player.seen["stack"], player.app.notice.standing) == (["LLL......."], "Page 2 of 2. LLL")
    assert player.tap("page_up").seen["stack"] == ["XXX......."]


def test_the_blocks_that_leave_no_room_can_be_erased_but_none_painted_there(new_player):
    player = new_player(mode="practice", stack=["....X....."] * 22, size=SMALL).wait(2).tap("b")
    player.tap(*["arrow_up"] * 21, "space", *["arrow_right"] * 4, "space", "arrow_down", "space", "escape")
    assert player.seen["stack"] == ["....X....."] * 20 and not player.game.over


def test_the_pits_teaching_can_be_skipped_in_practice_too(new_player):
    player = new_player(mode="practice", rules="pit", taught=False, size=SMALL).wait_for_play().frame()
    assert player.app.notice.standing and not player.tap("enter").frame().app.notice.standing


def test_restart_brings_back_a_painted_stack_and_a_typed_queue(new_player):
    player = new_player(mode="practice", size=SMALL).wait_for_play()
    set_up = player.tap("b", "space", "escape", "n", *"tio", "enter").seen
    assert (player.screen, set_up["piece"], set_up["queue"][:2]) == ("play practice", "T", "IO")
    again = player.tap("space", "r").frame().seen
    assert (again["stack"], again["piece"], again["queue"][:2]) == (["X........."], "T", "IO")


def test_a_fast_drag_paints_every_cell_on_its_way(student):
    student.tap("b").point(*student.pixel_of(0.5, 3.5)[::-1]).app.click("mouse1", True)
    student.point(*student.pixel_of(5.5, 3.5)[::-1]).app.click("mouse1", False)
    assert student.seen["stack"][0] == "XXXXXX...."


def test_a_drag_from_wall_to_wall_paints_the_whole_row(student):
    student.tap("b").point(*student.pixel_of(-1.5, 3.5)[::-1]).app.click("mouse1", True)
    student.point(*student.pixel_of(8.5, 3.5)[::-1]).app.click("mouse1", False)
    assert student.seen["stack"][0] == "XXXXXXXXX."


@pytest.mark.parametrize("seed", range(26, 31))
def test_a_whole_bag_follows_a_pasted_queue(new_player, clipboard, seed):
    clipboard.append(write_fumen([FumenPage(comment="#Q=[](I)OSZJLT")]))
    player = shortcut(new_player(mode="practice", seed=seed, size=SMALL).wait_for_play(), "v")
    dealt = [player.seen["piece"], *(player.game.dealer.deal(1) for _ in range(13))]
    assert dealt[:7] == list("IOSZJLT") and sorted(dealt[7:]) == sorted("IOSZJLT")


def test_the_words_after_a_quiz_are_shown(student, clipboard):
    clipboard.append(write_fumen([FumenPage(comment="#Q=[](I)O;Keep it flat")]))
    assert shortcut(student, "v").frame().app.notice.standing == "Keep it flat"


def test_a_guide_follows_page_by_page_and_notices_a_wrong_drop(student, clipboard):
    first = FumenPage(piece=Tetromino("I", 0, 4, 0))
    second = FumenPage.of(["...IIII..."], Tetromino("O", 0, 4, 1))
    clipboard.append(write_fumen([first, second]))
    practice = shortcut(student, "v").top.play.practice
    assert student.tap("space").frame().app.notice.standing == "Page 2 of 2."
    assert {(x, y) for x, y, _ in practice.target.cells()} == {(4, 1), (5, 1), (4, 2), (5, 2)}
    assert "not where this page puts" in student.tap("arrow_left", "space").frame().app.notice.standing
    assert "to its end" in student.tap("backspace", "space").frame().app.notice.standing


def test_a_busy_clipboard_on_windows_is_not_blamed_on_xclip(student, monkeypatch):
    def refuse(*_):
        raise pyperclip.PyperclipException

    for name in ("copy", "paste"):
        monkeypatch.setattr(pyperclip, name, refuse)
    monkeypatch.setattr("blockwell.app.clipboard.sys", SimpleNamespace(platform="win32"))
    assert shortcut(student, "c").app.notice.text.startswith("The clipboard is busy")
    assert shortcut(student, "v").app.notice.text == "Nothing was pasted: the clipboard is busy; try again."


def test_a_race_from_a_fumen_says_that_it_is_practice(player):
    setup = structs.replace(setup_of("sprint", stack=["XXXX..XXXX"]), practice=True)
    player.routes.play(setup, pages=[FumenPage.of(["XXXX..XXXX"])])
    assert player.frame().app.notice.text.startswith("From a fumen, Sprint is played as practice")
