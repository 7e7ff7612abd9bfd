"""Says in a sentence why one line is better than another."""

from collections.abc import Sequence
from itertools import pairwise

from blockwell.analysis.review.aims import Aim
from blockwell.analysis.review.findings import Kind, Move, Reason
from blockwell.analysis.review.judge import Comparison
from blockwell.i18n import _, ngettext
from blockwell.rules.events import Locked
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.shapes import Piece
from blockwell.rules.well import GREY, Well, indices_in

USUALLY_SHOWN = 3
IN_SIGHT = 4
"""A spin or a Quad is called missed only if it was within so many pieces."""
NEAR_THE_TOP = 0.7


def covered_by(piece: Piece, well: Well) -> int:
    """Return, as bits, the open cells that this piece leaves covered once its full rows have gone."""
    after = well.copy()
    after.add(piece)
    full, area = after.full_layers(), well.size.area
    for y in full:
        after.bits &= ~((1 << area) - 1 << y * area)
    covered = after.holes() & ~well.holes()
    return sum(1 << index for index in indices_in(covered) if index // area not in full)


def reason_for(move: Move, comparison: Comparison, aim: Aim, ruleset: Ruleset) -> Reason:
    """Give the plainest difference between the two lines. Only what the aim values is ever named."""
    lines = _Lines(move, comparison, ruleset)
    if aim.wants_big_clears:
        reason = (
            lines.missed_all_clear()
            or lines.missed_spin(within=1)
            or lines.hole()
            or lines.missed_spin(IN_SIGHT)
            or lines.danger()
            or lines.missed_quad()
            or lines.small_clear()
            or lines.wasted_piece()
        )
    elif aim is Aim.DIG:
        reason = lines.hole() or lines.buried_hole() or lines.less_rubble() or lines.danger()
    else:
        reason = lines.hole() or lines.buried_hole() or lines.missed_clear() or lines.danger()
    return reason or lines.untidy()


class _Lines:
    """Each question returns its reason if that is true of the two lines, and otherwise None."""

    def __init__(self, move: Move, comparison: Comparison, ruleset: Ruleset) -> None:
        self._move = move
        self._ruleset = ruleset
        self._best, self._played = comparison.best.locks, comparison.played.locks
        self._before = Well(ruleset.size, [move.view.letters.decode()])
        self._after_best = self._before.after([self._best[0].piece])
        self._after_played = self._before.after([move.lock.piece])

    def missed_all_clear(self) -> Reason | None:
        pieces = next((count for count, lock in enumerate(self._best, 1) if lock.all_clear), 0)
        if not pieces or any(lock.all_clear for lock in self._played):
            return None
        words = ngettext(
            "You could have emptied the whole well with {count} piece.",
            "You could have emptied the whole well with {count} pieces.",
            pieces,
        )
        return self._reason(Kind.MISSED_ALL_CLEAR, words.format(count=pieces), pieces)

    def missed_spin(self, within: int) -> Reason | None:
        pieces = next((count for count, lock in enumerate(self._best[:within], 1) if _spun(lock)), 0)
        if not pieces or sum(map(_spun, self._played[:IN_SIGHT])) >= sum(map(_spun, self._best[:IN_SIGHT])):
            return None
        rows = self._best[pieces - 1].lines
        if pieces == 1:
            words = ngettext(
                "A spin was ready, and would have cleared {rows} row.",
                "A spin was ready, and would have cleared {rows} rows.",
                rows,
            )
        else:
            words = ngettext(
                "The better line sets up a spin, and its piece {number} clears {rows} row with it.",
                "The better line sets up a spin, and its piece {number} clears {rows} rows with it.",
                rows,
            )
        return self._reason(Kind.MISSED_SPIN, words.format(number=pieces, rows=rows), pieces)

    def hole(self) -> Reason | None:
        covered = covered_by(self._move.lock.piece, self._before).bit_count()
        if covered <= covered_by(self._best[0].piece, self._before).bit_count():
            return None
        words = ngettext(
            "This covers {count} empty cell, which you must dig out again.",
            "This covers {count} empty cells, which you must dig out again.",
            covered,
        )
        return self._reason(Kind.HOLE, words.format(count=covered))

    def danger(self) -> Reason | None:
        height = self._after_played.height()
        is_high = height + self._move.view.rows_waiting >= self._ruleset.size.height * NEAR_THE_TOP
        if not is_high:
            return None
        if height > self._after_best.height():
            return self._weak(
                _("The stack is near the top, and this move makes it higher than it had to be.")
            )
        if self._rows_of(self._best) > self._rows_of(self._played):
            return self._weak(_("The stack is near the top, and the better line clears rows sooner."))
        return self._weak(_("The stack is near the top, and this leaves less room for the next pieces."))

    def missed_quad(self) -> Reason | None:
        pieces = next((count for count, lock in enumerate(self._best[:IN_SIGHT], 1) if lock.lines >= 4), 0)
        if not pieces or any(lock.lines >= 4 for lock in self._played[:IN_SIGHT]):
            return None
        if pieces == 1:
            return self._weak(_("A Quad was ready."), 1)
        return self._weak(
            _("The better line makes a Quad with its piece {number}.").format(number=pieces), pieces
        )

    def small_clear(self) -> Reason | None:
        if not self._is_small(self._move.lock) or self._is_small(self._best[0]):
            return None
        if self._move.view.last_was_difficult and self._ruleset.points.back_to_back_percent > 100:
            return self._weak(_("This small clear ends your back-to-back run."))
        return self._weak(_("This spends rows on a small clear, which is worth far less than a big one."))

    def wasted_piece(self) -> Reason | None:
        lock = self._move.lock
        name = lock.piece.shape.name
        if not lock.piece.facing.spin_corners or _spun(lock) or self._best[0].piece.shape.name == name:
            return None
        return self._weak(_("This uses up the {piece}, which is better kept for a spin.").format(piece=name))

    def buried_hole(self) -> Reason | None:
        if _blocks_over_the_top_hole(self._after_played) <= _blocks_over_the_top_hole(self._after_best):
            return None
        return self._weak(_("This leaves more blocks on top of the next hole, and they must go first."))

    def less_rubble(self) -> Reason | None:
        def rubble(locks: Sequence[Locked]) -> int:
            return self._before.after([lock.piece for lock in locks]).letters.count(ord(GREY))

        if rubble(self._best) >= rubble(self._played):
            return None
        pieces = next(
            n for n in range(1, len(self._best) + 1) if rubble(self._best[:n]) < rubble(self._played)
        )
        return self._weak(_("The better line clears more of the grey rows with the same pieces."), pieces)

    def missed_clear(self) -> Reason | None:
        if self._best[0].lines <= self._move.lock.lines:
            return None
        return self._weak(_("The better move clears more at once, which keeps the stack low."))

    def untidy(self) -> Reason:
        if _unevenness(self._after_played) > _unevenness(self._after_best):
            return self._weak(_("This leaves the top of the stack more uneven, so fewer pieces fit on it."))
        if len(self._best) > 1:
            return self._weak(_("The pieces that were coming fit better after the other move."))
        return self._weak(_("The other place packs the stack lower and more tightly."))

    def _rows_of(self, locks: Sequence[Locked]) -> int:
        return sum(lock.lines for lock in locks[:USUALLY_SHOWN])

    def _is_small(self, lock: Locked) -> bool:
        return 0 < lock.lines < self._ruleset.points.difficult_rows and lock.spin == "none"

    def _weak(self, why: str, shown: int = USUALLY_SHOWN) -> Reason:
        return self._reason(Kind.WEAK_MOVE, why, shown)

    def _reason(self, kind: Kind, why: str, shown: int = USUALLY_SHOWN) -> Reason:
        return Reason(kind, why, tuple(lock.piece for lock in self._best[:shown]))


def _spun(lock: Locked) -> int:
    """Return the rows that a lock clears by a full spin."""
    return lock.lines if lock.spin == "full" else 0


def _blocks_over_the_top_hole(well: Well) -> int:
    holes = well.holes()
    if not holes:
        return 0
    x, y, z = well.size.cell(holes.bit_length() - 1)
    return sum(well.is_solid(x, above, z) for above in range(y, well.height()))


def _unevenness(well: Well) -> int:
    """Add up the steps between neighbouring columns."""
    size = well.size
    heights = [[0] * size.width for _row in range(size.depth)]
    for x, y, z in map(size.cell, indices_in(well.bits)):
        heights[z][x] = max(heights[z][x], y + 1)
    ways = [*heights, *zip(*heights, strict=True)]
    return sum(abs(one - other) for way in ways for one, other in pairwise(way))
