"""Compares pictures."""

import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

type Pixels = NDArray[np.float32]

EQUAL = 99.0  # stands for an infinite PSNR, which JSON cannot hold


def premultiplied(path: Path) -> Pixels:
    """RGBA from 0 to 1, so that the colour of a clear pixel does not count."""
    with Image.open(path) as image:
        pixels = np.asarray(image.convert("RGBA"), np.float32) / np.float32(255)
    pixels[..., :3] *= pixels[..., 3:]
    return pixels


def psnr(first: Pixels, second: Pixels) -> float:
    """The peak signal-to-noise ratio in decibels, over all channels."""
    error = float(np.square(first - second).mean(dtype=np.float64))
    return min(EQUAL, -10 * math.log10(error)) if error else EQUAL


def likeness(first: Path, second: Path) -> float:
    """The PSNR of two opaque pictures from different engines.

    Engines differ in their mipmaps, and in whether they average samples as light or as sRGB. So the pictures are
    reduced first, which hides most of that, but not a missing object or a wrong pose.
    """

    def reduced(path: Path) -> Pixels:
        with Image.open(path) as image:
            return np.asarray(image.convert("RGB").reduce(4), np.float32) / np.float32(255)

    return psnr(reduced(first), reduced(second))
