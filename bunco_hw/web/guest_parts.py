"""The live parts of the guests' page and the door's. Once a night is over, both show the next."""

from functools import partial
from typing import NamedTuple

from bunco_hw.control.stale_pages import seats_revision
from bunco_hw.game.deciding.door import seating_of_those_present
from bunco_hw.game.group import PersonId
from bunco_hw.game.next_night import coming_up, is_over
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import MIN_PLAYERS, is_named, places_in
from bunco_hw.game.seating import sits_alone
from bunco_hw.reports.likeness import in_order
from bunco_hw.web.getting_ready import has_names
from bunco_hw.web.parts import Parts, part

_part = partial(part, template="guest-parts")


class Guest(NamedTuple):
    """One player, as these pages list her."""

    player: int
    person: PersonId
    name: str
    place: tuple[int, int] | None  # her table and seat
    plays_next: bool
    arrived: bool
    paid: bool


def guests(latest: Night) -> Parts:
    night = coming_up(latest)
    everyone, number = _everyone(night), night.number
    tables = tuple(tuple(everyone.get(chair) for chair in chairs) for chairs in night.seating)
    with_ghosts = tuple(n for n, seats in enumerate(tables, 1) if night.in_play and None in seats)
    unseated = tuple(guest for guest in everyone.values() if not guest.place)
    numbered, called = night.group.kit.seven_segments, night.rules.table_names
    alone = sits_alone(night.seating) if night.phase is Phase.WAITING and everyone else []
    awaits_names = bool(everyone) and not (night.round or has_names(night))
    seating = _part("seating", number, tables, unseated, numbered, called)
    return {
        "which": _which(latest),
        "no-names": _part("no_names", len(everyone), is_over(latest)) if awaits_names else "",
        "seen": _part("seen", seats_revision(latest)),
        "names": _part("name_options", tuple(guest.name for guest in everyone.values())),
        "ghost-tables": _part("ghost_tables", with_ghosts, called),
        "draw-back": _part("draw_back", bool(night.before_draws)),
        "alone": _part("alone", number, tuple(map(night.name, alone))),
        "seating": seating if everyone and not awaits_names else "",
        "start": "" if night.round else _part("start", latest.number, is_over(latest)),
    }


def door(latest: Night) -> Parts:
    night = coming_up(latest)
    everyone, number = _everyone(night), night.number
    listed = sorted(everyone.values(), key=lambda it: (not is_named(it.name), in_order(it.name)))
    arrived, paid = (sum(it.arrived for it in listed), sum(it.paid for it in listed))
    called = night.rules.table_names
    can_seat = not night.round and arrived >= MIN_PLAYERS
    to_seat = can_seat and places_in(seating_of_those_present(night)) != places_in(night.seating)
    return {
        "which": _which(latest),
        "counts": _part("counts", len(listed), arrived, paid),
        "seat-present": _part("seat_present", number, to_seat),
        "rows": _part("door_list", tuple(guest.player for guest in listed)),
        **{f"guest-{it.player}": _part("door_row", number, it, called) for it in listed},
    }


def _which(latest: Night) -> str:
    night = coming_up(latest)
    return _part(
        "which", night.number, is_over(latest), bool(night.round), night.rules.free_seating
    )


def _everyone(night: Night) -> dict[int, Guest]:
    places, playing, paid = places_in(night.seating), night.playing_next, night.have_paid
    return {
        p: Guest(
            p,
            night.person(p),
            night.name(p),
            places.get(p),
            p in playing,
            p in night.arrived,
            p in paid,
        )
        for p in night.listed
    }
