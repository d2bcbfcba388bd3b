"""The public samples of each format, whole and damaged."""

import random

from converting import Converting

# Its zero bytes are spaces, as in the repository that it comes from.
DAMAGED = "transparentTest.fbx"
# A second building would only take longer.
LEFT_OUT = (".jpg", ".mtl", "AC20-FZK-Haus.ifc")
# The faces that these files list.
TRIANGLES = {"spider.obj": 1368, "spider.fbx": 1368, "Spider_ascii.stl": 1368, "Wuson.ply": 3732}


class RealFiles(Converting):
    def samples(self):
        return [
            path
            for path in sorted(self.data("real/formats").glob("*/*"))
            if not path.name.endswith((*LEFT_OUT, DAMAGED))
        ]

    def test_each_draws_as_its_valid_glb_does(self):
        samples = self.samples()
        self.assertGreater(len(samples), 9)
        for path in samples:
            self.convert(path)
            (self.folder / "out.glb").rename(self.write(f"in/{path.name}.glb"))
            if path.name in TRIANGLES:
                lists = [each["indices"] for mesh in self.gltf["meshes"] for each in mesh["primitives"]]
                self.assertEqual(sum(self.gltf["accessors"][i]["count"] for i in lists), 3 * TRIANGLES[path.name])
        self.assert_valid(*self.folder.glob("in/*"))
        self.bindery("batch", "-o", "out", "--size", "64x48", "--no-ao", "in", *samples, env=self.environment)
        pictures = {path.parent.name: self.picture(path) for path in self.out.rglob("0000.png")}
        for path in samples:
            self.assertGreater(pictures[path.name][..., 3].mean(), 5, path.name)
            self.assertTrue((pictures[path.name] == pictures[f"{path.name}.glb"]).all(), path.name)

    def test_a_file_that_an_editor_has_saved_is_told_so(self):
        self.assertIn(
            "zero bytes have become spaces", self.convert(self.data("real/formats") / "fbx" / DAMAGED, status=1)
        )

    def test_truncated_and_scrambled_copies_are_refused(self):
        noise = random.Random(1)
        for path in self.samples():
            content = path.read_bytes()
            # OBJ states no length, so only a cut within a statement shows.
            end = content.rindex(b"\nf ") + 3 if path.suffix == ".obj" else len(content) * 3 // 5
            for damaged in (content[:end], content[:70] + noise.randbytes(len(content) // 2)):
                with self.subTest(path.name):
                    said = self.convert(self.write(f"bad{path.suffix}", damaged), status=1)
                    self.assertRegex(said, rf"^bindery: \S*bad{path.suffix}: [^\n]*\n$")

    def test_gltf_is_packed_with_its_buffers_and_images(self):
        models = self.data("models")
        sources = [
            models / "Box With Spaces/Box With Spaces.gltf",
            models / "MeshoptEXT/meshopt-no-fallback.gltf",
            models / "Box-Draco/Box.gltf",
        ]
        for path in sources:
            self.convert(path)
            self.assertNotIn("'uri'", str(self.gltf))
            (self.folder / "out.glb").rename(self.write(f"in/{path.name}.glb"))
        self.assert_valid(*self.folder.glob("in/*"))
        self.batch("in", *sources, "--env", "studio", "--no-ao")
        pictures = {path.parent.name: self.picture(path) for path in self.out.rglob("0000.png")}
        for path in sources:
            self.assertTrue((pictures[path.name] == pictures[f"{path.name}.glb"]).all(), path.name)
