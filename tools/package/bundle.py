"""Makes an installed tree stand alone: adds the libraries that its binaries need, and their licences."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from licences import write_licences

# glibc and the unwinder, of which a process must have only one.
SYSTEM = ("ld-linux-x86-64", "libc", "libdl", "libgcc_s", "libm", "libpthread", "librt", "libutil")
# These are opened by name at run time, so no binary lists them and they must keep their names. The EGL loader has a
# folder of its own under lib/, so that the system's comes first: see src/gpu/vulkan_setup.cpp.
LOADERS = {"libvulkan.so.1": ".", "libEGL.so.1": "egl", "libGLdispatch.so.0": "egl"}
# The CPU driver, with the libraries that only it needs, has a folder of its own: a GPU's driver must not find them.
LAVAPIPE = "libvulkan_lvp.so"
LAVAPIPE_FOLDER = "lavapipe"
# What these libraries link for parts that Bindery never calls: AV1 encoders, shaping through GLib or Graphite, back
# ends for SDL and OpenGL, HDF5 over the network, and XML for Windows manifests. With all that they need in turn, they
# would double a package.
UNUSED = {
    "libavif": ("libaom", "librav1e", "libSvtAv1Enc"),
    "libharfbuzz": ("libglib-2.0", "libgraphite2"),
    "libhdf5": ("libcurl",),
    "libimgui": ("libGL", "libSDL2-2.0"),
    "libLLVM": ("libxml2",),
}
# Lavapipe presents through the window's X connection, so it must share these with the window. They keep their names.
X_LIBRARIES = ("libxcb", "libX11-xcb")
# Other Python packages carry these too, and some make their symbols global.
PRIVATE_SYMBOLS = ("libstdc++", "libLLVM")


def stem(name: str) -> str:
    return name.partition(".so")[0]


def binaries_in(folder: Path) -> list[Path]:
    def is_elf(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(4) == b"\x7fELF"

    return [path for path in sorted(folder.rglob("*")) if path.is_file() and is_elf(path)]


class Bundle:
    def __init__(self, prefix: Path, environment: Path, webgpu: Path, draws: bool) -> None:
        self.prefix = prefix
        self.lib = prefix / "lib"
        self.environment = environment
        self.search = [
            environment / "lib",
            webgpu.parent,
            *environment.glob("lib/python3.??/site-packages/ifcopenshell"),
        ]
        self.loaders = LOADERS if draws else {}
        self.sources: list[Path] = []
        self.copies: dict[str, Path] = {}  # by the name that the library has in the environment

    def tool(self, name: str, *arguments: str | Path) -> list[str]:
        program = self.environment / "bin" / (name if name == "patchelf" else f"x86_64-conda-linux-gnu-{name}")
        return subprocess.run([program, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()

    def needed(self, binary: Path) -> list[str]:
        return [name for name in self.tool("patchelf", "--print-needed", binary) if stem(name) not in SYSTEM]

    def symbols(self, binary: Path, which: str) -> set[str]:
        lines = self.tool("nm", "--dynamic", "--portability", "--without-symbol-versions", which, binary)
        return {name for name, kind, *_ in map(str.split, lines) if kind != "A"}  # those are the versions' names

    def rename_symbols(self, binaries: Iterable[Path], names: Mapping[str, str]) -> None:
        with tempfile.NamedTemporaryFile("w") as table:
            table.writelines(f"{old} {new}\n" for old, new in sorted(names.items()))
            table.flush()
            for binary in binaries:
                self.tool("patchelf", "--rename-dynamic-symbols", table.name, binary)

    def find(self, name: str) -> Path:
        for folder in self.search:
            if (folder / name).is_file():
                return folder / name
        sys.exit(f"{name} is needed, and is in none of {', '.join(map(str, self.search))}")

    def drop_unused(self, library: Path) -> None:
        """A call into what is dropped, were there one, would end the process as a missing symbol does."""
        for name in self.needed(library):
            if stem(name) in UNUSED.get(stem(library.name), ()):
                calls = self.symbols(library, "--undefined-only") & self.symbols(self.find(name), "--defined-only")
                self.rename_symbols([library], dict.fromkeys(calls, "abort"))
                self.tool("patchelf", "--remove-needed", name, library)

    def add(self, name: str, folder: str = ".") -> None:
        library = self.lib / self.loaders.get(name, folder) / name
        if name in self.copies or (self.lib / name).exists():
            return
        self.sources.append(self.find(name))
        self.copies[name] = library
        library.parent.mkdir(exist_ok=True)
        shutil.copyfile(self.sources[-1], library)
        library.chmod(0o755)
        self.tool("strip", "--strip-unneeded", library)
        self.drop_unused(library)
        for further in self.needed(library):
            self.add(further, folder)

    def gather(self) -> None:
        for name in [name for binary in binaries_in(self.prefix) for name in self.needed(binary)] + [*self.loaders]:
            self.add(name)

    def write_lavapipe_manifest(self) -> None:
        """src/gpu/vulkan_setup.cpp gives it to the Vulkan loader where there is no GPU."""
        manifest = json.loads((self.environment / "share/vulkan/icd.d/lvp_icd.x86_64.json").read_bytes())
        manifest["ICD"]["library_path"] = f"./{self.copies[LAVAPIPE].name}"
        (self.lib / LAVAPIPE_FOLDER / "icd.json").write_text(json.dumps(manifest, indent=4), encoding="utf-8")

    def make_symbols_private(self) -> None:
        """Some symbols are unique in a process whatever their library, and any may be taken from a global library.

        Two C++ runtimes that share only the unique ones corrupt each other's locales, and two LLVMs crash.
        """
        libraries = [path for name, path in self.copies.items() if stem(name) in PRIVATE_SYMBOLS]
        symbols = {symbol for library in libraries for symbol in self.symbols(library, "--defined-only")}
        self.rename_symbols(binaries_in(self.prefix), {name: f"bindery{name}" for name in symbols})

    def rename_libraries(self, old_names: Iterable[str]) -> None:
        """A process loads one library of each name, so these then neither replace other copies nor are replaced."""
        names = {name: name.replace(".so", "-bindery.so", 1) for name in old_names}
        for binary in binaries_in(self.prefix):
            changes = [word for old, new in names.items() for word in ("--replace-needed", old, new)]
            self.tool("patchelf", *changes, binary)
        for old, new in names.items():
            self.copies[old] = self.copies[old].rename(self.copies[old].with_name(new))
            self.tool("patchelf", "--set-soname", new, self.copies[old])

    def run_path(self, binary: Path) -> str:
        if binary.name in self.loaders:
            return "$ORIGIN"
        to_lib = f"$ORIGIN/{os.path.relpath(self.lib, binary.parent)}"
        return f"$ORIGIN:{to_lib}" if binary.parent == self.lib / LAVAPIPE_FOLDER else to_lib

    def relocate(self) -> None:
        """Conda writes its folder into some libraries. The Vulkan loader, for one, would look for drivers there."""
        homes = {os.fsencode(self.environment.resolve()), os.fsencode(self.environment)}
        for binary in binaries_in(self.prefix):
            self.tool("patchelf", "--set-rpath", self.run_path(binary), binary)
            content = binary.read_bytes()
            for home in homes:
                content = content.replace(home, b"/".ljust(len(home), b"_"))
            binary.write_bytes(content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["archive", "wheel", "cad"])
    parser.add_argument("prefix", type=Path, help="the installed tree")
    parser.add_argument("environment", type=Path, help="the conda environment that it was built in")
    parser.add_argument("webgpu", type=Path, help="wgpu-native's library")
    parser.add_argument("--lavapipe", action="store_true", help="carry the CPU driver")
    arguments = parser.parse_args()

    draws = arguments.kind != "cad"
    arguments.lavapipe &= draws
    bundle = Bundle(arguments.prefix, arguments.environment, arguments.webgpu, draws)
    bundle.gather()
    if arguments.lavapipe:
        bundle.add(LAVAPIPE, LAVAPIPE_FOLDER)
    from_conda = [source for source in bundle.sources if source != arguments.webgpu]
    write_licences(arguments.prefix / "licenses", arguments.environment, from_conda, arguments.webgpu)
    if arguments.kind == "wheel":
        # Python shares its process with other packages' copies of the same libraries.
        bundle.make_symbols_private()
        bundle.rename_libraries(
            name for name in bundle.copies if name not in LOADERS and not name.startswith(X_LIBRARIES)
        )
    else:
        # An application may link the whole of a library that is incomplete here.
        bundle.rename_libraries(name for name in bundle.copies if stem(name) in UNUSED)
    if arguments.lavapipe:
        bundle.write_lavapipe_manifest()
    bundle.relocate()


if __name__ == "__main__":
    main()
