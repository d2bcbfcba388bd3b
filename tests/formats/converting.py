"""Runs `bindery convert`, and reads what it writes."""

import io
import json
import os
import struct
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image
from support import InFolder

ROOT = Path(__file__).resolve().parents[2]


class Converting(InFolder):
    def setUp(self):
        super().setUp()
        self.environment = {"XDG_CACHE_HOME": str(self.folder / "cache")}

    def convert(self, model, *words, status=0, **variables):
        """Returns what it says. The result is in `gltf` and `binary`."""
        said = self.bindery("convert", model, "-o", "out.glb", *words, status=status, env=self.environment | variables)
        if status == 0:
            file = (self.folder / "out.glb").read_bytes()
            end = 20 + struct.unpack_from("<I", file, 12)[0]
            self.gltf, self.binary = json.loads(file[20:end]), file[end + 8 :]
        return said

    def assert_valid(self, *files):
        command = ["node", ROOT / "tools" / "validate_gltf.mjs", *(files or ["out.glb"])]
        checked = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(checked.returncode, 0, checked.stderr)

    def assert_bounds(self, low, high):
        command = [self.program, "info", "out.glb", "--json"]
        bounds = json.loads(subprocess.check_output(command, cwd=self.folder))["bounds"]
        np.testing.assert_allclose([bounds["min"], bounds["max"]], [low, high], atol=1e-6)

    def node(self, name):
        return next(node for node in self.gltf["nodes"] if node.get("name") == name)

    def material(self, node):
        return self.gltf["materials"][self.gltf["meshes"][self.node(node)["mesh"]]["primitives"][0]["material"]]

    def texels(self, use):
        view = self.gltf["bufferViews"][
            self.gltf["images"][self.gltf["textures"][use["index"]]["source"]]["bufferView"]
        ]
        with Image.open(io.BytesIO(self.binary[view["byteOffset"] :][: view["byteLength"]])) as image:
            return np.asarray(image.convert("RGBA"))[0].tolist()

    def data(self, folder):
        """A folder of the public test data."""
        path = Path(os.environ.get("BINDERY_TEST_DATA", ROOT.parent / "shared" / "data"), folder)
        if not path.is_dir() and "BINDERY_TEST_DATA" not in os.environ:
            self.skipTest(f"no public test data at {path}")
        return path
