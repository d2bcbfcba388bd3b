"""Render the Khronos fidelity scenarios with bindery and score them against other renderers' images.

A scenario passes when its outline overlaps a reference's by 0.95 or more and its colours are within -22 dB of the
nearest real-time reference. Where those references lie further apart than that, the distance between the closest two
is the limit. Lower is closer. Options after `--` go to `bindery render`.

The scenarios are read from $BINDERY_TEST_DATA, or ../shared/data beside the checkout. Where that folder is absent, the
exit status is 77, which ctest reports as a skipped test; or 2, a failure, if the variable is set.
"""

import argparse
import itertools
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

type Pixels = NDArray[np.float64]
type Scenario = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
SKIPPED = 77
LEAST_OVERLAP = 0.95
WORST_DECIBELS = -22.0
PATH_TRACED = "blender-cycles"
# Some references show a browser's scrollbars in their last rows and columns.
SCROLLBAR = 12
# Renderers whose reference image lacks the very feature that the scenario is about.
BLIND = {"Anisotropy": {"gltf-sample-viewer", "filament"}, "Iridescence": {"filament", PATH_TRACED}}

# The colour difference of the Khronos glTF Render Fidelity suite: weighted squares in YIQ, over their largest sum.
YIQ = np.array(
    [
        [0.29889531, 0.58662247, 0.11448223],
        [0.59597799, -0.27417610, -0.32180189],
        [0.21147017, -0.52261711, 0.31114694],
    ]
)
YIQ_WEIGHTS = np.array([0.5053, 0.299, 0.1957])
LARGEST_DIFFERENCE = 35215


@dataclass
class Score:
    name: str
    nearest: str
    decibels: float
    limit: float
    overlap: float
    traced_decibels: float | None

    def passes(self) -> bool:
        return self.overlap >= LEAST_OVERLAP and self.decibels <= self.limit


def load(path: Path, scenario: Scenario) -> Pixels:
    size = scenario["goldenSize"]["width"], scenario["goldenSize"]["height"]
    image = Image.open(path).convert("RGBA").resize(size, Image.Resampling.LANCZOS)
    return np.asarray(image, dtype=np.float64)[:-SCROLLBAR, :-SCROLLBAR]


def over_white(image: Pixels) -> Pixels:
    return 255 + (image[..., :3] - 255) * image[..., 3:] / 255


def decibels(candidate: Pixels, reference: Pixels) -> float:
    difference = ((over_white(candidate) - over_white(reference)) @ YIQ.T) ** 2 @ YIQ_WEIGHTS
    drawn = difference[candidate[..., 3] > 0]
    if drawn.size == 0:
        return 0.0
    return 10 * math.log10(max(math.sqrt(np.mean(drawn**2)) / LARGEST_DIFFERENCE, 1e-9))


def overlap(a: Pixels, b: Pixels) -> float:
    inside_a, inside_b = a[..., 3] > 127, b[..., 3] > 127
    return int((inside_a & inside_b).sum()) / max(int((inside_a | inside_b).sum()), 1)


def camera_options(scenario: Scenario) -> list[str]:
    orbit = scenario["orbit"]
    theta, phi = math.radians(orbit["theta"]), math.radians(orbit["phi"])
    back = np.array([math.sin(phi) * math.sin(theta), math.cos(phi), math.sin(phi) * math.cos(theta)])
    eye = np.array([scenario["target"][axis] for axis in "xyz"]) + orbit["radius"] * back
    target = eye - (orbit["radius"] or 1) * back
    return [
        "--eye={:.6f},{:.6f},{:.6f}".format(*eye),
        "--target={:.6f},{:.6f},{:.6f}".format(*target),
        f"--fov={scenario['verticalFoV']}",
    ]


def render(scenario: Scenario, args: argparse.Namespace, out: Path) -> None:
    command = [args.bindery, "render", args.data / scenario["model"], "-o", out, *camera_options(scenario)]
    command += [
        "--size={width}x{height}".format(**scenario["dimensions"]),
        f"--env={args.data / scenario['lighting']}",
        "--tonemap=aces",
        "--exposure=1",
        f"--background={'sky' if scenario['renderSkybox'] else 'transparent'}",
        *args.options,
    ]
    if not any(option.startswith(("--trace", "--shadows")) for option in args.options):
        command += ["--shadows=off", "--no-ao"]  # the real-time references have neither
    subprocess.run(command, capture_output=True, text=True, check=True)


