"""Uses each way to install Bindery, outside the checkout. `./run test packages [CLASS...]` runs this.

It needs the system's python3, cmake and C++ compiler, and the package registries. The two routes from git take the
latest commit, and each installs an environment and builds in it.
"""

import functools
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
import zipfile
from pathlib import Path
from unittest import mock

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [
    str(ROOT / "tools" / "package"),
    *(str(ROOT / "tests" / name) for name in ("python", "apps", "formats")),
]
os.environ.setdefault("BINDERY_PROGRAM", "bindery")  # desktop.py reads it; each test here names its own program

import files  # noqa: E402
from desktop import Desktop, Program, count  # noqa: E402
from models import ORANGE, square  # noqa: E402
from release import BUILD, install, make_packages, run, write_archive  # noqa: E402

packages = functools.cache(make_packages)

# The loader ignores a manifest of any other name, so the system's drivers are hidden and only a package's is left.
VARIABLES = dict(os.environ) | {"VK_LOADER_DRIVERS_SELECT": "icd.json"}
ONE_LINER = "import bindery; bindery.save_image('python.png', bindery.render('square.gltf', size=64))"


class Route(unittest.TestCase):
    variables = VARIABLES

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (cls.folder / "square.gltf").write_bytes(square())

    @classmethod
    def call(cls, *command, status=0, **variables):
        ended = subprocess.run(command, cwd=cls.folder, env=cls.variables | variables, capture_output=True, text=True)
        if ended.returncode != status:
            raise AssertionError(f"{command} ended with {ended.returncode}:\n{ended.stdout}\n{ended.stderr}")
        return ended.stdout + ended.stderr

    def assert_shows_the_square(self, name):
        with Image.open(self.folder / name) as picture:
            pixels = np.array(picture.convert("RGBA"))
        # The default tone map darkens full colours a little.
        np.testing.assert_allclose(pixels[pixels.shape[0] // 2, pixels.shape[1] // 2], ORANGE, atol=36)
        self.assertEqual(pixels[0, 0, 3], 0)

    def assert_the_command_works(self, program):
        self.call(program, "render", "square.gltf", "-o", "command.png", "--size", "64x64")
        self.assert_shows_the_square("command.png")
        self.assertRegex(self.call(program, "doctor"), r"using +llvmpipe")
        self.assertIn("absent.glb", self.call(program, "render", "absent.glb", "-o", "absent.png", status=1))
        # The windows' module loads, and gets as far as looking for a display.
        nowhere = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "XDG_RUNTIME_DIR": str(self.folder)}
        self.assertRegex(self.call(program, "view", "square.gltf", status=3, **nowhere), "(?i)display")

    def assert_the_viewer_draws(self, program):
        with mock.patch.dict(os.environ, PATH=f"{sys.prefix}/bin"):  # where Xvfb is
            desktop = Desktop(self.addCleanup)
        desktop.environment = self.variables | {
            name: desktop.environment[name] for name in ("DISPLAY", "XDG_STATE_HOME")
        }
        with mock.patch("desktop.PROGRAM", program):
            viewer = Program(desktop, "view", self.folder / "square.gltf", "--size", "800x560")
        viewer.until_picture("the square", lambda picture: count(picture, ORANGE[:3], tolerance=36) > 10_000)
        viewer.close()
        self.assertEqual(viewer.until_exit(), 0)

    def assert_stands_alone(self, tree):
        homes = [os.fsencode(folder) for folder in (ROOT, Path(sys.prefix).resolve())]
        for path in filter(Path.is_file, tree.rglob("*")):
            content = path.read_bytes()
            self.assertFalse(any(home in content for home in homes), f"{path} names the folder that it was built in")
            if content.startswith(b"\x7fELF"):
                for name, place in re.findall(r"(\S+) => (.*)", self.call("ldd", path)):
                    if not place.startswith(str(tree)):
                        self.assertRegex(name, r"^lib(c|m|dl|rt|pthread|gcc_s)\.so", f"{path} takes {place}")
        notices = {
            "fmt": "Victor Zverovich",
            "font-ttf-noto-emoji": "SIL OPEN FONT LICENSE",
            "glm": "G-Truc Creation",
            "libfreetype6": "The FreeType Project LICENSE",
            "libllvm23": "LLVM Exceptions",
            "libstdcxx": "GCC RUNTIME LIBRARY EXCEPTION",
            "mesa-lavapipe": "Permission is hereby granted",
            "openexr": "Contributors to the OpenEXR Project",
            "unicode-cldr": "UNICODE LICENSE",
            "wgpu-native": "Apache License",
        }
        for name, words in notices.items():
            texts = filter(Path.is_file, (tree / "licenses" / name).rglob("*"))
            self.assertTrue(any(words.encode() in text.read_bytes() for text in texts), name)
        crates = (tree / "licenses" / "wgpu-native" / "CRATES.txt").read_text(encoding="utf-8")
        for words in ("\nnaga 29.", "\nparking_lot ", "The Rust Project Developers"):
            self.assertIn(words, crates)

    def assert_carries_the_docs(self, tree):
        tracked = self.call("git", "-C", ROOT, "ls-files", "README.md", "CHANGELOG.md", "LICENSE", "docs", "examples")
        self.assertIn("examples/bindless.cpp", tracked)
        for name in tracked.splitlines():
            self.assertEqual((tree / "share/doc/bindery" / name).read_bytes(), (ROOT / name).read_bytes(), name)

    def assert_an_outside_project_works(self, source, *options):
        # Its program is the first example of docs/library.md.
        main = self.folder / "main.cpp"
        main.write_text(re.search(r"```cpp\n(.*?)```", (ROOT / "docs" / "library.md").read_text(), re.DOTALL)[1])
        self.call("cmake", "-S", source, "-B", "outside", f"-DMAIN={main}", *options)
        self.call("cmake", "--build", "outside")
        self.call(self.folder / "outside" / "outside", "square.gltf")
        self.assert_shows_the_square("picture.png")

    @classmethod
    def commit(cls):
        return cls.call("git", "-C", ROOT, "rev-parse", "HEAD").strip()


class Archive(Route):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        with tarfile.open(packages()[0]) as archive:
            archive.extractall(cls.folder, filter="data")
        cls.tree = next(cls.folder.glob("bindery-*")).rename(cls.folder / "a new place")

    def test_stands_alone(self):
        self.assert_stands_alone(self.tree)

    def test_carries_the_docs_and_examples_that_build(self):
        self.assert_carries_the_docs(self.tree)
        examples = self.tree / "share/doc/bindery/examples"
        self.call("cmake", "-S", examples, "-B", "examples", f"-DCMAKE_PREFIX_PATH={self.tree}")
        self.call("cmake", "--build", "examples", "--target", "example_particles")

    def test_the_command_through_a_link(self):
        (self.folder / "link").symlink_to(self.tree / "bin" / "bindery")
        self.assert_the_command_works(self.folder / "link")

    def test_its_egl_loader_stands_in_for_the_system_s(self):
        # NVIDIA's driver needs one. An empty file, first on the path, keeps the system's from opening.
        (self.folder / "bare").mkdir()
        (self.folder / "bare" / "libEGL.so.1").touch()
        trace = self.call(self.tree / "bin" / "bindery", "doctor", LD_LIBRARY_PATH="bare", LD_DEBUG="libs")
        self.assertRegex(trace, f"calling init: {re.escape(str(self.tree))}/.*/egl/libEGL.so.1")

    def test_the_viewer(self):
        self.assert_the_viewer_draws(self.tree / "bin" / "bindery")

    def test_a_driver_that_the_user_names_is_not_replaced(self):
        advice = self.call(self.tree / "bin" / "bindery", "doctor", status=3, VK_DRIVER_FILES="absent.json")
        self.assertIn("VK_DRIVER_FILES is set", advice)

    def test_its_incomplete_libraries_have_names_of_their_own(self):
        self.assertRegex(" ".join(path.name for path in self.tree.glob("lib/libavif*")), r"^libavif-bindery\S+$")

    def test_the_system_s_compiler_links_it(self):
        self.assert_an_outside_project_works(ROOT / "tests" / "gpu" / "install", f"-DCMAKE_PREFIX_PATH={self.tree}")


class WithoutLavapipe(Route):
    def test_is_small_and_says_how_to_get_a_driver(self):
        packages()
        run("cmake", BUILD, "-DBINDERY_PACKAGE_LAVAPIPE=OFF")
        tree = self.folder / "bindery"
        install(tree, "gpu", "render", "command", "docs", "archive")
        self.assertLess(write_archive(tree, self.folder / "small.tar.gz", "bindery").stat().st_size, 40e6)
        program = tree / "bin" / "bindery"
        for command in (["doctor"], ["render", "square.gltf", "-o", "none.png"]):
            advice = self.call(program, *command, status=3)
            self.assertRegex(advice, "built without lavapipe.*mesa-vulkan-drivers")
            self.assertNotIn("./run", advice)
        system = {"VK_DRIVER_FILES": f"{sys.prefix}/share/vulkan/icd.d/lvp_icd.x86_64.json"}
        self.call(program, "render", "square.gltf", "-o", "system.png", VK_LOADER_DRIVERS_SELECT="*", **system)
        self.assert_shows_the_square("system.png")


class Wheel(Route):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.call(sys.executable, "-m", "venv", "venv")
        cls.bin = cls.folder / "venv" / "bin"
        # Ray imports typing_extensions without asking for it.
        cls.call(cls.bin / "pip", "install", "--no-compile", packages()[1], "pillow", "ray[data]", "typing_extensions")

    def test_stands_alone(self):
        with zipfile.ZipFile(packages()[1]) as wheel:
            wheel.extractall(self.folder / "unpacked")
        self.assert_stands_alone(self.folder / "unpacked" / "bindery")
        self.assert_carries_the_docs(self.folder / "unpacked" / "bindery")
        self.assertTrue((self.folder / "unpacked" / "bindery" / "py.typed").is_file())

    def test_the_viewer(self):
        self.assert_the_viewer_draws(self.bin / "bindery")

    def test_fits_a_package_index(self):
        self.assertLess(packages()[1].stat().st_size, 100e6)

    def test_shares_a_process_with_another_llvm(self):
        # A global library that has one of LLVM's functions, as TensorFlow does.
        (self.folder / "llvm.cpp").write_text('#include <cstdlib>\nextern "C" void LLVMContextCreate() { abort(); }')
        self.call("c++", "-shared", "-fPIC", "llvm.cpp", "-o", "llvm.so")
        self.call(
            self.bin / "python", "-c", f"import ctypes; ctypes.CDLL('./llvm.so', ctypes.RTLD_GLOBAL); {ONE_LINER}"
        )
        self.assert_shows_the_square("python.png")

    def test_the_command(self):
        self.assert_the_command_works(self.bin / "bindery")

    def test_passes_the_python_tests(self):
        variables = {"PYTHONPATH": str(ROOT / "tests" / "python"), "BINDERY": str(self.bin / "bindery")}
        self.call(self.bin / "python", "-Bm", "unittest", "test_scene", "test_render", **variables)

    def test_shares_a_process_with_the_system_s_cpp_runtime(self):
        # As it does beside PyTorch, which makes that runtime's symbols global.
        runtime = self.call("c++", "-print-file-name=libstdc++.so.6").strip()
        code = f"import ctypes; ctypes.CDLL({runtime!r}, ctypes.RTLD_GLOBAL); import bindery; bindery.load(b'{{}}')"
        self.assertIn("bindery.errors.InputError", self.call(self.bin / "python", "-c", code, status=1))

    def test_the_example_of_arrays(self):
        self.call(self.bin / "python", ROOT / "examples" / "mesh_from_arrays.py")
        # From (2, 6, 7) towards (0, -0.5, 0), it is 9.0 to the plane that the hills rise from.
        self.assertAlmostEqual(np.load(self.folder / "landscape.depth.npy")[200, 320], 9.0, delta=0.5)

    def test_the_examples_of_the_manual(self):
        text = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
        shutil.copy(self.folder / "square.gltf", self.folder / "helmet.glb")
        code = "".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))
        self.assertRegex(self.call(self.bin / "python", "-c", code), "(?m)^Square ")

    def test_ray_renders_a_folder(self):
        (self.folder / "models" / "deep").mkdir(parents=True)
        for name in ("a.gltf", "deep/a.gltf"):
            shutil.copy(self.folder / "square.gltf", self.folder / "models" / name)
        (self.folder / "models" / "broken.glb").write_bytes(b"glTF")
        example = [ROOT / "examples" / "ray_render.py", "models", "pictures", "--size", "64", "--actors", "2"]
        # A new cluster that only this machine can reach, and that tells nobody of itself.
        local = {"RAY_ADDRESS": "local", "RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
        # Even with statistics off, Ray asks cloud metadata addresses where it runs, unless it finds this file.
        (self.folder / "ray_bootstrap_config.yaml").write_text("{}")
        local |= {"HOME": str(self.folder), "RAY_TMPDIR": str(self.folder)}
        output = self.call(self.bin / "python", *example, status=1, **local)
        rows = sorted((row["input"], row["status"]) for row in map(json.loads, re.findall(r'(?m)^\{"input.*', output)))
        self.assertEqual(rows, [("a.gltf", "ok"), ("broken.glb", "error"), ("deep/a.gltf", "ok")], output)
        self.assertEqual(len(list((self.folder / "pictures").rglob("*.png"))), 8)
        self.assert_shows_the_square("pictures/deep/a.gltf/000.png")


class CadExtras(Route):
    """Each is added to its package, which until then says how."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for name, content in {"a.step": files.step(), "a.ifc": files.ifc(), "a.fbx": files.fbx()}.items():
            (cls.folder / name).write_bytes(content)

    def assert_adds_cad(self, program, add):
        self.call(program, "convert", "a.fbx", "-o", "a.glb")
        self.assertIn("pip install bindery_cad", self.call(program, "info", "a.step", status=1))
        add()
        for name, triangles in (("a.step", 12), ("a.ifc", 60)):
            said = self.call(program, "info", name, "--json", "--cache-limit", "0")
            self.assertGreaterEqual(json.loads(said)["triangles"], triangles)

    def test_the_archive_s(self):
        self.call("tar", "xf", packages()[0])
        self.assert_adds_cad(
            next(self.folder.glob("bindery-*/bin/bindery")), lambda: self.call("tar", "xf", packages()[2])
        )

    def test_the_wheel_s(self):
        self.call(sys.executable, "-m", "venv", "venv")
        programs = self.folder / "venv" / "bin"
        self.call(programs / "pip", "install", packages()[1])
        self.assert_adds_cad(programs / "bindery", lambda: self.call(programs / "pip", "install", packages()[3]))
        self.call(programs / "python", "-c", "import bindery; bindery.load('a.ifc', max_cache_bytes=0)")


class PipFromGit(Route):
    def test_needs_no_environment_afterwards(self):
        scratch, programs = self.folder / "scratch", self.folder / "venv" / "bin"
        scratch.mkdir()
        self.call("python3", "-m", "venv", "venv")
        self.call(programs / "pip", "install", f"git+{ROOT.as_uri()}@{self.commit()}", TMPDIR=str(scratch))
        shutil.rmtree(scratch)  # where pip had the clone and its environment
        self.call(programs / "python", "-c", ONE_LINER)
        self.assert_shows_the_square("python.png")
        self.assert_the_command_works(programs / "bindery")


class FetchContent(Route):
    variables = os.environ  # this is no package, and takes its environment's lavapipe

    def test_builds_and_draws(self):
        source = Path(__file__).with_name("fetch")
        self.assert_an_outside_project_works(source, f"-DURL={ROOT.as_uri()}", f"-DTAG={self.commit()}")


if __name__ == "__main__":
    unittest.main()
