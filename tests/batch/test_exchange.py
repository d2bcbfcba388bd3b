"""Lists and camera files as other programs write them, and outputs as other programs read them."""

import json
import math
import os

import numpy as np
from PIL import Image
from support import NO_DRIVER, SMALL, InFolder, read_exr

os.environ["OPENCV_IO_ENABLE_OPENEXR"] = "1"  # read when OpenCV first meets such a file
import cv2

EYE = {"eye": [10, 1, 12], "target": [10, 1, 0]}


class Reading(InFolder):
    def test_a_list_may_have_quotes_indents_backslashes_and_any_line_ending(self):
        names = ("in/a b.glb", "in/b.glb", "in/c.glb", "in/d.glb", "in/e\\f.glb")
        for name in names:
            self.write(name)
        self.write("list.txt", b"\"in/a b.glb\"\r\n \t in/b.glb \r'in/c.glb'\nin\\d.glb\nin/e\\f.glb")
        self.batch("@list.txt")
        self.assertEqual(self.codes(), dict.fromkeys(names, "ok"))
        self.write("list.txt", "in/b.glb".encode("utf-16"))
        self.assertIn("UTF-16", self.batch("@list.txt", status=1))

    def drawn_frames(self, top, frames, *words):
        self.write("m.glb")
        self.write("c.json", json.dumps(top | {"frames": [EYE | frame for frame in frames]}).encode("utf-8-sig"))
        self.bindery("batch", "m.glb", "-o", "out", "--cameras", "c.json", *SMALL[2:], *words)
        return json.loads((self.out / "m.glb/transforms.json").read_text())["frames"]

    def test_every_way_to_state_a_lens_counts_and_a_frames_own_wins(self):
        across, down = 2 * math.atan(24 / 100), 2 * math.atan(16 / 100)
        lenses = [
            {"fl_x": 100},
            {"fl_y": 100, "fov": None},
            {"camera_angle_x": across},
            {"camera_angle_y": down},
            {"camera_angle_x": across, "camera_angle_y": down},
            {"x_fov": math.degrees(across)},
            {"fl_x": 100, "camera_model": "SIMPLE_PINHOLE", "distortion_params": [0] * 6},
        ]
        frames = self.drawn_frames({"w": 48.0, "h": 32, "fov": 90}, [*lenses, {}])
        np.testing.assert_allclose([frame["fl_y"] for frame in frames], [100] * len(lenses) + [16], rtol=1e-5)

    def test_angles_without_a_size_are_those_of_the_picture(self):
        (frame,) = self.drawn_frames({"camera_angle_x": 0.69}, [{}], "--size", "64x36")
        self.assertAlmostEqual(frame["camera_angle_x"], 0.69, 5)
        (frame,) = self.drawn_frames({"camera_angle_x": math.pi / 2, "camera_angle_y": 2 * math.atan(1 / 16)}, [{}])
        self.assertEqual((frame["w"], frame["h"], round(frame["fl_x"])), (1024, 64, 512))

    def test_what_would_be_drawn_otherwise_than_stated_is_refused(self):
        by_columns = {"transform_matrix": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 5, 1]]}
        for top, place in (
            ({"distortion_params": [0, 0, 0, 0.1]}, "/distortion_params/3"),
            ({"k4": 0.1}, "/k4"),
            ({"dist_coeffs": [0] * 11 + [0.1]}, "/dist_coeffs/11"),
            ({"is_fisheye": True}, "/is_fisheye"),
            ({"cx": 3}, "/frames/0/h"),
            ({"w": 47.5, "h": 32}, "/w"),
            ({"w": 48, "h": 32, "K": [[9, 1, 0], [0, 9, 0], [0, 0, 1]]}, "/K"),
            ({"frames": [by_columns]}, "/frames/0/transform_matrix/3/2"),
        ):
            self.write("c.json", json.dumps({"frames": [EYE]} | top).encode())
            self.assertIn(f"c.json: {place}: ", self.batch("m.glb", "--cameras", "c.json", status=1, env=NO_DRIVER))


class Writing(InFolder):
    def render(self, form, eye="10,0,12"):
        self.write("m.glb")
        view = ("--eye", eye, "--target", "10,0,0", "--aov", "depth,normal,id", "--aov-format", form)
        return self.bindery("render", "m.glb", *SMALL, "-o", "x.png", *view)

    def read(self, name, flags=cv2.IMREAD_UNCHANGED):
        return cv2.imread(str(self.folder / name), flags)

    def test_opencv_and_numpy_read_every_format_alike(self):
        for form in ("exr", "npy", "png16"):
            self.assertNotIn("warning", self.render(form))
        depth, normal, ids = (np.load(self.folder / f"x.{kind}.npy") for kind in ("depth", "normal", "id"))
        # The big box's front is at z = 1.
        np.testing.assert_allclose([depth[16, 24], depth[0, 0], *normal[16, 24]], [11, 0, 0, 0, 1], atol=1e-4)
        self.assertEqual((depth.dtype, ids.dtype, set(ids.flat)), (np.float32, np.uint32, {0, 1, 2}))

        for flags in (cv2.IMREAD_ANYDEPTH, cv2.IMREAD_UNCHANGED):  # the first is nerfstudio's
            np.testing.assert_array_equal(self.read("x.depth.exr", flags), depth)
        np.testing.assert_array_equal(read_exr(self.folder / "x.depth.exr")["Z"], depth)
        np.testing.assert_array_equal(self.read("x.normal.exr")[..., ::-1], normal)
        np.testing.assert_array_equal(self.read("x.id.exr"), ids)

        np.testing.assert_allclose(self.read("x.depth.png"), 1000 * depth, atol=0.501)
        np.testing.assert_allclose(
            (self.read("x.normal.png")[..., ::-1] / 32767.5 - 1)[ids > 0], normal[ids > 0], atol=1e-4
        )
        np.testing.assert_array_equal(self.read("x.id.png"), ids)

    def test_depth_beyond_16_bits_is_clamped_with_a_warning(self):
        self.assertIn("[clamped-depth]", self.render("png16", eye="10,0,70"))
        self.assertEqual(self.read("x.depth.png").max(), 65535)

    def test_only_pictures_are_marked_as_srgb(self):
        self.render("png16")
        for name, is_marked in (("x.png", True), ("x.depth.png", False)):
            with Image.open(self.folder / name) as image:
                self.assertEqual("srgb" in image.info, is_marked)
