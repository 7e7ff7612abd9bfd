"""Meshes as numpy arrays, and the only code that turns them into Panda3D's Geoms."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
import panda3d.core as p3d
from numpy.typing import NDArray

Rows = NDArray[Any]
"""A structured array with a field for each vertex column, named as Panda3D or the shader knows it."""

_CONTENTS: dict[str, Any] = {
    "vertex": p3d.Geom.C_point,
    "normal": p3d.Geom.C_normal,
    "color": p3d.Geom.C_color,
    "texcoord": p3d.Geom.C_texcoord,
}
_NUMBERS: dict[str, Any] = {"f": p3d.Geom.NT_float32, "u": p3d.Geom.NT_uint8}
_QUAD = np.array([0, 1, 2, 0, 2, 3], np.uint32)
_EVERYWHERE = p3d.OmniBoundingVolume()


class Mesh(NamedTuple):
    rows: Rows
    indices: NDArray[np.uint32]
    """Indices into `rows`, three for each triangle."""


def quad_mesh(rows: Rows) -> Mesh:
    """Make a mesh in which every four rows are the corners of a quad, in anticlockwise order."""
    rows = rows.ravel()
    return Mesh(rows, quad_indices(len(rows) // 4))


def quad_indices(quads: int) -> NDArray[np.uint32]:
    return _FIRST_QUADS[: 6 * quads] if quads <= _QUADS_READY else repeated(_QUAD, 4, quads)


def repeated(indices: NDArray[np.uint32], stride: int, times: int) -> NDArray[np.uint32]:
    """Return the indices for `times` copies of a shape that has `stride` vertices."""
    return (indices + np.arange(0, stride * times, stride, dtype=np.uint32)[:, None]).ravel()


_QUADS_READY = 1000
_FIRST_QUADS = repeated(_QUAD, 4, _QUADS_READY)
_FIRST_QUADS.flags.writeable = False


def joined(meshes: Sequence[Mesh]) -> Mesh:
    starts = accumulate((len(mesh.rows) for mesh in meshes), initial=0)
    indices = [mesh.indices + np.uint32(start) for mesh, start in zip(meshes, starts, strict=False)]
    # The rows are joined as bytes, since numpy is slow to join records.
    rows = np.concatenate([mesh.rows.view(np.uint8) for mesh in meshes]).view(meshes[0].rows.dtype)
    return Mesh(rows, np.concatenate(indices))


def mesh_node(name: str, mesh: Mesh | None = None) -> "p3d.NodePath[p3d.GeomNode]":
    node = p3d.GeomNode(name)
    node.set_final(True)
    node.set_attrib(p3d.ColorAttrib.make_vertex())
    path = p3d.NodePath(node)
    set_mesh(path, mesh)
    return path


def unbounded(path: "p3d.NodePath[Any]") -> "p3d.NodePath[Any]":
    """Let a node draw anywhere, since its shader takes the vertices far from where its mesh has them."""
    path.node().set_bounds(_EVERYWHERE)
    return path


def box_round(points: NDArray[Any], margin: float = 0) -> p3d.BoundingBox:
    """This is many times faster than Panda3D's own walk through the vertices."""
    axes = np.ascontiguousarray(points.T)
    (x0, y0, z0), (x1, y1, z1) = np.minimum.reduce(axes, 1).tolist(), np.maximum.reduce(axes, 1).tolist()
    return p3d.BoundingBox((x0 - margin, y0 - margin, z0 - margin), (x1 + margin, y1 + margin, z1 + margin))


def set_mesh(
    path: "p3d.NodePath[p3d.GeomNode]", mesh: Mesh | None, box: p3d.BoundingBox | None = None
) -> None:
    """Replace what the node draws. Afterwards it has one Geom, or none if the mesh is empty or None.

    A `box` must hold all that it will draw. With none, that is found from the vertices.
    """
    node = path.node()
    if node.get_num_geoms():
        node.remove_all_geoms()
        node.clear_bounds()
    if mesh is None or not len(mesh.indices):
        return
    node.set_bounds(box_round(mesh.rows["vertex"]) if box is None else box)
    data = p3d.GeomVertexData(node.name, _format(mesh.rows.dtype), p3d.Geom.UH_static)
    data.modify_array(0).modify_handle().copy_data_from(mesh.rows.ravel().view(np.uint8))
    node.add_geom(_geom(data, mesh.indices))


def with_indices(path: "p3d.NodePath[p3d.GeomNode]", indices: NDArray[np.uint32]) -> "p3d.NodePath[Any]":
    """Return a copy of a node that draws only these triangles. It shares the vertices."""
    copy: p3d.NodePath[Any] = p3d.NodePath(path.node().make_copy())
    copy.node().set_geom(0, _geom(path.node().get_geom(0).get_vertex_data(), indices))
    return copy


def _geom(data: p3d.GeomVertexData, indices: NDArray[np.uint32]) -> p3d.Geom:
    triangles = p3d.GeomTriangles(p3d.Geom.UH_static)
    triangles.set_index_type(p3d.Geom.NT_uint32)
    triangles.modify_vertices().modify_handle().copy_data_from(indices.tobytes())
    geom = p3d.Geom(data)
    geom.add_primitive(triangles)
    geom.set_bounds(_EVERYWHERE)
    return geom


def page_out(path: "p3d.NodePath[p3d.GeomNode]") -> None:
    """Move a node's mesh to pages of its own. Panda3D gives those back to the system, and its heap never."""
    for number in range(path.node().get_num_geoms()):
        geom = path.node().modify_geom(number)
        geom.modify_vertex_data().modify_array(0).evict_lru()
        geom.modify_primitive(0).modify_vertices().evict_lru()


def rows_of(path: "p3d.NodePath[p3d.GeomNode]") -> bytes:
    """Return the bytes of the rows that `set_mesh` gave a node.

    They are a copy, since a view of them holds a lock that no other thread may let go of.
    """
    return path.node().get_geom(0).get_vertex_data().get_array(0).get_handle().get_data()


def flatten(path: "p3d.NodePath[Any]") -> None:
    """Merge the nodes under a path. Panda3D would leave a merged node with the bounds of one of its parts."""
    path.flatten_strong()
    for merged in path.find_all_matches("**/+GeomNode"):
        if corners := merged.get_tight_bounds(merged):
            merged.node().set_bounds(p3d.BoundingBox(*corners))


def mesh_of(part: "p3d.NodePath[Any]") -> Mesh:
    """Return the mesh of the first Geom at or under a path, whose columns must all be floats."""
    node = part.node() if part.node().is_geom_node() else part.find("**/+GeomNode").node()
    assert isinstance(node, p3d.GeomNode)
    geom = node.get_geom(0)
    array = geom.get_vertex_data().get_array(0)
    columns = array.get_array_format().get_columns()
    fields = [
        (column.get_name().get_name().split(".")[0], "f4", column.get_num_components()) for column in columns
    ]
    triangles = geom.get_primitive(0)
    indices = np.frombuffer(
        triangles.get_vertices().get_handle().get_data(), f"u{triangles.get_index_stride()}"
    )
    return Mesh(np.frombuffer(array.get_handle().get_data(), fields), indices.astype(np.uint32))


@cache
def _format(row: np.dtype[Any]) -> p3d.GeomVertexFormat:
    array = p3d.GeomVertexArrayFormat()
    for name, (field, start, *_) in (row.fields or {}).items():
        array.add_column(
            name, field.shape[0], _NUMBERS[field.base.kind], _CONTENTS.get(name, p3d.Geom.C_other), start
        )
    return p3d.GeomVertexFormat.register_format(array)
