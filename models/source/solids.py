"""Boxes and glTF writing for the model scripts. Units are cells; z is up and y leads away from the player."""

from collections.abc import Mapping
from itertools import permutations, product
from pathlib import Path

import numpy as np
import pygltflib as gl
from numpy.typing import ArrayLike, NDArray

MODELS = Path(__file__).resolve().parent.parent

Floats = NDArray[np.float64]
Span = tuple[float, float]


def rgb(code: str) -> Floats:
    return np.array([part / 255 for part in bytes.fromhex(code[1:])])


class Solid:
    """Flat convex faces, gathered into one mesh."""

    def __init__(self) -> None:
        self.positions: list[Floats] = []
        self.normals: list[Floats] = []
        self.colours: list[Floats] = []
        self.uvs: list[Floats] = []
        self.triangles: list[tuple[int, int, int]] = []

    def face(
        self, corners: ArrayLike, outward: ArrayLike, rgba: ArrayLike, uvs: ArrayLike | None = None
    ) -> None:
        """The corners may come in any order."""
        points = np.array(corners, float)
        normal = np.array(outward, float) / np.linalg.norm(np.array(outward, float))
        spokes = points - points.mean(axis=0)
        order = np.argsort(np.arctan2(spokes @ np.cross(normal, spokes[0]), spokes @ spokes[0]).round(6))
        first = len(self.positions)
        self.positions += list(points[order])
        self.normals += [normal] * len(points)
        self.colours += list(np.broadcast_to(np.array(rgba, float), (len(points), 4))[order])
        if uvs is not None:
            self.uvs += list(np.array(uvs, float)[order])
        self.triangles += [(first, first + at, first + at + 1) for at in range(1, len(points) - 1)]

    def box(self, x: Span, y: Span, z: Span, colour: Floats, bevel: float = 0.0, glows: bool = False) -> None:
        """Alpha 0 marks what shines by itself. Each box is a little darker at its foot."""
        spans = np.sort(np.array([x, y, z]))
        middle, half = spans.mean(axis=1), np.diff(spans)[:, 0] / 2
        axes = np.eye(3)

        def add(outward: Floats, corners: list[tuple[Floats, int]]) -> None:
            points = [middle + signs * (half - bevel * (1 - axes[axis])) for signs, axis in corners]
            shades = [[*(colour * (0.97 + 0.03 * signs[2])), 0 if glows else 1] for signs, _ in corners]
            self.face(points, outward, shades)

        all_corners = [np.array(signs, float) for signs in product((-1, 1), repeat=3)]
        for axis, sign in product(range(3), (-1, 1)):
            add(axes[axis] * sign, [(signs, axis) for signs in all_corners if signs[axis] == sign])
        if not bevel:
            return
        for (a, b), sign_a, sign_b in product(permutations(range(3), 2), (-1, 1), (-1, 1)):
            if a < b:
                ends = [signs for signs in all_corners if signs[a] == sign_a and signs[b] == sign_b]
                add(axes[a] * sign_a + axes[b] * sign_b, list(product(ends, (a, b))))
        for signs in all_corners:
            add(signs, [(signs, axis) for axis in range(3)])


def write_glb(name: str, parts: Mapping[str, Solid], png: bytes | None = None) -> None:
    """One named node for each part. `png` becomes the texture of them all."""
    file = gl.GLTF2(asset=gl.Asset(generator="Blockwell"), scene=0, scenes=[gl.Scene(nodes=[])])
    blob = bytearray()

    def view(raw: bytes, target: int | None = None) -> int:
        file.bufferViews.append(
            gl.BufferView(buffer=0, byteOffset=len(blob), byteLength=len(raw), target=target)
        )
        blob.extend(raw + bytes(-len(raw) % 4))
        return len(file.bufferViews) - 1

    def attribute(values: ArrayLike) -> int:
        array = np.array(values).round(5).astype("<f4")
        accessor = gl.Accessor(componentType=gl.FLOAT, count=len(array), type=f"VEC{array.shape[1]}")
        accessor.bufferView = view(array.tobytes(), gl.ARRAY_BUFFER)
        accessor.min, accessor.max = array.min(axis=0).tolist(), array.max(axis=0).tolist()
        file.accessors.append(accessor)
        return len(file.accessors) - 1

    def y_up(vectors: list[Floats]) -> Floats:
        return np.array([(x, z, -y) for x, y, z in vectors])

    material = gl.Material(pbrMetallicRoughness=gl.PbrMetallicRoughness(metallicFactor=0))
    file.materials.append(material)
    if png:
        file.images.append(gl.Image(bufferView=view(png), mimeType="image/png"))
        file.textures.append(gl.Texture(source=0))
        material.pbrMetallicRoughness.baseColorTexture = gl.TextureInfo(index=0)
    for part, solid in parts.items():
        attributes = gl.Attributes(
            POSITION=attribute(y_up(solid.positions)), NORMAL=attribute(y_up(solid.normals))
        )
        attributes.COLOR_0 = attribute(np.array(solid.colours).clip(0, 1) ** 2.2)  # glTF's are linear
        if solid.uvs:
            attributes.TEXCOORD_0 = attribute([(u, 1 - v) for u, v in solid.uvs])
        indices = np.array(solid.triangles, "<u2").ravel()
        accessor = gl.Accessor(componentType=gl.UNSIGNED_SHORT, count=len(indices), type=gl.SCALAR)
        accessor.bufferView = view(indices.tobytes(), gl.ELEMENT_ARRAY_BUFFER)
        file.accessors.append(accessor)
        primitive = gl.Primitive(attributes=attributes, indices=len(file.accessors) - 1, material=0)
        file.meshes.append(gl.Mesh(name=part, primitives=[primitive]))
        file.scenes[0].nodes.append(len(file.nodes))
        file.nodes.append(gl.Node(name=part, mesh=len(file.meshes) - 1))
    file.buffers.append(gl.Buffer(byteLength=len(blob)))
    file.set_binary_blob(bytes(blob))
    file.save_binary(str(MODELS / name))
