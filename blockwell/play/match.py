"""Games that are played side by side, and send each other rows. One game alone is a match too."""

from collections.abc import Sequence

from blockwell.bots.pilot import Pilot
from blockwell.play.entries import Entry, Incoming, Stop
from blockwell.play.timeline import Timeline


class Match:
    """What one sends is an entry in the other's timeline, so each replays without the other."""

    def __init__(self, timelines: Sequence[Timeline], pilots: Sequence[Pilot] = ()) -> None:
        self.timelines, self._pilots = list(timelines), pilots
        self._delivered = [timeline.session.sent for timeline in timelines]

    @property
    def is_over(self) -> bool:
        return self.timelines[0].session.outcome is not None

    def add(self, seat: int, entry: Entry) -> None:
        self.timelines[seat].add(entry)
        self._settle()

    def add_to_all(self, entry: Entry) -> None:
        for timeline in self.timelines:
            timeline.add(entry)

    def tick(self) -> None:
        for pilot in self._pilots:
            pilot.act()
        for timeline in self.timelines:
            timeline.tick()
        self._settle()

    def _settle(self) -> None:
        if len(self.timelines) == 1:
            return
        for seat, (mine, theirs) in enumerate((self.timelines, self.timelines[::-1])):
            if rows := mine.session.sent - self._delivered[seat]:
                self._delivered[seat] += rows
                theirs.add(Incoming(rows))
            if mine.session.outcome and not theirs.session.outcome:
                theirs.add(Stop("won"))
