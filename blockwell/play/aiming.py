"""Whom a seat attacks, in a match of three or more."""

from collections.abc import Sequence

from blockwell.play.session import Session
from blockwell.play.stats import Count
from blockwell.rules.dealing import Mulberry32


def target_for(seat: int, sessions: Sequence[Session]) -> int | None:
    """Return the seat at which this one's aim now points, or None if no other is standing."""
    session = sessions[seat]
    # Going round the table from this seat, ties fall on different seats for different players.
    others = [(seat + step) % len(sessions) for step in range(1, len(sessions))]
    others = [other for other in others if not sessions[other].outcome]
    if not others:
        return None
    if session.aim == "next":
        return others[0]
    if session.aim == "tallest":
        return max(others, key=lambda other: _danger(sessions[other]))
    if session.aim == "leader":
        return max(others, key=lambda other: sessions[other].stats[Count.SENT])
    wanted = session.last_attacker if session.aim == "attacker" else session.aim
    if isinstance(wanted, int) and wanted in others:
        return wanted
    # The draw changes only with an attack, so a random target holds still until it has been hit.
    chance = Mulberry32((session.setup.seed or 0) + 3 + seat + 1009 * session.stats[Count.SENT])
    drawn = chance.below(len(sessions))
    while drawn not in others:
        drawn = chance.below(len(sessions))
    return drawn


def _danger(session: Session) -> int:
    return session.game.well.height() + len(session.garbage.waiting)
