"""What each line is worth as it stands."""

from collections.abc import Mapping

import numpy as np

from blockwell.bots.batch.all_clears import nearness
from blockwell.bots.batch.columns import (
    ROWS,
    Bits,
    Numbers,
    full_rows,
    highest,
    without_rows,
)
from blockwell.bots.batch.features import Features, middle_of, shape_features, weighed
from blockwell.bots.batch.landings import Poses
from blockwell.bots.batch.lines import DEADLY, Lines
from blockwell.bots.batch.slots import Slots, slots_in
from blockwell.rules.ruleset import Ruleset

_LONGEST_COMBO = 4


class Scorer:
    """Scores in parts, so that a search can let a frame pass between them."""

    def __init__(self, ruleset: Ruleset, poses: Poses, weights: Mapping[str, int]) -> None:
        self._height = ruleset.size.height
        self._lowest_spawn = min(shape.spawn[1] for shape in poses.shapes)
        self._weights = weights
        self._builds_slots = poses.can_tuck and poses.is_t.any() and bool(weights.get("double_slot_2"))
        sizes = {len(shape.facings[0].cells) for shape in poses.shapes}
        self._piece_size = max(sizes)
        self._near_all_clear = weights.get("near_all_clear", 0) if len(sizes) == 1 else 0
        # The entry at the end is the one that NO_PIECE finds.
        self._is_t, self._is_i = np.append(poses.is_t, False), np.append(poses.is_i, False)

    def after_spins(self, lines: Lines, wait_for_t: int) -> tuple[Numbers, Bits]:
        """Score all but the shape of each stack, and return the stacks as their ready spins will leave them.

        `wait_for_t` is how many pieces will come before the next T.
        """
        many = len(lines.first)
        top, middle = highest(lines.stacks), highest(middle_of(lines.stacks))
        scores: Numbers = lines.earned + weighed(self._features(lines, top, middle), self._weights, many)
        scores[(middle + lines.risen > self._lowest_spawn) | (top > ROWS - 4)] += DEADLY

        stacks, which = lines.stacks, np.arange(many)
        if self._builds_slots:
            looked_at, stacks = stacks, stacks.copy()
            # One spin may lay open the slot for a second.
            for is_second in (False, True):
                slots = slots_in(looked_at)
                which = which.take(slots.stack)
                waits = ~self._is_t.take(lines.spare.take(which)) * wait_for_t
                scores[which] += weighed(_slot_features(slots, is_second, waits), self._weights, len(which))
                ready = np.flatnonzero(slots.rows >= 2)
                which = which.take(ready)
                if not which.size:
                    break
                filled = slots.filled.take(ready, axis=1)
                looked_at = stacks[:, which] = without_rows(filled, full_rows(filled))
        return scores, stacks

    def shapes(self, stacks: Bits) -> Numbers:
        return weighed(shape_features(stacks), self._weights, stacks.shape[1])

    def hopes(self, stacks: Bits, risen: Numbers) -> Numbers:
        """Score the chance of an all clear, which garbage that has risen puts an end to."""
        if not self._near_all_clear:
            return np.zeros(len(risen), np.int32)
        return np.where(risen == 0, nearness(stacks, self._piece_size) * self._near_all_clear, 0)

    def _features(self, lines: Lines, top: Numbers, middle: Numbers) -> Features:
        threat = lines.risen + lines.waiting
        yield "height", top
        yield "high_stack", np.maximum(top + threat - self._height // 2, 0) ** 2
        yield "high_middle", np.maximum(middle + threat - self._height * 3 // 5, 0) ** 2
        yield "rows_waiting", lines.waiting
        yield "back_to_back", lines.was_difficult
        yield "combo_going", np.minimum(lines.streak, _LONGEST_COMBO)
        yield "held_t", self._is_t.take(lines.spare)
        yield "held_i", self._is_i.take(lines.spare)


def _slot_features(slots: Slots, is_second: bool, waits: Numbers) -> Features:
    is_double, is_ready = ~slots.is_triple, slots.rows >= 2
    yield "double_slot_0", is_double & (slots.rows == 0)
    yield "double_slot_1", is_double & (slots.rows == 1)
    yield "double_slot_2", is_double & is_ready
    yield "triple_slot_1", slots.is_triple & ~is_ready
    yield "triple_slot_2", slots.is_triple & (slots.rows == 2)
    yield "triple_slot_3", slots.is_triple & (slots.rows == 3)
    if is_second:
        yield "second_slot", is_ready
    else:
        yield "wait_for_t", is_ready * waits
