"""Which rounds count towards a player's record against each strength of the bot."""

from blockwell.play.result import Result
from blockwell.play.setup import BuiltInBot, MatchSetup


def counts_for_the_record(setup: MatchSetup) -> bool:
    """Only one person's even match counts: no handicap, no chosen pace, and no special mode."""
    is_even = all(seat.attack_percent == 100 for seat in setup.seats)
    has_a_pace = any(isinstance(seat.player, BuiltInBot) and seat.player.pace for seat in setup.seats)
    is_plain = not (setup.mode.fingerprint or setup.is_practice)
    return len(setup.people) == 1 and is_even and is_plain and not has_a_pace


def rounds_won(setup: MatchSetup, result: Result | None) -> dict[str, bool]:
    """Return, for each strength in a round, whether the person outlasted every bot of it.

    A round with no `result` was abandoned, and is lost. A draw counts neither way.
    """
    if not counts_for_the_record(setup):
        return {}
    leads: dict[str, int] = {}
    for number, seat in enumerate(setup.seats):
        if isinstance(seat.player, BuiltInBot):
            lead = result.seats[number].place - result.seats[setup.own_seat].place if result else -1
            leads[seat.player.strength] = min(lead, leads.get(seat.player.strength, lead))
    return {strength: lead > 0 for strength, lead in leads.items() if lead}
