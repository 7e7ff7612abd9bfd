from contextlib import closing

from blockwell.app.window import Window
from blockwell.bench import agents, frames, placements, processes, rooms, searching, solving, valleys
from blockwell.bench.figure import Figure
from blockwell.errors import InputError
from blockwell.scene.base.assets import Assets
from blockwell.store.config import load_config


def measure() -> list[Figure]:
    figures = [
        *placements.measure(),
        *solving.measure(),
        *searching.measure(),
        *agents.measure(),
        *rooms.measure(),
    ]
    try:
        window = Window()
    except InputError as error:
        return [*figures, Figure("frame", "a frame of play", "ms", None, note=str(error))]
    with closing(window):
        config = load_config()
        figures += frames.measure(window)
        of_valleys = valleys.measure(window, Assets(config.theme, config.settings))
    return [*figures, *processes.measure(), *of_valleys]
