from bisect import bisect_right
from collections import Counter
from typing import TYPE_CHECKING

from blockwell.host.recorder import time_stamp
from blockwell.play import records
from blockwell.play.session import KINDS_OF_CLEAR
from blockwell.play.timeline import Timeline
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.scene.base.easing import share
from blockwell.screens.common.menu import Menu
from blockwell.ui.game.readout import clock_face
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row
from blockwell.valley.blocks import Block

if TYPE_CHECKING:
    from blockwell.screens.game.play import PlayScreen

ENDINGS = {
    "no_room": ("Game over", "No room for the next piece."),
    "locked_above": ("Game over", "A piece locked above the well."),
    "goal": ("Well done!", "You cleared all {count} {rows}."),
    "time_up": ("Time!", "You lasted to the end."),
    "given_up": ("Finished", "You ended the game."),
    "won": ("You win!", "The other well is full."),
    "forfeit": ("Forfeit", "The game was given up."),
}
APPEARS_AFTER, FADE_TICKS = 30, 12
QUIET_TICKS = 20
PACE_POINTS = 24


class ResultScreen(Menu):
    """Deaf until it can be read, and to a key that has been hammered since before then."""

    back_says = "Leave"

    def __init__(self, play: "PlayScreen", earned: Counter[Block]) -> None:
        super().__init__(play.app)
        self.keymap = f"result over {play.own_keys}"
        self._play, self._routes, self._earned = play, play.routes, earned
        self._session = session = play.session
        self._ticks = APPEARS_AFTER + FADE_TICKS if session.outcome == "given_up" else 0
        self._deaf_until: dict[str, int] = {}
        self._rank = self._enter_in_the_records()

    def page(self) -> MenuPage:
        app, session, game = self.app, self._session, self._session.game
        title, why = self._play.ending() or ENDINGS[session.outcome or "given_up"]
        rows_word = "layers" if game.ruleset.size.is_pit else "rows"
        score, clock = ("Score", f"{game.tally.score:,}"), ("Time", clock_face(session.ticks, 2))
        headline, other = (
            (clock, score) if session.mode.race and session.outcome == "goal" else (score, clock)
        )
        rank = {None: headline[0], 1: "Your best yet"}.get(self._rank, f"Number {self._rank} of your best")
        figures = [
            (session.mode.title, game.ruleset.name),
            other,
            ("Layers" if game.ruleset.size.is_pit else "Lines", f"{game.tally.lines:,}"),
            ("Level", str(game.tally.level)),
            ("Pieces", f"{game.pieces:,}"),
            ("Pieces a second", f"{session.pace:.2f}"),
            ("Pauses", str(session.pauses)),
            ("Keys a piece", f"{session.keys / max(game.pieces, 1):.2f}"),
            *((kind, str(session.clears[kind])) for kind in KINDS_OF_CLEAR),
            *[("Finesse faults", f"{session.faults:,}")] * (not game.ruleset.size.is_pit),
        ]
        above = [
            panels.words(
                why.replace("{count}", str(session.mode.rows)).replace("{rows}", rows_word), app.fonts
            ),
            panels.total(rank, headline[1]),
            panels.figures(figures),
        ]
        if len(self._play.players) > 1:
            above[1:] = [panels.total(*clock), self._both_players()]
        elif game.pieces > 1 and session.ticks:
            above.append(
                panels.graph("Pieces a second", _pace(self._play.timeline), "{:.1f}".format, from_zero=True)
            )
        if self._earned:
            above.append(
                panels.stock(
                    [(app.assets.theme.block_colour(block), n) for block, n in sorted(self._earned.items())]
                )
            )
        rows = [
            Row("Play again", self._again, "restart"),
            Row("Watch it", lambda: self._routes.watch(self._play.match.timelines, self._play.players)),
            Row("Build in the valley", self._routes.valley, "valley"),
            Row("Title screen", self._routes.title),
        ]
        return MenuPage(title, rows, above)

    def back(self) -> None:
        self._routes.leave()

    def press(self, action: str) -> None:
        if self._ticks < max(APPEARS_AFTER + FADE_TICKS, self._deaf_until.get(action, 0)):
            self._deaf_until[action] = self._ticks + QUIET_TICKS
        else:
            super().press(action)

    def tick(self) -> None:
        super().tick()
        self._ticks += 1

    def draw(self, covered: bool) -> None:
        super().draw(covered)
        self.slot.node.set_alpha_scale(share(self._ticks, FADE_TICKS, APPEARS_AFTER))

    def _both_players(self) -> panels.Panel:
        columns: list[tuple[str, ...]] = [
            ("", "Rows sent", "Lines", "Quads", "Spins", "Pieces a second", "Finesse faults")
        ]
        for player, timeline in zip(self._play.players, self._play.match.timelines, strict=True):
            each = timeline.session
            counts = (each.sent, each.game.tally.lines, each.clears["Quads"], each.clears["Spins"])
            columns.append((player.name, *map(str, counts), f"{each.pace:.2f}", str(each.faults)))
        return panels.table(list(zip(*columns, strict=True)), (0.38, 0.64, 0.9))

    def _again(self) -> None:
        self.app.pop_and(self._play.restart)

    def _enter_in_the_records(self) -> int | None:
        profile, recorder = self.app.profile, self._play.recorder
        record, book = (
            records.record_of(self._session, time_stamp(), recorder.path.name if recorder else ""),
            profile.records,
        )
        if record:
            book.add(record)
        ranked = records.best(records.table_for(book.records, self._session.setup))
        return next((rank for rank, each in enumerate(ranked, 1) if each is record), None)


def _pace(timeline: Timeline) -> list[float]:
    """At each moment, over the sixth of the game round it."""
    session = timeline.session
    span, times = session.ticks / 6, [mark.ticks for mark in timeline.marks if mark.lock]
    starts = [(session.ticks - span) * point / (PACE_POINTS - 1) for point in range(PACE_POINTS)]
    return [
        (bisect_right(times, start + span) - bisect_right(times, start)) * TICKS_PER_SECOND / span
        for start in starts
    ]
