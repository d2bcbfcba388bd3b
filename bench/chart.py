"""Draws frame times as an SVG chart."""

from collections.abc import Iterator, Sequence
from html import escape

from peer_runs import ENGINES, best, by_scene
from programs import Result

NAMES = {"bindery": "Bindery"} | ENGINES
COLUMNS = 3
PANEL_WIDTH = 256
GAP = 32
LABEL_WIDTH = 78
LONGEST_BAR = 150
LINE = 17
MARGIN = 24
HEADING = 92
# The chart has its own ground, because a page's theme need not be the one that the browser prefers.
STYLE = """
text { font-family: "Segoe UI", Helvetica, Arial, sans-serif; font-size: 12px; fill: #59636e }
.title, .scene, text.ours { font-weight: 600 }
.title { font-size: 18px } .scene { font-size: 14px } .end { text-anchor: end }
.title, .scene { fill: #1f2328 } .ours { fill: #c8401e } .peer { fill: #a9b4c0 }
.ground { fill: #ffffff; stroke: #d1d9e0 } line { stroke: #d1d9e0 }
@media (prefers-color-scheme: dark) {
  text { fill: #a2aab4 }
  .title, .scene { fill: #f0f6fc } .ours { fill: #ff8a5c } .peer { fill: #56616e }
  .ground { fill: #0d1117; stroke: #3d444d } line { stroke: #3d444d }
}
"""


def _text(x: float, y: float, text: str, classes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" class="{classes}">{escape(text)}</text>'


def _figure(value: float) -> str:
    return f"{value:,.{0 if value >= 10 else 1 if value >= 1 else 2}f}"


def _panel(scene: str, results: Sequence[Result], engines: Sequence[str]) -> Iterator[str]:
    """Bars start at zero, and the slowest engine sets the scale."""
    bests = {engine: best([each for each in results if each["engine"] == engine]) for engine in engines}
    times = {engine: result["wallMs"] for engine, result in bests.items() if result}
    peers = [time for engine, time in times.items() if engine != "bindery"]
    yield _text(0, 0, scene, "scene")
    if peers and times.get("bindery"):
        yield _text(PANEL_WIDTH, 0, f"{_figure(min(peers) / times['bindery'])}× as fast", "ours end")
    yield f'<line x2="{PANEL_WIDTH}" y1="7.5" y2="7.5"/>'
    for row, engine in enumerate(engines, 1):
        y, emphasis = row * LINE + 8, "ours" if engine == "bindery" else ""
        yield _text(0, y, NAMES[engine], emphasis)
        if engine not in times:
            differs = any(each["engine"] == engine and each["status"] == "differs" for each in results)
            yield _text(LABEL_WIDTH, y, "draws another picture" if differs else "no result")
            continue
        width = LONGEST_BAR * times[engine] / max(times.values())
        yield f'<rect x="{LABEL_WIDTH}" y="{y - 10}" width="{width:.2f}" height="12" class="{emphasis or "peer"}"/>'
        yield _text(LABEL_WIDTH + width + 5, y, _figure(times[engine]), emphasis)


def chart(results: Sequence[Result]) -> str:
    """A panel for each scene, with each engine's best mode."""
    scenes = by_scene(results)
    engines = [engine for engine in NAMES if any(result["engine"] == engine for result in results)]
    panel_height = len(engines) * LINE + 44
    width = 2 * MARGIN + COLUMNS * (PANEL_WIDTH + GAP) - GAP
    height = HEADING + -(-len(scenes) // COLUMNS) * panel_height - 12
    setting = next((f"{each['adapter']}, {each['size']}. " for each in results if "binding" in each), "")
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}">',
        f"<style>{STYLE}</style>",
        f'<rect x="0.5" y="0.5" width="{width - 1}" height="{height - 1}" rx="8" class="ground"/>',
        _text(MARGIN, 36, "Milliseconds a frame; shorter is better", "title"),
        _text(MARGIN, 56, f"{setting}Each peer is tuned by hand. The ratio is to the fastest of them."),
    ]
    for index, (scene, own) in enumerate(scenes.items()):
        row, column = divmod(index, COLUMNS)
        x, y = MARGIN + column * (PANEL_WIDTH + GAP), HEADING + row * panel_height
        lines += [f'<g transform="translate({x} {y})">', *_panel(scene, own, engines), "</g>"]
    return "\n".join([*lines, "</svg>\n"])
