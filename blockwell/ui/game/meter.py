"""The pips that show the rows of garbage that wait."""

from blockwell.ui.kit.box import Box
from blockwell.ui.kit.sheet import Sheet


def garbage_pip(sheet: Sheet, box: Box, place: int, waiting: int, travelling: int) -> None:
    """Draw the pip of one row, counted from the floor. It is hollow while that row is still on its way."""
    colours = sheet.colours
    sheet.plate(*box, colours.threat if place < waiting else colours.grid)
    if waiting - travelling <= place < waiting:
        sheet.plate(*box.grown(-2), colours.shadow)
