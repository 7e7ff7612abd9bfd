"""The exit statuses, and how a fault is printed."""

import sys

from blockwell.errors import InputError

FINE = 0
CHECK_FAILED = 1
BAD_INPUT = 2
CRASHED = 70
INTERRUPTED = 130
PIPE_CLOSED = 141


def complain(error: InputError) -> None:
    print(f"blockwell: {error}", file=sys.stderr)
