"""The arguments and the results of calls for many views."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from .camera import Camera, Lens
from .errors import unexpected
from .frame import LAYOUTS, Frame, NamedOutputs, Output, checked_outputs
from .nodes import Nodes, NodesLike

Cameras = Iterable[Camera] | ArrayLike


def _array(name: str, value: Any, kind: type, shapes: Sequence[tuple[int, ...]]) -> NDArray[Any]:
    try:
        array: NDArray[Any] = np.ascontiguousarray(value, kind)
    except (TypeError, ValueError):
        raise unexpected(name, value, "an array of numbers") from None
    if array.shape not in shapes:
        raise unexpected(f"the shape of {name}", array.shape, " or ".join(map(str, shapes)))
    return array


class ViewArguments:
    """The cameras and poses of one call, as the extension module reads them."""

    def __init__(
        self,
        cameras: Cameras,
        lens: Lens | None,
        nodes: NodesLike,
        transforms: ArrayLike | None,
        visible: ArrayLike | None,
        before_view: Callable[[int], object] | None,
    ) -> None:
        given: Any = tuple(cameras) if isinstance(cameras, Iterable) and not hasattr(cameras, "shape") else cameras
        if not hasattr(given, "__len__"):
            raise unexpected("cameras", cameras, "a list of cameras, or an array of 4x4 matrices")
        self.cameras: tuple[Camera, ...] | NDArray[np.float64] = given
        if not (isinstance(given, tuple) and all(isinstance(each, Camera) for each in given)):
            self.cameras = _array("cameras", given, np.float64, [(len(given), 4, 4)])
        elif lens is not None:
            raise unexpected("lens", lens, "None, as each camera has its own")
        self.lens = lens or Lens()
        self.nodes = Nodes(nodes).array
        each = (len(self.cameras), len(self.nodes))
        shapes = [(*each, 3), (*each, 7), (*each, 10), (*each, 4, 4)]
        self.transforms = None if transforms is None else _array("transforms", transforms, np.float64, shapes)
        self.visible = None if visible is None else _array("visible", visible, np.bool_, [each])
        self.before_view = before_view

    def camera(self, view: int) -> Camera:
        found = self.cameras[view]
        return found if isinstance(found, Camera) else Camera.from_matrix(found, self.lens)


def arrays_for(
    outputs: Iterable[Output] | None, out: "Mapping[str, Any] | Views | None", shape: tuple[int, int, int]
) -> dict[str, NDArray[Any]]:
    """Those of `out` where it has them, and else new ones."""
    given: Mapping[Any, Any] = out.outputs if isinstance(out, Views) else out or {}
    wanted = checked_outputs(outputs if outputs is not None else list(given) or ["color"])
    if set(given) - set(wanted):
        raise unexpected("the names in out", list(given), f"some of the outputs: {', '.join(wanted)}")
    arrays: dict[str, NDArray[Any]] = {}
    for name in wanted:
        kind, pixel = LAYOUTS[name]
        if name not in given:
            arrays[name] = np.empty(shape + pixel, kind)
            continue
        # NumPy would copy a list, and the caller would never see the result.
        array = arrays[name] = np.asarray(given[name]) if hasattr(given[name], "__array__") else np.empty(0, object)
        if (array.dtype, array.shape) != (kind, shape + pixel) or not array.flags.carray:
            expected = f"a writable, contiguous array of {np.dtype(kind).name} and the shape {shape + pixel}"
            raise unexpected(f"out['{name}']", (array.dtype.name, array.shape), expected)
    return arrays


class Views(NamedOutputs):
    """The outputs of many pictures, each of shape (views, height, width) or (views, height, width, channels).

    Reading an output waits until they are drawn. `torch.from_numpy` takes one without a copy. An index gives one view's
    Frame.
    """

    def __init__(
        self,
        arguments: ViewArguments,
        arrays: dict[str, NDArray[Any]],
        renderer: _native.Renderer,
        pending: _native.PendingArrays,
    ) -> None:
        self._arguments = arguments
        self._arrays = arrays
        self._pending: tuple[_native.Renderer, _native.PendingArrays] | None = (renderer, pending)

    def _poll(self, waits: bool) -> bool:
        if (pending := self._pending) and pending[0].poll_views(pending[1], waits):
            self._pending = None
        return self._pending is None

    @property
    def ready(self) -> bool:
        """Whether the arrays are filled. It never waits."""
        return self._poll(False)

    def wait(self) -> None:
        self._poll(True)

    @property
    def outputs(self) -> dict[str, NDArray[Any]]:
        self.wait()
        return self._arrays

    def _all(self) -> dict[str, NDArray[Any]]:
        return self.outputs

    def __len__(self) -> int:
        return len(self._arguments.cameras)

    def __getitem__(self, view: int) -> Frame:
        return Frame(self._arguments.camera(view), {name: array[view] for name, array in self.outputs.items()})

    def __iter__(self) -> Iterator[Frame]:
        return (self[view] for view in range(len(self)))
