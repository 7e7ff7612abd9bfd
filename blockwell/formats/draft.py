"""A puzzle or a drill that is being made in the game, and the mode file that it is saved as."""

from collections import Counter
from contextlib import suppress
from typing import Any

from msgspec import Struct, structs

from blockwell.errors import InputError
from blockwell.formats.fumen import read_fumen
from blockwell.formats.mode import FORMAT, ModeFile, parse_mode
from blockwell.formats.mode_tables import MOST_DEALT
from blockwell.formats.outline import outline_in_fumen
from blockwell.play.stats import Count
from blockwell.rules.ruleset import Ruleset

RULES = "modern"


class Draft(Struct, frozen=True):
    """All that the editor can set. Its game is made from `text`, so what is saved is what was shown."""

    title: str = ""
    layers: tuple[str, ...] = ()
    queue: tuple[str, ...] = ("T",)
    hold: str | None = None
    goal: Count = Count.LINES
    amount: int = 1
    most_pieces: int = 0
    most_seconds: int = 0
    """A limit of 0 is no limit."""
    allows_hold: bool = True
    fumen: str | None = None
    """An outline to build. With one, a piece that misses it loses."""
    dealt: int = 0
    """How many pieces are dealt afresh for each try, in place of the queue."""
    mirror: bool = False

    def text(self) -> str:
        import tomlkit  # It takes 1 MB, and most launches write no mode.

        table: dict[str, Any] = {"format": FORMAT, "title": self.title, "rules": RULES, "speed": "still"}
        table["rank"] = "time"
        table["without"] = [] if self.allows_hold else ["hold"]
        stack = tomlkit.array().multiline(True)
        stack.extend(reversed(self.layers))
        start = {} if self.dealt else {"queue": "".join(self.queue), "hold": self.hold, "then": "end"}
        table["start"] = _given({"stack": stack, **start})
        table["outline"] = _given({"fumen": self.fumen})
        table["deal"] = _given({"winnable": self.dealt, "mirror": self.mirror})
        table["goal"] = {self.goal.value: self.amount}
        table["limit"] = _given(
            {"pieces": self.most_pieces, "seconds": self.most_seconds, "misses": int(bool(self.fumen))}
        )
        return tomlkit.dumps(_given(table))

    def file(self) -> ModeFile:
        return parse_mode(self.text(), self.title)

    def with_outline(self, fumen: str, ruleset: Ruleset) -> "Draft":
        """Return a drill that builds this fumen. It is dealt fresh bags, if bags could hold its pieces."""
        layers, outline = outline_in_fumen(read_fumen(fumen), ruleset)
        pieces = tuple(target.piece for stage in outline for target in stage)
        counts = Counter(pieces)
        fits_bags = max(counts.values()) - min(counts[name] for name in ruleset.shapes) <= 1
        return structs.replace(
            self,
            layers=layers,
            queue=pieces,
            hold=None,
            goal=Count.OUTLINED,
            amount=len(pieces),
            most_pieces=0,
            fumen=fumen,
            dealt=pieces_to_deal(len(pieces)) if fits_bags else 0,
            mirror=True,
        )

    def without_outline(self) -> "Draft":
        goal, amount = (Count.LINES, 1) if self.goal is Count.OUTLINED else (self.goal, self.amount)
        return structs.replace(self, fumen=None, dealt=0, mirror=False, goal=goal, amount=amount)


def pieces_to_deal(outlined: int) -> int:
    """Return one more piece than an outline takes, for the hold, or 0 if that is more than can be dealt."""
    return outlined + 1 if outlined < MOST_DEALT else 0


def draft_in(file: ModeFile) -> Draft | None:
    """Return the draft that a file was saved from, or None if the editor would lose any of what it says."""
    table = file.table
    limit = table.limit or {}
    with suppress(InputError, ValueError, TypeError):
        ((goal, amount),) = (table.goal or {}).items()
        draft = Draft(
            title=table.title,
            layers=table.start.stack[::-1],
            queue=tuple(table.start.queue) or Draft().queue,
            hold=table.start.hold,
            goal=Count(goal),
            amount=amount,
            most_pieces=limit.get("pieces", 0),
            most_seconds=limit.get("seconds", 0),
            allows_hold=not table.without,
            fumen=table.outline.fumen,
            dealt=table.deal.winnable,
            mirror=table.deal.mirror,
        )
        if draft.text() == file.source:
            return draft
    return None


def _given(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}
