"""Teaches the keys, one at a time, each until it has been used."""

from typing import NamedTuple

from blockwell.app.app import App
from blockwell.host.playthrough import Playthrough
from blockwell.i18n import N_, _
from blockwell.rules import events
from blockwell.rules.ruleset import Ruleset
from blockwell.screens.common.wells import Wells
from blockwell.screens.game.aid import Aid, FootKey, Guidance
from blockwell.ui.kit.key_help import in_words
from blockwell.ui.kit.widgets import Row


class _Step(NamedTuple):
    actions: tuple[str, ...]
    words: str


_FLAT = (
    _Step(("left", "right"), N_("Move the piece with {keys}.")),
    _Step(("rotate_cw",), N_("Turn it with {keys}.")),
    _Step(("hard_drop",), N_("Drop it onto its outline with {keys}.")),
    _Step(("hold",), N_("Put a piece aside for later with {keys}.")),
    _Step((), N_("Fill a row from wall to wall to clear it.")),
)
_PIT = (
    _Step(
        ("left", "right", "forward", "back"),
        N_("Move the glass piece with {keys}. The brackets show where it will land."),
    ),
    _Step(("tip_forward", "tip_back"), N_("Tip it away from you, or towards you, with {keys}.")),
    _Step(("tip_left", "tip_right"), N_("Tip it to the left or the right with {keys}.")),
    _Step(
        ("rotate_cw", "rotate_ccw"),
        N_("Spin it round with {keys}. The Turns board shows what each key will do."),
    ),
    _Step(
        ("hard_drop",),
        N_("Colour means height, and a black cube warns of a hole. Fill a gap, and drop with {keys}."),
    ),
    _Step((), N_("Fill a whole layer, and it clears.")),
)


class Coach(Aid):
    """Advises a player until they first clear a row. After that it stays silent, unless asked `again`."""

    def __init__(self, app: App, ruleset: Ruleset, again: bool = False) -> None:
        self._app = app
        self._in_pit = ruleset.size.is_pit
        self._setting = "pit_taught" if self._in_pit else "taught"
        self._steps = []
        if again or not app.settings.get("game", self._setting):
            steps = _PIT if self._in_pit else _FLAT
            self._steps = [step for step in steps if set(step.actions) <= ruleset.actions]

    @property
    def is_teaching(self) -> bool:
        return bool(self._steps)

    @property
    def has_taught_the_moves(self) -> bool:
        return all(step.actions in ((), ("hard_drop",)) for step in self._steps)

    def attach(self, play: Playthrough, wells: Wells) -> None:
        self._match = play.match

    def press(self, action: str) -> bool:
        if action == "skip" and self._in_pit and self._steps:
            self.dismiss()
            return True
        if self._match.own.is_running:
            self._steps = [step for step in self._steps if action not in step.actions]
        return False

    def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Cleared):
            self.dismiss()

    def dismiss(self) -> None:
        if self._steps:
            self._steps = []
            self._app.change("game", self._setting, True)

    def guidance(self) -> Guidance:
        if not self._steps:
            return Guidance()
        step = self._steps[0]
        advice = _(step.words).format(keys=self._keys_for(step.actions))
        return Guidance(advice, foot_keys=[FootKey(_("Skip the lesson"), "skip")] if self._in_pit else [])

    def pause_rows(self) -> list[Row]:
        if self._in_pit and self.is_teaching:
            return [Row(_("Skip the lesson"), self.dismiss)]
        return []

    def _keys_for(self, actions: tuple[str, ...]) -> str:
        caps = self._app.hint("pit" if self._in_pit else "play", "", *actions, keys=1).caps
        names = [in_words(cap, self._app.fonts) for cap in caps]
        if len(names) < 2:
            return "".join(names)
        return _("{keys} and {last_key}").format(keys=", ".join(names[:-1]), last_key=names[-1])
