"""The screens on which the game is taught a gamepad that it does not know."""

from collections.abc import Mapping
from functools import partial

from blockwell.app.app import App
from blockwell.app.pad import Pad
from blockwell.formats.pads import Layout
from blockwell.i18n import N_, _, ngettext
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.screens.common.menu import Menu
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row

PROMPTS = {
    "face_a": N_("Press the bottom button of the four on the right."),
    "face_b": N_("Press the right button of the four."),
    "face_x": N_("Press the left button of the four."),
    "face_y": N_("Press the top button of the four."),
    "dpad_up": N_("Press up on the D-pad."),
    "dpad_down": N_("Press down on the D-pad."),
    "dpad_left": N_("Press left on the D-pad."),
    "dpad_right": N_("Press right on the D-pad."),
    "start": N_("Press Start, or Options."),
    "back": N_("Press Back, Select or Share."),
    "lshoulder": N_("Press the left shoulder button."),
    "rshoulder": N_("Press the right shoulder button."),
    "ltrigger": N_("Pull the left trigger."),
    "rtrigger": N_("Pull the right trigger."),
    "stick_up": N_("Push the left stick up."),
    "stick_down": N_("Push the left stick down."),
    "stick_left": N_("Push the left stick left."),
    "stick_right": N_("Push the left stick right."),
    "lstick": N_("Press the left stick in."),
    "rstick_up": N_("Push the right stick up."),
    "rstick_down": N_("Push the right stick down."),
    "rstick_left": N_("Push the right stick left."),
    "rstick_right": N_("Push the right stick right."),
    "rstick": N_("Press the right stick in."),
}
QUIET_TICKS = 15
"""One push can be two controls, as when a trigger is a button and an axis, so the second is not heard."""


class GamepadScreen(Menu):
    """Names the pads that are connected, and offers to learn one or to forget what was learnt."""

    def page(self) -> MenuPage:
        app = self.app
        pads = app.pads.connected
        names = ", ".join(pad.name for pad in pads)
        words = _("No gamepad is connected. Plug one in, and you can teach the game its buttons here.")
        if pads:
            words = _("Connected: {names}.").format(names=names)
        about = _("If a pad's buttons do the wrong things, or nothing, show the game where each one is.")
        rows = [Row(_("Teach a gamepad"), lambda: app.push(TeachScreen(app)), help=about)] if pads else []
        for model in app.profile.pads.now:
            says = _("Forget {name}").format(name=model.partition(" ")[2])
            forget = partial(app.profile.pads.change, partial(_without, model))
            rows.append(Row(says, forget, help=_("The game goes back to guessing this pad's buttons.")))
        rows.append(Row(_("Done"), self.back))
        return MenuPage(_("Gamepad"), rows, [panels.words(words, app.fonts, bright=True)])

    def lose_focus(self) -> None:
        super().lose_focus()
        self.refresh()


class TeachScreen(Menu):
    """Asks for each button in turn, from whichever pad answers first. Nothing is saved until the last."""

    may_rest = False
    back_says = N_("Cancel")

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._pad: Pad | None = None
        self._layout: dict[str, str] = {}
        self._asking = list(PROMPTS)
        self._ticks_waited = QUIET_TICKS
        app.pads.learner = self._hear

    def page(self) -> MenuPage:
        left = len(self._asking)
        count = ngettext("{count} control is left.", "{count} controls are left.", left).format(count=left)
        skip = _("If your pad has no such control, press the first button again to skip it.")
        above = [
            panels.words(_(PROMPTS[self._asking[0]]), self.app.fonts, bright=True),
            panels.words(count, self.app.fonts),
        ]
        rows = [Row(_("Skip"), self._ask_the_next, help=skip), Row(_("Cancel"), self.back)]
        return MenuPage(_("Teach a gamepad"), rows, above)

    def tick(self) -> None:
        super().tick()
        self._ticks_waited += 1
        # A pad cannot cancel, since all of its buttons are answers.
        if self._ticks_waited > 20 * TICKS_PER_SECOND:
            self.back()

    def close(self) -> None:
        self.app.pads.learner = None
        super().close()

    def _hear(self, pad: Pad, control: str) -> None:
        if self._ticks_waited < QUIET_TICKS or self._pad not in (None, pad):
            return
        self._pad = pad
        if control not in self._layout:
            self._layout[control] = self._asking[0]
        elif control != next(iter(self._layout)):
            return
        self.app.sounds.play("choose")
        self._ask_the_next()

    def _ask_the_next(self) -> None:
        self._ticks_waited = 0
        if len(self._asking) > 1:
            del self._asking[0]
            self.refresh()
            return
        self.back()
        if pad := self._pad:
            self.app.profile.pads.change(lambda taught: {**taught, pad.model: self._layout})
            self.app.notify(_("The game now knows {name}.").format(name=pad.name), seconds=4)


def _without(model: str, taught: Mapping[str, Layout]) -> Mapping[str, Layout]:
    return {each: layout for each, layout in taught.items() if each != model}
