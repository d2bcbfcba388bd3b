"""Four scenes of small solids in four layers that fill the picture, and a fifth of such solids under many lights."""

import math

import numpy as np

from .gltf import ASPECT, INDICES, VERTICES, Gltf
from .images import hues, pngs
from .shapes import add_floor, grid_angles, grid_triangles
from .space import Array, Random, random_rotations, scaled, unit, vectors

ROWS, COLUMNS = 6, 10
LAYERS = 4
YFOV = 0.8


def _superellipsoids(exponents: Array) -> Array:
    def power(values: Array, exponent: Array) -> Array:
        return np.where(abs(values) < 1e-9, 0, np.sign(values) * abs(values) ** exponent).astype(np.float32)

    v, u = grid_angles(ROWS, COLUMNS, np.pi)
    down, around = exponents.T[:, :, None, None]
    ring = power(np.sin(v), down)
    points = vectors(ring * power(np.cos(u), around), power(np.cos(v), down), ring * power(np.sin(u), around))
    return points.reshape(len(exponents), -1, 3)


def _solids(gltf: Gltf, random: Random, count: int, textured: bool) -> dict[str, Array]:
    """Solids of 77 vertices and 100 triangles. Returns their accessors by attribute, with "indices" last."""
    exponents = random.uniform(0.3, 1.8, (count, 2))
    radii = random.uniform(0.55, 1, (count, 1, 3)).astype(np.float32)
    accessors = {
        "POSITION": gltf.accessors(_superellipsoids(exponents) * radii, VERTICES, bounded=True),
        "NORMAL": gltf.accessors(unit(_superellipsoids(2 - exponents) / radii), VERTICES),
    }
    if textured:
        v, u = grid_angles(ROWS, COLUMNS, 1, 1)
        uvs = vectors(u, v).astype(np.float32).reshape(1, -1, 2)
        accessors["TEXCOORD_0"] = gltf.accessors(uvs.repeat(count, axis=0), VERTICES)
    has_area = np.ones((ROWS, COLUMNS, 2), bool)
    has_area[0, :, 0] = has_area[-1, :, 1] = False
    indices = grid_triangles(ROWS, COLUMNS)[has_area].astype(np.uint16).reshape(1, -1, 1)
    return accessors | {"indices": gltf.accessors(indices.repeat(count, axis=0), INDICES)}


