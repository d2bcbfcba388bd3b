"""Runs the examples in FOLDER, built on the implementation WEBGPU, and checks their pictures against their aims."""

import math
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

PROGRAMS = Path(sys.argv.pop(1)).resolve()
WEBGPU = sys.argv.pop(1)
SIZE = 512


class Examples(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, name, *options):
        command = [PROGRAMS / f"example_{name}", *options]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def costs(self, done):
        """For each picture: draws, groups set, groups created and bytes uploaded in a steady frame."""
        self.assertEqual(done.returncode, 0, done.stderr)
        lines = [line.split(":") for line in done.stdout.splitlines()]
        return {name: [int(number) for number in re.findall(r"\d+", rest)] for name, rest in lines}

    def picture(self, name):
        with Image.open(self.folder / f"{name}.ppm") as image:
            return np.asarray(image, float)

    def test_bindless_draws_what_bindful_does_with_fewer_groups(self):
        for options in [[], ["--core"]]:
            costs = self.costs(self.start("bindless", *options))
            self.assertEqual(costs["bindful"][:3], [25, 50, 0])
            self.assertEqual(costs["bindless-group"][:3], [25, 26, 0])
            self.assertEqual(costs.get("bindless-immediates"), None if options else [25, 1, 0, 0])
            bindful = self.picture("bindful")
            for name in costs:
                error = np.mean((self.picture(name) - bindful) ** 2)
                self.assertLess(error, 255**2 * 10 ** (-42 / 10), f"{name} is below 42 dB")
            # Light and checks scale all channels alike, so their ratios tell which texture a gem has.
            for row, column in np.ndindex(5, 5):
                y, x = (round(SIZE * (index + 0.5) / 5) for index in (row, column))
                color = bindful[y - 15 : y + 15, x - 15 : x + 15].mean(axis=(0, 1))
                np.testing.assert_allclose(color * 160 / color[2], [55 + 50 * column, 55 + 50 * row, 160], atol=5)

    def test_particles_keep_to_their_orbits(self):
        self.assertEqual(self.costs(self.start("particles", "--core")), {"particles": [2, 1, 0, 0]})
        lit = self.picture("particles").any(axis=2)
        down, right = (np.indices(lit.shape) + 0.5) / SIZE * 2 - 1
        radius = np.hypot(right, down)
        speed, seconds = 0.5, 3
        start = np.arctan2(-down, right) - speed * seconds / radius
        from_bar = abs((start + np.pi / 2) % np.pi - np.pi / 2)
        self.assertFalse(lit[(from_bar > 0.45) | (radius < 0.19) | (radius > 0.96)].any())
        self.assertGreater(lit[(from_bar < 0.25) & (radius > 0.2) & (radius < 0.95)].mean(), 0.25)

    def test_heterogeneous_plots_each_buffer_in_its_own_texture(self):
        if WEBGPU == "dawn":
            self.skipTest("Dawn has no heterogeneous table")
        self.assertEqual(self.costs(self.start("heterogeneous")), {"heterogeneous": [1, 1, 0, 0]})
        side = SIZE // 4
        bars = self.picture("heterogeneous")[..., 0] > 128
        for n, chart in enumerate(bars.reshape(4, side, 4, side).swapaxes(1, 2).reshape(-1, side, side), 2):
            heights = [chart[:, int((k + 0.5) / (n + 1) * side)].sum() for k in range(n + 1)]
            expected = [0.9 * side * math.comb(n, k) / math.comb(n, n // 2) for k in range(n + 1)]
            np.testing.assert_allclose(heights, expected, atol=0.51)

    def test_heterogeneous_says_what_a_core_device_lacks(self):
        done = self.start("heterogeneous", "--core")
        self.assertEqual(done.returncode, 1)
        self.assertIn("Capabilities::heterogeneous_table", done.stderr)


unittest.main()
