"""A game's figures in words, for the boards and the results."""

from typing import NamedTuple

from blockwell.i18n import _, ngettext, pgettext
from blockwell.play.records import Record
from blockwell.play.session import LastAttack, Session
from blockwell.play.stats import Count
from blockwell.rules.game import Game
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.ui.game.count_words import clock_face, count_name

ON_THE_BOARDS = 3


class Readout(NamedTuple):
    """What the boards beside a well show. Its labels are already translated."""

    labels: tuple[str, str, str]
    values: tuple[str, str, str]
    time: str
    progress: float | None
    waiting: int | None = None
    """The rows of garbage that wait to rise, or None in a mode where none comes."""
    last_attack: LastAttack | None = None
    travelling: int = 0
    """How many of the waiting rows are still on their way."""


def achievement(record: Record) -> str:
    if record.fewest:
        return ngettext("{count} piece", "{count} pieces", record.pieces).format(count=record.pieces)
    return clock_face(record.ticks, 2) if record.race else f"{record.score:,}"


def plain_readout(game: Game) -> Readout:
    tally = game.tally
    cleared = _("Layers") if game.ruleset.size.is_pit else _("Rows")
    values = (f"{tally.score:,}", str(tally.level), f"{tally.lines:,}")
    return Readout((_("Score"), _("Level"), cleared), values, clock_face(game.ticks), tally.progress())


def readout_of(session: Session, name: str = "", standing: int = 0) -> Readout:
    """Return the figures that matter in the session's mode.

    A `name` is shown to tell two wells apart. `standing` is how many seats of a match are still in it.
    """
    mode, figures = session.mode, _figures(session, standing)
    if name:
        figures.insert(0, (_("Player"), name))
    progress = session.game.tally.progress()
    # The pips stand under the last figure, so they show a goal only where they could mean nothing else.
    if progress is None and len(mode.goals) == 1 and not (mode.limits or mode.queue_ends):
        progress = min(session.stats[mode.goals[0].count] / mode.goals[0].amount, 1)
    (first, one), (second, two), (third, three) = figures[:ON_THE_BOARDS]
    return Readout(
        (first, second, third),
        (one, two, three),
        _time(session),
        progress,
        len(session.garbage.waiting) if mode.opponents or mode.rubble_timer else None,
        session.last_attack if mode.plays_for_attack else None,
        len(session.garbage.waiting) - session.garbage.ready(session.game.ticks),
    )


def more_figures(session: Session) -> str:
    """Return the goals and limits for which the boards have no room."""
    # This is asked in every frame, and a single goal or limit always fits.
    if len(session.mode.goals) + len(session.mode.limits) < 2:
        return ""
    shown = ON_THE_BOARDS - (len(session.setup.seats) == 2)
    return "   ".join(f"{label} {value}" for label, value in _figures(session, 0)[shown:])


def _figures(session: Session, standing: int) -> list[tuple[str, str]]:
    """Return at least three labels with their values. All the goals and limits but time are among them."""
    mode, game, stats = session.mode, session.game, session.stats
    plain = plain_readout(game)
    score, level, lines = zip(plain.labels, plain.values, strict=True)
    pieces = (_("Pieces"), str(game.pieces))
    marks = _goals_and_limits(session)
    if mode.opponents:
        sent = (pgettext("rows", "Sent"), str(stats[Count.SENT]))
        return [*_match_figures(session, standing), sent, *(marks or [lines, pieces])]
    if grade := mode.grade_for(stats):
        level = (_("Grade"), mode.shown(grade.title))
    if not marks:
        return [score, level, lines]
    progress = mode.progress(stats)
    if (
        len(marks) > 1
        or progress is None
        or mode.goals[0].count not in (Count.LINES, Count.RUBBLE, Count.ATTACK)
    ):
        spare = [each for each in (level if grade else pieces, lines, score) if each[0] not in dict(marks)]
        return marks + spare[: max(ON_THE_BOARDS - len(marks), 0)]
    rows_left = _("Layers left") if game.ruleset.size.is_pit else _("Rows left")
    to_go = (
        _("Rows to send") if mode.goals[0].count is Count.ATTACK else rows_left,
        str(progress.goal - progress.done),
    )
    if mode.ranking not in ("time", "pieces"):
        return [score, level, to_go]
    # The pace is taken at the last lock, so that it does not flicker between pieces.
    pace = game.pieces * TICKS_PER_SECOND / max(session.last_lock_time, 1)
    return [to_go, level if grade else (pgettext("short", "Pieces/s"), f"{min(pace, 99):.2f}"), pieces]


def _match_figures(session: Session, standing: int) -> list[tuple[str, str]]:
    setup, figures = session.setup, []
    if setup.options.first_to > 1:
        wins = setup.wins_after(session.seat if session.outcome == "won" else None)[session.seat]
        figures.append((_("Wins"), f"{wins}/{setup.options.first_to}"))
    if len(setup.seats) > 2 and standing:
        figures.append((_("Wells left"), f"{standing}/{len(setup.seats)}"))
    return figures


def _goals_and_limits(session: Session) -> list[tuple[str, str]]:
    mode, game, stats = session.mode, session.game, session.stats
    in_pit = game.ruleset.size.is_pit
    marks = [
        (count_name(goal.count, in_pit), f"{min(stats[goal.count], goal.amount):,}/{goal.amount:,}")
        for goal in mode.goals
        if goal.count is not Count.SECONDS
    ]
    pieces_left = []
    # An outline shows for itself how many pieces are wanted.
    if mode.queue_ends and not session.setup.outline:
        in_play = bool(game.piece) or session.ended_with_a_piece
        pieces_left.append(len(game.dealer.coming()) + bool(game.hold) + in_play)
    for limit in mode.limits:
        if limit.count is Count.PIECES:
            pieces_left.append(limit.amount - game.pieces)
        elif limit.count is not Count.SECONDS:
            label = _("{count} allowed").format(count=count_name(limit.count, in_pit))
            marks.append((label, f"{max(limit.amount - 1 - stats[limit.count], 0):,}"))
    if pieces_left:
        marks.append((_("Pieces left"), str(min(pieces_left))))
    return marks


def _time(session: Session) -> str:
    ticks_left = session.mode.ticks_left(session.stats)
    if ticks_left is not None:
        # The time is rounded up, so that it reads 0:00 only when it has run out.
        return clock_face(max(ticks_left, 0) + TICKS_PER_SECOND - 1)
    return clock_face(session.ticks, 1 if session.mode.is_race and session.mode.goals else 0)
