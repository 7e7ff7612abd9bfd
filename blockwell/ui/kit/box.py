"""A rectangle on the overlay, whose origin is the middle of the window and whose y runs down."""

from typing import NamedTuple

from blockwell.scene.base.layout import Rect


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def foot(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def cell(self, column: int, columns: int, row: int = 0, rows: int = 1) -> "Box":
        width, height = self.width / columns, self.height / rows
        return Box(self.x + column * width, self.y + row * height, width, height)

    def in_pixels(self, zoom: float) -> Rect:
        return Rect(
            self.x * zoom, -(self.y + self.height) * zoom, (self.x + self.width) * zoom, -self.y * zoom
        )

    def grown(self, margin: float) -> "Box":
        return Box(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def overlaps(self, other: "Box") -> bool:
        return self.x < other.right and other.x < self.right and self.y < other.foot and other.y < self.foot
