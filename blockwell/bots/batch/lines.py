"""Many ways that the next few pieces might go, and how each grows by one more."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from blockwell.bots.batch.columns import Bits, Flags, Numbers, count, full_rows, total, without_rows
from blockwell.bots.batch.features import Features, weighed
from blockwell.bots.batch.landings import FULL_SPIN, MINI_SPIN, NO_SPIN, Landings, Poses
from blockwell.play.attack import Attack
from blockwell.rules.ruleset import Ruleset

DEADLY = -4_000_000
NO_PIECE = -1
_LONGEST_COMBO, _BIGGEST_SPIKE = 6, 8


class Lines(NamedTuple):
    """Each array has one entry for each line, on its last axis."""

    stacks: Bits
    spare: Numbers
    """The shape that can be played in place of the next one in the queue, or NO_PIECE."""
    was_difficult: Flags
    streak: Numbers
    waiting: Numbers
    risen: Numbers
    """Rows of garbage that have come up. Their holes are unknown, so they only count as height."""
    earned: Numbers
    first: Numbers
    """The number of the line's first move."""

    def picked(self, which: Numbers) -> "Lines":
        return Lines._make(array.take(which, axis=-1) for array in self)


class Grown(NamedTuple):
    lines: Lines
    rows: Numbers
    """How many rows the new piece cleared."""
    spins: Numbers


class Grower:
    """Locks one more piece on each line, and pays for it by the weights."""

    def __init__(self, ruleset: Ruleset, poses: Poses, weights: Mapping[str, int], attack: Attack) -> None:
        self._ruleset = ruleset
        self._poses = poses
        self._weights = weights
        self._attack = attack
        self._waste = np.zeros(len(poses.shapes), np.int32)
        self._waste[poses.is_t] = weights.get("wasted_t", 0)
        self._waste[poses.is_i] = weights.get("wasted_i", 0)

    def grown(self, lines: Lines, landings: Landings, pieces_to_come: int) -> Grown:
        """`landings.stack` says which of the lines each piece lands on."""
        parents = landings.stack
        stacks = self._poses.placed(lines.stacks, landings)
        # Few landings clear anything, so all are first treated as if they did not.
        rising = np.minimum(lines.waiting, self._attack.most_rising)
        earned = lines.earned + rising * self._weights.get("rows_risen", 0)
        after = Lines(
            stacks,
            lines.spare.take(parents),
            lines.was_difficult.take(parents),
            np.zeros(len(parents), np.int32),
            (lines.waiting - rising).take(parents),
            (lines.risen + rising).take(parents),
            earned.take(parents),
            lines.first.take(parents),
        )
        is_above = landings.y >= (self._ruleset.size.height - lines.risen).take(parents)
        after.earned[is_above] += DEADLY
        if gap_weight := self._weights.get("gaps_under"):
            pieces = stacks ^ lines.stacks.take(parents, axis=1)
            after.earned[:] += total(count(pieces >> 1 & ~stacks)).astype(np.int32) * gap_weight
        full = full_rows(stacks)
        grown = Grown(after, count(full), np.zeros(len(parents), np.int8))
        if (clearing := np.flatnonzero(full != 0)).size:
            self._clear(grown, clearing, lines, landings, pieces_to_come)
        is_wasted = (grown.rows < self._ruleset.points.difficult_rows) & (grown.spins != FULL_SPIN)
        after.earned[:] += self._waste.take(self._poses.shape_of(landings.pose)) * is_wasted
        after.earned[:] += landings.y.astype(np.int32) * self._weights.get("landing_height", 0)
        return grown

    def _clear(
        self, grown: Grown, which: Numbers, lines: Lines, landings: Landings, pieces_to_come: int
    ) -> None:
        """Put right the entries of the landings that clear rows."""
        landings = landings.picked(which)
        before, after = lines.picked(landings.stack), grown.lines
        rows, spins = grown.rows.take(which), self._poses.spins(lines.stacks, landings)
        stacks = after.stacks.take(which, axis=1)
        stacks = without_rows(stacks, full_rows(stacks))
        is_all_clear = ~stacks.any(axis=0) & (before.risen == 0)
        is_difficult = (rows >= self._ruleset.points.difficult_rows) | (spins != NO_SPIN)
        attack = self._attack
        tables = (attack.plain, attack.mini_spin, attack.full_spin)
        sent = np.choose(spins, [np.take(table, rows - 1, mode="clip") for table in tables])
        sent += np.take(attack.combo, before.streak, mode="clip")
        sent += attack.back_to_back * (is_difficult & before.was_difficult) + attack.all_clear * is_all_clear
        cancelled = np.minimum(before.waiting, sent)

        def features() -> Features:
            yield "rows_sent", sent
            yield "haste", sent * pieces_to_come
            yield "spike", np.minimum(sent, _BIGGEST_SPIKE) ** 2
            yield "rows_cancelled", cancelled
            yield "all_clear", is_all_clear
            yield "combo", np.minimum(before.streak, _LONGEST_COMBO)
            yield "back_to_back_lost", before.was_difficult & ~is_difficult
            yield "mini_spin", spins == MINI_SPIN
            plain, spun = rows * (spins == NO_SPIN), rows * (spins == FULL_SPIN)
            for many, name in enumerate(("single", "double", "triple"), 1):
                yield name, plain == many
                yield f"spin_{name}", spun == many
            yield "quad", plain >= 4

        grown.spins[which] = spins
        after.stacks[:, which] = stacks
        after.was_difficult[which] = is_difficult
        after.streak[which] = before.streak + 1
        after.waiting[which] = before.waiting - cancelled
        after.risen[which] = before.risen
        after.earned[which] = before.earned + weighed(features(), self._weights, len(which))
