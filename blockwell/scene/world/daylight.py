"""The light at each hour. An hour is a level, counted from 1."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import panda3d.core as p3d
from msgspec import structs

from blockwell.formats.theme import Daylight

GOLDEN_HOUR = 8

Light = dict[str, Any]
"""The shader inputs that light a scene, by name."""


def light_at(keys: Sequence[Daylight], hour: int) -> Light:
    """Return the light at an hour, interpolated between the theme's key hours."""
    hours = [key.hour for key in keys]
    weights = [np.interp(hour, hours, row) for row in np.eye(len(keys))]
    tables = [structs.asdict(key) for key in keys]
    light = {name: np.tensordot(weights, [table[name] for table in tables], 1) for name in tables[0]}
    # Strengths apply to linear light, so the theme's screen colours are converted first.
    light["sun"] = light["sun"] ** 2.2 * light.pop("sun_strength") / 100
    light["ambient"] = light["ambient"] ** 1.5 * light.pop("ambient_strength") / 100
    for name in ("to_sun", "to_disc"):
        light[name] = light[name] / np.linalg.norm(light[name])
    return {"clear_air": 1.0} | {
        name: p3d.Vec3(*value) if value.ndim else float(value) / 100
        for name, value in light.items()
        if name != "hour"
    }
