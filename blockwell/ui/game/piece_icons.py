"""A small picture of a pit's piece, lying as it would on the screen."""

from collections.abc import Sequence

from blockwell.formats.colour import Colour
from blockwell.rules.shapes import Cell
from blockwell.ui.kit.sheet import Sheet

_FACES = (
    ((0, 1, 0), ((0, 1, 0), (1, 1, 0), (1, 1, 1), (0, 1, 1)), 1.0),
    ((0, 0, -1), ((0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)), 0.68),
    ((1, 0, 0), ((1, 0, 0), (1, 0, 1), (1, 1, 1), (1, 1, 0)), 0.5),
)
_AXES = {"shaft": ((-0.4, 0.5), (0, 0.95)), "side": ((0, 1), (0.5, 0.4))}
"""For each camera, the directions of height and of depth on the screen.

The face towards the camera stays square, which keeps it crisp.
"""
SEAM = 0.13


def draw_solid(
    sheet: Sheet,
    cells: Sequence[Cell],
    quarters: int,
    camera: str,
    box: tuple[float, float, float, float],
    colour: Colour,
    largest: float,
) -> None:
    """Draw a piece as the camera sees it after `quarters` quarter turns round the pit.

    `box` is the x and y of the picture's middle, and the width and height that it may take.
    """
    for _ in range(quarters % 4):
        cells = [(z, y, -x) for x, y, z in cells]
    (y_across, y_up), (z_across, z_up) = _AXES[camera]

    def seen(x: int, y: int, z: int) -> tuple[float, float]:
        return x + y * y_across + z * z_across, -y * y_up - z * z_up

    faces = [
        ([seen(x + i, y + j, z + k) for i, j, k in corners], shade)
        for x, y, z in sorted(cells, key=lambda cell: (cell[1], -cell[2], cell[0]))
        for (dx, dy, dz), corners, shade in _FACES
        if (x + dx, y + dy, z + dz) not in cells
    ]
    xs, ys = zip(*(corner for corners, _ in faces for corner in corners), strict=True)
    size = min(largest, box[2] / (max(xs) - min(xs)), box[3] / (max(ys) - min(ys)))
    left, top = box[0] - (min(xs) + max(xs)) / 2 * size, box[1] - (min(ys) + max(ys)) / 2 * size
    for corners, shade in faces:
        points = [(left + x * size, top + y * size) for x, y in corners]
        x0, y0 = (points[0][0] + points[2][0]) / 2, (points[0][1] + points[2][1]) / 2
        sheet.shape(points, colour.times(shade * 0.45), [1] * 4)
        sheet.shape(
            [(x + (x0 - x) * SEAM, y + (y0 - y) * SEAM) for x, y in points], colour.times(shade), [1] * 4
        )
