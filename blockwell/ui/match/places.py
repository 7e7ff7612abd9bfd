"""Where the small wells stand, on each side of the large ones."""

import math

from blockwell.ui.kit.box import Box

WIDTH, GAP, EDGE = 110, 12, 12
FLAT_HEIGHT, PIT_HEIGHT = 256, 158
ROW_GAP = 18
GRIDS = ((1, 1), (1, 2), (2, 2), (1, 3), (1, 4))
"""The columns and rows that one side may have. Of two that are as large, the earlier is taken."""


def margin_for(page_width: float, is_pit: bool) -> float:
    """Return how much of each side the large wells give up."""
    return min(134 if is_pit else 200, 0.16 * page_width)


def places_beside(
    page: tuple[float, float], taken: tuple[float, float], count: int, is_pit: bool, lift: float = 0
) -> list[Box]:
    """Return `count` boxes outside the span that is `taken`: half on the left, and then the rest."""
    height = PIT_HEIGHT if is_pit else FLAT_HEIGHT
    across = max(page[0] / 2 - max(-taken[0], taken[1]) - 12, 20)
    down = page[1] - lift - EDGE

    def scale_of(grid: tuple[int, int]) -> float:
        return min(across / (grid[0] * (WIDTH + GAP)), down / (grid[1] * (height + ROW_GAP)), 1)

    most = math.ceil(count / 2)
    columns, rows = max((grid for grid in GRIDS if grid[0] * grid[1] >= most), key=scale_of)
    scale = scale_of((columns, rows))
    step_x, step_y = (WIDTH + GAP) * scale, (height + ROW_GAP) * scale
    spare = min((across - columns * step_x) / 2, 16)
    top = page[1] / 2 - lift - rows * step_y if rows > 1 else -step_y / 2
    if is_pit:
        top = -(rows * step_y + lift) / 2 + ROW_GAP * scale * 0.8
    inner = max(-taken[0], taken[1]) + 12 + spare
    boxes = []
    for left, here in ((-inner - columns * step_x + GAP * scale, count // 2), (inner, most)):
        for place in range(here):
            row, column = divmod(place, columns)
            x, y = left + column * step_x, top + row * step_y
            boxes.append(Box(round(x), round(y), round(WIDTH * scale), round(height * scale)))
    return boxes
