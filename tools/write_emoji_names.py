"""Writes a line for each emoji: its characters, a tab and its English name from Unicode's CLDR."""

import sys
from pathlib import Path

import emoji

GRINNING_FACE = 0x1F600
SKIN_TONES = range(0x1F3FB, 0x1F400)
REGIONAL_INDICATORS = range(0x1F1E6, 0x1F200)
CANCEL_TAG = 0xE007F


def is_country_flag(characters: str) -> bool:
    return ord(characters[0]) in REGIONAL_INDICATORS or ord(characters[-1]) == CANCEL_TAG


def picker_order(characters: str) -> tuple[bool, list[int], list[int]]:
    """Faces come first and flags last. The skin tones of an emoji follow it."""
    points = [ord(character) for character in characters if character != "\ufe0f"]
    plain = [point for point in points if point not in SKIN_TONES]
    return is_country_flag(characters), [(point - GRINNING_FACE) % sys.maxunicode for point in plain], points


def main() -> None:
    qualified = emoji.STATUS["fully_qualified"]
    names = {characters: data["en"] for characters, data in emoji.EMOJI_DATA.items() if data["status"] == qualified}
    lines = []
    for characters in sorted(names, key=picker_order):
        name = names[characters].strip(":").replace("_", " ")
        lines.append(f"{characters}\t{'flag of ' if is_country_flag(characters) else ''}{name}\n")
    Path(sys.argv[1]).write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
