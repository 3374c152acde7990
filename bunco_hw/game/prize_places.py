"""Makes one prize of those that are listed place by place, such as "Second place"."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bunco_hw.game.prizes import Measure, Prize

_IN_ORDER = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"
_PLACE_WORDS = {word: place for place, word in enumerate((*_IN_ORDER, "tenth"), 1)}
_PLACE_WORDS |= {"runner up": 2, "runners up": 2, "silver": 2, "bronze": 3}
# What follows the word tells "Silver medal" from "Silver tiara", and "2nd" from "2nd Annual Cup".
_PLACE = re.compile(
    rf"\b(?:([0-9]{{1,2}})(?:st|nd|rd|th)|({'|'.join(_PLACE_WORDS)}))"
    r"(?:$| (?:place|prize|medal|most|best|highest|in|for)\b)"
)


def place_in(name: str) -> int | None:
    """The place that a prize's name says it is: 2 for "Second place", "2nd" or "Runner-up"."""
    found = _PLACE.search(" ".join(re.findall(r"\w+", name.casefold())))
    return found and (int(found[1]) if found[1] else _PLACE_WORDS[found[2]])


def can_be_carried_on(measure: Measure) -> bool:
    """Whether a second prize for this can be the next place of the first."""
    return not measure.has_one_place and measure is not Measure.DRAW


def joined_by_name(prizes: Sequence[Prize]) -> tuple[Prize, ...]:
    """The list, with each prize that is named as the next place of another made part of that one.

    Other prizes for the same thing stay apart, so "Cash" and "Crown" go to one winner.
    """
    lower = [prize for prize in prizes if (place_in(prize.name) or 1) > 1]
    parts = {prize: [prize] for prize in prizes}
    firsts = (it for it in prizes if it not in lower and can_be_carried_on(it.measure))
    for first in sorted(firsts, key=lambda it: place_in(it.name) != 1):  # "First place" leads
        alike = [it for it in lower if it in parts and it.measure is first.measure]
        for prize in sorted(alike, key=lambda it: place_in(it.name) or 0):
            if place_in(prize.name) == sum(it.places for it in parts[first]) + 1:
                parts[first] += parts.pop(prize)
    return tuple(map(joined, parts.values()))


def joined(parts: Sequence[Prize]) -> Prize:
    """One prize, with the places of these rows in turn."""
    if len(parts) == 1:
        return parts[0]

    def in_turn(figures: Iterable[tuple[int, ...]]) -> tuple[int, ...]:
        padded = (
            [*its, *[0] * (it.places - len(its))] for it, its in zip(parts, figures, strict=True)
        )
        return trimmed([figure for its in padded for figure in its])

    names = tuple(part.name for part in parts for _ in range(part.places))
    return replace(
        parts[0],
        places=len(names),
        amounts_cents=in_turn(part.amounts_cents for part in parts),
        shares=in_turn(part.shares for part in parts),
        place_names=names,
    )


def trimmed(figures: list[int]) -> tuple[int, ...]:
    """The figures without any zeros at their end."""
    while figures and not figures[-1]:
        figures.pop()
    return tuple(figures)
