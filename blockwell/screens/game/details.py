"""All the figures of a game that has ended."""

import math
from bisect import bisect_right

from blockwell.host.report import Report
from blockwell.i18n import _
from blockwell.play.figures import Figures
from blockwell.play.match import Match
from blockwell.play.stats import Count, clears_under
from blockwell.play.timeline import Timeline
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.screens.game.standings import more_standings
from blockwell.ui.game.count_words import clock_face, count_name
from blockwell.ui.kit import panels
from blockwell.ui.match.figures import NAMES, split_rows, values_of

PACE_POINTS, MOST_SPLITS = 24, 4


def details_of(match: Match, report: Report) -> list[panels.Panel]:
    return _one_player(match, report) if len(match.timelines) == 1 else _every_seat(match, report)


def _one_player(match: Match, report: Report) -> list[panels.Panel]:
    session = match.own
    game, stats = session.game, session.stats
    in_pit = game.ruleset.size.is_pit
    figures = [
        (_("Score"), f"{game.tally.score:,}"),
        (_("Time"), clock_face(session.ticks, 2)),
        (count_name(Count.LINES, in_pit), f"{game.tally.lines:,}"),
        (_("Level"), str(game.tally.level)),
        (_("Pieces"), f"{game.pieces:,}"),
        (_("Pieces a second"), f"{session.pace:.2f}"),
        (_("Pauses"), str(stats[Count.PAUSES])),
        (_("Keys a piece"), f"{stats[Count.KEYS] / max(game.pieces, 1):.2f}"),
        *((count_name(count), str(stats[count])) for count in clears_under(game.ruleset)),
    ]
    figures += [(_("Attack"), f"{stats[Count.ATTACK]:,}")]
    figures += list(zip(map(_, NAMES), values_of(Figures.overall(session)), strict=True))[1:]
    if not in_pit:
        figures.append((_("Extra keys"), f"{stats[Count.FAULTS]:,}"))
    figures += [(_("Rules"), game.ruleset.name), (_("Seed"), str((session.setup.seed or 0) % 2**32))]
    shown = [panels.figures(figures)]
    if session.splits:
        splits = split_rows(session.splits, report.best_before.splits if report.best_before else ())
        every = math.ceil(len(splits) / MOST_SPLITS)
        rows = [
            (count_name(Count.LINES, in_pit), _("Time"), _("Against your best")),
            *splits[::-1][::every][::-1],
        ]
        shown.append(panels.table(rows, (0.25, 0.55, 1)))
    if game.pieces > 1 and session.ticks:
        paces = _pace_over_time(match.timelines[0])
        shown.append(panels.graph(_("Pieces a second"), paces, "{:.1f}".format, from_zero=True))
    return shown


def _every_seat(match: Match, report: Report) -> list[panels.Panel]:
    figures = [(_("Rules"), match.setup.ruleset.name), (_("Seed"), str((match.setup.seed or 0) % 2**32))]
    rights = (0.3, 0.45, 0.58, 0.72, 0.87, 1)
    return [panels.table(more_standings(match, report.result), rights), panels.figures(figures)]


def _pace_over_time(timeline: Timeline) -> list[float]:
    """Return the pieces a second at even steps through the game, each averaged over a sixth of it."""
    span = timeline.session.ticks / 6
    locks = [start.ticks for start in timeline.starts if start.lock]
    begins = [(timeline.session.ticks - span) * point / (PACE_POINTS - 1) for point in range(PACE_POINTS)]
    return [
        (bisect_right(locks, begin + span) - bisect_right(locks, begin)) * TICKS_PER_SECOND / span
        for begin in begins
    ]
