"""Where the well and its boards stand, in the tower's units: x right, z up, block fronts at y 0.

The tower is always the same height, and the well's cells are scaled to fill its opening.
"""

from typing import NamedTuple

from msgspec import Struct, structs

from blockwell.rules.actions import Action
from blockwell.rules.ruleset import Ruleset

OPENING_HEIGHT = 22
MODELLED_HALF_WIDTH = 5
WIDEST_OPENING = 32
BEAM = 21.05
PIXELS_A_UNIT = 27
"""How many pixels one unit covers at 1280x720, the window size for which the HUD's sizes are given."""


class Rect(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


class Opening(Struct, frozen=True):
    """The hole in the tower that the well fills. `cell` and `half_width` are in the tower's units."""

    columns: int
    rim: int
    rows: int
    """How many rows are drawn: those of the well, and those above it in which pieces spawn."""
    cell: float
    half_width: float


class Board(Struct, frozen=True):
    rect: Rect
    y: float = 0
    hangs_from: float | None = None


class Layout(Struct, frozen=True):
    opening: Opening
    upright: bool
    in_view: Rect
    """The area that the camera must show."""
    fittings: tuple[str, ...]
    """The names of the pairs of parts that stand out from the tower's sides."""
    boards: dict[str, Board]
    slots: tuple[tuple[float, float], ...]
    """For each previewed piece, the height of its middle and the size of its blocks."""
    stands: tuple[float, ...] = (0,)
    """The x of the middle of each tower."""


def opening_for(ruleset: Ruleset) -> Opening:
    size = ruleset.size
    rows = max(size.height + 2, ruleset.spawn_top())
    cell = min(OPENING_HEIGHT / rows, WIDEST_OPENING / size.width)
    return Opening(size.width, size.height, int(OPENING_HEIGHT / cell + 1e-6), cell, size.width * cell / 2)


def lay_out(ruleset: Ruleset, width: int, height: int) -> Layout:
    """Return the layout for one player in a window of this size.

    The boards hang beside the tower, unless that would make the well much smaller than it could be.
    """
    wide, upright = _wide(ruleset), _upright(ruleset)

    def scale(layout: Layout) -> float:
        return min(width / layout.in_view.width, height / layout.in_view.height)

    return wide if scale(wide) >= 0.8 * scale(upright) else upright


def side_by_side(ruleset: Ruleset) -> Layout:
    """Return the layout for two players, with a tower each."""
    one = _upright(ruleset)
    apart = round(one.in_view.right + 1)
    in_view = one.in_view._replace(left=one.in_view.left - apart, right=one.in_view.right + apart)
    return structs.replace(one, in_view=in_view, stands=(-apart, apart))


def bare(ruleset: Ruleset) -> Layout:
    """Return a layout of the whole tower, up to its flag, with no boards."""
    opening = opening_for(ruleset)
    reach = opening.half_width + 5
    return Layout(opening, True, Rect(-reach, -5.5, reach, 32), ("sconce",), {}, ())


def _wide(ruleset: Ruleset) -> Layout:
    opening = opening_for(ruleset)
    top = 20.3
    near, far = opening.half_width + 3.6, opening.half_width + 9
    boards: dict[str, Board] = {}

    def hang(name: str, left: float, right: float, height: float, under: str = "") -> None:
        above = boards[under].rect.bottom if under in boards else None
        upper = top if above is None else above - 0.9
        boards[name] = Board(Rect(left, upper - height, right, upper), 0, BEAM if above is None else above)

    slots = _slots(ruleset.deal.preview, first=(17.5, 0.9), second=14.7, lowest=8.0, step=2.24, size=0.72)
    if Action.HOLD in ruleset.actions:
        hang("hold", -far, -near, 4.6)
    hang("score", -far, -near, 8.2, under="hold")
    if slots:
        hang("next", near, far, top - slots[-1][0] + (1.4 if len(slots) > 1 else 1.8))
    hang("time", near + 0.9, far - 0.9, 2.7, under="next")
    return Layout(opening, False, Rect(-far - 2.2, -1.9, far + 2.2, 24.7), ("sconce", "arm"), boards, slots)


def _upright(ruleset: Ruleset) -> Layout:
    opening = opening_for(ruleset)
    top = 21.2
    near, far = opening.half_width + 0.55, opening.half_width + 3.12
    reach = max(far + 0.5, 8.65)
    boards = {"totals": Board(Rect(0.9 - reach, 22.3, reach - 0.9, 24.9), -1.8)}
    slots = _slots(ruleset.deal.preview, first=(19.1, 0.56), second=17.0, lowest=7.4, step=1.9, size=0.5)
    if Action.HOLD in ruleset.actions:
        boards["hold"] = Board(Rect(-far, top - 3.4, -near, top), -1.0)
    if slots:
        boards["next"] = Board(Rect(near, slots[-1][0] - 1.3, far, top), -1.0)
    return Layout(opening, True, Rect(-reach, -3.9, reach, 25.9), (), boards, slots)


def _slots(
    count: int, first: tuple[float, float], second: float, lowest: float, step: float, size: float
) -> tuple[tuple[float, float], ...]:
    """Return the height and block size of each preview. Many previews are squeezed to end at `lowest`."""
    squeeze = min(1.0, (second - lowest) / (step * max(count - 2, 1)))
    return (first, *((second - place * step * squeeze, size * squeeze) for place in range(count - 1)))[:count]
