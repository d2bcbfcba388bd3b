"""Calibrated cameras in each kind of file, and labels."""

import json

import cv2
import numpy as np
from PIL import Image
from pycocotools import mask as coco_mask
from support import NO_DRIVER, SMALL, InFolder

K = np.array([[70.0, 0, 25.2], [0, 64.0, 14.1], [0, 0, 1]])
TERMS = [-0.2, 0.05, 0.003, -0.002]
# Half a turn about X, from 10, 1, 12.
EXTRINSICS = [[1, 0, 0, -10], [0, -1, 0, 1], [0, 0, -1, 12]]
CAMERAS = (
    "# Camera list\r\n7 OPENCV 48 32 70 64 25.7 14.6 -0.2 0.05 0.003 -0.002\r\n2 SIMPLE_PINHOLE 20 24 30 10 12\r\n"
)
IMAGES = "# Image list\n1 0 1 0 0 -10 1 12 2 b.jpg\n1.5 2.5 -1 3 4 5\n2 0 1 0 0 -10 1 12 7 a photo.jpg\n\n"


class Calibrated(InFolder):
    def frames_for(self, cameras):
        self.write("m.glb")
        more = ("--aov", "position,object", "--aov-format", "npy", *SMALL[2:])
        self.bindery("batch", "m.glb", "-o", "out", "--cameras", cameras, *more)
        return json.loads((self.out / "m.glb/transforms.json").read_text())["frames"]

    def assert_calibrated(self, frame):
        positions, ids = (np.load(self.out / "m.glb" / frame[f"{name}_file_path"]) for name in ("position", "object"))
        rows, columns = np.nonzero(ids)
        self.assertGreater(len(rows), 100)
        turn, move = np.array([np.pi, 0, 0]), np.array([-10.0, 1, 12])
        projected = cv2.projectPoints(positions[ids > 0].astype(float), turn, move, K, np.array(TERMS))[0][:, 0]
        np.testing.assert_allclose(projected, np.stack([columns, rows], 1), atol=0.01)

    def test_opencvs_keys_and_our_own_file_give_opencvs_projection(self):
        named = {"fx": 70, "fy": 64, "cx": 25.2, "cy": 14.1} | dict(zip(("k1", "k2", "p1", "p2"), TERMS, strict=True))
        frames = [lens | {"extrinsics": EXTRINSICS} for lens in (named, {"K": K.tolist(), "dist_coeffs": [TERMS]})]
        self.write("c.json", json.dumps({"w": 48, "h": 32, "frames": frames}).encode())
        for frame in self.frames_for("c.json"):
            self.assert_calibrated(frame)
        self.write("again.json", (self.out / "m.glb/transforms.json").read_bytes())
        self.assert_calibrated(self.frames_for("again.json")[0])

    def test_colmaps_text_files_have_frames_of_several_sizes(self):
        self.write("scan/sparse/0/cameras.txt", CAMERAS.encode("utf-8-sig"))
        self.write("scan/sparse/0/images.txt", IMAGES.encode())
        first, second = self.frames_for("scan")
        self.assert_calibrated(first)
        self.assertEqual(
            (first["colmap_name"], second["w"], second["fl_x"] // 1 in (29, 30)), ("a photo.jpg", 20, True)
        )
        self.assertEqual(self.picture(self.out / "m.glb/0001.png").shape, (24, 20, 4))

        for name, text, cause in [
            ("cameras", CAMERAS.replace("OPENCV", "OPENCV_FISHEYE"), "line 2: expected the model"),
            ("cameras", CAMERAS.replace(" -0.002", ""), "line 2: expected a number for each coefficient"),
            ("cameras", "# none\n", "expected a line for each camera"),
            ("images", IMAGES.replace(" 7 a", " 8 a"), "line 4: expected a rotation that is not zero, and the id"),
        ]:
            self.write("bad/cameras.txt", CAMERAS.encode())
            self.write("bad/images.txt", IMAGES.encode())
            self.write(f"bad/{name}.txt", text.encode())
            self.assertIn(f"{name}.txt: {cause}", self.batch("m.glb", "--cameras", "bad", status=1, env=NO_DRIVER))

    def test_labels_agree_with_the_masks_and_go_with_the_run_that_wrote_them(self):
        self.write("m.glb")
        labels = ("--labels", "coco,bop", "--objects", "*", "--aov", "object,flow", "--aov-format", "png16")
        self.batch("m.glb", "--views", "3", *labels)
        folder = self.out / "m.glb"
        coco = json.loads((folder / "coco.json").read_text())
        self.assertEqual([each["name"] for each in coco["categories"]], ["big", "smäll"])
        self.assertEqual(len(coco["annotations"]), 6)
        for each in coco["annotations"]:
            ids = np.array(Image.open(folder / f"{each['image_id']:04}.object.png"))
            np.testing.assert_array_equal(coco_mask.decode(each["segmentation"]), ids == each["object"])
        self.assertEqual((folder / "rgb/000002.png").read_bytes(), (folder / "0002.png").read_bytes())

        self.write("out/m.glb/mask/mine.txt", b"kept")
        self.batch("m.glb", "--views", "2", "--labels", "bop")
        self.assertEqual(
            sorted(path.name for path in (folder / "mask").iterdir()),
            ["000000_000000.png", "000001_000000.png", "mine.txt"],
        )
        self.assertEqual(list(folder.glob("*flow*")) + list(folder.glob("coco*")), [])