def _checkers(gltf: Gltf, random: Random, count: int) -> list[dict[str, int]]:
    sizes = 32 << random.integers(4, size=count)
    squares = random.integers((1, 0), (9, 5), (count, 2))
    colours = np.stack([hues(random, count) * 0.5 + 0.1, hues(random, count)], axis=1)

    def paint(index: int) -> Array:
        size = sizes[index]
        x = np.arange(size)
        odd = ((x * squares[index, 0] // size) ^ (x[:, None] * squares[index, 1] // size)) & 1
        ramp = 205 + 25 * np.arange(2 * size)[:, None] / size
        palette = (colours[index][:, None] * ramp).astype(np.uint8).reshape(-1, 3)
        return np.asarray(palette.take(odd * 2 * size + x + x[:, None], axis=0))

    return [gltf.texture(png) for png in pngs(paint, range(count))]


def _meshes(gltf: Gltf, random: Random, nodes: int, shapes: int, materials: int, textured: bool = False) -> Array:
    """Each node's mesh. glTF binds materials in meshes, so there is one for each pair of solid and material in use."""
    for colour in _checkers(gltf, random, materials) if textured else hues(random, materials):
        gltf.material(colour, random.uniform(0, 0.3), random.uniform(0.3, 0.9))
    accessors = _solids(gltf, random, shapes, textured)
    shape_of = np.arange(nodes) if shapes == nodes else random.integers(shapes, size=nodes)
    pairs, pair_of = np.unique(shape_of * materials + random.permutation(nodes) % materials, return_inverse=True)
    attributes = ",".join(f'"{name}":%d' for name in accessors if name != "indices")
    template = f'{{"primitives":[{{"attributes":{{{attributes}}},"indices":%d,"material":%d}}]}}'
    columns = [column[pairs // materials] for column in accessors.values()]
    return np.asarray(gltf.add_many("meshes", template, *columns, pairs % materials)[pair_of])


def _animate(gltf: Gltf, random: Random, nodes: Array, positions: Array, rotations: Array) -> None:
    """Even nodes wander and odd ones tumble, in a loop of two seconds."""
    wander = positions[0::2, None].repeat(5, axis=1)
    wander[:, 1:4] += random.uniform(-0.5, 0.5, (len(wander), 3, 3))
    tumble = rotations[1::2, None].repeat(5, axis=1)
    tumble[:, 1:4] = random_rotations(random, len(tumble), 3)
    outputs = np.empty_like(nodes)
    for parity, keys in enumerate([wander, tumble][: len(nodes)]):
        outputs[parity::2] = gltf.accessors(keys.astype(np.float32))
    times = gltf.accessor(np.linspace(0, 2, 5, dtype=np.float32), bounded=True)
    gltf.animation(nodes, [("translation", "rotation")[index % 2] for index in range(len(nodes))], times, outputs)


def _wall(random: Random, count: int, shapes: int, materials: int, textured: bool = False, moves: bool = False) -> Gltf:
    gltf = Gltf()
    meshes = _meshes(gltf, random, count, shapes, materials, textured)
    rows = math.ceil(math.sqrt(count / LAYERS / ASPECT))
    columns = math.ceil(count / LAYERS / rows)
    cell, layer = np.divmod(np.arange(count), LAYERS)
    x, y = random.random((2, count))
    positions = vectors(cell % columns - columns / 2 + x, cell // columns - rows / 2 + y, -layer).round(4)
    rotations = random_rotations(random, count)
    nodes = gltf.place(meshes, positions, rotations, random.uniform(0.22, 0.36, count))
    if moves:
        _animate(gltf, random, nodes, positions, rotations)
    distance = round((max(rows, columns / ASPECT) / 2 + 1.2) * 1.04 / math.tan(YFOV / 2), 4)
    gltf.camera((0, 0, distance), (0, 0, 0), distance / 10, distance * 3, YFOV)
    gltf.sun()
    return gltf


def instances(random: Random, scale: float) -> Gltf:
    """100,000 nodes that share 16 solids and 64 materials"""
    return _wall(random, scaled(100_000, scale), 16, 64)


def unique(random: Random, scale: float) -> Gltf:
    """20,000 nodes with a solid each and 2,000 materials, like a CAD export"""
    count = scaled(20_000, scale)
    return _wall(random, count, count, scaled(2000, scale))


def textures(random: Random, scale: float) -> Gltf:
    """8,000 nodes and 4,000 textures of 32 to 256 pixels"""
    return _wall(random, scaled(8000, scale), 16, scaled(4000, scale), textured=True)


def moving(random: Random, scale: float) -> Gltf:
    """20,000 nodes, each of them animated"""
    return _wall(random, scaled(20_000, scale), 16, 64, moves=True)


def lights(random: Random, scale: float) -> Gltf:
    """A floor and 2,000 solids under 1,000 ranged point lights; the scale changes only the lights"""
    gltf = Gltf()
    solids, lamps = 2000, scaled(1000, scale)
    positions = random.uniform((-50, 0.5, -50), (50, 0.7, 50), (solids, 3))
    meshes = _meshes(gltf, random, solids, 16, 64)
    gltf.place(meshes, positions, random_rotations(random, solids), random.uniform(0.4, 0.9, solids))
    add_floor(gltf, 104, (0.6, 0.6, 0.6))
    gltf.camera((0, 26, 58), (0, 0, 14), 1, 300)
    gltf.sun(0.2)
    places = random.uniform((-50, 1.6, -50), (50, 2.6, 50), (lamps, 3)).round(3)
    for index, (colour, place) in enumerate(zip(hues(random, lamps).round(3), places, strict=True)):
        lamp = {"type": "point", "color": colour.tolist(), "intensity": 6, "range": 5}
        gltf.light(lamp, name=f"lamp{index}", translation=place.tolist())
    return gltf
