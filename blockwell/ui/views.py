from blockwell.rules.ruleset import Ruleset
from blockwell.scene.art import Art
from blockwell.scene.backdrop import Backdrop
from blockwell.scene.stage import Stage
from blockwell.ui.game_view import GameView
from blockwell.ui.pit_view import PitView
from blockwell.ui.view import View


def view_for(
    stage: Stage, art: Art, backdrop: Backdrop, ruleset: Ruleset, seat: int = 0, seats: int = 1
) -> View:
    if ruleset.size.is_pit:
        return PitView(stage, art, backdrop, ruleset)
    return GameView(stage, art, backdrop, ruleset, seat, seats)
