"""Cameras and optical flow, against OpenCV."""

import json
import struct
import unittest

import bindery
import cv2
import numpy as np
from bindery import Camera, Look, Material, MeshPart, Scene, Transform
from models import data_uri
from numpy.testing import assert_allclose, assert_array_equal

PLAIN = Look(environment="none", tone_map="none")
SIZE = (120, 90)
K = np.array([[105.0, 0, 64.3], [0, 117.0, 40.6], [0, 0, 1]])
TURN, MOVE = np.array([2.9, 0.2, -0.15]), np.array([0.1, -0.2, 4.0])
DISTORTIONS = [None, [-0.28, 0.09, 0.004, -0.003, 0.01], [0.3, 0.1, 0, 0.002, 0, 0.2, 0.05, 0.01]]
PIXELS = np.stack(np.meshgrid(np.arange(SIZE[0]), np.arange(SIZE[1])), -1).astype(np.float32)


def calibrated(distortion, move=MOVE):
    extrinsics = np.column_stack([cv2.Rodrigues(TURN)[0], move])
    return Camera.from_intrinsics(K[0, 0], K[1, 1], K[0, 2], K[1, 2], SIZE, extrinsics, distortion)


def project(points, distortion, move=MOVE):
    terms = None if distortion is None else np.array(distortion, float)
    return cv2.projectPoints(np.array(points, float), TURN, move, K, terms)[0][:, 0]


def bending_strip():
    """A strip in the plane z = 0, with colours that vary smoothly. In a second a joint turns and a morph widens it."""
    points = np.array([(x, y, 0) for y in np.linspace(-1, 1, 9) for x in (-0.6, 0.6)], np.float32)
    upper = (points[:, 1:2] + 1) / 2
    parts = {
        "VEC3": [points, np.hstack([points[:, :1] + 0.7, upper, upper * 0]) / 1.3, points * (0.2, 0, 0)],
        "VEC4": [np.hstack([1 - upper, upper, upper * 0, upper * 0]), [(0, 0, 0, 1), (0, 0, 0.1, 0.995)]],
        "SCALAR": [[0, 1]],
    }
    content, accessors = struct.pack("<4B", 0, 1, 0, 0) * len(points), []
    for kind, arrays in parts.items():
        for array in arrays:
            place = {"bufferView": 0, "byteOffset": len(content)}
            accessors.append(place | {"componentType": 5126, "type": kind, "count": len(array)})
            content += np.asarray(array, np.float32).tobytes()
    accessors.append({"bufferView": 0, "componentType": 5121, "type": "VEC4", "count": len(points)})
    attributes = {"POSITION": 0, "COLOR_0": 1, "WEIGHTS_0": 3, "JOINTS_0": 6}
    channels = [(2, "rotation", 4), (0, "weights", 5)]
    gltf = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0, "skin": 0}, {}, {}],
        "skins": [{"joints": [1, 2]}],
        "materials": [{"doubleSided": True, "extensions": {"KHR_materials_unlit": {}}}],
        "meshes": [
            {"primitives": [{"attributes": attributes, "mode": 5, "material": 0, "targets": [{"POSITION": 2}]}]}
        ],
        "animations": [
            {
                "samplers": [{"input": 5, "output": output} for _, _, output in channels],
                "channels": [
                    {"sampler": i, "target": {"node": node, "path": path}} for i, (node, path, _) in enumerate(channels)
                ],
            }
        ],
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": len(content)}],
        "buffers": [{"byteLength": len(content), "uri": data_uri(content)}],
    }
    return json.dumps(gltf).encode()


