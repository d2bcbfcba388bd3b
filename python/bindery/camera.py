"""Where a picture is taken from."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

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


def _distortion(value: Any) -> tuple[float, ...] | None:
    terms = np.asarray([] if value is None else value, np.float64).ravel()
    if len(terms) not in (0, 4, 5, 8, 12, 14) or terms[8:].any():
        raise ValueError
    return (*terms.tolist(), 0.0, 0.0, 0.0, 0.0)[:8] if terms.any() else None


Distortion = Annotated[ArrayLike | None, (_distortion, "OpenCV's 4, 5 or 8 coefficients, or None")]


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
    pixel_aspect: float = 1  # a pixel's width over its height, which is fy / fx
    distortion: Distortion = None  # k1, k2, p1, p2, k3, k4, k5, k6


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

    @staticmethod
    def from_intrinsics(
        fx: float,
        fy: float,
        cx: float,
        cy: float,
        size: Size,
        extrinsics: ArrayLike | None = None,
        distortion: ArrayLike | None = None,
    ) -> "Camera":
        """From a calibration as OpenCV has it: the first pixel's centre is (0, 0), +Y is down and +Z is ahead.

        `extrinsics` is the 4x4 or 3x4 world-to-camera matrix [R | t]. The lens's `aspect` is that of `size`.
        """
        matrix = np.eye(4)
        given = np.asarray(matrix if extrinsics is None else extrinsics, np.float64)
        if given.shape not in [(4, 4), (3, 4)]:
            raise unexpected("the shape of the extrinsics", given.shape, "(4, 4) or (3, 4)")
        matrix[: len(given)] = given
        camera = _native.from_intrinsics([float(each) for each in (fx, fy, cx, cy)], *width_and_height(size), matrix)
        return replace(camera, lens=replace(camera.lens, distortion=distortion))

    def upright(self, up: Vector = (0, 1, 0)) -> "Camera":
        """Made level, so that vertical lines stay vertical, with the lens shifted to keep the picture's centre."""
        return _native.upright(self, up)

    @property
    def extrinsics(self) -> NDArray[np.float64]:
        """World to camera as OpenCV has it, 4x4."""
        return _native.camera_extrinsics(self)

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
        fx, fy, cx, cy = _native.intrinsics(self.lens, *width_and_height(size))
        origin = 0 if convention == "opencv" else 0.5
        return np.array([[fx, 0, cx + origin], [0, fy, cy + origin], [0, 0, 1]])
