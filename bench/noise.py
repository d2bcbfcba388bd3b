"""Measures the error of traced pictures: raw, denoised, and denoised by Open Image Denoise, which is the yardstick."""

import ctypes
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pictures import Pixels, premultiplied
from programs import Arguments, Bindery, Result, run
from report import print_table, say
from scenes.real import data_folder

# The yardstick's albedo and normals are from a picture of this many times the size.
SUPERSAMPLING = 4

# A file of the test data, an eye, a target, a field of view and an exposure.
INTERIORS = {
    "sponza": ("sponza-n8ao/sponza_cd.glb", "9,2,0", "-9,3,-0.3", 40, 80),
    "apartment": ("dream-apartment/dream-apartment.glb", "8,1.5,-4.4", "12,1,-7", 60, 3),
    "hotel": ("hotel-room-lotus-carpet/scene.glb", "8200,1400,-6200", "12000,800,-9000", 60, 4),
}


def interior_options(name: str) -> Arguments:
    """The model, and options under which a picture is the yardstick's input cut off at white."""
    file, eye, target, fov, exposure = INTERIORS[name]
    panorama = data_folder() / "environments" / "aircraft_workshop_01_1k.hdr"
    view = f"--eye={eye} --target={target} --fov={fov} --exposure={exposure} --tonemap=none --msaa=1"
    return [data_folder() / "real" / "gltf" / file, "--env", panorama, "--background=#000000", *view.split()]


def open_image_denoise(color: Pixels, albedo: Pixels, normal: Pixels) -> Pixels:
    """With its defaults, on the CPU."""
    library = ctypes.CDLL(str(Path(sys.prefix, "lib", "libOpenImageDenoise.so.2")))
    library.oidnNewDevice.restype = library.oidnNewFilter.restype = ctypes.c_void_p
    device = ctypes.c_void_p(library.oidnNewDevice(1))
    library.oidnCommitDevice(device)
    denoiser = ctypes.c_void_p(library.oidnNewFilter(device, b"RT"))
    given = {b"color": color, b"albedo": albedo, b"normal": normal, b"output": np.zeros_like(color)}
    images = {name: np.ascontiguousarray(pixels, np.float32) for name, pixels in given.items()}
    for name, pixels in images.items():
        layout = map(ctypes.c_size_t, (color.shape[1], color.shape[0], 0, 0, 0))
        library.oidnSetSharedFilterImage(denoiser, name, ctypes.c_void_p(pixels.ctypes.data), 3, *layout)
    library.oidnSetFilterBool(denoiser, b"hdr", True)
    library.oidnCommitFilter(denoiser)
    library.oidnExecuteFilter(denoiser)
    if library.oidnGetDeviceError(device, ctypes.byref(reason := ctypes.c_char_p())):
        raise ValueError(f"Open Image Denoise failed: {reason.value!r}")
    library.oidnReleaseFilter(denoiser)
    library.oidnReleaseDevice(device)
    return images[b"output"]


def yardstick(raw: Path, features: Path) -> Pixels:
    """As sRGB. `raw` is an EXR, and `features` the folder of the larger picture's outputs."""
    os.environ["OPENCV_IO_ENABLE_OPENEXR"] = "1"
    import cv2  # noqa: PLC0415 (it reads that variable as it loads)

    def reduced(pixels: Pixels) -> Pixels:
        return np.asarray(cv2.resize(pixels, color.shape[1::-1], interpolation=cv2.INTER_AREA), np.float32)

    color = np.asarray(cv2.imread(str(raw), cv2.IMREAD_UNCHANGED), np.float32)[..., 2::-1]
    albedo = reduced(premultiplied(features / "0000.albedo.png")[..., :3] ** np.float32(2.2))
    clean = open_image_denoise(color, albedo, reduced(np.load(features / "0000.normal.npy"))).clip(0, 1)
    return np.where(clean < 0.0031308, 12.92 * clean, 1.055 * clean ** (1 / 2.4) - 0.055).astype(np.float32)


def error_of(picture: Pixels, reference: Pixels) -> float:
    """The root mean square, in steps of 8-bit sRGB."""
    return 255 * float(np.sqrt(np.square(picture[..., :3] - reference[..., :3]).mean()))


@dataclass(frozen=True)
class NoiseCase:
    """An interior, or a model or a folder of them with the default look over white. Pictures go to `out`."""

    name: str
    out: Path
    samples: Sequence[int]

    def draw(self, bindery: Bindery, reference_samples: int) -> None:
        given = interior_options(self.name) if self.name in INTERIORS else [self.name, "--background=#ffffff"]
        jobs = {"reference": f"--trace={reference_samples} --seed=1 --no-denoise --no-adaptive"}
        for count in self.samples:
            jobs |= {f"raw{count}": f"--trace={count} --no-denoise", f"denoised{count}": f"--trace={count}"}
        if self.name in INTERIORS:
            jobs |= {f"linear{count}": f"--trace={count} --no-denoise --format=exr" for count in self.samples}
            larger = "x".join(str(SUPERSAMPLING * int(side)) for side in bindery.size.split("x"))
            jobs["features"] = f"--size={larger} --aov=normal,albedo --aov-format=npy"
        for folder, options in jobs.items():
            say(f"{self.name}: {folder}")
            command: Arguments = [bindery.program, "batch", "-o", self.out / folder, "--size", bindery.size, *given]
            if error := run([*command, *bindery.options, *options.split()], bindery.seconds).get("error"):
                raise ValueError(error)

    def errors(self) -> list[Result]:
        results = []
        for path in sorted((self.out / "reference").rglob("0000.png")):
            model, reference = path.parent.relative_to(self.out / "reference"), premultiplied(path)
            for count in self.samples:
                result: Result = {"scene": self.name if self.name in INTERIORS else str(model), "samples": count}
                for kind in ("raw", "denoised"):
                    result[kind] = error_of(premultiplied(self.out / f"{kind}{count}" / model / path.name), reference)
                if self.name in INTERIORS:
                    clean = yardstick(self.out / f"linear{count}" / model / "0000.exr", self.out / "features" / model)
                    result["yardstick"] = error_of(clean, reference)
                # Rounding to 8 bits leaves either picture a little to chance.
                results.append(result | {"status": "ok" if result["denoised"] <= result["raw"] + 0.01 else "worse"})
        return results


def print_noise(results: Sequence[Result]) -> None:
    print_table(["scene", "samples", "raw", "denoised", "yardstick", "status"], results)