class Calibration(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.renderer = bindery.Renderer()

    def wall(self):
        """It fills the view, and is black but for a Gaussian spot at each of the points that it returns."""
        scene = Scene()
        spots = [(x, y, 0) for x in (-1.6, 0.1, 1.3) for y in (-0.9, 0.7)]
        across = (np.arange(600) + 0.5) / 100 - 3
        levels = sum(np.exp(-((across[None] - x) ** 2 + (across[:, None] - y) ** 2) / 0.006) for x, y, _ in spots)
        texture = bindery.Texture(scene.add_image(np.uint8(255 * levels ** (1 / 2.2) + 0.5)), "base_color")
        material = scene.add_material(Material(unlit=True, double_sided=True, textures=[texture]))
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
        square = np.pad(6 * corners - 3, [(0, 0), (0, 1)])
        node = scene.add_node(scene.add_mesh(MeshPart(square, [0, 1, 2, 0, 2, 3], uvs=corners, material=material)))
        return scene, node, spots

    def assert_spots_land(self, radiance, spots, distortion):
        for expected in project(spots, distortion):
            weights = radiance[..., 0] * (np.linalg.norm(PIXELS - expected, axis=-1) < 7)
            assert_allclose(np.tensordot(weights, PIXELS) / weights.sum(), expected, atol=0.05)

    def test_a_camera_gives_its_calibration_back(self):
        camera = calibrated(DISTORTIONS[1])
        assert_allclose(camera.intrinsics(SIZE, "opencv"), K, atol=1e-4)
        assert_allclose(camera.extrinsics[:3], np.column_stack([cv2.Rodrigues(TURN)[0], MOVE]), atol=1e-6)
        self.assertRaisesRegex(bindery.ArgumentError, "focal lengths", Camera.from_intrinsics, 0, 1, 2, 3, SIZE)
        self.assertRaisesRegex(
            bindery.ArgumentError, "no scale", Camera.from_intrinsics, 1, 1, 2, 3, SIZE, 2 * np.eye(4)
        )
        self.assertRaisesRegex(bindery.ArgumentError, "4, 5 or 8", calibrated, [0.1])

    def test_points_land_where_opencv_projects_them_in_every_output(self):
        scene, _, spots = self.wall()
        cameras = [calibrated(distortion) for distortion in DISTORTIONS]
        outputs = ["radiance", "depth", "position", "camera_normal"]
        views = self.renderer.render_views(scene, cameras, SIZE, PLAIN, outputs)
        for frame, distortion in zip(views, DISTORTIONS, strict=True):
            self.assert_spots_land(frame.radiance, spots, distortion)
            seen = cv2.erode(np.uint8(frame.depth > 0), np.ones((3, 3)), borderValue=0) > 0
            self.assertGreater(seen.mean(), 0.8)
            assert_allclose(project(frame.position[seen], distortion), PIXELS[seen], atol=0.02)
            assert_allclose(frame.position[seen][:, 2], 0, atol=1e-3)
            ahead = frame.position[seen] @ frame.camera.extrinsics[2, :3] + MOVE[2]
            assert_allclose(frame.depth[seen], ahead, rtol=1e-5)
            assert_allclose(frame.camera_normal[45, 60], frame.camera.matrix[2, :3], atol=1e-4)
            alone = self.renderer.render_frame(scene, frame.camera, SIZE, PLAIN, outputs=outputs)
            assert_allclose(alone.position, frame.position, atol=1e-5)
            assert_allclose(self.renderer.pick(20, 30).position, frame.position[30, 20], atol=0.03)

    def test_the_tracer_has_the_same_lens(self):
        scene, _, spots = self.wall()
        look = Look(environment="none", trace=bindery.Trace(16, denoise=False))
        views = self.renderer.render_views(
            scene, [calibrated(each) for each in DISTORTIONS[:2]], SIZE, look, ["radiance"]
        )
        for radiance, distortion in zip(views.radiance, DISTORTIONS, strict=False):
            self.assert_spots_land(radiance, spots, distortion)

    def test_flow_follows_cameras_and_nodes(self):
        scene, node, _ = self.wall()
        moves = [MOVE + step * np.array([0.05, 0.02, -0.1]) for step in range(120)]
        moves = [moves[i % 3] for i in range(len(moves))]
        shifts = np.array([[(0.02 * (i % 5), 0, 0)] for i in range(len(moves))])
        for distortion, count in [(None, 120), (DISTORTIONS[1], 3)]:
            cameras = [calibrated(distortion, move) for move in moves[:count]]
            poses = {"nodes": [node], "transforms": shifts[:count]}
            views = self.renderer.render_views(scene, cameras, SIZE, PLAIN, ["position", "flow", "id"], **poses)
            # 120 views are two batches.
            for i in {0, 1, count // 2 - 1, count - 2}:
                seen = cv2.erode(np.uint8(views.id[i] > 0), np.ones((3, 3))) > 0
                later = views.position[i][seen] + shifts[i + 1] - shifts[i]
                assert_allclose((PIXELS + views.flow[i])[seen], project(later, distortion, moves[i + 1]), atol=0.03)
            assert_array_equal(views.flow[-1], 0)
        self.assertEqual(scene.transform(node), Transform())

    def test_warping_by_the_flow_of_a_skin_and_a_morph_gives_the_next_frame(self):
        scene = Scene(bending_strip())
        cameras = [calibrated(None)] * 3
        outputs = ["radiance", "flow", "id"]
        views = self.renderer.render_views(
            scene, cameras, SIZE, PLAIN, outputs, before_view=lambda view: scene.animate(0, view / 2)
        )
        for i in range(2):
            inside = cv2.erode(np.uint8(views.id[i] > 0), np.ones((5, 5))) > 0
            warped = cv2.remap(views.radiance[i + 1], PIXELS + views.flow[i], None, cv2.INTER_LINEAR)
            self.assertGreater(np.abs(views.radiance[i + 1] - views.radiance[i])[inside].max(), 0.05)
            assert_allclose(warped[inside], views.radiance[i][inside], atol=0.003)

        def grow(_):
            scene.add_node(scene.mesh_of(bindery.NodeId(0)))

        with self.assertRaisesRegex(bindery.ArgumentError, "the same meshes"):
            self.renderer.render_views(scene, cameras, SIZE, PLAIN, outputs, before_view=grow)
        self.assertRaisesRegex(
            bindery.ArgumentError, "one view to the next", self.renderer.render_frame, scene, outputs=["flow"]
        )
