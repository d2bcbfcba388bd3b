"""`bindery view`, in a real window."""

import base64
import json
import struct
import unittest

import numpy as np
from desktop import DANGER, MARKER, OUTLINE, Desktop, Program, changed, count, middle_of, read_png, where

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
SIZE = (800, 560)
SIDEBAR = 224
SAVE_BUTTON = (635, 416)
OPTIONS = ("--tonemap", "none", "--env", "none", "--msaa", "1")
AWKWARD_NAME = "%s%n ## red"


def squares(**changes):
    """Three unlit squares in a row. An animation lifts the green one, and a variant makes the blue one white."""
    data = struct.pack("20f", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0.2, 0, 0, 0, 0, 0.6, 0)
    unlit = {"KHR_materials_unlit": {}}
    variant = {"KHR_materials_variants": {"mappings": [{"material": 3, "variants": [0]}]}}
    square = {"mode": 5, "attributes": {"POSITION": 0}}
    floats = {"bufferView": 0, "componentType": 5126}
    model = {
        "asset": {"version": "2.0"},
        "extensionsUsed": [*unlit, *variant],
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "%n##"}]}},
        "scenes": [{"nodes": [0, 1, 2]}],
        "nodes": [
            {"name": name, "mesh": i, "translation": [1.2 * (i - 1), 0, 0]}
            for i, name in enumerate([AWKWARD_NAME, "green", "blue"])
        ],
        "meshes": [
            {"primitives": [square | {"material": i, "extensions": variant if i == 2 else {}}]} for i in range(3)
        ],
        "materials": [
            {"pbrMetallicRoughness": {"baseColorFactor": [c // 255 for c in (*color, 255)]}, "extensions": unlit}
            for color in (RED, GREEN, BLUE, WHITE)
        ],
        "animations": [
            {
                "samplers": [{"input": 1, "output": 2}],
                "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}],
            }
        ],
        "accessors": [
            floats | {"count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
            floats | {"byteOffset": 48, "count": 2, "type": "SCALAR", "min": [0], "max": [0.2]},
            floats | {"byteOffset": 56, "count": 2, "type": "VEC3"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"uri": "data:;base64," + base64.b64encode(data).decode(), "byteLength": len(data)}],
    }
    return model | changes


def shown(picture):
    return {color for color in (RED, GREEN, BLUE, WHITE) if count(picture, color, 2) > 1000}


def is_sharp(picture):
    """A view that has just changed may be drawn smaller at first, and stretched."""
    return np.count_nonzero(picture[..., 1] - picture[..., [0, 2]].max(axis=2) > 100) == count(picture, GREEN)


def start(desktop, size, *options):
    (desktop.folder / "squares.gltf").write_text(json.dumps(squares()))
    return Program(desktop, "view", "squares.gltf", "--size", "{}x{}".format(*size), *OPTIONS, *options)


class Viewer(unittest.TestCase):
    def setUp(self):
        self.desktop = Desktop(self.addCleanup)
        self.viewer = start(self.desktop, SIZE)
        self.first = self.expect(RED, GREEN, BLUE)

    def expect(self, *colors):
        return self.viewer.until_picture(f"only {colors}", lambda picture: shown(picture) == set(colors))

    def test_moves_the_camera_and_picks_hides_and_searches(self):
        viewer, first = self.viewer, self.first
        green = middle_of(first, GREEN)
        viewer.drag(green, green + (20, 50), button=3)
        viewer.until_picture("a pan", lambda now: np.allclose(middle_of(now, GREEN), green + (20, 50), atol=2))
        viewer.press("Home")
        viewer.drag(green, green - (110, 0))
        viewer.until_picture("an orbit", lambda now: 0 < count(now, GREEN) < 0.6 * count(first, GREEN))
        viewer.press("Home")
        viewer.click(green, button=4)
        viewer.until_picture("a zoom", lambda now: count(now, GREEN) > 1.2 * count(first, GREEN))

        viewer.press("Home")
        viewer.click(green)
        marked = viewer.until_picture("a selection", lambda now: count(now[:, :-SIDEBAR], OUTLINE) > 50)
        np.testing.assert_allclose(middle_of(marked[:, :-SIDEBAR], OUTLINE), green, atol=15)
        viewer.press("Escape")
        self.expect(RED, GREEN, BLUE)
        viewer.click(middle_of(first, GREEN) + 10)
        viewer.press("h")
        self.expect(RED, BLUE)
        viewer.press("i", "Escape")
        self.expect(GREEN)
        viewer.press("u", "ctrl+f")
        viewer.type("%n ##")
        viewer.press("Return", "h")
        self.expect(GREEN, BLUE)
        viewer.close()
        self.assertEqual(viewer.until_exit(), 0)

    def test_panels_seek_and_switch_the_variant_the_binding_and_the_table(self):
        viewer = self.viewer
        green = middle_of(self.first, GREEN)
        viewer.click((545, 527))
        viewer.until_picture("the end of the timeline", lambda now: middle_of(now, GREEN)[1] < green[1] - 30)
        for place in ((765, 25), (740, 145), (740, 202)):  # "Model", and the variant
            viewer.click(place)
        model_tab = self.expect(RED, GREEN, WHITE)

        viewer.press("F3")
        viewer.move(green)
        before = viewer.until_picture("statistics", lambda now: changed(now[400:, 580:], model_tab[400:, 580:]) > 2000)
        for menu, entry in ((89, 215), (122, 202)):  # "rebuild" and "arrays"
            viewer.click((740, menu))
            viewer.click((740, entry))
            viewer.press("p")
            viewer.move(green)
            label = np.s_[menu - 10 : menu + 10, 680:760]
            viewer.until_picture("another word", lambda now, at=label: 30 < changed(now[at], before[at], 60) < 600)
        photos = [self.desktop.folder / f"bindery-{number}.png" for number in (1, 2)]
        viewer.until("screenshots", photos[1].exists)
        for photo in map(read_png, photos):
            self.assertEqual(photo.shape, (SIZE[1], SIZE[0] - 2 * SIDEBAR, 3))
            np.testing.assert_allclose(middle_of(photo, GREEN) + (SIDEBAR, 0), middle_of(before, GREEN), atol=0.1)

    def test_opens_files_and_shows_their_errors(self):
        viewer, folder = self.viewer, self.desktop.folder
        (folder / "page.glb").write_text("<html>")
        viewer.drop(folder / "page.glb")
        viewer.until_picture("an error", lambda now: count(now, DANGER, 25) > 20 and RED in shown(now))
        viewer.press("Escape")
        viewer.until_picture("no error", lambda now: count(now, DANGER, 25) == 0)
        self.assertEqual(viewer.title(), "squares.gltf - Bindery")

        (folder / "just blue.gltf").write_text(json.dumps(squares(scenes=[{"nodes": [2]}])))
        viewer.drop(folder / "just blue.gltf")
        self.expect(BLUE)
        viewer.until_title("just blue.gltf")
        viewer.press("ctrl+o")
        viewer.type("squares.gltf")
        viewer.press("Return")
        self.expect(RED, GREEN, BLUE)

    def test_draws_only_when_something_changes(self):
        viewer = self.viewer
        viewer.move((400, 100))
        pen = viewer.window.create_gc(foreground=0xFF00FF)

        def scribble_stays():
            viewer.window.fill_rectangle(pen, 300, 100, 10, 10)
            for step in range(40):
                viewer.move((400 + step, 100))
                if tuple(viewer.picture()[105, 305]) != (255, 0, 255):
                    return False
            return True

        viewer.until("a window that is not drawn over", scribble_stays)
        viewer.resize(1100, 700)
        wide = viewer.until_picture("a larger model", lambda now: count(now, GREEN) > 2 * count(self.first, GREEN))
        self.assertEqual(count(wide, (255, 0, 255)), 0)
        rows, columns = np.nonzero(np.any([(wide == color).all(axis=2) for color in (RED, GREEN, BLUE)], axis=0))
        np.testing.assert_allclose([columns.min() + columns.max(), rows.min() + rows.max()], (1100, 700), atol=20)


class Cad(unittest.TestCase):
    def test_takes_its_options_and_measures_cuts_and_adds(self):
        desktop = Desktop(self.addCleanup)
        viewer = start(desktop, SIZE, "--hide", "blue", "--view", "front", "--ortho")
        viewer.until_picture("no blue", lambda now: shown(now) == {RED, GREEN})
        viewer.press("u", "1")
        first = viewer.until_picture("all", lambda now: shown(now) == {RED, GREEN, BLUE} and is_sharp(now))

        viewer.press("m")
        for color in (RED, BLUE):
            viewer.click(middle_of(first, color))
        viewer.until_picture("a measurement", lambda now: count(now, MARKER) > 600)
        viewer.press("Escape")

        for place in ((660, 25), (610, 148)):  # "Cut" and "+ X"
            viewer.click(place)
        middle = middle_of(first, GREEN)

        def ends_at(picture, x):
            return abs(where(picture, GREEN)[:, 0].max() - x) < 4

        viewer.until_picture("half", lambda now: ends_at(now, middle[0]))
        viewer.drag(middle, middle + (25, 0))  # The plane's handle.
        viewer.until_picture("more", lambda now: ends_at(now, middle[0] + 25))
        viewer.click((700, 185))  # The slider.
        viewer.until_picture("less", lambda now: shown(now) == {RED})
        viewer.click((760, 218))  # "Delete"

        above = squares(scenes=[{"nodes": [0]}], nodes=[{"mesh": 0}, {}])
        above["nodes"][0]["translation"] = [0, 1.2, 0]
        above["meshes"][0]["primitives"][0]["material"] = 3
        (desktop.folder / "above.gltf").write_text(json.dumps(above))
        viewer.key("shift", down=True)
        viewer.drop(desktop.folder / "above.gltf")
        viewer.until_picture("both models", lambda now: shown(now) == {RED, GREEN, BLUE, WHITE})

    def test_a_screenshot_waits_for_the_trace_and_is_what_render_gives(self):
        desktop = Desktop(self.addCleanup)
        traced = ("--trace", "6", "--ground", "--view", "isometric", "--background", "#ffffff", "--tonemap", "none")
        (desktop.folder / "squares.gltf").write_text(json.dumps(squares()))
        viewer = Program(desktop, "view", "squares.gltf", "--size", "200x150", *traced)
        viewer.press("Tab", "p")
        photo = desktop.folder / "bindery-1.png"
        viewer.until("a screenshot", photo.exists)
        self.assertEqual(
            desktop.run("render", "squares.gltf", "--size", "200x150", *traced, "-o", "t.png").returncode, 0
        )
        np.testing.assert_array_equal(read_png(photo), read_png(desktop.folder / "t.png"))
        viewer.click(middle_of(read_png(photo), GREEN))
        viewer.press("h")
        viewer.until_picture("no green", lambda now: count(now, GREEN) == 0 and count(now, RED) > 0)


class SavedView(unittest.TestCase):
    def test_save_and_closing_write_files_that_draw_the_same_picture(self):
        desktop = Desktop(self.addCleanup)
        viewer = start(desktop, SIZE, "--background", "#ffffff", "--save-settings", "closed.json")
        first = viewer.until_picture("all", lambda now: shown(now) == {RED, GREEN, BLUE, WHITE})
        viewer.click(middle_of(first, RED))
        viewer.press("h", "Escape", "l")
        viewer.drag(middle_of(first, GREEN), middle_of(first, GREEN) + (30, 20))
        viewer.click(SAVE_BUTTON)
        viewer.press("p")
        photo, saved = (desktop.folder / f"bindery-1.{extension}" for extension in ("png", "json"))
        viewer.until("a screenshot and a settings file", lambda: photo.exists() and saved.exists())
        self.assertEqual(json.loads(saved.read_text())["settings"]["hide"], [AWKWARD_NAME])
        drawn = desktop.run("render", "squares.gltf", "--settings", saved, "--msaa", "1", "-o", "t.png")
        self.assertEqual(drawn.returncode, 0, drawn.stderr)
        self.assertLess(changed(read_png(photo), read_png(desktop.folder / "t.png")), 10)
        viewer.close()
        self.assertEqual(viewer.until_exit(), 0)
        self.assertEqual((desktop.folder / "closed.json").read_text(), saved.read_text())

    def test_the_lens_the_pose_and_the_variant_of_the_command_are_shown(self):
        desktop = Desktop(self.addCleanup)
        given = ("--ortho", "--fov", "30", "--animation", "0", "--time", "0.125", "--variant", "0")
        viewer = start(desktop, SIZE, *given, "--save-settings", "closed.json")
        viewer.close()
        self.assertEqual(viewer.until_exit(), 0)
        saved = json.loads((desktop.folder / "closed.json").read_text())["settings"]
        self.assertEqual([saved[name] for name in ("ortho", "fov", "time", "variant")], [True, 30, 0.125, "%n##"])


class DenseDisplay(unittest.TestCase):
    def test_everything_is_twice_the_size_and_picks_still_land(self):
        viewer = start(Desktop(self.addCleanup, dpi=192), (640, 400))
        picture = viewer.until_picture("the model", lambda now: BLUE in shown(now))
        self.assertEqual(picture.shape, (800, 1280, 3))
        sidebar = where(picture[400:401, :640], picture[400, 2], 0)
        self.assertEqual(sidebar[:, 0].max() + 1, 2 * int(0.28 * 640))
        viewer.click(middle_of(picture, BLUE))
        viewer.press("h")
        viewer.until_picture("no blue", lambda now: shown(now) == {RED, GREEN})


if __name__ == "__main__":
    unittest.main()
