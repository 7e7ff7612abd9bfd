"""`Blockwell/Place-v0`: a step for each piece."""

from typing import NamedTuple

import numpy as np
from gymnasium import spaces
from msgspec import structs
from numpy.typing import NDArray

from blockwell.analysis.landings import Landings
from blockwell.gym.base import BlockwellEnv, Info
from blockwell.play.entries import Press, Put, Release
from blockwell.play.setup import MatchSetup
from blockwell.play.stats import Count
from blockwell.rules.actions import Action
from blockwell.rules.shapes import Piece, Shape
from blockwell.rules.well import indices_in

TICKS_A_PIECE = 30
"""Where the mode has a clock or an opponent, a piece takes so long."""


class Place(NamedTuple):
    """One way to lock a piece, as an agent is told of it."""

    action: int
    piece: str
    holds: bool
    cells: tuple[tuple[int, ...], ...]
    """Each is an index into the observation's `stack`."""


class PlaceEnv(BlockwellEnv):
    """An action is a hold or none, a facing, a column and a row. It always means the same place.

    A piece waits for its step however fast the level is, but one that falls instantly still reaches less.
    """

    def action_masks(self) -> NDArray[np.int8]:
        """Return the present mask. Libraries that train with masks ask for it by this name."""
        mask = np.zeros(self.action_space.n, np.int8)
        mask[list(self._offered)] = 1
        return mask

    def _prepare(self) -> None:
        rules, mode = self._rules, self._setup.mode_in_force()
        self._landings = {
            instant: Landings(rules, tells_spins=True, instant=instant) for instant in (False, True)
        }
        self._rows = self._landings[False].moves.rows
        self._facings = max(len(shape.facings) for shape in rules.shapes.values())
        self._has_hold = Action.HOLD in rules.actions
        self.action_space = spaces.Discrete(
            (1 + self._has_hold) * self._facings * rules.size.area * self._rows
        )
        is_timed = any(each.count is Count.SECONDS for each in (*mode.goals, *mode.limits))
        has_a_clock = is_timed or mode.opponents or mode.rubble_timer or mode.fade_ticks
        self._ticks_a_piece = TICKS_A_PIECE if has_a_clock else 0
        self._known: dict[tuple[str, bool, int], dict[int, Place]] = {}
        """The places that have been met, by their piece, hold and facing, and then by their corner."""
        self._offered: dict[int, Place] = {}

    def _as_played(self, setup: MatchSetup) -> MatchSetup:
        return structs.replace(setup, ruleset=structs.replace(setup.ruleset, is_still=True))

    def _act(self, action: int) -> None:
        match, game = self._match, self._session.game
        if action not in self._offered:
            action = min(self._offered, key=lambda offered: (abs(offered - action), offered))
        place = self._offered[action]
        if place.holds:
            match.send(0, Press(Action.HOLD))
            match.send(0, Release(Action.HOLD))
        if not self._session.outcome:
            piece = self._piece_for(place)
            match.send(0, Put(piece, self._finder().best_spin(piece, game.well.bits)))
        for _tick in range(self._ticks_a_piece):
            match.tick()
        while game.marked and not self._session.outcome:
            match.tick()

    def _info(self) -> Info:
        game = self._session.game
        places: list[Place] = []
        if game.piece:
            places += self._places(game.piece.shape, holds=False)
            other = game.hold or next(iter(game.dealer.preview()), None)
            if self._has_hold and other and game.hold != game.piece.shape.name:
                places += self._places(self._rules.shapes[other], holds=True)
        self._offered = {place.action: place for place in places}
        return {"action_mask": self.action_masks(), "places": tuple(places)}

    def _finder(self) -> Landings:
        game = self._session.game
        return self._landings[game.ruleset.row_time(game.tally.level) == 0]

    def _places(self, shape: Shape, holds: bool) -> list[Place]:
        """Facings that look alike count as the first of them."""
        by_look: dict[int, int] = {}
        first_with: dict[int, int] = {}
        corners_of = self._finder().corners(shape, self._session.game.well.bits)
        for facing, corners in zip(shape.facings, corners_of, strict=True):
            number = first_with.setdefault(facing.mask, facing.number)
            by_look[number] = by_look.get(number, 0) | corners
        places = []
        for number, corners in by_look.items():
            known = self._known.setdefault((shape.name, holds, number), {})
            for corner in indices_in(corners):
                if corner not in known:
                    known[corner] = self._new_place(shape, holds, number, corner)
                places.append(known[corner])
        return places

    def _new_place(self, shape: Shape, holds: bool, facing: int, corner: int) -> Place:
        size = self._rules.size
        row, column = divmod(corner, size.area)
        action = ((holds * self._facings + facing) * size.area + column) * self._rows + row
        piece = Piece(shape, shape.facings[facing], *size.cell(corner))
        cells = tuple((y, z, x) if size.is_pit else (y, x) for x, y, z in piece.cells())
        return Place(action, shape.name, holds, cells)

    def _piece_for(self, place: Place) -> Piece:
        size, shape = self._rules.size, self._rules.shapes[place.piece]
        rest, row = divmod(place.action, self._rows)
        facing, column = divmod(rest % (self._facings * size.area), size.area)
        return Piece(shape, shape.facings[facing], *size.cell(row * size.area + column))
