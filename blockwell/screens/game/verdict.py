"""How a game ended, in words."""

from blockwell.formats.theme import Theme
from blockwell.host.report import Report
from blockwell.i18n import N_, _, ngettext, pgettext
from blockwell.play.goals import Threshold
from blockwell.play.marks import counted_in, lead_over
from blockwell.play.match import Match
from blockwell.play.session import Session
from blockwell.play.stats import Count
from blockwell.screens.common.history_words import latest_wins, next_star, streak_words
from blockwell.screens.game.racing import mark_face
from blockwell.screens.game.standings import match_verdict, standings_of
from blockwell.ui.game.count_words import amount_of, clock_face, count_name, mark_words
from blockwell.ui.game.readout import achievement
from blockwell.ui.match.figures import gap_face, lead_words
from blockwell.ui.result.board import Summary

_ENDINGS = {
    "no_room": N_("There was no room for the next piece."),
    "locked_above": N_("The stack grew past the top of the well."),
    "no_pieces": N_("There are no more pieces."),
    "given_up": N_("You ended the game."),
    "forfeit": N_("The game was given up."),
}
_LIMITS = {
    Count.PIECES: N_("You have used all the pieces that were allowed."),
    Count.MISSES: N_("That piece was not on its outline."),
    Count.NO_CLEARS: N_("That piece cleared nothing, so the combo broke."),
    Count.FAULTS: N_("You pressed too many keys."),
}
_GOALS = {
    Count.SECONDS: N_("You lasted to the end."),
    Count.ALL_CLEARS: N_("You emptied the well."),
    Count.OUTLINED: N_("You built it as outlined."),
}


def summary_of(match: Match, report: Report, theme: Theme) -> Summary:
    session = match.own
    mode, is_alone = session.mode, len(match.timelines) == 1
    verdict, why = _ending(session) if is_alone else match_verdict(match, report.result)
    badge, mark = _rank(report), match.setup.to_beat
    if mark is not None and (lead := lead_over(session, mark)) is not None:
        # Its rank among games on chosen seeds would only be mistaken for the answer to the race.
        badge, why = "", _against_the_mark(session, mark, lead)
        if is_alone:
            verdict = _("You beat it!") if lead > 0 else _("Finished")
    has_stars = bool(mode.goals) and len(match.setup.people) == 1
    headline, label = _headline(session)
    title = _("Practice") if session.setup.is_practice else mode.shown(mode.title)
    return Summary(
        verdict,
        why,
        is_a_loss=session.verdict == "lost" and len(match.setup.people) == 1,
        mode=_("{mode}: {figure}").format(mode=title, figure=label) if label else title,
        headline=headline,
        figures=_figures(match, report),
        blocks=[(theme.block_colour(block), count) for block, count in sorted(report.earned.items())],
        badge=badge,
        stars=report.stars,
        most_stars=match.setup.mode.stars.most if has_stars else 0,
        notes=_notes(match, report),
        standings=None if is_alone else standings_of(match, report.result),
        footnote=_("Seed {seed}").format(seed=(match.setup.seed or 0) % 2**32),
    )


def _against_the_mark(session: Session, mark: int, lead: int) -> str:
    face = mark_face(session.mode, mark)
    if not lead:
        return _("You matched {mark} exactly.").format(mark=face)
    words = _("You beat {mark}: {gap}.") if lead > 0 else _("You did not beat {mark}: {gap}.")
    return words.format(mark=face, gap=lead_words(lead, counted_in(session.mode)))


def _ending(session: Session) -> tuple[str, str]:
    """Return the verdict on the first seat's own game, and the sentence that explains it."""
    outcome = session.outcome or ""
    if session.verdict == "won":
        return _("Well done!"), _goal_words(session)
    is_lost = session.verdict == "lost"
    if outcome == "time_up":
        return (
            (_("Time is up"), _("The goal was not reached."))
            if is_lost
            else (_("Time!"), _("You lasted to the end."))
        )
    why = _limit_words(session) if outcome == "limit" else _(_ENDINGS[outcome])
    if outcome in ("no_room", "locked_above"):
        return _("Game over"), why
    return _("Not this time") if is_lost else _("Finished"), why


