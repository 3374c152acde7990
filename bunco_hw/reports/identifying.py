"""Turns the names that the host types into people, by asking her wherever there is doubt.

The pages and the commands share this. Each passes in its own way of asking.
"""

from collections.abc import Callable, Collection, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from bunco_hw.config.guests.places import split_plus
from bunco_hw.errors import BadInputError
from bunco_hw.game import actions
from bunco_hw.game.actions import Someone
from bunco_hw.game.group import PersonId, Role
from bunco_hw.game.next_night import coming_up
from bunco_hw.game.night import Night
from bunco_hw.game.party import (
    MAX_NAME_LENGTH,
    Ticket,
    is_named,
    name_key,
    name_problems,
    players_in,
    tidy_name,
    with_number,
)
from bunco_hw.game.reading.words import counted
from bunco_hw.reports.likeness import plain, resembles
from bunco_hw.reports.people import People, Person

NEW = "new "  # an answer that starts with this goes on with a newcomer's name
LARGEST_CLUB = 24
_ALL_NEW = "all-new"


class Doubt(NamedTuple):
    """A question about a name. The answer is one of `choices`' values, or NEW and a name."""

    key: str  # the same whenever the same thing is asked
    words: str
    choices: list[tuple[str, str]]  # the words for each, and its value
    remedy: str  # how to say it in a command, if nobody can be asked
    other_name: str = ""  # if set, a namesake can be told apart by a name such as this one


Ask = Callable[[Doubt], str]
Choices = Sequence[tuple[str, str]]


