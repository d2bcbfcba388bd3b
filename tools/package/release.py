"""Makes a wheel and a relocatable archive in dist/, each with an extra for CAD. `./run package` runs this."""

import argparse
import base64
import hashlib
import os
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build" / "package" / "release"
DIST = ROOT / "dist"
# The environment's compiler links against glibc 2.28, and bundle.py adds all else.
WHEEL_TAG = "cp312-abi3-manylinux_2_28_x86_64"


def run(*command: str | Path) -> None:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    if subprocess.run(command, env=os.environ | {"PATH": path}, stdout=sys.stderr).returncode != 0:
        sys.exit("Packaging failed; the reason is above.")


def make_wheel(folder: Path, lavapipe: bool) -> Path:
    pip = [sys.executable, "-Es", "-m", "pip", "wheel", "--verbose", "--no-build-isolation", "--no-deps"]
    settings = [f"build-dir={BUILD}", f"wheel.tags={WHEEL_TAG}", f"cmake.define.BINDERY_PACKAGE_LAVAPIPE={lavapipe}"]
    run(*pip, *(f"-C{setting}" for setting in settings), "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def install(tree: Path, *components: str) -> None:
    for component in components:
        run("cmake", "--install", BUILD, "--prefix", tree, "--component", component, "--strip")


def write_archive(tree: Path, path: Path, name: str) -> Path:
    def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)

    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(tree, name, filter=without_owner)
    return path


def write_cad_wheel(tree: Path, folder: Path, version: str) -> Path:
    """It adds the folder cad/ to the package that the other wheel installs."""
    tag = f"py3-none-{WHEEL_TAG.rpartition('-')[2]}"
    info = folder / f"bindery_cad-{version}.dist-info"
    info.mkdir()
    summary = "Summary: Bindery's importers of STEP, IGES and IFC\nLicense: see bindery/cad/licenses"
    about = f"Metadata-Version: 2.1\nName: bindery-cad\nVersion: {version}\n{summary}\n"
    (info / "METADATA").write_text(about, encoding="utf-8")
    (info / "WHEEL").write_text(f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n", encoding="utf-8")
    files = {f"bindery/cad/{file.relative_to(tree)}": file for file in sorted(tree.rglob("*")) if file.is_file()}
    files |= {f"{info.name}/{file.name}": file for file in info.iterdir()}
    path = folder / f"bindery_cad-{version}-{tag}.whl"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as wheel:
        record = f"{info.name}/RECORD,,\n"
        for name, file in files.items():
            wheel.write(file, name)
            digest = base64.urlsafe_b64encode(hashlib.sha256(file.read_bytes()).digest()).decode().rstrip("=")
            record += f'"{name}",sha256={digest},{file.stat().st_size}\n'
        wheel.writestr(f"{info.name}/RECORD", record)
    return path


def make_packages(lavapipe: bool = True) -> list[Path]:
    """The archive, the wheel, and their extras for CAD. None appears unless all are whole."""
    DIST.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=DIST) as temporary:
        folder = Path(temporary)
        wheel = make_wheel(folder, lavapipe)
        version = wheel.name.split("-")[1]
        name = f"bindery-{version}-linux-x86_64"
        install(folder / name, "gpu", "render", "command", "docs", "archive")
        install(folder / "cad", "cad")
        made = [
            write_archive(folder / name, folder / f"{name}.tar.gz", name),
            wheel,
            write_archive(folder / "cad", folder / f"bindery-cad-{version}-linux-x86_64.tar.gz", f"{name}/cad"),
            write_cad_wheel(folder / "cad", folder, version),
        ]
        return [path.replace(DIST / path.name) for path in made]


if __name__ == "__main__":
    parser = argparse.ArgumentParser("./run package", description=__doc__)
    parser.add_argument("--no-lavapipe", action="store_true", help="leave out the CPU driver, most of a package's size")
    print(*make_packages(lavapipe=not parser.parse_args().no_lavapipe), sep="\n")
