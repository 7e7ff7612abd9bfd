"""On every screen, in every language, text stays whole, in its box and clear of other text."""

from collections import defaultdict
from itertools import combinations

import pytest

from blockwell.scene.backdrop.buffers import PaintBuffers
from blockwell.scene.valley.scene import ValleyScene
from blockwell.store.languages import language_names
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.fonts import BODY, LABEL, Fonts
from blockwell.ui.kit.letters import Lettering
from blockwell.ui.kit.sheet import CENTRE, Sheet
from blockwell.ui.match.aim_board import draw_aim_board
from blockwell.ui.match.roster import chat_panel
from blockwell.ui.match.small_wells import Tag
from tests.screens.tour import tour

LEAST_SQUEEZE = 0.5


class Inspector:
    """Watches every sheet being drawn, and notes what is wrong with its text."""

    def __init__(self, monkeypatch):
        self.faults, self.texts_seen = set(), 0
        self._plates, self._texts = defaultdict(list), defaultdict(list)
        text, plate, finish, shortened = Sheet.text, Sheet.plate, Sheet.finish, Fonts.shortened

        def note_text(sheet, words, x, y, style, colour, align=CENTRE, room=1e9):
            width = text(sheet, words, x, y, style, colour, align, room)
            if words.strip():
                height = sheet.fonts.size(style) * 0.6 * width / sheet.fonts.width(words, style)
                self._check(sheet, words, Box(x - width * align, y - height / 2, width, height), x, style)
            return width

        def note_plate(sheet, x, y, width, height, *more, **named):
            self._plates[sheet].append(Box(x, y, width, height))
            plate(sheet, x, y, width, height, *more, **named)

        def note_finish(sheet, parent):
            self._plates.pop(sheet, None)
            for (one, box), (other, others) in combinations(self._texts.pop(sheet, []), 2):
                if one != other and box.grown(-1).overlaps(others):
                    self.faults.add(f"runs together: {one} / {other}")
            return finish(sheet, parent)

        def note_shortening(fonts, words, style, room):
            if (short := shortened(fonts, words, style, room)) != words:
                self.faults.add(f"is cut: {words}")
            return short

        for name, new in (("text", note_text), ("plate", note_plate), ("finish", note_finish)):
            monkeypatch.setattr(Sheet, name, new)
        monkeypatch.setattr(Fonts, "shortened", note_shortening)

    def _check(self, sheet, words, box, anchor, style):
        self.texts_seen += 1
        self._texts[sheet].append((words, box))
        if box.width < LEAST_SQUEEZE * sheet.fonts.width(words, style):
            self.faults.add(f"is squeezed: {words}")
        if words == "...":
            self.faults.add(f"is cut: {words}")
        under = [
            plate
            for plate in self._plates[sheet]
            if plate.x < anchor < plate.right and plate.y <= box.y and box.foot <= plate.foot
        ]
        if under and (box.x < under[-1].x - 1 or box.right > under[-1].right + 1):
            self.faults.add(f"leaves its box: {words}")


@pytest.mark.parametrize(
    ("language", "is_small"),
    [
        ("de", True),
        *(pytest.param(code, True, marks=pytest.mark.slow) for code in language_names() if code != "de"),
        pytest.param("de", False, marks=pytest.mark.slow),
    ],
)
def test_text_fits_on_every_screen(new_player, monkeypatch, language, is_small):
    """A small window with large text is the harder case, so only German is tried in the usual one too."""
    player = new_player(start=True, size=(640, 480) if is_small else (1280, 720))
    player.app.change("access", "large_text", is_small)
    player.app.change("access", "language", language)
    # Only the layout matters here, so the time that painting the valley would take is saved.
    monkeypatch.setattr(PaintBuffers, "sketch", lambda *_given, **_named: None)
    monkeypatch.setattr(PaintBuffers, "blend", lambda *_given: None)
    monkeypatch.setattr(ValleyScene, "draw", lambda *_given, **_named: None)
    inspector, first_seen = Inspector(monkeypatch), {}
    for screen in tour(player):
        for fault in inspector.faults:
            first_seen.setdefault(fault, screen)
    assert inspector.texts_seen > 3000
    assert not first_seen, "\n".join(f"{screen}: {fault}" for fault, screen in first_seen.items())


def test_settings_changes_the_language_at_once_and_remembers_it(new_player):
    player = (
        new_player().wait_for_play().tap("escape").choose("Settings").go_to("Language").tap("arrow_right")
    )
    assert player.top.page().title == "Einstellungen"
    assert not {"Resume", "Finish"} & {row.says for row in player.tap("escape").frame().top.rows}
    assert new_player(start=True).app.settings.access.language == "de"


@pytest.mark.parametrize(
    ("text", "style", "is_cut"),
    [
        ("W" * 16, BODY, True),
        ("\u6771" * 16, BODY, True),
        ("Grandmaster 7", BODY, False),
        ("888,888,888,888", BODY, False),
        ("DANEBEN ERLAUBT", LABEL, False),
    ],
)
def test_a_wide_name_is_cut_but_a_label_or_a_number_is_not(player, monkeypatch, text, style, is_cut):
    inspector, sheet = Inspector(monkeypatch), player.app.sheet()
    sheet.text(text, 0, 0, style, sheet.colours.text, room=70)
    assert (f"is cut: {text}" in inspector.faults) == is_cut


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_aims_have_one_size_and_keep_to_their_buttons_in_a_narrow_window(player, monkeypatch, language):
    player.app.change("access", "language", language)
    sheet, sizes = Sheet(player.app.assets, Fonts(1, large=True)), []
    monkeypatch.setattr(Lettering, "line", lambda _self, _letters, _start, size, *_more: sizes.append(size))
    draw_aim_board(sheet, Box(0, 0, 62, 130), "random", [], 0)
    _left, top, _right, foot, _action = sheet.buttons[0]
    assert sizes[1:] == pytest.approx([sizes[1]] * 4) and sizes[1] <= foot - top - 4


def test_the_longest_chat_keeps_its_senders_name(player, monkeypatch):
    fonts, written = Fonts(1, large=True), []
    monkeypatch.setattr(Sheet, "text", lambda _sheet, text, *_more: written.append(text))
    chat_panel([("Ann", "\ud55c" * 75 + " " + "\ud55c" * 44)], fonts).draw(player.app.sheet(), 0, 0, 200)
    assert written[0].startswith("Ann:") and "..." in written


def test_the_two_lines_of_a_small_wells_tag_keep_apart_in_a_narrow_window(new_player, monkeypatch):
    player = new_player(start=True, size=(400, 720))
    player.app.change("match", "more_bots", ("novice",) * 6)
    player.choose("Versus", "Start").wait_for_play()
    lines = []
    monkeypatch.setattr(Lettering, "line", lambda _self, _letters, at, size, *_more: lines.append((at, size)))
    player.app.change("access", "language", "ko")
    player.app.change("access", "large_text", True)
    wells = player.top.wells.crowd._wells
    lines.clear()
    wells._tag(player.app.sheet(), wells.boxes[0], Tag("\uc785\ubb38", "\uacf5\uaca9"))
    (name, _size), (note, size) = lines
    assert name[2] - note[2] >= 0.95 * size
