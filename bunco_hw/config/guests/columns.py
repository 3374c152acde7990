"""Finds a guest list's headings, and which columns hold the names, the replies and the tickets."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bunco_hw.config.guests.cells import TITLE_ROWS, Row

# Patterns for the headings of a name, best first. A pair of patterns is a first name and a last
# name, in two columns. The best that any row matches is used.
_NAMES = (
    (r"(first|given) ?(name)?|forename|name", r"(last|family) ?(name)?|surname"),
    (r"(full|guests?|players?|attendees?|members?|your)? ?names?",),
    (r".*\bfull name\b.*",),
    (r".*\b(first|given) name\b.*", r".*\b(last name|family name|surname)\b.*"),
    (r".*\b(name|forename)\b.*",),
)
# A cell such as "Guest" or "Member" could also be a guest's name or a kind of ticket. So in a
# table, these count as a heading only in the first row.
_PEOPLE = (r"guests?|players?|attendees?|members?|guest list",)
_REPLY = (
    r".*\b(rsvp|coming|attend(ing|ance)?|going|join(ing)?|status|response|reply|make it|be there)"
    r"\b.*"
)
_QUANTITY = (
    r"((no|number|num) of )?(tickets|seats|places|spots)( bought| purchased)?"
    r"|(ticket )?(quantity|qty)|party size"
)
_SALE = r".*\b(order|tickets?|quantity|qty)\b.*"


class Column(NamedTuple):
    """Where the names could be: one column, or those of a first and a last name."""

    heading: str
    indexes: tuple[int, ...]


class Headings(NamedTuple):
    """A row of headings, and what they stand for."""

    row: Row
    names: list[Column]  # the columns that could hold the names; several if it is not clear

    @property
    def replies(self) -> list[int]:
        return _matching(self.row, _REPLY)

    @property
    def quantity(self) -> int | None:
        return next(iter(_matching(self.row, _QUANTITY)), None)

    @property
    def is_of_sales(self) -> bool:
        """Whether each row is a ticket sale. If so, a name that comes twice bought two tickets."""
        return bool(_matching(self.row, _SALE))

    @property
    def choices(self) -> list[Column]:
        """Every column that the host could choose."""
        pairs = [found for pattern in _NAMES for found in _columns(self.row, pattern)]
        singles = [Column(cell, (index,)) for index, cell in enumerate(self.row.cells) if cell]
        return list(dict.fromkeys([*(pair for pair in pairs if pair.indexes[1:]), *singles]))


def find_headings(rows: Sequence[Row]) -> Headings | None:
    """The row of headings, found by its heading for the names. None if there seems to be none."""
    top = rows[: TITLE_ROWS + 1]
    widths = [sum(map(bool, row.cells)) for row in top]
    is_table = sum(width > 1 for width in widths) * 2 > len(widths)
    candidates = [row for row, width in zip(top, widths, strict=True) if width > 1 or not is_table]
    for patterns in _NAMES:
        for row in candidates:
            # A loose pattern, which finds "name" anywhere in a cell, counts only in the first three
            # rows. Lower down, the word is more likely to be in somebody's note.
            if (found := _columns(row, patterns)) and (
                ".*" not in patterns[0] or row in candidates[:3]
            ):
                return Headings(row, found)
    for row in candidates[:1] if is_table else candidates:
        if found := _columns(row, _PEOPLE):
            return Headings(row, found)
    return None


def with_column(rows: Sequence[Row], heading: str) -> Headings | None:
    """The first row that has this heading, with the names under it."""
    for row in rows[: TITLE_ROWS + 1]:
        for column in Headings(row, []).choices:
            if _plain(column.heading) == _plain(heading):
                return Headings(row, [column])
    return None


def _columns(row: Row, patterns: tuple[str, ...]) -> list[Column]:
    matches = [_matching(row, pattern) for pattern in patterns]
    return [
        Column(" + ".join(row.cells[index] for index in indexes), indexes)
        for indexes in zip(*matches, strict=False)
    ]


def _matching(row: Row, pattern: str) -> list[int]:
    return [index for index, cell in enumerate(row.cells) if re.fullmatch(pattern, _plain(cell))]


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]+", " ", heading[:200].replace("'", "")).strip().lower()
