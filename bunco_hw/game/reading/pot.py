"""Splits money into whole cents that add up."""

from collections.abc import Sequence

from bunco_hw.game.next_night import is_over
from bunco_hw.game.night import Night
from bunco_hw.game.party import players_in
from bunco_hw.game.prizes import Prize
from bunco_hw.game.rules import Rules


def pot(night: Night) -> int:
    rules = night.rules
    return rules.pot_cents or rules.buy_in_cents * night.came


def expected_players(night: Night) -> int:
    """How many will pay in: those who have played or are about to."""
    if night.rules.free_seating:
        return night.totals.came if night.totals else len(players_in(night.first_seating))
    return night.came if is_over(night) else len(night.taking_part)


def place_money(rules: Rules, cents: int, earned: Sequence[tuple[Prize, int]]) -> list[list[int]]:
    """What each place pays from a pot of `cents`. `earned` has each prize's count of won places.

    Amounts are paid in full, even if they exceed the pot. The shares split whatever is left.
    """
    amounts = [_padded(prize.amounts_cents, count) for prize, count in earned]
    shares = [share for prize, count in earned for share in _padded(prize.shares, count)]
    if not any(shares) and not rules.prizes:
        # Only prizes with a share of 0 were earned. The default list always pays the pot out.
        shares = [1] * len(shares)
    parts = iter(split(max(cents - sum(map(sum, amounts)), 0), shares))
    return [[amount + next(parts) for amount in places] for places in amounts]


def split(cents: int, shares: Sequence[int]) -> list[int]:
    """Split cents in proportion to shares.

    Each part is rounded down. The cents left over go to the parts that lost most by that, and
    among equals to the earliest.
    """
    if not any(shares):
        return [0] * len(shares)
    parts = [divmod(cents * share, sum(shares)) for share in shares]
    odd_cents = cents - sum(whole for whole, _ in parts)
    lucky = set(sorted(range(len(parts)), key=lambda index: -parts[index][1])[:odd_cents])
    return [whole + (index in lucky) for index, (whole, _) in enumerate(parts)]


def _padded(figures: tuple[int, ...], count: int) -> list[int]:
    return [*figures, *[0] * count][:count]
