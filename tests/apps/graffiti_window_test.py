"""`bindery graffiti`, in a real window."""

import json
import unittest
import zipfile

import numpy as np
from desktop import MARKER, Desktop, Program, changed, count, read_png
from PIL import Image

OPTIONS = ("--size", "480x300", "--msaa", "1")
# Two places on the white canvas, and one on the ceiling.
LEFT, RIGHT, AWAY = (235, 150), (290, 150), (20, 20)


def around(picture, place, reach=5):
    return picture[place[1] - reach : place[1] + reach, place[0] - reach : place[0] + reach]


def is_green(picture, place):
    red, green, blue = around(picture, place).mean(axis=(0, 1))
    return green > red + 12 and green > blue + 30


class Graffiti(unittest.TestCase):
    def setUp(self):
        self.desktop = Desktop(self.addCleanup)

    def start(self, *arguments):
        """With the panels hidden, and the eraser, which shows no preview, in hand. Returns the picture."""
        self.game = Program(self.desktop, "graffiti", *arguments, *OPTIONS)
        self.game.press("3", "Tab")
        self.game.move(AWAY)
        return self.game.until_picture("no panels", lambda now: now[20, 16].min() > 60 and now[280, 240].max() > 60)

    def decals(self, name):
        return json.loads((self.desktop.folder / name).read_text())["decals"]

    def test_opens_an_archive_and_saves_beside_it_with_a_copy_of_its_picture(self):
        folder = self.desktop.folder
        decal = {"image": "a/green.png", "position": [0, 2, -7], "direction": [0, 0, -1], "size": [6, 3], "depth": 2}
        with zipfile.ZipFile(folder / "wall.zip", "w") as archive:
            painting = {"version": 1, "model": "builtin:gallery", "decals": [decal]}
            archive.writestr("wall/painting.json", json.dumps(painting))
            with archive.open("wall/a/green.png", "w") as picture:
                Image.new("RGB", (2, 2), "lime").save(picture, "PNG")
        saved = (folder / "wall.zip").read_bytes()
        self.assertTrue(is_green(self.start("--decals", "wall.zip"), RIGHT))
        self.game.press("ctrl+s")
        self.game.type("mural")
        self.game.press("Return")
        self.game.until_title("mural.json - 1 decal")
        self.assertEqual((folder / "wall.zip").read_bytes(), saved)
        self.assertEqual(read_png(folder / self.decals("mural.json")[0]["image"]).tolist(), [[[0, 255, 0]] * 2] * 2)

    def test_paints_erases_saves_reopens_and_render_shows_the_same_walls(self):
        blank = self.start()
        game = self.game
        game.press("x")
        game.type("green square")
        game.press("Return")
        game.move(LEFT)
        game.until_picture("a preview", lambda now: is_green(now, LEFT))
        self.assertTrue(game.title().startswith("gallery - 0 decals"))
        game.click(LEFT)
        game.press("2")
        game.click(RIGHT)
        game.until_title("*gallery - 2 decals")
        game.until_picture("a splat", lambda now: changed(around(now, RIGHT, 2), around(blank, RIGHT, 2), 40) == 16)

        game.press("3")
        game.move(LEFT)
        game.until_picture("a highlight", lambda now: count(now, MARKER) > 30 and not is_green(now, LEFT))
        game.click(LEFT)
        game.until_picture("a clean wall", lambda now: changed(around(now, LEFT), around(blank, LEFT)) == 0)
        game.move(AWAY)
        game.press("ctrl+z")
        game.until_picture("the square again", lambda now: is_green(now, LEFT))
        game.press("ctrl+y")
        game.until_title("*gallery - 1 decal")
        game.press("ctrl+z", "ctrl+s")
        game.type("mural")
        game.press("Return")
        game.until_title("mural.json - 2 decals")
        square, splat = self.decals("mural.json")
        self.assertEqual(square["image"], "emoji:🟩")
        self.assertRegex(splat["image"], r"^splat:\d+$")

        rendered = self.desktop.run("render", "--decals", "mural.json", "-o", "walls.png", *OPTIONS)
        self.assertEqual(rendered.returncode, 0, rendered.stderr)
        walls = read_png(self.desktop.folder / "walls.png")
        self.assertGreater(changed(walls, blank), 400)
        game.until_picture("what `render` drew", lambda now: changed(now, walls) < 20)
        game.close()
        self.assertEqual(game.until_exit(), 0)
        self.assertLess(changed(self.start("--decals", "mural.json"), walls), 20)

    def test_walks_and_loses_nothing_to_a_crash_or_a_quit(self):
        blank = self.start()
        game = self.game
        game.press("1")
        game.click(LEFT)
        game.until("a recovery copy", lambda: list(self.desktop.folder.glob("state/**/unsaved-*.json")))
        game.process.kill()
        game.until_exit()

        self.assertGreater(changed(around(self.start(), LEFT), around(blank, LEFT), 40), 50)
        game = self.game
        self.assertTrue(game.title().startswith("*gallery - 1 decal"))
        game.key("w", down=True)
        game.until_picture("a step forward", lambda now: changed(now[200:], blank[200:]) > 10000)
        game.key("w", down=False)
        game.close()
        game.until_picture("a question", lambda now: np.median(now[:60]) < 0.7 * np.median(blank[:60]))
        game.press("Escape", "ctrl+q", "Return", "Return")
        self.assertEqual(game.until_exit(), 0)
        self.assertEqual(len(self.decals("graffiti.json")), 1)
        self.assertEqual(list(self.desktop.folder.glob("state/**/unsaved-*")), [])


if __name__ == "__main__":
    unittest.main()
