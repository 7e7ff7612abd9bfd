"""The screen that shows how a game ended."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from blockwell.app.app import App
from blockwell.app.clipboard import copy_text
from blockwell.host.codes import code_for
from blockwell.host.report import Report
from blockwell.host.thinking import Thinking, demonstration, unhurried
from blockwell.i18n import _, pgettext
from blockwell.play.match import Match
from blockwell.play.session import Session
from blockwell.scene.base.easing import share
from blockwell.screens.common.menu import ListMenu, Menu
from blockwell.screens.common.routes import Routes
from blockwell.screens.common.solutions import introduce_a_solution
from blockwell.screens.game.details import details_of
from blockwell.screens.game.verdict import summary_of
from blockwell.screens.journey.unveiling import unveil
from blockwell.ui.kit.sheet import Sheet
from blockwell.ui.kit.widgets import MenuPage, Row
from blockwell.ui.result.board import (
    Summary,
    board_beside_a_view,
    board_beside_the_well,
    draw_result,
    neighbour,
)

APPEARS_AFTER = 30
FADE_TICKS = 12
QUIET_TICKS = 20


class ResultScreen(Menu):
    """Shows how a game ended.

    It ignores keys at first, so that a key still being hammered does not skip it. In a drill the restart key
    is the exception, since a player there wants the next deal at once.
    """

    def __init__(
        self,
        app: App,
        routes: Routes,
        match: Match,
        report: Report,
        game_keymap: str,
        again: Callable[[bool], None],
    ) -> None:
        """`again` restarts the game, with the same deal if it is given True."""
        super().__init__(app)
        self.keymap = f"result over {game_keymap}"
        self._routes = routes
        self._match = match
        self._mode = match.own.mode
        self._report = report
        self._again = again
        self._ticks = 0
        self._ignored_until: dict[str, int] = {}
        self._thinking: Thinking | None = None
        self._may_unveil = bool(report.earned or report.star_pay) and app.settings.video.village
        # A player who gave up is ready for the result, and is not hammering any key.
        if match.own.outcome == "given_up":
            self.skip_the_wait()

    def page(self) -> MenuPage:
        self.summary = self.summarise()
        return MenuPage(self.summary.verdict, self.choices())

    def summarise(self) -> Summary:
        summary = summary_of(self._match, self._report, self.app.assets.theme)
        if self.app.profile.journey.standing.site:
            return summary._replace(blocks_are_for=_("for the village"))
        return summary

    def choices(self) -> list[Row]:
        match, routes = self._match, self._routes
        is_dealt = self._mode.dealing is not None and not self._report.is_seed_chosen
        again = _("Next deal") if is_dealt else _("Play again")
        if match.setup.options.first_to > 1:
            is_over = match.setup.champion_after(self._report.result.winner) is not None
            again = _("Rematch") if is_over else _("Next round")
        rows = [Row(again, partial(self._restart, False), "restart")]
        if is_dealt:
            rows.append(Row(_("Same again"), partial(self._restart, True), "same_deal"))
        if self._mode.can_be_solved:
            rows.append(Row(_("Solution"), self.show_me, "show_me"))
        if match.own.game.pieces:
            rows.append(Row(_("Review"), lambda: routes.review(match.timelines, match.seats), "review"))
        rows += [
            Row(_("Details"), self._open_the_details, "details"),
            Row(_("Watch it"), lambda: routes.watch(match.timelines, match.seats)),
        ]
        # A game that keeps nothing is the pit's lesson or a try from the editor, whose work is not yet saved.
        if self._report.replay:
            rows.append(self.code_row())
            if not self._mode.can_be_solved and (best := self._best_replay()):
                rows.append(Row(_("Race your best"), partial(routes.race_file, best), "race"))
            if not self._mode.can_be_solved and len(match.timelines) < 5:  # A longer table needs the room.
                rows.append(Row(_("Valley"), routes.valley, "valley"))
            rows.append(Row(_("Title screen"), routes.title))
        rows.append(Row(_("Quit") if routes.leaving_quits else _("Leave"), self.back, "back"))
        return rows

    def code_row(self) -> Row:
        def copy() -> None:
            words = _("The code of this game is copied. A friend can paste it on their title screen.")
            copy_text(self.app, code_for(self._match.own), words)

        return Row(_("Copy code"), partial(self.app.show_errors_of, copy), "copy")

    def _best_replay(self) -> Path | None:
        report = self._report
        if report.rank == 1 or not report.best_before:
            return report.replay if report.rank else None
        return self.app.profile.replays.find(report.best_before.replay)

    @property
    def has_a_view(self) -> bool:
        """Whether the board stands aside for something other than the well."""
        return False

    @property
    def has_appeared(self) -> bool:
        return self._ticks >= APPEARS_AFTER

    def paint(self, sheet: Sheet, page: MenuPage) -> None:
        rows = list(page.rows)
        rows[self.chosen] = rows[self.chosen]._replace(
            caps=self.app.hint(self.keymap, "", "choose", keys=1).caps
        )
        size = self.app.stage.page
        aside = board_beside_a_view(size) if self.has_a_view else None
        place = aside or board_beside_the_well(size, centred=len(self._match.timelines) > 1)
        draw_result(sheet, size, self.summary, rows, self.chosen, place)

    def show_me(self) -> None:
        """Work out how this game could have been won, and then show that as a replay."""
        self._thinking = Thinking(Session(unhurried(self._match.setup)), tidy=True)

    def skip_the_wait(self) -> None:
        """Show at once and take keys at once, for a player who is ready for the result."""
        self._ticks = APPEARS_AFTER + FADE_TICKS

    def back(self) -> None:
        self._routes.leave()

    def press(self, action: str) -> None:
        is_early = self._ticks < max(APPEARS_AFTER + FADE_TICKS, self._ignored_until.get(action, 0))
        if is_early and not (action == "restart" and self._mode.can_be_solved):
            self._ignored_until[action] = self._ticks + QUIET_TICKS
        else:
            super().press(action)

    def act(self, action: str) -> None:
        if action in ("up", "down", "less", "more"):
            self.chosen = neighbour(self.chosen, len(self.rows), action)
            self.app.sounds.play("menu")
            self.refresh()
        else:
            super().act(action)

    def tick(self) -> None:
        super().tick()
        self._ticks += 1
        if self._thinking:
            self._think(self._thinking)
        elif self._may_unveil and self.has_appeared:
            self._may_unveil = False
            unveil(self.app)

    def draw(self, covered: bool) -> None:
        super().draw(covered)
        self.slot.node.set_alpha_scale(share(self._ticks, FADE_TICKS, APPEARS_AFTER))

    def _restart(self, same_deal: bool) -> None:
        # The game is dealt before this screen goes, so that a deal that fails leaves a way on.
        def restart() -> None:
            self._again(same_deal)
            self.app.pop()

        self.app.show_errors_of(restart)

    def _open_the_details(self) -> None:
        rows = [Row(pgettext("menu", "Back"), self.app.pop)]
        page = MenuPage(_("Details"), rows, details_of(self._match, self._report))
        self.app.push(ListMenu(self.app, lambda: page))

    def _think(self, thinking: Thinking) -> None:
        thinking.think()
        if thinking.answer is None:
            self.app.notify(_("Thinking..."), seconds=0.5)
            return
        self._thinking = None
        if thinking.answer.solvable:
            setup = unhurried(self._match.setup)
            introduce_a_solution(self.app)
            self._routes.watch([demonstration(setup, thinking.answer.steps)], setup.seats)
        elif thinking.answer.solvable is None:
            self.app.notify(_("No way to win was found in the time."), seconds=5)
        else:
            self.app.notify(_("This one cannot be won."), seconds=5)
