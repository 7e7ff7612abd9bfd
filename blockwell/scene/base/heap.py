"""Hands freed memory back to the system."""

import ctypes
import platform


def trim_the_heap() -> None:
    """GNU's C library keeps freed memory that lies between blocks still in use, unless it is asked not to."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
