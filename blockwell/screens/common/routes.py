"""The ways from one screen to another."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from blockwell.analysis.review.findings import Mistake
from blockwell.formats.draft import Draft
from blockwell.play.setup import MatchSetup, Seat
from blockwell.play.timeline import Moment, Timeline
from blockwell.valley.tools import Stamp
from blockwell.valley.world import Valley, ValleyId


class Routes(Protocol):
    """Where a screen can send the player.

    Screens call it so that none has to import another's package. `Router` is the only implementation.
    """

    def title(self) -> None: ...

    def picker(self) -> None:
        """Open the mode picker over the title screen, at the mode that the settings remember."""

    def play(self, setup: MatchSetup) -> None: ...

    def journey(self, played: str = "") -> None:
        """Open the Journey's map over the title screen, at or after the challenge that was last played."""

    def challenge(self, name: str) -> None: ...

    def online(self) -> None:
        """Open the ways into a room over the title screen. This leaves any room that the player is in."""

    def editor(self, draft: Draft | None = None, path: Path | None = None) -> None:
        """Make a new puzzle, or go on with one that was saved at `path`."""

    def try_out(self, setup: MatchSetup) -> None:
        """Play a puzzle that is being made. It leaves nothing in the player's folder."""

    def lesson(self, then: MatchSetup) -> None:
        """Teach the pit's moves, and then play this setup."""

    def resume(self, path: Path) -> None:
        """Open a suspended game exactly as it was left, and paused."""

    def watch(
        self,
        timelines: Sequence[Timeline],
        seats: Sequence[Seat],
        paused_at: Moment | None = None,
        seat: int | None = None,
    ) -> None:
        """Watch a match that has just been played, following this seat or else the player's own."""

    def review(self, timelines: Sequence[Timeline], seats: Sequence[Seat]) -> None:
        """Open the review of a match over the present screens."""

    def watch_file(self, path: Path) -> None:
        """Watch a replay from the list of them."""

    def take_over(self, timeline: Timeline) -> None:
        """Practise from the moment at which a replay stands."""

    def take_over_a_match(self, timelines: Sequence[Timeline], seat: int) -> None:
        """Play on in one seat from the moment at which a replay stands, with bots in the others."""

    def race(self, recorded: Timeline) -> None:
        """Play the game of a replay, with the replay beside it."""

    def race_file(self, path: Path) -> None: ...

    def try_again(self, timeline: Timeline, mistake: Mistake) -> None:
        """Practise a mistake that a review found in this timeline, with the better line outlined."""

    def valley(self, name: ValleyId | None = None, opened: Valley | Stamp | None = None) -> None:
        """Open a valley: the one behind the game, unless another is named.

        What was `opened` from a file is kept: a valley is the one to open, and a stamp is put in hand.
        """

    @property
    def leaving_quits(self) -> bool:
        """Whether the step back from here leads to the command line."""

    def leave(self) -> None:
        """Go back one step, to the screens from which this one was opened, or else to the command line."""
