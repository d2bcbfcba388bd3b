"""How a scene is lit and developed."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from ._native import Environment
from ._value import Value
from .nodes import srgb_bytes


def _environment(value: Any) -> Environment | str:
    if isinstance(value, Environment) or (isinstance(value, str) and value in ("studio", "none")):
        return value
    return Environment(os.fspath(value))


def _background(value: Any) -> str | tuple[int, ...]:
    if isinstance(value, str) and value in ("transparent", "sky"):
        return value
    return srgb_bytes(value)


@dataclass(frozen=True, kw_only=True)
class Look(Value):
    """The scene's own lights always shine.

    A panorama's path is read here, and a renderer filters it when it changes, so keep the look for later pictures.
    A background colour is sRGB, and comes out exactly.
    """

    environment: Annotated[
        Environment | str | os.PathLike[str], (_environment, "'studio', 'none', an Environment or a path")
    ] = "studio"
    background: Annotated[
        str | Sequence[int], (_background, "'transparent', 'sky', '#rrggbb' or three integers from 0 to 255")
    ] = "transparent"
    tone_map: Literal["neutral", "aces", "agx", "none"] = "neutral"
    exposure: float = 1  # a linear factor
    shadows: bool = True  # from the scene's punctual lights
