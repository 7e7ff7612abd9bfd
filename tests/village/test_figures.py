"""The motions, and the figures that the landmarks come with."""

import math
from functools import cache

import numpy as np
import pytest

from blockwell.store.village import landmark
from blockwell.valley.blocks import IS_CUBE
from blockwell.valley.landscape import WATER
from blockwell.village.figures import Figure, Route, Spin, Swing, Wheel
from tests.village.test_landmarks import KEYS, each_landmark, finished_village

HERE = (10, 5, 20)
THERE_AND_BACK = Route((0, 4, 5, 9), ((0, 0, 0, 0), (0, 0, 8, 0), (0, 0, 8, 180), (0, 0, 0, 180)), hop=0.1)
WALKERS = {"person", "couple", "dog", "cat", "cow", "pig", "hens", "sheep"}
BIRDS = {"ducks", "gulls", "doves"}


def each_figure(*names):
    chosen = {
        f"{key}-{figure.name}-{number}": figure
        for key in KEYS
        for number, figure in enumerate(landmark(key).figures)
        if figure.name in names
    }
    return pytest.mark.parametrize("figure", chosen.values(), ids=chosen)


@cache
def round_trip(figure):
    """Return the positions and the headings of a figure on a route, ten times a second."""
    places = [figure.place_at(seconds) for seconds in np.arange(0, figure.motion.times[-1] + 0.2, 0.1)]
    return np.array([at for at, _ in places]), np.array([turn[0] for _, turn in places])


def swept_by(figure, every=1):
    """Return the corners of a figure on a route, at many times."""
    positions, headings = (column[::every] for column in round_trip(figure))
    x, y, z = np.unique(figure.faces.corners.reshape(-1, 3), axis=0).T
    sine, cosine = np.sin(np.radians(headings))[:, None], np.cos(np.radians(headings))[:, None]
    turned = np.stack([x * cosine - z * sine, y + 0 * sine, x * sine + z * cosine], axis=-1)
    return (turned + positions[:, None]).reshape(-1, 3)


def blocks_at(points):
    """Return the block at each point. There is only air outside the valley."""
    cells, village = np.floor(points).astype(int), finished_village()
    inside = ((cells >= 0) & (cells < village.shape)).all(axis=1)
    return village[tuple((cells * inside[:, None]).T)] * inside


def test_a_figure_without_a_motion_stands_still():
    assert Figure(landmark("farm").trim, HERE).place_at(12) == (HERE, (0, 0, 0))


def test_a_spin_turns_steadily_and_keeps_its_heading():
    assert Spin("roll", 30, heading=90).place(HERE, 14) == (HERE, (90, 0, 60))
    assert Spin("heading", 30, heading=90).place(HERE, 1) == (HERE, (120, 0, 0))


def test_a_swing_goes_as_far_to_each_side():
    pitches = [Swing("pitch", 20, period=4).place(HERE, seconds)[1][1] for seconds in range(5)]
    assert pitches == pytest.approx([0, 20, 0, -20, 0], abs=1e-9)


def test_a_wheel_goes_round_its_point_and_rises():
    assert Wheel(period=12, rise=2).place(HERE, 1) == ((10, 7, 20), (30, 0, 0))


def test_a_route_passes_its_marks_and_starts_again():
    for seconds in (4.5, 13.5, 9_000_004.5):
        assert THERE_AND_BACK.place(HERE, seconds) == ((10, 5, 28), (90, 0, 0))
    assert THERE_AND_BACK.place(HERE, 1)[0][::2] == (10, 22)
    assert THERE_AND_BACK.place(HERE, -1e-20)[0] == pytest.approx(HERE)


def test_a_walker_hops_only_while_it_walks():
    heights = [THERE_AND_BACK.place(HERE, tenths / 10)[0][1] for tenths in range(50)]
    assert 5.09 < max(heights[:40]) <= 5.1
    assert set(heights[40:]) == {5}


@each_landmark
def test_a_landmark_comes_alive_and_is_lived_in(key):
    figures = landmark(key).figures
    assert len(figures) <= 6
    assert all(any(each.place_at(0) != each.place_at(seconds) for seconds in (1, 3)) for each in figures)
    assert {each.name for each in figures} & (WALKERS | BIRDS | {"train"})


