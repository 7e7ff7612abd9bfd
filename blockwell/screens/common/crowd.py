"""The small wells of a match, who aims at whom, and the attacks that fly."""

from collections.abc import Mapping, Sequence

from blockwell.app.app import App
from blockwell.i18n import _
from blockwell.play.session import Session
from blockwell.play.stats import Count
from blockwell.rules.ruleset import Ruleset
from blockwell.ui.game.count_words import clock_face
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.cubes import Trains, smoothed
from blockwell.ui.kit.key_help import Cap
from blockwell.ui.kit.sheet import LEFT, RIGHT, Slot
from blockwell.ui.match.aim_board import draw_aim_board
from blockwell.ui.match.figures import draw_chip
from blockwell.ui.match.places import places_beside
from blockwell.ui.match.small_wells import SmallWells, Tag

NEWS_SECONDS = 4
NEWS_NEEDS = 900
"""A narrower page has no corner in which to say who has gone out."""
FLIGHT_SPEED = 2.2


class Crowd:
    """`Wells` owns it. It reads the sessions in every frame, so it needs no events and can follow a seek."""

    def __init__(self, app: App, ruleset: Ruleset, seats: int, large: Sequence[int]) -> None:
        self._app, self._is_pit, self._large = app, ruleset.size.is_pit, large
        self.seats = [seat for seat in range(seats) if seat not in large]
        self.aim_keys: Mapping[int, Sequence[Cap]] = {}
        """The seats that get a board for choosing their aim, with the key of each."""
        self.away: Mapping[int, str] = {}
        """What to say of each seat whose player is not there at present."""
        self._wells = SmallWells(app.stage, app.assets, ruleset)
        self._boards, self._news = Slot(self._wells.node, "aim"), Slot(self._wells.node, "news")
        self._trains = Trains(self._wells.node, app.assets)
        self._seen: list[tuple[Session, int, bool]] = []
        self._news_until = 0.0
        self._boards_for: object = None
        self.boxes: list[Box] = []

    def lay_out(self, large_boxes: Sequence[Sequence[Box]], lift: float) -> None:
        """`large_boxes` holds what each large view keeps clear, its well first."""
        taken = [box for boxes in large_boxes for box in boxes]
        span = min(box.x for box in taken), max(box.right for box in taken)
        count = len(self.seats) + len(self.aim_keys)
        self.boxes = places_beside(self._app.stage.page, span, count, self._is_pit, lift)
        # Each person's board is the last place on their own side.
        board_places = [count // 2 - 1, count - 1][-len(self.aim_keys) :] if self.aim_keys else []
        self._board_boxes = [self.boxes[place] for place in board_places]
        wells = [box for place, box in enumerate(self.boxes) if place not in board_places]
        self._wells.lay_out(wells, self._app.fonts)
        self._box_of = dict(
            zip((*self.seats, *self._large), (*wells, *(each[0] for each in large_boxes)), strict=True)
        )
        self._kept_clear = taken
        self._boards_for = None
        self._trains.clear()

    def seat_at(self, point: tuple[float, float] | None) -> int | None:
        spot = point and Box(*point, 0, 0)
        return next((seat for seat in self.seats if spot and self._box_of[seat].overlaps(spot)), None)

    def action_at(self, point: tuple[float, float] | None) -> str | None:
        return self._boards.action_at(point)

    def draw(self, sessions: Sequence[Session], names: Sequence[str], is_concealed: bool) -> None:
        tags = [self._tag(seat, sessions, names) for seat in self.seats]
        self._wells.draw([sessions[seat] for seat in self.seats], tags, is_concealed)
        self._draw_the_boards(sessions, names)
        self._notice_changes(sessions, names)
        self._trains.draw(self._app.now * FLIGHT_SPEED)
        if self._news_until and self._app.now > self._news_until:
            self._news_until = 0
            self._news.show(None)

    def close(self) -> None:
        self._wells.close()

    def _tag(self, seat: int, sessions: Sequence[Session], names: Sequence[str]) -> Tag:
        session, name = sessions[seat], names[seat]
        wins = session.setup.wins[seat] if session.setup.wins else 0
        if session.verdict == "lost" and len(session.setup.seats) > 1 and session.mode.opponents:
            return Tag(
                name, _("Place {place}").format(place=_place_of(session, sessions)), is_out=True, wins=wins
            )
        if seat in self.away and not session.outcome:
            return Tag(name, self.away[seat], is_away=True, wins=wins)
        standing = [own for own in self._large if not (sessions[own].outcome or session.outcome)]
        aimed_by = [own for own in standing if sessions[own].target == seat]
        is_you = len(self.aim_keys) == 1
        if session.target in standing:
            note = _("Aims at you") if is_you else _("Aims at {name}").format(name=names[session.target])
        elif aimed_by:
            note = _("Your target") if is_you else _("Target of {name}").format(name=names[aimed_by[0]])
        elif session.mode.opponents:
            note = _("Sent {count}").format(count=session.stats[Count.SENT])
        elif session.outcome == "goal":
            note = clock_face(session.ticks, 2)
        elif progress := session.mode.progress(session.stats):
            note = _("{done} of {goal}").format(done=progress.done, goal=progress.goal)
        else:
            note = f"{session.stats[Count.SCORE]:,}"
        is_out = session.verdict == "lost" and len(session.setup.seats) > 1
        return Tag(name, note, bool(aimed_by), session.target in standing, is_out, wins=wins)

    def _draw_the_boards(self, sessions: Sequence[Session], names: Sequence[str]) -> None:
        targets = [sessions[seat].target if len(self.aim_keys) > 1 else None for seat in self.aim_keys]
        boards_for = ([sessions[seat].aim for seat in self.aim_keys], targets)
        if boards_for != self._boards_for:
            self._boards_for, sheet = boards_for, self._app.sheet()
            for person, (seat, target) in enumerate(zip(self.aim_keys, targets, strict=True)):
                named = "" if target is None else names[target]
                draw_aim_board(
                    sheet, self._board_boxes[person], sessions[seat].aim, self.aim_keys[seat], person, named
                )
            self._boards.show(sheet if self.aim_keys else None)

    def _notice_changes(self, sessions: Sequence[Session], names: Sequence[str]) -> None:
        seen = [(session, session.rows_received, session.verdict == "lost") for session in sessions]
        for seat, (now, before) in enumerate(zip(seen, self._seen, strict=False)):
            # A seek or a new round makes a new session, whose differences are no news.
            if now == before or now[0] is not before[0]:
                continue
            attacker = 1 - seat if len(sessions) == 2 else sessions[seat].last_attacker
            if now[1] > before[1] and attacker is not None:
                self._fly(attacker, seat, now[1] - before[1])
            if now[2] and not before[2] and len(sessions) > 2:
                was_filled = attacker is not None and sessions[seat].outcome in ("no_room", "locked_above")
                self._say_who_is_out(seat, names[seat], names[attacker or 0] if was_filled else "")
        self._seen = seen

    def _fly(self, sender: int, receiver: int, rows: int) -> None:
        """Show an attack between a small well and a large one. Those among the rest would only distract."""
        if (sender in self._large) == (receiver in self._large) or self._app.settings.access.reduced_motion:
            return
        large, small = (sender, receiver) if sender in self._large else (receiver, sender)
        well, (x, y) = self._box_of[large], self._box_of[small].middle
        edge, low = well.right + 16 if x > well.middle[0] else well.x - 16, well.foot - 40
        bends = [(edge, low), ((edge + x) / 2, low + 50), (x, y)]
        colours = self._app.assets.colours
        colour = colours.accent if large == sender else colours.threat
        line = smoothed(bends if large == sender else bends[::-1])
        self._trains.send(line, [colour] * rows, self._app.now * FLIGHT_SPEED, self._kept_clear)

    def _say_who_is_out(self, seat: int, name: str, attacker: str) -> None:
        (width, height), sheet = self._app.stage.page, self._app.sheet()
        if width >= NEWS_NEEDS and not self._is_pit:
            words = _("{attacker} knocked out {name}") if attacker else _("Out of the round: {name}")
            if list(self.aim_keys) == [seat]:
                words = _("{attacker} knocked you out") if attacker else _("You are out of the round")
            x, y, align = 14 - width / 2, 32 - height / 2, LEFT
            if self._app.settings.video.figures:  # They have that corner.
                x, y, align = width / 2 - 14, 72 - height / 2, RIGHT
            draw_chip(sheet, words.format(name=name, attacker=attacker), x, y, None, align)
            self._news.show(sheet)
            self._news_until = self._app.now + NEWS_SECONDS


def _place_of(session: Session, sessions: Sequence[Session]) -> int:
    def lasted(each: Session) -> tuple[bool, int, bool]:
        return each.verdict != "lost", each.game.ticks, each.outcome == "beaten"

    return session.place or 1 + sum(lasted(other) > lasted(session) for other in sessions)
