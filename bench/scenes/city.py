"""A city on a grid of streets, seen from the pavement."""

import math

import numpy as np

from .gltf import Gltf
from .images import hues
from .shapes import Shape, add_floor, boxes, ellipsoid, joined, surface, tube
from .space import UPRIGHT, Array, Random, X, Y, centred, lattice, scaled, turn, vectors

LOT = 20.0
PITCH = 3 * LOT + 20
STOREY = 3.3
BUILDING_KINDS = 96
# The boxes of a window in a wall that faces +Z, as centre and size: sill, lintel, jambs and mullion.
WINDOW_FRAME = np.array(
    [
        [[0, -0.95, 0.1], [1.7, 0.1, 0.3]],
        [[0, 0.98, 0.05], [1.7, 0.16, 0.2]],
        [[-0.7, 0, 0.03], [0.1, 1.8, 0.14]],
        [[0.7, 0, 0.03], [0.1, 1.8, 0.14]],
        [[0, 0, 0.03], [0.06, 1.8, 0.1]],
    ]
)
WINDOW_PANE = np.array([[[0, 0, 0], [1.3, 1.8, 0.06]]])


def _on_four_sides(points: Array) -> Array:
    x, y, z = points.reshape(-1, 3).T
    return np.concatenate([vectors(x, y, z), vectors(z, y, -x), vectors(-x, y, -z), vectors(-z, y, x)])


def _windows(parts: Array, storeys: int, width: float) -> Shape:
    places = lattice(centred(7, width / 7.4), (np.arange(storeys) + 0.6) * STOREY, width / 2)
    centres, sizes = np.broadcast_arrays(places[:, None] + parts[:, 0], parts[:, 1])
    return boxes(_on_four_sides(centres), abs(_on_four_sides(sizes)))


def _building(gltf: Gltf, random: Random, storeys: int, glass: int) -> int:
    width, height = random.uniform(LOT - 1.5, LOT - 0.3), storeys * STOREY + 1
    walls = boxes([(0, height / 2, 0), (3, height + 1, 2)], [(width, height, width), (5, 2, 4)])
    cornices = boxes(lattice(0, np.arange(1, storeys + 1) * STOREY + 0.2, 0), (width + 0.25, 0.2, width + 0.25))
    trim = joined([_windows(WINDOW_FRAME, storeys, width), cornices])
    return gltf.mesh(
        (walls.write(gltf), gltf.material(hues(random, 1)[0] * 0.25 + (0.35, 0.28, 0.22), roughness=0.9)),
        (trim.write(gltf), gltf.material(np.full(3, random.uniform(0.5, 0.85)), roughness=0.6)),
        (_windows(WINDOW_PANE, storeys, width).write(gltf), glass),
    )


def _cars(gltf: Gltf, random: Random, glass: int) -> Array:
    body = ellipsoid((0, 0.6, 0), (2.1, 0.42, 0.9), 8, 16).write(gltf)
    cabin = ellipsoid((-0.2, 0.95, 0), (1.15, 0.5, 0.72), 6, 12).write(gltf)
    hubs = lattice([-1.25, 1.25], 0.32, [-0.72, 0.72])
    wheels = joined([ellipsoid(hub, (0.32, 0.32, 0.12), 4, 8) for hub in hubs]).write(gltf)
    rubber = gltf.material(np.full(3, 0.03))
    paints = [gltf.material(colour, 0.3, 0.35) for colour in hues(random, 12)]
    return np.array([gltf.mesh((body, paint), (cabin, glass), (wheels, rubber)) for paint in paints])


def _street_lamp(gltf: Gltf) -> int:
    bend = np.linspace(0, np.pi / 2, 4)
    path = np.concatenate([lattice(0, [0, 2.5], 0), vectors(0, 5 + np.sin(bend), 1 - np.cos(bend))])
    lamp = joined([surface(tube(path, 0.07, 8, X)), ellipsoid((0, 6, 1.2), (0.15, 0.1, 0.35), 4, 8)])
    return gltf.mesh((lamp.write(gltf), gltf.material(np.full(3, 0.2), 0.5, 0.5)))


def city(random: Random, scale: float) -> Gltf:
    """400 blocks of houses, cars and lamps from walking height: 50 million triangles, most of them hidden"""
    gltf = Gltf()
    side = scaled(20, math.sqrt(scale))
    glass = gltf.material(np.array([0.05, 0.08, 0.12]), roughness=0.25)
    buildings = [_building(gltf, random, 4 + kind % 7, glass) for kind in range(min(BUILDING_KINDS, 7 * side))]
    cars, lamp = _cars(gltf, random, glass), _street_lamp(gltf)
    slab = boxes((0, 0, 0), (3 * LOT + 7, 0.3, 3 * LOT + 7))
    pavement = gltf.mesh((slab.write(gltf), gltf.material(np.full(3, 0.45))))

    lots = np.delete(lattice(centred(3, LOT), 0, centred(3, LOT)), 4, axis=0)
    kerb = lattice(centred(3, LOT), 0, 1.5 * LOT + 3)
    facing = turn(Y, np.repeat(np.arange(4), 3) * np.pi / 2)
    # Streets cross at the origin.
    for x, z in lattice(*[(np.arange(side) - side // 2 + 0.5) * PITCH] * 2):
        parked = _on_four_sides(kerb + vectors(random.uniform(-7, 7, 3), 0, 1.7))
        children = [
            gltf.place(pavement, np.zeros((1, 3)), UPRIGHT),
            gltf.place(random.choice(buildings, 8), lots, turn(Y, random.integers(4, size=8) * np.pi / 2)),
            gltf.place(lamp, _on_four_sides(kerb), facing),
            gltf.place(random.choice(cars, 12), parked, facing),
        ]
        gltf.group(np.concatenate(children), (x, 0, z))
    add_floor(gltf, (side + 2) * PITCH, (0.12, 0.12, 0.13))
    gltf.camera((3, 1.7, 22), (-14, 7, -40), 0.3, 3000, yfov=1.0)
    gltf.sun(3)
    return gltf
