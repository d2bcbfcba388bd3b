"""Times Bindery on generated and real scenes, and checks that its paths draw the same picture.

A SCENE is a name below, copies:FILE.glb for 1,000 animated copies of a skinned model, or a model's file.
NAME@SCALE gives one scene a scale of its own. Options after `--` go to `bindery`.
"""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from agreement import CHECKS, VIEWS, Check, Comparison, models_in, print_agreement
from batch import install_pyrender, measure_batch, print_batch, sample_models
from binding import measure_bindings, measure_kit, print_bindings, print_kit
from chart import chart
from formats import install_f3d, measure_format, print_formats, samples, write_scans
from noise import INTERIORS, NoiseCase, print_noise
from paint import measure_paint, print_paint
from peer_runs import BEVY_MODES, ENGINES, WEB_MODES, Peers, by_scene, print_comparison
from peer_setup import build_peers
from programs import Bindery, Result
from report import save
from scenes import GENERATORS, SCENE_NAMES, Scene, default_scenes, generate
from scenes.real import REAL_SCENES
from timing import measure, print_times
from tracing import Duel, measure_rays, print_tracing

BUILD = Path(__file__).resolve().parent.parent / "build"
BINDING_SCENES = ("instances@0.001", "instances@0.1", "instances@1", "unique")


def scene_files(arguments: argparse.Namespace, texts: Iterable[str]) -> dict[Scene, Path]:
    scenes = list(dict.fromkeys(Scene.parse(text, arguments.scale, arguments.seed) for text in texts))
    names = [scene.name for scene in scenes]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f'two scenes are named "{twice[0]}", and their pictures would be too; run them apart')
    return dict(zip(scenes, generate(scenes, arguments.cache), strict=True))


def set_up(arguments: argparse.Namespace) -> Bindery:
    if not arguments.bindery.is_file():
        raise ValueError(f"{arguments.bindery} does not exist; run `./run build`, or give --bindery")
    arguments.out.mkdir(parents=True, exist_ok=True)
    return Bindery(arguments.bindery.resolve(), arguments.size, arguments.timeout, arguments.options)


def all_ok(results: Sequence[Result]) -> bool:
    return bool(results) and all(result["status"] == "ok" for result in results)


def run_generate(arguments: argparse.Namespace) -> bool:
    """Write the scenes, and print their paths"""
    print(*scene_files(arguments, arguments.scenes or default_scenes()).values(), sep="\n")
    return True


def set_up_peers(arguments: argparse.Namespace) -> Peers:
    return Peers(
        engines=arguments.peers,
        modes=arguments.modes,
        built=arguments.built_peers or build_peers(arguments.peers, BUILD / "peers"),
        node=arguments.node,
        size=arguments.size,
        frames=arguments.frames,
        seconds=arguments.peer_seconds,
        timeout=arguments.peer_timeout,
        warm_up=arguments.warm_up,
        together=max(arguments.load_together, 1),
    )


def run_times(arguments: argparse.Namespace) -> bool:
    """Time each scene, and with --peers other engines too (the default command)"""
    bindery = set_up(arguments)
    peers = set_up_peers(arguments) if arguments.peers else None
    files = scene_files(arguments, arguments.scenes or default_scenes())

    def measure_all() -> Iterator[Result]:
        trials = []
        for scene, model in files.items():
            ours = measure(bindery, scene.name, model, arguments.frames, arguments.out, arguments.warm_up)
            trials += peers.trials(scene.source, model, ours) if peers else []
            yield ours
        yield from peers.measure(trials) if peers else []

    results = []
    for result in measure_all():
        results.append(result)
        save(arguments.out / "times.json", results)  # so that a run cut short keeps what it has
    show_times(results, arguments.out)
    return all_ok(results)


def show_times(results: Sequence[Result], out: Path) -> None:
    ours = [result for result in results if result["engine"] == "bindery"]
    print_times(ours)
    if len(ours) < len(results):
        print_comparison(results)
        (out / "times.svg").write_text(chart(results), encoding="utf-8")


def run_show(arguments: argparse.Namespace) -> bool:
    """Print the tables and draw the chart again, from the times.json of one or more runs"""
    scenes: dict[str, list[Result]] = {}
    for file in arguments.files:
        scenes |= by_scene(json.loads(file.read_text()))
    show_times([result for results in scenes.values() for result in results], arguments.files[0].parent)
    return True


def run_binding(arguments: argparse.Namespace) -> bool:
    """Time each binding mode, by default at 100, 10,000 and 100,000 objects and on `unique`; then the kit"""
    bindery = set_up(arguments)
    results = []
    for scene, model in scene_files(arguments, arguments.scenes or BINDING_SCENES).items():
        results += measure_bindings(bindery, scene.name, model, arguments.frames)
        save(arguments.out / "binding.json", results)
    print_bindings(results)
    kit = measure_kit(bindery)
    save(arguments.out / "kit.json", kit)
    print_kit(kit)
    return all_ok(results + kit)


def run_paint(arguments: argparse.Namespace) -> bool:
    """Time decals and particles in Graffiti's gallery"""
    results = measure_paint(set_up(arguments), arguments.frames, arguments.out)
    save(arguments.out / "paint.json", results)
    print_paint(results)
    return all_ok(results)


