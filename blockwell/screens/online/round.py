"""A room's round on the screen, played or watched, and its result."""

from collections.abc import Sequence
from functools import partial

from blockwell.app.app import App
from blockwell.formats import messages
from blockwell.host.report import Report
from blockwell.i18n import _
from blockwell.play.entries import Resign
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.screens.common.crowd import NEWS_NEEDS
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.question import Question
from blockwell.screens.game.aid import Aid, FootKey, Guidance
from blockwell.screens.game.aiming import Aiming
from blockwell.screens.game.play import PlayScreen
from blockwell.screens.game.result import ResultScreen
from blockwell.screens.online.routes import OnlineRoutes
from blockwell.screens.online.stay import InARoom, Stay
from blockwell.screens.settings.settings import SettingsScreen
from blockwell.ui.kit import panels
from blockwell.ui.kit.sheet import RIGHT, Slot
from blockwell.ui.kit.widgets import MenuPage, Row
from blockwell.ui.match.figures import draw_chip
from blockwell.ui.result.board import Summary

LINGER_TICKS = 2 * TICKS_PER_SECOND
"""The large view stays for so long on a well that is out, and then goes to one that plays."""


class _Watching(Aid):
    """Names the keys of someone who has no game of their own to play."""

    def __init__(self, screen: "RoundScreen", stay: Stay) -> None:
        self._screen, self._stay = screen, stay

    def guidance(self) -> Guidance:
        screen, me = self._screen, self._stay.me
        if not screen.is_watching or screen.play.report:
            return Guidance()
        keys = [FootKey(_("Next player"), "aim")] if screen.wells.crowd else []
        if not me.watches:
            keys.append(
                FootKey(_("Stop being ready") if me.is_ready else _("Ready for the next round"), "skip")
            )
        return Guidance(foot_words=_("You are watching."), foot_keys=[*keys, FootKey(_("Menu"), "pause")])


class RoundScreen(PlayScreen, InARoom):
    """Nothing here stops or restarts the round. The `Stay` keeps it going, even once this is closed."""

    def __init__(self, app: App, routes: OnlineRoutes, stay: Stay, aids: Sequence[Aid]) -> None:
        assert stay.play and stay.round
        self._online, self._stay, self._round = routes, stay, stay.round
        setup = stay.round.setup
        has_an_aim = setup.people and len(setup.seats) > 2 and setup.mode.opponents
        super().__init__(
            app, routes, stay.play, [*([Aiming(app)] if has_an_aim else []), _Watching(self, stay), *aids]
        )
        self._followed = setup.own_seat
        self._lingered = 0
        self._chip = Slot(app.stage.overlay, "connection")
        self._chip_shown: object = None

    @property
    def is_watching(self) -> bool:
        return self._round.seat is None or bool(self.session.outcome)

    def count_down(self) -> None:
        if self._round.is_starting:
            super().count_down()

    def pause(self) -> None:
        self._let_go()
        self._app.push(_RoundMenu(self._app, self._online, self._stay, self))

    def lose_focus(self) -> None:
        self._let_go()

    def press(self, action: str) -> None:
        name, _person, seat = [*action.split(), "", ""][:3]
        if self.is_watching and name == "aim":
            self._follow(int(seat) if seat.isdecimal() else self._next_seat())
        elif self.is_watching and name == "skip":
            self._stay.switch_ready()
        elif name != "restart":
            super().press(action)

    def tick(self) -> None:
        super().tick()
        is_out = bool(self._round.session(self._followed).outcome)
        self._lingered = self._lingered + 1 if is_out else 0
        if self._lingered == LINGER_TICKS and self._round.living and not self.play.report:
            self._follow(self._next_seat())

    def draw(self, covered: bool) -> None:
        by_number = {each.member: each.seconds_to_return for each in self._stay.room.members}
        away = {
            seat: seconds
            for seat, member in enumerate(self._round.members)
            if (seconds := by_number.get(member)) is not None and not self._round.session(seat).outcome
        }
        if self.wells.crowd:
            self.wells.crowd.away = {
                seat: _("Away {seconds} s").format(seconds=left) for seat, left in away.items()
            }
        super().draw(covered)
        shown = (*self._connection_words(away), self._app.fonts, self._app.stage.page)
        if shown != self._chip_shown:
            self._chip_shown, sheet, (width, height) = shown, self._app.sheet(), self._app.stage.page
            draw_chip(sheet, shown[0], width / 2 - 14, 32 - height / 2, shown[1], RIGHT)
            self._chip.show(sheet if shown[0] else None)

    def close(self) -> None:
        self._round.listen(lambda _seat, _event: None)
        self._chip.node.remove_node()
        super().close()

    @property
    def _may_show_the_result(self) -> bool:
        return self._app.screens[-1] is self

    def _new_result(self, report: Report, keymap: str) -> ResultScreen:
        return _RoundResult(self._app, self._online, self._stay, report, keymap)

    def _action_under_the_pointer(self) -> str | None:
        crowd = self.wells.crowd
        if self.is_watching and crowd and (seat := crowd.seat_at(self._app.pointer_on_page)) is not None:
            return f"aim 0 {seat}"
        return super()._action_under_the_pointer()

    def _let_go(self) -> None:
        self._round.pause()
        self._keys.held()

    def _next_seat(self) -> int:
        living = self._round.living or [self._followed]
        return next((seat for seat in living if seat > self._followed), living[0])

    def _follow(self, seat: int) -> None:
        if self.wells.crowd and seat != self._followed:
            self._followed, self._lingered = seat, 0
            self.wells.follow(seat)
            self.lay_out()

    def _connection_words(self, away: dict[int, int]) -> tuple[str, bool | None]:
        """Return what the corner says, and False if it is bad news."""
        client = self._stay.client
        if self.play.report:
            return "", None
        if (left := client.seconds_to_return(self._app.now)) is not None:
            return _("Reconnecting, {seconds} s left").format(seconds=left), False
        for seat in away.keys() & self.wells.large:
            return _("{name} is away, {seconds} s left").format(
                name=self._names[seat], seconds=away[seat]
            ), False
        if self._round.setup.ruleset.size.is_pit or self._app.stage.page[0] < NEWS_NEEDS:
            return "", None  # The corner is not free, so only bad news may cover it.
        return _("Online, {delay} ms").format(delay=round(self._stay.me.delay_ms, -1)), None


