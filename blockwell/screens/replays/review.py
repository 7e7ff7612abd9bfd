"""The review of a game: its accuracy, its graph, and its worst moves beside better ones."""

from collections.abc import Sequence

from blockwell.analysis.review.review import Review
from blockwell.app.app import App
from blockwell.i18n import _, pgettext
from blockwell.play.setup import Seat
from blockwell.play.timeline import Timeline
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.routes import Routes
from blockwell.screens.common.seats import seat_names
from blockwell.screens.replays.review_details import detail_of, overview_of
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.sheet import Sheet
from blockwell.ui.kit.widgets import MenuPage, Row
from blockwell.ui.review.board import Overview, draw_progress, draw_review

SECONDS_A_FRAME = 0.025
"""So much of each frame goes to the review, which leaves the window quick enough to answer a key."""


class ReviewScreen(Menu):
    """Lies over the screen that opened it. It has a row for each mistake, worst first, which tries it again.

    Up and down go by how bad the mistakes were, and left and right go along the game.
    """

    keymap = "review"

    def __init__(
        self, app: App, routes: Routes, timelines: Sequence[Timeline], seats: Sequence[Seat]
    ) -> None:
        super().__init__(app)
        self._routes = routes
        self._timelines = timelines
        self._seats = seats
        self._seat = next((number for number, seat in enumerate(seats) if seat.is_human), 0)
        self._reviews: dict[int, Review] = {}
        self._overview: Overview | None = None

    @property
    def review(self) -> Review:
        if self._seat not in self._reviews:
            self._reviews[self._seat] = Review(self._timelines[self._seat], self.app.config.bot)
        return self._reviews[self._seat]

    def page(self) -> MenuPage:
        title = _("Review")
        if len(self._seats) > 1:
            title = _("Review: {name}").format(name=seat_names(self._seats)[self._seat])
        self.may_rest = self.review.is_done
        self._overview = overview_of(self.review, title) if self.review.is_done else None
        if self._overview and self._overview.mistakes:
            return MenuPage(title, [Row(_("Try it again"), self._try_again)] * len(self._overview.mistakes))
        return MenuPage(title, [Row(pgettext("menu", "Back"), self.back if self._overview else None)])

    def paint(self, sheet: Sheet, page: MenuPage) -> None:
        app, review, overview = self.app, self.review, self._overview
        if overview is None:
            done = len(review.points)
            words = _("Looking at move {number:,} of {count:,}...").format(
                number=min(done + 1, review.pieces), count=review.pieces
            )
            draw_progress(
                sheet, app.stage.page, page.title, words, done / max(review.pieces, 1), self.hints()
            )
            return
        detail = None
        if overview.mistakes:
            is_yours = self._seats[self._seat].is_human
            ruleset = review.timeline.setup.rules_in_force()
            detail = detail_of(overview.mistakes[self.chosen], ruleset, app.assets, is_yours)
        button = page.rows[self.chosen]._replace(caps=app.hint(self.keymap, "", "choose", keys=1).caps)
        draw_review(sheet, app.stage.page, overview, detail, self.chosen, button, self.hints())

    def hints(self) -> list[Hint]:
        def hint(does: str, *actions: str) -> Hint:
            return self.app.hint(self.keymap, does, *actions, keys=1)

        hints = []
        if len(self.rows) > 1:
            hints += [hint(_("Worst first"), "up", "down"), hint(_("In order of play"), "less", "more")]
        if self._overview and self._overview.mistakes:
            hints.append(hint(_("Watch it"), "watch"))
        if len(self._seats) > 1:
            hints.append(hint(_("Other player"), "next_seat"))
        return [*hints, hint(pgettext("menu", "Back"), "back")]

    def act(self, action: str) -> None:
        mistakes = self._overview.mistakes if self._overview else ()
        if action == "next_seat":
            self._seat = (self._seat + 1) % len(self._seats)
            self._select(0)
        elif action in ("less", "more") and mistakes:
            in_order = sorted(range(len(mistakes)), key=lambda place: mistakes[place].move.number)
            place = in_order.index(self.chosen) + (1 if action == "more" else -1)
            self._select(in_order[place % len(in_order)])
        elif action == "watch" and mistakes:
            self._routes.watch(self._timelines, self._seats, mistakes[self.chosen].move.moment, self._seat)
        else:
            super().act(action)

    def point(self) -> None:
        """Only a click selects, or the pointer would change the choice on its way to the button."""

    def click(self, button: str, down: bool) -> None:
        action, place = self._under_pointer()
        if button == "mouse1" and down and action == "select":
            self._select(int(place))
        else:
            super().click(button, down)

    def draw(self, covered: bool) -> None:
        if not self.review.is_done:
            self.review.work(SECONDS_A_FRAME)
            self.refresh()
        super().draw(covered)

    def _select(self, place: int) -> None:
        self.chosen = place
        self.app.sounds.play("menu")
        self.refresh()

    def _try_again(self) -> None:
        assert self._overview is not None
        self._routes.try_again(self.review.timeline, self._overview.mistakes[self.chosen])
