"""The live parts of the guests' page and the door's. Once a night is over, both show the next."""

from functools import partial
from typing import NamedTuple

from bunco_hw.control.stale_pages import seats_revision
from bunco_hw.game.next_night import coming_up, is_over
from bunco_hw.game.night import Night
from bunco_hw.game.party import is_named, players_in
from bunco_hw.game.seating import tables_for
from bunco_hw.reports.people import in_order
from bunco_hw.web.parts import Parts, part

_part = partial(part, template="guest-parts")


class Guest(NamedTuple):
    """One player, as these pages list her."""

    player: int
    name: str
    named: bool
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
    return {
        "which": _part(
            "which", number, is_over(latest), bool(night.round), night.rules.free_seating
        ),
        "seen": _part("seen", seats_revision(latest)),
        "names": _part("name_options", night.names_now),
        "ghost-tables": _part("ghost_tables", with_ghosts),
        "seating": _part("seating", number, tables, unseated) if everyone else "",
        "start": "" if night.round else _part("start", latest.number, is_over(latest)),
    }


def door(latest: Night) -> Parts:
    night = coming_up(latest)
    everyone, number = _everyone(night), night.number
    listed = sorted(everyone.values(), key=lambda guest: (not guest.named, in_order(guest.name)))
    seated, arrived = players_in(night.seating), night.arrived
    tables = tables_for(len(arrived))
    settled = arrived == seated and tables == night.table_count
    to_seat = not night.round and len(arrived) > 1 and not settled
    counts = len(everyone), len(arrived), len(night.paid), tables if to_seat else 0
    return {
        "which": _part(
            "which", number, is_over(latest), bool(night.round), night.rules.free_seating
        ),
        "counts": _part("counts", number, *counts),
        "stage": _part("door_list", tuple(guest.player for guest in listed)),
        **{f"guest-{guest.player}": _part("door_row", number, guest) for guest in listed},
    }


def _everyone(night: Night) -> dict[int, Guest]:
    tables, playing = enumerate(night.seating, 1), night.playing_next
    places = {p: (table, seat) for table, chairs in tables for seat, p in enumerate(chairs, 1)}
    return {
        p: Guest(
            p,
            name,
            is_named(name),
            places.get(p),
            p in playing,
            p in night.arrived,
            p in night.paid,
        )
        for p in night.players
        for name in [night.name(p)]
    }
