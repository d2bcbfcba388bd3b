"""Compares pictures."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

type Pixels = NDArray[np.float32]

EQUAL = 99.0  # stands for an infinite PSNR, which JSON cannot hold
# For pictures from different engines.
LEAST_PSNR = 25.0
WRONG = 0.25  # the difference in a channel from which a pixel counts as wrong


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


@dataclass(frozen=True)
class Likeness:
    """The PSNR finds a wrong light or material. It passes a few missing objects, which the wrong area finds."""

    psnr: float
    wrong_percent: float

    def is_equal(self, most_wrong_percent: float) -> bool:
        return self.psnr >= LEAST_PSNR and self.wrong_percent <= most_wrong_percent


def likeness(first: Path, second: Path) -> Likeness:
    """Compares two opaque pictures from different engines.

    Engines differ in their mipmaps, and in whether they average samples as light or as sRGB. So the pictures are
    reduced first, which hides most of that, but not a missing object or a wrong pose.
    """

    def reduced(path: Path) -> Pixels:
        with Image.open(path) as image:
            return np.asarray(image.convert("RGB").reduce(4), np.float32) / np.float32(255)

    one, other = reduced(first), reduced(second)
    return Likeness(psnr(one, other), 100 * float((abs(one - other).max(axis=2) > WRONG).mean()))
