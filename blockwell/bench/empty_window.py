"""The baseline: Panda3D and numpy with an empty window, and how a process is measured.

It is run by its path and imports nothing of the game, since even `blockwell` itself would load the rules.
"""

import json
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


def mebibytes(process: int | str = "self", at_most: bool = False) -> float | None:
    """Return a process's resident memory, now or `at_most` so far. It is measured only on Linux."""
    if sys.platform != "linux":
        return None
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition("VmHWM:" if at_most else "VmRSS:")[2].split()[0]) / 2**10


def main(started_at: float) -> None:
    import numpy  # noqa: F401
    import panda3d.core as p3d
    from direct.showbase.ShowBase import ShowBase

    p3d.load_prc_file_data(
        "", "win-size 1280 720\nnotify-level fatal\nprint-pipe-types false\nauto-flip true"
    )
    base = ShowBase()
    # The first frame only opens the window.
    for _frame in range(2):
        base.task_mgr.step()
    launch = time.time() - started_at

    def frame() -> None:
        time.sleep(-time.perf_counter() % (1 / 60))
        base.task_mgr.step()

    cpu_ms_a_tick(frame, 0.3)
    print(json.dumps({"launch": launch, "cpu": cpu_ms_a_tick(frame, 1.5), "memory": mebibytes()}))


if __name__ == "__main__":
    main(float(sys.argv[1]))
