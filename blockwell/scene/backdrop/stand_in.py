"""An earlier picture of the valley, which is shown until the real one has been painted."""

import struct
from typing import Any, NamedTuple, Self

import panda3d.core as p3d

from blockwell.paths import resource
from blockwell.scene.backdrop.buffers import window_card
from blockwell.scene.base.assets import Assets, panda_path
from blockwell.scene.world.daylight import GOLDEN_HOUR

_HEAD = struct.Struct("<3H")


class StandIn(NamedTuple):
    texture: p3d.Texture
    hour: int

    @classmethod
    def shipped(cls) -> Self:
        """Return the title's picture of a village that has not been begun."""
        texture = p3d.Texture("stand-in")
        texture.read(panda_path(resource("models", "cards", "title.jpg")))
        return cls(texture, GOLDEN_HOUR)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self | None:
        width, height, hour = _HEAD.unpack_from(data.ljust(_HEAD.size))
        if not width or not height or len(data) != _HEAD.size + width * height * 3:
            return None
        texture = p3d.Texture("stand-in")
        texture.setup_2d_texture(width, height, p3d.Texture.T_unsigned_byte, p3d.Texture.F_rgb8)
        texture.set_ram_image(data[_HEAD.size :])
        return cls(texture, hour)

    @property
    def size(self) -> tuple[int, int]:
        return self.texture.get_x_size(), self.texture.get_y_size()

    def to_bytes(self) -> bytes:
        return _HEAD.pack(*self.size, self.hour) + bytes(self.texture.get_ram_image_as("BGR"))

    def card(self, assets: Assets, window: tuple[int, int]) -> "p3d.NodePath[Any]":
        self.texture.set_wrap_u(p3d.SamplerState.WM_clamp)
        self.texture.set_wrap_v(p3d.SamplerState.WM_clamp)
        self.texture.set_minfilter(p3d.SamplerState.FT_linear)
        self.texture.set_magfilter(p3d.SamplerState.FT_linear)
        card = window_card(p3d.NodePath("stand-in"), assets)
        card.set_shader(assets.shader("stand_in", "picture"))
        card.set_shader_input("widening", window[0] / window[1] * self.size[1] / self.size[0])
        card.set_texture(self.texture)
        return card
