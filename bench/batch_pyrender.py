"""pyrender on batch work, with a process on each core. Usage: LIST OUT WxH VIEWS"""

import functools
import math
import multiprocessing
import os
import sys
from pathlib import Path
from typing import Any

from headless_pyrender import pillow, pyrender, trimesh

FOV = 0.8


@functools.cache
def renderer() -> Any:
    return pyrender.OffscreenRenderer(*map(int, sys.argv[3].split("x")))


def draw(model: str) -> None:
    loaded = trimesh.load(model, force="scene", process=False)
    scene = pyrender.Scene.from_trimesh_scene(loaded, bg_color=[0, 0, 0, 0], ambient_light=[0.3] * 3)
    center, radius = loaded.bounds.mean(0), math.hypot(*loaded.extents) / 2
    camera = scene.add(pyrender.PerspectiveCamera(FOV, znear=radius / 10, zfar=radius * 10))
    scene.add(pyrender.DirectionalLight(intensity=3), parent_node=camera)
    views = int(sys.argv[4])
    for view in range(views):
        pose = trimesh.transformations.euler_matrix(-0.3, math.tau * view / views, 0)
        pose[:3, 3] = center + pose[:3, 2] * radius / math.sin(FOV / 2)
        scene.set_pose(camera, pose)
        color, _ = renderer().render(scene, pyrender.RenderFlags.RGBA)
        pillow.fromarray(color).save(Path(sys.argv[2]) / f"{Path(model).stem}-{view}.png", compress_level=1)


if __name__ == "__main__":
    Path(sys.argv[2]).mkdir()
    with multiprocessing.get_context("fork").Pool(len(os.sched_getaffinity(0))) as pool:
        pool.map(draw, Path(sys.argv[1]).read_text().splitlines(), chunksize=1)
