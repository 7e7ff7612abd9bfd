"""What a match of three or more adds to a game: choosing whom to attack, and the time after one is out."""

from functools import partial
from typing import cast

from blockwell.app.app import App
from blockwell.host.playthrough import Playthrough
from blockwell.i18n import _
from blockwell.play.entries import Aim, AimRule
from blockwell.screens.common.choices import next_of
from blockwell.screens.common.wells import Wells
from blockwell.screens.game.aid import Aid, FootKey, Guidance
from blockwell.ui.kit.widgets import Row
from blockwell.ui.match.aim_board import AIMS


class Aiming(Aid):
    def __init__(self, app: App) -> None:
        self._app = app

    def attach(self, play: Playthrough, wells: Wells) -> None:
        self._play, self._people = play, play.setup.people

    def press(self, action: str) -> bool:
        """Take "aim", which may go on with a person's number, and then with a rule or a seat."""
        name, person, at = [*action.split(), "", ""][:3]
        if name == "aim":
            seat = self._people[int(person or 0)]
            if at:
                self._play.send(seat, Aim(int(at) if at.isdecimal() else cast(AimRule, at)))
            else:
                self._step(seat, 1)
            self._app.sounds.play("menu")
        elif self._are_all_out and name in ("skip", self._ending_action) and self._has_been_out_a_while:
            self._play.call_off()
        return name in ("aim", "skip")

    def guidance(self) -> Guidance:
        if not self._are_all_out or self._play.report:
            return Guidance()
        keys = ["hard_drop 0"] if len(self._people) > 1 else []
        words = _("Watch the bots play on, or end the round: the lowest stack wins it.")
        return Guidance(words, foot_keys=[FootKey(_("End the round"), "skip", keys)])

    def pause_rows(self) -> list[Row]:
        if self._are_all_out:
            return [Row(_("End the round"), partial(self._app.pop_and, self._play.call_off))]
        if len(self._people) > 1:
            return []
        aim = self._play.match.own.aim
        name, about = (_("One well"), _("Your attacks go to the well that you clicked."))
        if isinstance(aim, str) and aim in AIMS:
            name, about = map(_, AIMS[aim])
        return [Row(_("Aim at"), value=name, step=partial(self._step, self._people[0]), help=about)]

    @property
    def _ending_action(self) -> str:
        """Two people have no key to spare."""
        return "hard_drop" if len(self._people) > 1 else "skip"

    @property
    def _are_all_out(self) -> bool:
        """Whether only bots are left. Online there are other people, so that is the server's to say."""
        match = self._play.match
        return not match.is_online and all(match.session(seat).outcome for seat in self._people)

    @property
    def _has_been_out_a_while(self) -> bool:
        """A drop that is hammered as the well fills must not end the round."""
        ticks = [timeline.session.game.ticks for timeline in self._play.match.timelines]
        return max(ticks) - max(ticks[seat] for seat in self._people) > 45

    def _step(self, seat: int, way: int) -> None:
        rules: list[AimRule | int] = list(AIMS)
        self._play.send(seat, Aim(next_of(rules, self._play.match.session(seat).aim, way)))
