"""Writes what must be static from the table of settings: Python and TypeScript types, the site's data and the docs.

Run it after changing src/settings/table.cpp. With --check it changes nothing, and fails if a file is out of date.
A part of a file is generated between a comment "Generated from the settings ..." and "End of the generated part".
The first says which: "of GROUP, GROUP and GROUP" or "in MEMBER", and then ", without NAME NAME" or ", by name".
"""

import argparse
import itertools
import json
import math
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
Setting = dict[str, Any]

PART = re.compile(
    r"^( *)(\S+ Generated from the settings ([^.\n]*(?:\.\w+)*[^.\n]*)\.[^\n]*\n).*?(^ *\S+ End of the generated part)",
    re.MULTILINE | re.DOTALL,
)
LISTS = ("patterns", "part-colors", "cuts", "keyframes")
MODEL_GROUPS = ("Pose", "Parts", "Camera", "Section")

# By kind: the types in a Request, in a Look, and in TypeScript.
TYPES = {
    "flag": ("bool", "bool", "boolean"),
    "switch": ("bool", "bool", "boolean"),
    "integer": ("int", "int", "number"),
    "number": ("float", "float", "number"),
    "word": ("", "", ""),
    "color": ("str | Sequence[int]", "Color", "Vec3"),
    "point": ("Sequence[float]", "Vec3", "Vec3"),
    "direction": ("Sequence[float]", "Vec3", "Vec3"),
    "angles": ("Sequence[float]", "Vec2", "Vec2 | null"),
    "size": ("tuple[int, int]", "", "Vec2"),
    "name": ("int | str", "", "number | string"),
    "path": ("Path", "", "string"),
    **dict.fromkeys(LISTS, ("str | Sequence[str]", "", "string[]")),
}


def choose(settings: list[Setting], which: str) -> list[Setting]:
    which, _, without = which.removesuffix(", by name").partition(", without ")
    if which.startswith("in "):
        found = [each for each in settings if each["member"].rpartition(".")[0] == which[3:]]
    else:
        found = [each for each in settings if each["group"] in which or which == "of all groups"]
    return [each for each in found if each["name"] not in without.split()]


def words_of(setting: Setting) -> list[str]:
    """As literals of Python and TypeScript."""
    return [word if word.isdigit() else f'"{word}"' for word in setting["words"].split("|") if word]


def python_type(setting: Setting, column: int) -> str:
    words = ", ".join(words_of(setting))
    return " | ".join(filter(None, [words and f"Literal[{words}]", TYPES[setting["kind"]][column]]))


def sentence(setting: Setting, in_radians: bool = False) -> str:
    """The help, with the unit and the range of a number."""
    if setting["kind"] not in ("number", "integer"):
        return f"{setting['help']}."
    if in_radians and setting["unit"] == "DEGREES":
        return f"{setting['help']}. In radians."
    unit = {"DEGREES": ", in degrees", "PIXELS": ", in pixels", "MB": ", in MiB", "SECONDS": ", in seconds"}
    expected = re.sub("^a ", "A ", setting["expected"]).replace("auto or", "Either auto or")
    return f"{setting['help']}. {expected}{unit.get(setting['unit'], '')}."


def look_default(setting: Setting) -> str:
    text, kind = setting["default"], setting["kind"]
    if kind in ("flag", "switch"):
        return str(text == "on")
    if kind == "color":
        return str(tuple(bytes.fromhex(text[1:])))
    if kind == "word":
        return f'"{text}"'
    return f"{math.radians(float(text)):.6g}" if setting["unit"] == "DEGREES" else str(text)


def python_fields(settings: list[Setting], which: str) -> list[str]:
    lines = []
    for each in settings:
        is_look = which.startswith("in ")
        lines += [f"# {part}" for part in wrapped(sentence(each, in_radians=is_look))]
        if is_look:
            lines.append(f"{each['member'].rpartition('.')[2]}: {python_type(each, 1)} = {look_default(each)}")
        else:
            lines.append(f"{each['name'].replace('-', '_')}: {python_type(each, 0)} | None = None")
    return lines


