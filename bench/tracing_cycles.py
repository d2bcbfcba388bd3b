"""Run by Blender: traces a model with Cycles on the CPU, once for each seed. The last argument is the job, as JSON."""

import importlib
import json
import math
import sys
import time
from pathlib import Path
from typing import Any

# Blender 3's glTF importer needs a name that NumPy has dropped.
vars(importlib.import_module("numpy")).setdefault("bool", bool)
bpy, mathutils = map(importlib.import_module, ("bpy", "mathutils"))


def with_z_up(point: list[float]) -> Any:
    return mathutils.Vector((point[0], -point[2], point[1]))


def set_up(job: dict[str, Any]) -> Any:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(Path(job["model"]).resolve()))
    scene = bpy.context.scene
    scene.camera = bpy.data.objects.new("camera", bpy.data.cameras.new("camera"))
    scene.collection.objects.link(scene.camera)
    scene.camera.location = with_z_up(job["eye"])
    scene.camera.rotation_euler = (with_z_up(job["target"]) - scene.camera.location).to_track_quat("-Z", "Y").to_euler()
    scene.camera.data.sensor_fit = "VERTICAL"
    scene.camera.data.angle_y = math.radians(job["fov"])
    scene.camera.data.clip_end = 10 * math.dist(job["eye"], job["target"])
    scene.camera.data.clip_start = scene.camera.data.clip_end / 10000

    scene.world = bpy.data.worlds.new("world")
    scene.world.use_nodes = True
    tree = scene.world.node_tree
    sky = tree.nodes.new("ShaderNodeTexEnvironment")
    sky.image = bpy.data.images.load(str(Path(job["environment"]).resolve()))
    tree.links.new(sky.outputs["Color"], tree.nodes["Background"].inputs["Color"])

    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = map(int, job["size"].split("x"))
    scene.render.film_transparent = True
    scene.render.dither_intensity = 0
    # Later pictures then pay for tracing alone, as Bindery's frames do.
    scene.render.use_persistent_data = True
    scene.view_settings.view_transform = "Standard"
    scene.cycles.samples = job["samples"]
    # Whatever else hides noise is off.
    scene.cycles.pixel_filter_type = "BOX"
    scene.cycles.use_adaptive_sampling = False
    scene.cycles.use_denoising = False
    return scene


def main() -> None:
    job = json.loads(sys.argv[-1])
    scene = set_up(job)
    for seed, picture in enumerate(job["pictures"]):
        scene.cycles.seed = seed
        scene.update_tag()
        start = time.perf_counter()
        bpy.ops.render.render()
        Path(job["report"]).write_text(json.dumps({"wallMs": 1000 * (time.perf_counter() - start)}))
        bpy.data.images["Render Result"].save_render(str(Path(picture).resolve()))


main()
