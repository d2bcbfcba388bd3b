"""Runs `bindery` and the peers."""

import json
import select
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

type Result = dict[str, Any]
type Arguments = Sequence[str | Path]

# What the peers draw: the file's own lights, with nothing added.
PLAIN_LOOK = ("--env", "none", "--shadows", "off", "--tonemap", "none", "--background", "#000000")


class Process:
    """A running program that prints a JSON object. Its input stays open until its result is asked for."""

    def __init__(self, command: Arguments) -> None:
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (`result` closes it; a pipe could fill up meanwhile)
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._errors)

    def has_printed(self, seconds: float) -> bool:
        """Waits until it prints anything, or ends."""
        return bool(select.select([self._process.stdout], [], [], max(seconds, 0))[0])

    def result(self, seconds: float) -> Result:
        """What it prints, if anything, with a "status" that is "ok" or says what went wrong."""
        with self._errors, self._process:
            try:
                output, _ = self._process.communicate(timeout=seconds)
            except subprocess.TimeoutExpired:
                self._process.kill()
                return {"status": "timeout", "error": "no result in the time allowed"}
            self._errors.seek(0)
            errors = self._errors.read().decode(errors="replace").strip()
        try:
            printed: Result = json.loads(output)
        except ValueError:
            printed = {}
        if self._process.returncode == 0:
            return {"status": "ok"} | printed
        return {"status": "error", "error": f"exit status {self._process.returncode}: {errors[-600:]}"} | printed


def run(command: Arguments, seconds: float) -> Result:
    return Process(command).result(seconds)


def run_in_turn(commands: Sequence[Arguments], seconds: float) -> Iterator[Result]:
    """Starts programs that prepare, print an empty line and wait for their input to end.

    They prepare together. Once all are waiting, each does the rest of its work alone.
    """
    processes = [Process(command) for command in commands]
    deadline = time.monotonic() + seconds
    late = {process: process.result(0) for process in processes if not process.has_printed(deadline - time.monotonic())}
    for process in processes:
        yield late.get(process) or process.result(seconds)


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
