"""Changes to who is on a night's list, before its first round.

Each change makes a list of `Place`s. `_relist` then numbers and seats them, and asks about
whatever that would take from anybody.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bunco_hw.game import actions
from bunco_hw.game import events as ev
from bunco_hw.game.deciding import asking
from bunco_hw.game.deciding.names import check_names, exactly, meet_all
from bunco_hw.game.deciding.ruling import ActionRefusedError, Draft, Question
from bunco_hw.game.night import Night
from bunco_hw.game.party import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    GuestList,
    Seating,
    Ticket,
    companions,
    everyone_in,
    is_named,
    name_key,
    players_in,
    tables_bought,
    unnamed,
    with_own_numbers,
)
from bunco_hw.game.reading.words import counted
from bunco_hw.game.seating import (
    exchanged,
    first_seating,
    friends_together,
    refitted,
    spare_ghosts,
    still_together,
    tables_for,
    with_nobody_alone,
)

DRAWS_KEPT = 10  # that can be taken back, one after another


class Place(NamedTuple):
    """One place on the list, while the list is being changed."""

    listing: str
    was: int = 0  # its player's number before the change; 0 for a new place
    ticket: Ticket | None = None
    arrived: bool = False
    paid: bool = False
    seated: bool = True

    @property
    def is_unused(self) -> bool:
        """Whether it is a "Player 5" that nobody has taken."""
        return self.listing == unnamed(self.was) and not (self.ticket or self.arrived or self.paid)


def load(draft: Draft, action: actions.LoadGuests) -> None:
    """Replace the list. Whoever is on both lists keeps her check-in, her payment and her chair."""
    old, tickets = _places(draft.night), action.tickets or [None] * len(action.guests)
    if len(tickets) != len(action.guests):
        raise ActionRefusedError("each guest on a list needs one ticket")
    _check_count(len(tickets))
    listings = meet_all(draft, action.guests)
    known = _same_places(draft.night, old, listings, tickets)
    on_sale = {ticket.name for ticket in action.tickets}
    places = []
    for index, (listing, ticket) in enumerate(zip(listings, tickets, strict=True)):
        place = old.get(known.get(index, 0), Place(listing))
        places.append(
            _with_ticket(place, ticket, on_sale) if ticket else place._replace(seated=True)
        )
    is_newer_list = any(old[player].ticket for player in known.values())
    for place in (old[player] for player in sorted(old.keys() - known.values())):
        added_since = is_newer_list and bool(action.tickets) and not place.ticket
        # A ticket's own payment goes with it, since a refund takes a buyer off the next export.
        paid_here = place.paid and not (action.tickets and place.ticket and place.ticket.paid)
        if place.arrived or paid_here or added_since:
            places.append(place)
    _relist(draft, places, action.draw, in_order=action.in_order and _is_untouched(draft.night))


def _with_ticket(place: Place, ticket: Ticket, on_sale: Collection[str]) -> Place:
    """A place with its line in a newer list. `on_sale` is the name on each of that list's lines."""
    was = place.ticket
    if was and was.paid and was.name != ticket.name and was.name in on_sale:
        # She now has a ticket of her own, and the one that she had takes its payment with it.
        return place._replace(ticket=ticket, paid=ticket.paid)
    # Only a payment that is news is marked, so the list cannot undo the door's "not paid".
    is_news = ticket.paid and not (was and was.paid)
    return place._replace(ticket=ticket, paid=place.paid or is_news)


def change(draft: Draft, action: actions.ChangeGuests) -> None:
    """Add some people and take others off. If anyone does change, unused "Player 5" places go."""
    night, only_draws = draft.night, not (action.add or action.remove)
    going = {exactly(night, who) for who in action.remove}
    places = {
        night.person(player): place
        for player, place in _places(night).items()
        if player not in going and (only_draws or not place.is_unused)
    }
    _check_count(max(len(action.add), MIN_PLAYERS))
    meet_all(draft, action.remove)  # they may come with the roles that they are to keep
    for listing in meet_all(draft, action.add):
        person = draft.night.group.person(listing)
        places[person] = places.get(person, Place(listing))._replace(seated=True)
    _relist(draft, list(places.values()), action.draw)


def drawn(guests: GuestList, draw: Sequence[int]) -> GuestList:
    """The list with its seats drawn. Friends who have bought a table stay at it."""
    bought = tables_bought(guests.tickets)
    in_order = [it for it in everyone_in(guests.seating) if it > 0 and it not in bought]
    ranks = {player: rank for rank, player in enumerate(draw)}
    by_rank = sorted(in_order, key=lambda player: ranks.get(player, 0))
    return replace(
        guests,
        seating=exchanged(guests.seating, dict(zip(in_order, by_rank, strict=True))),
        before_draws=(*guests.before_draws, guests.seating)[-DRAWS_KEPT:],
    )


def _places(night: Night) -> dict[int, Place]:
    """The list as it stands. Someone whom a merge has left with two places has one again."""
    seated, paid, spare = players_in(night.first_seating), night.have_paid, night.spare_places
    tickets = {spare[p]: it for p, it in night.tickets.items() if p in spare} | night.tickets
    return {
        p: Place(listing, p, tickets.get(p), p in night.arrived, p in paid, p in seated)
        for p, listing in enumerate(night.names, 1)
        if p not in spare
    }


