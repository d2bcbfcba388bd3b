"""Crowds of skinned figures, each with its own skeleton and its own keys."""

import json
import math
import struct
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from .gltf import Gltf, Json
from .shapes import Shape, add_floor, ellipsoid, joined, surface, tube
from .space import Array, Random, X, centred, lattice, random_headings, scaled, turn, unit

SECONDS = 2.0
KEYS = 49
# What copies share. The indices within these arrays stay as they are.
SHARED = ("bufferViews", "accessors", "images", "samplers", "textures", "materials", "meshes")
WIDTHS = {"translation": 3, "rotation": 4, "scale": 3}


@dataclass(frozen=True)
class Model:
    document: Json
    binary: bytes

    @staticmethod
    def read(path: Path) -> "Model":
        data = path.read_bytes()
        if len(data) < 20 or data[:4] != b"glTF":
            raise ValueError(f"{path} starts with {data[:4]!r}; expected a .glb file")
        (length,) = struct.unpack_from("<I", data, 12)
        document = json.loads(data[20 : 20 + length])
        if not document.get("skins") or not document.get("animations"):
            raise ValueError(f"{path} lacks a skin or an animation; copies need both")
        if any("uri" in item for item in document["buffers"] + document.get("images", [])):
            raise ValueError(f"{path} refers to other files; copies need everything inside the .glb")
        return Model(document, data[28 + length :])

    def floats(self, index: int, width: int) -> Array:
        accessor = self.document["accessors"][index]
        if accessor["componentType"] != 5126 or "sparse" in accessor or "bufferView" not in accessor:
            raise ValueError(f"/accessors/{index} is quantised, sparse or compressed; copies need keys as plain floats")
        start = self.document["bufferViews"][accessor["bufferView"]].get("byteOffset", 0) + accessor.get(
            "byteOffset", 0
        )
        return np.frombuffer(self.binary, np.float32, accessor["count"] * width, start).reshape(-1, width)

    def size(self) -> float:
        """The longest side of any primitive."""
        primitives = [primitive for mesh in self.document["meshes"] for primitive in mesh["primitives"]]
        bounds = [self.document["accessors"][primitive["attributes"]["POSITION"]] for primitive in primitives]
        return float(max(np.subtract(box["max"], box["min"]).max() for box in bounds))


def _add_copy(gltf: Gltf, document: Json, place: Array, heading: Array) -> int:
    """Returns the index that the model's node 0 has in the copy."""
    first, first_skin = gltf.counts["nodes"], gltf.counts["skins"]
    for index, node in enumerate(document["nodes"]):
        copy = {key: node[key] for key in ("mesh", "matrix", *WIDTHS) if key in node} | {"name": f"n{first + index}"}
        if "children" in node:
            copy["children"] = [first + child for child in node["children"]]
        if "skin" in node:
            copy["skin"] = first_skin + node["skin"]
        gltf.add("nodes", copy)
    for skin in document["skins"]:
        matrices = {key: skin[key] for key in ["inverseBindMatrices"] if key in skin}
        gltf.add("skins", matrices | {"joints": [first + joint for joint in skin["joints"]]})
    # A skinned mesh ignores its node's transform. Some engines apply it all the same, so such a node stays a root.
    roots = document["scenes"][document.get("scene", 0)]["nodes"]
    roots = [first + root for root in roots if {"skin", "children"} & document["nodes"][root].keys() != {"skin"}]
    pose = {"translation": place.tolist(), "rotation": heading.tolist()}
    gltf.add("nodes", {"name": f"copy{first}", "children": roots, **pose})
    return first


def _resample(model: Model, sampler: Json, path: str, phases: Array) -> Array:
    """A channel's values at `phases`, which count its loops."""
    times, values = model.floats(sampler["input"], 1)[:, 0], model.floats(sampler["output"], WIDTHS[path])
    if sampler.get("interpolation") == "CUBICSPLINE":
        values = values[1::3]
    if path == "rotation":
        flips = np.where((values[1:] * values[:-1]).sum(axis=1) < 0, -1, 1)
        values = values * np.cumprod([1, *flips])[:, None]
    keys = np.stack([np.interp(phases % 1 * times[-1], times, component) for component in values.T], axis=-1)
    return (unit(keys) if path == "rotation" else keys).astype(np.float32)


def _animate(gltf: Gltf, random: Random, model: Model, firsts: Array) -> None:
    """Each copy plays one of the model's clips, from a point and at a pace of its own."""
    clips = model.document["animations"]
    nodes, outputs, paths = [], [], []
    for index, clip in enumerate(clips[: len(firsts)]):
        players = firsts[index :: len(clips)]
        phases = random.random((len(players), 1)) + random.uniform(1, 2, (len(players), 1)) * np.linspace(0, 1, KEYS)
        for channel in clip["channels"]:
            path = channel["target"]["path"]
            if path in WIDTHS:
                nodes.append(players + channel["target"]["node"])
                outputs.append(gltf.accessors(_resample(model, clip["samplers"][channel["sampler"]], path, phases)))
                paths += [path] * len(players)
    times = gltf.accessor(np.linspace(0, SECONDS, KEYS, dtype=np.float32), bounded=True)
    order = np.argsort(np.concatenate(nodes), kind="stable")
    gltf.animation(np.concatenate(nodes)[order], [paths[at] for at in order], times, np.concatenate(outputs)[order])


