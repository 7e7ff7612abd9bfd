"""The twelve landmarks in the order that they are built, and what each costs.

docs/journey.md has the arithmetic behind the prices.
"""

from typing import NamedTuple

from blockwell.i18n import N_

BLOCKS_A_STAR = 10
"""What a star pays at the first landmark. At the second it pays twice this, and so on."""


class Site(NamedTuple):
    """A landmark's price and its words. Pass the words through `_` where they are shown."""

    key: str
    price: int
    title: str
    is_built: str
    comes_alive: str


SITES = (
    Site(
        "footbridge",
        300,
        N_("Footbridge"),
        N_("The footbridge is built!"),
        N_("The first people have come over the water."),
    ),
    Site("ferry", 700, N_("Ferry"), N_("The ferry is built!"), N_("It sails round the lake all day.")),
    Site(
        "lighthouse",
        1_300,
        N_("Lighthouse"),
        N_("The lighthouse is built!"),
        N_("Its lamp sweeps the lake, and shows best by night."),
    ),
    Site("market", 2_000, N_("Market"), N_("The market is built!"), N_("The stalls are open for trade.")),
    Site("farm", 3_000, N_("Farm"), N_("The farm is built!"), N_("The animals have moved in.")),
    Site(
        "windmill", 4_000, N_("Windmill"), N_("The windmill is built!"), N_("Its sails have begun to turn.")
    ),
    Site("chapel", 5_200, N_("Chapel"), N_("The chapel is built!"), N_("Its bell swings in the tower.")),
    Site("viaduct", 6_400, N_("Viaduct"), N_("The viaduct is built!"), N_("A train now crosses the river.")),
    Site(
        "observatory",
        7_600,
        N_("Observatory"),
        N_("The observatory is built!"),
        N_("Its telescope searches the sky."),
    ),
    Site(
        "clock-tower",
        8_800,
        N_("Clock tower"),
        N_("The clock tower is built!"),
        N_("Its hands have begun to go round."),
    ),
    Site("balloon", 9_700, N_("Balloon"), N_("The balloon is built!"), N_("It rises over the rooftops.")),
    Site(
        "castle",
        11_000,
        N_("Castle"),
        N_("The castle is built!"),
        N_("Its flags fly over a finished village."),
    ),
)


def star_pay(stage: int) -> int:
    """Return how many blocks one star pays at this landmark, which is counted from 0."""
    return BLOCKS_A_STAR * (stage + 1)
