"""The outputs of a picture, as NumPy arrays."""

import os
import typing
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from .camera import Camera
from .errors import unexpected

Output = Literal["color", "radiance", "depth", "normal", "albedo", "id", "object", "position", "camera_normal", "flow"]

# The type of each output, and the shape of one of its pixels.
LAYOUTS: dict[str, tuple[type, tuple[int, ...]]] = {
    "color": (np.uint8, (4,)),
    "radiance": (np.float32, (4,)),
    "depth": (np.float32, ()),
    "normal": (np.float32, (3,)),
    "albedo": (np.uint8, (4,)),
    "id": (np.uint32, ()),
    "object": (np.uint32, ()),
    "position": (np.float32, (3,)),
    "camera_normal": (np.float32, (3,)),
    "flow": (np.float32, (2,)),
}


def checked_outputs(outputs: Iterable[Output]) -> list[Output]:
    wanted, known = list(outputs), typing.get_args(Output)
    if not wanted or any(name not in known for name in wanted) or {"color", "radiance"} <= set(wanted):
        raise unexpected("outputs", outputs, f"a list of some of {', '.join(known)}, without both of the first two")
    return wanted


class NamedOutputs:
    """Arrays with the top row first. Asking for one that was not drawn raises an ArgumentError.

    All but color and radiance are of the surface at the pixel's centre, with no antialiasing, and 0 without one.
    """

    def _all(self) -> dict[str, NDArray[Any]]:
        raise NotImplementedError

    def _output(self, name: Output) -> NDArray[Any]:
        if name not in self._all():
            raise unexpected("the output", name, f"one that was asked for: {', '.join(self._all())}")
        return self._all()[name]

    @property
    def color(self) -> NDArray[np.uint8]:
        """Four channels: sRGB with straight alpha."""
        return self._output("color")

    @property
    def radiance(self) -> NDArray[np.float32]:
        """Four channels: exposed linear light with no tone map, premultiplied by alpha."""
        return self._output("radiance")

    @property
    def depth(self) -> NDArray[np.float32]:
        """The distance along the view's axis."""
        return self._output("depth")

    @property
    def normal(self) -> NDArray[np.float32]:
        """Three channels: the unit shading normal in the world, on the side that is seen."""
        return self._output("normal")

    @property
    def albedo(self) -> NDArray[np.uint8]:
        """Four channels: the base colour with its paint, in sRGB."""
        return self._output("albedo")

    @property
    def id(self) -> NDArray[np.uint32]:
        """The node's index plus 1."""
        return self._output("id")

    @property
    def object(self) -> NDArray[np.uint32]:
        """The id from `Scene.set_object`; by default, the model's index plus 1."""
        return self._output("object")

    @property
    def position(self) -> NDArray[np.float32]:
        """Three channels: the point in the world."""
        return self._output("position")

    @property
    def camera_normal(self) -> NDArray[np.float32]:
        """Three channels: the normal to the camera's right, up, and towards it."""
        return self._output("camera_normal")

    @property
    def flow(self) -> NDArray[np.float32]:
        """Two channels: the pixels that the point moves to the right and down, from this view to the next."""
        return self._output("flow")


@dataclass(frozen=True, eq=False)
class Frame(NamedOutputs):
    """The outputs of one picture, each of shape (height, width) or (height, width, channels)."""

    camera: Camera
    outputs: dict[str, NDArray[Any]]

    def _all(self) -> dict[str, NDArray[Any]]:
        return self.outputs

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        aov_format: Literal["exr", "npy", "png16"] = "exr",
        quality: int = 90,
        fast: bool = False,
    ) -> list[Path]:
        """Writes every output as the command does, all or none, and returns the paths.

        The picture goes to `path`, which for radiance ends in .exr. Beside a.png go a.depth.exr and so on.
        """
        height, width = next(iter(self.outputs.values())).shape[:2]
        arrays = {name: np.require(array, LAYOUTS[name][0], ["C", "W"]) for name, array in self.outputs.items()}
        return _native.save_outputs(path, arrays, width, height, aov_format, quality, fast)
