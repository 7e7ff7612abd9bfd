"""Holds back Python's garbage collector while the program loads."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Loading makes next to no garbage, and searching for it again and again would slow it by a tenth."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
