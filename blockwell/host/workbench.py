"""A draft of a puzzle as it is worked on: its game, whether that can be won, and undo."""

from pathlib import Path

from msgspec import structs

from blockwell.analysis.deals import dealt
from blockwell.errors import InputError
from blockwell.formats.draft import RULES, Draft
from blockwell.host.thinking import Thinking
from blockwell.i18n import _
from blockwell.play.session import Session
from blockwell.rules.game import Game
from blockwell.rules.position import Position
from blockwell.store.modes import save_new_mode
from blockwell.store.rulesets import load_ruleset
from blockwell.store.safe_file import write_atomically


class Workbench:
    """The editor's state, with no window. Its draft always makes a game that can be started."""

    def __init__(self, draft: Draft, path: Path | None = None) -> None:
        """`path` is the file that the draft came from, which saving replaces."""
        self.ruleset = load_ruleset(RULES)
        self._path = path
        self._saved = draft
        self._earlier: list[Draft] = []
        self._undone: list[Draft] = []
        self._show(draft)

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def has_changed(self) -> bool:
        return self.draft != self._saved

    def change(self, draft: Draft) -> None:
        """Go on to this draft. One that makes no game raises InputError, and changes nothing."""
        before = self.draft
        if draft != before:
            self._show(draft)
            self._earlier.append(before)
            self._undone = []

    def rearrange(self, position: Position) -> None:
        """Take the position's stack. Any blocks above the well are left out."""
        layers = list(position.layers[: self.ruleset.size.height])
        while layers and not layers[-1].strip("."):
            layers.pop()
        self.change(structs.replace(self.draft, layers=tuple(layers)))

    def undo(self) -> None:
        if self._earlier:
            self._undone.append(self.draft)
            self._show(self._earlier.pop())

    def redo(self) -> None:
        if self._undone:
            self._earlier.append(self.draft)
            self._show(self._undone.pop())

    def save(self, folder: Path) -> Path:
        """Save the draft, even if it cannot be won yet. A drill that could not even be dealt is refused."""
        try:
            dealt(self.setup)
        except InputError:
            raise InputError(
                _("No order of the pieces wins this drill. Make the goal easier, or turn Shuffle pieces off")
            ) from None
        if self._path:
            write_atomically(self._path, self.draft.text().encode())
        else:
            self._path = save_new_mode(self.draft.text(), self.draft.title, folder)
        self._saved = self.draft
        return self._path

    def _show(self, draft: Draft) -> None:
        self.setup = draft.file().setup(self.ruleset)
        self.draft = draft
        # What is shown is never mirrored or dealt, so that it is quick to make and can be painted on.
        plain = structs.replace(draft, mirror=False, dealt=0)
        self.session = Session(plain.file().setup(self.ruleset, seed=0))
        self._thinking: Thinking | None = None
        self.is_settled = False
        """Whether the solver has had its say on this draft."""
        self.can_be_won: bool | None = None

    def think(self) -> None:
        """Do one frame's share of finding out whether the draft can be won."""
        if self.is_settled:
            return
        if self._thinking is None:
            try:
                self._thinking = Thinking(Session(dealt(self.setup)) if self.draft.dealt else self.session)
            except InputError:
                self.is_settled = True
                return
        self._thinking.think()
        if self._thinking.answer:
            self.is_settled, self.can_be_won = True, self._thinking.answer.solvable
