"""The sky, with its sun or its moon and stars."""

from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.formats.colour import WHITE, Colour
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.mesh import Mesh, mesh_node, quad_mesh, unbounded
from blockwell.scene.base.shapes2d import Flats, flat_node
from blockwell.scene.world.daylight import Light
from blockwell.valley.noise import chance

DISTANCE = 3000
DISC_ROWS = (2, 4, 4.5, 5, 5, 5, 5, 4.5, 4, 2)
DISC_STEP = 15
CRATERS = ((-2, 1, 2, 1), (1, -2, 2, 3), (-3, -3, 1, 2), (0, 2, 1, 1))
STARS = 170


def sky_node(assets: Assets, light: Light, over_land: bool) -> "p3d.NodePath[Any]":
    """Make the sky. With no land to hide the horizon, that is lowered to the foot of the tower."""
    root: p3d.NodePath[Any] = p3d.NodePath("sky")
    dome = unbounded(mesh_node("dome", _dome()))
    dome.set_shader(assets.shader("sky", "plain"))
    dome.set_shader_input("horizon_dip", 0.0 if over_land else 0.2)
    dome.set_two_sided(True)
    dome.set_depth_write(False)
    dome.reparent_to(root)
    lights = flat_node("sun, moon and stars", root, assets, _lights(light).mesh())
    lights.set_y(DISTANCE)
    return root


def _dome() -> Mesh:
    """Make the sky's mesh, which is finest near the horizon, where the colours change."""
    ups = np.concatenate([[-1, -0.8, -0.6], np.linspace(-0.46, 0.34, 33), [0.5, 0.75, 1]])
    up, round_ = np.meshgrid(ups, np.linspace(0, 2 * np.pi, 41))
    flat = np.sqrt(1 - up * up)
    points = np.stack([np.sin(round_) * flat, np.cos(round_) * flat, up], axis=-1)
    rows = np.zeros((40, len(ups) - 1, 4), [("vertex", "f4", 3)])
    rows["vertex"] = np.stack([points[:-1, :-1], points[1:, :-1], points[1:, 1:], points[:-1, 1:]], axis=2)
    return quad_mesh(rows)


def _lights(light: Light) -> Flats:
    flats = Flats()
    night = light["stars"]
    number = np.arange(STARS if night else 0)
    for across, up, brightness in zip(*(chance(number, number * 0, draw) for draw in range(3)), strict=True):
        x, z, size = (across - 0.5) * 2.4 * DISTANCE, (0.06 + up * 0.3) * DISTANCE, 3 + brightness * 3
        flats.rect(x, z, x + size, z + size, WHITE, night * (0.2 + 0.8 * brightness * brightness))
    x, _, z = light["to_disc"] * (DISTANCE / light["to_disc"][1])
    flats.glow((x, 0, z), 420, Colour(*light["halo"]).towards(WHITE, 0.3 * (1 - night)), 0.9)
    body = Colour(1, 0.99, 0.9).towards(Colour(0.92, 0.95, 1), night)
    for row, half in enumerate(DISC_ROWS, -len(DISC_ROWS) // 2):
        flats.rect(
            x - half * DISC_STEP, z + row * DISC_STEP, x + half * DISC_STEP, z + (row + 1) * DISC_STEP, body
        )
    for left, foot, width, height in CRATERS:
        x0, z0 = x + left * DISC_STEP, z + foot * DISC_STEP
        flats.rect(x0, z0, x0 + width * DISC_STEP, z0 + height * DISC_STEP, body.times(0.88), night)
    return flats
