"""Many nodes at once, and how they are marked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._value import Value, srgb_bytes
from .errors import unexpected
from .values import NodeId


@dataclass(frozen=True)
class Style(Value):
    """How a node is marked, apart from its materials. The colour is sRGB; it replaces the base colour but for alpha."""

    color: Annotated[
        str | Sequence[int] | None,
        (
            lambda value: None if value is None else srgb_bytes(value),
            "'#rrggbb', three integers from 0 to 255, or None",
        ),
    ] = None
    highlighted: bool = False
    ghosted: bool = False


class Nodes(Sequence[NodeId]):
    """A list of nodes in one array, which a scene takes whole. Index it with an integer, a slice, a mask or indices.

    Each integer of `array` is a NodeId's index plus 2**32 times its generation. For the file of `Scene(file)` that is
    just the node's index.
    """

    def __init__(self, nodes: "NodesLike" = ()) -> None:
        if isinstance(nodes, Nodes):
            self.array: NDArray[np.uint64] = nodes.array
            return
        if isinstance(nodes, NodeId):
            nodes = [nodes]
        if isinstance(nodes, np.ndarray) or not isinstance(nodes, Iterable):
            numbers = np.asarray(nodes)
        else:
            numbers = np.array([n.index + (n.generation << 32) if isinstance(n, NodeId) else n for n in nodes])
        if numbers.ndim != 1 or (numbers.size > 0 and (numbers.dtype.kind not in "iu" or numbers.min() < 0)):
            raise unexpected("nodes", nodes, "a NodeId, a list of them, or a one-dimensional array of integers from 0")
        self.array = np.ascontiguousarray(numbers, np.uint64)

    def __len__(self) -> int:
        return len(self.array)

    @overload
    def __getitem__(self, key: int) -> NodeId: ...
    @overload
    def __getitem__(self, key: slice | list[int] | NDArray[Any]) -> "Nodes": ...
    def __getitem__(self, key: Any) -> "NodeId | Nodes":
        chosen = self.array[key]
        return Nodes(chosen) if np.ndim(chosen) else NodeId(int(chosen) & 0xFFFFFFFF, int(chosen) >> 32)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Nodes) and np.array_equal(self.array, other.array)

    def __hash__(self) -> int:
        return hash(self.array.tobytes())

    def __repr__(self) -> str:
        return f"Nodes({self.array!r})"


NodesLike = Nodes | NodeId | Iterable[NodeId | int] | NDArray[np.integer[Any]]


def color_rows(colors: ArrayLike, count: int) -> NDArray[np.uint8]:
    """Checks the argument of `Scene.set_colors`."""
    rows = np.asarray(colors)
    if rows.shape != (count, 3) or (count > 0 and (rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() > 255)):
        raise unexpected("colors", colors, f"integers from 0 to 255, of shape ({count}, 3)")
    return np.ascontiguousarray(rows, np.uint8)