def run_trace(arguments: argparse.Namespace) -> bool:
    """Time the path tracer, and with --blender, Cycles at equal noise"""
    if arguments.blender and not arguments.env:
        raise ValueError("--blender needs a panorama in --env")
    bindery = set_up(arguments)
    results = []
    for scene, model in scene_files(arguments, arguments.scenes or default_scenes()).items():
        if arguments.blender:
            results += Duel(bindery, arguments.blender, model, arguments.env, arguments.out).measure(arguments.samples)
        else:
            options = ["--env", arguments.env] if arguments.env else []
            results.append(measure_rays(bindery, scene.name, model, arguments.samples, options))
        save(arguments.out / "trace.json", results)
    print_tracing(results)
    return all_ok(results)


def run_noise(arguments: argparse.Namespace) -> bool:
    """Measure the error of traced pictures, raw and denoised; by default of three interiors"""
    bindery = set_up(arguments)
    results = []
    for name in arguments.cases or INTERIORS:
        case = NoiseCase(name, arguments.out / "noise" / Path(name).name, arguments.samples)
        case.draw(bindery, arguments.reference)
        results += case.errors()
        save(arguments.out / "noise.json", results)
    print_noise(results)
    return all_ok(results)


def run_agree(arguments: argparse.Namespace) -> bool:
    """Compare the pictures of several paths; a SCENE may also be a folder of models"""
    checks = [CHECKS[name] for name in arguments.check or ([] if arguments.set else CHECKS)]
    if len(arguments.set) == 1:
        raise ValueError("--set is given once; expected two or more sets to compare")
    if arguments.set:
        checks.append(Check(arguments.set, arguments.least))
    bindery = set_up(arguments)
    texts = arguments.scenes or default_scenes()
    folders = [text for text in texts if text not in SCENE_NAMES and Path(text).is_dir()]
    files = scene_files(arguments, [text for text in texts if text not in folders])
    models = {scene.name: file for scene, file in files.items()}
    for folder in folders:
        models |= models_in(Path(folder))
    pictures = arguments.out / "disagreements"
    pictures.mkdir(exist_ok=True)
    results = Comparison(bindery, checks, arguments.views, pictures).run(models, arguments.jobs)
    save(arguments.out / "agree.json", results)
    print_agreement(results)
    return all_ok(results)


def run_batch(arguments: argparse.Namespace) -> bool:
    """Time `bindery batch` on a list that repeats some models, and with --pyrender that too"""
    bindery = set_up(arguments)
    pyrender = (install_pyrender(arguments.pyrender_packages), arguments.pyrender) if arguments.pyrender else None
    results = measure_batch(bindery, arguments.models or sample_models(), arguments.count, arguments.warm_up, pyrender)
    save(arguments.out / "batch.json", results)
    print_batch(results)
    return all_ok(results)


def run_formats(arguments: argparse.Namespace) -> bool:
    """Time a picture of each file of another format, and with --f3d, F3D's too"""
    bindery = set_up(arguments)
    f3d = install_f3d(arguments.f3d_packages) if arguments.f3d else None
    results = []
    for model in arguments.models or [*write_scans(BUILD / "scenes", arguments.triangles), *samples()]:
        results.append(measure_format(bindery, model, arguments.out, f3d))
        save(arguments.out / "formats.json", results)
    print_formats(results)
    return all_ok(results)


COMMANDS = {
    "times": run_times,
    "generate": run_generate,
    "binding": run_binding,
    "batch": run_batch,
    "formats": run_formats,
    "paint": run_paint,
    "trace": run_trace,
    "noise": run_noise,
    "agree": run_agree,
    "show": run_show,
}


