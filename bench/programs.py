"""Runs `bindery` and the peers."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

type Result = dict[str, Any]
type Arguments = Sequence[str | Path]

# What the peers draw: the file's own lights, with nothing added.
PLAIN_LOOK = ("--env", "none", "--shadows", "off", "--tonemap", "none", "--background", "#000000")


def run(command: Arguments, seconds: float) -> Result:
    """The JSON object that a program prints, if any, with a "status" that is "ok" or says what went wrong."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        return {"status": "timeout", "error": f"no result after {seconds:g} s"}
    try:
        printed: Result = json.loads(done.stdout)
    except json.JSONDecodeError:
        printed = {}
    if done.returncode == 0:
        return {"status": "ok"} | printed
    return {"status": "error", "error": f"exit status {done.returncode}: {done.stderr.strip()[-600:]}"} | printed


@dataclass(frozen=True)
class Bindery:
    """`options` come after the benchmark's own, and so override them."""

    program: Path
    size: str
    seconds: float
    options: Sequence[str]

    def info(self, model: Path) -> Result:
        return run([self.program, "info", model, "--json"], self.seconds)

    def render(self, model: Path, picture: Path, options: Arguments) -> Result:
        command: Arguments = [self.program, "render", model, "-o", picture, "--size", self.size]
        return run([*command, *self.options, *options], self.seconds)

    def bench(self, model: Path, frames: int, options: Arguments = ()) -> Result:
        command: Arguments = [self.program, "bench", model, "--size", self.size, "--frames", str(frames)]
        return run([*command, *PLAIN_LOOK, *self.options, *options], self.seconds)
