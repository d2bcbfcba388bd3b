"""Collects the licences of what a package carries, from conda's records."""

import json
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

# Compiled or copied into Bindery's own files, so that no binary lists them.
BUILT_IN = (
    "cli11",
    "emoji",
    "fast_float",
    "font-ttf-ibm-plex-sans",
    "font-ttf-noto-emoji",
    "glm",
    "nanobind",
    "rapidjson",
)
# A package that comes without its licence's text, and one that has it.
TEXT_FROM = {"libfreetype6": "freetype"}
# Parts that come with no text of their licence: their own notice, a file with the same terms, and where those start.
BORROWED_TERMS = {
    "font-ttf-noto-emoji": ("Copyright 2013 Google Inc.", "font-ttf-ibm-plex-sans/LICENSE.txt", "This Font Software"),
    "webgpu-headers": ("Copyright 2019-2023 WebGPU-Native developers", "openexr/LICENSE.md", "Redistribution and use"),
    "wgpu-native": ("wgpu-native and wgpu, by the gfx-rs developers", "tbb/LICENSE.txt", "Apache License"),
}

PREFACE = """\
Bindery's own licence is LICENSE. This package also carries the software below, each part under the licence in the
folder of its name. Those with a version are conda-forge's builds, changed only in the names and paths by which the
libraries find each other. Each recipe at https://github.com/conda-forge names its source.

Portions of this software are copyright (c) The FreeType Project (https://freetype.org), used under the FreeType
License. This software is based in part on the work of the Independent JPEG Group.

wgpu-native (https://github.com/gfx-rs/wgpu-native, whose Cargo.lock lists the Rust crates in it): MIT OR Apache-2.0
webgpu-headers: BSD-3-Clause
"""


def texts_of(record: dict[str, Any]) -> Path:
    folder = Path(record["extracted_package_dir"], "info", "licenses")
    if not folder.is_dir():
        sys.exit(
            f"The licence of {record['name']} is not in {folder}. "
            "If conda's package cache has been cleaned, delete .env and try again."
        )
    return folder


def write_licences(folder: Path, environment: Path, libraries: Iterable[Path]) -> None:
    """`libraries` are files of the conda environment."""
    found = [json.loads(path.read_bytes()) for path in (environment / "conda-meta").glob("*.json")]
    records = {record["name"]: record for record in found}
    owners = {file: record["name"] for record in found for file in record["files"]}
    home = environment.resolve()
    names = sorted({*BUILT_IN, *(owners[str(library.resolve().relative_to(home))] for library in libraries)})

    for name in names:
        if name == "libstdcxx":
            # It has only its exception to the GPL.
            shutil.copytree(environment / "share" / "licenses" / "libstdc++", folder / name)
            shutil.copy(texts_of(records["binutils_impl_linux-64"]) / "COPYING3", folder / name)
        else:
            shutil.copytree(texts_of(records[TEXT_FROM.get(name, name)]), folder / name)
    for name, (notice, source, start) in BORROWED_TERMS.items():
        terms = (folder / source).read_text(encoding="utf-8")
        (folder / name).mkdir(exist_ok=True)
        (folder / name / "LICENSE").write_text(f"{notice}\n\n{terms[terms.index(start) :]}", encoding="utf-8")
    shutil.copy(Path(__file__).parents[2] / "LICENSE", folder)
    lines = "".join(f"{name} {records[name]['version']}: {records[name]['license']}\n" for name in names)
    (folder / "README.txt").write_text(PREFACE + lines, encoding="utf-8")
