"""Plans, legends and scales of a small building."""

import files
import numpy as np
from converting import Converting

PLAN = ("--view", "top", "--ortho", "--scale", "20", "--target", "2,0,-1", "--style", "hidden-line")
# Those of the first three values.
COLORS = [(54, 116, 196), (240, 140, 40), (70, 160, 80)]


class Drawings(Converting):
    def draw(self, *words):
        self.write("house.ifc", files.ifc())
        self.bindery(
            "render", "house.ifc", "-o", "out.png", "--size", "240x120", "--env", "none", *words, env=self.environment
        )
        return self.picture("out.png")

    def test_a_plan_has_filled_walls_at_its_scale(self):
        picture = self.draw(
            *PLAN,
            "--only",
            "IfcWall*",
            "--hide",
            "IfcDoor",
            "--section",
            "y=1",
            "--cap-color",
            "#000000",
            "--edge-width",
            "0.5",
        )
        # The wall is 4 m by 0.2 m, less a doorway of 1 m.
        self.assertAlmostEqual(picture[..., 3].sum() / 255 / 20**2, 3 * 0.2, delta=0.1)
        self.assertEqual(picture[78, [90, 120, 150]].tolist(), [[0, 0, 0, 255], [0, 0, 0, 0], [0, 0, 0, 255]])

    def test_a_scale_bar_has_a_round_length(self):
        bar = self.draw(*PLAN, "--scale-bar")[107:, :70]
        self.assertEqual(((bar[..., :3] == (30, 32, 36)).all(axis=2) & (bar[..., 3] == 255)).sum(axis=1).max(), 2 * 20)

    def test_a_legend_lists_the_colours_beside_the_model(self):
        words = ("--color-by", "class", "--style", "hidden-line", "--view", "back", "--ortho")
        picture = self.draw(*words)
        model, legend = picture[:, :172], picture[:, 172:]
        for color in COLORS:
            self.assertGreater((model[..., :3] == color).all(axis=2).sum(), 100)
            self.assertEqual((legend[..., :3] == color).all(axis=2).sum(), 9 * 9)
        self.assertFalse(self.draw(*words, "--no-legend")[:, 230:, 3].any())

    def test_a_hidden_space_can_be_shown(self):
        words = ("--only", "IfcSpace", "--view", "top", "--ortho", "--scale", "10", "--style", "hidden-line")
        self.assertFalse(self.draw(*words)[..., 3].any())
        np.testing.assert_allclose((self.draw(*words, "--show", "IfcSpace")[..., 3] > 0).sum(), 40 * 100, rtol=0.1)
