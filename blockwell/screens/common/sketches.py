"""Makes the small picture of a game for a mode's card."""

import zlib

from msgspec import structs

from blockwell.analysis.deals import dealt
from blockwell.formats.colour import Colour
from blockwell.play.setup import MatchSetup
from blockwell.rules.dealing import Mulberry32
from blockwell.rules.game import Game
from blockwell.rules.shapes import Cell, Piece, Shape
from blockwell.rules.well import Well, bits_of, indices_in
from blockwell.scene.base.assets import Assets
from blockwell.ui.picker.picture import Sketch

ROWS_OF_RUBBLE = 5


def sketch_of(setup: MatchSetup, assets: Assets) -> Sketch:
    """Show how the mode starts. If that is with an empty well, show a game under way."""
    mode, size = setup.mode, setup.ruleset.size
    seed = zlib.crc32(mode.name.encode())
    setup = structs.replace(setup, seed=seed)
    # Dealing a player's own drill could take seconds, so its card shows the start before the deal.
    if mode.dealing and mode.is_shipped and not mode.dealing.winnable:
        setup = dealt(setup)
    elif mode.dealing:
        setup = setup.with_start(mode.dealing.starts[0])
    setup = structs.replace(setup, mode=structs.replace(mode, queue_ends=False))
    game, garbage = setup.new_game(0)
    if mode.rubble_timer:
        for _row in range(ROWS_OF_RUBBLE):
            garbage.receive(1, 0)
        game.well.raise_on(garbage.rise(ROWS_OF_RUBBLE, 0))
    if not (setup.outline or setup.seats[0].position.layers or mode.rubble > ROWS_OF_RUBBLE * 4):
        chance = Mulberry32(seed)
        _stack_some_pieces(game, 3 + chance.below(4) if game.well.bits else 9 + chance.below(9))
    looks = assets.looks(setup.ruleset)
    by_letter = {name[0]: look.colour for name, look in looks.items()}

    def colour_at(index: int) -> Colour:
        if size.is_pit:
            return assets.layer_look(index // size.area).colour
        return by_letter[chr(game.well.letters[index])]

    piece: dict[Cell, Colour] = {}
    if game.piece and not size.is_pit:
        row = min(max(game.well.height() + 3, size.height * 2 // 3), size.height - 1)
        lowered = game.piece.moved(0, row - game.piece.y, 0)
        piece = dict.fromkeys(lowered.cells(), looks[lowered.shape.name].colour)
    stage = setup.outline[0] if setup.outline else ()
    return Sketch(
        size,
        {size.cell(index): colour_at(index) for index in indices_in(game.well.bits)},
        piece,
        {cell: looks[target.piece].colour for target in stage for cell in target.cells(size)},
        has_a_finish_line=mode.is_race and not (mode.rubble or mode.queue_ends),
        rises=mode.rubble_timer is not None,
        fades=mode.fade_ticks > 0,
    )


def _stack_some_pieces(game: Game, count: int) -> None:
    """Stack tidily, but leave one corner open so that no row is full."""
    for _piece in range(count):
        shape = game.ruleset.shapes[game.dealer.deal(game.tally.level)]
        places = _drops(shape, game.well)
        if places and game.well.height() < game.ruleset.size.height - 6:
            game.well.add(min(places, key=lambda piece: _untidiness(piece, game.well)))


def _drops(shape: Shape, well: Well) -> list[Piece]:
    above = [
        Piece(shape, facing, x, well.height(), z)
        for facing in shape.facings[:4]
        for x in range(facing.max_x)
        for z in range(facing.max_z + 1)
    ]
    return [piece.moved(0, -well.room_below(piece), 0) for piece in above]


def _untidiness(piece: Piece, well: Well) -> int:
    cells = bits_of(piece, well.size)
    covered = (cells >> well.size.area & ~(cells | well.bits)).bit_count()
    return 5 * covered + 2 * piece.y + piece.facing.height
