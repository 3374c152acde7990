"""Who has each prize, in which place, and for how much."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bunco_hw.game.events import AwardsGiven, PrizeSettled
from bunco_hw.game.night import Night
from bunco_hw.game.prizes import Measure, Place, Prize, UsualPrize
from bunco_hw.game.reading.pot import place_money, pot, split
from bunco_hw.game.reading.ranking import Ranking, ranking
from bunco_hw.game.reading.standings import Standings, standings


class Won(NamedTuple):
    """One player's place in one prize."""

    prize: Prize
    place: Place
    player: int
    cents: int

    @property
    def title(self) -> str:
        """Such as "Most wins, 2nd (tied)"."""
        return self.prize.title(self.place.number, tied=len(self.place.players) > 1)


class Awards(Struct, frozen=True):
    """A night's prizes as they stand."""

    places: dict[Prize, tuple[Place, ...]]  # every prize, in the order given
    pot: int
    roll_offs: frozenset[int]  # the numbers of those that settle a tie; any other has lapsed
    usual: dict[UsualPrize, list[int]]  # who would have the usual five, whatever the list

    @property
    def each(self) -> list[Won]:
        """Every player who is placed: by prize, by place and by player."""
        return [
            Won(prize, place, player, cents)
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
        return min(sum(map(len, self.ranked)), self.prize.places)


def awards(night: Night, totals: Standings | None = None) -> Awards:
    """As they were given, once the night is over, whatever this release would work out."""
    if given := night.given:
        return Awards(dict(given.places), given.pot, given.roll_offs, given.usual)
    totals = standings(night) if totals is None else totals
    placings = list(_placings(night, totals, night.rules.prize_list))
    cents = pot(night)
    money = place_money(cents, [(placing.prize, placing.earned) for placing in placings])
    usual = placings
    if night.rules.prizes or not placings:
        usual = list(_placings(night, totals, _usual_five(night)))
    return Awards(
        {p.prize: tuple(_places(p.ranked, its)) for p, its in zip(placings, money, strict=True)},
        cents,
        frozenset(number for placing in placings for number in placing.roll_offs),
        {key: p.ranked[0] if p.ranked else [] for key, p in zip(UsualPrize, usual, strict=True)},
    )


def _usual_five(night: Night) -> list[Prize]:
    """The usual prizes, each under the name of the group's own like it, to share its roll-offs."""
    own = {prize.measure: prize.name for prize in reversed(night.rules.prizes)}
    usual = night.rules.usual_prizes
    return [replace(p, name=own[p.measure], usual=None) if p.measure in own else p for p in usual]


def _placings(night: Night, totals: Standings, prizes: Sequence[Prize]) -> Iterator[_Placing]:
    without_a_prize = dict(totals)
    for prize in prizes:
        one_each = night.rules.one_prize_each or prize.measure is Measure.DRAW
        waiting = ranking(night, without_a_prize if one_each else totals, prize.measure)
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
        yield Place(ahead + 1, tuple(tied), tuple(split(covered, [1] * len(tied))))
        ahead += len(tied)