class Identifier:
    """Identifies the names of one form or command, and notices if one of them comes twice."""

    def __init__(self, people: People, ask: Ask, may_respell: bool = True) -> None:
        self._may_respell = may_respell
        self._people = people
        self._ask = ask
        self._met: dict[str, Someone] = {}  # by the key of the name that each is to have
        self._doubts = count(1)
        self._new_in_a_file = False  # the host has said that one of its similar names is new
        self._rest_are_new = False

    def who(
        self, typed: str, role: Role, *, trusts_names: bool = False, but: Collection[PersonId] = ()
    ) -> Someone:
        """The person whom a name means. A newcomer gets `role`.

        With `trusts_names`, as for a file, a known person's exact name is that person, and the
        file's spelling never replaces hers. People in `but` are not offered for a similar name.
        """
        name = checked(typed)
        if not is_named(name):
            return Someone(name)
        exact = self._people.called(name)
        if not (exact or trusts_names):
            for_one_person(name)
        if earlier := self._met.get(name_key(name)):
            who = self._ask_if_typed_twice(name, earlier, role)
        elif exact and trusts_names:
            who = exact.as_someone
        else:
            alike = self._people.alike(name, {*but} - {exact.id} if exact else but)
            who = self._ask_which(name, alike, role, in_a_file=trusts_names)
        self._met.setdefault(name_key(who.spelling or who.name), who)
        return who

    def enrolling(self, typed: str, role: Role) -> Someone:
        """The person whom a name on the roster means. She gets `role`, unless she is on it."""
        who = self.who(typed, role)
        return replace(who, role=self._role_to_give(who, role))

    def guest_list(self, lines: Sequence[tuple[str, Ticket]], role: Role) -> actions.LoadGuests:
        """The action that loads these names. A ticket that is loaded already raises no question."""
        holders = self._holders([name for name, _ in lines], [ticket for _, ticket in lines])
        self._met |= {name_key(who.name): who for who in holders.values()}
        # A file's lines are different people, so none is offered as the meaning of another.
        in_the_file = {person.id for name, _ in lines if (person := self._people.called(name))}
        in_the_file |= {who.person for who in holders.values() if who.person}
        tickets: dict[str, tuple[Someone, Ticket]] = {}
        for index, (name, ticket) in enumerate(lines):
            who = holders.get(index) or self.who(name, role, trusts_names=True, but=in_the_file)
            in_the_file |= {who.person} if who.person else set()
            if role is Role.MEMBER and is_named(who.name):
                who = replace(who, role=self._role_to_give(who, role))
            _, first = tickets.get(name_key(who.name), (who, ticket))  # if two lines are one person
            tickets[name_key(who.name)] = who, replace(first, paid=first.paid or ticket.paid)
        guests, their_tickets = zip(*tickets.values(), strict=True) if tickets else ((), ())
        return actions.LoadGuests(guests, their_tickets)

    def naming(
        self, night: Night, player: int, typed: str, trusts_names: bool = False
    ) -> actions.GivePlace | actions.ChangePeople:
        """What a new name for a player means: a new spelling, or someone else in her place."""
        name, person = for_one_person(typed), self._people.get(night.names[player - 1])
        known = self._people.called(name)
        if person and is_named(name) and known in (None, person):
            # With nobody to ask, it is a new spelling if it looks like one, or if it makes no
            # difference to another night.
            is_likely = resembles(name, person.name) or person.played <= {f"night {night.number}"}
            is_plain = plain(name) == plain(person.name) or (trusts_names and is_likely)
            if is_plain or self._is_respelling(person, name):
                return actions.ChangePeople((self._people.respelled(person, name),))
        return self.replacing(night, player, name, trusts_names)

    def replacing(
        self, night: Night, player: int, typed: str, trusts_names: bool = False
    ) -> actions.GivePlace:
        """The action that gives a player's place to whoever a name means."""
        is_a_stand_in = is_named(night.name(player))
        role = Role.GUEST if player in night.tickets else Role.SUB if is_a_stand_in else Role.MEMBER
        listed = set(map(night.person, night.players))
        who = self.who(typed, role, trusts_names=trusts_names, but=listed)
        return actions.GivePlace(Someone(night.name(player), night.person(player)), who)

    def _role_to_give(self, who: Someone, role: Role) -> Role | None:
        """`role`, unless she is on the roster already."""
        person = self._people.get(who.person) if who.person else None
        return None if person and person.role in (Role.MEMBER, Role.SUB) else role

    def _holders(self, names: Sequence[str], tickets: Sequence[Ticket]) -> dict[int, Someone]:
        """Who has the place of each line that was loaded before, by the line's index."""
        night, holders = coming_up(self._people.night), {}
        waiting: dict[str, list[int]] = {}
        for player, ticket in sorted(night.tickets.items()):
            waiting.setdefault(name_key(ticket.name), []).append(player)
        new_lines = set(map(name_key, names)) - waiting.keys()
        for index, (name, ticket) in enumerate(zip(names, tickets, strict=True)):
            players = waiting.get(name_key(ticket.name))
            if players and name == ticket.name:  # otherwise the host has typed over it
                holder = night.name(player := players.pop(0))
                if name_key(holder) not in new_lines:  # or she has since bought her own ticket
                    holders[index] = Someone(holder, night.person(player))
        return holders

    def _ask_if_typed_twice(self, name: str, earlier: Someone, role: Role) -> Someone:
        answer = self._answer(
            name,
            f"{name} is there twice. Is that one person, or two?",
            [("One person", "same")],
            "Give each a name that tells them apart, such as by adding an initial",
        )
        return earlier if answer == "same" else self._newcomer(answer, role)

    def _ask_which(self, name: str, alike: list[Person], role: Role, in_a_file: bool) -> Someone:
        if not alike or (in_a_file and self._rest_are_new):
            return Someone(name, role=role)
        choices = [(f"{it.name} ({self._about(it)})", str(it.id)) for it in alike]
        if self._people.called(name):
            remedy = f"There is a {choices[0][0]}. Give any other a name that tells them apart"
        else:
            remedy = f"If it is {choices[0][0]}, spell it so. If it is someone new, add --new"
        # A hall's list may have dozens who share a first name with a member.
        for_all = [("New, and so are the rest of this list", _ALL_NEW)]
        answer = self._answer(
            name, f"Who is {name}?", choices, remedy, for_all if self._new_in_a_file else []
        )
        if answer == _ALL_NEW:
            self._rest_are_new, answer = True, NEW + name
        person = next((person for person in alike if person.id == answer), None)
        if person is None:
            self._new_in_a_file |= in_a_file
            return self._newcomer(answer, role)
        may_respell = self._may_respell and not in_a_file
        is_a_part = set(plain(name).split()) < set(plain(person.name).split())
        if not may_respell or name == person.name or is_a_part or self._is_taken(name, person):
            return person.as_someone
        spellings = [(person.name, "known"), (name, "typed")]
        doubt = Doubt(self._key(name), "Which spelling is right?", spellings, remedy)
        is_typed = self._ask(doubt) == "typed"
        return self._people.respelled(person, name) if is_typed else person.as_someone

    def _answer(
        self, name: str, words: str, choices: Choices, remedy: str, last: Choices = ()
    ) -> str:
        """Ask, with a way to say that this is someone new. A namesake needs another name."""
        if not self._is_taken(name):
            new = "Someone new", NEW + name
            return self._ask(Doubt(self._key(name), words, [*choices, new, *last], remedy))
        numbered = (with_number(name, nth) for nth in count(2))
        other = next(it for it in numbered if not self._is_taken(it))
        return self._ask(Doubt(self._key(name), words, [*choices], remedy, other))

    def _newcomer(self, answer: str, role: Role) -> Someone:
        if not answer.startswith(NEW):
            raise BadInputError("The people have changed since you were asked. Try again.")
        name = for_one_person(answer.removeprefix(NEW))
        if self._is_taken(name):
            words = f"There is a {name} already. What will tell them apart?"
            return self._newcomer(self._answer(name, words, [], "Give another name"), role)
        return Someone(name, role=role)

    def _is_respelling(self, person: Person, name: str) -> bool:
        choices = [
            (f"{person.name}: fix the spelling, in every night", person.id),
            (f"Someone else, in {person.name}'s place", NEW + name),
        ]
        remedy = (
            f"To rename {person.name} in every night, use `bunco-hw people rename`."
            " To give the place to someone else, add --new"
        )
        return self._ask(Doubt(self._key(name), f"Who is {name}?", choices, remedy)) == person.id

    def _is_taken(self, name: str, unless_by: Person | None = None) -> bool:
        return name_key(name) in self._met or self._people.called(name) not in (None, unless_by)

    def _key(self, name: str) -> str:
        return f"{next(self._doubts)} {name}"

    def _about(self, person: Person) -> str:
        """A few words by which the host can tell who a known person is."""
        night = coming_up(self._people.night)
        if player := night.player_who_is(person.id):
            return "here already" if player in here(night) else "on the list"
        played = f", {counted(len(person.played), 'night')}" if person.played else ""
        return f"{person.role.words.lower()}{played}"


def here(night: Night) -> set[int]:
    """The players who are known to be in the room."""
    return {*night.arrived, *(night.playing_next if night.round else ())}


def role_for_a_list(people: People, lines: int) -> Role:
    """A list's newcomers are the night's guests, unless it is a new club's first list."""
    return Role.GUEST if people.members or lines > LARGEST_CLUB else Role.MEMBER


def role_for_totals(night: Night) -> Role:
    """A newcomer whose score card is typed is a member, unless the night is too big for a club."""
    return Role.GUEST if len(players_in(night.first_seating)) > LARGEST_CLUB else Role.MEMBER


def checked(typed: str) -> str:
    """A typed name, tidied. Raises if it cannot be a name."""
    name = tidy_name(typed)
    for _, problem, _ in name_problems([name]):
        raise BadInputError(f"The name {name[:MAX_NAME_LENGTH]!r} {problem}.")
    return name


def for_one_person(typed: str) -> str:
    """The same, where a friend can have no place. Raises for a name such as "Ann Lee +2"."""
    name, friends = split_plus(whole := checked(typed))
    if friends:
        raise BadInputError(
            f'"{whole}" is {friends + 1} people, and this is for one. Type only "{name}".'
            " Friends can be added to the guest list, or at the door."
        )
    return name
