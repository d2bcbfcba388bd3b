"""A process plant: a steel frame full of pipework."""

import math

import numpy as np

from .gltf import Gltf, vector
from .images import hues
from .shapes import add_floor, boxes, surface, tube
from .space import Array, Random, X, Y, Z, centred, lattice, scaled, vectors

BAY = 12.0
STOREY = 6.0
STOREYS = 5
STRAIGHTS = 5
SIDES = 16
BEND = 3.0  # an elbow's radius, in pipe radii


def _place(gltf: Gltf, meshes: Array, x_axes: Array, y_axes: Array, z_axes: Array, origins: Array) -> Array:
    """Nodes with matrices, as CAD exporters write them."""
    matrices = np.zeros((len(origins), 4, 4))
    matrices[:, :, :3] = np.stack(np.broadcast_arrays(x_axes, y_axes, z_axes, origins), axis=1)
    matrices[:, 3, 3] = 1
    names = gltf.counts["nodes"] + np.arange(len(origins))
    template = f'{{"name":"n%d","mesh":%d,"matrix":{vector(16)}}}'
    return gltf.add_many("nodes", template, names, np.broadcast_to(meshes, len(origins)), matrices.reshape(-1, 16))


def _add_frame(gltf: Gltf, bays: int) -> None:
    section = boxes([(0, 0.5, 0), (-0.5, 0.5, 0), (0.5, 0.5, 0)], [(0.92, 1, 0.08), (0.08, 1, 0.8), (0.08, 1, 0.8)])
    beam = np.array(gltf.mesh((section.write(gltf), gltf.material(np.array([0.35, 0.4, 0.45]), 0.3, 0.6))))
    lines, floors = centred(bays + 1, BAY), np.arange(1, STOREYS + 1) * STOREY
    joists = centred(3 * bays + 1, BAY / 3)
    gltf.group(_place(gltf, beam, 0.4 * X, STOREYS * STOREY * Y, 0.4 * Z, lattice(lines, 0, lines)))
    gltf.group(_place(gltf, beam, 0.35 * Y, BAY * X, -0.3 * Z, lattice(lines[:-1], floors, lines)))
    gltf.group(_place(gltf, beam, 0.2 * Y, BAY * Z, 0.15 * X, lattice(joists, floors, lines[:-1])))


def _add_pipes(gltf: Gltf, random: Random, runs: int, reach: float) -> None:
    """Each run is straights along the axes, with elbows between them."""
    arc = np.linspace(0, np.pi / 2, 5)
    straight = surface(tube(np.array([0 * Y, Y]), 1, SIDES)).write(gltf)
    # Comes in along +X and leaves along +Y, around a corner at the origin.
    elbow = surface(tube(BEND * vectors(np.sin(arc) - 1, 1 - np.cos(arc), 0), 1, SIDES)).write(gltf)
    paints = [gltf.material(colour * 0.6 + 0.25, 0.3, 0.4) for colour in hues(random, 24)]
    meshes = np.array([[gltf.mesh((shape, paint)) for shape in (straight, elbow)] for paint in paints])
    straights, elbows = meshes[random.integers(len(paints), size=runs)].T

    low, high = np.array([-reach, 0.5, -reach]), np.array([reach, STOREYS * STOREY, reach])
    radii = random.choice([0.025, 0.04, 0.05, 0.08, 0.1, 0.2], (runs, 1))
    corners, axes = random.uniform(low, high, (runs, 3)), random.integers(3, size=runs)
    parts, before = [], None
    for _ in range(STRAIGHTS):
        lengths = np.where(axes == 1, random.uniform(2, 12, runs), random.uniform(4, min(40, reach), runs))[:, None]
        ahead = np.eye(3)[axes] * random.choice([-1, 1], (runs, 1))
        ends = corners + ahead * lengths
        ahead[((ends < low) | (ends > high)).any(axis=1)] *= -1
        across, gap = np.eye(3)[(axes + 1) % 3] * radii, BEND * radii
        span = ahead * (lengths - 2 * gap)
        parts.append(_place(gltf, straights, across, span, np.cross(across, ahead), corners + ahead * gap))
        if before is not None:
            parts.append(_place(gltf, elbows, before * radii, ahead * radii, np.cross(before, ahead) * radii, corners))
        corners, before = corners + ahead * lengths, ahead
        axes = (axes + random.integers(1, 3, runs)) % 3
    for run in np.transpose(parts):
        gltf.group(run)


def plant(random: Random, scale: float) -> Gltf:
    """20,000 long thin pipes with their elbows, among 8,000 beams"""
    gltf = Gltf()
    bays = scaled(20, math.sqrt(scale))
    reach = bays * BAY / 2
    _add_frame(gltf, bays)
    _add_pipes(gltf, random, scaled(4000, scale), reach)
    add_floor(gltf, 4 * reach, (0.3, 0.3, 0.28))
    gltf.camera((0.7 * reach, 38, reach + 22), (0.2 * reach, 12, 0.45 * reach), 1, 4 * reach + 100)
    gltf.sun(3)
    return gltf
