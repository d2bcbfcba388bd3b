"""How a scene is lit and tone-mapped."""

import numbers
import os
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any, Literal

from ._native import Environment
from ._value import Color, Rule, Value, Vec2, Vec3, srgb_bytes


def _environment(value: Any) -> Environment | str:
    if isinstance(value, Environment) or (isinstance(value, str) and value in ("studio", "sky", "none")):
        return value
    return Environment(os.fspath(value))


def _background(value: Any) -> str | tuple[int, ...]:
    if isinstance(value, str) and value in ("transparent", "sky"):
        return value
    return srgb_bytes(value)


@dataclass(frozen=True)
class SectionPlane(Value):
    """Cuts away the side that `normal` points to. A surface that lies in the plane stays."""

    point: Vec3 = (0, 0, 0)
    normal: Vec3 = (0, 1, 0)


@dataclass(frozen=True)
class Section(Value):
    """Shows only what none of up to 12 planes cuts away. Caps fill the cut through closed, opaque nodes."""

    planes: Sequence[SectionPlane] = ()
    # Generated from the settings in look.section.
    # Fill the cut through closed solids, and draw that through other surfaces as a line.
    caps: bool = True
    # The colour of that filling.
    cap_color: Color = (200, 72, 60)
    # End of the generated part.

    @staticmethod
    def box(low: Vec3, high: Vec3) -> "Section":
        """Keeps what lies between two corners."""
        axes = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
        lows = [SectionPlane(low, [-part for part in axis]) for axis in axes]
        return Section(lows + [SectionPlane(high, axis) for axis in axes])


@dataclass(frozen=True, kw_only=True)
class Edges(Value):
    """Lines along the silhouettes and creases of opaque surfaces, and where two nodes meet."""

    enabled: bool = True
    # Generated from the settings in look.edges, without edges.
    # The colour of edges.
    color: Color = (0, 0, 0)
    # The width of edges. A number from 0.5 to 8, in pixels.
    width: float = 1.5
    # A sharper bend is a crease. In radians.
    crease_angle: float = 0.5
    # End of the generated part.


@dataclass(frozen=True, kw_only=True)
class AmbientOcclusion(Value):
    """Dims the environment's light where nearby surfaces in the picture hide it."""

    enabled: bool = True
    # Generated from the settings in look.ambient_occlusion, without ao.
    # How far ambient occlusion looks, of the picture's height. A number above 0, and at most 1.
    radius: float = 0.2
    # End of the generated part.


@dataclass(frozen=True, kw_only=True)
class Ground(Value):
    """A floor under the scene, unseen but for the shadows on it."""

    enabled: bool = True
    # Generated from the settings in look.ground, without ground.
    # A factor on the opacity of those shadows. A number from 0 to 4.
    strength: float = 1
    # End of the generated part.
    level: float | None = None  # its height along the look's `up`; by default, just under all that is visible


@dataclass(frozen=True, kw_only=True)
class Highlight(Value):
    """The outline and tint of highlighted nodes."""

    # Generated from the settings in look.highlight.
    # The colour of highlighted nodes.
    color: Color = (255, 160, 0)
    # The width of their outline. A number from 0 to 16, in pixels.
    width: float = 2
    # End of the generated part.


@dataclass(frozen=True)
class Trace(Value):
    """Path tracing. A picture that differs from the last one only in having more samples goes on from it."""

    samples: int = 256  # for each pixel; with 0, the picture is rasterised
    _: KW_ONLY
    # Generated from the settings in look.trace, without trace focus.
    # Remove the noise that is left.
    denoise: bool = True
    # Trace fewer paths where no noise can be seen.
    adaptive: bool = True
    # For depth of field: the lens's diameter, as a share of the distance in focus. A number from 0 to 1.
    aperture: float = 0
    # For the noise, and for views on a sphere. A whole number from 0.
    seed: int = 0
    # End of the generated part.
    focus: float | None = None  # the distance in focus; by default, that of the picture's centre


def _trace(value: Any) -> Trace:
    if isinstance(value, bool) or not isinstance(value, Trace | numbers.Integral):
        raise TypeError
    return value if isinstance(value, Trace) else Trace(int(value))


def _switch(kind: type[Edges | AmbientOcclusion | Ground]) -> Rule:
    def convert(value: Any) -> object:
        if not isinstance(value, bool | kind):
            raise TypeError
        return kind(enabled=value) if isinstance(value, bool) else value

    return convert, f"True, False or of type {kind.__name__}"


def _exposure(value: Any) -> float | str:
    if isinstance(value, str | bytes) and value != "auto":
        raise ValueError
    return "auto" if isinstance(value, str) else float(value)


@dataclass(frozen=True, kw_only=True)
class Look(Value):
    """The scene's own lights always shine.

    A panorama's path is read here, and a renderer filters it when it changes, so keep the look for later pictures.
    A background colour is sRGB, and comes out exactly. The automatic exposure is 1 unless a scene's first picture
    would be burnt out or, when traced, nearly black; a renderer keeps it for that scene's later pictures.
    """

    environment: Annotated[
        Environment | str | os.PathLike[str], (_environment, "'studio', 'sky', 'none', an Environment or a path")
    ] = "studio"
    background: Annotated[
        str | Sequence[int], (_background, "'transparent', 'sky', '#rrggbb' or three integers from 0 to 255")
    ] = "transparent"
    exposure: Annotated[float | Literal["auto"], (_exposure, "'auto' or a number")] = "auto"  # a linear factor
    # Generated from the settings in look, without background exposure sun.
    # Turns the environment and the sun, anticlockwise from above. In radians.
    environment_rotation: float = 0
    # A factor on that sun's light. A number from 0 to 1000.
    sun_strength: float = 1
    # Its diameter, which widens penumbras. In radians.
    sun_size: float = 0.00925025
    # How light becomes colour; neutral is Khronos PBR Neutral.
    tone_map: Literal["neutral", "aces", "agx", "none"] = "neutral"
    # The colour temperature of the light that comes out white; lower makes the picture bluer. A number from 2000 to
    # 15000.
    white_balance: float = 6500
    # From the sun and the file's punctual lights.
    shadows: bool = True
    # clay is matt and pale; hidden-line is white with edges; wireframe adds each triangle's sides.
    style: Literal["shaded", "clay", "hidden-line", "wireframe"] = "shaded"
    # Draw the file's line primitives.
    lines: bool = True
    # The side of the file's points. A number from 1 to 64, in pixels.
    point_size: float = 1
    # Draw the sides of every triangle as edges.
    wireframe: bool = False
    # A grid under a rasterised model, with the world's axes in colour.
    grid: bool = False
    # Of each surface of a ghosted node. A number from 0 to 1.
    ghost_opacity: float = 0.15
    # Whether glass counts in further outputs and labels.
    aov_glass: Literal["auto", "solid", "clear"] = "auto"
    # End of the generated part.
    sun: Vec2 | None = None  # the azimuth, from +Z towards +X, and the elevation, in radians
    up: Vec3 = (0, 1, 0)  # where the environment's +Y points, and the ground's normal
    ambient_occlusion: Annotated[AmbientOcclusion | bool, _switch(AmbientOcclusion)] = True
    ground: Annotated[Ground | bool, _switch(Ground)] = False
    section: Section | None = None
    edges: Annotated[Edges | bool, _switch(Edges)] = False
    highlight: Highlight = Highlight()
    trace: Annotated[Trace | int, (_trace, "a number of samples, or of type Trace")] = 0