def _same_places(
    night: Night,
    old: Mapping[int, Place],
    listings: Sequence[str],
    tickets: Sequence[Ticket | None],
) -> dict[int, int]:
    """For each line of a new list that is on the old one: its index, and that player's number.

    A line is known by its person, or else by its ticket. So "Guest 1 of Ann" is still the place
    that was named Zoe at the door, unless Zoe now has a line of her own.
    """
    by_person = {night.person(p): p for p in old}
    found = {}
    for index, listing in enumerate(listings):
        if player := by_person.pop(night.group.person(listing), None):
            found[index] = player
    by_ticket = {name_key(it.name): p for p in by_person.values() if (it := old[p].ticket)}
    for index, ticket in enumerate(tickets):
        if ticket and index not in found and (player := by_ticket.pop(name_key(ticket.name), None)):
            found[index] = player
    return found


def _relist(
    draft: Draft, places: Sequence[Place], draw: Sequence[int], in_order: bool = False
) -> None:
    """Store the new list. Whoever stays keeps her chair if she can, unless `draw` or `in_order`."""
    before = draft.night
    _check_count(len(places))
    staying = {place.was for place in places if place.was}
    # A party of less than half the size, such as the club after its fundraiser, is seated afresh.
    is_smaller_party = 2 * len(places) < len(before.names) and not staying & before.arrived
    keeps_chairs = bool(staying) and not (in_order or is_smaller_party)
    if keeps_chairs:
        places = _keeping_numbers(places)
    names = with_own_numbers(place.listing for place in places)
    check_names(map(before.group.name_of, names))
    numbered = dict(enumerate(places, 1))
    numbers = {place.was: player for player, place in numbered.items() if place.was}
    tickets = {player: place.ticket for player, place in numbered.items() if place.ticket}
    bought = tables_bought(tickets)

    seating, draws = first_seating(len(places)), tuple[Seating, ...]()
    if keeps_chairs:
        present = {player for player, place in numbered.items() if place.seated}
        present = present if len(present) >= MIN_PLAYERS else set(numbered)
        seating = _renumbered(before.first_seating, numbers)
        seating = refitted(seating, present, tables_for(len(present)))
        draws = tuple(_renumbered(each, numbers) for each in before.before_draws)
    had_bought = {numbers.get(p): table for p, table in tables_bought(before.tickets).items()}
    parties = {} if draws else companions(map(before.group.name_of, names), tickets)
    if keeps_chairs:  # a party with nobody new stays as the host has left it
        growing = {name for player, name in parties.items() if not numbered[player].was}
        kept = still_together(seating, parties)
        parties = {p: name for p, name in parties.items() if name in growing or p in kept}
        is_settled = not growing and bought.items() <= had_bought.items()
    if not (keeps_chairs and is_settled):
        seating = friends_together(seating, bought, parties)
    # A party is split only if nobody else can keep a lone guest company.
    seating = with_nobody_alone(seating, staying=bought | parties)
    guests = GuestList(
        names,
        with_nobody_alone(seating, staying=bought),
        frozenset(player for player, place in numbered.items() if place.arrived),
        frozenset(player for player, place in numbered.items() if place.paid),
        tickets,
        draws,
    )
    draft.record(ev.GuestsListed(draft.at, drawn(guests, draw) if draw else guests))
    _ask(draft, before, places, asking.moves(before, draft.night, numbers))
    named = sum(map(is_named, names))
    unnamed_note = f", {len(names) - named} of them with no name yet" if named < len(names) else ""
    draft.say(f"{len(names)} are on the list{unnamed_note}.")
    if draw:
        draft.say("The seats are drawn.")


def _ask(draft: Draft, before: Night, places: Iterable[Place], moves: list[str]) -> None:
    """Ask about the tickets and the payments that the new `places` lack, and about `moves`."""
    old, kept = _places(before), {place.was: place for place in places}
    gone = [it for p, it in old.items() if p not in kept and (it.ticket or it.paid)]
    unpaid = [it for p, it in old.items() if it.paid and p in kept and not kept[p].paid]
    lines = [
        f"{before.name(place.was)} comes off the list{', and has paid' if place.paid else ''}."
        for place in gone
    ]
    lines += [f"{before.name(place.was)} now has a ticket that is not paid." for place in unpaid]
    words = [
        *([f"This takes {len(gone)} off the list."] if gone else []),
        *([f"This takes away {counted(len(unpaid), 'Paid mark')}."] if unpaid else []),
        *([asking.moving(moves), asking.PRINT_AGAIN] if moves else []),
    ]
    if words:
        loses_payment = any(place.paid for place in gone + unpaid)
        draft.question = Question(" ".join(words), (*lines, *moves), loses_payment=loses_payment)


def _is_untouched(night: Night) -> bool:
    """Whether people sit in the list's order, and none has arrived."""
    return not night.arrived and night.first_seating == first_seating(len(night.names))


def _check_count(players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise ActionRefusedError(f"a night has {MIN_PLAYERS} to {MAX_PLAYERS} players")


def _keeping_numbers(places: Sequence[Place]) -> list[Place]:
    """The places, ordered so that each player keeps her number if the list is long enough."""
    kept = {place.was: place for place in places if 1 <= place.was <= len(places)}
    others = (place for place in places if place.was not in kept)
    return [kept.get(number) or next(others) for number in range(1, len(places) + 1)]


def _renumbered(seating: Seating, numbers: Mapping[int, int]) -> Seating:
    """The seating under the players' new numbers, with a ghost for each who has none."""
    ghosts = spare_ghosts(seating)
    return tuple(tuple(numbers.get(it) or next(ghosts) for it in chairs) for chairs in seating)
