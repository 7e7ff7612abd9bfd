"""Time is counted in 1/3000 s, so a tick and a millisecond are both whole and no float decides anything."""

TICKS_PER_SECOND = 60
TICK = 50
MILLISECOND = 3


def nearest_ticks(milliseconds: int) -> int:
    return (milliseconds * MILLISECOND + TICK // 2) // TICK
