"""Times one picture through the command, C++ and Python, each in processes of its own that take turns.

loadMs runs from a ready device and a closed file to the first picture. pictureMs is a later picture of the same scene,
read back. The command's figure is from `bindery bench`, which reads nothing back, and so it has no pictureMs.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from programs import Arguments, Result, run
from report import print_table

BUILD = Path(__file__).resolve().parent.parent / "build"


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def measure_python(model: str, side: str, pictures: str, out: str) -> None:
    """The twin of interfaces.cpp."""
    import bindery

    device = bindery.Device()
    start = time.perf_counter()
    renderer = bindery.Renderer(device)
    scene = bindery.Scene(model)
    picture = renderer.render(scene, size=int(side))
    first = (time.perf_counter() - start) * 1000

    def draw() -> None:
        nonlocal picture
        picture = renderer.render(scene, size=int(side))

    later = [milliseconds(draw) for _ in range(max(int(pictures), 1))]
    bindery.save_image(out, picture)
    print(json.dumps({"loadMs": first, "pictureMs": statistics.median(later)}))


def summarise(runs: dict[str, list[Result]]) -> list[Result]:
    rows: dict[str, Result] = {name: {"interface": name} for name in runs}
    for key in ("loadMs", "pictureMs"):
        times = {name: [result[key] for result in results] for name, results in runs.items() if key in results[0]}
        for name, values in times.items():
            rows[name][key] = statistics.median(values)
            rows[name][f"{key} range"] = f"{min(values):.2f} to {max(values):.2f}"
            rows[name][f"{key} / C++"] = statistics.median(values) / statistics.median(times["C++"])
    return list(rows.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("model", type=Path, help="with no camera or animation, as `bindery bench` would use those")
    add("--side", type=int, default=1024, help="of the square picture (%(default)s)")
    add("--rounds", type=int, default=5, help="processes of each kind, after one that fills the caches (%(default)s)")
    add("--pictures", type=int, default=50, help="later pictures in each (%(default)s)")
    add("--bindery", type=Path, default=BUILD / "bin" / "bindery", help="the command (in build/bin)")
    add("--cpp", type=Path, default=BUILD / "bin" / "interface_benchmark", help="interfaces.cpp, built (in build/bin)")
    add("--package", type=Path, default=BUILD / "python", help="the folder with the Python package (build/python)")
    arguments = parser.parse_args()
    os.environ["PYTHONPATH"] = str(arguments.package)

    with tempfile.TemporaryDirectory() as folder:
        side, pictures = str(arguments.side), [Path(folder, "cpp.png"), Path(folder, "python.png")]
        job = [arguments.model, side, str(arguments.pictures)]
        commands: dict[str, Arguments] = {
            "command": [arguments.bindery, "bench", arguments.model, "--size", f"{side}x{side}", "--frames", "1"],
            "C++": [arguments.cpp, *job, pictures[0]],
            "Python": [sys.executable, __file__, "--child", *job, pictures[1]],
        }
        runs: dict[str, list[Result]] = {name: [] for name in commands}
        for _ in range(max(arguments.rounds, 1) + 1):
            for name, command in commands.items():
                runs[name].append(result := run(command, 600))
                if result["status"] != "ok":
                    sys.exit(f"{name}: {result['error']}")
        if pictures[0].read_bytes() != pictures[1].read_bytes():
            sys.exit("C++ and Python drew different pictures")
    print(runs["command"][0]["adapter"], end="\n\n")
    columns = [f"{key}{part}" for key in ("loadMs", "pictureMs") for part in ("", " range", " / C++")]
    print_table(["interface", *columns], summarise({name: results[1:] for name, results in runs.items()}))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        measure_python(*sys.argv[2:])
    else:
        main()
