"""The baseline: Panda3D and numpy with an empty window, in a process that loads nothing of the game."""

import json
import sys
import time

import numpy  # noqa: F401
import panda3d.core as p3d
from direct.showbase.ShowBase import ShowBase

from blockwell.bench.usage import cpu_ms_a_tick, mebibytes


def main(started_at: float) -> None:
    p3d.load_prc_file_data(
        "", "win-size 1280 720\nnotify-level fatal\nprint-pipe-types false\nauto-flip true"
    )
    base = ShowBase()
    base.task_mgr.step()
    launch = time.time() - started_at

    def frame() -> None:
        time.sleep(-time.perf_counter() % (1 / 60))
        base.task_mgr.step()

    cpu_ms_a_tick(frame, 0.3)
    print(json.dumps({"launch": launch, "cpu": cpu_ms_a_tick(frame, 1.5), "memory": mebibytes()}))


if __name__ == "__main__":
    main(float(sys.argv[1]))