class _RoundMenu(Menu):
    def __init__(self, app: App, routes: OnlineRoutes, stay: Stay, screen: RoundScreen) -> None:
        super().__init__(app)
        self._routes, self._stay, self._screen = routes, stay, screen

    def page(self) -> MenuPage:
        app, screen, stay = self.app, self._screen, self._stay
        rows = [Row(_("Back to the round"), self.back)]
        if not screen.is_watching:
            rows += [row for aid in screen.aids for row in aid.pause_rows()]
        rows += [
            stay.chat_row()._replace(action=""),
            Row(_("Settings"), lambda: app.push(SettingsScreen(app))),
        ]
        if stay.client.is_host:
            words = _("It ends for everyone, and is decided as it stands.")
            rows.append(self._asking(_("End the round"), words, partial(stay.client.say, messages.Hurry())))
        if screen.is_watching:
            rows.append(Row(_("Back to the room"), self._routes.room))
        else:
            give_up = partial(screen.play.send, screen.play.setup.own_seat, Resign())
            rows.append(self._asking(_("Give up"), _("You keep the blocks you earned."), give_up))
        above = [panels.words(_("The round goes on while this is open."), app.fonts, bright=True)]
        return MenuPage(_("Menu"), rows, above, beside_the_well=True)

    def tick(self) -> None:
        super().tick()
        if self._screen.play.report and self.app.screens[-1] is self:
            self.back()

    def _asking(self, says: str, words: str, then: "partial[None]") -> Row:
        def act() -> None:
            # By now the round may be over, and the same message would start the next.
            self.app.pop_and(then if self._stay.is_playing else lambda: None)

        return Row(says, lambda: self.app.push(Question(self.app, says, words, says, act, True)))


class _RoundResult(ResultScreen):
    def __init__(self, app: App, routes: OnlineRoutes, stay: Stay, report: Report, keymap: str) -> None:
        assert stay.round
        super().__init__(app, routes, stay.round, report, keymap, lambda _same_deal: None)
        self._online, self._stay = routes, stay
        self._shown: object = None

    def summarise(self) -> Summary:
        players = [each for each in self._stay.room.members if not each.watches]
        ready = _("Ready: {ready} of {count}").format(
            ready=sum(each.is_ready for each in players), count=len(players)
        )
        summary = super().summarise()._replace(most_stars=0, notes=[])
        return summary if self._stay.client.ending else summary._replace(footnote=ready)

    def choices(self) -> list[Row]:
        match, stay, routes = self._match, self._stay, self._online
        rows = [Row(_("To the room"), routes.room, "back")]
        if not (stay.me.watches or stay.client.ending):
            says = _("Stop being ready") if stay.me.is_ready else _("Ready for more")
            rows = [Row(says, stay.switch_ready, "restart"), *rows]
        rows += [
            Row(_("Details"), self._open_the_details, "details"),
            Row(_("Watch it"), lambda: routes.watch(match.timelines, match.seats)),
        ]
        if match.setup.people and match.own.game.pieces:
            rows.append(Row(_("Review"), lambda: routes.review(match.timelines, match.seats), "review"))
        return rows if stay.client.ending else [*rows, stay.chat_row()]

    def tick(self) -> None:
        super().tick()
        shown = (
            [(each.is_ready, each.watches) for each in self._stay.room.members],
            self._stay.client.ending,
        )
        if shown != self._shown:
            self._shown = shown
            self.refresh()
