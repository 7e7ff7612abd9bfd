"""Counts, and the marks that a mode sets for them, in words."""

from blockwell.i18n import N_, _
from blockwell.play.goals import FEWER_IS_BETTER, Threshold, Thresholds
from blockwell.play.modes import Mode
from blockwell.play.stats import Count
from blockwell.rules.units import TICKS_PER_SECOND

_NAMES = {
    Count.LINES: N_("Rows"),
    Count.PIECES: N_("Pieces"),
    Count.SCORE: N_("Score"),
    Count.SECONDS: N_("Time"),
    Count.SINGLES: N_("Singles"),
    Count.DOUBLES: N_("Doubles"),
    Count.TRIPLES: N_("Triples"),
    Count.QUADS: N_("Quads"),
    Count.SPIN_SINGLES: N_("Spin singles"),
    Count.SPIN_DOUBLES: N_("Spin doubles"),
    Count.SPIN_TRIPLES: N_("Spin triples"),
    Count.MINI_SPINS: N_("Mini spins"),
    Count.ALL_CLEARS: N_("All clears"),
    Count.COMBO: N_("Combo"),
    Count.BACK_TO_BACKS: N_("Back to backs"),
    Count.ATTACK: N_("Attack"),
    Count.RUBBLE: N_("Rubble"),
    Count.FAULTS: N_("Extra keys"),
    Count.HOLDS: N_("Holds"),
    Count.OUTLINED: N_("On outline"),
    Count.MISSES: N_("Misses"),
    Count.NO_CLEARS: N_("Combo breaks"),
    Count.SPINS: N_("Spins"),
}


def clock_face(ticks: int, decimals: int = 0) -> str:
    parts = ticks * 10**decimals // TICKS_PER_SECOND
    seconds, fraction = divmod(parts, 10**decimals)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    face = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{face}.{fraction:0{decimals}}" if decimals else face


def count_name(count: Count, in_pit: bool = False) -> str:
    return _("Layers") if in_pit and count is Count.LINES else _(_NAMES[count])


def amount_of(count: Count, amount: int) -> str:
    return clock_face(amount * TICKS_PER_SECOND) if count is Count.SECONDS else f"{amount:,}"


def mark_words(mark: Threshold, in_pit: bool = False) -> str:
    """Return what a star or a grade asks of one count, such as "Quads: 5 or more"."""
    if mark.count not in FEWER_IS_BETTER:
        words = _("{count}: {amount} or more")
    elif mark.count is Count.SECONDS:
        words = _("{count}: {amount} or less")
    else:
        words = _("{count}: {amount} or fewer") if mark.amount else _("{count}: none")
    return words.format(count=count_name(mark.count, in_pit), amount=amount_of(mark.count, mark.amount))


def goal_and_limits(mode: Mode, in_pit: bool) -> str:
    """Return what a win takes, such as "Attack 20, within 3:00"."""
    parts = [f"{count_name(goal.count, in_pit)} {amount_of(goal.count, goal.amount)}" for goal in mode.goals]
    for limit in mode.limits:
        if limit.count is Count.SECONDS:
            parts.append(_("within {time}").format(time=amount_of(limit.count, limit.amount)))
    return ", ".join(parts)


def goal_words(goals: Thresholds) -> str:
    """Describe a mode whose file does not."""
    counts = ", ".join(f"{count_name(goal.count)} {amount_of(goal.count, goal.amount)}" for goal in goals)
    return _("Goal: {counts}.").format(counts=counts) if goals else ""
