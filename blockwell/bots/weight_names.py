"""The weights that the batch search knows. docs/bots.md says what each multiplies."""

from typing import Annotated, Literal

from msgspec import Meta

# fmt: off
WeightName = Literal[
    "holes", "rows_with_holes", "cavities", "hole_depth", "top_hole_depth", "overhangs", "row_transitions",
    "bumps", "steps_1", "steps_2", "steps_3", "pits_2", "pits_3", "edges", "bowl", "parity",
    "ready_rows", "deep_ready_rows", "quad_ready", "lane_depth", "lane_0", "lane_1", "lane_2", "lane_3",
    "rims_0", "rims_1", "rims_2",
    "blocks", "low_stack", "height", "high_stack", "high_middle", "landing_height", "gaps_under",
    "double_slot_0", "double_slot_1", "double_slot_2", "triple_slot_1", "triple_slot_2", "triple_slot_3",
    "second_slot", "wait_for_t", "held_t", "held_i", "wasted_t", "wasted_i",
    "single", "double", "triple", "quad", "mini_spin", "spin_single", "spin_double", "spin_triple",
    "all_clear", "near_all_clear", "combo", "combo_going", "back_to_back", "back_to_back_lost",
    "rows_sent", "spike", "haste", "rows_waiting", "rows_cancelled", "rows_risen",
]
# fmt: on
BatchWeights = dict[WeightName, Annotated[int, Meta(ge=-10_000, le=10_000)]]
"""A weight that is left out is 0."""
