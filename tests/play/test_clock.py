from random import Random

import pytest

from blockwell.play.clock import TickClock


@pytest.mark.parametrize("rate", [30, 60, 99.98, 144, 240])
def test_ten_seconds_of_frames_are_600_ticks(rate):
    clock = TickClock(1000.0)
    ticks = sum(clock.ticks_due(1000 + frame / rate) for frame in range(1, round(10 * rate) + 1))
    assert abs(ticks - 600) <= 1


def test_slightly_uneven_frames_get_one_tick_each():
    clock, chance = TickClock(0.0), Random(2)
    assert {clock.ticks_due(frame / 60 + chance.uniform(-0.003, 0.003)) for frame in range(1, 500)} == {1}


def test_a_stall_is_dropped_not_caught_up():
    clock = TickClock(0.0)
    assert [clock.ticks_due(30.0), clock.ticks_due(30 + 1 / 60)] == [6, 1]
