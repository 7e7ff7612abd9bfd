"""Teaches the keys, one at a time, each until it has been used."""

from typing import NamedTuple

from blockwell.app.app import App
from blockwell.rules import events
from blockwell.rules.ruleset import Ruleset
from blockwell.ui.kit.key_help import in_words


class _Lesson(NamedTuple):
    actions: tuple[str, ...]
    words: str


_FLAT = (
    _Lesson(("left", "right"), "Move the piece with {}."),
    _Lesson(("rotate_cw",), "Turn it with {}."),
    _Lesson(("hard_drop",), "Drop it onto its outline with {}."),
    _Lesson(("hold",), "Put a piece aside for later with {}."),
    _Lesson((), "Fill a row from wall to wall to clear it."),
)
_PIT = (
    _Lesson(
        ("left", "right", "forward", "back"),
        "Move the glass piece with {}. The brackets show where it will land.",
    ),
    _Lesson(("tip_forward", "tip_back"), "Tip it away from you, or towards you, with {}."),
    _Lesson(("tip_left", "tip_right"), "Tip it to the left or the right with {}."),
    _Lesson(
        ("rotate_cw", "rotate_ccw"), "Spin it round with {}. The Turns board shows what each key will do."
    ),
    _Lesson(("hard_drop",), "Colour means height, and red warns of a hole. Fill a gap, and drop with {}."),
    _Lesson((), "Fill a whole layer, and it clears."),
)


class Coach:
    def __init__(self, app: App, ruleset: Ruleset, again: bool = False) -> None:
        self._app, self._keymap = app, "pit" if ruleset.size.is_pit else "play"
        self._setting, lessons = ("pit_taught", _PIT) if ruleset.size.is_pit else ("taught", _FLAT)
        wanted = again or not app.settings.get("game", self._setting)
        self._lessons = [each for each in lessons if wanted and set(each.actions) <= ruleset.actions]

    @property
    def is_teaching(self) -> bool:
        return bool(self._lessons)

    @property
    def has_taught_the_moves(self) -> bool:
        return all(lesson.actions in ((), ("hard_drop",)) for lesson in self._lessons)

    def see(self, action: str) -> None:
        self._lessons = [lesson for lesson in self._lessons if action not in lesson.actions]

    def on_event(self, event: events.Event) -> None:
        """Whoever clears a row needs no more teaching."""
        if isinstance(event, events.Cleared):
            self.dismiss()

    def dismiss(self) -> None:
        if self._lessons:
            self._lessons = []
            self._app.change("game", self._setting, True)

    def advice(self) -> str:
        if not self._lessons:
            return ""
        actions, words = self._lessons[0]
        *most, last = [
            in_words(cap, self._app.fonts) for cap in self._app.hint(self._keymap, "", *actions, keys=1).caps
        ] or [""]
        return words.format(f"{', '.join(most)} and {last}" if most else last)
