"""What happens when an importer is slow, greedy, missing or broken; and the cache of its results."""

import files
from converting import Converting
from support import NO_DRIVER


class Processes(Converting):
    def stand_in(self, name, script):
        """The variables under which this script is that importer."""
        self.write(f"programs/bindery-import-{name}", f"#!/bin/sh\n{script}\n".encode()).chmod(0o755)
        return {"BINDERY_IMPORTERS": str(self.folder / "programs")}

    def counted(self, name):
        """The real importer, which adds a line to the file `runs` each time."""
        return self.stand_in(name, f'echo >>"{self.folder}/runs"; exec "{self.program}-import-{name}" "$@"')

    def runs(self):
        return len((self.folder / "runs").read_text())

    def test_a_crash_costs_one_record_of_a_mixed_folder(self):
        variables = self.counted("assimp") | self.counted("3mf") | self.stand_in("occt", "kill -SEGV $$")
        corners = b"vertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
        stl = b"solid\nfacet normal 0 0 1 outer loop\n" + corners + b"endloop endfacet\nendsolid\n"
        for name, content in {
            "glb": None,
            "OBJ": files.obj(),
            "stp": files.step(),
            "3mf": files.three_mf(),
            "stl": stl,
        }.items():
            self.write(f"in/box.{name}", content)
        self.batch("in", status=1, env=variables)
        self.assertEqual(
            self.codes(),
            {f"in/box.{name}": "ok" for name in ("glb", "OBJ", "3mf", "stl")} | {"in/box.stp": "malformed"},
        )
        self.assertIn("the STEP importer crashed (Segmentation fault)", str(self.records()["in/box.stp"]))

    def test_a_hang_ends_at_the_limit(self):
        said = self.convert(
            self.write("box.obj", files.obj()),
            "--import-timeout",
            "0.2",
            status=1,
            **self.stand_in("assimp", "exec sleep 1000"),
        )
        self.assertIn("box.obj: the OBJ importer took more than 0.2 s", said)
        self.assertFalse((self.folder / "out.glb").exists())

    def test_memory_ends_at_the_limit(self):
        model = self.write("large.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\n" + b"f 1 2 3\n" * 500_000)
        self.assertIn("needs more than 30 MiB", self.convert(model, "--import-memory", "30", status=1))

    def test_a_missing_importer_is_named_with_its_command(self):
        said = self.bindery(
            "info", self.write("house.ifc", files.ifc()), status=1, env={"BINDERY_IMPORTERS": "none"} | NO_DRIVER
        )
        self.assertRegex(said, "house.ifc: .*bindery-import-ifc is not installed; `./run cad`")

    def test_the_cache_goes_by_content_and_survives_damage(self):
        variables = self.counted("occt")
        self.convert(self.write("one.stp", files.step()), **variables)
        first = self.gltf, self.binary
        self.convert(self.write("copy/two.step", files.step()), **variables)
        self.assertEqual((self.runs(), self.gltf, self.binary), (1, *first))
        (entry,) = self.folder.glob("cache/bindery/conversions-1/*")
        entry.write_bytes(entry.read_bytes().replace(b'"Crate"', b'"Grate"'))
        self.convert("one.stp", **variables)
        self.assertEqual((self.runs(), self.gltf), (2, first[0]))
        self.convert("one.stp", "--cache-limit", "0", **variables)
        self.assertEqual(self.runs(), 3)

    def test_the_cache_notices_another_material_file(self):
        variables = self.stand_in(
            "assimp", f'echo >>"{self.folder}/runs"; sleep 0.25; exec "{self.program}-import-assimp" "$@"'
        )
        self.write("box.obj", files.obj())
        for green, runs in ((1, 1), (1, 1), (0.5, 2)):
            self.write("box.mtl", f"newmtl wood\nKd 0 {green} 0\n".encode())
            self.convert("box.obj", **variables)
            self.assertEqual(
                (self.material("Crate")["pbrMetallicRoughness"]["baseColorFactor"][1], self.runs()), (green, runs)
            )

    def test_the_cache_drops_what_was_used_longest_ago(self):
        variables = self.counted("occt")
        self.convert(self.write("a.stp", files.step().replace(b"Crate", b"Box a")), **variables)
        (entry,) = self.folder.glob("cache/bindery/conversions-1/*")
        room_for_two = str(2.5 * entry.stat().st_size / 2**20)
        for name in "bacab":
            self.convert(
                self.write(f"{name}.stp", files.step().replace(b"Crate", f"Box {name}".encode())),
                "--cache-limit",
                room_for_two,
                **variables,
            )
        self.assertEqual((self.runs(), len(list(entry.parent.iterdir()))), (4, 2))
