"""Buffers as large as the window, in which a picture is built up over several frames."""

from collections.abc import Iterable
from typing import Any

import panda3d.core as p3d

from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import Pose
from blockwell.scene.base.mesh import unbounded
from blockwell.scene.base.redrawing import clear_depth
from blockwell.scene.base.stage import Stage, aim

SHIFTS = ((-0.125, -0.375), (0.375, -0.125), (0.125, 0.375), (-0.375, 0.125))
"""The mean of four views, shifted by these parts of a pixel, stands in for multisampling."""


class PaintBuffers:
    """The off-screen buffers in which `Backdrop` paints: one sketch and several canvases.

    A view is drawn into the sketch a few nodes at a time, and then blended into a canvas, which holds the
    mean of the views so far. One frame can do both, in that order. Every buffer keeps its colours between
    frames, and the size that the window had when it was made.
    """

    def __init__(self, stage: Stage, assets: Assets) -> None:
        self._stage, self.size = stage, stage.size
        self._offscreen: p3d.NodePath[Any] = p3d.NodePath("offscreen")
        self._offscreen.set_bin("unsorted", 0)
        self._subject = unbounded(self._offscreen.attach_new_node("subject"))
        self._subject.node().set_final(True)
        self.camera = self._offscreen.attach_new_node(p3d.Camera("painting camera", p3d.PerspectiveLens()))
        self._made_sketch: p3d.GraphicsOutput | None = None
        self._canvases: list[p3d.GraphicsOutput] = []
        self._blender = blender = p3d.NodePath(p3d.Camera("blender", p3d.OrthographicLens()))
        self._card = window_card(blender, assets)
        self._depth_card = depth_card(blender, assets.shader("picture", "keep_depth"))

    @property
    def _sketch(self) -> p3d.GraphicsOutput:
        if self._made_sketch is None:
            self._made_sketch = texture_buffer(self._stage, self.camera, -20, size=self.size)
            self._card.set_texture(self._made_sketch.get_texture(), 1)
            self._depth_card.set_shader_input("sketched", depth_of(self._made_sketch))
        return self._made_sketch

    def new_canvas(self) -> p3d.GraphicsOutput:
        # A canvas's depth only tells what hides a figure, which need not be exact.
        canvas = texture_buffer(self._stage, self._blender, -10, False, self.size, has_fine_depth=False)
        self._canvases.append(canvas)
        return canvas

    def free(self, canvas: p3d.GraphicsOutput) -> None:
        """Its textures last until nobody holds them."""
        self._canvases.remove(canvas)
        canvas.get_engine().remove_window(canvas)

    def read_back(self, texture: p3d.Texture) -> None:
        """Give a texture that has been painted a copy of its pixels in the program's own memory."""
        self._stage.output.get_engine().extract_texture_data(texture, self._stage.output.get_gsg())

    def free_the_sketch(self) -> None:
        """It is made again when it is next needed."""
        self._subject.node().remove_all_children()
        if self._made_sketch:
            free_buffer(self._made_sketch)
            self._made_sketch = None

    def aim(self, pose: Pose, view: int) -> None:
        dx, dy = SHIFTS[view]
        aim(self.camera, pose._replace(shift_x=pose.shift_x + dx, shift_y=pose.shift_y + dy), self.size)

    def sketch(self, nodes: "Iterable[p3d.NodePath[Any]]", fresh: bool = False) -> None:
        """Draw these nodes into the sketch, in order, in the next frame.

        A `fresh` sketch clears only the depth, so it must begin with something that fills the window.
        """
        self._subject.node().remove_all_children()
        for node in nodes:
            node.instance_to(self._subject)
        clear_depth(self._sketch, fresh)
        draw_once(self._sketch)

    def band(self, bottom: float, top: float) -> p3d.RenderAttrib:
        """Return a scissor that limits drawing to a band, given in fractions of the height.

        It is rounded to whole rows. Otherwise two bands could share a row, or leave one between them.
        """
        rows = self.size[1]
        return p3d.ScissorAttrib.make(0, 1, round(bottom * rows) / rows, round(top * rows) / rows)

    def blend(self, canvas: p3d.GraphicsOutput, view: int, bottom: float, top: float) -> None:
        """Blend a band of the sketch into a canvas that holds the mean of the views before this one."""
        self._depth_card.hide()
        self._card.show()
        self._card.set_attrib(self.band(bottom, top))
        blend = p3d.ColorBlendAttrib
        weight = (0, 0, 0, 1 / (view + 1))
        self._card.set_attrib(
            blend.make(blend.M_add, blend.O_constant_alpha, blend.O_one_minus_constant_alpha, weight)
        )
        draw_once(canvas)

    def keep_depth(
        self, canvas: p3d.GraphicsOutput, bottom: float, top: float, valley: p3d.Texture | None
    ) -> None:
        """Copy a band of the sketch's depth into a canvas."""
        self._card.hide()
        self._depth_card.show()
        self._depth_card.set_attrib(self.band(bottom, top))
        self._depth_card.set_shader_inputs(
            valley=valley or depth_of(self._sketch), is_over_a_valley=float(valley is not None)
        )
        draw_once(canvas)

    def owns(self, buffer: p3d.GraphicsOutput) -> bool:
        return buffer == self._made_sketch or buffer in self._canvases

    def close(self) -> None:
        self.free_the_sketch()
        while self._canvases:
            free_buffer(self._canvases.pop())


