"""Says in a sentence why one line is better than another.

Each sentence must be true of the move that was played and of the part of the better line that is shown.
"""

from collections.abc import Callable, Sequence

from blockwell.analysis.review import stacks
from blockwell.analysis.review.aims import Aim
from blockwell.analysis.review.findings import Kind, Move, Reason
from blockwell.analysis.review.judge import Comparison
from blockwell.bots.batch.search import can_search
from blockwell.i18n import _, ngettext
from blockwell.rules.events import Locked
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.well import GREY, Well

USUALLY_SHOWN = 3
IN_SIGHT = 4
"""A spin or a Quad is called missed only if it was within so many pieces."""
NEAR_THE_TOP = 0.7
UNEXPLAINED_COST = 1.0
"""A move for which no plain reason can be given is a mistake only if it costs this much."""


def reason_for(move: Move, comparison: Comparison, aim: Aim, ruleset: Ruleset) -> Reason | None:
    """Give the plainest difference between the two lines. Only what the aim values is ever named."""
    lines = _Lines(move, comparison, ruleset)
    questions: list[Callable[[], Reason | None]]
    if aim.wants_big_clears:
        questions = [lines.missed_all_clear, lambda: lines.missed_spin(within=1), lines.hole]
        questions += [lines.missed_spin, lines.danger, lines.missed_quad, lines.small_clear]
        questions += [lines.slot, lines.wasted_piece, lines.buried_hole]
    elif aim is Aim.DIG:
        questions = [lines.hole, lines.buried_hole, lines.less_rubble, lines.danger]
    else:
        questions = [lines.hole, lines.buried_hole, lines.missed_clear, lines.danger]
    for question in (*questions, lines.nowhere_to_go, lines.deep_gap, lines.uneven):
        if reason := question():
            return reason
    return lines.fits_worse() if comparison.cost >= UNEXPLAINED_COST or ruleset.size.is_pit else None


