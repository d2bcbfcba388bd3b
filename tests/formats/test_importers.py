"""What each importer makes of a file whose size, names and looks are known."""

import files
import numpy as np
from converting import Converting

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


class Obj(Converting):
    def setUp(self):
        super().setUp()
        self.write("box.obj", files.obj())

    def test_a_file_from_windows_equals_a_clean_one(self):
        self.write("box.mtl", b"newmtl wood\nKd 0 0 0\nmap_Kd maps/oak 50%.png\n")
        self.write("maps/oak 50%.png", files.picture([RED, BLUE]))
        self.assertEqual(self.convert("box.obj"), "")
        self.assert_valid()
        self.assert_bounds([0, 0, 0], [1, 2, 3])
        base = self.material("Crate")["pbrMetallicRoughness"]
        self.assertEqual((base["baseColorFactor"], self.texels(base["baseColorTexture"])), ([1] * 4, [[*RED], [*BLUE]]))
        clean = self.gltf, self.binary

        self.write("BOX.OBJ", b"\xef\xbb\xbf" + files.obj("Other.MTL").replace(b"\n", b"\r\n"))
        for path in (rb".\MAPS\Oak 50%.PNG", rb"C:\Users\ann\maps\oak 50%.png"):
            self.write("other.mtl", b"newmtl wood\r\nKd 0 0 0\r\nmap_Kd " + path + b"\r\n")
            self.convert("BOX.OBJ")
            self.assertEqual((self.gltf, self.binary), clean)

    def test_separate_maps_become_the_channels_of_gltf(self):
        maps = {"Kd": [RED, BLUE], "d": [(0, 0, 0), (255, 255, 255)], "Pr": [(40, 40, 40)], "Pm": [(200, 200, 200)]}
        for name, pixels in (maps | {"bump": [(128, 128, 255)]}).items():
            self.write(f"{name}.tga", files.picture(pixels, "TGA"))
        self.write(
            "box.mtl", ("newmtl wood\n" + "".join(f"map_{name} {name}.tga\n" for name in [*maps, "bump"])).encode()
        )
        self.convert("box.obj")
        self.assert_valid()
        material = self.material("Crate")
        self.assertEqual(material["alphaMode"], "MASK")
        self.assertEqual(self.texels(material["pbrMetallicRoughness"]["baseColorTexture"]), [[255, 0, 0, 0], [*BLUE]])
        self.assertEqual(self.texels(material["pbrMetallicRoughness"]["metallicRoughnessTexture"])[0][1:3], [40, 200])
        self.assertEqual(self.texels(material["normalTexture"]), [[128, 128, 255, 255]])

        self.write("bump.tga", files.picture([(90, 90, 90)], "TGA"))
        self.convert("box.obj")
        self.assertNotIn("normalTexture", self.material("Crate"))

    def test_no_file_outside_the_asset_root_is_read(self):
        self.write("secret.mtl", b"newmtl wood\nKd 0.25 0.5 1\n")
        self.write("inner/box.obj", files.obj("../secret.mtl"))
        self.assertRegex(self.convert("inner/box.obj"), r"outside the asset root.*\[missing-file\]")
        self.assertNotEqual(self.material("Crate")["pbrMetallicRoughness"]["baseColorFactor"], [0.25, 0.5, 1, 1])
        self.assertEqual(self.convert("inner/box.obj", "--asset-root", "."), "")
        self.assertEqual(self.material("Crate")["pbrMetallicRoughness"]["baseColorFactor"], [0.25, 0.5, 1, 1])

    def test_in_an_archive(self):
        self.write("box.zip", files.zipped({"a/box.obj": files.obj(), "a/box.mtl": "newmtl wood\nKd 0 1 0\nd 0.5\n"}))
        self.convert("box.zip")
        self.assertEqual(self.material("Crate")["pbrMetallicRoughness"]["baseColorFactor"], [0, 1, 0, 0.5])

    def test_a_point_cloud(self):
        self.convert(self.write("scan.obj", b"v 0 0 0 1 0 0\nv 1 2 3 0 1 0\nv 1 1 1 0 0 1\n"))
        self.assert_valid()
        self.assertEqual(self.gltf["meshes"][0]["primitives"][0]["mode"], 0)
        self.assert_bounds([0, 0, 0], [1, 2, 3])

    def test_up_is_turned_to_y(self):
        self.convert("box.obj", "--up", "0,0,1")
        self.assert_valid()
        self.assert_bounds([0, 0, -2], [1, 3, 0])


