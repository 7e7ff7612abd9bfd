"""A match: against our bot, another person, or a program."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from blockwell.app.app import App
from blockwell.bots.pilot import Pilot
from blockwell.bots.search import Bot
from blockwell.formats.replay import Player
from blockwell.play.entries import Stop
from blockwell.play.setup import MatchSetup
from blockwell.play.timeline import Timeline
from blockwell.rules import events
from blockwell.rules.handling import Handling
from blockwell.screens.common.action_names import move_hints
from blockwell.screens.game.play import PlayScreen
from blockwell.tbp.client import ForfeitError, TbpBot
from blockwell.ui.kit.key_help import Hint

if TYPE_CHECKING:
    from blockwell.screens.router import Routes

A_FRIEND = "friend"
SIDES = ("left_player", "right_player")


class VersusScreen(PlayScreen):
    def __init__(
        self, app: App, routes: "Routes", setup: MatchSetup, rival: str, guest: TbpBot | None = None
    ) -> None:
        """`rival` is a strength of the bot, which is a guest's pace too, or A_FRIEND."""
        self._strength, self._guest = app.config.bot.strengths.get(rival), guest
        if self._strength:
            players = [Player("You"), Player(guest.name) if guest else Player(rival.title(), rival)]
        else:
            players = [Player("Left"), Player("Right")]
        super().__init__(app, routes, setup, players)
        if not self._strength:
            self.keymap, self.people, self.two_pads = "two players", 2, True
        self._forfeit = ""
        self.can_go_on = guest is None  # it would take starting a program, which no file may do

    def new_timelines(self) -> list[Timeline]:
        setup, handling = self.setup.seeded(), self.app.settings.handling
        return [Timeline(setup, handling), Timeline(setup, Handling() if self._strength else handling)]

    def pilots(self, timelines: Sequence[Timeline]) -> list[Pilot]:
        if not self._strength:
            return []
        setup = timelines[1].setup
        search = self._guest or Bot(
            setup.ruleset, self.app.config.bot.weights, self._strength, setup.seed or 0
        )
        return [Pilot(timelines[1], search, self._strength.pace)]

    def play_a_tick(self) -> None:
        try:
            super().play_a_tick()
        except ForfeitError as error:
            self._forfeit = f"{error}."
            self.app.profile.messages.say(self._forfeit)
            self.match.add(1, Stop("forfeit"))
        if self._guest and self.players[1].name != self._guest.name:
            self.players[1] = Player(self._guest.name)

    def on_event(self, seat: int, event: events.Event) -> None:
        super().on_event(seat, event)
        if seat >= self.people and isinstance(event, events.Scored) and event.lock.lines > 1:
            self.app.sounds.play("clear", -12)

    def key_hints(self, seat: int) -> list[Hint]:
        return move_hints(
            self.app, self.setup.ruleset.actions, SIDES[seat] if self.people == 2 else self.keymap
        )

    def advice(self) -> str:
        return super().advice() if self.people == 1 else ""

    def ending(self) -> tuple[str, str] | None:
        outcomes = [timeline.session.outcome for timeline in self.match.timelines]
        if outcomes[0] == "given_up":
            return None
        if "won" not in outcomes:
            return "A draw", "Both wells filled at once."
        winner = outcomes.index("won")
        title = "You win!" if (winner, self.people) == (0, 1) else f"{self.players[winner].name} wins"
        return (
            title,
            self._forfeit if "forfeit" in outcomes else f"The {('right', 'left')[winner]} well is full.",
        )

    def show_result(self) -> None:
        if self._guest:
            self._guest.stop()
        super().show_result()

    def close(self) -> None:
        if self._guest:
            self._guest.shut_down()
        super().close()
