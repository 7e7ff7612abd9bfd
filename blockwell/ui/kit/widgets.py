"""The rows and the framed board of which every menu is made."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from blockwell.formats.colour import Colour
from blockwell.ui.kit.fonts import BODY, HEADING, LABEL, SMALL, Style
from blockwell.ui.kit.key_help import Cap, Hint, caps_width, key_caps
from blockwell.ui.kit.panels import Panel
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet
from blockwell.ui.kit.timber import POST, hanging_board, plank

ROW = Style("Bold", 17)
LEAST_SQUEEZE = 0.75
ROW_HEIGHT, TITLE_HEIGHT, FOOTER_HEIGHT, HELP_LINE, MORE_HEIGHT = 40, 62, 40, 20, 14
WIDTH, ASIDE_WIDTH, MARGIN, GAP = 440, 290, 20, 40
VALUE_WIDTH = 184
WELL_CLEARANCE = 165
"""Whatever keeps this far from the window's middle leaves a flat well clear."""
NARROWEST_ASIDE = 320
FEWEST_ROWS, MOST_HELP_LINES = 3, 6


class Row(NamedTuple):
    """One row of a menu: a command if it has `run`, or a setting if it has `step`."""

    says: str
    run: Callable[[], object] | None = None
    action: str = ""
    """The action whose key is a shortcut to this row, if there is one."""
    value: str = ""
    step: Callable[[int], object] | None = None
    """Changes the value by one step, up or down."""
    help: str = ""
    caps: Sequence[Cap] = ()
    swatch: Colour | None = None
    warns: bool = False
    set_number: Callable[[int], object] | None = None
    """Takes a number that was typed into the row, if it lets the player type one."""


def button_plate(sheet: Sheet, x: float, y: float, width: float, height: float, chosen: bool) -> Colour:
    """Draw the face of a row or a button, and return the colour for its words."""
    colours = sheet.colours
    if chosen:
        # The dark edge marks the choice for those who cannot tell it by its colour.
        sheet.plate(x - 2, y - 2, width + 4, height + 6, colours.accent_shade, cut=6)
    else:
        sheet.plate(x, y + 3, width, height, colours.rule, cut=5)
    sheet.plate(x, y, width, height, colours.accent if chosen else colours.grid, cut=5)
    return colours.on_accent if chosen else colours.text


def row_widget(sheet: Sheet, row: Row, place: int, x: float, y: float, width: float, chosen: bool) -> None:
    colours = sheet.colours
    middle, right = y + 17, x + width - 10
    sheet.button(x, y - 3, width, ROW_HEIGHT, f"choose {place}")
    ink = button_plate(sheet, x, y, width, 33, chosen)
    if chosen:
        sheet.plate(x + 9, middle - 4, 8, 8, ink, cut=1)
    if row.step:
        left = right - min(VALUE_WIDTH, width * 0.5)
        for action, tip, way in (("less", left, -1), ("more", right, 1)):
            arrow(sheet, tip - way * 8, middle, way, 0, ink if chosen else colours.label)
            sheet.button(tip - way * 8 - 18, y - 3, 36, ROW_HEIGHT, f"{action} {place}")
        if row.swatch:
            sheet.plate(left + 18, middle - 10, 20, 20, colours.on_accent, cut=3)
            sheet.plate(left + 20, middle - 8, 16, 16, row.swatch, cut=2)
        start = left + (42 if row.swatch else 18)
        sheet.text(row.value, (start + right - 18) / 2, middle, BODY, ink, room=right - 18 - start)
        right = left
    elif row.caps:
        right -= caps_width(sheet, row.caps)
        key_caps(sheet, row.caps, right, middle - 1, inverse=chosen)
    elif row.value:
        room = max(width / 2, width - sheet.fonts.width(row.says, ROW) - 56)
        right -= sheet.text(row.value, right - 4, middle, SMALL, ink, RIGHT, room) + 4
    label = f"! {row.says}" if row.warns else row.says
    sheet.text(label, x + 24, middle, ROW, ink, LEFT, right - x - 32)


