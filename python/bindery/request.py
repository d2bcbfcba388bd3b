"""What to draw and how, in the command's terms."""

import os
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, fields
from typing import Any, Literal

from . import _native
from .errors import BinderyWarning, warn

Path = str | os.PathLike[str]


@dataclass(frozen=True)
class Request:
    """Models, with the options of `bindery render` in its units, so angles are in degrees. `Renderer.run` draws it.

    None is the default. Each field also takes the text that the command line would have.
    """

    models: Path | Sequence[Path] = ()
    _: KW_ONLY
    # Generated from the settings of Loading, Model, Pose, Parts, Camera, Lens and framing, Picture, Light, Technical drawing, Section and Path tracing, without strict.  # noqa: E501
    # The folder that URIs and decal images may not leave (the file's own).
    asset_root: Path | None = None
    # The most memory for decompressed or posed geometry (grows with the file). A number above 0, in MiB.
    decode_limit: float | None = None
    # The longest that an importer may take; 0 is 30, and 30 more for each MB. A number from 0, in seconds.
    import_timeout: float | None = None
    # The most memory for an importer (4096, or 256 times the file). A number above 0, in MiB.
    import_memory: float | None = None
    # The size of the cache of slow conversions; 0 turns it off. A number from 0, in MiB.
    cache_limit: float | None = None
    # Which of the first file's scenes (its default). A whole number from 0.
    scene: int | None = None
    # Paint to show; without a model, on the one that the file names.
    decals: Path | None = None
    # The animation to pose by, or to play (the stored pose).
    animation: int | str | None = None
    # The time in that animation, which clamps (0). A number, in seconds.
    time: float | None = None
    # A material variant.
    variant: int | str | None = None
    # Show these, though the file hides them, as it does IfcSpace.
    show: str | Sequence[str] | None = None
    # Hide the meshes and lights of these nodes.
    hide: str | Sequence[str] | None = None
    # Show no other mesh; all lights keep shining.
    only: str | Sequence[str] | None = None
    # Replace their base colour.
    color: str | Sequence[str] | None = None
    # Colour the elements by a property, such as class, storey or FireRating.
    color_by: int | str | None = None
    # Outline these.
    highlight: str | Sequence[str] | None = None
    # Make these faint, but for what is highlighted or solid.
    ghost: str | Sequence[str] | None = None
    # Do not make these faint.
    solid: str | Sequence[str] | None = None
    # One of the file's cameras, also by its node's name.
    camera: int | str | None = None
    # Where the camera is.
    eye: Sequence[float] | None = None
    # What it looks at (the model's centre).
    target: Sequence[float] | None = None
    # Frame the model from one side.
    view: Literal["front", "back", "left", "right", "top", "bottom", "isometric"] | None = None
    # Move in to hold these parts.
    zoom: str | Sequence[str] | None = None
    # An orthographic lens.
    ortho: bool | None = None
    # For each metre, through that lens (what frames the model). A number above 0, in pixels.
    scale: float | None = None
    # The vertical field of view (40, or the camera's own). A number from 0.001 to 179.999, in degrees.
    fov: float | None = None
    # Keep verticals vertical, by levelling the camera and shifting its lens.
    upright: bool | None = None
    # Shift a perspective lens upwards, by this much of the picture's height. A number from -4 to 4.
    shift: float | None = None
    # Which way is up, for the camera, the environment and the ground (0,1,0).
    up: Sequence[float] | None = None
    # From the model's front towards its right (24 to 50, by its shape; for a ring, 0). A number from -360 to 360, in
    # degrees.
    azimuth: float | None = None
    # Above the horizon (18 to 35, by its shape; for a ring, 20). A number from -90 to 90, in degrees.
    elevation: float | None = None
    # How much of the picture's tighter side the subject spans. A number from 0.01 to 2.
    fill: float | None = None
    # Frame without a sky dome, a vast ground and strays, or with them.
    frame: Literal["subject", "all"] | None = None
    # In pixels (1024x1024, or the shape of the file's camera).
    size: tuple[int, int] | None = None
    # Image-based light; sky is a clear day, and a file is an equirectangular .hdr or .exr.
    env: Literal["studio", "sky", "none"] | Path | None = None
    # Turns the environment and the sun, anticlockwise from above. A number from -360 to 360, in degrees.
    env_rotation: float | None = None
    # Where the sky's sun is (-35,40); any other environment gains one. The azimuth goes from +Z towards +X.
    sun: Sequence[float] | None = None
    # A factor on that sun's light. A number from 0 to 1000.
    sun_strength: float | None = None
    # Its diameter, which widens penumbras. A number from 0 to 20, in degrees.
    sun_size: float | None = None
    # What lies behind the model; sky shows the environment.
    background: Literal["transparent", "sky"] | str | Sequence[int] | None = None
    # How light becomes colour; neutral is Khronos PBR Neutral.
    tonemap: Literal["neutral", "aces", "agx", "none"] | None = None
    # A linear factor; auto is 1 unless the picture would be burnt out or, when traced, nearly black. Either auto or
    # a number above 0.
    exposure: Literal["auto"] | float | None = None
    # The colour temperature of the light that comes out white; lower makes the picture bluer. A number from 2000 to
    # 15000.
    white_balance: float | None = None
    # From the sun and the file's punctual lights.
    shadows: bool | None = None
    # Add a floor that shows only the shadows on it.
    ground: bool | None = None
    # A factor on the opacity of those shadows. A number from 0 to 4.
    ground_strength: float | None = None
    # clay is matt and pale; hidden-line is white with edges; wireframe adds each triangle's sides.
    style: Literal["shaded", "clay", "hidden-line", "wireframe"] | None = None
    # Move each part from the centre by this share of its distance. A number from 0 to 100.
    explode: float | None = None
    # Draw the file's line primitives.
    lines: bool | None = None
    # The side of the file's points. A number from 1 to 64, in pixels.
    point_size: float | None = None
    # Draw silhouettes, creases and borders between parts.
    edges: bool | None = None
    # Draw the sides of every triangle as edges.
    wireframe: bool | None = None
    # The colour of edges.
    edge_color: str | Sequence[int] | None = None
    # The width of edges. A number from 0.5 to 8, in pixels.
    edge_width: float | None = None
    # A sharper bend is a crease. A number from 1 to 180, in degrees.
    crease_angle: float | None = None
    # A grid under a rasterised model, with the world's axes in colour.
    grid: bool | None = None
    # Ambient occlusion, which shades corners and gaps.
    ao: bool | None = None
    # How far ambient occlusion looks, of the picture's height. A number above 0, and at most 1.
    ao_radius: float | None = None
    # The colour of highlighted nodes.
    highlight_color: str | Sequence[int] | None = None
    # The width of their outline. A number from 0 to 16, in pixels.
    highlight_width: float | None = None
    # Of each surface of a ghosted node. A number from 0 to 1.
    ghost_opacity: float | None = None
    # Keep y=2 (up to 2), y=2: (from 2), y=1:2, y=40% or y (half); box=X,Y,Z:X,Y,Z; or what is behind
    # plane=POINT:NORMAL.
    section: str | Sequence[str] | None = None
    # Fill the cut through closed solids, and draw that through other surfaces as a line.
    caps: bool | None = None
    # The colour of that filling.
    cap_color: str | Sequence[int] | None = None
    # Trace this many paths a pixel, for soft shadows and bounced light. A whole number from 1 to 1048576.
    trace: int | None = None
    # Remove the noise that is left.
    denoise: bool | None = None
    # Trace fewer paths where no noise can be seen.
    adaptive: bool | None = None
    # For depth of field: the lens's diameter, as a share of the distance in focus. A number from 0 to 1.
    aperture: float | None = None
    # The distance in focus; auto is that of the picture's centre. Either auto or a number above 0.
    focus: Literal["auto"] | float | None = None
    # For the noise, and for views on a sphere. A whole number from 0.
    seed: int | None = None
    # End of the generated part.

    def __post_init__(self) -> None:
        paths = [self.models] if isinstance(self.models, str | os.PathLike) else self.models
        object.__setattr__(self, "models", tuple(os.fspath(path) for path in paths))
        for name, value in _native.check_settings(self.settings()).items():
            object.__setattr__(self, name, value)

    def settings(self) -> dict[str, Any]:
        """Those that are given, by name."""
        return {name: value for name, value in vars(self).items() if name != "models" and value is not None}

    @staticmethod
    def load(path: Path, models: Path | Sequence[Path] = ()) -> "Request":
        """From a settings file, such as a view that was saved in a viewer."""
        values = _native.load_settings(path)
        for name in sorted(values.keys() - {field.name for field in fields(Request)}):
            pointer = "/settings/" + name.replace("_", "-")
            warn(BinderyWarning("ignored-option", f"a Request does not take {name}", pointer, os.fspath(path)))
            del values[name]
        return Request(models, **values)

    def save(self, path: Path) -> None:
        """Writes a settings file, which names no model."""
        _native.save_settings(path, self.settings())
