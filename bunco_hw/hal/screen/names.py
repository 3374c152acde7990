"""Fits text to the screen's font. Two guests must never read the same."""

import unicodedata
from functools import lru_cache

from anyascii import anyascii

from bunco_hw.table.views import Player
from firmware_config.station.font import SMALL, Font

FONT = Font()
ENDING_KEPT = 3
ELLIPSIS = "\u2026"


@lru_cache(maxsize=4096)
def width_of(size: int, text: str) -> int:
    """The text's width in pixels. If this size lacks a letter, a width that fits no line."""
    has_all = all(FONT.has(size, char) for char in text)
    return FONT.width(size, text) if has_all else 10_000


def spelt(text: str) -> str:
    """The text, with Latin letters for those that the font lacks."""
    chars = unicodedata.normalize("NFC", text)
    latin = "".join(char if FONT.has(SMALL, char) else anyascii(char) for char in chars)
    return " ".join("".join(char for char in latin if FONT.has(SMALL, char)).split())


def cut(text: str, width: int, ending: str = "") -> str:
    """The text and then `ending`, in small letters, with the text cut short if it is too wide."""
    if FONT.width(SMALL, text + ending) <= width:
        return text + ending
    width -= FONT.width(SMALL, ELLIPSIS + ending)
    kept = ""
    for char in text:
        if (width := width - FONT.width(SMALL, char)) < 0:
            break
        kept += char
    return kept.rstrip() + ELLIPSIS + ending


@lru_cache(maxsize=2048)
def fitted(player: Player, width: int) -> str:
    """A player's name, to fit this width. If it is cut or respelt, her number is added."""
    name = spelt(player.name)
    is_exact = name == unicodedata.normalize("NFC", player.name) and "#" not in name
    if is_exact and width_of(SMALL, name) <= width:
        return name
    kept = max(len(name) - ENDING_KEPT, 0)  # the ending often tells two names apart
    return cut(name[:kept], width, f"{name[kept:]} #{player.number}").strip()
