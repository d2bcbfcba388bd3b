"""Vectors, quaternions (x, y, z, w) and counts. The last axis of an array holds the components."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[Any]
type Random = np.random.Generator

X, Y, Z = np.eye(3)
UPRIGHT = (0.0, 0.0, 0.0, 1.0)


def scaled(count: float, scale: float) -> int:
    return max(1, int(count * scale + 0.5))


def vectors(*components: ArrayLike) -> Array:
    return np.stack(np.broadcast_arrays(*components), axis=-1)


def unit(values: Array) -> Array:
    lengths = np.sqrt(np.einsum("...i,...i", values, values))
    return np.asarray(values / lengths[..., None])


def turn(axis: Array, angles: ArrayLike) -> Array:
    half = np.asarray(angles)[..., None] / 2
    return np.concatenate([axis * np.sin(half), np.cos(half)], axis=-1)


def random_rotations(random: Random, *shape: int) -> Array:
    return unit(random.uniform(-1, 1, (*shape, 4)))


def random_headings(random: Random, count: int) -> Array:
    return turn(Y, random.uniform(0, 2 * np.pi, count))


def look_rotation(direction: Array) -> Array:
    """Turns -Z to `direction`, with no roll."""
    x, y, z = unit(direction)
    _, sin_yaw, _, cos_yaw = turn(Y, np.arctan2(-x, -z))
    sin_pitch, _, _, cos_pitch = turn(X, np.arcsin(y))
    return np.array([cos_yaw * sin_pitch, sin_yaw * cos_pitch, -sin_yaw * sin_pitch, cos_yaw * cos_pitch])


def lattice(*axes: ArrayLike) -> Array:
    """Every combination of the axes' values, a row each."""
    return vectors(*np.meshgrid(*map(np.atleast_1d, axes), indexing="ij")).reshape(-1, len(axes))


def centred(count: int, spacing: float) -> Array:
    return (np.arange(count) - (count - 1) / 2) * spacing