def _goal_words(session: Session) -> str:
    if session.stats[Count.HINTS]:
        return _("You won with a hint, so this try earns only one star.")
    counts = [goal.count for goal in session.mode.goals]
    rows = session.mode.goals[0].amount
    if counts == [Count.LINES] and session.game.ruleset.size.is_pit:
        return ngettext("You cleared {count} layer.", "You cleared all {count} layers.", rows).format(
            count=rows
        )
    if counts in ([Count.LINES], [Count.RUBBLE]):
        return ngettext("You cleared {count} row.", "You cleared all {count} rows.", rows).format(count=rows)
    return _(next((words for count, words in _GOALS.items() if count in counts), N_("You reached the goal.")))


def _limit_words(session: Session) -> str:
    limit = next(limit for limit in session.mode.limits if limit.is_reached(session.stats))
    if limit.count in _LIMITS:
        return _(_LIMITS[limit.count])
    name = count_name(limit.count, session.game.ruleset.size.is_pit)
    return _("You reached a limit. {count}: {amount:,}.").format(count=name, amount=limit.amount)


def _headline(session: Session) -> tuple[str, str]:
    """Return the figure that the mode is played for, and its name if it is not plain without one."""
    mode, stats = session.mode, session.stats
    if grade := mode.grade_for(stats):
        return mode.shown(grade.title), _("Grade")
    missed = [goal for goal in mode.goals if not goal.is_reached(stats)]
    if missed and mode.ranking != "score":
        return _share_of(missed[0], session), count_name(missed[0].count, session.game.ruleset.size.is_pit)
    if mode.ranking == "pieces":
        return f"{stats[Count.PIECES]:,}", _("Pieces")
    if mode.ranking == "score" or not mode.goals:
        return f"{stats[Count.SCORE]:,}", _("Score")
    return clock_face(session.ticks, 2), ""


def _share_of(goal: Threshold, session: Session) -> str:
    done, wanted = amount_of(goal.count, session.stats[goal.count]), amount_of(goal.count, goal.amount)
    return _("{done} of {goal}").format(done=done, goal=wanted)


def _rank(report: Report) -> str:
    if report.rank is None:
        return ""
    return _("New best") if report.rank == 1 else _("Your no. {rank}").format(rank=report.rank)


def _notes(match: Match, report: Report) -> list[str]:
    """Return what there is to aim at next: a star, a grade, or else the player's best."""
    session = match.own
    star, marks = next_star(match.setup.mode, report.stars)
    if star and not session.stats[Count.HINTS]:
        unmet = [mark for mark in marks if not mark.is_met(session.stats)]
        return [star, *(mark_words(mark, session.game.ruleset.size.is_pit) for mark in unmet[:2])]
    grade = session.mode.grade_for(session.stats)
    if grade and (higher := session.mode.grade_after(grade)):
        heading = _("Next grade: {grade}").format(grade=session.mode.shown(higher.title))
        return [heading, *(mark_words(mark) for mark in higher.needs if not mark.is_met(session.stats))][:3]
    if report.best_before:
        heading = _("Your best before") if report.rank == 1 else _("Your best")
        best = achievement(report.best_before)
        if session.mode.is_race and session.verdict == "won":
            best = f"{best} ({gap_face(session.ticks - report.best_before.ticks)})"
        return [heading, best, *([_("on a chosen seed")] if report.is_seed_chosen else [])]
    return [_("Chosen seed")] if report.is_seed_chosen and report.rank else []


def _figures(match: Match, report: Report) -> list[tuple[str, str]]:
    session = match.own
    mode, stats, in_pit = session.mode, session.stats, session.game.ruleset.size.is_pit
    figures = [(count_name(Count.LINES, in_pit), f"{stats[Count.LINES]:,}")]
    if mode.can_be_solved:
        figures = [(_("Pieces"), f"{stats[Count.PIECES]:,}")]
    if mode.grades:
        figures.insert(0, (_("Score"), f"{stats[Count.SCORE]:,}"))
    if not (session.verdict == "won" and mode.ranking in ("time", "none")):
        figures.append((_("Time"), clock_face(session.ticks)))
    figures.append((pgettext("short", "Pieces/s"), f"{session.pace:.2f}"))
    if not in_pit:
        figures.append((count_name(Count.FAULTS), f"{stats[Count.FAULTS]:,}"))
    if report.history and mode.is_daily:
        return [*figures[:3], (_("Streak"), streak_words(report.history))]
    if report.history and mode.can_be_solved:
        return [*figures[:3], (_("Won, no hints"), latest_wins(report.history))]
    return figures[:4]
