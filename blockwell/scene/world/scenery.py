"""The meshes of one valley and of the land round it."""

import copy
from collections.abc import Hashable
from functools import cache, partial
from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.formats.colour import Colour
from blockwell.rules.shapes import Cell
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import Pose
from blockwell.scene.base.mesh import mesh_node, quad_mesh, unbounded
from blockwell.scene.base.shapes2d import ROW, Flats, flat_node
from blockwell.scene.world.daylight import Light
from blockwell.scene.world.figures import Troupe, figures_root, new_places
from blockwell.scene.world.land import LandMesher, columns_texture, land_root
from blockwell.scene.world.part import Part
from blockwell.valley import distance, landscape
from blockwell.valley.blocks import Block
from blockwell.valley.faces import Faces, together
from blockwell.valley.flowers import flower_faces
from blockwell.valley.foreground import as_played
from blockwell.valley.noise import chance
from blockwell.valley.world import CHUNK, Chunk, Valley
from blockwell.village.village import Village

LAMPLIGHT = Colour(1, 0.65, 0.28)
FIREFLY = Colour(0.9, 1, 0.6)
FIREFLIES = 30
MOST_HALOS = 200
CHUNK_COST, KNOLL_COST = 1.5, 12
"""About how many milliseconds each takes to mesh."""


