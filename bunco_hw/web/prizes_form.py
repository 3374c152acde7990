"""The prize list's part of the rules form. Its fields are named like prize.2.amounts.1."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count, takewhile

from msgspec.structs import replace

from bunco_hw.config.prizes import problems, read_amount
from bunco_hw.config.schema import BadKeyError, checked
from bunco_hw.game.party import tidy_name
from bunco_hw.game.prizes import Measure, Prize, UsualPrize, money
from bunco_hw.game.rules import Share
from bunco_hw.web.replies import Form


def answers(prizes: Sequence[Prize]) -> dict[str, str]:
    """The text of each field, for a form that shows these prizes."""
    form: dict[str, str] = {}
    for number, prize in enumerate(prizes, 1):
        form |= {f"prize.{number}.name": prize.name, f"prize.{number}.for": prize.measure.value}
        amounts, shares = dict(enumerate(prize.amounts_cents, 1)), dict(enumerate(prize.shares, 1))
        for place in range(1, prize.places + 1):
            form[f"prize.{number}.amounts.{place}"] = amount(amounts.get(place, 0))
            form[f"prize.{number}.shares.{place}"] = str(shares.get(place) or "")
    return form


def prizes_of(form: Form, shown: Sequence[Prize], errors: list[BadKeyError]) -> tuple[Prize, ...]:
    """The prizes in a form that began as `shown`. What is wrong with them is added to `errors`."""
    prizes = [_prize(form, f"prize.{n}", errors) for n in _numbers(form, "prize.{}.name")]
    if not prizes:
        errors.append(BadKeyError("prize", "keep at least one prize."))
    errors.extend(problems(prizes))
    return tuple(replace(prize, usual=_still_usual(prize, shown)) for prize in prizes)


@contextmanager
def noting(errors: list[BadKeyError]) -> Iterator[None]:
    """Add a field's error to `errors` and go on, so that every wrong field is marked at once."""
    try:
        yield
    except BadKeyError as error:
        errors.append(error)


def amount(in_cents: int) -> str:
    return money(in_cents).removesuffix(".00") if in_cents else ""


def with_point(typed: str) -> str:
    """A number with a decimal point, where the phone's number pad has only a comma."""
    return re.sub(r"^([0-9]+),([0-9]{1,2})$", r"\1.\2", typed)


def _prize(form: Form, key: str, errors: list[BadKeyError]) -> Prize:
    def figure(field: str) -> tuple[str, str]:
        return field, with_point(form.get(field, "").strip()) or "0"

    places = _numbers(form, key + ".amounts.{}")
    measure, amounts, shares = Measure.WINS, list[int](), list[int]()
    with noting(errors):
        measure = checked(f"{key}.for", form.get(f"{key}.for", ""), Measure)
    for place in places:
        with noting(errors):
            amounts.append(read_amount(*figure(f"{key}.amounts.{place}")))
        with noting(errors):
            shares.append(checked(*figure(f"{key}.shares.{place}"), Share))
    name = tidy_name(form[f"{key}.name"])
    return Prize(name, measure, len(places) or 1, _trimmed(amounts), _trimmed(shares))


def _still_usual(prize: Prize, shown: Sequence[Prize]) -> UsualPrize | None:
    """Which of the usual five a prize is, if the host has kept its name and what it is for.

    It then keeps its key in the JSON, and the traveller keeps its place on the scoreboard.
    """
    for before in shown:
        if before.name == prize.name and before.usual and before.usual.can_be_for(prize.measure):
            return before.usual
    return None


def _numbers(form: Form, field: str) -> list[int]:
    """1, 2, 3 and so on, for as long as the form has a field with that number in its name."""
    return list(takewhile(lambda number: field.format(number) in form, count(1)))


def _trimmed(figures: list[int]) -> tuple[int, ...]:
    """The figures without any zeros at their end."""
    while figures and not figures[-1]:
        figures.pop()
    return tuple(figures)
