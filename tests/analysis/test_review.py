import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockwell.analysis.deals import dealt
from blockwell.analysis.review.aims import aim_of
from blockwell.analysis.review.review import Review
from blockwell.analysis.review.stacks import has_a_slot, unevenness
from blockwell.bots.strengths import Pace
from blockwell.cli import main
from blockwell.host.recorder import write_replay
from blockwell.host.seating import Seating
from blockwell.play.match import Match
from blockwell.play.timeline import Timeline
from tests.helpers import (
    CONFIG,
    PITS,
    RULESETS,
    enter,
    mode_setup,
    puzzle,
    ruleset,
    setup_of,
    shipped,
    timeline_of,
)

DOUBLE = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX", "XXXXXXXX.X"]


def reviewed(timeline, words=""):
    enter(timeline, words)
    review = Review(timeline, CONFIG.bot)
    review.work(seconds=600)
    assert review.is_done
    return review


def kinds(review):
    return [mistake.reason.kind for mistake in review.mistakes]


def bots_game(mode, strengths, pieces, seed=1):
    setup = setup_of(mode, seed=seed, seats=strengths)
    match = Match(setup, Seating(CONFIG.bot, pace=Pace()).controllers_for(setup))
    while match.session(0).game.pieces < pieces and not match.result:
        match.tick()
    return match


@pytest.mark.parametrize(
    ("mode", "aim"),
    [
        *[("versus", "attack"), ("send-40", "attack"), ("marathon", "score"), ("ultra", "score")],
        *[("sprint", "rows"), ("fade", "rows"), ("dig", "dig"), ("survival", "dig"), ("tki", "solve")],
    ],
)
def test_each_mode_is_judged_by_its_goal(mode, aim):
    assert aim_of(shipped(mode)) == aim


def test_a_spin_that_was_ready_is_missed_in_versus_and_not_in_a_sprint():
    def after_wasting_the_t(mode):
        return reviewed(
            timeline_of(mode, stack=DOUBLE, piece="T", queue="SZSZO", hold="O"), "+right 30 -right hard_drop"
        )

    (mistake,) = after_wasting_the_t("versus").mistakes
    assert mistake.reason.kind == "missed_spin" and "spin" in mistake.reason.why
    assert sorted(mistake.reason.better[-1].cells()) == [(3, 2, 0), (4, 1, 0), (4, 2, 0), (5, 2, 0)]
    assert not any("spin" in each.reason.why for each in after_wasting_the_t("sprint").mistakes)


def test_a_missed_all_clear_shows_the_whole_way_to_it():
    timeline = timeline_of("versus", stack=["XXXXXX....", "XXXXXX...."], piece="O", queue="OSZSZ", hold="S")
    (mistake,) = reviewed(timeline, "hard_drop").mistakes
    assert mistake.reason.why == "The whole well could have been emptied with 2 pieces."
    assert not timeline.standing_at(mistake.move.moment).session.game.well.after(mistake.reason.better).bits


@pytest.mark.parametrize("mode", ["sprint", "dig", "marathon"])
def test_a_needless_hole_is_a_mistake_in_any_mode(mode):
    timeline = timeline_of(mode, stack=["....X.....", "....X....."], piece="I", queue="OOOOO")
    review = reviewed(timeline, "hard_drop")
    assert kinds(review) == ["hole"] and review.accuracy < 50


def test_a_hole_that_no_move_could_avoid_is_not_blamed():
    setup = mode_setup("classic", rank="time", goal={"lines": 9}, start={"queue": "SSS"})
    assert "hole" not in kinds(reviewed(Timeline(setup), "+left 30 -left hard_drop"))


def test_a_finesse_fault_is_marked_and_costs_no_accuracy():
    tidy, wasteful = (
        reviewed(timeline_of("sprint", piece="I"), f"{keys} hard_drop")
        for keys in ("+left 30 -left", "left*3")
    )
    assert (kinds(tidy), kinds(wasteful)) == ([], ["finesse"]) and tidy.accuracy == wasteful.accuracy


def test_a_goal_that_counts_a_kind_of_clear_is_played_for():
    def better_rows(goal):
        start = {"stack": ["XXXXXXXXX."] * 2 + ["XXXXXXXX.X"], "queue": "IOOOOO"}
        setup = mode_setup(rank="time", goal=goal, start=start, without=["hold"])
        return [each.cost for each in reviewed(Timeline(setup), "+left 30 -left hard_drop").mistakes]

    assert sum(better_rows({"doubles": 5})) > sum(better_rows({"lines": 10})) + 1