class _Lines:
    """Each question returns its reason if that is true of the two lines, and otherwise None."""

    def __init__(self, move: Move, comparison: Comparison, ruleset: Ruleset) -> None:
        self._move = move
        self._ruleset = ruleset
        self._best, self._played = comparison.best.locks, comparison.played.locks
        self._before = Well(ruleset.size, [move.view.letters.decode()])
        self._after_best = self._after(self._best[:1])
        self._after_played = self._after([move.lock])
        # A later piece looks cut in two by a row that has gone, so a line is shown only up to a clear.
        self._usually_shown = _first(self._best[:USUALLY_SHOWN], lambda lock: lock.lines) or USUALLY_SHOWN

    def missed_all_clear(self) -> Reason | None:
        pieces = _first(self._best, lambda lock: lock.all_clear)
        if not pieces or any(lock.all_clear for lock in self._played):
            return None
        words = ngettext(
            "The whole well could have been emptied with {count} piece.",
            "The whole well could have been emptied with {count} pieces.",
            pieces,
        )
        return self._reason(Kind.MISSED_ALL_CLEAR, words.format(count=pieces), pieces)

    def missed_spin(self, within: int = IN_SIGHT) -> Reason | None:
        pieces = _first(self._best[:within], _spun)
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
                "With the better moves, piece {number} spins in and clears {rows} row.",
                "With the better moves, piece {number} spins in and clears {rows} rows.",
                rows,
            )
        return self._reason(Kind.MISSED_SPIN, words.format(number=pieces, rows=rows), pieces)

    def slot(self) -> Reason | None:
        has_spins = any(shape.facings[0].spin_corners for shape in self._ruleset.shapes.values())
        if not (has_spins and can_search(self._ruleset)) or stacks.has_a_slot(self._after_played):
            return None
        if (
            stacks.has_a_slot(self._before)
            and stacks.has_a_slot(self._after_best)
            and not _spun(self._move.lock)
        ):
            return self._reason(Kind.MISSED_SPIN, _("This spoils the slot that a T could have spun into."), 1)
        for pieces in range(1, min(USUALLY_SHOWN, len(self._best)) + 1):
            if stacks.has_a_slot(self._after(self._played[:pieces])):
                return None
            if stacks.has_a_slot(self._after(self._best[:pieces])) and not stacks.has_a_slot(self._before):
                return self._weak(
                    _("The better way builds a slot with a roof, for a T to spin into."), pieces
                )
        return None

    def hole(self) -> Reason | None:
        covered = stacks.covered_by(self._move.lock.piece, self._before).bit_count()
        if covered <= stacks.covered_by(self._best[0].piece, self._before).bit_count():
            return None
        words = ngettext(
            "This covers {count} empty cell, which is then hard to fill.",
            "This covers {count} empty cells, which are then hard to fill.",
            covered,
        )
        return self._reason(Kind.HOLE, words.format(count=covered))

    def danger(self) -> Reason | None:
        height = self._after_played.height()
        if height + self._move.view.rows_waiting < self._ruleset.size.height * NEAR_THE_TOP:
            return None
        if height > self._after_best.height():
            return self._weak(_("Room is running out, and this leaves the stack higher than it had to be."))
        for pieces in range(1, min(IN_SIGHT, len(self._best)) + 1):
            best, played = (sum(lock.lines for lock in line[:pieces]) for line in (self._best, self._played))
            if best > played and best >= sum(lock.lines for lock in self._played[:IN_SIGHT]):
                return self._weak(
                    _("Room is running out, and the better way clears more with as many pieces."), pieces
                )
        return None

    def missed_quad(self) -> Reason | None:
        pieces = _first(self._best[:IN_SIGHT], lambda lock: lock.lines >= 4)
        if not pieces or any(lock.lines >= 4 for lock in self._played[:IN_SIGHT]):
            return None
        name = self._best[pieces - 1].piece.shape.name
        if pieces == 1:
            return self._weak(_("A Quad was ready."), 1)
        if name == self._move.lock.piece.shape.name:
            why = _("This uses up the {piece}, which could have made a Quad.").format(piece=name)
        else:
            why = _("With the better moves, piece {number} makes a Quad.").format(number=pieces)
        return self._weak(why, pieces)

    def small_clear(self) -> Reason | None:
        if not self._is_small(self._move.lock) or self._is_small(self._best[0]):
            return None
        if self._move.view.last_was_difficult and self._ruleset.points.back_to_back_percent > 100:
            return self._weak(_("This small clear ends the back-to-back run."), 1)
        return self._weak(_("This spends rows on a small clear, which is worth far less than a big one."), 1)

    def wasted_piece(self) -> Reason | None:
        lock = self._move.lock
        name = lock.piece.shape.name
        is_spent_too = any(each.piece.shape.name == name and not _spun(each) for each in self._best)
        if not lock.piece.facing.spin_corners or _spun(lock) or is_spent_too:
            return None
        return self._weak(_("This uses up the {piece}, which is better kept for a spin.").format(piece=name))

    def buried_hole(self) -> Reason | None:
        played, best = map(stacks.blocks_over_the_top_hole, (self._after_played, self._after_best))
        if played <= best or not self._before.holes():
            return None
        return self._weak(_("This leaves more blocks on top of the next hole, and they must go first."), 1)

    def less_rubble(self) -> Reason | None:
        def rubble(locks: Sequence[Locked]) -> int:
            return self._after(locks).letters.count(ord(GREY))

        for pieces in range(1, len(self._best) + 1):
            if rubble(self._best[:pieces]) < rubble(self._played):
                return self._weak(_("The better way clears more of the grey rows."), pieces)
        return None

    def missed_clear(self) -> Reason | None:
        if self._best[0].lines <= self._move.lock.lines:
            return None
        return self._weak(_("The better move clears more at once, which keeps the stack low."))

    def nowhere_to_go(self) -> Reason | None:
        """Ask whether the next piece has no clean place, where the better line finds it one."""
        view = self._move.view
        assert view.piece is not None
        has_held = self._move.lock.piece.shape.name != view.piece.shape.name
        coming = view.previews[1:] if has_held and not view.hold else view.previews
        if self._ruleset.size.is_pit or not coming:
            return None
        shape = self._ruleset.shapes[coming[0]]
        if stacks.has_a_clean_place(shape, self._after_played) or not stacks.has_a_clean_place(
            shape, self._after_best
        ):
            return None
        why = _("After this, the {piece} that comes next cannot be dropped anywhere without making a hole.")
        return self._weak(why.format(piece=shape.name))

    def deep_gap(self) -> Reason | None:
        if self._ruleset.size.is_pit:
            return None
        # One deep gap is the lane for a Quad.
        if stacks.deep_gaps(self._after_played) <= max(stacks.deep_gaps(self._after_best), 1):
            return None
        return self._weak(_("This leaves more than one deep, narrow gap, and few pieces can fill those."), 1)

    def uneven(self) -> Reason | None:
        if stacks.unevenness(self._after_played) <= stacks.unevenness(self._after_best):
            return None
        return self._weak(_("This leaves the top of the stack more uneven, so fewer pieces fit on it."), 1)

    def fits_worse(self) -> Reason:
        if len(self._best) > 1:
            return self._weak(
                _("The pieces that were coming fit together better this other way."), USUALLY_SHOWN
            )
        return self._weak(_("The other place packs the stack lower or more tightly."))

    def _after(self, locks: Sequence[Locked]) -> Well:
        return self._before.after([lock.piece for lock in locks])

    def _is_small(self, lock: Locked) -> bool:
        return 0 < lock.lines < self._ruleset.points.difficult_rows and lock.spin == "none"

    def _weak(self, why: str, shown: int = 0) -> Reason:
        return self._reason(Kind.WEAK_MOVE, why, shown)

    def _reason(self, kind: Kind, why: str, shown: int = 0) -> Reason:
        return Reason(kind, why, tuple(lock.piece for lock in self._best[: shown or self._usually_shown]))


def _first(locks: Sequence[Locked], is_wanted: Callable[[Locked], object]) -> int:
    """Return the number, from 1, of the first lock that is wanted, or else 0."""
    return next((number for number, lock in enumerate(locks, 1) if is_wanted(lock)), 0)


def _spun(lock: Locked) -> int:
    """Return the rows that a lock clears by a full spin."""
    return lock.lines if lock.spin == "full" else 0
