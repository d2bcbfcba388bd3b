"""Times decals and particles, with bench/paint_benchmark.cpp."""

from pathlib import Path

from programs import Bindery, Result, run
from report import print_table


def measure_paint(bindery: Bindery, frames: int, out: Path) -> list[Result]:
    program = bindery.program.with_name("paint_benchmark")
    result = run([program, *bindery.size.split("x"), str(frames), out], bindery.seconds)
    if result["status"] != "ok":
        raise ValueError(f"{program.name}: {result['error']}")
    return [case | {"status": "ok"} for case in result["cases"]]


def print_paint(results: list[Result]) -> None:
    passes = ["bin decals", "simulate particles", "draw particles", "shade"]
    print_table(["case", "wallMs", "cpuMs", "bindGroupsCreated", "textureMB", *passes], results)
