"""Looking round a valley, digging and building."""

import math
from dataclasses import dataclass

from blockwell.app.app import App
from blockwell.app.screen import Screen
from blockwell.formats.colour import WHITE, Colour
from blockwell.formats.keys import TOOLS
from blockwell.rules.shapes import Cell
from blockwell.scene.valley.scene import ValleyScene
from blockwell.screens.common.routes import Routes
from blockwell.screens.valley.menu import ValleyMenu
from blockwell.store.trace import Trace
from blockwell.ui.kit.hotbar import Tool, help_strip, hotbar
from blockwell.ui.kit.key_help import Cap, Hint
from blockwell.ui.kit.sheet import Slot
from blockwell.valley.blocks import Block
from blockwell.valley.building import Builder
from blockwell.valley.picking import pick
from blockwell.valley.world import Valley

CLICK_PIXELS = 6
REFUSED = Colour(1, 0.3, 0.25)
WHEEL_ZOOM = 1.15
# For each tick that a key is held.
TURN, PAN, ZOOM = 1.6, 0.014, 1.025


@dataclass
class _Press:
    button: str
    at: tuple[float, float]
    on_action: str | None
    dragged: bool = False


class ValleyScreen(Screen):
    keymap = "valley"

    def __init__(self, app: App, routes: Routes, valley: Valley, trace: Trace | None = None) -> None:
        self._app, self._routes, self._trace = app, routes, trace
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
        elif action in ("undo", "redo"):
            if self.builder.undo() if action == "undo" else self.builder.redo():
                self._after_edit("turn")
            else:
                self._app.notify(f"There is nothing to {action}.")
        elif action == "menu":
            self._press = None
            self._app.push(ValleyMenu(self._app, self._routes, self.builder.valley.name))
        elif action == "leave":
            self._routes.leave()

    def tick(self) -> None:
        held = self._app.keyboard.held(self._app.keymaps[self.keymap])

        def axis(more: str, less: str) -> int:
            return (more in held) - (less in held)

        orbit = self.scene.orbit
        orbit.turn(TURN * axis("orbit_right", "orbit_left"), TURN * axis("orbit_up", "orbit_down") / 2)
        orbit.zoom(ZOOM ** axis("zoom_in", "zoom_out"))
        right, ahead = axis("pan_right", "pan_left"), axis("pan_ahead", "pan_back")
        if right or ahead:
            self._pan(PAN * right, PAN * ahead)

    def point(self) -> None:
        before, self._pointer, press = self._pointer, self._app.pointer, self._press
        if press is None or before is None or self._pointer is None:
            return
        if not press.dragged and math.dist(press.at, self._pointer) > CLICK_PIXELS:
            press.dragged, before = True, press.at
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
        pointer, press = self._app.pointer, self._press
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
        app, sheet = self._app, self._app.sheet()
        self._shown_stock = self._stock()
        tools = [
            Tool(
                app.hint(self.keymap, f"Place {action}" if block else "Dig", action, keys=1),
                app.assets.theme.block_colour(block) if block else None,
                left,
            )
            for (action, block), left in zip(TOOLS.items(), self._shown_stock, strict=True)
        ]
        app.notice.lift = hotbar(sheet, app.stage.page, tools, list(TOOLS.values()).index(self.tool))
        help_strip(sheet, app.stage.page, str(self.builder.valley.name), self._help())
        self.slot.show(sheet)

    def draw(self, covered: bool) -> None:
        self.slot.node.hide() if covered else self.slot.node.show()
        self.scene.draw()
        busy = covered or (self._press and self._press.dragged) or self._action_under_pointer() is not None
        block = Block.DIRT if self._press and self._press.button == "mouse3" else self.tool
        self.outlined = cell = None if busy else self._target(block)
        self.scene.outline(cell, REFUSED if cell and self.builder.refusal(cell, block) else WHITE)

    def close(self) -> None:
        self.slot.node.remove_node()
        self.scene.close()
        self._app.notice.lift = 0

    def _help(self) -> list[Hint]:
        def keys(does: str, *actions: str) -> Hint:
            return self._app.hint(self.keymap, does, *actions, keys=1)

        def held(how: str, does: str) -> Hint:
            return Hint([Cap(how, how)], does)

        mouse = [
            Hint([Cap("Click", "Click"), *keys("", "use").caps], "Use"),
            held("Right click", "Dirt"),
            held("Drag", "Orbit"),
            held("Shift+drag", "Pan"),
        ]
        pad = [keys("Use", "use"), keys("Tool", "last_tool", "next_tool"), held("Right stick", "Orbit")]
        return [
            *(pad if self._app.keyboard.is_pad else mouse),
            *(
                keys("Pan", "pan_ahead", "pan_left", "pan_back", "pan_right"),
                keys("Zoom", "zoom_out", "zoom_in"),
            ),
            *(keys("Undo", "undo"), keys("Redo", "redo"), keys("Valleys", "menu"), keys("Leave", "leave")),
        ]

    def _stock(self) -> list[int | None]:
        return [self.builder.stock.left(block) for block in TOOLS.values()]

    def _pan(self, right: float, ahead: float) -> None:
        self.scene.orbit.pan(right, ahead)
        self.scene.follow_the_ground()

    def _action_under_pointer(self) -> str | None:
        return None if self._app.keyboard.is_pad else self.slot.action_at(self._app.pointer_on_page)

    def _target(self, block: Block) -> Cell | None:
        """What a click would change. The outline and the click both ask this, so they cannot disagree."""
        # With no pointer to go by, the middle of the window is the sight.
        pointer = None if self._app.keyboard.is_pad else self._app.pointer
        x, y = pointer or (side / 2 for side in self._app.stage.size)
        hit = pick(self.builder.valley, *self.scene.ray(x + 0.5, y + 0.5))
        return hit and (hit.block if block is Block.AIR else hit.space)

    def _use(self, block: Block) -> None:
        if cell := self._target(block):
            if refusal := self.builder.edit(cell, block):
                self._app.notify(refusal, seconds=3)
            else:
                self._after_edit("dig" if block is Block.AIR else "lock")

    def _after_edit(self, sound: str) -> None:
        self._app.sounds.play(sound)
        if self._stock() != self._shown_stock:
            self.lay_out()
        if self._trace:
            self._trace.note(self.builder.valley.observe())
