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
    "footbridge": Plot((93, 5, 67), (94, 4, 59)),
    "ferry": Plot((68, 3, 64), (73, 4, 57)),
    "lighthouse": Plot((35, 6, 70), (38, 4, 59), ((56, 4, 58),)),
    "market": Plot((13, 5, 52), (19, 5, 39), ((37, 4, 46), (31, 4, 37))),
    "farm": Plot((17, 6, 93), (16, 6, 83), ((26, 4, 45), (27, 4, 58), (21, 4, 70))),
    "windmill": Plot((8, 12, 118), (-5, 10, 113), ((6, 7, 82), (-9, 8, 90), (-11, 9, 105))),
    "chapel": Plot((34, 15, 114), (45, 11, 106), ((9, 11, 110), (26, 11, 106))),
    "viaduct": Plot((63, 4, 113), (64, 4, 104)),
    "observatory": Plot((90, 15, 114), (87, 11, 104)),
    "clock-tower": Plot((102, 6, 97), (109, 6, 88), ((93, 6, 92), (98, 6, 88))),
    "balloon": Plot((119, 6, 62), (119, 5, 52), ((110, 5, 72), (110, 5, 56))),
    "castle": Plot((118, 13, 116), (121, 13, 105), ((128, 6, 58), (130, 7, 80), (129, 10, 101))),
}
