"""The form for the prizes and the money. A prize's fields are named like prize.2.amounts.1."""

from collections.abc import Iterable, Sequence
from itertools import chain, count, permutations, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from bunco_hw.config.prizes import problems, read_amount
from bunco_hw.config.rules import RULE_KEYS
from bunco_hw.config.schema import BadKeyError, checked
from bunco_hw.game.actions import ChoosePrizes, ChooseRules
from bunco_hw.game.party import tidy_name
from bunco_hw.game.prize_places import joined, trimmed
from bunco_hw.game.prizes import MAX_PLACES, Measure, Prize, UsualPrize, money
from bunco_hw.game.reading.words import capitalized
from bunco_hw.game.ready_prizes import READY_LISTS
from bunco_hw.game.rules import Rules, Share, TieBreak
from bunco_hw.web.prize_rows import Row, grouped, rows_of
from bunco_hw.web.replies import Form, field_errors, noting

TIE_BREAKS = {
    " ".join(order): f"Most {', then most '.join(each.words for each in order)}"
    for length in (1, 2)
    for order in permutations(TieBreak, length)
} | {"": "Roll off, or share"}
_KEYS = {key.name: key for key in RULE_KEYS}


class Edited(NamedTuple):
    """What a form says."""

    rules: Rules
    renamed: dict[str, str]
    rows: list[list[int]]  # for each prize, the indexes of its rows

    @property
    def for_this_night(self) -> ChoosePrizes:
        return ChoosePrizes(self.rules.prize_rules, self.renamed)

    def for_the_next_night(self, before: Rules) -> ChooseRules:
        return ChooseRules(self.rules, before.differences(self.rules))


def answers(rules: Rules) -> dict[str, str]:
    """The text of each field, for a form that shows these rules."""
    return {
        "buy_in": _amount(rules.buy_in_cents),
        "pot": _amount(rules.pot_cents),
        "currency": rules.currency,
        "tie_break": " ".join(rules.tie_break),
        "one_prize_each": str(rules.one_prize_each).lower(),
    } | row_answers(rows_of(rules.listed_prizes))


def row_answers(rows: Iterable[Row]) -> dict[str, str]:
    form: dict[str, str] = {}
    for number, (prize, was) in enumerate(rows, 1):
        key = f"prize.{number}"
        form |= {f"{key}.name": prize.name, f"{key}.for": prize.measure.value, f"{key}.was": was}
        amounts, shares = dict(enumerate(prize.amounts_cents, 1)), dict(enumerate(prize.shares, 1))
        for place in range(1, prize.places + 1):
            form[f"{key}.amounts.{place}"] = _amount(amounts.get(place, 0))
            form[f"{key}.shares.{place}"] = str(shares.get(place) or "")
    return form


def read(form: Form, before: Rules) -> Edited:
    """Read a form that began by showing `before`. Each wrong field is told why."""
    errors: list[BadKeyError] = []
    typed = {
        "buy_in": _figure(form, "buy_in"),
        "pot": _figure(form, "pot"),
        "currency": form["currency"].strip(),
        "tie_break": form["tie_break"].split(),
        "one_prize_each": form["one_prize_each"],
    }
    values = {}
    for name, text in typed.items():
        with noting(errors):
            values[_KEYS[name].field] = _KEYS[name].read(text)

    shown = before.listed_prizes
    rows = [_row(form, f"prize.{n}", shown, errors) for n in _numbers(form, "prize.{}.name")]
    if not rows:
        errors.append(BadKeyError("prize", "keep at least one prize."))
    errors.extend(problems([row.prize for row in rows]))
    groups, prizes, renamed = grouped(rows, shown), list[Prize](), {}
    for group in groups:
        prize, was = joined([rows[index].prize for index in group]), rows[group[0]].was
        prizes.append(prize := replace(prize, usual=_usual(prize, shown)))
        if prize.places > MAX_PLACES:
            errors.append(
                BadKeyError(f"prize.{group[-1] + 1}.for", f"keep to {MAX_PLACES} places.")
            )
        if was not in ("", prize.key):
            renamed[was] = prize.key
    if errors:
        # Reversed, so that a field with several errors shows its first.
        raise field_errors({error.key: capitalized(error.problem) for error in reversed(errors)})
    if row_answers(rows_of(prizes)) != row_answers(rows_of(shown)):
        values["prizes"] = tuple(prizes)
    return Edited(replace(before, **values), renamed, groups)


def _amount(cents: int) -> str:
    return money(cents, "") if cents else ""


def _figure(form: Form, field: str) -> str:
    """A field's text, without the night's currency sign, which may be a word such as "kr"."""
    sign, text = form["currency"].strip(), form.get(field, "").strip()
    return text.removeprefix(sign).removesuffix(sign).strip() or text or "0"


def _row(form: Form, key: str, shown: Sequence[Prize], errors: list[BadKeyError]) -> Row:
    places = _numbers(form, key + ".amounts.{}")
    measure, amounts, shares = Measure.WINS, list[int](), list[int]()
    with noting(errors):
        measure = checked(f"{key}.for", form.get(f"{key}.for", ""), Measure)
    for place in places:
        amount, share = f"{key}.amounts.{place}", f"{key}.shares.{place}"
        with noting(errors):
            amounts.append(read_amount(amount, _figure(form, amount)))
        with noting(errors):
            shares.append(checked(share, form.get(share, "").strip() or "0", Share))
    name, paid = tidy_name(form[f"{key}.name"]), (trimmed(amounts), trimmed(shares))
    prize = Prize(name, measure, len(places) or 1, *paid)
    was = form.get(f"{key}.was", "")
    # A prize pays amounts or shares. Only a party file can give it both, and that is kept.
    same = (row.prize for row in rows_of(shown) if row.was == was)
    had = [(trimmed([*it.amounts_cents]), trimmed([*it.shares])) for it in same]
    if prize.amounts_cents and paid not in had:
        prize = replace(prize, shares=())
    return Row(prize, was)


def _usual(prize: Prize, shown: Sequence[Prize]) -> UsualPrize | None:
    """Which of the usual five a prize is, if the host has kept its name and what it is for.

    It then keeps its key in the JSON, and the traveler keeps its place on the scoreboard.
    """
    for before in chain(shown, *READY_LISTS.values()):
        if before.name == prize.name:
            return before.usual if before.usual and before.usual.can_be_for(prize.measure) else None
    return None


def _numbers(form: Form, field: str) -> list[int]:
    """1, 2, 3 and so on, for as long as the form has a field with that number in its name."""
    return list(takewhile(lambda number: field.format(number) in form, count(1)))
