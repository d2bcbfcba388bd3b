"""Draws frame times as an SVG chart."""

from collections.abc import Iterator, Sequence
from html import escape

from peer_runs import ENGINES, best, by_scene
from programs import Result
from report import cell

NAMES = {"bindery": "Bindery"} | ENGINES
COLOURS = {"bindery": "#d1495b", "three": "#8d99ae", "babylon": "#a8b5a0", "playcanvas": "#c9b79c", "bevy": "#5c7fa3"}
COLUMNS = 2
PANEL_WIDTH = 420
LABEL_WIDTH = 76
LONGEST_BAR = 260
LINE = 17
MARGIN = 16
HEADING = 56


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(text)}</text>'


def _panel(scene: str, results: Sequence[Result], engines: Sequence[str]) -> Iterator[str]:
    """Bars start at zero, and the slowest engine sets the scale."""
    bests = {engine: best([each for each in results if each["engine"] == engine]) for engine in engines}
    times = {engine: result["wallMs"] for engine, result in bests.items() if result}
    peers = [time for engine, time in times.items() if engine != "bindery"]
    title = scene
    if peers and times.get("bindery"):
        title += f": {min(peers) / times['bindery']:.1f}× the speed of the best peer"
    yield _text(0, 0, title, 'font-weight="bold"')
    for row, engine in enumerate(engines, 1):
        yield _text(0, row * LINE, NAMES[engine])
        if engine not in times:
            yield _text(LABEL_WIDTH, row * LINE, "no result with an equal picture", 'font-style="italic"')
            continue
        width = LONGEST_BAR * times[engine] / max(times.values())
        top = row * LINE - 11
        yield f'<rect x="{LABEL_WIDTH}" y="{top}" width="{width:.1f}" height="13" fill="{COLOURS[engine]}"/>'
        yield _text(LABEL_WIDTH + width + 6, row * LINE, f"{cell(float(times[engine]))} ms")


def chart(results: Sequence[Result]) -> str:
    """A panel for each scene, with each engine's best mode."""
    scenes = by_scene(results)
    engines = list(dict.fromkeys(result["engine"] for result in results))
    panel_height = (len(engines) + 2) * LINE
    width, height = 2 * MARGIN + COLUMNS * PANEL_WIDTH, HEADING + -(-len(scenes) // COLUMNS) * panel_height
    setting = next((f"{each['adapter']}, {each['size']}. " for each in results if "binding" in each), "")
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
        ' font-family="sans-serif" font-size="12" fill="#222">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        _text(MARGIN, 24, f"Time for a frame; shorter is better. {setting}Each peer in its best mode."),
    ]
    for index, (scene, own) in enumerate(scenes.items()):
        row, column = divmod(index, COLUMNS)
        lines.append(f'<g transform="translate({MARGIN + column * PANEL_WIDTH} {HEADING + row * panel_height})">')
        lines += [*_panel(scene, own, engines), "</g>"]
    return "\n".join([*lines, "</svg>\n"])
