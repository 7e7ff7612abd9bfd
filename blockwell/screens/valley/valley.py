"""The screen on which the player looks round a valley, digs and builds."""

import math
from dataclasses import dataclass

import numpy as np

from blockwell.app.app import App
from blockwell.app.screen import Screen
from blockwell.formats.keys import HOURS, PALETTE
from blockwell.i18n import _
from blockwell.scene.valley.marks import ground_in_view
from blockwell.scene.valley.scene import ValleyScene
from blockwell.screens.common.repeat import Repeater
from blockwell.screens.common.routes import Routes
from blockwell.screens.valley.help import KeysMenu
from blockwell.screens.valley.hours import change_the_hour
from blockwell.screens.valley.looking import LookingScreen
from blockwell.screens.valley.menu import ValleyMenu
from blockwell.screens.valley.overlay import Overlay
from blockwell.screens.valley.photo import PhotoScreen
from blockwell.screens.valley.sight import Sight
from blockwell.screens.valley.stamps import StampsMenu, ask_to_keep
from blockwell.screens.valley.steering import Circling, axis
from blockwell.screens.valley.walk import WalkScreen
from blockwell.screens.valley.well_view import WellViewScreen
from blockwell.screens.valley.work import Work
from blockwell.store.rulesets import load_ruleset
from blockwell.store.trace import Trace
from blockwell.ui.game.well_view import layout_for, resting_pose
from blockwell.ui.kit.notice import NoticePlace
from blockwell.valley.blocks import Block
from blockwell.valley.landscape import TOWER, WATER
from blockwell.valley.tools import Ray, Tool
from blockwell.valley.walker import Walker
from blockwell.valley.world import Valley

CLICK_PIXELS = 6
"""A press becomes a drag once the pointer has moved further than this."""
REPEATING = ("undo", "redo", "higher", "lower", "last_block", "next_block", "earlier", "later")
WHEEL = {"wheel_up": 1, "wheel_down": -1}
OPENING_PITCH, OPENING_DISTANCE, OPENING_DEPTH = 31, 84, 60
"""The valley opens this steeply and this far off, on ground that lies this far behind the well."""


@dataclass
class _Press:
    """A mouse button that is down, and may yet turn out to be a click or a drag."""

    button: str
    at: tuple[float, float]
    on_action: str | None
    """The action of the control on which the button went down, or None if it went down on the valley."""
    draws: bool = False
    """Whether a drag makes a stroke. If not, it moves the camera."""
    dragged: bool = False


