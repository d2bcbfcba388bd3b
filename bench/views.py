"""Times `Renderer.render_views` from Python into host arrays, beside single frames and pyrender.

Usage: PYTHONPATH=build/python python bench/views.py [--views N] [--seconds S] [--pyrender FOLDER] [--passes]
"""

import argparse
import importlib
import math
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import bindery
import numpy as np
from bindery.frame import Output

from batch import install_pyrender
from programs import Result
from report import cell, print_table, say
from scenes.real import data_folder

SHOE, SPONZA = "nike-shoe", "sponza-n8ao"


@dataclass(frozen=True)
class Case:
    model: str
    size: int
    samples: Literal[1, 4]
    outputs: Sequence[Output]


CASES = [
    Case(SHOE, 128, 1, ["color"]),
    Case(SHOE, 128, 4, ["color"]),
    Case(SPONZA, 128, 1, ["color", "depth"]),
    Case(SPONZA, 128, 4, ["color", "depth"]),
    Case(SHOE, 512, 4, ["color", "depth", "id"]),
    Case(SPONZA, 512, 4, ["color", "depth", "id"]),
]


def cameras_for(model: str, scene: bindery.Scene, count: int) -> list[bindery.Camera]:
    """Around the shoe, or from all over the floor of the atrium."""
    bounds = scene.bounds()
    if model == SHOE:
        return [bindery.Camera.orbit(bounds, math.tau * view / count, 0.3) for view in range(count)]
    random = np.random.default_rng(1)
    eyes = bounds.min + np.subtract(bounds.max, bounds.min) * random.uniform(
        (0.2, 0.15, 0.46), (0.8, 0.3, 0.54), (count, 3)
    )
    turns = random.uniform(0, math.tau, count)
    aims = eyes + np.stack([np.sin(turns), np.zeros(count), np.cos(turns)], 1)
    return [bindery.Camera.look_at(eye, aim, lens=bindery.Lens(yfov=1)) for eye, aim in zip(eyes, aims, strict=True)]


def rate(draw: Callable[[], object], views: int, seconds: float) -> float:
    """Views a second, after two calls that compile and allocate."""
    draw()
    draw()
    start, calls = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < seconds:
        draw()
        calls += 1
    return calls * views / elapsed


def compare(renderer: bindery.Renderer, scene: bindery.Scene, views: bindery.Views, case: Case) -> Result:
    """With some of the views drawn alone. 100 dB stands for equal bytes."""
    errors, wrong_ids = [], 0
    for view in range(0, len(views), max(len(views) // 16, 1)):
        together = views[view]
        alone = renderer.render_frame(scene, together.camera, case.size, outputs=case.outputs)
        errors.append(float(np.mean((alone.color.astype(float) - together.color) ** 2)))
        wrong_ids += int(np.sum(alone.id != together.id)) if "id" in case.outputs else 0
    return {"leastPsnr": min(10 * math.log10(255**2 / max(*errors, 1e-12)), 100), "wrongIds": wrong_ids}


def measure(device: bindery.Device, case: Case, arguments: argparse.Namespace) -> Result:
    scene = bindery.Scene(next((data_folder() / "real" / "gltf" / case.model).glob("*.glb")))
    cameras = cameras_for(case.model, scene, arguments.views)
    matrices = np.array([camera.matrix for camera in cameras])
    renderer = bindery.Renderer(device, samples=case.samples)
    held = [renderer.render_views(scene, cameras, case.size, outputs=case.outputs) for _ in range(2)]

    def overlapped() -> None:
        held.append(renderer.render_views(scene, cameras, case.size, out=held.pop(0), wait=False))

    def alone() -> None:
        for camera in cameras[:: max(len(cameras) // 32, 1)][:32]:
            renderer.render_frame(scene, camera, case.size, outputs=case.outputs)

    calls: dict[str, Callable[[], object]] = {
        "newArrays": lambda: renderer.render_views(scene, cameras, case.size, outputs=case.outputs),
        "ownArrays": lambda: renderer.render_views(scene, cameras, case.size, out=held[0]),
        "matrices": lambda: renderer.render_views(scene, matrices, case.size, lens=cameras[0].lens, out=held[0]),
        "overlapped": overlapped,
    }
    result: Result = {
        "model": case.model,
        "size": case.size,
        "samples": case.samples,
        "outputs": " ".join(case.outputs),
    }
    result |= {name: rate(call, len(cameras), arguments.seconds) for name, call in calls.items()}
    result |= {"oneByOne": rate(alone, min(len(cameras), 32), arguments.seconds)} | compare(
        renderer, scene, held[-1], case
    )
    if arguments.pyrender:
        peer = importlib.import_module("views_pyrender").Peer(scene, case.size)
        result["pyrender"] = rate(lambda: peer.draw(cameras[:32]), min(len(cameras), 32), arguments.seconds)
        peer.close()
    if arguments.passes:
        renderer.time_passes()
        renderer.render_views(scene, cameras, case.size, out=held[0])
        say(f"{case}: " + ", ".join(f"{each.name} {cell(each.milliseconds)}" for each in renderer.stats.passes))
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--views", type=int, default=1024, help="in a call")
    parser.add_argument("--seconds", type=float, default=1, help="for each figure")
    parser.add_argument("--pyrender", type=Path, metavar="FOLDER", help="time that too, installed in this folder")
    parser.add_argument("--passes", action="store_true", help="print the GPU times of a call's first batch")
    arguments = parser.parse_args()
    if arguments.pyrender:
        sys.path.append(str(install_pyrender(arguments.pyrender)))
    device = bindery.Device()
    results = [measure(device, case, arguments) for case in CASES]
    print(device.adapter.name, end="\n\n")
    print_table(list(results[0]), results)


if __name__ == "__main__":
    main()
