"""What is drawn into a window or a buffer: a 3D scene, and a flat overlay above it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import panda3d.core as p3d

from blockwell.scene.base.camera import Pose
from blockwell.scene.base.redrawing import Redrawing

NEAR, FAR = 8, 4000
SMALLEST_PAGE = (400, 720)
_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swrast", "software", "basic render")


class Stage:
    """The two scene graphs that are drawn into a window or buffer.

    `Window` makes the stage. Scenes attach their nodes to `root`, and menus attach theirs to `overlay`, which
    is always drawn on top. The colour buffer is not cleared between frames, so something must cover every
    pixel. `size` and `zoom` change only in `measure`.
    """

    def __init__(self, output: p3d.GraphicsOutput) -> None:
        self.output = output
        renderer = output.get_gsg().get_driver_renderer().lower()
        self.in_software = any(name in renderer for name in _SOFTWARE_RENDERERS)
        self.size = (1, 1)
        self._state: object = None
        self.zoom = 1.0
        """Window pixels for each pixel of the overlay, which is never smaller than SMALLEST_PAGE."""
        self.root: p3d.NodePath[Any] = p3d.NodePath("scene")
        self.camera = self.root.attach_new_node(p3d.Camera("camera", p3d.PerspectiveLens()))
        self.overlay: p3d.NodePath[Any] = p3d.NodePath("overlay")
        self.overlay.set_depth_test(False)
        self.overlay.set_depth_write(False)
        self.overlay.set_bin("unsorted", 0)
        self._overlay_lens = p3d.OrthographicLens()
        self._overlay_lens.set_near_far(-1000, 1000)
        overlay_camera = self.overlay.attach_new_node(p3d.Camera("overlay camera", self._overlay_lens))
        output.remove_all_display_regions()
        output.set_clear_color_active(False)  # the sky or the backdrop covers every pixel
        self.redrawing = Redrawing(output, self.camera, overlay_camera)
        self.measure()

    def measure(self) -> bool:
        """Read the output's size, and return whether it has changed."""
        size = max(self.output.get_x_size(), 1), max(self.output.get_y_size(), 1)
        if size == self.size:
            return False
        self.size = size
        self.zoom = min(size[0] / SMALLEST_PAGE[0], size[1] / SMALLEST_PAGE[1])
        self._overlay_lens.set_film_size(*self.page)
        return True

    @property
    def page(self) -> tuple[float, float]:
        """The size of the overlay, whose origin is the middle of the window."""
        return self.size[0] / self.zoom, self.size[1] / self.zoom

    def has_changed(self) -> bool:
        """Return whether there is anything new to draw since the last call.

        Panda3D counts every change to a node at the root above it, so only the two roots are checked.
        """
        counts = [p3d.UpdateSeq(), p3d.UpdateSeq()]
        for root, count in zip((self.root, self.overlay), counts, strict=True):
            root.node().get_bounds(count)
        before, self._state = self._state, (self.size, *(count.get_seq() for count in counts))
        return self._state != before or bool(self.busy_buffers())

    def busy_buffers(self) -> list[p3d.GraphicsOutput]:
        """Return the off-screen buffers that the next frame draws into."""
        return [each for each in self.output.get_engine().windows if each.get_one_shot() and each.is_active()]

    @contextmanager
    def emptied(self) -> Iterator[None]:
        """Hide everything for the length of a `with` block, so that a frame is only cleared."""
        self.root.hide()
        self.overlay.hide()
        self.output.set_clear_color_active(True)
        yield
        self.output.set_clear_color_active(False)
        self.overlay.show()
        self.root.show()

    def count_geoms(self) -> int:
        return geoms_under(self.root) + geoms_under(self.overlay)


def geoms_under(root: "p3d.NodePath[Any]") -> int:
    paths: list[Any] = list(root.find_all_matches("**/+GeomNode"))
    return sum(path.node().get_num_geoms() for path in paths if not path.is_hidden())


def set_visible(node: "p3d.NodePath[Any]", visible: bool) -> None:
    if visible:
        node.show()
    else:
        node.hide()


def aim(camera: "p3d.NodePath[p3d.Camera]", pose: Pose, size: tuple[int, int]) -> None:
    """Put the camera and its lens into the pose, for a window of this size."""
    lens = camera.node().get_lens()
    lens.set_film_size(*size)
    lens.set_focal_length(pose.scale * pose.distance)
    lens.set_film_offset(pose.shift_x, pose.shift_y)
    lens.set_near_far(min(NEAR / 4 if pose.pitch else NEAR, pose.distance / 4), FAR)
    camera.set_pos_hpr(pose.eye(), (pose.heading, -pose.pitch, 0))


def shifted(pose: Pose, pixels: float) -> p3d.TransformState:
    """Return the transform that slides what a camera in this pose sees to the right, unchanged."""
    camera = p3d.TransformState.make_pos_hpr(pose.eye(), (pose.heading, -pose.pitch, 0))
    shear = p3d.Mat4(1, 0, 0, 0, pixels / (pose.scale * pose.distance), 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
    return p3d.TransformState.make_mat(camera.get_inverse().get_mat() * shear * camera.get_mat())


def as_overlay(pose: Pose, zoom: float) -> p3d.TransformState:
    """Return the transform that makes a sheet in the 3D scene look as it would on the overlay.

    The sheet is put just in front of a camera that has this pose.
    """
    make = p3d.TransformState
    pixel = NEAR / (pose.scale * pose.distance)
    camera = make.make_pos_hpr(pose.eye(), (pose.heading, -pose.pitch, 0))
    at = (pose.shift_x * pixel, NEAR, pose.shift_y * pixel)
    return camera.compose(make.make_pos_hpr_scale(at, (0, 0, 0), p3d.Vec3(pixel * zoom)))
