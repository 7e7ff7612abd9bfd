"""Paints a canvas for a few milliseconds in each frame. Each step of these generators is one frame."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import panda3d.core as p3d

from blockwell.scene.backdrop.buffers import PaintBuffers
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import Pose
from blockwell.scene.world.daylight import Light
from blockwell.scene.world.part import Part
from blockwell.scene.world.scenery import Scenery
from blockwell.scene.world.sky import sky_node
from blockwell.valley import distance, landscape
from blockwell.valley.world import CHUNK

# Costs are estimated, not timed, because a driver draws long after it was asked to.
TRIANGLES_A_MILLISECOND = 2500
BANDS = tuple(pairwise((0, 0.25, 0.5, 0.75, 1)))
MILLISECONDS_A_BAND = 2.0
MILLISECONDS_TO_PLAN_A_STROKE = 0.25
REFLECTED_WITHIN = 150

Effort = Callable[[], float]
"""Returns how many milliseconds this frame can spare."""


class Stroke(NamedTuple):
    """A node to draw, and about how many milliseconds drawing it takes."""

    node: "p3d.NodePath[Any]"
    cost: float


def stroke(node: "p3d.NodePath[Any]") -> Stroke:
    paths: list[Any] = list(node.find_all_matches("**/+GeomNode"))
    triangles = sum(
        geom.get_primitive(0).get_num_faces() for path in paths for geom in path.node().get_geoms()
    )
    return Stroke(node, triangles / TRIANGLES_A_MILLISECOND)


def by_children(node: "p3d.NodePath[Any]") -> list[Stroke]:
    return [stroke(_as_child_of(node, child)) for child in node.children]


def _as_child_of(parent: "p3d.NodePath[Any]", node: "p3d.NodePath[Any]") -> "p3d.NodePath[Any]":
    """Return the node under a copy of the parent, which has its place and state but no other children."""
    holder = p3d.NodePath(parent.node().make_copy())
    node.instance_to(holder)
    return holder


def in_bands(buffers: PaintBuffers, node: "p3d.NodePath[Any]") -> list[Stroke]:
    """Split a node into horizontal bands. This suits one whose cost lies in pixels, not triangles."""
    strokes = []
    for bottom, top in BANDS:
        band: p3d.NodePath[Any] = p3d.NodePath("band")
        band.set_attrib(buffers.band(bottom, top))
        node.instance_to(band)
        strokes.append(Stroke(band, MILLISECONDS_A_BAND))
    return strokes


def paint(
    buffers: PaintBuffers,
    canvas: p3d.GraphicsOutput,
    pose: Pose,
    strokes: Sequence[Stroke],
    effort: Effort,
    views: range,
) -> Iterator[None]:
    """Paint the strokes into the canvas once for each view. The canvas must hold the earlier views."""
    for view in views:
        buffers.aim(pose, view)
        for batch in _batches([each.cost for each in strokes], effort):
            buffers.sketch([each.node for each in strokes[batch]], fresh=batch.start == 0)
            yield
        for batch in _batches([MILLISECONDS_A_BAND] * len(BANDS), effort):
            buffers.blend(canvas, view, BANDS[batch][0][0], BANDS[batch][-1][1])
            yield


def keep_depth(
    buffers: PaintBuffers, canvas: p3d.GraphicsOutput, effort: Effort, valley: p3d.Texture | None = None
) -> Iterator[None]:
    """Give a canvas the depth of what was last painted, which may have been over a `valley` of that depth."""
    for batch in _batches([MILLISECONDS_A_BAND] * len(BANDS), effort):
        buffers.keep_depth(canvas, BANDS[batch][0][0], BANDS[batch][-1][1], valley)
        yield


def paint_valley(
    buffers: PaintBuffers,
    canvas: p3d.GraphicsOutput,
    assets: Assets,
    scenery: Scenery,
    pose: Pose,
    light: Light,
    effort: Effort,
    views: range,
    standing: Sequence[Stroke] = (),
) -> Iterator[None]:
    """Mesh the scenery that is in view, and then paint it with the sky, the lake and what is `standing`."""
    is_wild = not scenery.valley.name.plain
    root = scenery.root(light)
    root.set_shader_inputs(**light)
    yield
    buffers.aim(pose, 0)
    near, far = _parts_in_view(scenery, buffers.camera, root)
    unmade = [part for part in (*near, *far) if not part.is_ready]
    if is_wild and not scenery.knoll.is_ready:
        unmade.append(scenery.knoll)
    for batch in _batches([part.cost for part in unmade], effort):
        yield
        for part in unmade[batch]:
            part.node()
    yield

    def mirrored(part: Part) -> Stroke:
        holder = _as_child_of(root, part.node())
        holder.set_shader_input("mirror", landscape.WATER)
        holder.set_attrib(p3d.CullFaceAttrib.make_reverse())
        return stroke(holder)

    sky = sky_node(assets, light, over_land=True)
    sky.set_shader_inputs(**light)
    # The lake is glass laid over a mirrored valley. It hides its own bed, which is drawn after it.
    strokes = in_bands(buffers, sky)
    if is_wild:
        for batch in _batches([MILLISECONDS_TO_PLAN_A_STROKE] * len(near), effort):
            strokes += map(mirrored, near[batch])
            yield
        strokes += in_bands(buffers, _as_child_of(root, scenery.water()))
    upright = [*near, *far]
    for batch in _batches([MILLISECONDS_TO_PLAN_A_STROKE] * len(upright), effort):
        strokes += [stroke(_as_child_of(root, part.node())) for part in upright[batch]]
        yield
    strokes += standing
    if is_wild:
        strokes.append(stroke(_as_child_of(root, scenery.glows(light))))
    strokes.append(stroke(_as_child_of(root, scenery.halos())))
    yield
    yield from paint(buffers, canvas, pose, strokes, effort, views)


def _batches(costs: Sequence[float], effort: Effort) -> Iterator[slice]:
    """Split the costs into slices that each fit a frame's effort. Every slice has at least one item."""
    start, spent = 0, 0.0
    for place, cost in enumerate(costs):
        if place > start and spent + cost > effort():
            yield slice(start, place)
            start, spent = place, 0
        spent += cost
    if costs:
        yield slice(start, len(costs))


def _parts_in_view(
    scenery: Scenery, camera: "p3d.NodePath[Any]", root: "p3d.NodePath[Any]"
) -> tuple[list[Part], list[Part]]:
    """Return the visible parts that the lake reflects, and those too far from it, each nearest first."""
    view = camera.node().get_lens().make_bounds()
    view.xform(camera.get_mat() * root.get_transform().get_inverse().get_mat())

    def shows(x: int, z: int, side: int, height: int) -> bool:
        return bool(view.contains(p3d.BoundingBox((x - 3, z - 3, 0), (x + side + 3, z + side + 3, height))))

    chunks = sorted(scenery.chunks, key=lambda chunk: chunk[1])
    near = [scenery.chunks[i, j] for i, j in chunks if shows(i * CHUNK, j * CHUNK, CHUNK, landscape.SIZE[1])]
    if scenery.valley.name.plain:
        return near, []
    far = [scenery.flowers]
    for tile in distance.tiles():
        if shows(*tile, distance.TILE, distance.HIGHEST):
            (near if tile.distance < REFLECTED_WITHIN else far).append(scenery.tile(tile, fine=True))
    return [*near, *scenery.trim, *scenery.clouds], far