def free_buffer(buffer: p3d.GraphicsOutput) -> None:
    """Give back a buffer's memory now, whoever may still hold its textures."""
    textures = [buffer.get_texture(), depth_of(buffer)]
    buffer.get_engine().remove_window(buffer)
    for texture in textures:
        texture.release_all()


def draw_once(buffer: p3d.GraphicsOutput) -> None:
    buffer.set_active(True)
    buffer.set_one_shot(True)


def texture_buffer(
    stage: Stage,
    camera: "p3d.NodePath[Any]",
    sort: int,
    clears_depth: bool = True,
    size: tuple[int, int] | None = None,
    has_fine_depth: bool = True,
) -> p3d.GraphicsOutput:
    """Make a buffer that draws into a texture. It keeps its colours, and is idle until `draw_once`."""
    properties = p3d.FrameBufferProperties()
    # A 1 asks for any number of bits. Given a real number, Panda3D may open the buffer before it has its
    # textures, and then keeps to 24 bits of depth.
    properties.set_rgba_bits(1, 1, 1, 1)  # Mesa reads four channels faster than three
    properties.set_color_bits(1)
    # With no wish, the depth's texture gets the driver's usual 24 bits. Otherwise it gets 16.
    properties.set_depth_bits(0 if has_fine_depth else 1)
    width, height = size or stage.size
    buffer = stage.output.make_texture_buffer(
        "canvas", width, height, plain_texture("canvas"), False, properties
    )
    buffer.add_render_texture(
        plain_texture("depth"), p3d.GraphicsOutput.RTM_bind_or_copy, p3d.GraphicsOutput.RTP_depth
    )
    buffer.set_sort(sort)
    buffer.set_clear_color_active(False)
    clear_depth(buffer, clears_depth)
    buffer.make_display_region().set_camera(camera)
    buffer.set_active(False)
    return buffer


def depth_of(buffer: p3d.GraphicsOutput) -> p3d.Texture:
    return buffer.get_texture(1)


def plain_texture(name: str) -> p3d.Texture:
    texture = p3d.Texture(name)
    texture.set_minfilter(p3d.SamplerState.FT_nearest)
    texture.set_magfilter(p3d.SamplerState.FT_nearest)
    texture.set_wrap_u(p3d.SamplerState.WM_clamp)
    texture.set_wrap_v(p3d.SamplerState.WM_clamp)
    return texture


def depth_card(parent: "p3d.NodePath[Any]", shader: p3d.Shader) -> "p3d.NodePath[Any]":
    """Make a card that sets the depth of the whole window as its shader says, and leaves the colours."""
    card = full_card(parent, shader)
    card.set_attrib(p3d.DepthTestAttrib.make(p3d.RenderAttrib.M_always))
    card.set_attrib(p3d.ColorWriteAttrib.make(p3d.ColorWriteAttrib.C_off))
    return card


def full_card(parent: "p3d.NodePath[Any]", shader: p3d.Shader) -> "p3d.NodePath[Any]":
    maker = p3d.CardMaker("card")
    maker.set_frame_fullscreen_quad()
    card = unbounded(parent.attach_new_node(maker.generate()))
    card.set_shader(shader)
    return card


def window_card(parent: "p3d.NodePath[Any]", assets: Assets) -> "p3d.NodePath[Any]":
    """Make a card whose texture fills the whole window, wherever the camera is."""
    card = full_card(parent, assets.shader("picture"))
    card.set_depth_test(False)
    card.set_depth_write(False)
    return card
