"""Setting the hold and the pieces to come, in practice."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from blockwell.screens.common.game_picker import next_of
from blockwell.screens.common.menu import Menu
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row

if TYPE_CHECKING:
    from blockwell.screens.game.practice import PracticeScreen

LONGEST = 40


class QueueScreen(Menu):
    def __init__(self, practice: "PracticeScreen") -> None:
        super().__init__(practice.app)
        self._practice, self._names = practice, list(practice.setup.ruleset.shapes)
        self._before = position = practice.session.game.position()
        self._pieces = [position.hold or "", *position.queue]
        self.chosen = 1
        practice.stop_the_clock()

    def page(self) -> MenuPage:
        looks, rows = self.app.assets.looks(self._practice.setup.ruleset), []
        for place, name in enumerate(self._pieces):
            says = ("Hold", "In play")[place] if place < 2 else f"Next {place - 1}"
            swatch = looks[name].colour if name and not self._practice.in_pit else None
            rows.append(Row(says, value=name or "Empty", swatch=swatch, step=partial(self._step, place)))
        rows += [Row("One more", self._add)] * (len(self._pieces) < LONGEST)
        how = [panels.words("Type the letters, or step through them.", self.app.fonts)] * (
            not self._practice.in_pit
        )
        return MenuPage("Queue", [*rows, Row("Done", self.back)], how)

    def capture(self, key: str) -> bool:
        name = self.app.keyboard.cap(key).printed
        if len(key) > 1 or name not in self._names or self.chosen > min(len(self._pieces), LONGEST - 1):
            return False
        self._pieces[self.chosen : self.chosen + 1] = [name]
        self.chosen += 1
        self.refresh()
        return True

    def back(self) -> None:
        super().back()
        position = structs.replace(self._before, hold=self._pieces[0] or None, queue=tuple(self._pieces[1:]))
        if position != self._before:
            self._practice.rearrange(position)

    def _step(self, place: int, way: int) -> None:
        self._pieces[place] = next_of([*[""] * (place == 0), *self._names], self._pieces[place], way)

    def _add(self) -> None:
        self._pieces.append(self._names[0])
