"""A guest list's lines, and how plain names, with no table around them, are read into lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bunco_hw.config.guests.cells import MAX_ROWS, Row, sheets_of
from bunco_hw.config.text import excerpt
from bunco_hw.errors import BadFileError, BadInputError
from bunco_hw.game.party import name_problems, tidy_name

_LIST_MARK = re.compile(
    r"^(?:(?:\d+[.)](?=\D)|[-*](?=[\s\[])|[\u2022\u2610-\u2612\u2713\u2714]|\[[ xX]?\])\s*)+"
)
_NOT_A_NAME = re.compile(
    r"\btotal\b|:$|^[\d\W]+$"
    # The heading of one part of a list.
    r"|^(subs|substitutes|alternates|members|regulars|maybes|wait(ing)? ?list)$",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"\b(bunco|list|party|night|club|hosted|guests|20\d\d)\b"
    # A month, except those that are also names, such as April and June.
    r"|^(\w+uary|\w+ember|october)( \d+\w*)?$",
    re.IGNORECASE,
)
_NEXT_NUMBER = re.compile(r"\s+(?=\d+[.)]\D)")
_AND = re.compile(r"(?:^|\s)(?:and|&)\s")
_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV")
SEVERAL = (
    "could be one name or several columns. Put one name on each line, in quotes if it has a comma"
)
NO_NAME = "does not look like a name. Remove the line"


class Line(NamedTuple):
    """One guest, or a line that is left out."""

    number: int  # in the file
    name: str
    seated: bool = True
    note: str = ""  # why it is left out, or why the host should look at a seated one
    problem: bool = False  # the host must decide
    rest: str = ""  # the row's other cells, by which the host can judge it
    paid: bool = False
    table: str = ""  # the Table cell, such as "3" or "Smith party"
    buyer: str = ""  # whose friend this place is for, if the name is a placeholder
    comes_with: str = ""  # who brings her, if the list gives her own name as a plus-one


def names_in(text: str) -> list[str]:
    """The names that a host typed in a box, read as a plain list is.

    A repeated name is kept each time, and no line is taken for a title. Raises BadInputError for a
    line that is not clearly one name.
    """
    try:
        (rows,) = sheets_of(Path("names"), text.encode(errors="replace"))
    except BadFileError as error:
        raise BadInputError(error.problem) from None
    if len(rows) > MAX_ROWS:
        raise BadInputError(f"that is over {MAX_ROWS} lines.")
    lines = checked(plain_lines(one_to_a_row(rows)))
    for line in lines:
        if line.problem:
            raise BadInputError(f"{described(line)}.")
    return [line.name for line in lines]


def described(line: Line) -> str:
    """A line's note as a sentence, such as `line 4: "Total" does not look like a name`."""
    named = f'"{excerpt(line.name)}" ' if line.name else ""
    return f"line {line.number}: {named}{line.note}"


def one_to_a_row(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows. A lone one, such as "Ann, Bea and Cleo", becomes a row for each name."""
    if len(rows) != 1:
        return rows
    cells = [part for cell in rows[0].filled for part in _NEXT_NUMBER.split(cell)]
    names: list[str] = []
    for cell in [*cells[:-1], *(part for last in cells[-1:] for part in _AND.split(last))]:
        if names and _SUFFIX.fullmatch(cell):
            names[-1] += f", {cell}"
        elif cell:
            names.append(cell)
    return [Row(rows[0].line, [name]) for name in names]


def plain_lines(rows: Iterable[Row]) -> Iterator[Line]:
    """A line for each row that should hold one name, perhaps after a number or a bullet."""
    for row in rows:
        name, *others = row.filled or [""]
        if others or ";" in name or "\t" in name:
            yield problem_line(row, ", ".join(row.cells), SEVERAL)
        elif name:
            yield guest_line(row, _LIST_MARK.sub("", name))


def guest_line(row: Row, typed: str) -> Line:
    """The line for a name as typed, with a problem if it does not look like one."""
    if "\n" in typed.strip():
        return problem_line(row, "", "has a name of several lines. Look for a quote left open")
    name = tidy_name(typed)
    if _NOT_A_NAME.search(name) and not name.startswith(("=", "+", "-", "@")):
        return problem_line(row, name, NO_NAME)
    return Line(row.line, name)


def problem_line(row: Row, text: str, note: str) -> Line:
    return Line(row.line, text, seated=False, note=note, problem=True)


def checked(read: Iterable[Line]) -> list[Line]:
    """The lines, with a problem on each name that cannot be used. Two people may share a name."""
    lines = list(islice(read, MAX_ROWS))
    for index, line in enumerate(lines):
        if line.seated:
            for _, problem, _ in name_problems([line.name]):
                lines[index] = line._replace(seated=False, note=problem, problem=True)
    return lines


def is_title(row: Row) -> bool:
    return bool(_TITLE.search(row.cells[0]))
