"""Saving labelled views."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import TracebackType
from typing import Literal

import numpy as np

from . import _native
from ._native import LabelledView
from .errors import unexpected
from .frame import LAYOUTS, Frame

_NAMES = ["rgb", "depth", "mask", "mask_visib", "coco.json", "categories.json"]
_NAMES += ["scene_camera.json", "scene_gt.json", "scene_gt_info.json"]


class DataSet:
    """Writes pictures with their labels into a folder, as COCO and as one scene of BOP. Use it in a `with` statement.

    An object's name is its category. `categories` have the ids from 1 on, and any other gets the next one. A folder
    that holds a data set already is refused.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str],
        formats: Iterable[Literal["coco", "bop"]] = ("coco",),
        categories: Sequence[str] = (),
    ) -> None:
        wanted = set(formats)
        if not wanted or wanted - {"coco", "bop"}:
            raise unexpected("formats", formats, "a list of 'coco', 'bop' or both")
        if any(os.path.lexists(Path(folder) / name) for name in _NAMES):
            raise unexpected("folder", os.fspath(folder), "one that holds no data set yet")
        self._outputs: list[Literal["color", "depth"]] = ["color", "depth"] if "bop" in wanted else ["color"]
        self._native = _native.DataSetFolder(folder, "coco" in wanted, "bop" in wanted, categories)

    def add(self, frames: Iterable[Frame], labels: Sequence[LabelledView]) -> None:
        """Saves views with the labels that `Renderer.label_views` has found for them. BOP needs their depth too."""
        views = list(frames)
        sizes = [frame.color.shape[1::-1] for frame in views]
        if sizes != [view.size for view in labels]:
            raise unexpected("the number of labelled views", len(labels), f"{len(views)}, of the frames' sizes")
        for frame, view in zip(views, labels, strict=True):
            arrays = {
                str(name): np.require(getattr(frame, name), LAYOUTS[name][0], ["C", "W"]) for name in self._outputs
            }
            self._native.add(view, arrays)

    def close(self) -> None:
        """Writes the JSON files, for all views so far."""
        self._native.finish()

    def __enter__(self) -> "DataSet":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()
