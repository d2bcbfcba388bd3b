"""Pictures. Most are unlit, as a CPU driver takes seconds to compile each kind of material."""

import math
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import bindery
import numpy as np
from bindery import Camera, Look, Scene
from models import ORANGE, ORANGE_LINEAR, data_uri, square
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from test_scene import InFolder

PLAIN = Look(environment="none", tone_map="none")
FRONT = Camera((0, 0, 5))


class Pictures(InFolder):
    @classmethod
    def setUpClass(cls):
        cls.renderer = bindery.Renderer()

    def middle(self, scene, look=PLAIN):
        return self.renderer.render(scene, FRONT, 16, look)[8, 8].tolist()

    def test_the_one_liner_draws_what_the_command_does(self):
        model, picture = self.folder / "square.gltf", self.folder / "square.png"
        model.write_bytes(square())
        command = [os.environ["BINDERY"], "render", model, "-o", picture, "--size", "48x32"]
        subprocess.run(command, check=True, capture_output=True)
        pixels = bindery.render(model, size=(48, 32))
        self.assertEqual((pixels.shape, pixels.dtype, pixels[16, 24, 3]), ((32, 48, 4), np.uint8, 255))
        with Image.open(picture) as expected:
            assert_array_equal(pixels, expected)

    def test_a_picture_is_the_library_s_memory_and_outlives_the_next(self):
        first = self.renderer.render(square(), FRONT, 16, PLAIN)
        self.assertTrue(first.flags.writeable and first.flags.c_contiguous and not first.flags.owndata)
        self.renderer.render(Scene(), FRONT, 16, PLAIN)
        self.assertEqual((first[8, 8].tolist(), first[0, 0].tolist()), (ORANGE, [0, 0, 0, 0]))

    def test_daylight_matches_the_command(self):
        model, picture = self.folder / "square.gltf", self.folder / "sunny.png"
        model.write_bytes(square())
        options = "--size 48x48 --env sky --sun 60,30 --ground --ground-strength 0.5 --upright --white-balance 5000"
        subprocess.run([os.environ["BINDERY"], "render", model, "-o", picture, *options.split()], check=True)
        scene, ground = Scene(model), bindery.Ground(strength=0.5)
        look = Look(environment="sky", sun=np.radians([60, 30]), ground=ground, white_balance=5000)
        camera = scene.framing(upright=True, look=look)
        np.testing.assert_array_equal(self.renderer.render(scene, camera, 48, look), bindery.load_image(picture))
        self.assertLess(camera.intrinsics(48)[1, 2], 10, "the horizon is high in the picture")

    def test_tracing_matches_the_command_and_can_be_interrupted(self):
        model, picture = self.folder / "square.gltf", self.folder / "traced.png"
        model.write_bytes(square())
        options = "--size 24x24 --trace 5 --seed 3 --ground"
        subprocess.run([os.environ["BINDERY"], "render", model, "-o", picture, *options.split()], check=True)
        scene, look = Scene(model), Look(ground=True, trace=bindery.Trace(5, seed=3))
        self.renderer.render(scene, size=24, look=Look(trace=1))
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell turns it off for jobs in the background
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        with self.assertRaises(KeyboardInterrupt):
            self.renderer.render(scene, size=512, look=Look(trace=2**20))
        with Image.open(picture) as expected:
            assert_array_equal(self.renderer.render(scene, size=24, look=look), expected)
        self.assertGreater(self.renderer.stats.rays, 24 * 24 * 5)

    def test_a_section_edges_and_occlusion_match_the_command(self):
        model, picture = self.folder / "square.gltf", self.folder / "cut.png"
        model.write_bytes(square())
        options = "--eye 0,0,5 --target 0,0,0 --size 32x32 --section box=-9,-9,-9:0,9,9 --ao --edges --edge-width 4"
        command = [os.environ["BINDERY"], "render", model, "-o", picture, *options.split(), "--edge-color", "#0000ff"]
        subprocess.run(command, check=True, capture_output=True)
        section = bindery.Section.box((-9, -9, -9), (0, 9, 9))
        look = Look(section=section, edges=bindery.Edges(color="#0000ff", width=4), ambient_occlusion=True)
        pixels = self.renderer.render(model, Camera.look_at((0, 0, 5), (0, 0, 0)), 32, look)
        self.assertEqual((pixels[16, 16].tolist(), pixels[16, 20, 3]), ([0, 0, 255, 255], 0))
        with Image.open(picture) as expected:
            assert_array_equal(pixels, expected)
        with self.assertRaisesRegex(bindery.ArgumentError, "Look.edges"):
            Look(edges="yes")

    def test_edits_show_and_only_they_are_uploaded(self):
        scene = Scene(square())
        self.assertEqual(self.middle(scene), ORANGE)
        first = self.renderer.stats
        scene.set_variant("Blue")
        self.assertEqual(self.middle(scene), [0, 0, 255, 255])
        scene.set_variant(None)
        scene.set_visible(scene.find("Square"), False)
        self.assertEqual(self.middle(scene, replace(PLAIN, background="#123456")), [0x12, 0x34, 0x56, 255])
        self.assertLess(self.renderer.stats.upload_bytes, first.upload_bytes)

    def test_depth_unprojects_onto_the_mesh(self):
        camera = Camera.look_at((2, 1, 3), (0.2, 0, 0))
        frame = self.renderer.render_frame(square(), camera, (40, 24), PLAIN, outputs=["depth", "id", "normal"])
        y, x = np.nonzero(frame.id)
        self.assertGreater(len(x), 100)
        rays = np.linalg.inv(camera.intrinsics((40, 24))) @ [x + 0.5, y + 0.5, np.ones(len(x))]
        points = camera.matrix[:3, :3] @ (rays * frame.depth[y, x] * [[1], [-1], [-1]]) + camera.matrix[:3, 3:]
        assert_allclose(points[2], 0, atol=2e-3)
        self.assertTrue(0.9 < np.abs(points[:2]).max() < 1.002)
        assert_allclose(frame.normal[y, x], [(0, 0, 1)] * len(x), atol=2e-3)
        self.assertEqual((np.unique(frame.id).tolist(), frame.depth[0, 0]), ([0, 1], 0))
        self.assertRaisesRegex(bindery.ArgumentError, "asked for: depth", getattr, frame, "color")

    def test_radiance_and_albedo(self):
        look = replace(PLAIN, exposure=4)
        frame = self.renderer.render_frame(square(), FRONT, 16, look, outputs=["radiance", "albedo"])
        assert_allclose(frame.radiance[8, 8], np.multiply(ORANGE_LINEAR, (4, 4, 4, 1)), atol=2e-3)
        self.assertEqual(frame.albedo[8, 8].tolist(), ORANGE)

    def test_a_mesh_from_arrays_with_a_texture_paint_and_a_pick(self):
        scene = Scene()
        texels = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 255)]], np.uint8)
        texture = bindery.Texture(scene.add_image(texels), sampler=bindery.Sampler(mag="nearest"))
        part = bindery.MeshPart(
            np.array([(-2, -2, 0), (2, -2, 0), (2, 2, 0), (-2, 2, 0)], np.float64),
            np.array([(0, 1, 2), (0, 2, 3)], np.int64),
            uvs=[(0, 1), (1, 1), (1, 0), (0, 0)],
            colors=np.full((4, 3), (255, 255, 0), np.uint8),
            material=scene.add_material(bindery.Material(unlit=True, textures=[texture])),
        )
        node = scene.add_node(scene.add_mesh(part))
        scene.define_image("cyan", np.full((4, 4, 3), (0, 255, 255), np.uint8))
        decal = scene.add_decal(bindery.Decal("cyan", position=(0, 0, 1), depth=2))
        picture = self.renderer.render(scene, FRONT, (64, 32), PLAIN)
        assert_array_equal(picture[[4, 28]][:, [20, 44], :3], texels * [1, 1, 0])
        self.assertEqual(picture[16, 32].tolist(), [0, 255, 255, 255])
        del scene  # the renderer keeps it
        pick = self.renderer.pick(32, 16)
        self.assertEqual((pick.node, pick.decal, pick.normal), (node, decal, (0, 0, 1)))
        half_a_pixel = 5 * math.tan(0.35) / 32
        assert_allclose(pick.position, (half_a_pixel, -half_a_pixel, 0), atol=1e-3)
        self.assertIsNone(self.renderer.pick(20, 4).decal)
        self.assertIsNone(self.renderer.pick(0, 0))
        self.assertRaises(bindery.ArgumentError, self.renderer.pick, 64, 0)

    def test_a_light_follows_lambert_s_law(self):
        scene = Scene(square())
        scene.set_material(bindery.MaterialId(0), bindery.Material(metallic=0, specular=0))
        sun = bindery.Light("directional", color=(1, 0.5, 0), intensity=math.pi)
        scene.add_node(light=sun, transform=bindery.Transform(rotation=(0, 0.5, 0, math.sqrt(0.75))))  # by 60 degrees
        frame = self.renderer.render_frame(scene, FRONT, 16, replace(PLAIN, shadows=False), outputs=["radiance"])
        assert_allclose(frame.radiance[8, 8], (0.5, 0.25, 0, 1), atol=0.01)

    def test_a_pickled_look_keeps_its_panorama(self):
        look = replace(PLAIN, environment=bindery.Environment(np.full((2, 4, 3), ORANGE_LINEAR[:3])), background="sky")
        assert_allclose(self.middle(Scene(), pickle.loads(pickle.dumps(look))), ORANGE, atol=1)

    def test_particles(self):
        scene = Scene()
        green = (0, 1, 0, 1)
        scene.define_image("white", np.full((2, 2), 255, np.uint8))
        still = bindery.Emitter("white", spread=0, gravity=(0, 0, 0), size=(2, 2), first_color=green, last_color=green)
        emitter = scene.add_emitter(replace(still, count=1))
        scene.set_particle_time(0.5)
        self.assertEqual(self.middle(scene), [0, 255, 0, 255])
        scene.set_emitter(emitter, replace(still, start=1))
        self.assertEqual(self.middle(scene), [0, 0, 0, 0])

    def test_a_broken_image_gives_a_warning_and_the_factors(self):
        material = {
            "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
            "extensions": {"KHR_materials_unlit": {}},
        }
        image = {"uri": data_uri(b"\x89PNG\r\n\x1a\n", "image/png")}
        with self.assertWarnsRegex(bindery.BinderyWarning, "/images/0"):
            broken = square(materials=[material] * 2, textures=[{"source": 0}], images=[image])
            self.assertEqual(self.middle(broken), [255, 255, 255, 255])

    def test_refusals(self):
        device = self.renderer.device
        mistakes = {
            "size is 0": lambda: self.renderer.render(Scene(), size=0),
            "16384": lambda: self.renderer.render(Scene(), size=(20000, 1)),
            "outputs is 'depth'": lambda: self.renderer.render_frame(Scene(), outputs="depth"),
            "both": lambda: self.renderer.render_frame(Scene(), outputs=["color", "radiance"]),
            "raster is .fast.; expected one of auto": lambda: bindery.Renderer(device, raster="fast"),
            "no pixel": lambda: bindery.Renderer(device).pick(0, 0),
        }
        for message, mistake in mistakes.items():
            with self.subTest(message):
                self.assertRaisesRegex(bindery.ArgumentError, message, mistake)
        self.assertEqual(bindery.adapters()[0], device.adapter)

    def test_threads_share_a_renderer(self):
        def background(red):
            return self.renderer.render(square(), FRONT, 16, replace(PLAIN, background=(red, 0, 0)))[0, 0, 0]

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(background, range(12))), list(range(12)))

    def test_other_threads_run_during_a_picture(self):
        scene, go, ran = Scene(square()), threading.Event(), []
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)  # so that only a call which gives up the GIL lets the thread in
        thread = threading.Thread(target=lambda: ran.append(go.wait()))
        thread.start()
        go.set()
        for _ in range(100):
            if not ran:
                self.renderer.render(scene, FRONT, 16, PLAIN)
        self.assertEqual(ran, [True])
        thread.join()


class Processes(InFolder):
    def run_python(self, code, **variables):
        command = [sys.executable, "-B", "-W", "ignore", "-c", f"import bindery, os\n{code}"]
        return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, timeout=300)

    def test_no_driver(self):
        ended = self.run_python("bindery.Device()", VK_DRIVER_FILES="absent.json", VK_ICD_FILENAMES="absent.json")
        self.assertRegex(ended.stderr, "DeviceError: .*bindery doctor")

    def test_a_forked_child_is_refused_and_can_end(self):
        ended = self.run_python("made = bindery.Renderer()\nos.wait() if os.fork() else made.render(bindery.Scene())")
        self.assertRegex(ended.stderr, "DeviceError: this process was forked.*spawn")
        self.assertEqual(ended.returncode, 0)
