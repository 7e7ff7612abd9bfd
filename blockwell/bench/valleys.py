"""What it costs to make, draw and edit a valley."""

import statistics
import tracemalloc
from collections import Counter
from contextlib import closing
from functools import partial

import numpy as np

from blockwell.app.window import Window
from blockwell.bench.figure import Figure
from blockwell.bench.timing import frame_time, median_frame, milliseconds
from blockwell.scene.base.assets import Assets
from blockwell.scene.valley.scene import SETTLING_FRAMES, ValleyScene
from blockwell.scene.world.daylight import light_at
from blockwell.scene.world.land import LandMesher
from blockwell.scene.world.scenery import Scenery
from blockwell.valley.blocks import Block
from blockwell.valley.building import Builder
from blockwell.valley.faces import faces_of
from blockwell.valley.stock import Stock
from blockwell.valley.strokes import fill
from blockwell.valley.terrain import plain_terrain
from blockwell.valley.walker import Walker
from blockwell.valley.world import CHUNK, Sign, Valley, ValleyId

SEED = 7
SMALL, TEN_TIMES = (64, 16, 64), (160, 16, 256)


def measure(window: Window, assets: Assets) -> list[Figure]:
    return [*_plain(window, assets), *_default(window, assets), *_growth(assets)]


def _scene(window: Window, assets: Assets, valley: Valley) -> ValleyScene:
    scene = ValleyScene(window.stage, assets, Scenery(assets, valley))
    scene.draw()
    while not scene.is_complete:
        scene.draw()
    return scene


def _meshed(assets: Assets, valley: Valley) -> object:
    return [part.node() for part in Scenery(assets, valley).chunks.values()]


def _plain(window: Window, assets: Assets) -> list[Figure]:
    valley = Valley(ValleyId(SEED, plain=True))
    with closing(_scene(window, assets, valley)) as scene:
        scene.land.reparent_to(window.stage.root)  # only the land is compared, drawn straight into the window
        scene.land.set_shader_inputs(**light_at(assets.theme.daylight, 1))
        scene.picture.stash()
        window.stage.output.set_clear_color_active(True)
        chunked, geoms = median_frame(window, 40), window.stage.count_geoms()
        scene.land.node().remove_all_children()
        cube = LandMesher(assets).node(
            "block", faces_of(np.pad(np.full((1, 1, 1), Block.GRASS, np.uint8), 1))
        )
        for x, y, z in np.argwhere(valley.blocks).tolist():
            cube.copy_to(scene.land).set_pos(x, z, y)
        apart = median_frame(window, 10)
        window.stage.output.set_clear_color_active(False)
        scene.land.remove_node()
    return [
        Figure(
            "plain_frames", "the plain valley", "frames/s", 1000 / chunked, "a node a block", 1000 / apart
        ),
        Figure("plain_geoms", "  Geoms", "", geoms),
    ]


def _default(window: Window, assets: Assets) -> list[Figure]:
    making = statistics.median(
        milliseconds(lambda: _meshed(assets, Valley(ValleyId(SEED)))) for _ in range(3)
    )
    valley = Valley(ValleyId(SEED), sign=Sign(free=True))
    builder = Builder(valley, Stock(Counter(), Counter()))
    with closing(_scene(window, assets, valley)) as scene:

        def circle() -> None:
            scene.orbit.turn(6, 0)
            scene.draw()

        def dig_where_four_chunks_meet(x: int, z: int) -> None:
            builder.edit((x, int(valley.heights()[x, z]), z), Block.AIR)
            scene.draw()

        frame_time(window)
        exploring = median_frame(window, 60, circle)
        corners = [(i * CHUNK, j * CHUNK) for i in (1, 2, 6, 7) for j in (1, 6, 7)]
        edits = [milliseconds(partial(dig_where_four_chunks_meet, *corner)) for corner in corners]
        stroke, walking = _stroke(window, scene, builder), _walking(window, scene, valley)
    return [
        Figure("valley_made", "the default valley, made and meshed", "ms", making),
        Figure("valley_frames", "  circling the tower", "frames/s", 1000 / exploring),
        Figure("valley_edit", "  an edit that touches four chunks", "ms", statistics.median(edits)),
        Figure("valley_stroke", "  a stroke of 4,000 blocks, until it shows", "ms", stroke, "its budget", 50),
        Figure("valley_walk", "  walking", "frames/s", 1000 / walking, "its target", 30),
    ]


def _stroke(window: Window, scene: ValleyScene, builder: Builder) -> float:
    """Return the median time from letting go of a box over the lake to the end of the frame that shows it."""
    orbit = scene.orbit
    orbit.x, orbit.y, orbit.z, orbit.heading, orbit.pitch, orbit.distance = 64, 4, 72, 0, 33, 84

    def make() -> None:
        builder.make(fill(builder.valley, (54, 6, 50), (73, 15, 69), "box", Block.PLASTER))
        scene.draw()

    times = []
    for _stroke in range(9):
        median_frame(window, SETTLING_FRAMES + 2, scene.draw)
        times.append(frame_time(window, make))
        builder.undo()
    return statistics.median(times)


def _walking(window: Window, scene: ValleyScene, valley: Valley) -> float:
    """Return the median frame of a walk along the shore that turns through a full circle."""
    walker = scene.walker = Walker.near(valley, (100, 6, 70), 0)

    def step() -> None:
        for _tick in range(2):
            walker.look(2, 0)
            walker.tick(0, 1, jumps=False)
        scene.draw()

    return median_frame(window, 90, step)


def _growth(assets: Assets) -> list[Figure]:
    def make(size: tuple[int, int, int]) -> int:
        """Returns the bytes of its meshes, which Panda3D holds where tracemalloc cannot see them."""
        parts = Scenery(assets, Valley(ValleyId(SEED, plain=True), plain_terrain(SEED, size))).chunks.values()
        return sum(part.node().node().get_geom(0).get_vertex_data().get_num_bytes() for part in parts)

    def megabytes(size: tuple[int, int, int]) -> float:
        tracemalloc.start()
        meshes = make(size)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return (meshes + peak) / 1e6

    # Ten small ones take turns with a large one, so that both meet the same noise.
    rounds = [[milliseconds(partial(make, size)) for size in (*[SMALL] * 10, TEN_TIMES)] for _ in range(5)]
    small = statistics.median(statistics.mean(times[:-1]) for times in rounds)
    large = statistics.median(times[-1] for times in rounds)
    return [
        Figure("growth_time", "ten times the blocks: time", "ms", large, "a tenth of them", small),
        Figure("growth_memory", "  memory", "MB", megabytes(TEN_TIMES), "a tenth of them", megabytes(SMALL)),
    ]