def big_button(
    sheet: Sheet,
    row: Row,
    place: int,
    box: tuple[float, float, float, float],
    chosen: bool,
    style: Style = ROW,
) -> None:
    """Draw a command as a button in a box of x, y, width and height, with its key if it has one."""
    x, y, width, height = box
    sheet.button(x, y, width, height + 4, f"choose {place}")
    ink = button_plate(sheet, x, y, width, height, chosen)
    right = x + width - 10
    if row.caps:
        right -= caps_width(sheet, row.caps)
        key_caps(sheet, row.caps, right, y + height / 2 - 1, inverse=chosen)
    sheet.text(row.says, x + 14, y + height / 2, style, ink, LEFT, right - x - 20)


def arrow(sheet: Sheet, x: float, y: float, dx: int, dy: int, colour: Colour) -> None:
    tip = (x + dx * 5, y + dy * 5)
    wings = [(x - dx * 3 + side * dy * 6, y - dy * 3 + side * dx * 6) for side in (-1, 1)]
    sheet.shape([tip, *wings, tip], colour, [1] * 4)


def _squeeze(sheet: Sheet, hints: Sequence[Hint], width: float) -> float:
    """Return the share of their size at which the hints' words fit on one line."""
    spare = width - sum(caps_width(sheet, hint.caps) + 20 for hint in hints) + 14
    return min(1, spare / sum(sheet.fonts.width(hint.does, SMALL) for hint in hints))


def footer(sheet: Sheet, hints: Sequence[Hint], x: float, y: float, width: float) -> None:
    """Draw a line of hints that say what the keys do. Each hint can be clicked.

    If the words would be too small to read, the first hints are left out, since they are the most obvious.
    """
    while len(hints) > 1 and _squeeze(sheet, hints, width) < LEAST_SQUEEZE:
        hints = hints[1:]
    squeeze = _squeeze(sheet, hints, width)
    for hint in hints:
        caps, words = caps_width(sheet, hint.caps), sheet.fonts.width(hint.does, SMALL) * squeeze
        key_caps(sheet, hint.caps, x, y)
        sheet.text(hint.does, x + caps + 6, y, SMALL, sheet.colours.text, LEFT, words)
        sheet.button(x, y - 16, caps + words + 10, 32, hint.action)
        x += caps + words + 20


def corner_hints(sheet: Sheet, size: tuple[float, float], hints: Sequence[Hint], room: float = 1e9) -> None:
    """Draw hints on a navy plate in the window's bottom left corner."""
    wanted = sum(caps_width(sheet, hint.caps) + sheet.fonts.width(hint.does, SMALL) + 20 for hint in hints)
    width = min(wanted - 12, size[0] - 48, room)
    x, y = 24 - size[0] / 2, size[1] / 2 - 26
    sheet.plate(x - 10, y - 18, width + 20, 36, sheet.colours.panel, 0.92, cut=6)
    footer(sheet, hints, x, y, width)


def board_label(sheet: Sheet, label: str, x: float, y: float, room: float) -> None:
    """Write a label in spaced capitals or, if those would have to be set too small, as it is."""
    if sheet.fonts.width(label.upper(), LABEL) * LEAST_SQUEEZE <= room:
        sheet.text(label.upper(), x, y, LABEL, sheet.colours.label, room=room)
    else:
        sheet.text(label, x, y, SMALL, sheet.colours.label, room=room)


def framed_board(sheet: Sheet, x: float, y: float, width: float, height: float) -> None:
    """Draw a navy board, for what is read in play."""
    colours = sheet.colours
    sheet.plate(x + width, y + 2, 11, height + 14, colours.shadow, 0.4)
    sheet.plate(x - 3, y + height, width + 3, 16, colours.shadow, 0.4)
    sheet.plate(x - 7, y + height - 4, width + 14, 11, colours.dark_timber, cut=4)
    # The frame is drawn in strips, since in software a covered pixel costs as much as one that shows.
    for top in (y - 7, y + height - 7):
        sheet.plate(x - 7, top, width + 14, 11, colours.timber, cut=4)
    for left in (x - 7, x + width):
        sheet.plate(left, y - 3, 7, height + 3, colours.timber)
    sheet.plate(x, y, width, height, colours.panel)


class MenuPage(NamedTuple):
    title: str
    rows: Sequence[Row]
    above: Sequence[Panel] = ()
    below: Sequence[Panel] = ()
    aside: Sequence[Panel] = ()
    """These panels get a board of their own if the window is wide enough, and otherwise go below."""
    beside_the_well: bool = False
    """Whether the board leaves the middle of a wide window clear."""
    hangs_high: bool = False
    """Whether the board's top keeps its place however long the page is."""


