"""Who has each prize, in which place, and for how much."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bunco_hw.game.events import AwardsGiven, PrizeSettled
from bunco_hw.game.night import Night
from bunco_hw.game.prizes import Measure, Place, Prize, UsualPrize
from bunco_hw.game.reading.pot import place_money, pot, split
from bunco_hw.game.reading.ranking import Ranking, ranking
from bunco_hw.game.reading.standings import Standings, standings
from bunco_hw.game.rules import Rules


class Won(NamedTuple):
    """One player's place in one prize."""

    prize: Prize
    place: Place
    player: int
    cents: int
    incomplete: bool

    @property
    def name(self) -> str:
        return self.prize.name_of(self.place.number)

    @property
    def title(self) -> str:
        """Such as "Most wins, 2nd (tied)"."""
        return self.prize.title(self.place.number, len(self.place.players) > 1, self.incomplete)


class Awards(Struct, frozen=True):
    """A night's prizes as they stand."""

    places: dict[Prize, tuple[Place, ...]]  # every prize, in the order given
    pot: int
    roll_offs: frozenset[int]  # correction numbers of the roll-offs that still settle a tie
    usual: dict[UsualPrize, list[int]]  # the JSON's `prizes`; see `_usual_winners`
    had_paper: bool

    def is_incomplete(self, prize: Prize) -> bool:
        """Whether a prize goes by points, some of which were kept only on paper."""
        return self.had_paper and prize.measure.is_for_points

    @property
    def each(self) -> list[Won]:
        """Every player who is placed: by prize, by place and by player."""
        return [
            Won(prize, place, player, cents, self.is_incomplete(prize))
            for prize, places in self.places.items()
            for place in places
            for player, cents in zip(place.players, place.cents, strict=True)
        ]

    def as_given(self, at: float) -> AwardsGiven:
        return AwardsGiven(at, tuple(self.places.items()), self.pot, self.roll_offs, self.usual)

    @property
    def paid(self) -> int:
        return sum(won.cents for won in self.each)

    def of(self, player: int) -> list[Won]:
        return [won for won in self.each if won.player == player]


class _Placing(NamedTuple):
    """One prize before any money: those who are placed, and the roll-offs that decided it."""

    prize: Prize
    ranked: Ranking
    roll_offs: set[int]

    @property
    def earned(self) -> int:
        """How many of the prize's places somebody has earned, or are open to be drawn again."""
        return min(sum(len(tied) or 1 for tied in self.ranked), self.prize.places)


def awards(night: Night, totals: Standings | None = None) -> Awards:
    """Work out the prizes of the night's list.

    A finished night's prizes are stored with it, and are returned as they were stored. A later
    release therefore cannot change who won.
    """
    if given := night.given:
        return Awards(dict(given.places), given.pot, given.roll_offs, given.usual, night.had_paper)
    totals = standings(night) if totals is None else totals
    placings = list(_placings(night, totals, night.prize_list))
    cents = pot(night)
    # Until totals are typed, a drawn prize is the only one given. It must not take the whole pot.
    shared = 0 if night.rules.free_seating and not night.totals else cents
    money = place_money(night.rules, shared, [(it.prize, it.earned) for it in placings])
    return Awards(
        {p.prize: tuple(_places(p.ranked, its)) for p, its in zip(placings, money, strict=True)},
        cents,
        frozenset(number for placing in placings for number in placing.roll_offs),
        _usual_winners(night, totals, placings),
        night.had_paper,
    )


def _usual_winners(
    night: Night, totals: Standings, placings: list[_Placing]
) -> dict[UsualPrize, list[int]]:
    """Who is first for each of the usual five prizes.

    The JSON gives all five whatever the night's list. If the list lacks any of them, this is
    who would have had them, by the same calculation.
    """
    by_key = {placing.prize.usual: placing for placing in placings}
    if not by_key.keys() >= set(UsualPrize):
        would_be = _placings(night, totals, _stand_ins(night.rules))
        by_key = dict(zip(UsualPrize, would_be, strict=True))
    return {key: next(iter(by_key[key].ranked), []) for key in UsualPrize}


def _stand_ins(rules: Rules) -> list[Prize]:
    """The usual five, for a night with its own list.

    Each is replaced by the first place of the list's own prize for the same thing, if there is
    one, so that a roll-off for that prize settles both.
    """

    def stand_in(usual: Prize) -> Prize:
        same = (prize for prize in rules.prizes if prize.usual is usual.usual)
        alike = (prize for prize in rules.prizes if prize.measure is usual.measure)
        return replace(next(chain(same, alike), usual), places=1)

    return list(map(stand_in, rules.usual_prizes))


def _placings(night: Night, totals: Standings, prizes: Sequence[Prize]) -> Iterator[_Placing]:
    """Give out each prize in turn. This is the one place that decides who has a prize."""
    without_a_prize = dict(totals)
    for prize in prizes:
        one_each = night.rules.one_prize_each or prize.measure is Measure.DRAW
        waiting = ranking(night, without_a_prize if one_each else totals, prize)
        placing = _Placing(prize, [], set())
        while waiting and placing.earned < prize.places:
            tied = waiting.pop(0)
            if settled := _roll_off(night, prize, tied):
                number, winner = settled
                placing.roll_offs.add(number)
                waiting.insert(0, [player for player in tied if player != winner])
                tied = [winner]
            placing.ranked.append(tied)
            for player in tied:
                without_a_prize.pop(player, None)
        yield placing


def _roll_off(night: Night, prize: Prize, tied: list[int]) -> tuple[int, int] | None:
    """The number and winner of the recorded roll-off that settles this tie.

    A roll-off lapses if more is played, or if a correction ties someone who did not roll in it.
    """
    for number, settled in reversed(night.standing_corrections) if tied[1:] else ():
        if (
            isinstance(settled, PrizeSettled)
            and settled.prize == prize.key
            and settled.after_round == night.rounds_started
            and settled.winner in tied
            and set(tied) <= set(settled.among)
        ):
            return number, settled.winner
    return None


def _places(ranked: Ranking, money: list[int]) -> Iterator[Place]:
    ahead = 0
    for tied in ranked:
        covered = sum(money[ahead : ahead + len(tied)])
        if tied:
            yield Place(ahead + 1, tuple(tied), tuple(split(covered, [1] * len(tied))))
        ahead += len(tied) or 1
