"""Geometry from arrays."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._value import Value
from .values import MaterialId


def _rows(value: ArrayLike, *widths: int) -> NDArray[np.float32]:
    rows = np.ascontiguousarray(value, np.float32)
    if rows.ndim != 2 or rows.shape[1] not in widths:
        raise ValueError
    return rows


def _colors(value: ArrayLike) -> NDArray[np.float32]:
    colors = _rows(value, 3, 4)
    if np.asarray(value).dtype == np.uint8:
        colors = colors / np.float32(255)
    return colors if colors.shape[1] == 4 else np.pad(colors, [(0, 0), (0, 1)], constant_values=1)


def _indices(value: ArrayLike) -> NDArray[np.uint32]:
    indices: NDArray[Any] = np.asarray(value)
    # The library reads no indices as "take the vertices in order", which an empty list does not mean.
    if indices.dtype.kind not in "iu" or indices.size == 0 or indices.min() < 0 or indices.max() >= 2**32:
        raise ValueError
    if indices.shape[1:] not in [(), (2,), (3,)]:
        raise ValueError
    return np.ascontiguousarray(indices, np.uint32).ravel()


Rows2 = Annotated[ArrayLike, (lambda value: _rows(value, 2), "numbers of shape (N, 2)")]
Rows3 = Annotated[ArrayLike, (lambda value: _rows(value, 3), "numbers of shape (N, 3)")]
Rows4 = Annotated[ArrayLike, (lambda value: _rows(value, 4), "numbers of shape (N, 4)")]
Colors = Annotated[ArrayLike, (_colors, "numbers of shape (N, 3) or (N, 4)")]
Indices = Annotated[ArrayLike, (_indices, "one or more integers from 0, of shape (M,), (M, 3) or for lines (M, 2)")]


@dataclass(frozen=True, eq=False)
class MeshPart(Value):
    """Geometry with one material. Each attribute has a row for each position. Front faces wind anticlockwise."""

    positions: Rows3
    indices: Indices | None = None  # without them, vertices are taken in order
    _: KW_ONLY
    normals: Rows3 | None = None  # without them, triangles are flat and lines and points are unlit
    tangents: Rows4 | None = None
    uvs: Rows2 | None = None  # (0, 0) is an image's top left
    second_uvs: Rows2 | None = None
    colors: Colors | None = None  # linear, from 0 to 1 or as uint8; they multiply the base colour
    material: MaterialId | None = None
    topology: Literal["triangles", "lines", "points"] = "triangles"
