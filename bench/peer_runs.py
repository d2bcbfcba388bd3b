"""Times the peers, and compares them with Bindery."""

import itertools
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from pictures import likeness
from programs import Arguments, Result, run, run_in_turn
from report import print_table, say_outcome
from scenes import GENERATORS

ENGINES = {"three": "three.js", "babylon": "Babylon.js", "playcanvas": "PlayCanvas", "bevy": "Bevy"}
# The modes are described in peers/web/bench.mjs. What follows a "+" is one of Bevy's camera settings.
WEB_MODES = ("default", "tuned", "merged", "culled")
BEVY_MODES = ("default", "tuned", "merged", "tuned+prepass", "tuned+occlusion", "tuned+direct")
# The fastest mode on an H100 where it is not "tuned", or the modes that may be.
BEST_WEB_MODES = {"instances": ["merged"], "city": ["culled"], "plant": ["merged"], "lights": ["tuned", "merged"]}
BEST_BEVY_MODES = {"city": ["tuned+occlusion"], "plant": ["merged"], "foliage": ["tuned", "tuned+prepass"]}
# The share of a picture that may be wrong. The peers sort blended cards as wholes, which is wrong where cards cross;
# their time counts all the same.
WRONG_PERCENT = 1.0
WRONG_PERCENT_IF_BLENDED = {"foliage": 3.0}


def modes_for(engine: str, source: str, chosen: Sequence[str]) -> list[str]:
    """`chosen` holds modes, "best" or "all"."""
    modes, bests = (BEVY_MODES, BEST_BEVY_MODES) if engine == "bevy" else (WEB_MODES, BEST_WEB_MODES)
    wanted = set(chosen)
    if "best" in chosen:
        # Hand tuning is written for the generated scenes, and may fail on others.
        wanted.update(bests.get(source, ["tuned"] if source in GENERATORS else ["default", "tuned"]))
    return [mode for mode in modes if mode in wanted or "all" in chosen]


@dataclass(frozen=True)
class Trial:
    """A peer in one mode, on a scene that Bindery has drawn."""

    engine: str
    mode: str
    source: str
    model: Path
    ours: Result

    @property
    def picture(self) -> Path:
        return Path(self.ours["picture"]).with_suffix(f".{self.engine}.{self.mode}.png")

    def judge(self, printed: Result) -> Result:
        """Adds how like Bindery's its picture is."""
        result = {"scene": self.ours["scene"], "engine": self.engine, "mode": self.mode, "picture": str(self.picture)}
        result |= printed
        if result["status"] == self.ours["status"] == "ok":
            like = likeness(Path(self.ours["picture"]), self.picture)
            equal = like.is_equal(WRONG_PERCENT_IF_BLENDED.get(self.source, WRONG_PERCENT))
            result |= {"psnr": like.psnr, "wrong%": like.wrong_percent, "status": "ok" if equal else "differs"}
        say_outcome(f"{result['scene']} {self.engine} {self.mode}", result)
        return result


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
    together: int  # web peers that load at once

    def __post_init__(self) -> None:
        for engine in self.engines:
            file = self.built / ("bevy-bench" if engine == "bevy" else f"{engine}.mjs")
            if not file.is_file():
                raise ValueError(f"{file} does not exist; expected the built peer {engine}")
            if engine != "bevy" and not shutil.which(self.node):
                raise ValueError(f"{self.node} is no program; {engine} needs Node 24, which --node names")

    def trials(self, source: str, model: Path, ours: Result) -> list[Trial]:
        pairs = [(engine, mode) for engine in self.engines for mode in modes_for(engine, source, self.modes)]
        return [Trial(engine, mode, source, model, ours) for engine, mode in pairs]

    def measure(self, trials: Sequence[Trial]) -> Iterator[Result]:
        """No frame is timed while anything else runs."""
        yield from (trial.judge(self._run_bevy(trial)) for trial in trials if trial.engine == "bevy")
        for batch in itertools.batched((trial for trial in trials if trial.engine != "bevy"), self.together):
            yield from (trial.judge(printed) for trial, printed in zip(batch, self._run_web(batch), strict=True))

    def _options(self, frames: int, seconds: float) -> list[str]:
        return ["--size", self.size, "--frames", str(frames), "--seconds", str(seconds)]

    def _run_web(self, trials: Sequence[Trial]) -> Iterator[Result]:
        node: Arguments = [self.node, "--max-old-space-size=16000", self.built / "bench.mjs"]
        options = self._options(self.frames, self.seconds)
        raws = [trial.picture.with_suffix(".ppm") for trial in trials]
        commands: list[Arguments] = [
            [*node, trial.engine, trial.mode, trial.model, "--ppm", raw, *options]
            for trial, raw in zip(trials, raws, strict=True)
        ]
        results: Iterator[Result]
        if self.together == 1:
            results = (run(command, self.timeout) for command in commands)
        else:
            results = run_in_turn([[*command, "--hold"] for command in commands], self.timeout)
        for raw, result in zip(raws, results, strict=True):
            if result["status"] == "ok":
                with Image.open(raw) as image:
                    image.save(raw.with_suffix(".png"), compress_level=1)
            raw.unlink(missing_ok=True)
            yield result

    def _run_bevy(self, trial: Trial) -> Result:
        """Only Bevy loads fast enough for a cold shader cache to matter, so only it gets a warm-up run."""
        tuning, _, camera = trial.mode.partition("+")
        command: Arguments = [self.built.resolve() / "bevy-bench", trial.model, "--mode", tuning, "--with", camera]
        if self.warm_up and (first := run([*command, *self._options(1, 0)], self.timeout))["status"] != "ok":
            return first
        return run([*command, "--png", trial.picture, *self._options(self.frames, self.seconds)], self.timeout)


def best(results: Sequence[Result], key: str = "wallMs") -> Result | None:
    """The lowest among those that drew the right picture."""
    counted = (each for each in results if each["status"] == "ok" and key in each)
    return min(counted, key=lambda each: each[key], default=None)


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
    figures = ["wallMs", "pipelinedMs", "cpuMs", "loadMs", "peakRssMB", "psnr", "wrong%", "status"]
    scenes = by_scene(results).values()
    print_table(["scene", "engine", "mode", *figures], [peer for _, *peers in scenes for peer in peers])
    ratios = ["wallMs ratio", "cpuMs ratio", "loadMs ratio", "peakRssMB ratio"]
    rows = [_ratios(ours, peers) for ours, *peers in scenes]
    print_table(["scene", "wallMs", "best peer", "its wallMs", *ratios], rows)