def draw_page(
    sheet: Sheet, size: tuple[float, float], page: MenuPage, chosen: int, first: int, hints: Sequence[Hint]
) -> int:
    """Draw a menu, scrolling its rows if they do not fit. Return the index of the first row shown."""
    with sheet.on_paper():
        return _draw_page(sheet, size, page, chosen, first, hints)


def _draw_page(
    sheet: Sheet, size: tuple[float, float], page: MenuPage, chosen: int, first: int, hints: Sequence[Hint]
) -> int:
    colours = sheet.colours
    rows = page.rows
    width = min(WIDTH, size[0] - 28)
    stands_aside = page.beside_the_well and size[0] > 2 * WIDTH
    if stands_aside:
        width = min(width, max(size[0] / 2 - WELL_CLEARANCE - 16, NARROWEST_ASIDE))
    room = width - 2 * MARGIN
    beside = bool(page.aside) and size[0] >= width + ASIDE_WIDTH + GAP + 40
    below = page.below if beside else [*page.below, *page.aside]
    helps = [sheet.fonts.wrapped(row.help, SMALL, room, MOST_HELP_LINES) if row.help else [] for row in rows]
    help_height = max(2, *map(len, helps)) * HELP_LINE + 6 if any(helps) else 0
    fixed = TITLE_HEIGHT + sum(panel.height for panel in (*page.above, *below)) + help_height + FOOTER_HEIGHT
    shown = len(rows)
    if fixed + shown * ROW_HEIGHT > size[1] - 30 and shown > FEWEST_ROWS:
        fixed += 2 * MORE_HEIGHT
        shown = max(int((size[1] - 30 - fixed) // ROW_HEIGHT), FEWEST_ROWS)
    first = min(max(first, chosen - shown + 1), chosen, len(rows) - shown)
    height = fixed + shown * ROW_HEIGHT
    whole_width = width + (ASIDE_WIDTH + GAP) if beside else width
    left, top = -whole_width // 2, -height // 2

    if page.hangs_high:
        top = min(top, -338)
    if stands_aside:
        left = max(-WELL_CLEARANCE - width, 16 - size[0] / 2)
    hanging_board(sheet, left, top, width, height, -size[1] / 2)
    x = left + MARGIN
    plank(sheet, left - POST - 4, top - 12, width + 2 * POST + 8, 56, colours.dark_timber)
    sheet.text(page.title, x + room / 2, top + 16, HEADING, colours.cap, room=room)
    y = _stack(sheet, page.above, x, top + TITLE_HEIGHT, room)
    if shown < len(rows):
        y += MORE_HEIGHT
        ends = (
            ("up", y - 9, -1, first > 0),
            ("down", y + shown * ROW_HEIGHT + 5, 1, first + shown < len(rows)),
        )
        for action, at, way, has_more in ends:
            if has_more:
                arrow(sheet, x + room / 2, at, 0, way, colours.strong)
                sheet.button(x, at - 8, room, 16, action)
    for place in range(first, first + shown):
        row_widget(sheet, rows[place], place, x, y + (place - first) * ROW_HEIGHT, room, place == chosen)
    y += shown * ROW_HEIGHT
    if shown < len(rows):
        y += MORE_HEIGHT
    for line, words in enumerate(helps[chosen]):
        ink = colours.strong if rows[chosen].warns else colours.label
        sheet.text(words, x + room / 2, y + 12 + line * HELP_LINE, SMALL, ink)
    y = _stack(sheet, below, x, y + help_height, room)
    footer(sheet, hints, x, y + 17, room)
    if beside:
        tall = sum(panel.height for panel in page.aside) + 2 * MARGIN
        aside_top = top if page.hangs_high else -tall // 2
        hanging_board(sheet, left + width + GAP, aside_top, ASIDE_WIDTH, tall, -size[1] / 2)
        _stack(sheet, page.aside, left + width + GAP + MARGIN, aside_top + MARGIN, ASIDE_WIDTH - 2 * MARGIN)
    return first


def _stack(sheet: Sheet, panels: Sequence[Panel], x: float, y: float, width: float) -> float:
    """Draw the panels one under another, and return the y below the last."""
    for panel in panels:
        panel.draw(sheet, x, y, width)
        y += panel.height
    return y