def copies(model: Model, random: Random, scale: float) -> Gltf:
    """1,000 of the model at scale 1, on a floor."""
    gltf = Gltf()
    gltf.append_bytes(model.binary)
    gltf.extensions.update(model.document.get("extensionsUsed", []))
    gltf.required_extensions = model.document.get("extensionsRequired", [])
    for kind in SHARED:
        for item in model.document.get(kind, []):
            gltf.add(kind, item)
    count, size = scaled(1000, scale), model.size()
    side = math.ceil(math.sqrt(count))
    places = lattice(centred(side, size), 0, centred(side, size))[:count]
    places += random.uniform(-0.2, 0.2, (count, 3)) * (size, 0, size)
    poses = zip(places.round(4), random_headings(random, count), strict=True)
    _animate(gltf, random, model, np.array([_add_copy(gltf, model.document, *pose) for pose in poses]))
    width = (side + 1) * size
    add_floor(gltf, 3 * width, (0.25, 0.25, 0.25))
    gltf.camera((0, 0.36 * width, 0.8 * width), (0, 0, 0.12 * width), width / 20, 4 * width)
    gltf.sun(3)
    return gltf


@dataclass(frozen=True)
class Limb:
    """A chain of joints in a tube. The first joint's parent is a joint of the trunk."""

    parent: int | None
    points: list[tuple[float, float, float]]
    radii: list[float]
    swings: list[float]  # radians


TRUNK = Limb(
    None,
    [(0, 0.88, 0), (0, 1.1, 0), (0, 1.38, 0), (0, 1.5, 0), (0, 1.6, 0)],
    [0.16, 0.14, 0.19, 0.05, 0.05],
    [0.03, 0.05, 0.05, 0.1, 0.1],
)
LIMBS = [TRUNK] + [
    limb
    for x in (-1, 1)
    for limb in (
        Limb(
            0,
            [(0.09 * x, 0.95, 0), (0.1 * x, 0.5, 0), (0.1 * x, 0.1, 0), (0.1 * x, 0.02, 0.1)],
            [0.09, 0.06, 0.045, 0.04],
            [0.5 * x, 0.4 * x, 0.2 * x, 0.1 * x],
        ),
        Limb(
            2,
            [(0.17 * x, 1.43, 0), (0.27 * x, 1.15, 0), (0.3 * x, 0.9, 0), (0.3 * x, 0.76, 0)],
            [0.06, 0.045, 0.035, 0.02],
            [-0.5 * x, -0.3 * x, -0.2 * x, -0.1 * x],
        ),
    )
]


def _skinned(shape: Shape, joints: Array) -> Shape:
    """Each vertex lies between two joints: 2.25 is three parts joint 2 and one part joint 3."""
    weights, indices = np.zeros((len(joints), 4), np.float32), np.zeros((len(joints), 4), np.uint8)
    indices[:, 0], weights[:, 1] = np.floor(joints), joints % 1
    indices[:, 1], weights[:, 0] = np.where(weights[:, 1] > 0, indices[:, 0] + 1, 0), 1 - weights[:, 1]
    return replace(shape, attributes={"JOINTS_0": indices, "WEIGHTS_0": weights})


def _flesh(limb: Limb, first_joint: int) -> Shape:
    sides, joints = 16, np.arange(len(limb.points))
    along = np.linspace(0, joints[-1], 8 * joints[-1] + 1)
    path = np.stack([np.interp(along, joints, axis) for axis in np.transpose(limb.points)], axis=-1)
    shape = surface(tube(path, np.interp(along, joints, limb.radii), sides))
    return _skinned(shape, first_joint + np.maximum(along - 0.5, 0).repeat(sides + 1))


def _walker() -> Model:
    """A figure of 21 joints and 5,000 triangles, with one clip."""
    gltf = Gltf()
    points = np.array([point for limb in LIMBS for point in limb.points])
    parents: list[int | None] = []
    flesh = []
    for limb in LIMBS:
        flesh.append(_flesh(limb, len(parents)))
        parents += [limb.parent, *range(len(parents), len(parents) + len(limb.points) - 1)]
    for joint, parent in enumerate(parents):
        children = [child for child, above in enumerate(parents) if above == joint]
        offset = points[joint] - (0 if parent is None else points[parent])
        gltf.add("nodes", {"translation": offset.tolist()} | ({"children": children} if children else {}))
    unbind = np.tile(np.eye(4, dtype=np.float32), (len(points), 1, 1))
    unbind[:, 3, :3] = -points
    skin = gltf.add("skins", {"joints": list(range(len(points))), "inverseBindMatrices": gltf.accessor(unbind)})

    head = ellipsoid((0, 1.66, 0), (0.09, 0.12, 0.1), 16, 28)
    head = _skinned(head, np.full(len(head.positions), len(TRUNK.points) - 1.0))
    clothes, face = gltf.material(np.array([0.15, 0.3, 0.6])), gltf.material(np.array([0.7, 0.45, 0.33]), 0, 0.6)
    gltf.add("nodes", {"mesh": gltf.mesh((joined(flesh).write(gltf), clothes), (head.write(gltf), face)), "skin": skin})

    times = np.linspace(0, 1, 25, dtype=np.float32)
    swings = np.array([swing for limb in LIMBS for swing in limb.swings])
    keys = turn(X, swings[:, None] * np.sin(2 * np.pi * times)).astype(np.float32)
    joints = np.arange(len(points))
    gltf.animation(joints, ["rotation"] * len(joints), gltf.accessor(times, bounded=True), gltf.accessors(keys))
    return Model(json.loads(gltf.json()), gltf.binary())


def crowd(random: Random, scale: float) -> Gltf:
    """1,000 walking figures of 21 joints and 5,000 triangles, each with its own skeleton and keys"""
    return copies(_walker(), random, scale)
