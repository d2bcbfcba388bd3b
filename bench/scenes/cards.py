"""Scenes of textured rectangles."""

import math

import numpy as np

from .gltf import ASPECT, Gltf
from .images import clouds, hues, leaves, png, pngs, to_bytes
from .shapes import Shape, add_floor, cards, surface, tube
from .space import UPRIGHT, Array, Random, X, Y, centred, lattice, random_headings, scaled, unit, vectors

TREE_KINDS = 8
SMALLEST_PHOTO = 48
PHOTO_SIDES = 272  # how many widths and heights there are


def _leaf_material(gltf: Gltf, random: Random, colour: Array, mode: str) -> int:
    pixels = leaves(random, 256, 14, colour, softness=0.6 if mode == "BLEND" else 0.15)
    return gltf.material(gltf.texture(png(pixels)), roughness=0.7, alphaMode=mode, doubleSided=True)


def _tree(gltf: Gltf, random: Random, bark: int) -> int:
    count, height = 800, random.uniform(6, 10)
    rights = unit(random.standard_normal((count, 3)))
    ups = unit(np.cross(rights, random.standard_normal((count, 3))))
    offsets = unit(random.standard_normal((count, 3))) * random.uniform(0.2, 1, (count, 1)) ** 0.4
    crown = cards(offsets * (2.8, 0.35 * height, 2.8) + Y * 0.7 * height, rights * 0.4, ups * 0.4)
    rise = np.linspace(0, 1, 7)
    trunk = surface(tube(vectors(0.2 * np.sin(5 * rise), 0.8 * height * rise, 0), 0.28 - 0.2 * rise, 10))
    green = random.uniform((0.25, 0.45, 0.1), (0.55, 0.65, 0.25))
    return gltf.mesh((trunk.write(gltf), bark), (crown.write(gltf), _leaf_material(gltf, random, green, "MASK")))


def _tuft(size: float) -> Shape:
    angles = np.arange(3) * np.pi / 3
    return cards(Y * size * 0.8, vectors(np.cos(angles), 0, np.sin(angles)) * size, Y * size)


def foliage(random: Random, scale: float) -> Gltf:
    """A wood: 600 trees and 20,000 tufts of masked cards, and 4,000 shrubs of blended ones"""
    gltf = Gltf()
    reach = 100 * math.sqrt(scale)

    def scatter(meshes: list[int], number: int) -> None:
        count = scaled(number, scale)
        places = random.uniform((-reach, 0, -2 * reach), (reach, 0, 0), (count, 3))
        gltf.place(
            random.choice(meshes, count), places, random_headings(random, count), random.uniform(0.7, 1.3, count)
        )

    def tufts(size: float, colours: Array, mode: str) -> list[int]:
        shape = _tuft(size).write(gltf)
        return [gltf.mesh((shape, _leaf_material(gltf, random, colour, mode))) for colour in colours]

    bark = gltf.material(np.array([0.2, 0.13, 0.08]), roughness=0.9)
    scatter([_tree(gltf, random, bark) for _ in range(TREE_KINDS)], 600)
    scatter(tufts(0.4, random.uniform((0.3, 0.5, 0.1), (0.6, 0.7, 0.3), (4, 3)), "MASK"), 20_000)
    scatter(tufts(0.9, hues(random, 4) * 0.6 + 0.25, "BLEND"), 4000)
    add_floor(gltf, 4 * reach + 40, (0.12, 0.14, 0.06))
    gltf.camera((0, 3, 5), (0, 2.5, -20), 0.3, 3 * reach + 50)
    gltf.sun(3)
    return gltf


def photos(random: Random, scale: float) -> Gltf:
    """A wall of 4,000 pictures of 48 to 319 pixels a side, no two of one size"""
    gltf = Gltf()
    count = scaled(4000, scale)
    sides = max(PHOTO_SIDES, math.isqrt(count) + 1)
    sizes = SMALLEST_PHOTO + vectors(*np.divmod(random.choice(sides**2, count, replace=False), sides))
    # Each picture is cut from one large one.
    shade = clouds(random, 1024 + sides)[..., None]
    world = to_bytes(shade * (0.2 + 1.6 * np.dstack([clouds(random, len(shade)) for _ in range(3)])))
    corners = random.integers(0, len(world) - sizes)

    def paint(index: int) -> Array:
        (x, y), (width, height) = corners[index], sizes[index]
        return world[y : y + height, x : x + width]

    rows = math.ceil(math.sqrt(count / ASPECT))
    columns = math.ceil(count / rows)
    meshes = []
    for picture, (width, height) in zip(pngs(paint, range(count)), 0.48 * sizes / sizes.max(1)[:, None], strict=True):
        card = cards(np.zeros(3), X * width, Y * height)
        meshes.append(gltf.mesh((card.write(gltf), gltf.material(gltf.texture(picture), roughness=0.6))))
    gltf.place(meshes, lattice(centred(columns, 1), centred(rows, 1), 0)[:count], UPRIGHT)
    distance = 1.25 * max(rows, columns / ASPECT)
    gltf.camera((0, 0, distance), (0, 0, 0), distance / 10, distance * 3)
    gltf.sun(3)
    return gltf
