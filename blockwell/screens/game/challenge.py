"""What a challenge of the Journey adds to a game: its hint and solution, and a result of its own."""

import random
from collections.abc import Callable
from functools import partial

from blockwell.app.app import App
from blockwell.host.playthrough import Playthrough
from blockwell.i18n import _, pgettext
from blockwell.play.stats import Count
from blockwell.rules import events
from blockwell.screens.common.action_names import action_name
from blockwell.screens.common.solutions import watch_the_solution
from blockwell.screens.common.wells import Wells
from blockwell.screens.game.aid import Aid, FootKey, Guidance
from blockwell.screens.game.result import ResultScreen
from blockwell.screens.journey.close_up import CloseUp
from blockwell.store.course import load_challenge
from blockwell.ui.kit.widgets import Row
from blockwell.ui.result.board import Summary, board_beside_a_view


class KeyReminder(Aid):
    """Names the keys all through a challenge, since each may need one that is new."""

    def attach(self, play: Playthrough, wells: Wells) -> None:
        ruleset = play.setup.rules_in_force()
        moves, others = ["left", "right"], ["rotate_cw", "hard_drop", "hold", "soft_drop", "rotate_ccw"]
        if ruleset.size.is_pit:  # Its turns have a board of their own.
            moves, others = [*moves, "forward", "back"], ["hard_drop", "hold", "soft_drop"]
        others = [name for name in others if name in ruleset.actions]
        self._keys = [
            FootKey(pgettext("action", "Move"), "", moves),
            *(FootKey(action_name(name), "", (name,)) for name in others),
        ]

    def guidance(self) -> Guidance:
        return Guidance(foot_keys=self._keys)


class WrittenHint(Aid):
    """Shows a mode's own hint when it is asked for. That costs nothing, so it comes before the solver's."""

    def __init__(self, app: App, show_me: Callable[[], None] | None) -> None:
        """`show_me` gives the game up and shows its solution, if it has one."""
        self._app = app
        self._show_me = show_me

    def attach(self, play: Playthrough, wells: Wells) -> None:
        self._mode, self._match = play.setup.mode, play.match
        self._is_showing = False

    def press(self, action: str) -> bool:
        # Once the solver has helped, its next move costs nothing more, and is of more use.
        if action == "hint" and not self._match.own.stats[Count.HINTS]:
            self._is_showing = not self._is_showing
            return self._is_showing or not self._mode.can_be_solved
        return False

    def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Locked):
            self._is_showing = False

    def guidance(self) -> Guidance:
        hint = self._mode.shown(self._mode.hint)
        if self._mode.can_be_solved:
            more = _("Ask again to see the next move, which limits this try to one star.")
            return Guidance(f"{hint} {more}" if self._is_showing else "")
        keys = [FootKey(_("Hint"), "hint"), FootKey(_("Restart"), "restart")]
        return Guidance(hint if self._is_showing else "", foot_keys=keys)

    def pause_rows(self) -> list[Row]:
        if self._mode.can_be_solved or self._show_me is None:
            return []
        watch = partial(self._app.pop_and, self._show_me)
        return [Row(_("Solution"), watch, help=_("Give up, and watch how to win."))]


class ChallengeResult(ResultScreen):
    """Leads on to the next challenge, and shows the landmark from close by once the challenge is won."""

    _close_up: CloseUp | None = None

    def summarise(self) -> Summary:
        summary, mode = super().summarise(), self._mode
        if self._report.stars:
            return summary._replace(verdict=_("Challenge won!"), star_pay=self._report.star_pay)
        hint = _("Hint: {hint}").format(hint=mode.shown(mode.hint))
        return summary._replace(why=f"{summary.why} {hint}")

    def choices(self) -> list[Row]:
        routes, name = self._routes, self._mode.name
        rows = [Row(_("Try again"), partial(self._restart, False), "restart")]
        following = self.app.profile.journey.next_to_play(after=name)
        if following:
            says = _("Next: {challenge}").format(challenge=_(load_challenge(following).title))
            rows.insert(0 if self._report.stars else 1, Row(says, partial(routes.challenge, following)))
        rows.append(Row(_("Solution"), self.show_me, "show_me"))
        if self._match.own.game.pieces:
            rows.append(
                Row(_("Review"), lambda: routes.review(self._match.timelines, self._match.seats), "review")
            )
        rows.append(Row(_("Details"), self._open_the_details, "details"))
        rows.append(self.code_row())
        to_the_map = Row(_("Journey"), self.back, "back")
        if self._report.stars and not following:
            return [to_the_map._replace(action=""), *rows]
        return [*rows, to_the_map]

    def back(self) -> None:
        self._routes.journey(self._mode.name)

    def show_me(self) -> None:
        watch_the_solution(self.app, self._routes, self._mode.name)

    @property
    def has_a_view(self) -> bool:
        is_wanted = self._report.stars > 0 and self.app.settings.video.village
        return is_wanted and board_beside_a_view(self.app.stage.page) is not None

    def draw(self, covered: bool) -> None:
        super().draw(covered)
        board = board_beside_a_view(self.app.stage.page)
        if not (board and self.has_a_view):
            self._close_the_view()
        elif self._close_up or (self.has_appeared and self.app.screens[-1] is self):
            if self._close_up is None:
                theme, earned = self.app.assets.theme, self._report.earned
                colours = [theme.block_colour(block) for block in earned.elements()]
                colours += [self.app.assets.colours.accent] * self._report.star_pay
                random.shuffle(colours)
                self._close_up = CloseUp(self.app, colours)
            self._close_up.draw(board.right + 30, covered)

    def close(self) -> None:
        super().close()
        self._close_the_view()

    def _close_the_view(self) -> None:
        if self._close_up:
            self._close_up.close()
            self._close_up = None
