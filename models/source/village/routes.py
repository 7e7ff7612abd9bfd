"""Turns a few points into the timed marks of a `Route`."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from blockwell.valley.picking import Vector
from blockwell.village.figures import Route

Spot = tuple[float, float]
"""A place on the ground, as x and z."""

SECONDS_TO_TURN = 0.45
STRIDE = 0.2
"""How often a walk looks at the ground, in blocks."""


class Timetable:
    """The marks of a route, added one after another."""

    def __init__(self, start: Vector, heading: float) -> None:
        self.at, self.heading = start, heading
        self._times, self._marks = [0.0], [(*start, heading)]

    def go(self, seconds: float, to: Vector | None = None, heading: float | None = None) -> None:
        """Take so long to reach a place and a heading. With neither, wait."""
        self.at = to or self.at
        if heading is not None:
            self.heading += (heading - self.heading + 180) % 360 - 180
        self._times.append(self._times[-1] + seconds)
        self._marks.append((*self.at, self.heading))

    def route(self, hop: float = 0, rocking: float = 0) -> Route:
        marks = (np.round(np.array(self._marks) + 1e-7, 3) + 0.0).tolist()
        times = tuple(round(float(time) + 1e-7, 3) for time in self._times)
        return Route(times, tuple(map(tuple, marks)), hop, rocking)


def heading_of(start: Spot, end: Spot) -> float:
    return math.degrees(math.atan2(start[0] - end[0], end[1] - start[1]))


def stroll(spots: Sequence[Spot], ground: Callable[[Spot], float], pace: float, rest: float) -> Route:
    """Return a walk through the spots and back to the first, with a rest at each."""
    loop = [*spots, spots[0]]
    first = heading_of(loop[0], loop[1])
    table = Timetable((spots[0][0], ground(spots[0]), spots[0][1]), first)
    for number, (start, end) in enumerate(pairwise(loop)):
        count = math.ceil(math.dist(start, end) / STRIDE)
        points = [(x, ground((x, z)), z) for x, z in np.linspace(start, end, count + 1).tolist()]
        rises = [round(b[1] - a[1], 3) for a, b in pairwise(points)]
        for at, point in enumerate(points[1:]):
            if at + 1 == count or rises[at] != rises[at + 1]:
                table.go(math.dist(table.at[::2], point[::2]) / pace, point)
        if rest:
            table.go(rest * (0.6 + 0.4 * (number * 2 % 3)))
        table.go(SECONDS_TO_TURN, heading=heading_of(end, spots[(number + 2) % len(spots)]))
    return table.route(hop=0.09)


def curve(points: Sequence[Vector], is_loop: bool) -> list[Vector]:
    """Return many points on a smooth line that cuts the corners between these."""
    line = np.array(points, float)
    for _ in range(4):
        ahead = np.roll(line, -1, axis=0)
        cut = np.stack([line * 0.75 + ahead * 0.25, line * 0.25 + ahead * 0.75], axis=1).reshape(-1, 3)
        line = cut if is_loop else np.concatenate([line[:1], cut[:-2], line[-1:]])
    return [(x, y, z) for x, y, z in line.tolist()]


def cruise(points: Sequence[Vector], pace: float, rocking: float) -> Route:
    """Return a steady way round a smooth loop, for something that was modelled facing higher z."""
    line = curve(points, is_loop=True)[::2]
    headings = [heading_of(line[at - 1][::2], line[(at + 1) % len(line)][::2]) for at in range(len(line))]
    table = Timetable(line[0], headings[0])
    for point, heading in zip([*line[1:], line[0]], [*headings[1:], headings[0]], strict=True):
        table.go(math.dist(table.at, point) / pace, point, heading)
    return table.route(rocking=rocking)


def voyage(points: Sequence[Vector], pace: float, stay: float, bow: float | None, rocking: float) -> Route:
    """Return a trip that gathers way from the first point, slows to the last and stays there a while.

    `bow` is the heading towards which the shape's front was modelled. With None, it turns slowly round once.
    """
    line = curve(points, is_loop=False)
    table = Timetable(line[0], 0)
    table.go(1.5)
    for at, point in enumerate(line[1:], 1):
        from_home = min(math.dist(point, line[0]), math.dist(table.at, line[0]))
        speed = pace * min(1, math.sqrt(0.02 + from_home / 14))
        ahead = line[min(at + 1, len(line) - 1)]
        heading = 360 * at / (len(line) - 1) if bow is None else heading_of(table.at[::2], ahead[::2]) - bow
        table.go(math.dist(table.at, point) / speed, point, heading)
    table.go(stay)
    return table.route(rocking=rocking)
