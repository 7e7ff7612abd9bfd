import pytest

from blockwell.formats import replay
from blockwell.play.entries import Incoming
from blockwell.play.match import Match
from blockwell.rules.events import Locked, Scored
from blockwell.rules.observation import observe
from tests.helpers import CONFIG, enter, timeline_of
from tests.ladder import match_between

QUAD = "rotate_cw right*4 hard_drop"
READY = {"stack": ["X........."] + ["XXXXXXXXX."] * 8, "piece": "I", "queue": "I"}


@pytest.mark.parametrize(
    ("lines", "spin", "all_clear", "back_to_back", "combo", "rows"),
    [
        *((lines, "none", False, False, 0, rows) for lines, rows in ((1, 0), (2, 1), (3, 2), (4, 4))),
        *((lines, "full", False, False, 0, lines * 2) for lines in range(4)),
        *((1, "mini", False, False, 0, 0), (2, "mini", False, True, 0, 2), (2, "none", True, False, 0, 11)),
        *(
            (1, "none", False, False, combo, rows)
            for combo, rows in ((1, 0), (2, 1), (10, 4), (11, 5), (30, 5))
        ),
    ],
)
def test_rows_sent(lines, spin, all_clear, back_to_back, combo, rows):
    scored = Scored(Locked(None, lines, spin, all_clear), 0, back_to_back, combo)
    assert CONFIG.modes["versus"].attack.rows_for(scored) == rows


def test_what_is_sent_first_cancels_what_waits():
    match = Match([timeline_of("versus", **READY), timeline_of("versus")])
    match.add(0, Incoming(3))
    enter(match.timelines[0], f"{QUAD} {QUAD}")
    match.tick()
    assert [len(each.session.garbage.waiting) for each in match.timelines] == [0, 4 + 5 - 3]


def test_garbage_rises_after_a_lock_that_clears_nothing_eight_at_most_with_a_hole_for_each_attack():
    timeline = timeline_of("versus", seed=2)
    before = enter(timeline, "")
    for rows in (6, 4):
        timeline.add(Incoming(rows))
    assert enter(timeline, "")["cells"] == before["cells"] and not enter(timeline, "9")["stack"]
    holes = [row.index(".") for row in enter(timeline, "hard_drop")["stack"] if row.count("X") == 9]
    assert holes == [holes[0]] * 6 + [holes[-1]] * 2 and holes[0] != holes[-1]
    assert len(timeline.session.garbage.waiting) == 2


@pytest.mark.parametrize(("column", "over"), [(0, False), (4, True)])
def test_garbage_ends_the_game_only_if_the_next_piece_has_no_room(column, over):
    timeline = timeline_of(
        "versus", stack=["." * column + "X" + "." * (9 - column)] * 15, piece="O", queue="O"
    )
    timeline.add(Incoming(8))
    assert enter(timeline, "right*4 hard_drop")["over"] is over


def test_the_stronger_bot_wins_with_quads_and_the_match_replays_without_it():
    match = match_between("novice", "master", seed=1)
    loser, winner = (timeline.session for timeline in match.timelines)
    assert winner.outcome == "won" and winner.clears["Quads"] > 1 and winner.sent > loser.sent
    players = [replay.Player("A", "gone"), replay.Player("B", "gone")]
    read = replay.read_replay(replay.ReplayWriter(match.timelines, players, "now").text(True).encode())
    assert [observe(each.session.game) for each in read.timelines] == [
        observe(loser.game),
        observe(winner.game),
    ]
    assert read.mismatch is None
