"""Builds a landscape from NumPy arrays, paints an emoji on it, and saves its picture and its depth."""

import bindery
import numpy as np

SIDE = 128

x, z = np.meshgrid(np.linspace(-3, 3, SIDE), np.linspace(-3, 3, SIDE))
y = 0.3 * np.sin(2 * x) * np.cos(1.5 * z)
normals = np.dstack([-np.gradient(y, x[0], axis=1), np.ones_like(y), -np.gradient(y, z[:, 0], axis=0)])
corners = np.arange(SIDE * SIDE).reshape(SIDE, SIDE)[:-1, :-1].reshape(-1, 1)

scene = bindery.Scene()
ground = bindery.MeshPart(
    np.dstack([x, y, z]).reshape(-1, 3),
    (corners + [0, SIDE, 1, 1, SIDE, SIDE + 1]).reshape(-1, 3),
    normals=(normals / np.linalg.norm(normals, axis=2, keepdims=True)).reshape(-1, 3),
    material=scene.add_material(bindery.Material(base_color=(0.1, 0.3, 0.6, 1), metallic=0, roughness=0.3)),
)
scene.add_node(scene.add_mesh(ground))
scene.add_decal(
    bindery.Decal("emoji:🦊", position=(0, 1, 0), direction=(0, -1, 0), up=(0, 0, -1), size=(3, 3), depth=2)
)

camera = bindery.Camera.look_at(eye=(2, 6, 7), target=(0, -0.5, 0))
frame = bindery.Renderer().render_frame(scene, camera, (640, 400), bindery.Look(background="#ffffff"))
bindery.save_image("landscape.png", frame.color)
np.save("landscape.depth.npy", frame.depth)
