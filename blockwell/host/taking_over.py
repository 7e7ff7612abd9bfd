"""Going on with a recorded match from any moment, with bots in the other seats."""

from collections.abc import Sequence

from msgspec import structs

from blockwell.bots.strengths import BotFile
from blockwell.i18n import N_
from blockwell.play.setup import BuiltInBot, Human, Seat
from blockwell.play.timeline import Timeline


def with_opponents(timelines: Sequence[Timeline], seat: int, bots: BotFile) -> list[Timeline]:
    """Return new timelines up to where these stand, in which a person has `seat` and bots have the rest.

    Every well keeps its name.
    """
    setup = timelines[seat].setup
    seats = [_played_by_a_bot(timeline, bots) for timeline in timelines]
    seats[seat] = structs.replace(setup.seats[seat], player=Human())
    options = structs.replace(setup.options, first_to=1)
    taken = structs.replace(setup, seats=tuple(seats), practice=True, options=options, wins=(), to_beat=None)
    return [timeline.taken_over(taken) for timeline in timelines]


def _played_by_a_bot(timeline: Timeline, bots: BotFile) -> Seat:
    """Our own bot keeps its seat. Anyone else gives way to the strength that plays nearest to their pace."""
    seat = timeline.setup.seats[timeline.seat]
    if isinstance(seat.player, BuiltInBot) and seat.player.strength in bots.all_strengths:
        return seat
    pace = timeline.standing_at(timeline.end).session.pace
    name = min(bots.strengths, key=lambda name: abs(bots.strengths[name].usual_pace - pace))
    return structs.replace(seat, name=seat.name or N_("Stand-in"), player=BuiltInBot(name))
