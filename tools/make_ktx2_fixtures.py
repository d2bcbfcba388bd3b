"""Make the KTX2 fixtures of the image tests with `basisu`, the tool of Basis Universal's makers.

Each NAME.ktx2 is encoded from a picture that is generated here, and NAME.png holds the texels that basisu decodes from
it. The files in the repository come from basisu 1.16.4 (https://github.com/BinomialLLC/basis_universal).
It must be a release build: assertions in its other transcoders stop at the random hints in uastc_every_mode.
"""

import argparse
import binascii
import random
import struct
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

FIXTURES = Path(__file__).resolve().parent.parent / "tests/image/ktx2"
PLAIN_UASTC = ["-uastc", "-ktx2_no_zstandard"]

# The bits that start a block of each UASTC mode, lowest last.
MODE_CODES = [
    *("0001", "110101", "11101", "00011", "10011", "01011", "11011", "00111", "10111", "01111"),
    *("010", "00", "110", "11111", "01101", "0000101", "010101", "100101", "1001"),
]
# For the modes with partitions: where the index starts, its bits, and how many partitions there are.
PARTITIONS = {2: (20, 5, 30), 3: (20, 4, 11), 4: (20, 5, 30), 7: (20, 5, 19), 9: (28, 5, 30), 16: (29, 5, 30)}


def picture(width: int, height: int, mode: str) -> Image.Image:
    """Gradients, edges, noise and a flat band, so that the encoder uses every kind of prediction and run."""
    y, x = np.mgrid[:height, :width]
    texels = np.stack([x * 255 // width, y * 255 // height, (x // 5 + y // 7) % 2 * 255, (x + y) * 5 % 256], axis=-1)
    noisy = texels[: height // 4, width // 2 :]
    noisy[:] = np.random.default_rng(1).integers(256, size=noisy.shape)
    texels[height // 2 :] = (200, 40, 90, 128)
    texels[-3:, -9:] = (0, 255, 255, 255)
    return Image.fromarray(texels.astype(np.uint8)).convert(mode)


def random_block(generator: random.Random, mode: int, serial: int) -> bytes:
    """Any bits are a valid block, once they name a mode and one of its partitions."""
    start, length, count = PARTITIONS.get(mode, (0, 0, 1))
    bits = generator.getrandbits(128)
    for at, width, value in (0, len(MODE_CODES[mode]), int(MODE_CODES[mode], 2)), (start, length, serial % count):
        bits = bits & ~((1 << width) - 1 << at) | value << at
    return bits.to_bytes(16, "little")


class Basisu:
    def __init__(self, program: Path, scratch: Path) -> None:
        self.program = program
        self.scratch = scratch

    def run(self, *arguments: str) -> None:
        subprocess.run([self.program, *arguments], cwd=self.scratch, check=True, stdout=subprocess.DEVNULL)

    def encode(self, image: Image.Image, options: list[str]) -> tuple[bytes, bytes]:
        """The same blocks as .ktx2 and as .basis, the only container that basisu unpacks to plain RGBA."""
        image.save(self.scratch / "in.png")
        for container in ["-ktx2"], []:
            self.run("-no_multithreading", *container, *options, "in.png")
        return (self.scratch / "in.ktx2").read_bytes(), (self.scratch / "in.basis").read_bytes()

    def decode(self, basis: bytes) -> Image.Image:
        (self.scratch / "out.basis").write_bytes(basis)
        self.run("-unpack", "-no_ktx", "out.basis")
        image = Image.open(self.scratch / "out_unpacked_rgb_RGBA32_0_0000.png")
        image.putalpha(Image.open(self.scratch / "out_unpacked_a_RGBA32_0_0000.png").convert("L"))
        return image

    def wrap(self, blocks: bytes, width: int, height: int) -> tuple[bytes, bytes]:
        """Both containers around the given UASTC blocks, which come last in each."""
        files = self.encode(Image.new("RGBA", (width, height)), PLAIN_UASTC)
        ktx2, basis = (bytearray(file[: -len(blocks)] + blocks) for file in files)
        header_size = int.from_bytes(basis[4:6], "little")
        for at, covered in (12, slice(header_size, None)), (6, slice(8, header_size)):
            struct.pack_into("<H", basis, at, binascii.crc_hqx(basis[covered], 0xFFFF) ^ 0xFFFF)
        return bytes(ktx2), bytes(basis)

    def every_mode(self, columns: int) -> tuple[bytes, bytes]:
        """A row of blocks for each mode. An encoder would never choose some of the partitions."""
        generator = random.Random(1)
        blocks = [random_block(generator, mode, i) for mode in range(len(MODE_CODES)) for i in range(columns)]
        return self.wrap(b"".join(blocks), 4 * columns, 4 * len(MODE_CODES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("basisu", type=Path, help="the program")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        basisu = Basisu(args.basisu.resolve(), Path(scratch))
        cases = {
            "etc1s_rgb_mipmaps": basisu.encode(picture(96, 80, "RGB"), ["-mipmap"]),
            "etc1s_rgba_odd": basisu.encode(picture(37, 22, "RGBA"), ["-q", "255"]),
            "etc1s_grey": basisu.encode(picture(32, 32, "L"), []),
            "etc1s_two_channels": basisu.encode(picture(24, 24, "RGB"), ["-linear", "-separate_rg_to_color_alpha"]),
            "etc1s_one_texel": basisu.encode(picture(1, 1, "RGB"), []),
            "uastc_rgb_mipmaps": basisu.encode(picture(32, 24, "RGB"), ["-uastc", "-mipmap"]),
            "uastc_rgba_odd": basisu.encode(picture(37, 22, "RGBA"), PLAIN_UASTC),
            "uastc_grey": basisu.encode(picture(16, 16, "L"), ["-uastc"]),
            "uastc_two_channels": basisu.encode(picture(24, 24, "RGB"), ["-uastc", "-separate_rg_to_color_alpha"]),
            "uastc_every_mode": basisu.every_mode(30),
        }
        for name, (ktx2, basis) in cases.items():
            (FIXTURES / f"{name}.ktx2").write_bytes(ktx2)
            basisu.decode(basis).save(FIXTURES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
