"""A game's figures in words, for the boards and the results."""

from typing import NamedTuple

from blockwell.play.records import Record
from blockwell.play.session import Session
from blockwell.rules.game import Game
from blockwell.rules.units import TICKS_PER_SECOND


class Readout(NamedTuple):
    labels: tuple[str, str, str]
    values: tuple[str, str, str]
    time: str
    progress: float | None
    waiting: int | None = None
    """Rows of garbage, in a match."""


def clock_face(ticks: int, decimals: int = 0) -> str:
    parts = ticks * 10**decimals // TICKS_PER_SECOND
    seconds, fraction = divmod(parts, 10**decimals)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    face = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{face}.{fraction:0{decimals}}" if decimals else face


def achievement(record: Record) -> str:
    return clock_face(record.ticks, 2) if record.race else f"{record.score:,}"


def plain_readout(game: Game) -> Readout:
    tally = game.tally
    values = (f"{tally.score:,}", str(tally.level), f"{tally.lines:,}")
    cleared = "layers" if game.ruleset.size.is_pit else "lines"
    return Readout(("score", "level", cleared), values, clock_face(game.ticks), tally.progress())


def readout_of(session: Session, name: str = "") -> Readout:
    mode, readout = session.mode, plain_readout(session.game)
    if mode.attack:
        values = (name or "You", str(session.sent), readout.values[2])
        return Readout(("player", "sent", "lines"), values, readout.time, None, len(session.garbage.waiting))
    if mode.seconds and not mode.practice:  # rounded up, so that it reads 0:00 only when the time is up
        ticks_left = mode.seconds * TICKS_PER_SECOND - session.game.ticks
        return readout._replace(time=clock_face(ticks_left + TICKS_PER_SECOND - 1))
    if not mode.rows:
        return readout
    left = str(max(mode.rows - session.rows_done, 0))
    if not mode.race:
        return readout._replace(labels=("score", "level", "to go"), values=(*readout.values[:2], left))
    pace = session.game.pieces * TICKS_PER_SECOND / max(session.last_lock_time, 1)
    values = (left, f"{min(pace, 99):.2f}", str(session.game.pieces))
    return Readout(
        ("to go", "pace", "pieces"), values, clock_face(session.ticks, 1), session.rows_done / mode.rows
    )
