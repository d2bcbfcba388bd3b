"""Calls for many views, their labels, and the files of both."""

import contextlib
import io
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import bindery
import numpy as np
from bindery import Camera, Lens, Look, Material, Scene, Transform
from models import ORANGE, square
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from pycocotools import mask as coco_mask
from pycocotools.coco import COCO
from test_scene import InFolder

PLAIN = Look(environment="none", tone_map="none")
SIZE = (40, 30)
# At z = 0 a unit is 8 pixels, and the origin is at the picture's middle.
AHEAD = Camera.from_intrinsics(80, 80, 19.5, 14.5, SIZE, [[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, 10]])


def two_squares():
    """Each is 16 pixels a side. The second hides a quarter of the first."""
    scene = Scene()
    far = scene.add_model(square(), name="far")
    near = scene.add_model(square(), Transform((1, -1, 0.001)), name="near")
    return scene, scene.root(far), scene.root(near)


class WithRenderer(InFolder):
    @classmethod
    def setUpClass(cls):
        cls.renderer = bindery.Renderer(samples=1)


class ManyViews(WithRenderer):
    def test_cameras_and_poses_come_in_several_forms(self):
        scene, far, near = two_squares()
        rows = np.array([[(-1, 0, 0), (1, 0, 0)], [(0, 0.5, 0), (0, 0, 0)]], float)
        matrices = np.tile(np.eye(4), (2, 2, 1, 1))
        matrices[..., :3, 3] = rows
        posed = {"nodes": [far, near], "visible": [[True, True], [True, False]], "outputs": ["object"]}
        first = self.renderer.render_views(scene, [AHEAD] * 2, SIZE, PLAIN, transforms=rows, **posed)
        cameras = np.stack([AHEAD.matrix] * 2)
        second = self.renderer.render_views(scene, cameras, SIZE, PLAIN, lens=AHEAD.lens, transforms=matrices, **posed)
        expected = np.zeros((2, 30, 40))
        expected[0, 7:23, 4:20], expected[0, 7:23, 20:36], expected[1, 3:19, 12:28] = 1, 2, 1
        assert_array_equal(first.object, expected)
        assert_array_equal(second.object, expected)
        assert_allclose(second[1].camera.position, AHEAD.position)

    def test_it_fills_the_callers_arrays_and_may_return_early(self):
        scene, _, near = two_squares()
        mine = {"color": np.zeros((3, 30, 40, 4), np.uint8)}
        first = self.renderer.render_views(scene, [AHEAD] * 3, SIZE, PLAIN, out=mine, wait=False)
        scene.remove(near)
        second = self.renderer.render_views(scene, [AHEAD] * 3, SIZE, PLAIN, wait=False)
        self.assertTrue(first.ready)
        self.assertTrue(np.shares_memory(np.from_dlpack(first.color), mine["color"]))
        assert_array_equal([first.color[2, 28, 33], second.color[2, 28, 33]], [ORANGE, [0] * 4])
        self.assertIs(self.renderer.render_views(scene, [AHEAD] * 3, SIZE, PLAIN, out=second).color, second.color)
        self.assertEqual(self.renderer.render_views(scene, [], SIZE).color.shape, (0, 30, 40, 4))

    def test_mistakes_are_named(self):
        scene, far, _ = two_squares()
        for cause, arguments in [
            ("contiguous array of uint8", {"out": {"color": np.zeros((1, 30, 40, 3), np.uint8)}}),
            ("contiguous array", {"out": {"depth": np.zeros((1, 30, 80), np.float32)[..., ::2]}}),
            ("shape of transforms", {"nodes": [far], "transforms": np.zeros((2, 1, 3))}),
            ("scale, rotate and translate", {"nodes": [far], "transforms": np.ones((1, 1, 4, 4))}),
            ("has its own", {"lens": Lens()}),
            ("not use a renderer", {"before_view": lambda _: self.renderer.render(scene)}),
        ]:
            with self.assertRaisesRegex(bindery.ArgumentError, cause):
                self.renderer.render_views(scene, [AHEAD], SIZE, PLAIN, **arguments)
        with self.assertRaises(ZeroDivisionError):
            self.renderer.render_views(scene, [AHEAD] * 2, SIZE, PLAIN, before_view=lambda view: 1 / (view - 1))
        assert_array_equal(self.renderer.render_views(scene, [AHEAD] * 2, SIZE, PLAIN).color[1, 15, 20], ORANGE)

    def test_every_output_is_saved_and_a_picture_encoded(self):
        scene, _, _ = two_squares()
        outputs = ["color", "depth", "normal", "albedo", "id", "object", "position", "camera_normal", "flow"]
        frame = self.renderer.render_views(scene, [AHEAD, Camera((1, 0, 10))], SIZE, PLAIN, outputs)[0]
        self.assertEqual(len(frame.save(self.folder / "a.png")), len(outputs))
        for path in frame.save(self.folder / "b.png", aov_format="npy"):
            name = path.suffixes[0][1:].replace("-", "_").replace("png", "color")
            assert_array_equal(np.load(path) if path.suffix == ".npy" else Image.open(path), frame.outputs[name])
        assert_array_equal(Image.open(io.BytesIO(bindery.encode_image(frame.color))), frame.color)

    def test_a_mesh_is_read_and_updated(self):
        scene = Scene(square())
        mesh = scene.mesh_of(scene.find("Square"))
        (part,) = scene.mesh(mesh)
        self.assertEqual((part.positions.shape, len(part.indices), part.normals), ((4, 3), 6, None))
        self.assertEqual((self.renderer.render(scene, AHEAD, SIZE, PLAIN)[..., 3] > 0).sum(), 256)
        scene.update_vertices(mesh, part.positions.astype(float) / 2)
        self.assertEqual((self.renderer.render(scene, AHEAD, SIZE, PLAIN)[..., 3] > 0).sum(), 64)
        self.assertEqual((scene.lowest_level(), scene.triangle_count()), (-0.5, 2))


