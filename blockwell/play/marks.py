"""The one number by which a finished game is set against another of its mode."""

from blockwell.play.modes import Mode
from blockwell.play.session import Session
from blockwell.play.stats import Count


def counted_in(mode: Mode) -> Count:
    return {"score": Count.SCORE, "pieces": Count.PIECES}.get(mode.ranking, Count.TICKS)


def mark_of(session: Session) -> int | None:
    """Return a game's score, or the pieces or ticks of its win. A loss, practice or a hint gives no mark."""
    count = counted_in(session.mode)
    if session.setup.is_practice or session.stats[Count.HINTS]:
        return None
    return session.stats[count] if count is Count.SCORE or session.verdict == "won" else None


def lead_over(session: Session, mark: int) -> int | None:
    """Return by how much a game beat a mark, which is below 0 if it fell short, or None if it has no mark."""
    own = mark_of(session)
    if own is None:
        return None
    return own - mark if counted_in(session.mode) is Count.SCORE else mark - own
