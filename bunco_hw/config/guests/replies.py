"""Reads a guest's RSVP. Only a plain no leaves her out, and a doubtful reply gets a note."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bunco_hw.config.text import excerpt

_YES = re.compile(
    r"y|x|1|true|ok|paid|active|completed?|(yes|attending|coming|going|accept\w*|confirmed)\b.*"
)
_NO = re.compile(
    r"(no )?(sorry |unfortunately |sadly )?"
    r"(n|no|not|nope|0|false|declined?|regrets?|cancell?ed|refunded|void(ed)?"
    r"|not (attending|coming|going|this time)"
    r"|(i )?(cant|cannot|wont|will not|unable to)( (attend|come|make it|be there)\b.*)?)"
    r"( sorry| thanks| thank you)?"
)


class Reply(NamedTuple):
    """Whether to seat her, and anything that the host should see."""

    coming: bool
    note: str = ""


def reply_of(cells: Sequence[tuple[str, str]]) -> Reply:
    """What a row says under the headings that ask whether she is coming."""
    said = [(heading, cell) for heading, cell in cells if cell]
    others = [(heading, cell) for heading, cell in said if not _YES.fullmatch(_words(cell))]
    if not others:
        return Reply(coming=True)
    noes = [(heading, cell) for heading, cell in others if _NO.fullmatch(_words(cell))]
    heading, cell = (noes or others)[0]
    # If another column says yes, a no may answer a different question, such as whether her husband
    # is coming. So she is seated, with a note.
    is_no = bool(noes) and len(others) == len(said)
    return Reply(not is_no, f'has "{excerpt(cell)}" under "{excerpt(heading)}"')


def _words(cell: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub("['\u2019]", "", cell[:200].lower())))
