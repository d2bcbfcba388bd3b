"""Builds the peers from their registries, outside the source tree."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from report import say

SOURCES = Path(__file__).resolve().parent / "peers"


def _build(name: str, folder: Path, commands: Sequence[Sequence[str]]) -> None:
    """Runs the commands in a copy of the sources. The tools skip or cache what has not changed."""
    if not shutil.which(commands[0][0]):
        raise ValueError(f"building the {name} peers needs {commands[0][0]} on the PATH; or give --built-peers")
    say(f"Building the {name} peers in {folder}")
    shutil.copytree(SOURCES / name, folder, dirs_exist_ok=True)
    for command in commands:
        if subprocess.run(command, cwd=folder, stdout=sys.stderr, check=False).returncode:
            raise ValueError(f"`{' '.join(command)}` failed in {folder}; the reason is above")


def build_peers(engines: Sequence[str], folder: Path) -> Path:
    """Returns a folder that holds all that the engines need to run, and can be copied to another machine."""
    built = folder / "built"
    built.mkdir(parents=True, exist_ok=True)
    if set(engines) - {"bevy"}:
        install = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"]
        _build("web", folder / "web", [install, ["npm", "run", "--silent", "build"]])
        shutil.copytree(folder / "web" / "dist", built, dirs_exist_ok=True)
    if "bevy" in engines:
        # So that it finds the environment's Vulkan loader, as Bindery and Node do.
        link = f"-Clink-arg=-Wl,-rpath,{Path(sys.prefix) / 'lib'}"
        _build("bevy", folder / "bevy", [["cargo", "rustc", "--release", "--target-dir", "target", "--", link]])
        shutil.copy(folder / "bevy" / "target" / "release" / "bevy-bench", built)
    return built
