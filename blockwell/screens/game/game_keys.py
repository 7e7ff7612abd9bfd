"""Turns the keys of one or two people into input for their seats."""

from collections.abc import Sequence

from blockwell.app.app import App
from blockwell.formats.keys import TWO_PEOPLE
from blockwell.host.playthrough import Playthrough
from blockwell.play.entries import Release
from blockwell.play.setup import MatchSetup
from blockwell.rules.actions import Action, facing_away
from blockwell.screens.common.action_names import MOVES, entries_for_press, move_hints
from blockwell.screens.common.wells import Wells
from blockwell.ui.kit.key_help import Cap, Hint


class GameKeys:
    """Knows which keymap a match is played with, and what each key that is down was pressed as.

    In a pit a key's meaning depends on where the camera stands. It keeps the meaning that it had when it went
    down, even if the camera goes round meanwhile.
    """

    def __init__(self, app: App, setup: MatchSetup, wells: Wells, has_tools: bool, is_online: bool) -> None:
        self._app = app
        self._ruleset = setup.rules_in_force()
        self._wells = wells
        self._pressed_as: dict[str, Action] = {}
        self._people = setup.people
        self.two_people = len(setup.people) == 2
        # `own_keymap` is the one that the player can rebind, and `keymap` adds the keys of the aids.
        if self.two_people:
            self.own_keymap = self.keymap = "two pits" if setup.ruleset.size.is_pit else "two players"
        else:
            self.own_keymap = self.keymap = "pit" if setup.ruleset.size.is_pit else "play"
            if has_tools:
                self.keymap += " practice"
            elif len(setup.seats) > 2 or is_online:
                self.keymap += " match"
            elif setup.mode_in_force().can_be_solved or setup.mode.hint:
                self.keymap += " puzzle"
            elif setup.ruleset.size.is_pit:
                self.keymap += " lesson"

    def press(self, play: Playthrough, action: str) -> None:
        seat, move = self._move_for(action)
        for entry in entries_for_press(play.match.session(seat).game, move):
            play.send(seat, entry)

    def release(self, play: Playthrough, action: str) -> None:
        if action not in self._pressed_as:
            return
        seat, move = self._move_for(action)
        del self._pressed_as[action]
        # Once the camera has turned, two keys that are down can stand for the same move.
        if not (self._ruleset.size.is_pit and move in self._pressed_as.values()):
            play.send(seat, Release(move))

    def held(self) -> list[tuple[int, Action]]:
        """Start afresh from the keys that are down now, and return the seat and the move of each."""
        self._pressed_as.clear()
        actions = self._app.keyboard.held(self._app.keymaps[self.keymap])
        moves = [action for action in actions if action.partition(" ")[0] in MOVES]
        return [self._move_for(action) for action in moves] if self._people else []

    def hints(self, seat: int) -> list[Hint]:
        return move_hints(self._app, self._ruleset.actions, self._keymap_of(seat))

    def aim_caps(self, seat: int) -> Sequence[Cap]:
        return self._app.hint(self._keymap_of(seat), "", "aim", keys=1).caps

    def _keymap_of(self, seat: int) -> str:
        return TWO_PEOPLE[self.keymap][self._people.index(seat)] if self.two_people else self.keymap

    def _move_for(self, action: str) -> tuple[int, Action]:
        """With two people an action ends in its person's number, as in "left 1"."""
        name, _space, person = action.partition(" ")
        move = self._pressed_as.setdefault(action, facing_away(MOVES[name], self._wells.first.quarters))
        return self._people[int(person or 0)], move
