"""Rectangles of the window, in whole pixels from its bottom left."""

from collections.abc import Iterable
from typing import NamedTuple

PIXELS_A_PASS = 20_000
"""Drawing one more area costs about as much as making another this much larger."""


class Area(NamedTuple):
    left: int
    bottom: int
    right: int
    top: int

    @property
    def pixels(self) -> int:
        return (self.right - self.left) * (self.top - self.bottom)

    @property
    def is_empty(self) -> bool:
        return self.left >= self.right or self.bottom >= self.top

    def overlaps(self, other: "Area") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.bottom < other.top
            and other.bottom < self.top
        )

    def joined(self, other: "Area") -> "Area":
        return Area(
            min(self.left, other.left),
            min(self.bottom, other.bottom),
            max(self.right, other.right),
            max(self.top, other.top),
        )

    def within(self, other: "Area") -> "Area":
        return Area(
            max(self.left, other.left),
            max(self.bottom, other.bottom),
            min(self.right, other.right),
            min(self.top, other.top),
        )

    def shrunk(self, pixels: int) -> "Area":
        return Area(self.left + pixels, self.bottom + pixels, self.right - pixels, self.top - pixels)

    def shares_of(self, size: tuple[int, int]) -> tuple[float, float, float, float]:
        """Return its left, right, bottom and top as a scissor takes them."""
        return self.left / size[0], self.right / size[0], self.bottom / size[1], self.top / size[1]

    def without(self, other: "Area") -> list["Area"]:
        """Return the parts of this area that lie below, above and beside the other."""
        if not self.overlaps(other):
            return [self]
        bottom, top = max(self.bottom, other.bottom), min(self.top, other.top)
        parts = (
            Area(self.left, self.bottom, self.right, bottom),
            Area(self.left, top, self.right, self.top),
            Area(self.left, bottom, other.left, top),
            Area(other.right, bottom, self.right, top),
        )
        return [part for part in parts if not part.is_empty]


def without_all(area: Area, others: Iterable[Area]) -> list[Area]:
    parts = [area]
    for other in others:
        parts = [rest for part in parts for rest in part.without(other)]
    return parts


def covering(areas: Iterable[Area], pixels_an_area: int = PIXELS_A_PASS) -> list[Area]:
    """Return a few areas that cover all of these. One area fewer is worth so many more pixels.

    No two overlap, or whatever is see-through would be drawn twice there.
    """
    merged: list[Area] = []
    for area in _largest_first(areas):
        for place, other in enumerate(merged):
            both = other.joined(area)
            if both.pixels <= other.pixels + area.pixels + pixels_an_area:
                merged[place] = both
                break
        else:
            merged.append(area)
    apart: list[Area] = []
    for area in _largest_first(merged):
        apart += without_all(area, apart)
    return apart


def _largest_first(areas: Iterable[Area]) -> list[Area]:
    return sorted(areas, key=lambda area: area.pixels, reverse=True)