def wrapped(text: str) -> list[str]:
    return re.findall(r"\S.{0,110}(?= |$)", text)


def typescript_members(settings: list[Setting], which: str) -> list[str]:
    lines = []
    for each in settings:
        types = [*words_of(each), *TYPES[each["kind"]][2].split(" | ")]
        if which.endswith("by name"):
            key = f'"{each["name"]}"?'
            types += ["string", "null"]
        else:
            key = each["property"] + ("" if "Light" in which or "tracing" in which else "?")
        lines += [f"/** {sentence(each)} */", f"{key}: {' | '.join(dict.fromkeys(filter(None, types)))};"]
    return lines


def element_attributes(settings: list[Setting], _which: str) -> list[str]:
    lines = []
    for each in settings:
        traits = {
            "name": each["name"] != each["attribute"] and each["name"],
            "isFlag": each["kind"] == "flag" and each["default"] != "on",
            "isColor": each["kind"] in ("color", "part-colors"),
            "isList": each["kind"] in LISTS,
            "isOfModel": each["group"] in MODEL_GROUPS,
        }
        lines.append(f'"{each["attribute"]}": {json.dumps({key: value for key, value in traits.items() if value})},')
    return lines


def site_controls(settings: list[Setting], _which: str) -> list[str]:
    def control(each: Setting) -> dict[str, Any]:
        plain = {key: each[key] for key in ("name", "property", "group", "kind", "unit", "label", "help", "off")}
        words = each["words"].split("|") if each["words"] else []
        return {**plain, "words": words, "min": each["sliderMin"], "max": each["sliderMax"]}

    return [f"{json.dumps(control(each))}," for each in settings if each["label"]]


def reference_row(setting: Setting) -> str:
    def names(text: str, joint: str) -> str:
        return joint.join(f"`{name}`" for name in text.split("|"))

    meaning = sentence(setting).replace("PATTERN=#rrggbb", "`PATTERN=#rrggbb`")
    meaning += f" Needs {names(setting['needs'], ' or ')}." if setting["needs"] else ""
    meaning += f" Excludes {names(setting['excludes'], ', ')}." if setting["excludes"] else ""
    meaning += f" The element calls it `{setting['attribute']}`." if setting["attribute"] != setting["name"] else ""
    usage = f"--{setting['name']} {setting['placeholder']}".strip().replace("|", "\\|")
    default = setting["default"] if setting["kind"] != "flag" or setting["default"] == "on" else ""
    default = f"{float(default):.4g}" if default and setting["kind"] == "number" and default[0].isdigit() else default
    return f"| `{usage}` | {default and f'`{default}`'} | {meaning} |"


def reference_tables(settings: list[Setting], _which: str) -> list[str]:
    lines = []
    for group, rows in itertools.groupby(settings, lambda each: each["group"]):
        lines += ["", f"### {group}", "", "| Setting | Default | Meaning |", "|---|---|---|", *map(reference_row, rows)]
    return [*lines, ""]


WRITERS: dict[str, Callable[[list[Setting], str], list[str]]] = {
    "python/bindery/look.py": python_fields,
    "python/bindery/request.py": python_fields,
    "web/src/types.d.ts": typescript_members,
    "web/src/settings.js": element_attributes,
    "web/site/settings.js": site_controls,
    "docs/settings.md": reference_tables,
}


def current_text(name: str, settings: list[Setting]) -> str:
    def fill(part: re.Match[str]) -> str:
        indent, opening, which, closing = part.groups()
        lines = WRITERS[name](choose(settings, which), which)
        return indent + opening + "".join(f"{indent}{line}\n" if line else "\n" for line in lines) + closing

    text, count = PART.subn(fill, (ROOT / name).read_text())
    if count == 0:
        sys.exit(f"{name} has no generated part")
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/bindery")
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    settings = json.loads(subprocess.check_output([arguments.program, "settings"]))["settings"]
    for name in WRITERS:
        text = current_text(name, settings)
        if text != (ROOT / name).read_text():
            if arguments.check:
                sys.exit(f"{name} is out of date; run tools/write_settings.py")
            (ROOT / name).write_text(text)


if __name__ == "__main__":
    main()
