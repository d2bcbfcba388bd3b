"""pyrender on the views of views.py: colour and depth, with base colour textures and a light at the camera."""

from collections.abc import Sequence
from typing import Any

import bindery
import numpy as np

from headless_pyrender import pyrender


def material_for(scene: bindery.Scene, material: bindery.Material) -> Any:
    images = [scene.image(texture.image) for texture in material.textures if texture.role == "base_color"]
    return pyrender.MetallicRoughnessMaterial(
        baseColorFactor=material.base_color,
        baseColorTexture=images[0] if images else None,
        metallicFactor=0,
        roughnessFactor=material.roughness,
        doubleSided=material.double_sided,
    )


class Peer:
    """It takes its meshes from a Bindery scene, as its own loader reads no compressed file."""

    def __init__(self, scene: bindery.Scene, size: int) -> None:
        self.scene = pyrender.Scene(bg_color=[0, 0, 0, 0], ambient_light=[0.3] * 3)
        materials = {each: material_for(scene, scene.material(each)) for each in scene.materials()}
        for node in scene.drawn_nodes():
            mesh = scene.mesh_of(node)
            primitives = [
                pyrender.Primitive(
                    part.positions,
                    part.normals,
                    texcoord_0=part.uvs,
                    indices=None if part.indices is None else np.reshape(part.indices, (-1, 3)),
                    material=materials[scene.material_of(node, index)],
                )
                for index, part in enumerate(scene.mesh(mesh) if mesh else [])
            ]
            self.scene.add(pyrender.Mesh(primitives), pose=scene.world_matrix(node))
        self.camera = self.scene.add(pyrender.PerspectiveCamera(1, znear=self.scene.scale / 1000))
        self.scene.add(pyrender.DirectionalLight(intensity=3), parent_node=self.camera)
        self.renderer = pyrender.OffscreenRenderer(size, size)

    def draw(self, cameras: Sequence[bindery.Camera]) -> None:
        for camera in cameras:
            self.camera.camera.yfov = camera.lens.yfov
            self.scene.set_pose(self.camera, camera.matrix)
            self.renderer.render(self.scene, pyrender.RenderFlags.RGBA)

    def close(self) -> None:
        self.renderer.delete()
