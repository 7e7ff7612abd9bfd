"""Makes models/village: the land and the twelve landmarks. Run it as: python models/source/make_village.py"""

from pathlib import Path

import numpy as np
from village.balloon import balloon
from village.castle import castle
from village.chapel import chapel
from village.clock_tower import clock_tower
from village.farm import farm
from village.ferry import ferry
from village.footbridge import footbridge
from village.land import make_land, with_footings
from village.lighthouse import lighthouse
from village.market import market
from village.observatory import observatory
from village.viaduct import viaduct
from village.windmill import windmill

from blockwell.store.village import arrays_of
from blockwell.valley.noise import Field

FOLDER = Path(__file__).parents[1] / "village"
BUILDERS = (
    footbridge,
    ferry,
    lighthouse,
    market,
    farm,
    windmill,
    chapel,
    viaduct,
    observatory,
    clock_tower,
    balloon,
    castle,
)


def village_files() -> dict[str, dict[str, Field]]:
    """Return the arrays of each file, by the file's name."""
    land = make_land()
    landmarks = [build(land) for build in BUILDERS]
    return {"land": {"blocks": with_footings(land, landmarks)}} | {
        each.key: arrays_of(each) for each in landmarks
    }


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, arrays in village_files().items():
        np.savez_compressed(FOLDER / f"{name}.npz", allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
