"""Collects the licences of what a package carries, from conda's records."""

import json
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from crate_notices import checked_notices

ROOT = Path(__file__).resolve().parents[2]

# Compiled or copied into Bindery's own files, so that no binary lists them.
BUILT_IN = (
    "cli11",
    "emoji",
    "fast_float",
    "fmt",
    "font-ttf-ibm-plex-sans",
    "font-ttf-noto-emoji",
    "glm",
    "nanobind",
    "openimagedenoise",
    "rapidjson",
    "rust-std",
    "unicode-cldr",
    "webgpu-headers",
    "wgpu-native",
)
# A package that comes without its licence's text, and one that has it.
TEXT_FROM = {"libfreetype6": "freetype"}
# Parts that come with no text of their licence: their own notice, a file with the same terms, and where those start.
BORROWED_TERMS = {
    "font-ttf-noto-emoji": ("Copyright 2013 Google Inc.", "font-ttf-ibm-plex-sans/LICENSE.txt", "This Font Software"),
    "mesa-lavapipe": ("Copyright Brian Paul and the authors of Mesa", "libexpat/COPYING", "Permission is"),
    "rust-std": ("Rust's standard library, by the Rust Project Contributors", "tbb/LICENSE.txt", "Apache License"),
    "unicode-cldr": ("The names of emoji are from Unicode's CLDR.", "icu/LICENSE", "UNICODE LICENSE V3"),
    "webgpu-headers": ("Copyright 2019-2023 WebGPU-Native developers", "openexr/LICENSE.md", "Redistribution and use"),
    "wgpu-native": ("wgpu-native and wgpu, by the gfx-rs developers", "tbb/LICENSE.txt", "Apache License"),
}

PREFACE = """\
Bindery's own licence is LICENSE. This package also carries the software below, each part under the licence in the
folder of its name. Those with a version are conda-forge's builds, changed only in the names and paths by which the
libraries find each other. Each recipe at https://github.com/conda-forge names its source.

Portions of this software are copyright (c) The FreeType Project (https://freetype.org), used under the FreeType
License. This software is based in part on the work of the Independent JPEG Group.

rust-std: MIT OR Apache-2.0
unicode-cldr: Unicode-3.0
wgpu-native (https://github.com/gfx-rs/wgpu-native; CRATES.txt has the Rust crates in it): MIT OR Apache-2.0
webgpu-headers: BSD-3-Clause
"""


class CondaRecords:
    def __init__(self, environment: Path) -> None:
        self.environment = environment.resolve()
        found = [json.loads(path.read_bytes()) for path in (environment / "conda-meta").glob("*.json")]
        self.records = {record["name"]: record for record in found}
        self.owners: dict[str, str] = {file: record["name"] for record in found for file in record["files"]}

    def owner(self, file: Path) -> str:
        return self.owners[str(file.resolve().relative_to(self.environment))]

    def texts(self, name: str) -> Path:
        folder = Path(self.records[name]["extracted_package_dir"], "info", "licenses")
        if not folder.is_dir():
            sys.exit(
                f"The licence of {name} is not in {folder}. "
                "If conda's package cache has been cleaned, delete .env and try again."
            )
        return folder

    def copy_licence(self, name: str, folder: Path) -> None:
        """`name` is a conda package, or a key of BORROWED_TERMS."""
        folder.mkdir(parents=True)
        if name in ("libgomp", "libstdcxx"):
            # GCC's libraries share one exception to the GPL, and come with nothing else.
            shutil.copytree(self.environment / "share" / "licenses" / "libstdc++", folder, dirs_exist_ok=True)
            shutil.copy(self.texts("binutils_impl_linux-64") / "COPYING3", folder)
        elif name == "glm":
            # Its licence is one section of its manual.
            manual = (self.texts(name) / "manual.md").read_text(encoding="utf-8")
            section = manual[manual.index("### The MIT License") : manual.index("![](./doc/manual/frontpage2.png)")]
            (folder / "LICENSE").write_text(section, encoding="utf-8")
        elif name in self.records:
            shutil.copytree(self.texts(TEXT_FROM.get(name, name)), folder, dirs_exist_ok=True)
        if name in BORROWED_TERMS:
            notice, source, start = BORROWED_TERMS[name]
            package, _, file = source.partition("/")
            terms = (self.texts(package) / file).read_text(encoding="utf-8")
            (folder / "LICENSE").write_text(f"{notice}\n\n{terms[terms.index(start) :]}", encoding="utf-8")
        if not any(folder.iterdir()):
            sys.exit(f"{name} is not in the environment, so its licence is unknown")


def write_licences(folder: Path, environment: Path, libraries: Iterable[Path], webgpu: Path) -> None:
    """`libraries` are files of the conda environment, and `webgpu` is wgpu-native's."""
    conda = CondaRecords(environment)
    names = sorted({*BUILT_IN, *map(conda.owner, libraries)})
    for name in names:
        conda.copy_licence(name, folder / name)
    (folder / "wgpu-native" / "CRATES.txt").write_text(checked_notices(webgpu), encoding="utf-8")
    shutil.copy(ROOT / "LICENSE", folder)
    records = [conda.records[name] for name in names if name in conda.records]
    lines = "".join(f"{record['name']} {record['version']}: {record['license']}\n" for record in records)
    (folder / "README.txt").write_text(PREFACE + lines, encoding="utf-8")
