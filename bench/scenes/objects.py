"""Scenes of a few objects."""

import math
from dataclasses import replace

import numpy as np

from .gltf import Gltf, Json
from .images import clouds, hues, normal_map, pngs, to_bytes
from .shapes import Shape, grid_angles, knot_points, sphere_points, surface
from .space import UPRIGHT, Array, Random, scaled, unit, vectors

PATCH = 8


def _weathered(random: Random, points: Array) -> Array:
    """Adds detail at every scale, as a scan has."""
    points = points.astype(np.float32)
    swell = np.ones(points.shape[:2], np.float32)
    for frequency in np.geomspace(3, 150, 14).tolist():
        wave = (unit(random.standard_normal(3)) * frequency).astype(np.float32)
        swell += 0.13 / frequency * np.sin(points @ wave + float(random.uniform(0, 7)))
    return np.asarray(points * swell[..., None])


def _in_patches(shape: Shape, rows: int, columns: int, patch: int) -> Shape:
    cells = shape.triangles.reshape(rows // patch, patch, columns // patch, patch, 6)
    return replace(shape, triangles=cells.swapaxes(1, 2).reshape(-1, 3))


def dense(random: Random, scale: float) -> Gltf:
    """Three meshes of 5 million triangles, in whole rows as from a scanner and in patches as from subdivision"""
    gltf = Gltf()
    side = scaled(50, math.sqrt(scale))
    bodies = [
        (sphere_points(32 * side, 32 * side), 1),
        (knot_points(128 * side, 8 * side), PATCH),
        (sphere_points(32 * side, 32 * side) * (0.8, 1.25, 0.8), 4 * PATCH),
    ]
    meshes = []
    for (points, patch), colour in zip(bodies, hues(random, 3), strict=True):
        shape = _in_patches(surface(_weathered(random, points)), len(points) - 1, points.shape[1] - 1, patch)
        meshes.append(gltf.mesh((shape.write(gltf), gltf.material(colour * 0.4 + 0.35, roughness=0.5))))
    gltf.place(meshes, np.array([[-1.75, 0, -0.4], [0, 0, 0.6], [1.75, 0, -0.4]]), UPRIGHT)
    gltf.camera((0, 0.3, 4), (0, 0, 0), 0.4, 20)
    gltf.sun(3)
    return gltf


def _textured_materials(gltf: Gltf, random: Random, count: int, size: int) -> list[int]:
    """Each has all five core textures, in four images of its own."""
    height, wear = clouds(random, size), clouds(random, size)
    colours = hues(random, 2 * count).astype(np.float32)

    def paint(job: int) -> Array:
        index, slot = divmod(job, 4)
        high, worn = (np.roll(noise, index * size // count, axis) for axis, noise in enumerate([height, wear]))
        match slot:
            case 0:
                return to_bytes(high[..., None] * colours[index] + worn[..., None] * colours[count + index] * 0.7)
            case 1:
                return to_bytes(vectors(0.5 + high, 0.25 + 0.6 * worn, (high - 0.6) * 8))
            case 2:
                return normal_map(high, size / 100)
            case _:
                return to_bytes((worn[..., None] - 0.85) * 6 * colours[index])

    textures = [gltf.texture(png) for png in pngs(paint, range(4 * count))]
    return [gltf.add("materials", _full_material(*textures[4 * index : 4 * index + 4])) for index in range(count)]


def _full_material(colour: Json, packed: Json, normal: Json, glow: Json) -> Json:
    return {
        "pbrMetallicRoughness": {"baseColorTexture": colour, "metallicRoughnessTexture": packed},
        "occlusionTexture": packed,
        "normalTexture": normal,
        "emissiveTexture": glow,
        "emissiveFactor": [1, 1, 1],
    }


def screenful(random: Random, scale: float) -> Gltf:
    """Four large objects that fill the picture, each with all five core textures at 2,048 pixels"""
    gltf = Gltf()
    v, u = grid_angles(1, 1, 8, 14)
    shapes = [
        surface(vectors(u - 7, v - 4, 0), (3, 2)),
        surface(sphere_points(48, 96), (2, 1)),
        surface(knot_points(256, 24) * 1.3, (1, 8)),
        surface(sphere_points(24, 48) * (0.9, 1.4, 0.9), (2, 1)),
    ]
    materials = _textured_materials(gltf, random, len(shapes), 16 * scaled(128, math.sqrt(scale)))
    meshes = [gltf.mesh((shape.write(gltf), material)) for shape, material in zip(shapes, materials, strict=True)]
    gltf.place(meshes, np.array([[0, 0, -2], [-1.6, 0, -0.3], [0, 0, 0.6], [1.7, 0, -0.4]]), UPRIGHT)
    gltf.camera((0, 0, 3.2), (0, 0, 0), 0.3, 20)
    gltf.sun(3)
    return gltf


def small(random: Random, scale: float) -> Gltf:
    """One model of 15,000 triangles with all five core textures at 1,024 pixels"""
    gltf = Gltf()
    shape = surface(knot_points(8 + scaled(232, scale), 32), (1, 8))
    (material,) = _textured_materials(gltf, random, 1, 16 * scaled(64, math.sqrt(scale)))
    gltf.place(gltf.mesh((shape.write(gltf), material)), np.zeros((1, 3)), UPRIGHT)
    gltf.camera((0, 0, 3), (0, 0, 0), 0.3, 10)
    gltf.sun(3)
    return gltf