def test_in_a_puzzle_only_the_move_that_lost_it_is_blamed():
    def game(words):
        return reviewed(
            Timeline(puzzle("XXXX...... XXXX......", "OOO", {"all_clears": 1}, without=["hold"])), words
        )

    lost = game("hard_drop right hard_drop hard_drop")
    assert [(each.move.number, each.reason.kind) for each in lost.mistakes] == [(2, "lost_the_win")]
    assert len(lost.mistakes[0].reason.better) == 2 and lost.accuracy == 50
    won = game("hard_drop right*2 hard_drop +right 30 -right hard_drop")
    assert (won.accuracy, won.mistakes) == (100, [])
    assert game("hard_drop").mistakes == []


def test_a_drill_that_leaves_its_outline_is_shown_the_outline():
    timeline = Timeline(dealt(shipped("tki", seed=1)))
    (mistake,) = reviewed(timeline, "rotate_cw hard_drop").mistakes
    assert mistake.reason.kind == "lost_the_win" and len(mistake.reason.better) == 7
    assert "outline" in mistake.reason.why


def test_a_game_with_no_move_has_no_accuracy():
    assert reviewed(timeline_of(), "5").accuracy is None


@settings(max_examples=20)
@given(st.sampled_from(RULESETS + PITS), st.sampled_from([1, 20]), st.integers(0, 999), st.data())
def test_any_game_can_be_reviewed_and_every_better_line_fits(rules, level, seed, data):
    timeline = timeline_of(rules=rules, seed=seed, level=min(level, ruleset(rules).levels.last or level))
    keys = st.sampled_from(["left*4", "right*3", "rotate_cw", "hold", "sonic_drop left", "9", ""])
    moves = data.draw(st.lists(keys, min_size=1, max_size=4 if rules in PITS else 14))
    review = reviewed(timeline, " ".join(f"{each} hard_drop" for each in moves))
    assert len(review.points) == review.pieces and timeline.now == timeline.end
    assert review.accuracy is None or 0 <= review.accuracy <= 100
    for move, reason, _cost in review.mistakes:
        well = timeline.standing_at(move.moment).session.game.well
        assert reason.why.endswith(".") and reason.better
        for piece in reason.better:
            assert well.fits(piece.facing, piece.x, piece.y, piece.z) and well.is_resting(piece)
            well = well.after([piece])


def test_what_a_reason_says_of_the_better_line_is_true_of_the_part_that_is_shown():
    timeline = bots_game("versus", ["keen"], 90, seed=3).timelines[0]
    checked = set()
    for move, (_kind, why, better), _cost in reviewed(timeline).mistakes:
        session = timeline.standing_at(move.moment).session
        well, rows = session.game.well, []
        for piece in better:
            before, well = well.bits.bit_count(), well.after([piece])
            rows.append((before + 4 - well.bits.bit_count()) // 10)
        claims = {
            "kept for a spin": all(
                piece.shape.name != "T" or cleared for piece, cleared in zip(better, rows, strict=True)
            ),
            "Quad": rows[-1] == 4,
            "spins in": better[-1].shape.name == "T" and rows[-1] > 0,
            "emptied": not well.bits,
            "builds a slot": has_a_slot(well),
            "uneven": unevenness(well) < unevenness(session.game.well.after([move.lock.piece])),
        }
        for words, is_true in claims.items():
            if words in why:
                checked.add(words)
                assert is_true, (move.number, why)
    assert len(checked) >= 3


def test_accuracy_rises_along_the_ladder():
    ladder = [
        reviewed(bots_game("versus", [name], 50).timelines[0]).accuracy
        for name in ("novice", "master", "grandmaster")
    ]
    assert ladder[0] < ladder[1] < ladder[2]


def test_the_command_prints_the_review_of_either_seat(tmp_path, capsys):
    path = tmp_path / "game"
    write_replay(bots_game("versus", ["novice", "keen"], 20), path)
    reviews = []
    for flags in ([], ["--seat", "2"], ["--seat", "1"]):
        assert main(["replay", str(path), "--review", *flags]) == 0
        reviews.append(json.loads(capsys.readouterr().out))
    assert reviews[0] == reviews[2] and reviews[0]["accuracy"] < reviews[1]["accuracy"]
    assert set(reviews[0]["mistakes"][0]) == {"move", "tick", "kind", "cost", "why", "played", "better"}
    assert main(["replay", str(path), "--review", "--seat", "3"]) == 2
    assert "--seat: there is no seat 3, since this replay has 2" in capsys.readouterr().err
