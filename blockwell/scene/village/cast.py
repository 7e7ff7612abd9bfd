"""Finds which of the village's figures show in a picture, and where."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from blockwell.scene.base.areas import Area, covering, without_all
from blockwell.scene.world.sight import Sight
from blockwell.village.figures import Figure, Route

SHORT_WALK = 15_000
"""A figure whose route stays within so many pixels is not followed along it."""
PIXELS_A_COPY = 5000
"""Copying one more area costs about as much as making another this much larger."""


class Cast(NamedTuple):
    """The figures that may show for a while."""

    sides: dict[Area, list[int]]
    """Those on each side of the tower. Much of them would lie behind it, so a side is drawn by itself."""
    ground: list[Area]
    """Areas that hold all that shows of them, and leave out the well and the boards."""

    @property
    def numbers(self) -> set[int]:
        return set(chain(*self.sides.values()))


class Casting:
    """Gives the cast of one picture for any stretch of time."""

    def __init__(self, sight: Sight, figures: Mapping[int, Figure]) -> None:
        self._projection = sight.projection
        self._shelters = sight.shelters.all
        self._sides = _sides(sight)
        self._travellers: dict[int, Figure] = {}
        staying = {}
        for number, figure in figures.items():
            area = sight.projection.pixels_round(figure.box())
            if area.is_empty or not without_all(area, self._shelters):
                continue
            if isinstance(figure.motion, Route) and area.pixels > SHORT_WALK:
                self._travellers[number] = figure
            else:
                staying[number] = area
        self.is_empty = not (staying or self._travellers)
        self._staying = {
            side: [n for n, area in staying.items() if side.overlaps(area)] for side in self._sides
        }
        self._ground = self._unsheltered(covering(staying.values(), PIXELS_A_COPY))

    def cast(self, start: float, end: float) -> Cast:
        sides = {side: list(numbers) for side, numbers in self._staying.items()}
        ground = list(self._ground)
        for number, figure in self._travellers.items():
            area = self._projection.pixels_round(figure.box(start, end))
            parts = [] if area.is_empty else self._unsheltered([area])
            ground += parts
            for side, numbers in sides.items():
                if any(map(side.overlaps, parts)):
                    numbers.append(number)
        return Cast({side: sorted(numbers) for side, numbers in sides.items() if numbers}, ground)

    def _unsheltered(self, areas: Iterable[Area]) -> list[Area]:
        return [part for area in areas for part in without_all(area, self._shelters)]


def _sides(sight: Sight) -> list[Area]:
    """Return the columns beside the towers, and what is above and below each tower."""
    (width, height), towers = sight.size, sight.shelters.towers
    columns = [Area(max(tower.left, 0), 0, min(tower.right, width), height) for tower in towers]
    rest = [part for column, tower in zip(columns, towers, strict=True) for part in column.without(tower)]
    return [*without_all(Area(0, 0, width, height), columns), *rest]
