"""Saving pictures, and loading and saving decal files."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from .errors import InputError, unexpected
from .values import Decal, DecalFile

FilePath = str | os.PathLike[str]


def save_image(path: FilePath, pixels: NDArray[Any], *, quality: int = 90, fast: bool = False) -> None:
    """Writes the format that the name's ending says. The file appears whole or not at all.

    .png, .jpg and .webp take grey, RGB or RGBA bytes. JPEG goes over white, and WebP is lossless at a quality of 100.
    `fast` gives a larger file sooner. .exr takes any other of a frame's outputs.
    """
    if Path(os.fsdecode(path)).suffix.lower() != ".exr":
        _native.save_image(path, pixels, quality, fast)
        return
    array = np.asarray(pixels)
    channels = 1 if array.ndim == 2 else array.shape[2] if array.ndim == 3 else 0
    if array.dtype.kind == "f" and channels in (1, 2, 3, 4):
        _native.save_exr(path, np.ascontiguousarray(np.atleast_3d(array), np.float32))
    elif array.dtype == np.uint32 and channels == 1:
        _native.save_exr(path, np.ascontiguousarray(np.atleast_3d(array)))
    else:
        expected = "for OpenEXR, floats with 1 to 4 channels, or uint32 with one; save bytes as .png"
        raise unexpected("the image's type and shape", (array.dtype.name, array.shape), expected)


def encode_image(
    pixels: NDArray[np.uint8],
    format: Literal["png", "jpg", "jpeg", "webp"] = "png",
    *,
    quality: int = 90,
    fast: bool = False,
) -> bytes:
    """The bytes of the file that `save_image` would write."""
    return _native.encode_image(pixels, format, quality, fast)


class Decals(list[Decal]):
    """The decals of a file. It remembers the rest of the file, for `save_decals`."""

    def __init__(self, decals: Iterable[Decal], rest: DecalFile, folder: Path) -> None:
        super().__init__(decals)
        self._rest = replace(rest, decals=())
        self._folder = folder

    def _file_in(self, folder: Path) -> DecalFile:
        model = self._rest.model
        if folder != self._folder and not Path(model).is_absolute() and (self._folder / model).is_file():
            model = os.path.relpath(self._folder / model, folder)
        return DecalFile(self, model, self._rest.extras)


def _folder_of(path: FilePath) -> Path:
    return Path(os.path.realpath(os.fsdecode(path))).parent


def load_decals(path: FilePath, *, asset_root: FilePath | None = None) -> Decals:
    """Reads a decal file. Its images may not leave `asset_root`, by default its own folder."""
    file = _native.load_decal_file(path, asset_root)
    return Decals(file.decals, file, _folder_of(path))


def save_decals(path: FilePath, decals: Iterable[Decal]) -> None:
    """Writes a decal file, and copies images from elsewhere beside it.

    Its `model` and unknown keys are those of the file that `decals` was loaded from, or else of the one it replaces.
    """
    if not isinstance(decals, Decals):
        try:
            replaced = _native.load_decal_file(path, "/")
        except InputError:
            replaced = DecalFile()
        decals = Decals(decals, replaced, _folder_of(path))
    _native.save_decal_file(path, decals._file_in(_folder_of(path)))
