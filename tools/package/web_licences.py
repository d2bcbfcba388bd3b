"""Prints the licences of all that the web package and the site carry. web/build.mjs runs this."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from licences import ROOT, CondaRecords

# Compiled into the WebAssembly modules, or copied beside them.
BUILT_IN = ("emoji", "fast_float", "fmt", "glm", "openimagedenoise", "rapidjson", "unicode-cldr", "webgpu-headers")
# Emscripten's runtime and system libraries, by their paths in its root.
EMSCRIPTEN = {
    "emscripten": "LICENSE",
    "musl": "system/lib/libc/musl/COPYRIGHT",
    "compiler-rt": "system/lib/compiler-rt/LICENSE.TXT",
    "libcxx": "system/lib/libcxx/LICENSE.TXT",
    "libcxxabi": "system/lib/libcxxabi/LICENSE.TXT",
    "libunwind": "system/lib/libunwind/LICENSE.TXT",
}
# An npm package that comes without its licence's text, and the conda package that has it.
NPM_TEXT_FROM = {"draco3d": "draco"}


def emscripten_root(prefix: Path) -> Path:
    script = next((path for path in prefix.rglob("emcc.py") if (path.parent / "system").is_dir()), None)
    if script is None:
        sys.exit(f"Emscripten is not in {prefix}")
    return script.parent


def collect(folder: Path, environment: Path, emscripten: Path, npm_packages: list[Path]) -> None:
    """Makes a folder of texts for each part."""
    conda = CondaRecords(environment)
    files = {name: [emscripten / path] for name, path in EMSCRIPTEN.items()}
    for name in BUILT_IN:
        conda.copy_licence(name, folder / name)
    for package in npm_packages:
        if package.name in NPM_TEXT_FROM:
            conda.copy_licence(NPM_TEXT_FROM[package.name], folder / package.name)
        else:
            files[package.name] = list(package.glob("LICEN[CS]E*"))
    for name, paths in files.items():
        if not paths:
            sys.exit(f"{name} has no licence file. Add it to NPM_TEXT_FROM in {__file__}")
        (folder / name).mkdir()
        for path in paths:
            shutil.copy(path, folder / name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("emscripten", type=Path, help="the prefix that Emscripten is installed in")
    parser.add_argument("npm_packages", type=Path, nargs="*", help="the folders of those that are bundled")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        collect(folder, Path(sys.prefix), emscripten_root(arguments.emscripten), arguments.npm_packages)
        texts = {"Bindery": ROOT / "LICENSE"}
        texts |= {str(path.relative_to(folder)): path for path in sorted(folder.rglob("*")) if path.is_file()}
        for title, path in texts.items():
            sys.stdout.buffer.write(f"{'=' * 80}\n{title}\n{'=' * 80}\n\n".encode() + path.read_bytes() + b"\n")


if __name__ == "__main__":
    main()
