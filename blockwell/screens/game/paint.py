"""Painting the stack, with the mouse or a cursor."""

from collections.abc import Callable
from typing import Protocol

from msgspec import structs

from blockwell.app.app import App
from blockwell.app.screen import Screen
from blockwell.i18n import _, pgettext
from blockwell.rules.game import Game
from blockwell.rules.position import Position
from blockwell.rules.rearranging import position_of
from blockwell.rules.well import EMPTY, GREY
from blockwell.scene.base.layout import opening_for
from blockwell.screens.common.repeat import Repeater
from blockwell.screens.common.wells import Wells
from blockwell.ui.game.well_view import WellView
from blockwell.ui.kit import foot_bar
from blockwell.ui.kit.key_help import Cap, Hint
from blockwell.ui.kit.panels import cube
from blockwell.ui.kit.sheet import Slot

_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


class Canvas(Protocol):
    """What can be painted: a practice game, or a puzzle in the editor."""

    @property
    def game(self) -> Game: ...

    def rearrange(self, position: Position) -> None: ...


class PaintScreen(Screen):
    """Lies over a well, and rearranges its stack a cell at a time. Each cell is one step of undo."""

    keymap = "paint"

    def __init__(
        self, app: App, canvas: Canvas, wells: Wells, undo: Callable[[], None], redo: Callable[[], None]
    ) -> None:
        self._app = app
        self._canvas = canvas
        self._wells = wells
        self._undo = undo
        self._redo = redo
        ruleset = canvas.game.ruleset
        self._letters = [GREY, *ruleset.shapes]
        self._colour = 0
        self._width = ruleset.size.width
        self._rows = opening_for(ruleset).rows
        self._painted_rows = max(min(shape.spawn[1] for shape in ruleset.shapes.values()), 1)
        """Paint stops below the spawn, so that the piece in play always has room. Above, it only erases."""
        self.cursor = (0, 0)
        self.slot = Slot(app.stage.overlay, "paint")
        self._stroke: str | None = None
        """The letter that is being painted, while a key or a button is held."""
        self._pointed: tuple[int, int] | None = None
        """The cell that was last under the pointer. It may lie outside the well."""
        self._repeater = Repeater()

    def press(self, action: str) -> None:
        self._repeater.press(action if action in _STEPS else None)
        self._act(action)

    def release(self, action: str) -> None:
        self._repeater.release(action)
        if action == "use":
            self._stroke = None

    def tick(self) -> None:
        if action := self._repeater.tick():
            self._act(action)

    def lose_focus(self) -> None:
        self._stroke = None

    def point(self) -> None:
        # A fast pointer skips cells between two frames, and may come from outside the well or leave it.
        before, self._pointed = self._pointed, self._cell_under_pointer()
        if self._pointed:
            for cell in _line(before or self._pointed, self._pointed):
                if self._is_in_the_well(cell):
                    self._move_to(*cell)

    def click(self, button: str, down: bool) -> None:
        if not down:
            self._stroke = None
        elif button in ("wheel_up", "wheel_down"):
            self._act("last_colour" if button == "wheel_up" else "next_colour")
        elif action := self.slot.action_at(self._app.pointer_on_page):
            self._act(action)
        elif (cell := self._cell_under_pointer()) and self._is_in_the_well(cell):
            self.cursor = self._pointed = cell
            self._begin_stroke(erases=button != "mouse1")
        else:
            # A drag may begin on the wall, so as to sweep a whole row.
            self._pointed = cell
            self._stroke = self._letters[self._colour] if button == "mouse1" else EMPTY

    def lay_out(self) -> None:
        app, sheet = self._app, self._app.sheet()

        def hint(does: str, *actions: str) -> Hint:
            return app.hint(self.keymap, does, *actions, keys=1)

        caps = list(hint("", "use").caps)
        if not app.keyboard.is_pad:
            click = pgettext("mouse", "Click")
            caps.insert(0, Cap(click, click))
        hints = [
            hint(_("Done"), "done"),
            Hint(caps, _("Paint or erase")),
            hint(_("Colour"), "last_colour", "next_colour")._replace(action="next_colour"),
            hint(pgettext("menu", "Move"), *_STEPS),
            hint(_("Wipe"), "wipe"),
            hint(_("Undo"), "undo"),
        ]
        width, height = app.stage.page
        foot_bar.foot_bar(sheet, app.stage.page, hints, taken=34)
        look = app.assets.looks(self._canvas.game.ruleset)[self._letters[self._colour]]
        cube(sheet, 20 - width / 2, (height - foot_bar.HEIGHT) / 2, 12, look.colour)
        sheet.button(-width / 2, height / 2 - foot_bar.HEIGHT, 40, foot_bar.HEIGHT, "next_colour")
        self.slot.show(sheet)

    def draw(self, covered: bool) -> None:
        self._wells.first.show_target([(*self.cursor, 0)])

    def close(self) -> None:
        self.slot.node.remove_node()

    def _act(self, action: str) -> None:
        canvas = self._canvas
        if action in _STEPS:
            (x, y), (dx, dy) = self.cursor, _STEPS[action]
            self._move_to(min(max(x + dx, 0), self._width - 1), min(max(y + dy, 0), self._rows - 1))
        elif action == "use":
            self._begin_stroke(erases=False)
        elif action in ("last_colour", "next_colour"):
            self._colour = (self._colour + (1 if action == "next_colour" else -1)) % len(self._letters)
            self.lay_out()
        elif action == "wipe":
            canvas.rearrange(structs.replace(position_of(canvas.game), layers=()))
        elif action == "undo":
            self._undo()
        elif action == "redo":
            self._redo()
        elif action == "done":
            self._app.pop()

    def _cell_under_pointer(self) -> tuple[int, int] | None:
        view = self._wells.first
        assert isinstance(view, WellView)
        return view.scene.cell_under(*self._app.pointer) if self._app.pointer else None

    def _is_in_the_well(self, cell: tuple[int, int]) -> bool:
        return 0 <= cell[0] < self._width and 0 <= cell[1] < self._rows

    def _letter_here(self) -> str:
        return self._canvas.game.well.layer(self.cursor[1])[self.cursor[0] :][:1] or EMPTY

    def _begin_stroke(self, erases: bool) -> None:
        """Start to paint at the cursor. A stroke that begins on its own colour erases."""
        letter = self._letters[self._colour]
        erases = erases or self._letter_here() == letter or self.cursor[1] >= self._painted_rows
        self._stroke = EMPTY if erases else letter
        self._move_to(*self.cursor)

    def _move_to(self, x: int, y: int) -> None:
        self.cursor = (x, y)
        if (
            self._stroke
            and self._stroke != self._letter_here()
            and (y < self._painted_rows or self._stroke == EMPTY)
        ):
            position = position_of(self._canvas.game)
            layers = [*position.layers, *[EMPTY * self._width] * (y + 1 - len(position.layers))]
            layers[y] = layers[y][:x] + self._stroke + layers[y][x + 1 :]
            self._canvas.rearrange(structs.replace(position, layers=tuple(layers)))
            self._app.sounds.play("move")


def _line(start: tuple[int, int], end: tuple[int, int]) -> list[tuple[int, int]]:
    """Return the cells on the straight way from `start` to `end`. The last is `end` itself."""
    (x, y), (end_x, end_y) = start, end
    steps = max(abs(end_x - x), abs(end_y - y), 1)
    return [
        (x + round((end_x - x) * step / steps), y + round((end_y - y) * step / steps))
        for step in range(1, steps + 1)
    ]
