"""Applies draws, and changes of the prizes, to a night. A drawn prize stays with its winner."""

from msgspec.structs import replace

from bunco_hw.game import events as ev
from bunco_hw.game.night import Night
from bunco_hw.game.party import is_named
from bunco_hw.game.prizes import Measure


def with_draw(night: Night, draw: ev.PrizeDrawn) -> Night:
    before = night.drawn.get(draw.prize, ())
    replaced = before[draw.place - 1 : draw.place]
    winners = (*before[: draw.place - 1], draw.winner, *before[draw.place :])
    return replace(
        night,
        drawn=night.drawn | {draw.prize: winners},
        draws=(*night.draws, draw),
        drawn_but_left=night.drawn_but_left.union(filter(None, replaced)),
    )


def with_awards(night: Night, given: ev.AwardsGiven) -> Night:
    """The night with these awards. Whoever has a prize by the lots keeps it from now on."""
    drawn, named = dict(night.drawn), night.totals.winners if night.totals else {}
    for prize, places in given.places:
        if prize.measure is Measure.DRAW and places and prize.key not in named:
            by_place = {place.number: place.players[0] for place in places}
            winners = tuple(map(by_place.get, range(1, max(by_place) + 1)))
            drawn[prize.key] = winners + drawn.get(prize.key, ())[len(winners) :]
    return replace(night, given=given, drawn=drawn)


def with_change(night: Night, change: ev.PrizesChosen | ev.PrizesCorrected) -> Night:
    def key(old: str) -> str:
        return change.renamed.get(old, old)

    if totals := night.totals:
        totals = replace(totals, winners={key(old): p for old, p in totals.winners.items()})
    return replace(
        night,
        rules=night.rules.with_prize_change(change.was, change.now),
        next_rules=night.next_rules and night.next_rules.with_prize_change(change.was, change.now),
        drawn={key(old): winners for old, winners in night.drawn.items()},
        draws=tuple(replace(draw, prize=key(draw.prize)) for draw in night.draws),
        corrections=tuple(
            replace(made, prize=key(made.prize)) if isinstance(made, ev.PrizeSettled) else made
            for made in night.corrections
        ),
        totals=totals,
    )


def without_change(night: Night, change: ev.PrizesCorrected) -> Night:
    back = {new: old for old, new in change.renamed.items()}
    return with_change(night, replace(change, was=change.now, now=change.was, renamed=back))


def with_winners_followed(before: Night, night: Night) -> Night:
    """The night after a change to its guests, with each drawn winner under her new number.

    A winner who has been taken off the list loses her place, which is then open again. The other
    winners keep theirs.
    """
    if not before.drawn or before.names == night.names:
        return night

    def number(player: int) -> int:
        was_named = is_named(before.name(player))
        if was_named and (found := night.player_who_is(before.person(player))):
            return found
        if player > len(night.names):
            return 0
        # Her place has another name. Once play has begun, that says who was really in it.
        is_put_right = night.round is not None and is_named(night.name(player))
        return player if is_put_right or not was_named else 0

    drawn = {
        key: tuple((winner and number(winner)) or None for winner in winners)
        for key, winners in night.drawn.items()
    }
    draws = (replace(draw, winner=number(draw.winner)) for draw in night.draws)
    return replace(
        night,
        drawn=drawn,
        draws=tuple(draw for draw in draws if draw.winner),
        drawn_but_left=frozenset(filter(None, map(number, night.drawn_but_left))),
    )