def test_the_figures_are_few_enough_to_draw_in_every_frame():
    figures = [figure for key in KEYS for figure in landmark(key).figures]
    assert sum(len(each.faces.normals) for each in figures) < 4000
    assert max(len(each.faces.normals) for each in figures if each.name in WALKERS) <= 100


@each_landmark
def test_a_figure_starts_where_the_loose_blocks_were(key):
    built = landmark(key)
    stand_ins = [figure for figure in built.figures if figure.is_built]
    assert len(stand_ins) == built.loose.any()
    for figure in stand_ins:
        at, turn = figure.place_at(0)
        assert turn == (0, 0, 0)
        corners, cells = figure.faces.corners.reshape(-1, 3) + at, np.argwhere(built.loose) + built.corner
        # A figure is finer than its blocks, and may have more to it, such as a flag or a bowsprit.
        assert corners.min(axis=0)[::2] == pytest.approx(cells.min(axis=0)[::2], abs=1.8)
        assert corners.max(axis=0) == pytest.approx(cells.max(axis=0) + 1, abs=1.8)


@each_figure(*WALKERS)
def test_a_walker_keeps_its_feet_on_dry_ground(figure):
    feet, _ = round_trip(figure)
    assert feet[:, 1].min() > WATER
    assert not blocks_at(np.add(feet, (0, 0.75, 0))).any()
    under = [IS_CUBE[blocks_at(np.add(feet, (x, -0.95, z)))] for x in (-0.45, 0.45) for z in (-0.45, 0.45)]
    assert np.any(under, axis=0).all()


@each_figure("ferry", "boat", "ducks")
def test_a_boat_stays_on_the_water_and_hits_nothing(figure):
    positions, _ = round_trip(figure)
    assert WATER - 1 < positions[:, 1].min() == positions[:, 1].max() < WATER + 0.01
    corners = swept_by(figure, every=3)
    assert not blocks_at(corners[corners[:, 1] > WATER - 0.2]).any()


@each_figure("balloon")
def test_the_balloon_flies_high_and_hits_nothing(figure):
    assert round_trip(figure)[0][:, 1].max() > 25
    assert not blocks_at(swept_by(figure, every=3)).any()


@each_figure("train")
def test_the_train_turns_round_inside_the_hills(figure):
    positions, _ = round_trip(figure)
    length = abs(figure.faces.corners[..., 2]).max()
    viaduct = landmark("viaduct").box
    assert positions[:, 0].min() + length < viaduct.low[0]
    assert positions[:, 0].max() - length > viaduct.high[0]
    corners = swept_by(figure, every=3)
    buried = corners[abs(corners[:, 0] - 63.5) > 23]
    assert IS_CUBE[blocks_at(buried)].all()


@each_figure(*WALKERS, "ferry", "boat", "ducks", "balloon")
def test_a_route_has_no_jump_even_where_it_starts_again(figure):
    positions, headings = round_trip(figure)
    assert max(map(math.dist, positions[:-1, ::2], positions[1:, ::2])) < 0.3
    assert abs((np.diff(headings) + 180) % 360 - 180).max() < (45 if figure.name in WALKERS else 12)


@each_landmark
@pytest.mark.parametrize("before_and_after", [(math.inf, math.inf), (0, 0), (0.3, 1.7), (2, 0), (6, 5)])
def test_no_figure_leaves_its_box(key, before_and_after):
    before, after = before_and_after
    for figure in landmark(key).figures:
        corners = figure.faces.corners.reshape(-1, 3)
        for seconds in np.arange(0, 140, 1.37):
            low, high = figure.box(max(seconds - before, 0), seconds + after)
            at, (heading, pitch, roll) = figure.place_at(seconds)
            # Panda3D rolls a node first, then pitches it, and then turns it.
            turned = corners
            for degrees, (first, second) in ((roll, (1, 0)), (pitch, (2, 1)), (heading, (0, 2))):
                turn = np.eye(3)
                cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
                turn[np.ix_((first, second), (first, second))] = ((cosine, sine), (-sine, cosine))
                turned = turned @ turn
            assert np.all(turned + at >= np.subtract(low, 1e-4)) and np.all(turned + at <= np.add(high, 1e-4))


def test_a_box_for_a_short_while_holds_only_that_part_of_a_route():
    assert THERE_AND_BACK.range(1, 2)[:2] == ((0, 0, 2), (0, 0.1, 4))
    assert THERE_AND_BACK.range(8, 10)[:2] == ((0, 0, 0), (0, 0.1, 2))
