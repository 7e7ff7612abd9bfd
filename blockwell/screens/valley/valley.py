"""The screen on which the player looks round a valley, digs and builds."""

import math
from dataclasses import dataclass

from blockwell.app.app import App
from blockwell.app.screen import Screen
from blockwell.formats.colour import WHITE, Colour
from blockwell.formats.keys import TOOLS
from blockwell.i18n import N_, _, pgettext
from blockwell.rules.shapes import Cell
from blockwell.scene.valley.scene import ValleyScene
from blockwell.screens.common.routes import Routes
from blockwell.screens.valley.menu import ValleyMenu
from blockwell.store.trace import Trace
from blockwell.ui.kit.hotbar import Tool, help_strip, hotbar
from blockwell.ui.kit.key_help import Cap, Hint
from blockwell.ui.kit.notice import NoticePlace
from blockwell.ui.kit.sheet import Slot
from blockwell.valley.blocks import Block
from blockwell.valley.building import Builder
from blockwell.valley.picking import pick
from blockwell.valley.world import Valley

CLICK_PIXELS = 6
"""A press becomes a drag once the pointer has moved further than this."""
REFUSED = Colour(1, 0.3, 0.25)
"""The colour of the outline round a cell that cannot be changed."""
WHEEL_ZOOM = 1.15
# The camera turns, pans and zooms by this much for each tick that a key is held.
TURN = 1.6
PAN = 0.014
ZOOM = 1.025

TOOL_LABELS = {
    Block.AIR: N_("Dig"),
    Block.DIRT: N_("Place dirt"),
    Block.STONE: N_("Place stone"),
    Block.GRASS: N_("Place grass"),
    Block.EMBER: N_("Place ember"),
    Block.CORNFLOWER: N_("Place cornflower"),
    Block.HONEY: N_("Place honey"),
    Block.BERRY: N_("Place berry"),
    Block.ICE: N_("Place ice"),
    Block.BIRCH: N_("Place birch"),
    Block.JADE: N_("Place jade"),
    Block.GREY: N_("Place grey"),
}


@dataclass
class _Press:
    """A mouse button that is down, and may yet turn out to be a click or a drag."""

    button: str
    at: tuple[float, float]
    on_action: str | None
    """The action of the control on which the button went down, or None if it went down on the valley."""
    dragged: bool = False


