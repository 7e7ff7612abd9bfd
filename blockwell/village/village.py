"""The valley in which the landmarks are raised."""

from collections.abc import Sequence

import numpy as np

from blockwell.valley.blocks import AS_PLACEABLE, IS_GROUND, Block, Volume
from blockwell.valley.noise import Field
from blockwell.valley.world import Valley, top_blocks
from blockwell.village.landmarks import Landmark
from blockwell.village.progress import Standing


def bare_heights(land: Volume) -> Field:
    """Return how many blocks of ground each column has, without its trees and houses."""
    return top_blocks(IS_GROUND[land]) + 1


class Village:
    """Writes the landmarks into the village's valley, as far as they have been paid for.

    Their boxes are the valley's `sites`, in which no player can build. So each can be written afresh from
    the progress, whatever the valley's file held.
    """

    def __init__(self, valley: Valley, land: Volume, landmarks: Sequence[Landmark]) -> None:
        self.valley = valley
        self.landmarks = landmarks
        self.built = 0
        """How many landmarks stand finished in the valley."""
        self._land = land

    def finish_up_to(self, built: int) -> None:
        """Write the landmarks that have been finished since last time, and leave the next one as it is."""
        for landmark in self.landmarks[self.built : built]:
            self._write(self.valley, landmark, np.where(landmark.loose, np.uint8(Block.AIR), landmark.blocks))
        self.built = max(self.built, built)

    def raise_to(self, standing: Standing) -> None:
        """Write every site. A changed valley must be painted again, so this is not for the middle of play."""
        self.built = 0
        self.finish_up_to(standing.built)
        for stage, landmark in enumerate(self.landmarks[standing.built :], standing.built):
            self._write(self.valley, landmark, landmark.laid(standing.cells_of(stage, len(landmark.order))))

    def at_rest(self) -> Valley:
        """Return a copy in which sails and boats are blocks again, for a file that cannot hold figures."""
        valley = self.valley.copy()
        for landmark in self.landmarks[: self.built]:
            self._write(valley, landmark, landmark.blocks)
        return valley

    def stamp_of(self, stage: int) -> Volume:
        return AS_PLACEABLE[self.landmarks[stage].blocks]

    def _write(self, valley: Valley, landmark: Landmark, blocks: Volume) -> None:
        valley.write(landmark.box, np.where(blocks, blocks, self._land[landmark.box.slices]))
