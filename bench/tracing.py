"""Times the path tracer, and Blender's Cycles at equal noise."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pictures import premultiplied, psnr
from programs import Arguments, Bindery, Result, run
from report import print_table, say_outcome

PEER = Path(__file__).resolve().parent / "tracing_cycles.py"
FOV = 40
FRAMES = 3


def measure_rays(bindery: Bindery, name: str, model: Path, samples: int, options: Arguments = ()) -> Result:
    command: Arguments = [bindery.program, "bench", model, "--size", bindery.size, "--frames", str(FRAMES)]
    result: Result = {"scene": name, "engine": "bindery", "samples": samples}
    result |= run([*command, "--trace", str(samples), *bindery.options, *options], bindery.seconds)
    say_outcome(name, result)
    return result | ({"megaRaysPerSecond": result["rays"] / result["wallMs"] / 1000} if "rays" in result else {})


def noise_of(first: Path, second: Path) -> float:
    """The root mean square error of either picture, in steps of 8-bit sRGB. They differ only in their seeds."""
    return 255 * 10 ** (-psnr(premultiplied(first), premultiplied(second)) / 20) / math.sqrt(2)


@dataclass(frozen=True)
class Duel:
    """One view of a model under a panorama, without a tone map."""

    bindery: Bindery
    blender: Path
    model: Path
    environment: Path
    out: Path

    def camera(self) -> tuple[list[float], list[float]]:
        bounds = self.bindery.info(self.model)["bounds"]
        target = [(low + high) / 2 for low, high in zip(bounds["min"], bounds["max"], strict=True)]
        size = math.dist(bounds["min"], bounds["max"])
        return [middle + size * way for middle, way in zip(target, (0.45, 0.25, 1.1), strict=True)], target

    def pictures(self, engine: str) -> list[Path]:
        return [self.out / f"{self.model.stem}-{engine}-{seed}.png" for seed in range(2)]

    def ours(self, samples: int) -> Result:
        eye, target = (",".join(map(str, point)) for point in self.camera())
        options: Arguments = [f"--eye={eye}", f"--target={target}", f"--fov={FOV}", "--env", self.environment]
        options = [*options, "--tonemap=none"]
        result = measure_rays(self.bindery, self.model.stem, self.model, samples, options)
        for seed, picture in enumerate(self.pictures("bindery")):
            self.bindery.render(self.model, picture, [*options, f"--trace={samples}", f"--seed={seed}"])
        return result | ({"noise": noise_of(*self.pictures("bindery"))} if result["status"] == "ok" else {})

    def cycles(self, samples: int) -> Result:
        eye, target = self.camera()
        pictures, report = self.pictures("cycles"), self.out / "cycles.json"
        job = {"model": self.model, "environment": self.environment, "pictures": pictures, "report": report}
        view = {"eye": eye, "target": target, "fov": FOV, "size": self.bindery.size, "samples": samples}
        command: Arguments = [self.blender, "--background", "--factory-startup", "--python-exit-code", "1"]
        result: Result = {"scene": self.model.stem, "engine": "cycles", "samples": samples}
        result |= run([*command, "--python", PEER, "--", json.dumps(job | view, default=str)], self.bindery.seconds)
        if result["status"] == "ok":
            result |= json.loads(report.read_text()) | {"noise": noise_of(*pictures)}
            result["psnrToBindery"] = psnr(premultiplied(pictures[0]), premultiplied(self.pictures("bindery")[0]))
        say_outcome(f"{self.model.stem} cycles", result)
        return result

    def measure(self, samples: int) -> list[Result]:
        """Cycles runs with as many samples, and then with those that should give it the same noise."""
        results = [self.ours(samples)]
        if "noise" in results[0]:
            results.append(self.cycles(samples))
        if "noise" in results[-1] and results[0]["noise"] > 0:
            results.append(self.cycles(max(round(samples * (results[1]["noise"] / results[0]["noise"]) ** 2), 1)))
        return results


def print_tracing(results: Sequence[Result]) -> None:
    columns = [
        "scene",
        "engine",
        "samples",
        "wallMs",
        "megaRaysPerSecond",
        "loadMs",
        "noise",
        "psnrToBindery",
        "status",
    ]
    print_table([column for column in columns if any(column in result for result in results)], results)