class OtherFormats(Converting):
    def test_fbx(self):
        self.convert(self.write("box.fbx", files.fbx()))
        self.assert_valid()
        self.assert_bounds(np.array([0, 0, -2]) * 0.0254, np.array([1, 3, 0]) * 0.0254)
        self.assertEqual(self.node("Crate")["extras"], {"Supplier": "Acme"})

    def test_collada(self):
        self.convert(self.write("box.dae", files.collada()))
        self.assert_valid()
        self.assert_bounds([0, 0, -0.02], [0.01, 0.03, 0])
        (animation,) = self.gltf["animations"]
        moved = next(each for each in animation["channels"] if each["target"]["path"] == "translation")
        self.assertEqual(self.gltf["nodes"][moved["target"]["node"]]["name"], "Crate")
        self.assertEqual(self.gltf["accessors"][animation["samplers"][moved["sampler"]]["input"]]["max"], [1])

    def test_3mf(self):
        self.convert(self.write("box.3mf", files.three_mf()))
        self.assert_valid()
        self.assert_bounds([0, 0, -0.02], [0.11, 0.03, 0])
        self.assertEqual([node["mesh"] for node in self.gltf["nodes"] if node.get("name") == "Crate"], [0, 0])
        np.testing.assert_allclose(
            self.material("Crate")["pbrMetallicRoughness"]["baseColorFactor"], [1, 0, 0.21586, 1], atol=1e-5
        )
        said = self.convert(self.write("loop.3mf", files.three_mf('objectid="2"')), status=1)
        self.assertIn("is a component of itself", said)

    def test_step(self):
        self.assertEqual(self.convert(self.write("box.stp", files.step())), "")
        self.assert_valid()
        self.assert_bounds([0, 0, 0], [0.01, 0.02, 0.03])
        self.assertEqual(self.material("Crate")["pbrMetallicRoughness"]["baseColorFactor"], [1, 0, 0, 1])

    def test_iges(self):
        self.assertEqual(self.convert(self.write("sheet.igs", files.iges())), "")
        self.assert_bounds([0, 0, 0], [0.0254, 0.0508, 0])

    def test_ifc(self):
        self.assertEqual(self.convert(self.write("house.ifc", files.ifc())), "")
        self.assert_valid()
        self.assert_bounds([0, 0, -2], [4, 3, 0])  # without the room, and with its table
        nodes = self.gltf["nodes"]
        below = {
            node["name"]: {nodes[child]["name"] for child in node["children"]} for node in nodes if "children" in node
        }
        self.assertEqual(
            below, {"House": {"Ground"}, "Ground": {"Südwand", "Hall", "Table"}, "Südwand": {"Doorway", "Entrance"}}
        )
        self.assertEqual({node["name"] for node in nodes if "extensions" in node}, {"Hall", "Doorway"})
        extras = self.node("Südwand")["extras"]
        self.assertEqual(len(extras.pop("guid")), 22)
        sets = {"Pset_WallCommon": {"FireRating": "F30", "IsExternal": True, "ThermalTransmittance": 0.25}}
        self.assertEqual(
            extras, {"class": "IfcWall", "name": "Südwand", "storey": "Ground", "type": "Brick", "propertySets": sets}
        )

    def test_the_content_tells_the_format_where_the_name_does_not(self):
        made = {"FBX": files.fbx(), "COLLADA": files.collada(), "3MF": files.three_mf(), "OBJ": files.obj()}
        for name, content in (made | {"STEP": files.step(), "IGES": files.iges(), "IFC": files.ifc()}).items():
            self.convert(self.write("download", content))
            self.assertEqual(self.gltf["asset"]["generator"], f"Bindery, from {name}")
