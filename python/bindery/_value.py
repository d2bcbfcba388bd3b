"""The base of the frozen dataclasses that stand for the C++ library's structs."""

import functools
import numbers
import operator
import re
import typing
from collections.abc import Callable, Sequence
from dataclasses import fields
from types import UnionType
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray

from .errors import unexpected

Vector = Sequence[float] | NDArray[Any]
Vec2 = Annotated[Vector, 2]
Vec3 = Annotated[Vector, 3]
Vec4 = Annotated[Vector, 4]

# Gives the value to store, or raises TypeError or ValueError; and says what it takes.
Rule = tuple[Callable[[Any], object], str]


def srgb_bytes(value: Any) -> tuple[int, int, int]:
    """From '#rrggbb' or three integers. Raises TypeError or ValueError."""
    is_hex = isinstance(value, str) and re.fullmatch("#[0-9a-fA-F]{6}", value)
    red, green, blue = bytes.fromhex(value[1:]) if is_hex else bytes(map(operator.index, value))
    return red, green, blue


Color = Annotated[str | Sequence[int], (srgb_bytes, "'#rrggbb' or three integers from 0 to 255")]  # sRGB


def _require(condition: bool, value: Any) -> Any:
    if not condition:
        raise ValueError
    return value


def _number(value: Any) -> float:
    return float(_require(not isinstance(value, str | bytes), value))


def _count(value: Any) -> int:
    return int(_require(isinstance(value, numbers.Integral) and 0 <= int(value) < 2**32, value))


def _rule(hint: Any) -> Rule:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated and isinstance(length := arguments[1], int):
        return lambda value: tuple(map(_number, _require(len(value) == length, value))), f"{length} numbers"
    if origin is Annotated:
        return typing.cast(Rule, arguments[1])
    if origin is Literal:
        words = ", ".join(map(repr, arguments))
        return lambda value: _require(isinstance(value, str) and value in arguments, value), f"one of {words}"
    if origin in (UnionType, typing.Union):
        convert, expected = _rule(arguments[0])
        return lambda value: None if value is None else convert(value), f"{expected}, or None"
    if origin is Sequence:
        convert, expected = _rule(arguments[0])
        return lambda value: tuple(map(convert, value)), f"a list, each {expected}"
    plain: dict[type, Rule] = {
        float: (_number, "a number"),
        int: (_count, "a whole number from 0"),
        bool: (lambda value: bool(_require(isinstance(value, int | np.bool_), value)), "True or False"),
    }
    return plain.get(hint) or (lambda value: _require(isinstance(value, hint), value), f"of type {hint.__name__}")


@functools.cache
def _rules(kind: type) -> dict[str, Rule]:
    return {field.name: _rule(field.type) for field in fields(kind)}


class Value:
    """Checks each field against its annotation, so that a mistake is raised where it is made. Vectors become tuples."""

    def __post_init__(self) -> None:
        kind: type = type(self)
        for name, (convert, expected) in _rules(kind).items():
            value = getattr(self, name)
            try:
                object.__setattr__(self, name, convert(value))
            except (TypeError, ValueError, OverflowError):
                raise unexpected(f"{kind.__name__}.{name}", value, expected) from None
