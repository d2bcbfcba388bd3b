"""What the pictures show, and whether the cameras written with them are true."""

import json

import numpy as np
from PIL import Image, ImageSequence
from support import BOXES, CENTER, NO_DRIVER, SIDE, SMALL, InFolder, read_exr

AOVS = ("--aov", "depth,normal,albedo,id")


class Views(InFolder):
    def setUp(self):
        super().setUp()
        self.write("m.glb")
        self.model = self.out / "m.glb"

    def frames(self):
        return json.loads((self.model / "transforms.json").read_text())["frames"]

    def eyes(self):
        return np.array([frame["transform_matrix"] for frame in self.frames()])[:, :3, 3]

    def check_surfaces(self, center=(0, 0, 0), scale=1):
        """Unprojects each depth picture as nerfstudio would, and finds every point on a face of the box of its id."""
        names = json.loads((self.model / "id.json").read_text())["names"]
        self.assertEqual(names, {"1": "big", "2": "smäll"})
        for frame in self.frames():
            depth = read_exr(self.model / frame["depth_file_path"])["Z"]
            ids = read_exr(self.model / frame["id_file_path"])["Y"]
            normals = np.stack([read_exr(self.model / frame["normal_file_path"])[name] for name in "RGB"], -1)
            albedo = self.picture(self.model / frame["albedo_file_path"])
            self.assertEqual((ids.dtype, ids.shape), (np.uint32, (frame["h"], frame["w"])))
            np.testing.assert_array_equal(depth > 0, ids > 0)
            self.assertGreater(np.count_nonzero(ids), 50)
            self.assertLess(np.count_nonzero(ids[[0, -1]]) + np.count_nonzero(ids[:, [0, -1]]), 3, "it is cut off")

            y, x = np.indices(depth.shape) + 0.5
            reach = 1 if frame["camera_model"] == "ORTHOPHOTO" else depth
            right, up = (x - frame["cx"]) / frame["fl_x"] * reach, (frame["cy"] - y) / frame["fl_y"] * reach
            points = np.stack([right, up, -depth, np.ones_like(x)], -1) @ np.array(frame["transform_matrix"]).T
            for index, (_, middle, half, color) in enumerate(BOXES):
                shown = ids == index + 1
                local = (points[shown, :3] / scale + center - middle) / half
                np.testing.assert_allclose(np.abs(local).max(-1), 1, atol=0.01)
                np.testing.assert_allclose((local * normals[shown]).sum(-1), 1, atol=0.01)
                self.assertTrue((albedo[shown, :3] == color).all())

    def test_a_ring_starts_at_the_front_and_its_depth_lands_on_the_mesh(self):
        self.batch("m.glb", "--views", "4", "--elevation", "30", *AOVS)
        self.check_surfaces()
        away = self.eyes() - CENTER
        level = np.sqrt(0.75)
        expected = [(0, 0.5, level), (level, 0.5, 0), (0, 0.5, -level), (-level, 0.5, 0)]
        np.testing.assert_allclose(away / np.linalg.norm(away[0]), expected, atol=1e-6)
        self.assertEqual(sorted(self.records()["m.glb"]["outputs"]), sorted(self.files()))

    def test_upright_views_record_their_principal_point_and_can_be_read_back(self):
        self.batch("m.glb", "--views", "3", "--upright", *AOVS)
        self.check_surfaces()
        first = self.frames()
        for frame in first:
            self.assertAlmostEqual(frame["transform_matrix"][1][1], 1, places=6)
            self.assertLess(frame["cy"], frame["h"] / 4)
        self.write("c.json", (self.model / "transforms.json").read_bytes())
        self.batch("m.glb", "--cameras", "c.json", *AOVS)
        self.check_surfaces()
        np.testing.assert_allclose(
            [frame["cy"] for frame in self.frames()], [frame["cy"] for frame in first], atol=1e-4
        )

    def test_a_sphere_follows_its_seed_and_its_cameras_can_be_read_back(self):
        sphere = ("m.glb", "--views", "40", "--layout", "sphere", "--normalize")
        self.batch(*sphere, "--seed", "1")
        other = self.eyes()
        self.batch(*sphere, *AOVS)
        self.check_surfaces(CENTER, 1 / SIDE)
        eyes = self.eyes()
        np.testing.assert_allclose(np.linalg.norm(eyes, axis=1), np.linalg.norm(eyes[0]))
        self.assertGreaterEqual(len(np.unique(eyes > 0, axis=0)), 7)
        self.assertGreater(np.abs(eyes - other).mean(), 0.5)

        before = self.picture(self.model / "0039.png")
        self.write("cameras.json", (self.model / "transforms.json").read_bytes())
        self.bindery("batch", "m.glb", "-o", "out", "--cameras", "cameras.json", "--normalize", *SMALL[2:])
        np.testing.assert_allclose(self.eyes(), eyes, atol=1e-9)
        self.assertLess((self.picture(self.model / "0039.png") != before).mean(), 0.002)

    def test_cameras_may_be_aimed_or_orthographic_in_any_binding_mode(self):
        flat = {"eye": [9, 5, 20], "camera_model": "ORTHOPHOTO", "fl_y": 5}
        cameras = {"target": [10, 1, 0], "w": 48, "h": 32, "frames": [{"eye": [20, 4, 6], "fov": 35}, flat]}
        self.write("cameras.json", json.dumps(cameras).encode())
        self.batch("m.glb", "--cameras", "cameras.json", "--binding", "instanced", *AOVS)
        self.check_surfaces()
        np.testing.assert_allclose(self.eyes(), [[20, 4, 6], [9, 5, 20]])
        np.testing.assert_allclose([f["fl_y"] for f in self.frames()], [16 / np.tan(np.radians(17.5)), 5], rtol=1e-6)

    def test_a_camera_that_cannot_be_drawn_is_refused(self):
        eye = {"eye": [0, 0, 1]}
        for cameras, place in (
            ({}, "/frames"),
            ({"frames": [eye, {"eye": [1, 2]}]}, "/frames/1/eye"),
            ({"frames": [{"eye": [0, 0, 0]}]}, "/frames/0"),
            ({"frames": [{"transform_matrix": np.diag([2, 2, 2, 1]).tolist()}]}, "/frames/0/transform_matrix"),
            ({"frames": [eye], "k4": 0.1}, "/k4"),
            ({"frames": [eye], "w": 64, "h": 64, "cx": "left"}, "/cx"),
            ({"frames": [eye], "fl_y": 50}, "/frames/0/h"),
            ({"frames": [eye], "camera_model": "OPENCV_FISHEYE"}, "/camera_model"),
        ):
            self.write("c.json", json.dumps(cameras).encode())
            self.assertIn(f"c.json: {place}: ", self.batch("m.glb", "--cameras", "c.json", status=1, env=NO_DRIVER))

    def test_batch_and_render_write_the_same_files_in_every_format(self):
        options = ("--exposure", "4", "--aov", "depth,id")
        for extension in ("png", "jpg", "webp", "exr"):
            self.batch("m.glb", "--format", extension, *options)
            self.bindery("render", "m.glb", "-o", f"r.{extension}", *SMALL, *options)
            pairs = {f"0000.{name}": f"r.{name}" for name in (extension, "depth.exr", "id.exr")} | {
                "id.json": "r.id.json"
            }
            self.assertEqual({path.name for path in self.model.iterdir()}, {*pairs, "transforms.json"})
            for ours, theirs in pairs.items():
                self.assertEqual((self.model / ours).read_bytes(), (self.folder / theirs).read_bytes())
        png = self.picture("r.png")
        for name, kind in (("r.jpg", "JPEG"), ("r.webp", "WEBP")):
            with Image.open(self.folder / name) as image:
                self.assertEqual(image.format, kind)
            self.assertLess(np.abs(self.picture(name).astype(int) - png)[png[..., 3] == 255].mean(), 16)
        light = read_exr(self.folder / "r.exr")
        np.testing.assert_allclose(light["A"], png[..., 3] / 255, atol=0.01)
        self.assertEqual(light["R"].max(), 4)

    def test_a_turntable_is_the_ring_as_frames_or_as_an_animation(self):
        self.batch("m.glb", "--views", "3")
        turntable = ("render", "m.glb", *SMALL, "--turntable", "--frames", "3", "--fps", "5", "--quality", "100")
        self.bindery(*turntable, "-o", "t_##.png")
        self.bindery(*turntable, "-o", "t.webp")
        with Image.open(self.folder / "t.webp") as animation:
            self.assertEqual(animation.n_frames, 3)
            for i, frame in enumerate(ImageSequence.Iterator(animation)):
                expected = self.picture(self.model / f"000{i}.png")
                np.testing.assert_array_equal(self.picture(f"t_0{i}.png"), expected)
                np.testing.assert_array_equal(np.asarray(frame.convert("RGBA")), expected)
                self.assertEqual(frame.info["duration"], 200)

    def test_an_animation_stays_in_the_picture(self):
        self.bindery("render", "m.glb", *SMALL, "--animation", "rise", "--fps", "4", "--aov", "id", "-o", "a.png")
        self.assertEqual(sorted(path.name for path in self.folder.glob("a*.png")), [f"a-000{i}.png" for i in range(4)])
        heights = [np.nonzero(read_exr(self.folder / f"a-000{i}.id.exr")["Y"] == 2)[0] for i in range(4)]
        self.assertTrue((np.diff([rows.mean() for rows in heights]) < -3).all())
        self.assertGreater(heights[-1].min(), 0)
        self.assertIn(
            "--turntable, --keyframe or --animation", self.bindery("render", "--frames", "9", "-o", "a.png", status=2)
        )
