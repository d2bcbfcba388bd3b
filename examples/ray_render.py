"""Renders every glTF file under a folder with Ray Data, one renderer an actor.

    pip install 'ray[data]' typing_extensions
    python examples/ray_render.py models/ pictures/ --actors 4 --gpus-per-actor 0.25

It joins the cluster in RAY_ADDRESS, or else starts one on this machine. Every node must have Bindery and see both
folders. A file that cannot be used costs its own row, and makes the exit status 1.
"""

import argparse
import json
import math
import os
import sys
from pathlib import Path
from typing import Any

import bindery
import ray


class RenderModel:
    """Ray makes one in each actor, so that the device, the pipelines and the environment are made once."""

    def __init__(self, models: Path, pictures: Path, views: int, size: int) -> None:
        self.models, self.pictures, self.views, self.size = models, pictures, views, size
        # Vulkan does not heed CUDA_VISIBLE_DEVICES, which is how Ray hands out GPUs. This takes the two to count alike.
        gpus = ray.get_gpu_ids()
        adapter = int(gpus[0]) if gpus and len(bindery.adapters()) > int(gpus[0]) else None
        self.renderer = bindery.Renderer(bindery.Device(adapter))

    def __call__(self, row: dict[str, Any]) -> dict[str, Any]:
        name = row["item"]
        try:
            scene = bindery.Scene(self.models / name)
            turns = [math.tau * view / self.views for view in range(self.views)]
            cameras = [bindery.Camera.orbit(scene.bounds(), azimuth=turn, elevation=0.35) for turn in turns]
            pictures = self.renderer.render_views(scene, cameras, self.size).color  # a row could carry this array on
            (self.pictures / name).mkdir(parents=True, exist_ok=True)
            for view, picture in enumerate(pictures):
                bindery.save_image(self.pictures / name / f"{view:03}.png", picture)
        except bindery.InputError as error:
            return {"input": name, "status": "error", "error": str(error)}
        return {"input": name, "status": "ok", "error": ""}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("models", type=Path)
    parser.add_argument("pictures", type=Path)
    parser.add_argument("--views", type=int, default=4)
    parser.add_argument("--size", type=int, default=512)
    parser.add_argument("--actors", type=int, default=1)
    parser.add_argument("--gpus-per-actor", type=float, default=0)
    arguments = parser.parse_args()

    models = arguments.models.resolve()
    names = sorted(os.path.relpath(path, models) for path in models.rglob("*") if path.suffix in (".glb", ".gltf"))
    if not names:
        parser.error(f"there is no .glb or .gltf file under {models}")

    ray.init(include_dashboard=False)
    results = ray.data.from_items(names).map(
        RenderModel,
        fn_constructor_args=(models, arguments.pictures.resolve(), arguments.views, arguments.size),
        compute=ray.data.ActorPoolStrategy(size=arguments.actors),
        num_gpus=arguments.gpus_per_actor,
    )
    failed = False
    for row in results.iter_rows():
        print(json.dumps(row))
        failed |= row["status"] != "ok"
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
