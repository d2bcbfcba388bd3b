"""Triangle meshes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from .gltf import INDICES, VERTICES, Gltf, Json
from .space import Array, X, Z, unit, vectors

QUAD = np.array([[0, 1, 2], [1, 3, 2]])
QUAD_UV = np.array([[0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 0.0]])


@dataclass(frozen=True)
class Shape:
    positions: Array
    normals: Array
    triangles: Array
    attributes: dict[str, Array] = field(default_factory=dict)

    def moved(self, offset: ArrayLike) -> "Shape":
        return replace(self, positions=self.positions + np.asarray(offset))

    def plain(self) -> "Shape":
        return replace(self, attributes={})

    def write(self, gltf: Gltf) -> Json:
        """Returns a primitive that lacks only its material."""
        attributes = {}
        for name, values in {"POSITION": self.positions, "NORMAL": self.normals, **self.attributes}.items():
            stored = values.astype(np.float32, copy=False) if values.dtype.kind == "f" else values
            attributes[name] = gltf.accessor(stored, VERTICES, bounded=name == "POSITION")
        indices = self.triangles.astype(np.uint16 if len(self.positions) < 0xFFFF else np.uint32, copy=False)
        return {"attributes": attributes, "indices": gltf.accessor(indices.ravel(), INDICES)}


def joined(shapes: Sequence[Shape]) -> Shape:
    firsts = np.cumsum([0] + [len(shape.positions) for shape in shapes[:-1]])
    return Shape(
        np.concatenate([shape.positions for shape in shapes]),
        np.concatenate([shape.normals for shape in shapes]),
        np.concatenate([shape.triangles + first for shape, first in zip(shapes, firsts, strict=True)]),
        {name: np.concatenate([shape.attributes[name] for shape in shapes]) for name in shapes[0].attributes},
    )


def cards(centres: Array, rights: Array, ups: Array) -> Shape:
    """Textured rectangles. `rights` and `ups` lead from the centre to the edges."""
    centres, rights, ups = (values.reshape(-1, 1, 3) for values in np.broadcast_arrays(centres, rights, ups))
    positions = centres + rights * (2 * QUAD_UV[:, :1] - 1) + ups * (1 - 2 * QUAD_UV[:, 1:])
    normals = unit(np.cross(rights, ups)).repeat(4, axis=1)
    triangles = QUAD + 4 * np.arange(len(centres))[:, None, None]
    uvs = {"TEXCOORD_0": np.tile(QUAD_UV, (len(centres), 1))}
    return Shape(positions.reshape(-1, 3), normals.reshape(-1, 3), triangles.reshape(-1, 3), uvs)


def boxes(centres: ArrayLike, sizes: ArrayLike) -> Shape:
    """Axis-aligned, with flat faces."""
    outs = np.concatenate([np.eye(3), -np.eye(3)])
    rights = np.roll(outs, 1, axis=1)
    halves = np.reshape(sizes, (-1, 1, 3)) / 2
    faces = np.reshape(centres, (-1, 1, 3)) + outs * halves
    return cards(faces, rights * halves, np.cross(outs, rights) * halves).plain()


def add_floor(gltf: Gltf, size: float, colour: ArrayLike) -> None:
    floor = cards(np.zeros(3), X * size / 2, -Z * size / 2).plain()
    gltf.add("nodes", {"name": "floor", "mesh": gltf.mesh((floor.write(gltf), gltf.material(np.asarray(colour))))})


def grid_triangles(rows: int, columns: int) -> Array:
    """For so many cells, with the shape (rows, columns, 2, 3)."""
    corners = np.arange((rows + 1) * (columns + 1), dtype=np.uint32).reshape(rows + 1, columns + 1)[:-1, :-1]
    steps = np.array([0, 1, columns + 1, columns + 2], dtype=np.uint32)[QUAD]
    return np.asarray(corners[:, :, None, None] + steps)


def grid_angles(rows: int, columns: int, down: float, around: float = 2 * np.pi) -> tuple[Array, Array]:
    """A column and a row of angles, one for each grid line."""
    return np.linspace(0, down, rows + 1)[:, None], np.linspace(0, around, columns + 1)[None, :]


def _slope(points: Array, axis: int) -> Array:
    return np.asarray(np.gradient(points, axis=axis, edge_order=2 if points.shape[axis] > 2 else 1))


def surface(points: Array, repeats: tuple[float, float] | None = None) -> Shape:
    """A smooth surface through a grid of points. With `repeats`, it has tangents and a texture repeats so often."""
    rows, columns = points.shape[0] - 1, points.shape[1] - 1
    down, along = _slope(points, 0), _slope(points, 1)
    normals = unit(np.cross(along, down)).reshape(-1, 3)
    attributes = {}
    if repeats:
        v, u = grid_angles(rows, columns, repeats[1], repeats[0])
        attributes["TEXCOORD_0"] = vectors(u, v).reshape(-1, 2)
        attributes["TANGENT"] = np.column_stack([unit(along).reshape(-1, 3), np.full(len(normals), -1.0)])
    return Shape(points.reshape(-1, 3), normals, grid_triangles(rows, columns).reshape(-1, 3), attributes)


def sphere_points(rows: int, columns: int) -> Array:
    """Stops just short of the poles, where no normal could be had."""
    v, u = grid_angles(rows, columns, np.pi - 0.002)
    v = v + 0.001
    return vectors(np.sin(v) * np.cos(u), np.cos(v), np.sin(v) * np.sin(u))


def ellipsoid(centre: ArrayLike, radii: ArrayLike, rows: int, columns: int) -> Shape:
    return surface(sphere_points(rows, columns) * np.asarray(radii)).moved(centre)


def tube(path: Array, radii: ArrayLike, sides: int, across: Array = Z) -> Array:
    """The grid of points around a path that never runs along `across`."""
    forward = unit(_slope(path, 0))
    first = unit(np.cross(forward, across))[:, None]
    second = np.cross(forward[:, None], first)
    angles = np.linspace(0, 2 * np.pi, sides + 1)[:, None]
    ring = first * np.cos(angles) + second * np.sin(angles)
    return np.asarray(path[:, None] + np.reshape(radii, (-1, 1, 1)) * ring)


def knot_points(rows: int, sides: int, turns: int = 3) -> Array:
    """A torus knot that faces +Z, of radius about 1."""
    t = np.linspace(0, 2 * np.pi, rows + 1)
    reach = 0.6 + 0.25 * np.cos(turns * t)
    return tube(vectors(reach * np.cos(2 * t), reach * np.sin(2 * t), 0.25 * np.sin(turns * t)), 0.17, sides)
