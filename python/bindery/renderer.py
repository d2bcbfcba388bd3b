"""Pictures as NumPy arrays."""

import os
import threading
import typing
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import Asset, Device, LabelledView, Scene
from .camera import Camera, Lens, Size, width_and_height
from .frame import Frame, Output, checked_outputs
from .look import Look
from .nodes import NodesLike
from .reports import FrameStats
from .request import Request
from .values import Pick
from .views import Cameras, ViewArguments, Views, arrays_for

Model = Scene | Asset | str | os.PathLike[str] | bytes | bytearray | memoryview


def _scene_of(model: Model) -> Scene:
    return model if isinstance(model, Scene) else Scene(model)


class Renderer:
    """Draws scenes. It keeps the latest few on the GPU and uploads only what changes. Threads take turns with it.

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
        wanted = checked_outputs(outputs)
        scene = _scene_of(model)
        camera = camera or scene.framing(width / height, up=look.up, look=look)
        return Frame(camera, self._native.draw(scene, camera, width, height, look, wanted))

    def render_views(
        self,
        model: Model,
        cameras: Cameras,
        size: Size,
        look: Look = Look(),
        outputs: Iterable[Output] | None = None,
        *,
        lens: Lens | None = None,
        nodes: NodesLike = (),
        transforms: ArrayLike | None = None,
        visible: ArrayLike | None = None,
        before_view: Callable[[int], object] | None = None,
        out: Mapping[str, Any] | Views | None = None,
        wait: bool = True,
    ) -> Views:
        """A view for each camera, far faster than one by one. By default the output is "color", or those of `out`.

        `cameras` may be an array of camera-to-world matrices that share a `lens`. Each view may have its own
        `transforms` for the `nodes`, relative to their parents: of shape (views, nodes, 4, 4), or with rows of a
        translation, then perhaps a quaternion, then perhaps a scale. `visible` has the shape (views, nodes). Both last
        for the call. `before_view(index)` may edit the scene in any way; it is called in any order, and perhaps twice.

        `out` has arrays or CPU tensors to fill, by name, or is an earlier result. With `wait=False` this returns while
        the GPU draws; keep the result until it has been read.
        """
        width, height = width_and_height(size)
        arguments = ViewArguments(cameras, lens, nodes, transforms, visible, before_view)
        arrays = arrays_for(outputs, out, (len(arguments.cameras), height, width))
        pending = self._native.start_views(_scene_of(model), arguments, width, height, look, arrays)
        views = Views(arguments, arrays, self._native, pending)
        if wait:
            views.wait()
        return views

    def label_views(
        self,
        model: Model,
        cameras: Cameras,
        size: Size,
        look: Look = Look(),
        *,
        lens: Lens | None = None,
        nodes: NodesLike = (),
        transforms: ArrayLike | None = None,
        visible: ArrayLike | None = None,
        before_view: Callable[[int], object] | None = None,
    ) -> list[LabelledView]:
        """The boxes, masks and poses of the scene's objects, in the views that `render_views` would draw."""
        arguments = ViewArguments(cameras, lens, nodes, transforms, visible, before_view)
        return self._native.label_views(_scene_of(model), arguments, *width_and_height(size), look)

    def meter(self, scene: Scene, camera: Camera, size: Size = 1024, look: Look = Look()) -> float:
        """The automatic exposure for this view. For one value that suits several views, take the least."""
        return self._native.meter(scene, camera, *width_and_height(size), look)

    def run(self, request: Request, *, outputs: Iterable[Output] = ("color",)) -> Frame:
        """Loads the request's models, and draws the picture that `bindery render` would."""
        models = typing.cast(tuple[str, ...], request.models)
        return Frame(*self._native.run(models, request.settings(), checked_outputs(outputs)))

    def pick(self, x: int, y: int) -> Pick | None:
        """What the latest picture shows at a pixel, counted from the top left. Over the background, None."""
        return self._native.pick(x, y)

    def time_passes(self, on: bool = True) -> None:
        """Makes later pictures fill in their GPU times in `stats`. It slows them a little."""
        self._native.time_passes(on)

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
