"""What the system says that this process uses. An empty window loads it too, so it imports nothing heavy."""

import sys
import time
from collections.abc import Callable
from pathlib import Path


def cpu_ms_a_tick(frame: Callable[[], object], seconds: float) -> float:
    """Run frames for so long, and return the CPU time of all threads in each 1/60 s."""
    began, used = time.perf_counter(), time.process_time()
    while time.perf_counter() < began + seconds:
        frame()
    return (time.process_time() - used) / (time.perf_counter() - began) * 1000 / 60


def mebibytes(process: int | str = "self") -> float | None:
    """Return a process's resident memory. It is measured only on Linux."""
    if sys.platform != "linux":
        return None
    return int(Path(f"/proc/{process}/status").read_text().partition("VmRSS:")[2].split()[0]) / 2**10
