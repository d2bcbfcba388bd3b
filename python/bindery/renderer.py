"""Pictures as NumPy arrays."""

import os
import threading
import typing
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Asset, Device, Scene
from .camera import Camera, Lens, Size, width_and_height
from .errors import unexpected
from .look import Look
from .reports import FrameStats
from .request import Request
from .values import Pick

Model = Scene | Asset | str | os.PathLike[str] | bytes | bytearray | memoryview
Output = Literal["color", "radiance", "depth", "normal", "albedo", "id"]


@dataclass(frozen=True, eq=False)
class Frame:
    """The outputs of one picture, top row first. Asking for one that was not drawn raises an ArgumentError.

    Depth, normal, albedo and id are of the surface at the pixel's centre, with no antialiasing, and 0 where there is
    none.
    """

    camera: Camera
    outputs: dict[str, NDArray[typing.Any]]

    def _output(self, name: Output) -> NDArray[typing.Any]:
        if name not in self.outputs:
            raise unexpected("the output", name, f"one that was asked for: {', '.join(self.outputs)}")
        return self.outputs[name]

    @property
    def color(self) -> NDArray[np.uint8]:
        """(height, width, 4): sRGB with straight alpha."""
        return self._output("color")

    @property
    def radiance(self) -> NDArray[np.float32]:
        """(height, width, 4): exposed linear light with no tone map, premultiplied by alpha."""
        return self._output("radiance")

    @property
    def depth(self) -> NDArray[np.float32]:
        """(height, width): the distance along the view's axis."""
        return self._output("depth")

    @property
    def normal(self) -> NDArray[np.float32]:
        """(height, width, 3): the unit shading normal in the world, on the side that is seen."""
        return self._output("normal")

    @property
    def albedo(self) -> NDArray[np.uint8]:
        """(height, width, 4): the base colour with its paint, in sRGB."""
        return self._output("albedo")

    @property
    def id(self) -> NDArray[np.uint32]:
        """(height, width): the node's index plus 1."""
        return self._output("id")


def _checked_outputs(outputs: Iterable[Output]) -> list[Output]:
    wanted, known = list(outputs), typing.get_args(Output)
    if not wanted or any(name not in known for name in wanted) or {"color", "radiance"} <= set(wanted):
        raise unexpected("outputs", outputs, f"a list of some of {', '.join(known)}, without both of the first two")
    return wanted


class Renderer:
    """Draws scenes. It keeps the latest on the GPU and uploads only what changes. Threads that share it take turns.

    Without a device it makes one on the best adapter. A path that is forced and that the device cannot run raises a
    DeviceError. Over `texture_budget` bytes, or when the device refuses memory, the largest images lose their top mip
    levels, and a warning says so.
    """

    def __init__(
        self,
        device: Device | None = None,
        *,
        samples: Literal[1, 4] = 4,
        binding: Literal["gpu", "instanced", "dynamic", "pooled", "rebuild"] = "gpu",
        table: Literal["auto", "native", "arrays"] = "auto",
        raster: Literal["auto", "compute", "hardware", "mixed"] = "auto",
        texture_budget: int | None = None,
    ) -> None:
        self.device = device or Device()
        self._native = _native.Renderer(self.device, samples, binding, table, raster, texture_budget)

    def render(
        self, model: Model, camera: Camera | None = None, size: Size | None = None, look: Look = Look()
    ) -> NDArray[np.uint8]:
        """A picture of shape (height, width, 4): sRGB with straight alpha.

        Without a camera, the model is framed. `size` is one side of a square, or (width, height). By default the longer
        side is 1024, and the shape is that of a file's camera, or square. A model that is not a Scene is loaded and
        uploaded anew, so make a Scene to draw it more than once.
        """
        return self.render_frame(model, camera, size, look, outputs=["color"]).color

    def render_frame(
        self,
        model: Model,
        camera: Camera | None = None,
        size: Size | None = None,
        look: Look = Look(),
        *,
        outputs: Iterable[Output] = ("color", "depth"),
    ) -> Frame:
        """As `render`, with further outputs from the same frame. "color" and "radiance" exclude each other."""
        if size is None:
            width, height = _native.picture_size(camera.lens if isinstance(camera, Camera) else Lens(), 1024)
        else:
            width, height = width_and_height(size)
        wanted = _checked_outputs(outputs)
        scene = model if isinstance(model, Scene) else Scene(model)
        camera = camera or scene.framing(width / height, up=look.up, look=look)
        return Frame(camera, self._native.draw(scene, camera, width, height, look, wanted))

    def run(self, request: Request, *, outputs: Iterable[Output] = ("color",)) -> Frame:
        """Loads the request's models, and draws the picture that `bindery render` would."""
        models = typing.cast(tuple[str, ...], request.models)
        return Frame(*self._native.run(models, request.settings(), _checked_outputs(outputs)))

    def pick(self, x: int, y: int) -> Pick | None:
        """What the latest picture shows at a pixel, counted from the top left. Over the background, None."""
        return self._native.pick(x, y)

    @property
    def stats(self) -> FrameStats:
        """What the latest picture cost."""
        return self._native.stats()


_shared: Renderer | None = None
_making_shared = threading.Lock()


def render(
    model: Model, camera: Camera | None = None, size: Size | None = None, look: Look = Look()
) -> NDArray[np.uint8]:
    """`Renderer.render`, on a renderer that the first call makes and later ones share."""
    global _shared
    with _making_shared:
        _shared = _shared or Renderer()
    return _shared.render(model, camera, size, look)
