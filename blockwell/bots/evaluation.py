"""How good a stack is. The features are Dellacherie's, and Thiery and Scherrer's, widened to a pit."""

from msgspec import Struct

from blockwell.rules.shapes import Size

SPARE_ROWS = 24


class Weights(Struct, frozen=True):
    """docs/bots.md says what each measures."""

    landing_height: int
    eroded_cells: int
    row_transitions: int
    column_transitions: int
    holes: int
    wells: int
    hole_depth: int
    rows_with_holes: int
    barriers: int = 0
    rows_sent: int = 0
    rows_burnt: int = 0
    lane_blocks: int = 0


class Evaluator:
    """Scores stacks for the bot's search.

    A stack is one integer, so each feature takes a few bit operations.
    """

    def __init__(self, size: Size) -> None:
        self._width, self._area, self._is_pit = size.width, size.area, size.is_pit
        self._floor = (1 << size.area) - 1
        self.column = sum(1 << y * size.area for y in range(size.height + SPARE_ROWS))
        self._left = self.column * sum(1 << z * size.width for z in range(size.depth))
        self._right = self._left << size.width - 1
        self._near = self.column * ((1 << size.width) - 1)
        self._far = self._near << size.area - size.width
        self._last = self.column << size.area - 1
        self._but_last = self._last - self.column
        self._left_half = self.column * ((1 << (size.width - 1) // 2) - 1)
        self._right_half = self._left_half << size.width - (size.width - 1) // 2

    def cleared(self, blocks: int, placed: int) -> tuple[int, int, int]:
        """Return the blocks without their full layers, the number of those, and the placed cells in them."""
        full = ((blocks & self._but_last) + self.column) & blocks & self._last
        if not full:
            return blocks, 0, 0
        lines, eroded = full.bit_count(), (placed & (full >> self._area - 1) * self._floor).bit_count()
        while full:
            end = full.bit_length()
            full ^= 1 << end - 1
            blocks = blocks >> end << end - self._area | blocks & (1 << end - self._area) - 1
        return blocks, lines, eroded

    def holes(self, blocks: int) -> int:
        covered, by = blocks, self._area
        while blocks >> by:
            covered |= covered >> by
            by *= 2
        return covered & ~blocks

    def score(self, blocks: int, weights: Weights, lane: int = 0, instant: bool = False) -> int:
        """Score a stack. The `lane` is a column that is kept open for a Quad, and it counts as a wall."""
        area = self._area
        height = -(-blocks.bit_length() // area)
        stack, score = (1 << height * area) - 1, 0
        if lane:
            score += weights.lane_blocks * (blocks & lane).bit_count()
            blocks |= lane & stack
        empty = stack ^ blocks
        left = (blocks << 1 | self._left) & stack
        wells = empty & left & (blocks >> 1 | self._right)
        across = (
            (blocks ^ left).bit_count() + (empty & self._right).bit_count() - 2 * height * area // self._width
        )
        if self._is_pit:
            near = (blocks << self._width | self._near) & stack
            wells &= near & (blocks >> self._width | self._far)
            across += (blocks ^ near).bit_count() + (empty & self._far).bit_count() - 2 * height * self._width
        elif instant:
            # A piece that is never in the air cannot climb a step of two on its way to a wall.
            outwards = (blocks & self._left_half) << 1 | (blocks & self._right_half) >> 1
            barriers = outwards & empty
            score += weights.barriers * (barriers & barriers >> area).bit_count()
        score += weights.row_transitions * across
        score += weights.column_transitions * (blocks ^ (blocks << area | self._floor)).bit_count()
        while wells:
            score += weights.wells * wells.bit_count()
            wells = wells >> area & empty
        if holes := self.holes(blocks):
            over, by = holes, area
            while by < height * area:
                over |= over << by
                by *= 2
            rows = (((holes & self._but_last) + self._but_last | holes) & self._last).bit_count()
            score += weights.holes * holes.bit_count() + weights.rows_with_holes * rows
            score += weights.hole_depth * (over & blocks).bit_count()
        return score
