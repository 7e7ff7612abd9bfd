"""Where everything stands in the valley.

The camera of a game sees two wedges of land, one to each side of the well. The lighthouse, the farm and the
windmill share the left one, and the footbridge, the clock tower and the castle share the right.
"""

from typing import NamedTuple

from blockwell.rules.shapes import Cell
from blockwell.valley.picking import Vector

SEED = 7


class Plot(NamedTuple):
    origin: Cell
    """The cell that the landmark's script calls (0, 0, 0). On land it is the first one above the ground."""
    stop: Vector
    way_there: tuple[Vector, ...] = ()


PLOTS = {
    "footbridge": Plot((93, 5, 67), (93, 4, 59), ((80, 11, 12), (98, 6, 24), (106, 5, 42), (102, 4, 55))),
    "ferry": Plot((68, 3, 64), (68, 4, 56)),
    "lighthouse": Plot((37, 6, 70), (39, 4, 59)),
    "market": Plot((13, 5, 52), (14, 5, 39), ((30, 4, 52), (25, 5, 41))),
    "farm": Plot((17, 6, 93), (13, 6, 82), ((2, 6, 41), (-2, 6, 56), (1, 7, 76))),
    "windmill": Plot((9, 12, 118), (-2, 9, 111), ((2, 7, 86), (-5, 8, 98))),
    "chapel": Plot((34, 15, 114), (46, 5, 103), ((12, 10, 110), (30, 8, 104))),
    "viaduct": Plot((63, 4, 113), (65, 4, 104)),
    "observatory": Plot((90, 15, 114), (86, 6, 103)),
    "clock-tower": Plot((102, 6, 97), (108, 5, 87), ((93, 5, 90),)),
    "balloon": Plot((119, 6, 62), (118, 5, 51), ((109, 5, 72), (109, 5, 56))),
    "castle": Plot((118, 13, 116), (123, 10, 103), ((128, 6, 56), (130, 7, 80))),
}
