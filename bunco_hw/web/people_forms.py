"""The forms that name people. Where a typed name is in doubt, the host is asked who it is."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from bunco_hw.config.guests.lines import names_in
from bunco_hw.config.guests.places import Places, split_plus
from bunco_hw.errors import BadInputError, BuncoError
from bunco_hw.game import actions
from bunco_hw.game.actions import Someone
from bunco_hw.game.deciding.names import player_of
from bunco_hw.game.group import Role
from bunco_hw.game.next_night import coming_up
from bunco_hw.game.night import Night
from bunco_hw.game.party import MAX_PLAYERS, Ticket, is_named
from bunco_hw.reports.identifying import NEW, Doubt, Identifier, checked, for_one_person
from bunco_hw.reports.people import People, Person
from bunco_hw.web import asker
from bunco_hw.web.forms import draw, number, someone
from bunco_hw.web.replies import Form, Typed, question

Actions = list[actions.Action]
_ROLES = {role.value: role for role in Role}


def identifier(form: Form, people: People) -> Identifier:
    """An identifier whose questions are raised as replies. The form comes again with the answer."""

    def ask(doubt: Doubt) -> str:
        if (field := f"is.{doubt.key}") in form:
            return form[field]
        label = "If it is someone else, give a name that tells them apart"
        typed = Typed(label, doubt.other_name, "Someone else", NEW) if doubt.other_name else None
        raise question(doubt.words, field, doubt.choices, typed=typed)

    return Identifier(people, ask, may_respell=not asker.is_a_helper())


def _arrive(form: Form, people: People, night: Night) -> Actions:
    """The host seats someone: a person on the list, or those whose names she typed."""
    if "person" in form:
        return [actions.Arrive(someone(form))]
    table, seat = (number(form[field]) if form.get(field) else None for field in ("table", "seat"))
    everyone = _typed(form["name"], identifier(form, people))
    return _arrivals(coming_up(night), everyone, table, seat)


def _check_in(form: Form, people: People, night: Night) -> Actions:
    """Someone comes to the door. Until play begins, a walk-in moves nobody who has a chair."""
    early, names = coming_up(night).round is None, identifier(form, people)
    place = someone(form) if "person" in form else None
    if place:
        player_of(coming_up(night), place)  # raises unless that is somebody on the list
    if place and (is_named(place.name) or form.get("typed") == ""):
        return [actions.Arrive(place, moves_nobody=early)]
    if "typed" not in form and place:
        typed = Typed("Name", "", "Check in")
        raise question(f"Who is {place.name}?", "typed", [("No name for now", "")], typed=typed)
    if "typed" not in form:
        typed = Typed("Full name", form.get("search", ""), "Add and check in")
        raise question("Who is walking in?", "typed", [], typed=typed)
    if place:
        who = names.who(_one_name(form["typed"]), Role.GUEST)
        return [actions.Arrive(who, moves_nobody=early, place=place)]
    everyone = _typed(form["typed"], names)
    if early:
        return [actions.Arrive(who, moves_nobody=True) for who in everyone]
    return _arrivals(night, everyone)


def _arrivals(
    night: Night, everyone: list[Someone], table: int | None = None, seat: int | None = None
) -> Actions:
    """Several who come together are seated first, and only then are any ghosts shared."""
    several = len(everyone) > 1
    seated: Actions = [actions.Arrive(who, table, seat, moves_nobody=several) for who in everyone]
    return [*seated, actions.ShareGhosts()] if several and not night.in_play else seated


def _typed(text: str, names: Identifier) -> list[Someone]:
    if not (typed := names_in(text)):
        raise BadInputError("Type a name.")
    return list(dict.fromkeys(_with_friends(typed, partial(names.who, role=Role.GUEST))))


def _with_friends(typed: Iterable[str], identify: Callable[[str], Someone]) -> Iterator[Someone]:
    """Whom each name means, with a place for each friend of an "Ann Lee +2"."""
    places = Places()
    for name, friends in map(split_plus, typed):
        yield (who := identify(name))
        yield from map(Someone, places.names_for(who.spelling or who.name, friends))


def _one_name(text: str) -> str:
    """The name in a box that takes one. A comma there is part of it, as in "Lee, Ann"."""
    return for_one_person(text if "," in text else "".join(names_in(text)[:1]))


def _name(form: Form, people: People, night: Night) -> Actions:
    """Fix a player's spelling or, with `replace`, give her place to someone else."""
    player, names = player_of(night, form["player"]), identifier(form, people)
    change = names.replacing if "replace" in form else names.naming
    return [change(night, player, _one_name(form["name"]))]


