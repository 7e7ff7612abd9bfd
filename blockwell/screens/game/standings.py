"""How a match of two or more ended, in words and figures."""

from blockwell.i18n import _, pgettext
from blockwell.play.figures import Figures
from blockwell.play.match import Match
from blockwell.play.result import Result
from blockwell.play.session import Session
from blockwell.play.stats import Count
from blockwell.screens.common.seats import seat_names
from blockwell.ui.game.count_words import clock_face
from blockwell.ui.match.figures import short_names, values_of
from blockwell.ui.result.standings import Standings


def match_verdict(match: Match, result: Result) -> tuple[str, str]:
    """Return the verdict on a round, and the sentence that explains it."""
    setup, winner = match.setup, result.winner
    if winner is None:
        is_full = len(result.seats) == 2 and all(seat.cause == "full" for seat in result.seats)
        if any(seat.cause == "time" for seat in result.seats) and setup.mode.opponents:
            return _("A draw"), _("The round reached its time limit.")
        if any(seat.outcome == "beaten" for seat in result.seats):
            return _("A draw"), _("The round ended early, and the leaders were level.")
        return _("A draw"), _("Both wells filled at once.") if is_full else _("The last games ended at once.")
    name, is_you = seat_names(match.seats)[winner], setup.people == [winner]
    if setup.options.first_to == 1:
        return _("You win!") if is_you else _("{name} wins").format(name=name), _reason(match, result, winner)
    if setup.champion_after(winner) is None:
        title = _("You win the round!") if is_you else _("{name} wins the round").format(name=name)
        words = _("The first to {wins} wins takes the match.").format(wins=setup.options.first_to)
    else:
        title = _("You win the match!") if is_you else _("{name} wins the match").format(name=name)
        words = ""
    if len(setup.seats) == 2:
        left, right = setup.wins_after(winner)
        words = _("The tally is {left} to {right}.").format(left=left, right=right) + f" {words}"
    return title, words.strip()


def standings_of(match: Match, result: Result) -> Standings:
    """Return each seat's figures, in the order of their places."""
    setup, names = match.setup, seat_names(match.seats)
    wins = setup.wins_after(result.winner)
    has_rounds, is_a_fight = setup.options.first_to > 1, bool(setup.mode.opponents)
    rows, order = [], _in_order(result)
    for seat in order:
        session = match.session(seat)
        figures = values_of(Figures.overall(session)) if is_a_fight else _figures_of_a_race(session)
        rows.append(
            [
                f"{result.seats[seat].place}. {names[seat]}",
                *([str(wins[seat])] if has_rounds else []),
                *figures,
            ]
        )
    columns = (
        short_names() if is_a_fight else [_("Time"), _("Rows"), _("Score"), pgettext("short", "Pieces/s")]
    )
    headings = ["", *([_("Wins")] if has_rounds else []), *columns]
    legend = _(
        "PPS is pieces a second. APM and APP are attack a minute and a piece. "
        "B2B is the longest run back to back."
    )
    return Standings(headings, rows, [seat in setup.people for seat in order], legend if is_a_fight else "")


def _figures_of_a_race(session: Session) -> list[str]:
    time = "-" if session.mode.goals and session.outcome != "goal" else clock_face(session.ticks, 2)
    return [time, f"{session.stats[Count.LINES]:,}", f"{session.stats[Count.SCORE]:,}", f"{session.pace:.2f}"]


def more_standings(match: Match, result: Result) -> list[list[str]]:
    names = seat_names(match.seats)
    rows = [["", _("Time"), pgettext("rows", "Sent"), _("Rows"), _("Quads"), _("Spins")]]
    for seat in _in_order(result):
        stats = result.seats[seat].stats
        counts = (Count.SENT, Count.LINES, Count.QUADS, Count.SPINS)
        rows.append([names[seat], clock_face(stats[Count.TICKS]), *(str(stats[count]) for count in counts)])
    return rows


def _in_order(result: Result) -> list[int]:
    return sorted(range(len(result.seats)), key=lambda seat: result.seats[seat].place)


def _reason(match: Match, result: Result, winner: int) -> str:
    mode = match.setup.mode
    if len(result.seats) > 2 or not mode.opponents:
        if len(match.setup.people) == 1 and match.setup.own_seat != winner:
            words = _("Your place is {place} of {count}.")
            if mode.opponents and not mode.goals and any(seat.cause == "beaten" for seat in result.seats):
                words = _("Your place is {place} of {count}. The lowest stack won, as the round ended early.")
            return words.format(place=result.seats[match.setup.own_seat].place, count=len(result.seats))
        if not mode.opponents and mode.ranking != "time":
            return _("The best result wins.")
        if result.seats[winner].outcome == "goal":
            return _("The first to the goal wins.")
        if not mode.opponents:
            return _("Nobody reached the goal, so the nearest wins.")
        if any(seat.cause == "beaten" for seat in result.seats):
            return _("The round was ended early, so the lowest stack won.")
        return _("The last one standing wins.")
    loser = result.seats[1 - winner]
    if loser.fault:
        return f"{loser.fault}."
    if loser.cause == "full":
        if len(match.setup.people) == 1:
            return _("The other well is full.") if winner in match.setup.people else _("Your well is full.")
        return _("The left well is full.") if winner else _("The right well is full.")
    if loser.cause == "dropped":
        return _("The other player's connection was lost.")
    if loser.cause == "forfeit":
        return _("The other player was put out of the room.")
    if result.seats[winner].outcome == "beaten":
        return _("The round was ended early, so the lowest stack won.")
    if loser.cause == "left":
        return _("You ended the game.") if 1 - winner in match.setup.people else _("The other player left.")
    return _("The first to the goal wins.") if loser.cause == "beaten" else _("The other reached a limit.")
