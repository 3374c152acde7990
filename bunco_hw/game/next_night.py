"""The night after this one, as it would be if it began now."""

from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import SEATS, GuestList, is_named, players_in, unnamed
from bunco_hw.game.seating import first_seating


def is_over(night: Night) -> bool:
    """Whether a night was played and has finished. Guests are then got ready for the next."""
    return night.phase is Phase.FINISHED and night.round is not None


def coming_up(night: Night) -> Night:
    """The night that guests are arriving for: this one or, once it is over, the next."""
    return next_night(night) if is_over(night) else night


def next_night(night: Night) -> Night:
    """The next night: this one's guests and rules, with any changes that were made for it."""
    prepared, rules = night.prepared, night.next_rules or night.rules
    guests = prepared.guests if prepared else _same_guests(night)
    return Night(
        night.number + 1,
        night.party,
        guests.names,
        rules,
        (prepared and prepared.last_round) or rules.rounds,
        guests.seating,
        began_at=night.clock,
        clock=night.clock,
        phase_since=night.clock,
        arrived=guests.arrived,
        paid=guests.paid,
        tickets=guests.tickets,
        before_draws=guests.before_draws,
        group=night.group,
    )


def _same_guests(night: Night) -> GuestList:
    """A guest list of those who played. Any who left early stay on it, if there are chairs."""
    if night.round is None:
        return night.guest_list
    seatings = [tuple(table.chairs for table in played.tables) for played in night.rounds]
    stayed = players_in(seatings[-1])
    left = sorted(set[int]().union(*map(players_in, seatings)) - stayed)
    spare_chairs = max(map(len, seatings)) * len(SEATS) - len(stayed)
    coming = sorted([*stayed, *left[:spare_chairs]])
    names = (night.group.listing(night.names[player - 1]) for player in coming)
    renumbered = tuple(name if is_named(name) else unnamed(p) for p, name in enumerate(names, 1))
    return GuestList(renumbered, first_seating(len(renumbered)))
