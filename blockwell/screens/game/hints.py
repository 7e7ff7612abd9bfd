"""The solver's help in a puzzle or a drill."""

from collections.abc import Callable
from functools import partial

from blockwell.app.app import App
from blockwell.host.playthrough import Playthrough
from blockwell.host.thinking import Thinking
from blockwell.i18n import _
from blockwell.play.entries import Hinted
from blockwell.play.finesse import Finesse
from blockwell.rules import events
from blockwell.screens.common.finesse_words import keys_in_words
from blockwell.screens.common.wells import Wells
from blockwell.screens.game.aid import Aid, FootKey, Guidance
from blockwell.ui.kit.widgets import Row


class SolverHints(Aid):
    """Outlines the next move of a way to win, from wherever the player has got to."""

    def __init__(self, app: App, show_me: Callable[[], None]) -> None:
        """`show_me` gives the game up, and shows how it could have been won."""
        self._app = app
        self._show_me = show_me

    def attach(self, play: Playthrough, wells: Wells) -> None:
        self._play = play
        self._finesse = Finesse(play.setup.rules_in_force())
        self._thinking: Thinking | None = None

    def press(self, action: str) -> bool:
        if action == "hint":
            self._ask()
        elif action == "show_me":
            self._show_me()
        return action in ("hint", "show_me")

    def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Locked):
            self._thinking = None

    def tick(self) -> None:
        if self._thinking and self._thinking.answer is None:
            self._thinking.think()
            if self._thinking.answer and self._thinking.answer.placements:
                self._play.send(0, Hinted())

    def guidance(self) -> Guidance:
        keys = [
            FootKey(_("Hint"), "hint"),
            FootKey(_("Give up and watch"), "show_me"),
            FootKey(_("Restart"), "restart"),
        ]
        answer = self._thinking.answer if self._thinking else None
        piece = self._play.match.session(0).game.piece
        if piece is None or self._thinking is None:
            return Guidance(foot_keys=keys)
        if answer is None:
            return Guidance(_("Thinking..."), foot_keys=keys)
        if answer.solvable is False:
            return Guidance(_("It cannot be won from here."), foot_keys=keys)
        if not answer.placements:
            return Guidance(_("No way to win was found from here."), foot_keys=keys)
        wanted = answer.placements[0]
        if wanted.piece.shape.name != piece.shape.name:
            advice = _("Hold first, then put it here.")
        elif wanted.spin in ("mini", "full"):
            advice = _("Lower it, and turn it in here at the last moment.")
        elif (
            self._play.setup.mode.limits_faults
            and (fewest := self._finesse.shortest(wanted.piece)) is not None
        ):
            advice = _("The shortest way is: {keys}.").format(keys=keys_in_words(fewest))
        else:
            advice = _("Put it here.")
        return Guidance(advice, wanted.piece.cells(), foot_keys=keys)

    def pause_rows(self) -> list[Row]:
        return [
            Row(_("Hint"), self._ask_and_go_on, help=_("A win with a hint earns one star, and no record.")),
            Row(
                _("Solution"),
                partial(self._app.pop_and, self._show_me),
                help=_("Give up, and watch how to win."),
            ),
        ]

    def _ask(self) -> None:
        self._thinking = Thinking(self._play.match.session(0))

    def _ask_and_go_on(self) -> None:
        self._ask()
        self._app.pop_and(self._play.unpause)
