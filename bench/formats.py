"""Times the way from a file of another format to a picture, for Bindery and for F3D."""

import functools
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from programs import Arguments, Bindery, Result, run
from report import print_table, say
from scenes.real import data_folder

PEER = Path(__file__).resolve().parent / "formats_f3d.py"
RUNS = 3
NO_CACHE = ("--cache-limit", "0")
# That FBX file is damaged as it is published.
LEFT_OUT = (".jpg", ".mtl", "transparentTest.fbx")


def install_f3d(folder: Path) -> Path:
    command: Arguments = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder, "f3d==3.5.0"]
    if not (folder / "f3d").is_dir() and subprocess.run(command, check=False).returncode:
        raise ValueError("F3D could not be installed; the reason is above")
    return folder


def rippled_torus(triangles: int) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
    """Closed and smooth, as a scan is."""
    side = round((triangles / 2) ** 0.5)
    u, v = np.mgrid[:side, :side] * (2 * np.pi / side)
    tube = 0.4 + 0.02 * np.sin(40 * u) * np.sin(20 * v)
    ring = 1 + tube * np.cos(v)
    positions = np.stack([ring * np.sin(u), tube * np.sin(v), ring * np.cos(u)], axis=-1).reshape(-1, 3)
    a = np.arange(side * side).reshape(side, side)
    b, d = np.roll(a, -1, axis=0), np.roll(a, -1, axis=1)
    c = np.roll(b, -1, axis=1)
    return positions.astype(np.float32), np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3).astype(np.int32)


def write_scans(folder: Path, triangles: int) -> list[Path]:
    """One mesh without normals, as binary STL and as binary PLY."""
    stl, ply = (folder / f"scan-{triangles}.{ending}" for ending in ("stl", "ply"))
    if not ply.exists():
        folder.mkdir(parents=True, exist_ok=True)
        positions, indices = rippled_torus(triangles)
        facets = np.zeros(len(indices), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
        facets["corners"] = positions[indices]
        stl.write_bytes(bytes(80) + len(indices).to_bytes(4, "little") + facets.tobytes())
        faces = np.full(len(indices), 3, [("count", "u1"), ("indices", "<i4", 3)])
        faces["indices"] = indices
        header = ["ply", "format binary_little_endian 1.0", f"element vertex {len(positions)}"]
        header += [f"property float {axis}" for axis in "xyz"]
        header += [f"element face {len(indices)}", "property list uchar int vertex_indices", "end_header\n"]
        ply.write_bytes("\n".join(header).encode() + positions.tobytes() + faces.tobytes())
    return [stl, ply]


def samples() -> list[Path]:
    return [path for path in sorted(data_folder().glob("real/formats/*/*")) if not path.name.endswith(LEFT_OUT)]


def median_run(job: Callable[[], Result]) -> Result:
    """After one run that fills the caches of shaders and files. `totalMs` is from the program's start to its end."""
    results = []
    for _ in range(1 + RUNS):
        start = time.monotonic()
        results.append(job() | {"totalMs": 1000 * (time.monotonic() - start)})
        if results[-1]["status"] != "ok":
            return results[-1]
    return sorted(results[1:], key=lambda result: result["totalMs"])[RUNS // 2]


def measure_format(bindery: Bindery, model: Path, out: Path, f3d: Path | None) -> Result:
    say(model.name)
    ours = median_run(functools.partial(bindery.render, model, out / f"{model.name}.png", NO_CACHE))
    result = {"file": model.name} | ours
    if ours["status"] != "ok":
        return result
    result["loadMs"] = bindery.bench(model, 1, [*NO_CACHE, "--env", "studio", "--shadows", "on"]).get("loadMs")
    if f3d:
        command: Arguments = ["env", f"PYTHONPATH={f3d}", sys.executable, PEER, model, out / f"{model.name}.f3d.png"]
        peer = median_run(functools.partial(run, [*command, bindery.size], bindery.seconds))
        result["f3d"] = peer["status"]
        if peer["status"] == "ok":
            result |= {"f3dTotalMs": peer["totalMs"], "f3dLoadMs": peer["loadMs"]}
            result["speedUp"] = peer["totalMs"] / ours["totalMs"]
    return result


def print_formats(results: Sequence[Result]) -> None:
    print_table(("file", "status", "totalMs", "loadMs", "f3d", "f3dTotalMs", "f3dLoadMs", "speedUp"), results)
    if ratios := [row["speedUp"] for row in results if "speedUp" in row and not row["file"].startswith("scan-")]:
        print(f"Geometric mean without the scans: {statistics.geometric_mean(ratios):.2f}x")
