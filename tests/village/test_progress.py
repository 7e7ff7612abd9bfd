"""Prices, stars and locks, with no files."""

from hypothesis import given
from hypothesis import strategies as st

from blockwell.village.course import Course, Stage
from blockwell.village.progress import Best, Progress, Standing, standing_for
from blockwell.village.sites import SITES, star_pay

ALL = sum(site.price for site in SITES)
COURSE = Course(tuple(Stage("", "", tuple(f"{letter}{number}" for number in range(6))) for letter in "abc"))
NAMES = [name for stage in COURSE.stages for name in stage.challenges]
wins = st.lists(st.tuples(st.sampled_from(NAMES), st.integers(0, 3)), max_size=30)


def after(games):
    progress = Progress()
    for name, stars in games:
        progress = progress.with_win(name, stars, 10)
    return progress


def open_ones(progress, built=0):
    return [name for name in NAMES if COURSE.is_open(name, progress, built)]


def test_the_first_landmark_takes_under_ten_minutes_and_the_last_some_ten_hours():
    blocks_a_minute = [60 * 4 * (0.4 + 0.05 * stage) / 2 for stage in range(len(SITES))]
    minutes = [site.price / rate for site, rate in zip(SITES, blocks_a_minute, strict=True)]
    saved = sum(18 * star_pay(stage) / rate for stage, rate in enumerate(blocks_a_minute))
    assert len(SITES) == 12 and minutes[0] < 10
    assert 8 * 60 < sum(minutes) - saved < sum(minutes) < 11 * 60


@given(st.integers(0, ALL + 5000))
def test_every_block_goes_to_exactly_one_landmark(blocks):
    standing = standing_for(blocks)
    assert sum(map(standing.given_to, range(len(SITES)))) == min(blocks, ALL)
    assert (standing.site is None) == (blocks >= ALL)


@given(st.integers(1, 3000))
def test_the_last_cell_is_laid_with_the_last_block(cells):
    assert standing_for(299).cells_of(0, cells) < cells == standing_for(300).cells_of(0, cells)
    assert standing_for(300) == Standing(1, 0) and standing_for(300).cells_of(1, cells) == 0


@given(wins, st.randoms(use_true_random=False))
def test_only_each_challenges_best_pays_however_often_and_in_whatever_order_it_is_won(games, chance):
    again = games * 2
    chance.shuffle(again)
    best = sum(max((stars for each, stars in games if each == name), default=0) for name in NAMES)
    assert after(again) == after(games) and after(games).blocks(7) == 7 + 10 * best


def test_a_challenge_that_was_moved_or_taken_away_keeps_what_it_paid():
    progress = Progress({"gone": Best(3, 90), "a0": Best(1, 50)}).with_win("a0", 2, 10)
    assert (progress.blocks(0), COURSE.stars(progress)) == (150, 2)


def test_an_unveiled_landmark_stays_if_the_stock_is_lost():
    assert standing_for(Progress(unveiled=2).blocks(0)) == Standing(2, 0)
    assert standing_for(Progress(unveiled=99).blocks(0)).built == len(SITES)


def test_a_finale_opens_with_five_stars_and_its_win_opens_the_next_stage():
    assert open_ones(Progress()) == NAMES[:5]
    assert open_ones(after([("a0", 3), ("a1", 1)])) == NAMES[:5]
    assert open_ones(after([("a0", 3), ("a1", 2)])) == NAMES[:6]
    assert open_ones(after([("a5", 1)])) == NAMES[:11]


def test_rows_alone_open_the_next_stage():
    assert open_ones(Progress(), built=1) == NAMES[:5] + NAMES[6:11]


@given(wins, wins, st.integers(0, 3))
def test_what_is_open_never_closes_and_the_next_to_play_is_open_and_unwon(first, later, built):
    before, progress = after(first), after(first + later)
    assert set(open_ones(before, built)) <= set(open_ones(progress, built))
    unwon = [name for name in open_ones(progress, built) if not progress.stars_in(name)]
    assert COURSE.next_to_play(progress, built) == next(iter(unwon), None)


def test_winning_whatever_comes_next_with_one_star_goes_through_the_whole_course():
    progress, played = Progress(), []
    while name := COURSE.next_to_play(progress, 0, played[-1] if played else ""):
        progress = progress.with_win(name, 1, 10)
        played.append(name)
    assert played == NAMES
