"""Shader inputs that change in every frame of an effect."""

from typing import Any

import panda3d.core as p3d


class Knob:
    """One number of a node's shader.

    It is changed in place. Setting the input again would make a new state, which Panda3D then has to
    compose, prepare for the driver and collect.
    """

    def __init__(self, path: "p3d.NodePath[Any]", name: str, priority: int = 0) -> None:
        """With a `priority` it also takes the place of what the nodes below it have set."""
        self._node, self._number = path.node(), 0.0
        self._array = p3d.PTA_float.empty_array(1)
        path.set_shader_input(p3d.ShaderInput(name, self._array, priority))

    def set(self, number: float) -> None:
        if number != self._number:
            self._number = self._array[0] = number
            self._node.mark_bounds_stale()  # Nothing else would tell that it must be drawn again.
