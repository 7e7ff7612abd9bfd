"""Chooses the frames in which Python looks for garbage. Left alone, it would choose the busiest."""

import gc

YOUNG_OBJECTS = 300
"""Python collects by itself once there are 700."""


def collect_the_young() -> None:
    """Call this in a frame that has time to spare."""
    if gc.isenabled() and gc.get_count()[0] > YOUNG_OBJECTS:
        gc.collect(1)


def collect_what_a_screen_left() -> None:
    """That takes megabytes. It is found quickly only once all that was loaded at launch is frozen."""
    if gc.get_freeze_count():
        gc.collect()