class ValleyScreen(Screen):
    """Shows a valley, and lets the player move the camera, dig, and build with their stock of blocks.

    The router opens it, and `App` then sends it keys, clicks and ticks. Every change to the valley goes
    through `builder`, which keeps the stock and the undo history. `tool` is the block that a click places,
    and `Block.AIR` stands for digging. The outlined cell is always the one that a click would change.
    """

    keymap = "valley"

    def __init__(self, app: App, routes: Routes, valley: Valley, trace: Trace | None = None) -> None:
        self._app = app
        self._routes = routes
        self._trace = trace
        self.builder = Builder(valley, app.valleys.stock)
        app.backdrop.hide()
        self.scene = ValleyScene(app.stage, app.assets, app.scenery_of(valley))
        self.slot = Slot(app.stage.overlay, "hotbar")
        self.tool = Block.AIR
        self.outlined: Cell | None = None
        self._press: _Press | None = None
        self._pointer = app.pointer
        if trace:
            trace.start_again()
            trace.note(valley.observe())

    def press(self, action: str) -> None:
        if action in TOOLS:
            self.tool = TOOLS[action]
            self._app.sounds.play("move")
            self.lay_out()
        elif action in ("last_tool", "next_tool"):
            place = list(TOOLS.values()).index(self.tool) + (1 if action == "next_tool" else -1)
            self.press(list(TOOLS)[place % len(TOOLS)])
        elif action == "use":
            self._use(self.tool)
        elif action == "undo":
            if self.builder.undo():
                self._after_edit("turn")
            else:
                self._app.notify(_("There is nothing to undo."))
        elif action == "redo":
            if self.builder.redo():
                self._after_edit("turn")
            else:
                self._app.notify(_("There is nothing to redo."))
        elif action == "menu":
            self._press = None
            self._app.push(ValleyMenu(self._app, self._routes, self.builder.valley.name))
        elif action == "leave":
            self._routes.leave()

    def tick(self) -> None:
        held = self._app.keyboard.held(self._app.keymaps[self.keymap])

        def axis(more: str, less: str) -> int:
            """Return 1 or -1 if just one of two opposite actions is held, and otherwise 0."""
            return int(more in held) - int(less in held)

        orbit = self.scene.orbit
        orbit.turn(TURN * axis("orbit_right", "orbit_left"), TURN * axis("orbit_up", "orbit_down") / 2)
        orbit.zoom(ZOOM ** axis("zoom_in", "zoom_out"))
        right, ahead = axis("pan_right", "pan_left"), axis("pan_ahead", "pan_back")
        if right or ahead:
            self._pan(PAN * right, PAN * ahead)

    def point(self) -> None:
        """Move the camera during a drag. The left button orbits; any other, or Shift with it, pans."""
        before = self._pointer
        self._pointer = self._app.pointer
        press = self._press
        if press is None or before is None or self._pointer is None:
            return
        if not press.dragged and math.dist(press.at, self._pointer) > CLICK_PIXELS:
            press.dragged = True
            before = press.at
        if press.dragged and press.on_action is None:
            dx, dy = (
                (now - then) / self._app.stage.size[1]
                for now, then in zip(self._pointer, before, strict=True)
            )
            if press.button != "mouse1" or {"lshift", "rshift"} & set(self._app.keyboard.down):
                self._pan(-dx * 0.75, dy * 1.2)
            else:
                self.scene.orbit.turn(-dx * 200, dy * 140)

    def click(self, button: str, down: bool) -> None:
        """Zoom with the wheel, or act when a button comes up.

        In the valley, a left click uses the tool, a right click places dirt, and a drag does neither.
        """
        pointer = self._app.pointer
        press = self._press
        if button.startswith("wheel"):
            if down and button in ("wheel_up", "wheel_down"):
                self.scene.orbit.zoom(WHEEL_ZOOM if button == "wheel_up" else 1 / WHEEL_ZOOM)
        elif down:
            self._pointer = pointer
            self._press = _Press(button, pointer, self._action_under_pointer()) if pointer else None
        elif press and press.button == button:
            self._press = None
            if press.on_action is not None:
                if press.on_action == self._action_under_pointer():
                    self.press(press.on_action)
            elif not press.dragged and button in ("mouse1", "mouse3"):
                self._use(self.tool if button == "mouse1" else Block.DIRT)

    def lose_focus(self) -> None:
        self._press = None

    def lay_out(self) -> None:
        app = self._app
        sheet = app.sheet()
        self._shown_stock = self._stock()
        tools = [
            Tool(
                app.hint(self.keymap, _(TOOL_LABELS[block]), action, keys=1),
                app.assets.theme.block_colour(block) if block is not Block.AIR else None,
                left,
            )
            for (action, block), left in zip(TOOLS.items(), self._shown_stock, strict=True)
        ]
        self._hotbar_height = hotbar(sheet, app.stage.page, tools, list(TOOLS.values()).index(self.tool))
        help_strip(sheet, app.stage.page, str(self.builder.valley.name), self._help())
        self.slot.show(sheet)

    def draw(self, covered: bool) -> None:
        if covered:
            self.slot.node.hide()
        else:
            self.slot.node.show()
        if self._stock() != self._shown_stock:  # Another window may have changed it too.
            self.lay_out()
        self.scene.draw()
        busy = covered or (self._press and self._press.dragged) or self._action_under_pointer() is not None
        block = Block.DIRT if self._press and self._press.button == "mouse3" else self.tool
        self.outlined = cell = None if busy else self._target(block)
        self.scene.outline(cell, REFUSED if cell and self.builder.refusal(cell, block) else WHITE)

    def notice_place(self) -> NoticePlace:
        return NoticePlace(self._hotbar_height)

    def close(self) -> None:
        self.slot.node.remove_node()
        self.scene.close()

    def _help(self) -> list[Hint]:
        """Return the hints for the strip along the top, which suit the device in use."""

        def keys(does: str, *actions: str) -> Hint:
            return self._app.hint(self.keymap, does, *actions, keys=1)

        def gesture(how: str, does: str) -> Hint:
            return Hint([Cap(how, how)], does)

        use = pgettext("tool", "Use")
        orbit = pgettext("camera", "Orbit")
        pan = pgettext("camera", "Pan")
        if self._app.keyboard.is_pad:
            hints = [
                keys(use, "use"),
                keys(_("Tool"), "last_tool", "next_tool"),
                gesture(_("Right stick"), orbit),
            ]
        else:
            click = pgettext("mouse", "Click")
            hints = [
                Hint([Cap(click, click), *keys("", "use").caps], use),
                gesture(_("Right click"), _("Dirt")),
                gesture(pgettext("mouse", "Drag"), orbit),
                gesture(_("Shift+drag"), pan),
            ]
        return [
            *hints,
            keys(pan, "pan_ahead", "pan_left", "pan_back", "pan_right"),
            keys(_("Zoom"), "zoom_out", "zoom_in"),
            keys(_("Undo"), "undo"),
            keys(_("Redo"), "redo"),
            keys(_("Valleys"), "menu"),
            keys(_("Leave"), "leave"),
        ]

    def _stock(self) -> list[int | None]:
        """Return how many blocks each tool has left, or None for a tool that never runs out."""
        return [self.builder.stock.left(block) for block in TOOLS.values()]

    def _pan(self, right: float, ahead: float) -> None:
        self.scene.orbit.pan(right, ahead)
        self.scene.follow_the_ground()

    def _action_under_pointer(self) -> str | None:
        return None if self._app.keyboard.is_pad else self.slot.action_at(self._app.pointer_on_page)

    def _target(self, block: Block) -> Cell | None:
        """Return the cell that a click would change with this tool, if there is one.

        The outline and the click both call this, so they cannot disagree.
        """
        # With a gamepad, or with no pointer in the window, the player aims with the middle of the window.
        pointer = None if self._app.keyboard.is_pad else self._app.pointer
        x, y = pointer or (side / 2 for side in self._app.stage.size)
        hit = pick(self.builder.valley, *self.scene.ray(x + 0.5, y + 0.5))
        if hit is None:
            return None
        return hit.block if block is Block.AIR else hit.space

    def _use(self, block: Block) -> None:
        """Dig or place a block where the player is aiming, or tell them why that cannot be done."""
        if cell := self._target(block):
            if refusal := self.builder.edit(cell, block):
                self._app.notify(refusal, seconds=3)
            else:
                self._after_edit("dig" if block is Block.AIR else "lock")

    def _after_edit(self, sound: str) -> None:
        self._app.sounds.play(sound)
        if self._trace:
            self._trace.note(self.builder.valley.observe())
