"""Reads amounts of money and the party file's [[prize]] sections, and checks any prize list."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct, field

from bunco_hw.config.schema import BadKeyError, checked
from bunco_hw.config.text import excerpt
from bunco_hw.game.party import name_problems, tidy_name
from bunco_hw.game.prize_places import joined_by_name
from bunco_hw.game.prizes import MAX_PLACES, MAX_PRIZES, Measure, Prize, prize_word
from bunco_hw.game.rules import Share

AMOUNT_WANTED = "an amount with at most two decimals, such as 60 or 62.50"

_Amount = Annotated[float, Meta(description=AMOUNT_WANTED)]


class _Section(Struct):
    """One [[prize]]."""

    name: Annotated[str, Meta(description='its name, in quotes: name = "Most wins"')]
    measure: Measure = field(name="for")
    amounts: Annotated[
        tuple[float, ...],
        Meta(max_length=MAX_PLACES, description="a list of amounts, first place first: [20, 10]"),
    ] = ()
    shares: Annotated[
        tuple[Share, ...],
        Meta(max_length=MAX_PLACES, description="a list of whole numbers up to 1000: [2, 1]"),
    ] = ()
    places: (
        Annotated[int, Meta(ge=1, le=MAX_PLACES, description=f"a number from 1 to {MAX_PLACES}")]
        | None
    ) = None


PrizeSections = Annotated[
    list[_Section], Meta(description="a section headed [[prize]], with two brackets, for each")
]


def cents(amount: str) -> int | None:
    """An amount such as 5, $5, .50, 1,200 or 2,50 in cents, or None.

    It goes by the digits, since 0.29 * 100 is not 29.
    """
    signs = "".join(
        it for it in amount if unicodedata.category(it) == "Sc" and it != "\N{CENT SIGN}"
    )
    amount = amount.strip(f" {signs}")
    if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?", amount):
        amount = amount.replace(",", "")
    match = re.fullmatch(r"(?=.*[0-9])([0-9]{0,7})(?:[.,]([0-9]{0,2}))?", amount)
    return int(match[1] + (match[2] or "").ljust(2, "0")) if match else None


def read_amount(key: str, typed: object) -> int:
    """The amount that was typed for a key, in cents."""
    if isinstance(typed, str) and (found := cents(typed)) is not None:
        return found
    amount = checked(key, typed, _Amount)
    if (found := cents(str(amount))) is None:
        raise BadKeyError(key, f"{amount} is not allowed. Use {AMOUNT_WANTED}.")
    return found


def prizes_from(sections: Sequence[_Section]) -> tuple[Prize, ...]:
    prizes = tuple(_prize(f"prize.{n}", section) for n, section in enumerate(sections, 1))
    for problem in problems(prizes):
        raise problem
    prizes = joined_by_name(prizes)
    for prize in prizes:
        if prize.places > MAX_PLACES:
            too_many = f'"{excerpt(prize.name)}" has over {MAX_PLACES} places. Remove some.'
            raise BadKeyError("prize", too_many)
    return prizes


def problems(prizes: Sequence[Prize]) -> Iterator[BadKeyError]:
    """What is wrong with a prize list, whether it came from the party file or the form."""
    if len(prizes) > MAX_PRIZES:
        yield BadKeyError("prize", f"there are over {MAX_PRIZES}. Remove some.")
    names_used = set()
    for number, prize in enumerate(prizes, 1):
        name_key, measure_key = f"prize.{number}.name", f"prize.{number}.for"
        for _, problem, _ in name_problems([prize.name]):
            yield BadKeyError(name_key, f"the name {problem}.")
        if prize_word(prize.name) in names_used:
            problem = f'"{excerpt(prize.name)}" is used twice. Give each its own name.'
            yield BadKeyError(name_key, problem)
        names_used.add(prize_word(prize.name))
        if prize.places > 1 and prize.measure.has_one_place:
            problem = f"only one can roll {prize.measure.words}. Give it one place."
            yield BadKeyError(measure_key, problem)
        if prize.places > MAX_PLACES:
            yield BadKeyError(measure_key, f"there are over {MAX_PLACES} places. Remove some.")


def _prize(key: str, section: _Section) -> Prize:
    paid = max(len(section.amounts), len(section.shares))
    places = section.places or paid or 1
    if places < paid:
        raise BadKeyError(f"{key}.places", f"is fewer than the {paid} that are paid. Remove it.")
    amounts = tuple(read_amount(f"{key}.amounts", amount) for amount in section.amounts)
    return Prize(tidy_name(section.name), section.measure, places, amounts, section.shares)
