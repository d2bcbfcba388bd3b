"""The default picture: framing and exposure, through the command."""

import json

import numpy as np
from support import SMALL, InFolder, boxes, glb

LARGER = (*SMALL, "--size", "200x160", "--msaa", "1")


class Framing(InFolder):
    def outline(self, name, channel=3):
        """Its centre and its size, across and down, as shares of the picture."""
        covered = self.picture(name)[..., channel] > 200
        ends = np.array([np.flatnonzero(covered.any(axis))[[0, -1]] for axis in (0, 1)]) + np.array([0, 1])
        ends = ends / np.array(covered.shape[::-1])[:, None]
        return ends.mean(1), np.diff(ends).ravel()

    def transforms(self):
        return json.loads((self.out / "m.glb/transforms.json").read_text())

    def test_a_still_is_centred_and_fills_its_share_from_the_angles_asked_for(self):
        self.write("m.glb")
        for words, fill in (
            ((), 0.9),
            (("--view", "top", "--ortho"), 0.9),
            (("--azimuth=-90", "--elevation", "60", "--fill", "50%"), 0.5),
        ):
            self.batch("m.glb", *LARGER, *words)
            center, size = self.outline("out/m.glb/0000.png")
            np.testing.assert_allclose([*center, size.max()], [0.5, 0.5, fill], atol=0.015)
        back = np.array(self.transforms()["frames"][0]["transform_matrix"])[:3, 2]
        np.testing.assert_allclose(back, [-0.5, np.sqrt(0.75), 0], atol=1e-6)

    def test_views_and_frames_share_the_nearest_distance_that_holds_them_all(self):
        self.write("m.glb")

        def reach(names):
            return max((np.abs(center - 0.5) + size / 2).max() for center, size in map(self.outline, names))

        for layout in ("ring", "sphere"):
            self.batch("m.glb", *LARGER, "--views", "5", "--layout", layout)
            self.assertAlmostEqual(reach(f"out/m.glb/000{i}.png" for i in range(5)), 0.45, delta=0.012)
        for more in ((), ("--turntable",)):
            self.bindery("render", "m.glb", *LARGER, "--animation", "rise", "--fps", "4", "-o", "a.png", *more)
            self.assertAlmostEqual(reach(f"a-000{i}.png" for i in range(4)), 0.45, delta=0.012)

    def test_a_vast_ground_is_drawn_but_neither_framed_nor_normalized(self):
        ground = {"name": "lawn", "mesh": 1, "translation": [0, -1.5, 0], "scale": [900, 0.5, 900]}
        self.write("m.glb", glb(nodes=[boxes()[0]["nodes"][0], ground]))
        self.assertIn('m.glb: /nodes/1: a vast ground in "lawn"', self.batch("m.glb", *LARGER, "--normalize"))
        self.assertAlmostEqual(self.outline("out/m.glb/0000.png", channel=0)[1].max(), 0.9, delta=0.015)
        self.assertEqual(self.picture("out/m.glb/0000.png")[-1, 0].tolist(), [0, 0, 255, 255])
        self.assertAlmostEqual(self.transforms()["normalization"]["scale"], 1 / 4)
        self.assertNotIn("warning", self.batch("m.glb", "--normalize", "--frame", "all"))
        self.assertAlmostEqual(self.transforms()["normalization"]["scale"], 1 / 1800)

    def test_one_exposure_serves_all_views_and_is_recorded(self):
        lamp = {"translation": [10, 3, -8], "extensions": {"KHR_lights_punctual": {"light": 0}}}
        lights = {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 54351}]}}
        matte = {"pbrMetallicRoughness": {"metallicFactor": 0}}
        self.write("m.glb", glb(nodes=[boxes()[0]["nodes"][0], lamp], materials=[matte, matte], extensions=lights))
        # The first view is of the side that the lamp does not reach.
        words = ("m.glb", "--views", "2", "--shadows", "off")
        self.batch(*words)
        exposure = self.records()["m.glb"]["exposure"]
        self.assertIn(self.records()["m.glb"]["raster"], ("compute", "mixed", "hardware"))
        self.assertEqual(self.transforms()["exposure"], exposure)
        self.assertAlmostEqual(exposure * 54351 / 60 / np.pi, 0.9, delta=0.3)
        automatic = self.files()
        self.batch(*words, "--exposure", str(exposure))
        self.assertEqual(self.files(), automatic)
