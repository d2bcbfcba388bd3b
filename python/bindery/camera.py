"""Where a picture is taken from."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._value import Value, Vec2, Vec3, Vec4, Vector
from .errors import unexpected
from .values import Bounds

Size = int | tuple[int, int]
Side = Literal["front", "back", "left", "right", "top", "bottom", "isometric"]


def width_and_height(size: Size) -> tuple[int, int]:
    sides = np.asarray(size)
    if (
        sides.shape not in [(), (2,)]
        or sides.dtype.kind not in "iu"
        or not all(0 < side < 2**32 for side in sides.flat)
    ):
        raise unexpected("size", size, "pixels above 0, as one integer or as (width, height)")
    return int(sides.flat[0]), int(sides.flat[-1])


@dataclass(frozen=True, kw_only=True)
class Lens(Value):
    """The vertical extent is kept, and the horizontal one follows the picture's size."""

    yfov: float = 0.7  # the vertical field of view, in radians
    orthographic: bool = False
    ymag: float = 1  # half the height of an orthographic view
    znear: float | None = None  # a clip plane that is left out follows the scene
    zfar: float | None = None
    aspect: float | None = None  # the width over the height that a file gives its camera; it shapes the default size
    shift: Vec2 = (0, 0)  # moves a perspective picture's centre right and up from the axis, in picture heights


@dataclass(frozen=True)
class Camera(Value):
    """It looks along its own -Z with +Y up, as in OpenGL, Blender and nerfstudio."""

    position: Vec3 = (0, 0, 0)
    rotation: Vec4 = (0, 0, 0, 1)
    lens: Lens = Lens()

    @staticmethod
    def look_at(eye: Vector, target: Vector, up: Vector = (0, 1, 0), lens: Lens = Lens()) -> "Camera":
        return _native.look_at(eye, target, up, lens)

    @staticmethod
    def framing(bounds: Bounds, aspect: float = 1, lens: Lens = Lens(), up: Vector = (0, 1, 0)) -> "Camera":
        """Holds all of `bounds`, from the front, a little above and to the right. `aspect` is width over height."""
        return _native.framing(bounds, aspect, lens, up)

    @staticmethod
    def view(side: Side, bounds: Bounds, aspect: float = 1, lens: Lens = Lens(), up: Vector = (0, 1, 0)) -> "Camera":
        """As `framing`, from one side, and as near as it can be with 6% to spare."""
        return _native.view(side, bounds, aspect, lens, up)

    def zoomed_to(self, bounds: Bounds, aspect: float = 1) -> "Camera":
        """Moved to hold `bounds` as `view` does. It keeps its rotation and, but for `ymag`, its lens."""
        return _native.zoomed_to(self, bounds, aspect)

    @staticmethod
    def orbit(bounds: Bounds, azimuth: float, elevation: float = 0, aspect: float = 1, yfov: float = 0.7) -> "Camera":
        """Holds the sphere around `bounds`, so its distance is the same at all angles.

        Azimuth 0 is the front (+Z), and a quarter turn is +X. Elevation rises towards +Y. Both are in radians.
        """
        return _native.orbit(bounds, azimuth, elevation, aspect, yfov)

    @staticmethod
    def from_matrix(matrix: ArrayLike, lens: Lens = Lens()) -> "Camera":
        """From a 4x4 or 3x4 camera-to-world matrix, such as a `transform_matrix` of transforms.json."""
        pose = np.asarray(matrix, np.float64)
        if pose.shape not in [(4, 4), (3, 4)]:
            raise unexpected("the matrix's shape", pose.shape, "(4, 4) or (3, 4)")
        axes = pose[:3, :3]
        is_affine = len(pose) == 3 or np.allclose(pose[3], (0, 0, 0, 1))
        if not (is_affine and np.allclose(axes.T @ axes, np.eye(3), atol=1e-3) and np.linalg.det(axes) > 0):
            raise unexpected("the matrix", pose.tolist(), "a rotation, with a translation in the last column")
        return Camera(pose[:3, 3], Camera.look_at(axes[:, 2], (0, 0, 0), axes[:, 1]).rotation, lens)

    @property
    def matrix(self) -> NDArray[np.float64]:
        """Camera to world, 4x4, for column vectors."""
        return _native.camera_matrix(self)

    def intrinsics(self, size: Size, convention: Literal["colmap", "opencv"] = "colmap") -> NDArray[np.float64]:
        """The pinhole matrix K, in pixels, with +X to the right and +Y down.

        The first pixel's centre is (0.5, 0.5) for COLMAP and nerfstudio, and (0, 0) for OpenCV.
        """
        if self.lens.orthographic:
            raise unexpected("the lens", self.lens, "a perspective one")
        if convention not in ("colmap", "opencv"):
            raise unexpected("convention", convention, "'colmap' or 'opencv'")
        width, height = width_and_height(size)
        focal = height / 2 / math.tan(self.lens.yfov / 2)
        origin = 0.5 if convention == "opencv" else 0
        right, up = (height * share for share in self.lens.shift)
        return np.array([[focal, 0, width / 2 - right - origin], [0, focal, height / 2 + up - origin], [0, 0, 1]])