def _guests(form: Form, people: People, night: Night) -> Actions:
    """Load a guest list, after the host has looked it over and ticked who is to be seated."""
    ticked = sorted(number(it.removeprefix("seat.")) for it in form if it.startswith("seat."))
    typed = {line: checked(form[f"name.{line}"]) for line in ticked}
    lines, places = [], Places(taken=typed.values())
    for line in ticked:
        name, friends = split_plus(typed[line])
        table, comes_with = form.get(f"table.{line}", ""), form.get(f"with.{line}", "")
        ticket = Ticket(
            form.get(f"ticket.{line}") or name, f"paid.{line}" in form, table, comes_with
        )
        lines.append((name, ticket))
        for friend in places.names_for(name, friends):
            lines.append(
                (friend, replace(ticket, name=friend, comes_with=comes_with or ticket.name))
            )
        if friends and len(lines) > MAX_PLAYERS:
            raise BadInputError(f"A night has room for only {MAX_PLAYERS}.")
    role = Role.MEMBER if form.get("role") == Role.MEMBER else Role.GUEST
    load = identifier(form, people).guest_list(lines, role)
    return [replace(load, in_order=False, draw=_draw_if_ticked(form))]


def _draw_if_ticked(form: Form) -> tuple[int, ...]:
    return draw(form).draw if "draw" in form else ()


def _coming(form: Form, people: People, night: Night) -> Actions:
    """Change the guest list by the roster's ticks, and add any names that were typed.

    The form also says who was ticked when the page was loaded. Only the ticks that this host
    changed are applied, so two hosts at once do not undo each other's changes.
    """
    ticked, was = (
        [_known(people, value) for field, value in form.items() if field.startswith(start)]
        for start in ("coming.", "was.")
    )
    names = identifier(form, people)

    def typed(box: str, role: Role) -> list[Someone]:
        lines = names_in(form.get(f"new.{box}", ""))
        return list(_with_friends(lines, partial(names.enrolling, role=role)))

    add = [person.as_someone for person in ticked if person not in was]
    add += [*typed("member", Role.MEMBER), *typed("sub", Role.SUB)]
    remove = [_kept_on_the_roster(person) for person in was if person not in ticked]
    absent = names_in(form.get("new.absent", ""))  # they have no place, so nor can their friends
    for_later = tuple(names.enrolling(name, Role.SUB) for name in absent)
    change = actions.ChangeGuests(tuple(add), tuple(remove), _draw_if_ticked(form))
    changes: Actions = [change] if add or remove or change.draw else []
    return [*changes, actions.ChangePeople(for_later)]


def _just_members(form: Form, people: People, night: Night) -> Actions:
    night, members = coming_up(night), {person.id: person.as_someone for person in people.members}
    others = (player for player in night.players if night.person(player) not in members)
    remove = tuple(Someone(night.name(player), night.person(player)) for player in others)
    return [actions.ChangeGuests(tuple(members.values()), remove)]


def _kept_on_the_roster(person: Person) -> Someone:
    """Her role is stored, since the list that she is leaving may be the only trace of her."""
    return replace(person.as_someone, role=person.role)


def _role(form: Form, people: People, night: Night) -> Actions:
    who = replace(_known(people, form["person"]).as_someone, role=_ROLES[form["role"]])
    return [actions.ChangePeople((who,))]


def _rename(form: Form, people: People, night: Night) -> Actions:
    person = _known(people, form["person"])
    return [actions.ChangePeople((people.respelled(person, _one_name(form["new"])),))]


def _merge(form: Form, people: People, night: Night) -> Actions:
    one, other = _known(people, form["person"]), _known(people, form["other"])
    people.merge(one, other)  # if they cannot be merged, say so before asking
    if "keep" not in form:
        spellings = [(person.name, person.id) for person in (one, other)]
        raise question("Which spelling stays?", "keep", spellings)
    return [people.merge(one, other) if form["keep"] == one.id else people.merge(other, one)]


def _known(people: People, person: str) -> Person:
    if found := people.get(person):
        return found
    raise BuncoError("the people have changed. Load the page again.")


# Each is given the latest night, except that "name" is given the night that its form is about.
ACTIONS: dict[str, Callable[[Form, People, Night], Actions]] = {
    "arrive": _arrive,
    "check-in": _check_in,
    "name": _name,
    "guests": _guests,
    "coming": _coming,
    "just-members": _just_members,
    "role": _role,
    "rename": _rename,
    "merge": _merge,
}
