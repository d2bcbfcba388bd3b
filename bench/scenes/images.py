"""Colours and textures."""

import io
import os
import zlib
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from PIL import Image

from .space import Array, Random, unit, vectors


def hues(random: Random, count: int) -> Array:
    """Saturated linear colours."""
    angles = random.uniform(0, 2 * np.pi, (count, 1)) + np.arange(3) * 2 * np.pi / 3
    return np.asarray(0.52 + 0.43 * np.cos(angles))


def to_bytes(values: Array) -> Array:
    return np.asarray(np.clip(values, 0, 1) * 255 + 0.5).astype(np.uint8)


def png(pixels: Array) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=2, compress_type=zlib.Z_RLE)
    return file.getvalue()


def pngs[T](paint: Callable[[T], Array], subjects: Iterable[T]) -> list[bytes]:
    """Paints and encodes on all cores, so `paint` must draw no random numbers from a shared source."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda subject: png(paint(subject)), subjects))


def clouds(random: Random, size: int) -> Array:
    """Noise that tiles, mostly from 0 to 1, with less in each finer octave, as a photograph has."""
    frequency = np.hypot(np.fft.fftfreq(size, 1 / size)[:, None], np.fft.rfftfreq(size, 1 / size)).astype(np.float32)
    waves = random.standard_normal((*frequency.shape, 2), np.float32).view(np.complex64)[..., 0]
    noise = np.fft.irfft2(waves / np.maximum(frequency, 3) ** 1.6, (size, size))
    return np.asarray((noise - noise.mean()) / (5 * noise.std()) + 0.5, np.float32)


def normal_map(heights: Array, steepness: float) -> Array:
    across, down = (np.roll(heights, -1, axis) - np.roll(heights, 1, axis) for axis in (1, 0))
    return to_bytes(unit(vectors(-across * steepness, down * steepness, np.float32(1))) / 2 + 0.5)


def leaves(random: Random, size: int, count: int, colour: Array, softness: float) -> Array:
    """Scattered leaves on a clear ground. Their edges fade over `softness`, a share of a leaf's radius."""
    x, y = np.meshgrid(*[np.linspace(-1, 1, size, dtype=np.float32)] * 2)
    cover = np.zeros_like(x)
    for centre_x, centre_y, angle in random.uniform((-0.65, -0.65, 0), (0.65, 0.65, np.pi), (count, 3)):
        along = (x - centre_x) * np.cos(angle) + (y - centre_y) * np.sin(angle)
        across = (y - centre_y) * np.cos(angle) - (x - centre_x) * np.sin(angle)
        cover = np.maximum(cover, (1 - np.hypot(along / 0.33, across / 0.12)) / softness)
    shade = 0.6 + 0.8 * clouds(random, size)
    return to_bytes(np.dstack([shade[..., None] * colour, cover]))
