"""Reads a file that a person wrote."""

import io
from collections.abc import Iterable
from difflib import SequenceMatcher
from pathlib import Path

from bunco_hw.errors import BadFileError

MEGABYTE = 1_000_000


def read_text(path: Path, megabytes: int = 1) -> str:
    """A file's text, with no byte-order mark and every kind of line end as a newline."""
    return decode(path, read_bytes(path, megabytes))


def read_bytes(path: Path, megabytes: int = 1) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except OSError as error:
        raise BadFileError(path, f"cannot be read: {error.strerror}. Check the path.") from None
    if len(data) > megabytes * MEGABYTE:
        raise BadFileError(path, f"is over the limit of {megabytes} MB. Is it the right file?")
    return data


def decode(path: Path, data: bytes) -> str:
    """The text of a file that has been read already. `path` is only for messages."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadFileError(
            path, f"line {line}: is not UTF-8 text. Save the file with the encoding UTF-8.", line
        ) from None


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence to help with a word that is not in `known`: the likeliest match, or the list."""
    known = list(known)
    likeness = {name: SequenceMatcher(None, word.lower()[:60], name).ratio() for name in known}
    best = max(likeness.values())
    if best >= 0.6:
        return f"Did you mean {' or '.join(name for name in known if likeness[name] == best)}?"
    return f"Use one of: {', '.join(known)}."


def excerpt(text: str) -> str:
    """A user's text, made short and safe for one line of a terminal."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:60])
    return shown + ("..." if len(text) > 60 else "")
