"""Scatters models on a floor under random light, and writes a labelled data set as COCO and BOP.

python examples/labelled_scenes.py models/ data/ --scenes 100
"""

import argparse
import math
from pathlib import Path

import bindery
import numpy as np
from bindery import Camera, Look, Material, MeshPart, Scene, Transform

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("models", type=Path, help="a folder with .glb or .gltf files")
parser.add_argument("folder", type=Path)
parser.add_argument("--scenes", type=int, default=10)
parser.add_argument("--views", type=int, default=16, help="of each scene")
parser.add_argument("--size", type=int, default=512)
arguments = parser.parse_args()

random = np.random.default_rng(0)
paths = sorted(path for path in arguments.models.rglob("*") if path.suffix in (".glb", ".gltf"))
assets = [bindery.load(path) for path in paths]
if not assets:
    parser.error(f"there is no .glb or .gltf file under {arguments.models}")


def scatter(count: int) -> Scene:
    """Each model is about a metre across, turned at random, and alone in a cell of a 3 x 3 grid."""
    scene = Scene()
    for cell in random.choice(9, count, replace=False):
        chosen = random.integers(len(assets))
        root = scene.root(scene.add_model(assets[chosen], name=paths[chosen].stem))
        assert root
        turn = random.uniform(0, math.pi)
        rotation = (0, math.sin(turn), 0, math.cos(turn))
        scene.set_transform(root, Transform(rotation=rotation))
        bounds = scene.bounds(root)
        low, high = np.array(bounds.min), np.array(bounds.max)
        scale = random.uniform(0.6, 1) / max(high - low)
        foot = np.array([(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2])
        scene.set_transform(root, Transform((cell % 3 - 1, 0, cell // 3 - 1) - scale * foot, rotation, [scale] * 3))
    paint = Material(base_color=(*random.uniform(0.1, 0.6, 3), 1), metallic=0, roughness=random.uniform(0.3, 1))
    corners = [(-8, 0, -8), (-8, 0, 8), (8, 0, 8), (8, 0, -8)]
    scene.add_node(scene.add_mesh(MeshPart(corners, [0, 1, 2, 0, 2, 3], material=scene.add_material(paint))))
    return scene


def random_camera() -> Camera:
    azimuth, height = random.uniform(0, math.tau), random.uniform(1.5, 3.5)
    return Camera.look_at((3.5 * math.sin(azimuth), height, 3.5 * math.cos(azimuth)), random.uniform(-0.3, 0.3, 3))


renderer = bindery.Renderer()
with bindery.DataSet(arguments.folder, ["coco", "bop"], categories=sorted({path.stem for path in paths})) as data:
    for _ in range(arguments.scenes):
        scene = scatter(6)
        sun = (random.uniform(0, math.tau), random.uniform(0.3, 1.4))
        look = Look(environment="sky", background="sky", sun=sun, sun_strength=random.uniform(0.2, 1.2))
        cameras = [random_camera() for _ in range(arguments.views)]
        views = renderer.render_views(scene, cameras, arguments.size, look, ["color", "depth"])
        data.add(views, renderer.label_views(scene, cameras, arguments.size))