class Labels(WithRenderer):
    def labelled(self):
        """In the second view the near square is half outside the picture; in the third it hides the other."""
        scene, _, near = two_squares()
        places = np.array([[(1, -1, 0.001)], [(-2.5, 0, 0.001)], [(0, 0, 1)]])
        arguments = (scene, [AHEAD] * 3, SIZE, PLAIN)
        poses = {"nodes": [near], "transforms": places}
        views = self.renderer.render_views(*arguments, ["color", "depth", "object"], **poses)
        return views, self.renderer.label_views(*arguments, **poses)

    def test_boxes_shares_and_poses_are_those_of_the_geometry(self):
        views, labels = self.labelled()
        found = [
            [(each.name, each.visible_box, each.whole_box, each.visible_share) for each in view.objects]
            for view in labels
        ]
        self.assertEqual(
            found[0],
            [("far", (12, 7, 16, 16), (12, 7, 16, 16), 0.75), ("near", (20, 15, 16, 15), (20, 15, 16, 16), 15 / 16)],
        )
        self.assertEqual(found[1][1], ("near", (0, 7, 8, 16), (-8, 7, 16, 16), 0.5))
        self.assertEqual(found[2][0], ("far", (0, 0, 0, 0), (12, 7, 16, 16), 0))
        far, near = labels[0].objects
        assert_allclose(near.pose[:3], [[1, 0, 0, 1], [0, -1, 0, 1], [0, 0, -1, 9.999]], atol=1e-6)
        assert_array_equal(far.visible_mask(), views.object[0] == far.object)
        self.assertTrue(far.whole_mask()[7:23, 12:28].all())

    def test_orthographic_and_distorted_lenses_have_labels_too(self):
        scene, _, _ = two_squares()
        flat = Camera((0, 0, 10), lens=Lens(orthographic=True, ymag=15 / 8))
        bent = replace(AHEAD, lens=replace(AHEAD.lens, distortion=(-2, 0, 0, 0)))
        labels = self.renderer.label_views(scene, [flat, bent], SIZE)
        self.assertEqual([each.whole_box for each in labels[0].objects], [(12, 7, 16, 16), (20, 15, 16, 16)])
        ids = self.renderer.render_frame(scene, bent, SIZE, outputs=["object"]).object
        assert_array_equal(labels[1].objects[1].whole_mask(), ids == 2)

    def test_glass_counts_as_the_look_says(self):
        scene, _, near = two_squares()
        pane = scene.children(near)[0]
        for material, counts in [
            (Material(alpha_mode="blend", base_color=(1, 1, 1, 0.2)), {"solid"}),
            (Material(alpha_mode="blend", base_color=(1, 1, 1, 0.7)), {"solid", "auto"}),
            (Material(transmission=1), {"solid", "auto"}),
        ]:
            scene.assign_material(pane, scene.add_material(material))
            for glass in ("auto", "solid", "clear"):
                ids = self.renderer.render_frame(scene, AHEAD, SIZE, Look(aov_glass=glass), outputs=["object"]).object
                self.assertEqual(ids[20, 24], 2 if glass in counts else 1, (material, glass))

    def test_pycocotools_reads_the_data_set_and_bop_agrees(self):
        views, labels = self.labelled()
        with bindery.DataSet(self.folder, ["coco", "bop"], categories=["near"]) as data:
            data.add(views, labels)
        with contextlib.redirect_stdout(io.StringIO()):
            coco = COCO(self.folder / "coco.json")
        self.assertEqual(
            ({each["id"]: each["name"] for each in coco.cats.values()}, len(coco.anns)), ({1: "near", 2: "far"}, 5)
        )
        for each in coco.anns.values():
            assert_array_equal(coco.annToMask(each), views.object[each["image_id"]] == each["object"])
            self.assertEqual(each["bbox"], coco_mask.toBbox(each["segmentation"]).tolist())
            self.assertEqual(each["area"], coco_mask.area(each["segmentation"]))
        assert_array_equal(Image.open(self.folder / coco.imgs[1]["file_name"]), views.color[1])

        camera, truth, info = (
            json.loads((self.folder / f"scene_{name}.json").read_text())["0"] for name in ("camera", "gt", "gt_info")
        )
        corner = np.reshape(truth[1]["cam_R_m2c"], (3, 3)) @ (-1000, 1000, 0) + truth[1]["cam_t_m2c"]
        assert_allclose(np.reshape(camera["cam_K"], (3, 3)) @ corner / corner[2], (19.5, 14.5, 1), atol=1e-3)
        self.assertEqual((truth[1]["obj_id"], info[0]["px_count_visib"], info[0]["visib_fract"]), (1, 192, 0.75))
        assert_array_equal(Image.open(self.folder / "mask_visib/000000_000001.png"), 255 * (views.object[0] == 2))
        self.assertEqual(np.array(Image.open(self.folder / "depth/000000.png"))[10, 14], 10000)
        self.assertRaisesRegex(bindery.ArgumentError, "no data set yet", bindery.DataSet, self.folder)

    def test_the_example_stands_models_on_its_floor(self):
        (self.folder / "a.gltf").write_bytes(square())
        example = Path(__file__).resolve().parents[2] / "examples" / "labelled_scenes.py"
        small = ["--scenes", "1", "--views", "4", "--size", "48"]
        subprocess.run([sys.executable, "-B", example, self.folder, self.folder / "out", *small], check=True)
        cameras, truths = (
            json.loads((self.folder / f"out/scene_{name}.json").read_text()) for name in ("camera", "gt")
        )
        poses = [(cameras[view], pose) for view in truths for pose in truths[view]]
        for camera, pose in poses:
            foot = np.reshape(pose["cam_R_m2c"], (3, 3)) @ np.multiply(pose["obj_scale"], (0, -1000, 0))
            from_origin = foot + pose["cam_t_m2c"] - camera["cam_t_w2c"]
            self.assertAlmostEqual(from_origin @ camera["cam_R_w2c"][1::3], 0, delta=0.01)
        self.assertGreater(len(poses), 3)
