"""The prizes that are drawn: who has each place, and who is in the next draw."""

from typing import NamedTuple

from bunco_hw.game.next_night import is_over
from bunco_hw.game.night import Night
from bunco_hw.game.party import is_named, players_in
from bunco_hw.game.prizes import DOOR_PRIZE, Measure, Prize
from bunco_hw.game.reading.awards import awards


class Draw(NamedTuple):
    """One place of a prize that is drawn."""

    prize: Prize
    place: int
    winner: int | None

    @property
    def title(self) -> str:
        return self.prize.title(self.place)


def draws(night: Night) -> list[Draw]:
    """Each place that has been drawn, and each prize's next place to draw.

    A list with no such prize is offered a door prize, which drawing it adds to the list.
    """
    listed = night.rules.listed_prizes
    prizes = [prize for prize in listed if prize.measure is Measure.DRAW]
    if not prizes and not any(prize.is_called(DOOR_PRIZE.name) for prize in listed):
        return [Draw(DOOR_PRIZE, 1, None)]
    named = night.totals.winners if night.totals else {}
    return [
        Draw(prize, place, winner)
        for prize in prizes
        if prize.key not in named
        for place, winner in enumerate((*night.drawn.get(prize.key, ()), None)[: prize.places], 1)
    ]


def present(night: Night) -> set[int]:
    """Those who are there: who have a chair and, before the first bell, have checked in if any has.

    With free seating the kit knows only the guest list, until everyone's totals are typed.
    """
    if night.totals and night.totals.has_everyone:
        return set(night.played)
    if night.rules.free_seating:
        listed = {*players_in(night.first_seating), *night.played}
        return {player for player in listed if is_named(night.name(player))}
    if night.round is None and night.arrived:
        return night.playing_next & night.arrived
    return night.playing_next


def entrants(night: Night, prize: Prize) -> set[int]:
    """Those who are there and have not been drawn yet, less any with a prize above this one.

    Until the night is over nobody has won those prizes, so whoever leads is in the draw too.
    """
    left_out = night.already_drawn
    if is_over(night):
        for above, places in awards(night).places.items():
            if above.key == prize.key:
                break
            left_out.update(player for place in places for player in place.players)
    return present(night) - left_out
