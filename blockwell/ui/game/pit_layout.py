"""Where the boards round a pit lie on the overlay."""

from typing import NamedTuple

from blockwell.ui.kit.box import Box

COLUMN, GAP = 178, 20
FOOT = 48
"""The height that is left free at the bottom for a replay's timeline."""


class PitLayout(NamedTuple):
    upright: bool
    pit: Box
    gauge: Box
    guide: Box
    piece: Box
    hold: Box
    coming: Box
    totals: Box

    def notice_top(self, from_the_side: bool) -> float | None:
        """Return the y of a notice's top, or None if the notice should stay in its corner.

        From above, it goes over the far rim. From the side the piece is there, so in an upright window it
        covers the totals, which matter less.
        """
        if from_the_side:
            return self.totals.y if self.upright else None
        return self.pit.y + (-6 if self.upright else 6)


def lay_out_pit(page: tuple[float, float]) -> PitLayout:
    """Put the boards beside the pit, or above and below it, whichever leaves the pit larger."""
    wide, upright = _wide(*page), _upright(*page)
    return wide if wide.pit.width >= min(upright.pit.width, upright.pit.height) else upright


def _wide(width: float, height: float) -> PitLayout:
    side = min(height - 8, width - 2 * (COLUMN + GAP + 8), 900)
    gap = min(GAP + 14, (width - side) / 2 - COLUMN - 12)
    left, right = round(-side / 2 - gap - COLUMN), round(side / 2 + gap)
    top = -338
    return PitLayout(
        False,
        Box(-side / 2, -height / 2 + 4, side, height - 8),
        Box(left, top, COLUMN, 346),
        Box(left, top + 368, COLUMN, 276),
        Box(right, top, COLUMN, 122),
        Box(right, top + 144, COLUMN, 96),
        Box(right, top + 262, COLUMN, 236),
        Box(right, top + 520, COLUMN, 124),
    )


def _upright(width: float, height: float) -> PitLayout:
    across = min(width - 24, 640)
    left, top = -across // 2, -height // 2 + 12
    guide = height // 2 - FOOT - 92
    room = guide - top - 186
    gauge = min(room - 12, 340)
    return PitLayout(
        True,
        Box(left + 46, top + 174, across - 38, room),
        Box(left, top + 174 + (room - gauge) // 2, 36, gauge),
        Box(left, guide, across, 86),
        Box(left, top + 72, across / 4 - 14, 88),
        Box(left + across / 4 + 2, top + 72, across / 4 - 18, 88),
        Box(left + across / 2, top + 72, across / 2, 88),
        Box(left, top, across, 54),
    )
