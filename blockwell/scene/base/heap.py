"""Hands freed memory back to the system."""

import ctypes
import sys


def trim_the_heap() -> None:
    """GNU's C library keeps freed memory that lies between blocks still in use, unless it is asked not to."""
    if sys.platform == "linux" and hasattr(library := ctypes.CDLL(None), "malloc_trim"):
        library.malloc_trim(0)
