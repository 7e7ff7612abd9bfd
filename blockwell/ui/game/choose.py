"""Chooses the kind of view that suits a ruleset."""

from blockwell.rules.ruleset import Ruleset
from blockwell.scene.backdrop.backdrop import Backdrop
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.stage import Stage
from blockwell.ui.game.pit_view import PitView
from blockwell.ui.game.view import View
from blockwell.ui.game.well_view import WellView


def view_for(
    stage: Stage, assets: Assets, backdrop: Backdrop, ruleset: Ruleset, seat: int = 0, seats: int = 1
) -> View:
    if ruleset.size.is_pit:
        return PitView(stage, assets, backdrop, ruleset, seat, seats)
    return WellView(stage, assets, backdrop, ruleset, seat, seats)
