"""Times the peers, and compares them with Bindery."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from pictures import likeness
from programs import Arguments, Result, run
from report import print_table, say_outcome
from scenes import GENERATORS

ENGINES = {"three": "three.js", "babylon": "Babylon.js", "playcanvas": "PlayCanvas", "bevy": "Bevy"}
# The modes are described in peers/web/bench.mjs. What follows a "+" is one of Bevy's camera settings.
WEB_MODES = ("default", "tuned", "merged", "culled")
BEVY_MODES = ("default", "tuned", "merged", "tuned+prepass", "tuned+occlusion", "tuned+direct")
# The modes that can win on a scene, besides "tuned". Merging copies every instance, and culling needs something unseen.
CONTENDERS = {
    "instances": ("merged", "tuned+occlusion"),
    "moving": ("merged",),
    "city": ("culled", "tuned+occlusion"),
    "plant": ("merged", "culled", "tuned+occlusion"),
    "foliage": ("culled", "tuned+prepass"),
    "crowd": ("default",),
    "lights": ("merged", "tuned+prepass"),
}
LEAST_LIKENESS = 25.0


def modes_for(engine: str, source: str, chosen: Sequence[str]) -> list[str]:
    """`chosen` holds modes, "best" for those that can win on the scene, or "all"."""
    wanted = set(chosen)
    if "best" in chosen:
        # Hand tuning is written for the generated scenes, and may fail on others.
        wanted |= {"tuned", *CONTENDERS.get(source, () if source in GENERATORS else ("default",))}
    return [mode for mode in (BEVY_MODES if engine == "bevy" else WEB_MODES) if mode in wanted or "all" in chosen]


@dataclass(frozen=True)
class Peers:
    engines: Sequence[str]
    modes: Sequence[str]
    built: Path
    node: str
    size: str
    frames: int
    seconds: float  # of timed frames, at most
    timeout: float  # for each run
    warm_up: bool
    out: Path

    def __post_init__(self) -> None:
        for engine in self.engines:
            file = self.built / ("bevy-bench" if engine == "bevy" else f"{engine}.mjs")
            if not file.is_file():
                raise ValueError(f"{file} does not exist; expected the built peer {engine}")
            if engine != "bevy" and not shutil.which(self.node):
                raise ValueError(f"{self.node} is no program; {engine} needs Node 24, which --node names")

    def measure(self, source: str, model: Path, ours: Result) -> Iterator[Result]:
        """Each engine in each of its modes, with how like `ours` its picture is."""
        for engine in self.engines:
            for mode in modes_for(engine, source, self.modes):
                picture = self.out / f"{ours['scene']}.{engine}.{mode}.png"
                result = {"scene": ours["scene"], "engine": engine, "mode": mode, "picture": str(picture)}
                result |= (
                    self._run_bevy(mode, model, picture)
                    if engine == "bevy"
                    else self._run_web(engine, mode, model, picture)
                )
                if result["status"] == ours["status"] == "ok":
                    result["psnr"] = likeness(Path(ours["picture"]), picture)
                    result["status"] = "ok" if result["psnr"] >= LEAST_LIKENESS else "differs"
                say_outcome(f"{ours['scene']} {engine} {mode}", result)
                yield result

    def _options(self, frames: int, seconds: float) -> list[str]:
        return ["--size", self.size, "--frames", str(frames), "--seconds", str(seconds)]

    def _run_web(self, engine: str, mode: str, model: Path, picture: Path) -> Result:
        raw = picture.with_suffix(".ppm")
        command: Arguments = [self.node, "--max-old-space-size=16000", self.built / "bench.mjs", engine, mode, model]
        result = run([*command, "--ppm", raw, *self._options(self.frames, self.seconds)], self.timeout)
        if result["status"] == "ok":
            with Image.open(raw) as image:
                image.save(picture, compress_level=1)
        raw.unlink(missing_ok=True)
        return result

    def _run_bevy(self, mode: str, model: Path, picture: Path) -> Result:
        """Only Bevy loads fast enough for a cold shader cache to matter, so only it gets a warm-up run."""
        tuning, _, camera = mode.partition("+")
        command: Arguments = [self.built.resolve() / "bevy-bench", model, "--mode", tuning, "--with", camera]
        if self.warm_up and mode == "tuned":
            run([*command, *self._options(1, 0)], self.timeout)
        return run([*command, "--png", picture, *self._options(self.frames, self.seconds)], self.timeout)


def best(results: Sequence[Result], key: str = "wallMs") -> Result | None:
    """The lowest among those that drew the right picture."""
    return min((each for each in results if each["status"] == "ok"), key=lambda each: each[key], default=None)


def by_scene(results: Sequence[Result]) -> dict[str, list[Result]]:
    """Bindery's result is the first of each list."""
    scenes: dict[str, list[Result]] = {}
    for result in results:
        scenes.setdefault(result["scene"], []).append(result)
    return scenes


def _ratios(ours: Result, peers: Sequence[Result]) -> Result:
    row = {"scene": ours["scene"], "wallMs": ours.get("wallMs")}
    if ours["status"] == "ok" and (fastest := best(peers)):
        row |= {"best peer": f"{fastest['engine']} {fastest['mode']}", "its wallMs": fastest["wallMs"]}
        for key in ("wallMs", "cpuMs", "loadMs", "peakRssMB"):
            if ours[key] and (lowest := best(peers, key)):
                row[f"{key} ratio"] = lowest[key] / ours[key]
    return row


def print_comparison(results: Sequence[Result]) -> None:
    """Every peer's run, then for each figure the lowest of any peer and mode divided by Bindery's."""
    figures = ["wallMs", "pipelinedMs", "cpuMs", "loadMs", "peakRssMB", "psnr", "status"]
    print_table(["scene", "engine", "mode", *figures], [each for each in results if each["engine"] != "bindery"])
    ratios = ["wallMs ratio", "cpuMs ratio", "loadMs ratio", "peakRssMB ratio"]
    rows = [_ratios(ours, peers) for ours, *peers in by_scene(results).values()]
    print_table(["scene", "wallMs", "best peer", "its wallMs", *ratios], rows)
