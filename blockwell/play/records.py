"""Finished games, and how they rank."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from blockwell.play.session import Session
from blockwell.play.setup import MatchSetup

BEST, RECENT = 10, 50

Total = Annotated[int, Meta(ge=0, le=10**18)]
Word = Annotated[str, Meta(max_length=300)]


class Record(Struct, frozen=True):
    mode: Word
    rules: Word
    fingerprint: Word
    """Of the ruleset's contents, so that an edited one has a table of its own."""
    race: bool
    when: Word
    score: Total
    ticks: Total
    lines: Total
    pieces: Total
    level: Total
    splits: tuple[Total, ...] = ()
    replay: Word = ""

    @property
    def table(self) -> tuple[str, str, str]:
        return self.mode, self.rules, self.fingerprint


def record_of(session: Session, when: str, replay: str = "") -> Record | None:
    """None for practice, a match, a race that was not run to its end, and a game with no score."""
    mode, game, ruleset = session.mode, session.game, session.setup.ruleset
    if mode.practice or mode.attack or not (session.outcome == "goal" if mode.race else game.tally.score):
        return None
    figures = (game.tally.score, session.ticks, game.tally.lines, game.pieces, session.start_level)
    return Record(
        mode.name,
        ruleset.name,
        ruleset.fingerprint,
        mode.race,
        when,
        *figures,
        session.splits,
        replay,
    )


def table_for(records: Iterable[Record], setup: MatchSetup) -> list[Record]:
    """Oldest first."""
    table = (setup.mode.name, setup.ruleset.name, setup.ruleset.fingerprint)
    return [record for record in records if record.table == table]


def best(table: Iterable[Record]) -> list[Record]:
    """Of equals, the earlier ranks higher."""
    return sorted(table, key=lambda record: record.ticks if record.race else -record.score)[:BEST]


def worth_keeping(records: list[Record]) -> list[Record]:
    kept = {id(record) for table in _tables(records) for record in (*best(table), *table[-RECENT:])}
    return [record for record in records if id(record) in kept]


def replays_of_the_best(records: Iterable[Record]) -> set[str]:
    return {record.replay for table in _tables(records) for record in best(table)}


def _tables(records: Iterable[Record]) -> Iterable[list[Record]]:
    tables: dict[tuple[str, str, str], list[Record]] = {}
    for record in records:
        tables.setdefault(record.table, []).append(record)
    return tables.values()
