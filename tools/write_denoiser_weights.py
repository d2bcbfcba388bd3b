"""Writes the weights of Open Image Denoise's small network in the order of shaders/shared/denoise.wgsl, as half floats.

Usage: write_denoiser_weights.py LIBRARY OUT, where LIBRARY is libOpenImageDenoise_core.
It holds them as a tensor archive.
"""

import ctypes
import itertools
import math
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

# oidn::blobs::weights::rt_hdr_alb_nrm_small: for high dynamic range, with an albedo and a normal that may be noisy.
SYMBOL = "_ZN4oidn5blobs7weights20rt_hdr_alb_nrm_smallE"
LAYERS = [f"enc_conv{name}" for name in ("0", "1", "2", "3", "4", "5a", "5b")]
LAYERS += [f"dec_conv{name}" for name in ("4a", "4b", "3a", "3b", "2a", "2b", "1a", "1b", "0")]

Tensor = tuple[tuple[int, ...], tuple[int, ...]]  # its shape, and the bits of its half floats


def read_archive(address: int) -> dict[str, Tensor]:
    position = address

    def take(layout: str) -> tuple[int, ...]:
        nonlocal position
        size = struct.calcsize(f"<{layout}")
        position += size
        return struct.unpack(f"<{layout}", ctypes.string_at(position - size, size))

    magic, major, _, table = take("HBBQ")
    if (magic, major) != (0x41D7, 2):
        sys.exit(f"{SYMBOL} is not a tensor archive of version 2")
    position = address + table
    tensors = {}
    for _ in range(take("I")[0]):
        name = bytes(take(f"{take('H')[0]}B")).decode()
        shape = take(f"{take('B')[0]}I")
        if bytes(take(f"{len(shape) + 1}B")) not in (b"oihwh", b"xh"):
            sys.exit(f"{name} is not in the expected layout of half floats")
        count = math.prod(shape)
        tensors[name] = shape, struct.unpack(f"<{count}H", ctypes.string_at(address + take("Q")[0], 2 * count))
    return tensors


def matrices(weights: Tensor, biases: Tensor) -> Iterator[int]:
    """Outputs are padded with zeros to a multiple of 16, and inputs to one of 4."""
    (outputs, inputs, _, _), values = weights
    for first in range(0, outputs, 16):
        yield from (biases[1][output] if output < outputs else 0 for output in range(first, first + 16))
        places = itertools.product(range(0, inputs, 4), range(9), range(first, first + 16, 4), range(4), range(4))
        for first_input, tap, first_output, column, row in places:
            source, output = first_input + column, first_output + row
            yield values[(output * inputs + source) * 9 + tap] if source < inputs and output < outputs else 0


def main(library: str, out: str) -> None:
    tensors = read_archive(ctypes.addressof(ctypes.c_char.in_dll(ctypes.CDLL(library), SYMBOL)))
    halves = [half for name in LAYERS for half in matrices(tensors[f"{name}.weight"], tensors[f"{name}.bias"])]
    Path(out).write_bytes(struct.pack(f"<{len(halves)}H", *halves))


if __name__ == "__main__":
    main(*sys.argv[1:])