class Scenery:
    """The meshes of one valley, with its distant land, clouds and water.

    `Backdrop` and `ValleyScene` draw it, and may share one. Each part is meshed when it is first needed and
    then kept, so an edit costs only the parts that it changed. It never changes the valley.
    """

    def __init__(self, assets: Assets, valley: Valley, village: Village | None = None) -> None:
        self.village = village
        self.valley, self._assets = valley, assets
        self._mesher = mesher = LandMesher(assets)
        seed = valley.name.seed
        self.open_doors: frozenset[Cell] = frozenset()
        self._as_played: tuple[int, Scenery] | None = None
        self.chunks: dict[Chunk, Part] = {
            chunk: Part(
                mesher, partial(self._chunk_faces, chunk), CHUNK_COST, partial(self._chunk_revision, chunk)
            )
            for chunk in valley.revisions
        }
        self.flowers = Part(mesher, partial(flower_faces, valley), CHUNK_COST, lambda: valley.revision)
        self.knoll = Part(mesher, partial(_knoll_faces, valley), KNOLL_COST, lambda: valley.revision)
        """A copy of the ground at the tower's foot as one Geom, drawn live while the camera moves."""
        self.clouds = [
            Part(mesher, partial(distance.cloud_faces, at, seed), 1) for at in range(len(distance.CLOUDS))
        ]
        self._tiles: dict[tuple[distance.Tile, bool], Part] = {}
        landmarks = village.landmarks if village else ()
        self._trim = [Part(mesher, partial(getattr, landmark, "trim"), 1) for landmark in landmarks]
        self.troupe = cache(lambda: Troupe(assets, landmarks))
        self._shadows: dict[object, p3d.Texture] = {}

    @property
    def built(self) -> int:
        """How many of the Journey's landmarks stand finished here."""
        return self.village.built if self.village else 0

    @property
    def trim(self) -> list[Part]:
        return self._trim[: self.built]

    def parts(self) -> set[Part]:
        """Return every part, with those that only the scenery as played has."""
        played = self._as_played[1] if self._as_played else self
        edited = (
            part for each in (self, played) for part in (*each.chunks.values(), each.flowers, each.knoll)
        )
        return {*edited, *self.clouds, *self._tiles.values(), *self._trim}

    def as_played(self) -> "Scenery":
        """Return the scenery without what would loom over a game. It shares every part that is the same."""
        if self._as_played is None or self._as_played[0] != self.valley.revision:
            valley = as_played(self.valley)
            played = self
            if valley is not self.valley:
                played = copy.copy(self)
                played.valley = valley
                played._shadows = {}
                played.flowers = Part(self._mesher, partial(flower_faces, valley), CHUNK_COST)
                played.knoll = Part(self._mesher, partial(_knoll_faces, valley), KNOLL_COST)
                played.chunks = self.chunks | {
                    chunk: Part(self._mesher, partial(valley.faces, chunk), CHUNK_COST)
                    for chunk, revision in valley.revisions.items()
                    if revision
                }
            self._as_played = (self.valley.revision, played)
        return self._as_played[1]

    def tile(self, tile: distance.Tile, fine: bool) -> Part:
        faces = partial(distance.tile_faces, tile, self.valley.name.seed, fine)
        return self._tiles.setdefault((tile, fine), Part(self._mesher, faces, 5 if fine else 2))

    def root(self, light: Light) -> "p3d.NodePath[Any]":
        """Make a parent with the place and shader inputs that all of the scenery's nodes need."""
        root = land_root("scenery")
        self.cast_shadows(root, light)
        return root

    def cast_shadows(self, root: "p3d.NodePath[Any]", light: Light) -> None:
        root.set_shader_inputs(**self.shadows(light))

    def shadows(self, light: Light) -> dict[str, Any]:
        """Return the shader inputs that tell of this valley's shadows, lamps and water."""
        key = (self.valley.revision, *light["to_sun"])
        if key not in self._shadows:
            self._shadows = {key: columns_texture(self.valley, light["to_sun"])}
        width, _, depth = self.valley.bounds.high
        water = 0.0 if self.valley.name.plain else landscape.WATER
        return {"columns": self._shadows[key], "columns_size": (width, depth), "water": water}

    def still_figures(self, pose: Pose, light: Light, seconds: float = 0) -> "p3d.NodePath[Any]":
        """Make a node of the village's figures as they are at one moment, to be painted into a picture."""
        places = new_places()
        root = figures_root(self._assets, pose, light | self.shadows(light), places)
        if self.built:
            troupe = self.troupe()
            numbers = troupe.of_stages(0, self.built)
            troupe.move(places, numbers, seconds)
            troupe.node(numbers, light).reparent_to(root)
        return root

    def water(self) -> "p3d.NodePath[Any]":
        """Make the water. It is cut into squares, since its haze is worked out at their corners."""
        x, y = np.meshgrid(np.arange(-32, 160, 32), np.arange(-32, 256, 32))
        rows = np.zeros((x.size, 4), [("vertex", "f4", 3)])
        corners = np.array([(0, 0, 0), (32, 0, 0), (32, 32, 0), (0, 32, 0)])
        rows["vertex"] = (
            np.stack([x, y, np.full(x.shape, landscape.WATER)], axis=-1).reshape(-1, 1, 3) + corners
        )
        path = mesh_node("water", quad_mesh(rows))
        path.set_shader(self._assets.shader("water"))
        path.set_transparency(p3d.TransparencyAttrib.M_alpha)
        return path

    def glows(self, light: Light) -> "p3d.NodePath[Any]":
        """Make the glows of the fireflies, and of the houses' windows that have not been dug away."""
        flats = Flats()
        valley = self.valley
        for x, y, z in landscape.houses(valley.name.seed):
            if not valley.bounds.holds((x, y, z)) or valley.at((x - 1, y + 1, z - 2)) is Block.PANE:
                flats.glow((x + 0.5, z - 3.2, y + 1.5), 4.6, LAMPLIGHT, 0.6 * light["lanterns"])
        number = np.arange(FIREFLIES)
        spots = np.stack([chance(number, number * 0, draw) for draw in range(3)], axis=1) * (30, 8, 4)
        for x, y, z in np.add(spots, (landscape.TOWER[0] - 15, landscape.TOWER[2] + 1, landscape.TOWER[1])):
            flats.glow((x, y, z), 0.28, FIREFLY, 0.5 * light["stars"])
            flats.glow((x, y, z), 0.09, FIREFLY, 3 * light["stars"])
        return flat_node("glows", p3d.NodePath(), self._assets, flats.mesh())

    def halos(self) -> "p3d.NodePath[Any]":
        """Make the glows of the player's windows and lanterns. They show only when the lamps are lit."""
        blocks = self.valley.blocks
        places = np.flatnonzero((blocks == Block.WINDOW.value) | (blocks == Block.LANTERN.value))
        x, y, z = np.unravel_index(places[:: len(places) // MOST_HALOS + 1], blocks.shape)
        rows = np.zeros((len(x), 4), ROW)
        rows["vertex"] = np.stack([x, z, y], axis=1)[:, None] + 0.5
        rows["color"] = (*LAMPLIGHT, 0.55)
        rows["texcoord"] = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        node = unbounded(flat_node("halos", p3d.NodePath(), self._assets, quad_mesh(rows)))
        node.set_shader(self._assets.shader("halo", "flat"))
        return node

    def _open_in(self, chunk: Chunk) -> frozenset[Cell]:
        return frozenset(door for door in self.open_doors if (door[0] // CHUNK, door[2] // CHUNK) == chunk)

    def _chunk_faces(self, chunk: Chunk) -> Faces:
        return self.valley.faces(chunk, self._open_in(chunk))

    def _chunk_revision(self, chunk: Chunk) -> Hashable:
        return self.valley.revisions[chunk], self._open_in(chunk)


def _knoll_faces(valley: Valley) -> Faces:
    x = landscape.TOWER[0] // CHUNK
    return together(
        [flower_faces(valley), *(valley.faces((i, j)) for i in range(x - 2, x + 2) for j in range(2))]
    )
