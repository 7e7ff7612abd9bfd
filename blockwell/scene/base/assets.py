"""The shipped models and shaders, loaded once, and the colours in force."""

import math
import re
import sys
from functools import cache
from pathlib import Path
from typing import Any

import panda3d.core as p3d
from msgspec import structs

from blockwell.errors import inside
from blockwell.formats.looks import layer_look, piece_looks
from blockwell.formats.settings import Settings
from blockwell.formats.theme import Look, Theme
from blockwell.paths import resource
from blockwell.rules.ruleset import Ruleset
from blockwell.scene.base.mesh import Mesh, mesh_of
from blockwell.store.files import MIB, read_text, trying_to

SHARPENING = -0.4
"""models/shaders/block.frag chooses a mipmap with the same bias."""
SMALLEST_MIPMAP = 5
_PAINTING_SHADERS = {
    *(("water", "water"), ("panel", "panel"), ("sky", "plain"), ("tower", "plain")),
    *(("picture", "keep_depth"), ("stand_in", "picture"), ("halo", "flat")),
}
"""A game whose backdrop is finished draws with none of these."""
_PHYSICS = "panda3d.bullet"


class Assets:
    """The models, shaders and colours that every scene and sheet is made from.

    The app makes one and hands it down. What it gives changes only through `follow`.
    """

    def __init__(self, theme: Theme, settings: Settings) -> None:
        self.theme = theme
        self.block_palette = theme.block_palette()
        self.follow(settings)
        block = _load_model("block.glb")
        self.block = mesh_of(block)
        self.block_sheet = block.find_all_textures()[0]
        self.block_sheet.set_minfilter(p3d.SamplerState.FT_linear_mipmap_nearest)
        self.block_sheet.set_magfilter(p3d.SamplerState.FT_linear)
        self.block_sheet.set_wrap_u(p3d.SamplerState.WM_clamp)
        self.block_sheet.set_wrap_v(p3d.SamplerState.WM_clamp)
        self._well_parts: dict[str, Mesh] | None = _load_the_well_parts()
        self._mipmaps: dict[int, p3d.Texture] = {}
        self._shaders: dict[tuple[str, str], p3d.Shader] = {}

    @property
    def well_parts(self) -> dict[str, Mesh]:
        self._well_parts = self._well_parts or _load_the_well_parts()
        return self._well_parts

    def let_go_of_the_parts(self) -> None:
        """Free the 2 MB from which towers are built. They are loaded again when they are needed."""
        self._well_parts = None

    def let_go_of_the_painting_shaders(self) -> None:
        """In software each takes over half a megabyte. They are compiled again when they are needed."""
        for key in _PAINTING_SHADERS & self._shaders.keys():
            self._shaders[key].release_all()

    def follow(self, settings: Settings) -> None:
        """Use these settings' colours for whatever is made from now on."""
        self.settings = settings
        theme, is_stark = self.theme, settings.access.high_contrast
        self.colours = structs.replace(theme.colours, **theme.high_contrast if is_stark else {})
        self.paper = structs.replace(self.colours, **theme.high_contrast_paper if is_stark else theme.paper)

    def looks(self, ruleset: Ruleset) -> dict[str, Look]:
        return piece_looks(self.theme, self.settings, ruleset)

    def layer_look(self, y: int) -> Look:
        return layer_look(self.theme, self.settings, y)

    def block_sheet_for(self, pixels: float) -> p3d.Texture:
        """Return the one mipmap of the blocks' sheet that suits blocks so many pixels wide.

        In software, choosing a mipmap for each pixel is a quarter of the cost of drawing a block.
        """
        whole = self.block_sheet
        level = min(max(round(math.log2(whole.get_y_size() / 2 / pixels) + SHARPENING), 0), SMALLEST_MIPMAP)
        if level not in self._mipmaps:
            whole.generate_ram_mipmap_images()
            sheet = self._mipmaps[level] = p3d.Texture("one mipmap of the blocks")
            width, height = whole.get_x_size() >> level, whole.get_y_size() >> level
            sheet.setup_2d_texture(width, height, whole.get_component_type(), whole.get_format())
            sheet.set_ram_image(whole.get_ram_mipmap_image(level))
            sheet.set_default_sampler(whole.get_default_sampler())
            sheet.set_minfilter(p3d.SamplerState.FT_linear)
        return self._mipmaps[level]

    def card_picture(self, name: str) -> p3d.Texture:
        """Return one of the pictures in models/cards. Panda3D keeps each once it has been loaded."""
        path = resource("models", "cards", f"{name}.png")
        with inside(str(path)), trying_to("read"):
            path.stat()
        texture = p3d.TexturePool.load_texture(panda_path(path))
        texture.set_minfilter(p3d.SamplerState.FT_linear)
        texture.set_wrap_u(p3d.SamplerState.WM_clamp)
        texture.set_wrap_v(p3d.SamplerState.WM_clamp)
        return texture

    def shader(self, name: str, fragment: str = "") -> p3d.Shader:
        key = name, fragment or name
        if key not in self._shaders:
            sources = _shader_source(f"{key[0]}.vert"), _shader_source(f"{key[1]}.frag")
            self._shaders[key] = p3d.Shader.make(p3d.Shader.SL_GLSL, *sources)
        return self._shaders[key]


def panda_path(path: Path) -> p3d.Filename:
    return p3d.Filename.from_os_specific(str(path))


@cache
def _loader() -> Any:
    # It would load a physics engine, which takes 3 MB, unless importing that fails.
    modules: dict[str, Any] = sys.modules
    modules.setdefault(_PHYSICS, None)
    import gltf

    if modules[_PHYSICS] is None:
        del modules[_PHYSICS]
    # No shader here uses tangents, and the loader would spend a sixth of the launch on working them out.
    gltf._converter.Converter.calculate_tangents = lambda _converter, _geom: None
    return gltf


def _load_the_well_parts() -> dict[str, Mesh]:
    return {part.name: mesh_of(part) for part in _load_model("well.glb").children}


def _load_model(name: str) -> "p3d.NodePath[Any]":
    path = resource("models", name)
    with inside(str(path)), trying_to("read"):
        path.stat()
    gltf = _loader()
    # Panda3D's own loader finds the glTF plug-in through package metadata, which a frozen build lacks.
    return p3d.NodePath(gltf.load_model(panda_path(path), gltf.GltfSettings(no_srgb=True)))


def _shader_source(name: str) -> str:
    """Return a shader's text, with that of each file that it includes. GLSL itself cannot include one."""
    path = resource("models", "shaders", name)
    with inside(str(path)):
        text = read_text(path, MIB)
    return re.sub(r'#include "(.+)"', lambda found: _shader_source(found[1]), text)
