"""The rows for the options of a match."""

from blockwell.app.app import App
from blockwell.i18n import N_, _
from blockwell.screens.settings.options import Option
from blockwell.screens.settings.settings import OptionsScreen
from blockwell.ui.kit.widgets import Row

FIRST_TO = Option(
    "match.first_to",
    N_("Wins needed"),
    N_("Rounds are played until someone has won this many."),
    (1, 2, 3, 4, 5, 7, 10, 15),
)
GARBAGE = (
    Option(
        "match.travel_ms",
        N_("Travel time"),
        N_("An attack takes this long to arrive. Until then, your own attacks can cancel it."),
        (0, 250, 500, 1000, 2000, 3000, 5000),
        N_("{value} ms"),
        {0: N_("None")},
    ),
    Option(
        "match.ragged_percent",
        N_("Messiness"),
        N_("The chance that each row of an attack has its gap in a new place."),
        (0, 10, 25, 50, 75, 100),
        N_("{value}%"),
    ),
    Option(
        "match.rubble_after_seconds",
        N_("Rubble after"),
        N_("After this long, rubble rises in every well, faster and faster, until the round ends."),
        (0, 30, 60, 120, 180, 300, 600),
        N_("{value} s"),
        {0: N_("Never")},
    ),
)


def garbage_row(app: App, table: str = "match") -> Row:
    options = [option.in_table(table) for option in GARBAGE]
    about = _("Garbage is the grey rows that an attack sends. Choose how they come.")
    return Row(_("Garbage"), lambda: app.push(OptionsScreen(app, _("Garbage"), options)), help=about)
