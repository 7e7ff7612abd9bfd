"""The bar at the foot of the valley: the tools, and under them the blocks or the stamps."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from blockwell.formats.theme import Theme
from blockwell.ui.kit.fonts import Style
from blockwell.ui.kit.key_help import Cap, cap_label
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet
from blockwell.ui.kit.widgets import framed_board
from blockwell.ui.valley.icons import block_icon, icon, thumbnail
from blockwell.valley.blocks import Block, Volume

WIDEST, SIDE_MARGIN, FOOT_MARGIN, PADDING = 896, 14, 14, 3
ROW_HEIGHT = 44
BUTTON_WIDTH, NARROWEST_BUTTON, STAMP_WIDTH, BLOCK_WIDTH = 56, 45, 70, 35
TINY = Style("SemiBold", 11)
COUNT = Style("Bold", 12)

T = TypeVar("T")


class Button(NamedTuple):
    action: str
    label: str
    picture: str | Volume
    """The name of a drawing, or the blocks of a stamp."""
    caps: Sequence[Cap] = ()
    is_chosen: bool = False
    is_idle: bool = False
    """Whether it has nothing to do just now."""


class Pile(NamedTuple):
    """The blocks that are paid from one colour, which share a key and a count."""

    blocks: Sequence[Block]
    caps: Sequence[Cap]
    left: int | None


class Bar(NamedTuple):
    buttons: Sequence[Button]
    piles: Sequence[Pile]
    chosen: Block | None
    stamps: Sequence[Button]
    """If there are any, they take the place of the piles."""


def bar_width(page: tuple[float, float]) -> float:
    return min(WIDEST, page[0] - 2 * (SIDE_MARGIN + PADDING))


def room_for_stamps(page: tuple[float, float]) -> int:
    across = int(bar_width(page) // STAMP_WIDTH)
    return across if across >= 8 else 2 * across


def draw_bar(sheet: Sheet, theme: Theme, page: tuple[float, float], bar: Bar) -> float:
    """Draw the bar, in as many rows as the window needs, and return the y of its top."""
    width = bar_width(page)
    fits_a_row = width / len(bar.buttons) >= NARROWEST_BUTTON
    button_width = min(
        BUTTON_WIDTH * 2, width / (len(bar.buttons) if fits_a_row else -(-len(bar.buttons) // 2))
    )
    buttons = _rows([(each, button_width) for each in bar.buttons], width)
    # The stamps start from the left, so that a new one moves none of the others.
    stamps = _rows([(each, STAMP_WIDTH) for each in bar.stamps], width, centred=False)
    piles = (
        []
        if bar.stamps
        else _rows([(each, len(each.blocks) * BLOCK_WIDTH + 13) for each in bar.piles], width)
    )
    height = (len(buttons) + len(stamps) + len(piles)) * ROW_HEIGHT + 2 * PADDING
    left, top = round(-width / 2 - PADDING), page[1] / 2 - FOOT_MARGIN - height
    framed_board(sheet, left, top, width + 2 * PADDING, height)
    sheet.button(left - 7, top - 7, width + 2 * PADDING + 14, height + 7 + FOOT_MARGIN, "")
    y = top + PADDING
    for row in (*buttons, *stamps):
        for button, x, wide in row:
            _button(sheet, theme, button, x, y, wide)
        y += ROW_HEIGHT
    for pile_row in piles:
        for pile, x, wide in pile_row:
            _pile(sheet, theme, pile, bar.chosen, x, y, wide)
        y += ROW_HEIGHT
    return top - 7


def _rows(
    items: Sequence[tuple[T, float]], width: float, centred: bool = True
) -> list[list[tuple[T, float, float]]]:
    """Break things of given widths into rows, and return each with its x and its width."""
    rows: list[list[tuple[T, float]]] = []
    for item in items:
        if not rows or sum(wide for _thing, wide in rows[-1]) + item[1] > width + 0.5:
            rows.append([])
        rows[-1].append(item)
    placed: list[list[tuple[T, float, float]]] = []
    for row in rows:
        x = -(sum(wide for _thing, wide in row) if centred else width) / 2
        placed.append([])
        for thing, wide in row:
            placed[-1].append((thing, x, wide))
            x += wide
    return placed


def _button(sheet: Sheet, theme: Theme, button: Button, x: float, y: float, width: float) -> None:
    colours = sheet.colours
    sheet.button(x, y, width, ROW_HEIGHT, button.action)
    ink, second = colours.text, colours.label
    if button.is_chosen:
        sheet.plate(x + 1, y + 1, width - 2, ROW_HEIGHT - 2, colours.accent, cut=4)
        ink, second = colours.on_accent, colours.accent_shade
    elif button.is_idle:
        ink = second = colours.label.towards(colours.panel, 0.4)
    if isinstance(button.picture, str):
        # In a narrow button the picture moves over, to leave room for the key.
        icon(
            sheet,
            button.picture,
            x + (max(width / 2, 28) if button.caps else width / 2),
            y + 16,
            2,
            ink,
            second,
        )
    else:
        thumbnail(sheet, theme, button.picture, x + width / 2, y + 16, 22)
    sheet.text(button.label, x + width / 2, y + 35, TINY, ink, room=width - 5)
    for cap in button.caps:
        if len(label := cap_label(sheet, cap)) <= 2:
            sheet.text(label, x + 5, y + 10, TINY, ink if button.is_chosen else second, LEFT, 12)


def _pile(
    sheet: Sheet, theme: Theme, pile: Pile, chosen: Block | None, x: float, y: float, width: float
) -> None:
    colours = sheet.colours
    sheet.plate(x + 1, y + 1, width - 2, ROW_HEIGHT - 2, colours.grid, cut=4)
    for place, block in enumerate(pile.blocks):
        left = x + 10 + place * BLOCK_WIDTH
        start = left if place else x + 3
        wide = left + BLOCK_WIDTH - start
        sheet.button(start - 3, y, wide + 6, ROW_HEIGHT, f"take {block.word}")
        if block is chosen:
            sheet.plate(start - 3, y + 1, wide + 6, ROW_HEIGHT - 2, colours.accent, cut=4)
            sheet.plate(start, y + 4, wide, ROW_HEIGHT - 8, colours.grid, cut=2)
        middle = y + (23 if pile.left is None else 17)
        block_icon(sheet, theme, block, left + BLOCK_WIDTH / 2, middle, 11, 0.5 if pile.left == 0 else 0)
    for cap in pile.caps:
        sheet.text(cap_label(sheet, cap), x + 6, y + 11, TINY, colours.label, LEFT, 10)
    if pile.left is not None:
        ink = colours.text if pile.left else colours.label
        sheet.text(f"{pile.left:,}", x + width - 8, y + 34, COUNT, ink, RIGHT, width - 14)
