import statistics
import time
from collections.abc import Callable, Sequence

from blockwell.app.window import Window

WARM_UP = 10


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def frame_time(window: Window, prepare: Callable[[], object] = lambda: None) -> float:
    def frame() -> None:
        prepare()
        window.render()
        window.finish_drawing()

    return milliseconds(frame)


def median_frame(window: Window, frames: int, prepare: Callable[[], object] = lambda: None) -> float:
    return statistics.median([frame_time(window, prepare) for _ in range(WARM_UP + frames)][WARM_UP:])


def percentile(times: Sequence[float], rank: int) -> float:
    return sorted(times)[len(times) * rank // 100]