def score(image: Pixels, scenario: Scenario, data: Path) -> Score:
    blind = {name for prefix, names in BLIND.items() if scenario["name"].startswith(prefix) for name in names}
    others = {name: load(data / path, scenario) for name, path in scenario["goldens"].items() if name not in blind}
    traced = others.pop(PATH_TRACED, None)
    distance, nearest = min((decibels(image, other), name) for name, other in others.items())
    spread = min((decibels(a, b) for a, b in itertools.combinations(others.values(), 2)), default=WORST_DECIBELS)
    return Score(
        name=scenario["name"],
        nearest=nearest,
        decibels=distance,
        limit=max(WORST_DECIBELS, spread),
        overlap=max(overlap(image, other) for other in others.values()),
        traced_decibels=None if traced is None else decibels(image, traced),
    )


def run_scenarios(scenarios: list[Scenario], args: argparse.Namespace, folder: Path) -> list[Score]:
    """Prints a line for each scenario, and returns the scores of those that rendered."""
    folder.mkdir(parents=True, exist_ok=True)
    scores = []
    for scenario in scenarios:
        name = scenario["name"]
        out = folder / f"{name}.png"
        try:
            render(scenario, args, out)
        except subprocess.CalledProcessError as error:
            print(f"FAIL {name:30} exit {error.returncode}: {error.stderr.strip()[-160:]}", flush=True)
            continue
        result = score(load(out, scenario), scenario, args.data)
        scores.append(result)
        print(
            f"{'ok  ' if result.passes() else 'FAIL'} {name:30} {result.decibels:6.1f} dB from {result.nearest:19}",
            f"outline {result.overlap:.3f}",
            flush=True,
        )
    return scores


def median(values: list[float]) -> float:
    return statistics.median(values) if values else math.nan


def judge(scores: list[Score], total: int, args: argparse.Namespace) -> list[str]:
    """Prints the summary, and returns the requirements that are not met."""
    passes = sum(result.passes() for result in scores)
    nearest = median([result.decibels for result in scores])
    traced = median([result.traced_decibels for result in scores if result.traced_decibels is not None])
    print(
        f"{passes} of {total} scenarios pass; median {nearest:.1f} dB from the nearest real-time reference,",
        f"{traced:.1f} dB from Cycles",
    )
    shortfalls = []
    if len(scores) < total:
        shortfalls.append(f"{total - len(scores)} scenarios did not render")
    if failures := {result.name for result in scores if not result.passes()} - set(args.may_fail):
        shortfalls.append(f"{', '.join(sorted(failures))} did not pass")
    if nearest > args.worst_median:
        shortfalls.append(f"found a median of {nearest:.2f} dB, expected {args.worst_median} or lower")
    return shortfalls


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    data = os.environ.get("BINDERY_TEST_DATA", ROOT.parent / "shared/data")
    parser.add_argument("--bindery", type=Path, default=ROOT / "build/bin/bindery", help="the program to score")
    parser.add_argument("--data", type=Path, default=Path(data), help="the folder of public test data")
    parser.add_argument("--only", nargs="+", default=[], metavar="NAME", help="run only these scenarios")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the rendered images here")
    parser.add_argument("--may-fail", nargs="+", default=[], metavar="NAME", help="every other scenario must pass")
    parser.add_argument("--worst-median", type=float, default=0, metavar="DB", help="fail with a higher median")
    parser.add_argument("options", nargs="*", help="options for `bindery render`")
    return parser


def main() -> int:
    parser = make_parser()
    args = parser.parse_args()
    if not args.data.exists():
        if "BINDERY_TEST_DATA" in os.environ:
            parser.error(f"no public test data at {args.data}")
        print(f"skipped: no public test data at {args.data}; set BINDERY_TEST_DATA")
        return SKIPPED
    if not args.bindery.exists():
        parser.error(f"{args.bindery} does not exist; `./run build` makes it")
    scenarios = json.loads((args.data / "fidelity/scenarios.json").read_text())
    if unknown := set(args.only) - {scenario["name"] for scenario in scenarios}:
        parser.error(f"no such scenario: {', '.join(sorted(unknown))}")
    chosen = [scenario for scenario in scenarios if not args.only or scenario["name"] in args.only]
    with tempfile.TemporaryDirectory() as scratch:
        scores = run_scenarios(chosen, args, args.keep or Path(scratch))
    shortfalls = judge(scores, len(chosen), args)
    for shortfall in shortfalls:
        print(f"fidelity: {shortfall}", file=sys.stderr)
    return 1 if shortfalls else 0


if __name__ == "__main__":
    sys.exit(main())
