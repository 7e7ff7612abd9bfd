"""The board on which a player chooses whom to aim at."""

from collections.abc import Sequence

from blockwell.i18n import N_, _
from blockwell.play.entries import AimRule
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.fonts import BODY, SMALL
from blockwell.ui.kit.key_help import Cap, caps_width, key_caps
from blockwell.ui.kit.sheet import Sheet
from blockwell.ui.kit.widgets import board_label, framed_board

AIMS: dict[AimRule, tuple[str, str]] = {
    "random": (N_("Random"), N_("Each attack goes to a well that is picked by chance.")),
    "tallest": (N_("Tallest"), N_("Your attacks go to the well that is nearest to full.")),
    "attacker": (N_("Attacker"), N_("Your attacks go to whoever attacked you last.")),
    "leader": (N_("Leader"), N_("Your attacks go to whoever has sent the most rows.")),
}
"""The rules that a person can choose, each with its name and what it does."""


def draw_aim_board(
    sheet: Sheet, box: Box, aim: AimRule | int, caps: Sequence[Cap], person: int, target: str = ""
) -> None:
    """A click on a rule gives "aim PERSON RULE". The `target` is named where its well does not show it."""
    colours = sheet.colours
    inner = Box(box.x + 6, box.y + 14 * box.width / 110, box.width - 12, box.height - 20 * box.width / 110)
    framed_board(sheet, *inner)
    lines = len(AIMS) + 2 + bool(target)
    middle, room = inner.middle[0], inner.width - 8
    board_label(sheet, _("Aim at"), middle, inner.cell(0, 1, 0, lines).middle[1] + 1, room)
    # In a small window all four are set equally small, to fit the widest of them and the height of a button.
    widths = {rule: sheet.fonts.width(_(name), BODY) for rule, (name, _about) in AIMS.items()}
    squeeze = min((room - 4) / max(widths.values()), (inner.height / lines - 4) / sheet.fonts.size(BODY))
    for line, (rule, (name, _about)) in enumerate(AIMS.items(), 1):
        x, y, width, height = inner.cell(0, 1, line, lines)
        sheet.button(x, y, width, height, f"aim {person} {rule}")
        sheet.plate(
            x + 4, y + 2, width - 8, height - 4, colours.accent if rule == aim else colours.grid, cut=3
        )
        ink = colours.on_accent if rule == aim else colours.text
        sheet.text(_(name), middle, y + height / 2, BODY, ink, room=widths[rule] * squeeze)
    if target:
        sheet.text(
            target, middle, inner.cell(0, 1, lines - 2, lines).middle[1], SMALL, colours.accent, room=room
        )
    key_caps(
        sheet, caps, middle - caps_width(sheet, caps) / 2, inner.cell(0, 1, lines - 1, lines).middle[1] - 1
    )