def list_of(choices: Iterable[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        if unknown := [word for word in text.split(",") if word not in choices]:
            raise argparse.ArgumentTypeError(f'found "{unknown[0]}"; expected some of {",".join(choices)}')
        return text.split(",")

    return parse


def add_run_options(parser: argparse.ArgumentParser, size: str) -> None:
    add = parser.add_argument
    add("--bindery", type=Path, default=BUILD / "bin" / "bindery", metavar="PATH", help="the program (in build/bin)")
    add("--size", default=size, metavar="WxH", help="in pixels (%(default)s)")
    add("--out", type=Path, default=BUILD / "benchmark", metavar="DIR", help="for JSON and pictures (build/benchmark)")
    add("--timeout", type=float, default=600, metavar="SECONDS", help="for each run of bindery (%(default)s)")


def add_peer_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    modes = list(dict.fromkeys(["best", "all", *WEB_MODES, *BEVY_MODES]))
    add("--peers", type=list_of(ENGINES), metavar="LIST", help=f"some of {','.join(ENGINES)}; bevy needs cargo")
    add("--modes", type=list_of(modes), default=["best"], metavar="LIST", help=f"some of {','.join(modes)} (best)")
    add("--built-peers", type=Path, metavar="DIR", help="a copy of build/peers/built, so that nothing is installed")
    add("--node", default="node", metavar="PATH", help="Node 24 or newer (%(default)s)")
    add("--load-together", type=int, default=1, metavar="N", help="web peers at a time; above 1 they have no loadMs")
    add("--peer-seconds", type=float, default=3, metavar="SECONDS", help="of timed frames, at most (%(default)s)")
    add("--peer-timeout", type=float, default=120, metavar="SECONDS", help="for each run of a peer (%(default)s)")


def add_agree_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--check", type=list_of(CHECKS), metavar="LIST", help=f"some of {','.join(CHECKS)} (all, unless --set is given)"
    )
    add(
        "--set",
        action="append",
        default=[],
        metavar="OPTIONS",
        help="as in --set='--msaa 1'; the first is the reference",
    )
    add("--least", type=float, default=40.0, metavar="DB", help="the PSNR that each --set must reach (%(default)s)")
    add("--views", type=list_of(VIEWS), default=VIEWS, metavar="LIST", help=f"some of {','.join(VIEWS)} (all)")
    add("--jobs", type=int, default=min(8, os.cpu_count() or 1), metavar="N", help="processes at a time (%(default)s)")


def add_batch_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("models", nargs="*", type=Path, metavar="MODEL", help=".glb files (ten of the test data)")
    add_run_options(parser, "512x512")
    add("--count", type=int, default=200, metavar="N", help="entries in the list (%(default)s)")
    add("--pyrender", type=int, metavar="N", help="also time pyrender, on this many; it needs EGL")
    add("--pyrender-packages", type=Path, default=BUILD / "peers" / "pyrender", metavar="DIR", help="(in build/peers)")
    add("--no-warm-up", dest="warm_up", action="store_false", help="skip the run that fills the shader cache")


def add_formats_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("models", nargs="*", type=Path, metavar="MODEL", help="(a generated STL and PLY, and those of the test data)")
    add_run_options(parser, "1024x1024")
    add("--triangles", type=int, default=10_000_000, metavar="N", help="of the generated files (%(default)s)")
    add("--f3d", action="store_true", help="also time F3D; it needs EGL")
    add("--f3d-packages", type=Path, default=BUILD / "peers" / "f3d", metavar="DIR", help="(in build/peers)")


def add_noise_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("cases", nargs="*", metavar="CASE", help=f"a model, a folder of them, or one of {', '.join(INTERIORS)}")
    add_run_options(parser, "384x288")
    add("--samples", type=int, nargs="+", default=[8, 32, 256], metavar="N", help="for each pixel (8 32 256)")
    add("--reference", type=int, default=4096, metavar="N", help="those of the converged picture (%(default)s)")


def describe(functions: Mapping[str, object]) -> str:
    return "".join(f"  {name:10} {function.__doc__}\n" for name, function in functions.items())


def make_parser(command: str) -> argparse.ArgumentParser:
    epilog = f"commands:\n{describe(COMMANDS)}\nscenes, at scale 1:\n{describe(GENERATORS)}"
    epilog += "".join(f"  {name:10} {scene.about}\n" for name, scene in REAL_SCENES.items())
    parser = argparse.ArgumentParser(
        f"./run benchmark {command}", description=__doc__, epilog=epilog, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    if command == "show":
        add("files", nargs="+", type=Path, metavar="FILE", help="the last that has a scene counts for it")
        return parser
    own_options = {"batch": add_batch_options, "formats": add_formats_options, "noise": add_noise_options}
    if command in own_options:
        own_options[command](parser)
        return parser
    if command == "paint":
        add_run_options(parser, "1920x1080")
        add("--frames", type=int, default=100, metavar="N", help="to time (%(default)s)")
        return parser
    add("scenes", nargs="*", metavar="SCENE", help="(all of them)")
    add("--scale", type=float, default=1.0, help="multiplies the scenes' counts (1)")
    add("--seed", type=int, default=1, help="(%(default)s)")
    add("--cache", type=Path, default=BUILD / "scenes", metavar="DIR", help="for generated scenes (build/scenes)")
    if command != "generate":
        add_run_options(parser, "512x512" if command == "agree" else "1920x1080")
    if command in ("times", "binding"):
        add("--frames", type=int, default=100 if command == "times" else 11, metavar="N", help="to time (%(default)s)")
    if command == "times":
        add("--no-warm-up", dest="warm_up", action="store_false", help="skip the run that fills the shader cache")
        add_peer_options(parser)
    if command == "trace":
        add("--samples", type=int, default=64, metavar="N", help="for each pixel (%(default)s)")
        add("--env", type=Path, metavar="FILE", help="a panorama (the studio)")
        add("--blender", type=Path, metavar="PATH", help="the program; it needs NumPy")
    if command == "agree":
        add_agree_options(parser)
    return parser


def main(words: list[str]) -> int:
    command = words.pop(0) if words and words[0] in COMMANDS else "times"
    end = words.index("--") if "--" in words else len(words)
    parser = make_parser(command)
    arguments = parser.parse_intermixed_args(words[:end], argparse.Namespace(options=words[end + 1 :]))
    try:
        return 0 if COMMANDS[command](arguments) else 1
    except (ValueError, OSError) as error:
        parser.exit(2, f"benchmark: {error}\n")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
