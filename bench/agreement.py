"""Checks that different paths through the renderer draw the same picture."""

import shlex
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from binding import BINDINGS
from pictures import premultiplied, psnr
from programs import Bindery, Result
from report import print_table, say

VIEWS = ("outside", "inside", "camera", "moving")
WORST_SHOWN = 12


@dataclass(frozen=True)
class Check:
    """Each set of options is compared with the first."""

    option_sets: Sequence[str]
    least_psnr: float


CHECKS = {
    "raster": Check(["--raster compute", "--raster hardware", "--raster mixed"], 42),
    "binding": Check([f"--binding {binding}" for binding in BINDINGS], 42),
    "table": Check(["--table native", "--table arrays", "--limits core"], 38),
}


def models_in(folder: Path) -> dict[str, Path]:
    files = sorted(file for file in folder.rglob("*") if file.suffix in (".glb", ".gltf"))
    return {"-".join((folder.resolve().name, *file.relative_to(folder).parts)): file for file in files}


def view_options(info: Result) -> dict[str, list[str]]:
    """The framed model, a wide view from within its bounds, and its first camera; all 0.7 s into its animation.

    The "moving" view is the frame that `bench` saves, which follows others and so is culled by what they showed.
    """
    views: dict[str, list[str]] = {"outside": []}
    if info["bounds"] and info["bounds"]["min"] != info["bounds"]["max"]:
        low, high = np.array(info["bounds"]["min"]), np.array(info["bounds"]["max"])
        # Off every axis, so that triangles cross the near plane at odd angles.
        eye, target = (low + (high - low) * share for share in ((0.58, 0.55, 0.69), (0.31, 0.42, 0.13)))
        points = [",".join(map(repr, point.tolist())) for point in (eye, target)]
        views["inside"] = [f"--eye={points[0]}", f"--target={points[1]}", "--fov", "75"]
    if info["cameras"]:
        views["camera"] = ["--camera", "0"]
    pose = ["--animation", "0", "--time", "0.7"] if info["animations"] else []
    return {name: options + pose for name, options in views.items()} | {"moving": []}


@dataclass(frozen=True)
class Comparison:
    bindery: Bindery
    checks: Sequence[Check]
    views: Sequence[str]
    out: Path

    def run(self, models: dict[str, Path], jobs: int) -> list[Result]:
        """One result for each model, view and compared set. A model that does not load fails."""
        with ThreadPoolExecutor(jobs) as pool:
            infos = dict(zip(models, pool.map(self.bindery.info, models.values()), strict=True))
            shots = [
                pool.submit(self._compare, name, models[name], view, options)
                for name, info in infos.items()
                if info["status"] == "ok"
                for view, options in view_options(info).items()
                if view in self.views
            ]
            unread = [{"model": name} | info for name, info in infos.items() if info["status"] != "ok"]
            return unread + [result for shot in shots for result in shot.result()]

    def _compare(self, name: str, model: Path, view: str, camera: list[str]) -> list[Result]:
        """Keeps only the pictures that disagree."""
        pictures: dict[str, Path] = {}
        renders = {}
        for options in dict.fromkeys(options for check in self.checks for options in check.option_sets):
            words = shlex.split(options)
            label = "-".join(Path(word).name.lstrip("-") for word in words)
            pictures[options] = self.out / f"{name}.{view}.{len(pictures)}-{label}.png"
            if view == "moving":
                renders[options] = self.bindery.bench(model, 2, ["-o", pictures[options], *words])
            else:
                renders[options] = self.bindery.render(model, pictures[options], camera + words)
        results = [{"model": name, "view": view} | result for result in self._judge(pictures, renders)]
        failures = [result for result in results if result["status"] != "ok"]
        for options in pictures.keys() - {result[key] for result in failures for key in ("options", "against")}:
            pictures[options].unlink(missing_ok=True)
        say(f"{name}, {view}: {'FAILS' if failures else 'agrees'}")
        return results

    def _judge(self, pictures: dict[str, Path], renders: dict[str, Result]) -> Iterator[Result]:
        for check in self.checks:
            first, *others = check.option_sets
            for options in others:
                result = {"options": options, "against": first, "least": check.least_psnr}
                if broken := [renders[each] for each in (first, options) if renders[each]["status"] != "ok"]:
                    yield result | broken[0]
                else:
                    decibels = psnr(premultiplied(pictures[first]), premultiplied(pictures[options]))
                    yield result | {"psnr": decibels, "status": "ok" if decibels >= check.least_psnr else "differs"}


def print_agreement(results: Sequence[Result]) -> None:
    compared = sorted((result for result in results if "psnr" in result), key=lambda each: each["psnr"] - each["least"])
    summary = []
    for options, against in sorted({(result["options"], result["against"]) for result in compared}):
        own = [result for result in compared if (result["options"], result["against"]) == (options, against)]
        figures = {"pictures": len(own), "median": own[len(own) // 2]["psnr"], "worst": own[0]["psnr"]}
        summary.append(own[0] | figures | {"failures": sum(result["status"] != "ok" for result in own)})
    print_table(["options", "against", "pictures", "median", "worst", "least", "failures"], summary)
    shown = max(WORST_SHOWN, sum(result["status"] != "ok" for result in compared))
    print_table(["model", "view", "options", "psnr", "status"], compared[:shown])
    for result in results:
        if "error" in result:
            print(result["model"], result.get("view", ""), result.get("options", ""), result["error"])
