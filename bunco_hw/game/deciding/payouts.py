"""What a prize list pays on a night, for the host to see before she saves it."""

from typing import NamedTuple

from msgspec.structs import replace

from bunco_hw.game.applying.fold_prizes import with_change
from bunco_hw.game.events import PrizesChosen
from bunco_hw.game.next_night import is_over
from bunco_hw.game.night import Night
from bunco_hw.game.reading.awards import awards
from bunco_hw.game.reading.pot import expected_players, place_money
from bunco_hw.game.rules import Rules


class Payout(NamedTuple):
    """The pot, and what it pays."""

    pot: int
    places: list[list[int]]  # for each prize, the cents for each of its places that is won


def payout(night: Night, rules: Rules, renamed: dict[str, str]) -> Payout:
    """What a night pays with these rules' prizes. Until its results are in, every place is won."""
    pot = rules.pot_cents or rules.buy_in_cents * expected_players(night)
    earned = [(prize, prize.places) for prize in rules.listed_prizes]
    if is_over(night) and night.played:
        if rules != night.rules:
            change = PrizesChosen(night.clock, night.rules.prize_rules, rules.prize_rules, renamed)
            # A new draw pays the same whoever wins it, so any order will do for its lots.
            lots = night.lots or tuple(night.played)
            night = replace(with_change(night, change), given=None, lots=lots)
        won = {
            prize.key: min(places[-1].number - 1 + len(places[-1].players), prize.places)
            for prize, places in awards(night).places.items()
            if places
        }
        earned = [(prize, won.get(prize.key, 0)) for prize in rules.listed_prizes]
    return Payout(pot, place_money(rules, pot, earned))