class ValleyScreen(Screen):
    """Shows a valley, and passes the player's keys, sticks and mouse to the camera and to their work.

    The router opens it, and `App` then sends it input and ticks. It stays at the bottom of the stack and goes
    on drawing the valley while the walk, the photo mode or a menu is open over it.
    """

    keymap = "valley"

    def __init__(self, app: App, routes: Routes, valley: Valley, trace: Trace | None = None) -> None:
        self._app = app
        self._routes = routes
        app.backdrop.hide()
        self.work = Work(app, valley, trace)
        self.scene = ValleyScene(app.stage, app.assets, app.scenery_of(valley))
        self._life = app.village.new_layer() if valley.name.village else None
        self.overlay = Overlay(app, self.scene, self.work)
        self.slot = self.overlay.bar
        self._camera = Circling(app, self.scene, valley, lambda: self.work.subject)
        self._sight = Sight()
        self._repeater = Repeater()
        self._press: _Press | None = None
        self._is_using = False
        """Whether the key or the pad's button that uses the tool is down."""
        self._pointer = app.pointer
        self._marked_for: tuple[int, int] | None = None
        if not valley.name.plain:
            self._face_the_marked_ground()

    def press(self, action: str) -> None:
        self._repeater.press(action if action in REPEATING else None)
        self.act(action)

    def act(self, action: str) -> None:
        """Carry out an action, whether it came from a key, the bar or the menu."""
        work = self.work
        kind, _space, which = action.partition(" ")
        if action in PALETTE:
            work.take_from(PALETTE[action])
        elif action in list(Tool):
            work.take(Tool(action))
        elif kind == "take":
            work.take(Block[which.upper()])
        elif kind == "stamp":
            work.take(work.stamps[int(which)])
        elif action in HOURS:
            change_the_hour(self._app, self.scene, action)
        else:
            self._command(action)

    def _command(self, action: str) -> None:
        app, work = self._app, self.work
        match action:
            case "use":
                self._is_using = True
                work.begin(self._ray())
                if not work.toolbox.drags or work.is_picking:
                    self.release("use")
            case "pick":
                work.pick(None if self._action_under_pointer() is not None else self._ray())
            case "last_tool" | "next_tool":
                work.step_tool(1 if action == "next_tool" else -1)
            case "last_block" | "next_block":
                work.step_block(1 if action == "next_block" else -1)
            case "higher" | "lower":
                work.raise_by(1 if action == "higher" else -1)
            case "turn":
                work.turn()
            case "mirror":
                work.mirror()
            case "copy" | "cut":
                work.copy(cut=action == "cut")
            case "paste":
                work.paste()
            case "keep":
                ask_to_keep(app, work)
            case "undo":
                work.undo()
            case "redo":
                work.redo()
            case "stamps":
                app.push(StampsMenu(app, self._routes, work))
            case "well_view":
                self._show_the_wells_view()
            case "walk":
                app.push(WalkScreen(app, self.scene, self._new_walker()))
            case "photo":
                app.push(PhotoScreen(app, self.scene, self._camera))
            case "help":
                app.push(KeysMenu(app))
            case "menu":
                app.push(ValleyMenu(app, self._routes, work, self.act))
            case "leave":
                self._step_back()

    def release(self, action: str) -> None:
        self._repeater.release(action)
        if action == "use" and self._is_using:
            self._is_using = False
            self.work.finish(self._ray())

    def tick(self) -> None:
        app = self._app
        if action := self._repeater.tick():
            self.act(action)
        held = app.keyboard.held(app.keymaps[self.keymap])
        if app.keyboard.is_pad:
            stick = axis(held, "pan_right", "pan_left"), axis(held, "pan_back", "pan_ahead")
            right, down = self._sight.tick(*stick, app.stage.size)
            self._camera.pan(right, -down)
            held = [action for action in held if not action.startswith("pan_")]
        self._camera.tick(held)

    def point(self) -> None:
        before, now = self._pointer, self._app.pointer
        self._pointer = now
        press = self._press
        if press is None or before is None or now is None:
            return
        if not press.dragged and math.dist(press.at, now) > CLICK_PIXELS:
            press.dragged = True
            before = press.at
        if press.dragged and press.on_action is None and not press.draws:
            self._camera.drag(press.button, now[0] - before[0], now[1] - before[1])

    def click(self, button: str, down: bool) -> None:
        """Turn the wheel, begin a press, or act on one when its button comes up."""
        if button in WHEEL:
            if down and self.work.is_dragging and self.work.toolbox.tool in (Tool.WALLS, Tool.BOX):
                self.work.raise_by(WHEEL[button])
            elif down:
                self._camera.wheel(WHEEL[button])
        elif down and button.startswith("mouse"):
            self._button_down(button)
        elif self._press and self._press.button == button:
            self._button_up(self._press)

    def on_covered(self) -> None:
        self._drop_what_is_held()

    def lose_focus(self) -> None:
        self._drop_what_is_held()

    def lay_out(self) -> None:
        self.overlay.lay_out()
        if not self.work.valley.name.plain and self._marked_for != self._app.stage.size:
            self._mark_the_ground()

    def draw(self, covered: bool) -> None:
        app, work = self._app, self.work
        if any(isinstance(screen, WellViewScreen) for screen in app.screens):
            self.scene.hide()
        else:
            self.scene.shows_marks = not any(
                isinstance(each, WalkScreen | PhotoScreen) for each in app.screens
            )
            self.scene.draw()
        if self._life:
            top = app.screens[-1]
            is_painted_in = isinstance(top, PhotoScreen) and top.is_showing
            self._life.draw(
                None if is_painted_in else self.scene.sight, app.village.standing, app.village.seconds
            )
        if not covered:
            work.toolbox.heading = self.scene.orbit.heading
            work.aim(self._aimed_ray())
        pointed_at = (
            None if app.keyboard.is_pad or self._is_busy() else self.slot.action_at(app.pointer_on_page)
        )
        self.overlay.draw(covered, pointed_at, self._pixel() if app.keyboard.is_pad else None)

    def notice_place(self) -> NoticePlace:
        top = self._app.screens[-1]
        if isinstance(top, LookingScreen):
            return NoticePlace(top.strip_height)
        return NoticePlace(self.overlay.height if top is self else 0)

    def close(self) -> None:
        self.overlay.close()
        self.scene.close()
        if self._life:
            self._life.close()

    # The mouse

    def _button_down(self, button: str) -> None:
        pointer = self._pointer = self._app.pointer
        if self.work.is_dragging:  # A second button gives the drag up.
            self._drop_what_is_held()
        elif pointer:
            press = self._press = _Press(button, pointer, self._action_under_pointer())
            is_shifted = not {"lshift", "rshift"}.isdisjoint(self._app.keyboard.down)
            if button == "mouse1" and press.on_action is None and not is_shifted:
                self.work.begin(self._ray())
                press.draws = self.work.is_dragging

    def _button_up(self, press: _Press) -> None:
        ray = self._aimed_ray()
        self._press = None
        self._camera.let_go()
        if press.on_action is not None:
            if press.on_action and press.on_action == self._action_under_pointer():
                self.act(press.on_action)
        elif press.draws:
            self.work.finish(ray)
        elif press.dragged:
            return
        elif press.button == "mouse1":
            self.work.finish(self._ray())
        elif press.button == "mouse2":
            self.work.pick(self._ray())
        elif press.button == "mouse3":
            self.work.place_one(self._ray())

    def _drop_what_is_held(self) -> None:
        self._press = None
        self._is_using = self.work.is_dragging = False
        self._repeater.press(None)
        self._camera.let_go()

    def _is_busy(self) -> bool:
        return self.work.is_dragging or (self._press is not None and self._press.dragged)

    def _action_under_pointer(self) -> str | None:
        return None if self._app.keyboard.is_pad else self.overlay.action_at(self._app.pointer_on_page)

    def _pixel(self) -> tuple[float, float]:
        """Return where the player aims. With a gamepad, or no pointer in the window, that is the sight."""
        pointer = None if self._app.keyboard.is_pad else self._app.pointer
        return pointer or self._sight.pixel(self._app.stage.size)

    def _ray(self) -> Ray:
        x, y = self._pixel()
        return self.scene.ray(x + 0.5, y + 0.5)

    def _aimed_ray(self) -> Ray | None:
        """Return the ray that the work should follow, or None if the pointer is busy with something else."""
        press = self._press
        if press and press.draws:
            # A shaky click stays a click, and a drag out of the window keeps its last end.
            return self._ray() if press.dragged and self._app.pointer else None
        if (press and press.dragged) or (self._action_under_pointer() is not None and not self._is_using):
            return None
        return self._ray()

    # Going elsewhere

    def _step_back(self) -> None:
        work = self.work
        if work.cancel():
            self._drop_what_is_held()
        elif work.toolbox.tool in (Tool.SELECT, Tool.STAMP):
            work.take(Tool.BLOCK)
        else:
            self._routes.leave()

    def _new_walker(self) -> Walker:
        """Start at the pointer or, if that is on the bar, in front of what the builder is looking at."""
        valley, heading = self.work.valley, self.scene.orbit.heading
        if self._app.pointer and self._action_under_pointer() is None and not self._app.keyboard.is_pad:
            return Walker.near(valley, self._camera.looked_at(self._app.pointer), heading, short_by=1)
        return Walker.near(valley, self._camera.attention(), heading)

    def _show_the_wells_view(self) -> None:
        app = self._app
        if self.work.valley.name.plain:
            app.notify(_("A plain valley has no well, and never stands behind a game."), seconds=4)
        elif app.backdrop.scenery is None:
            app.notify(_("At low quality, no valley is drawn behind a game."), seconds=4)
        else:
            app.push(WellViewScreen(app, self.scene))

    def _mark_the_ground(self) -> None:
        app, ruleset = self._app, load_ruleset("modern")
        size = self._marked_for = app.stage.size
        pose, layout = resting_pose(ruleset, app.assets, size), layout_for(ruleset, app.assets, size)
        self._marked = ground_in_view(self.work.valley, pose, layout, size)
        self.scene.mark(self._marked)

    def _face_the_marked_ground(self) -> None:
        """Look over the well's roof, the way that a player does, at the middle of what they will see."""
        self._mark_the_ground()
        orbit = self.scene.orbit
        across, along = np.nonzero(self._marked) if self._marked.any() else ([TOWER[0]], [TOWER[2] + 1])
        turn = math.atan2(TOWER[0] - np.mean(across), np.mean(along) - TOWER[2])
        orbit.heading = round(math.degrees(turn)) % 360
        orbit.x, orbit.z = (
            TOWER[0] - OPENING_DEPTH * math.sin(turn),
            TOWER[2] + OPENING_DEPTH * math.cos(turn),
        )
        orbit.y, orbit.pitch, orbit.distance = WATER, OPENING_PITCH, OPENING_DISTANCE
        if self._marked.any() and not self.work.valley.placed:
            self._app.notify(_("The ground inside the gold lines shows behind your games."), seconds=8)
