"""The forms that name people. If a new name is like a known one, the host is asked who it is."""

from collections.abc import Callable, Collection

from bunco_hw.game import actions
from bunco_hw.game.group import Role
from bunco_hw.game.next_night import coming_up
from bunco_hw.game.night import Night
from bunco_hw.game.party import name_key, players_in, tidy_name
from bunco_hw.reports.people import People
from bunco_hw.web.forms import number
from bunco_hw.web.replies import Form, question

Actions = list[actions.Action]


def _arrive(form: Form, people: People, night: Night) -> Actions:
    """A guest arrives. If the form has `player`, she takes that unnamed place on the list."""
    night, at_door = coming_up(night), "door" in form
    here = night.arrived if at_door and not night.round else night.playing_next
    name = _meant(form, form["name"], people, but=list(map(night.name, here)))
    table, seat = (number(form[field]) if form.get(field) else None for field in ("table", "seat"))
    arrive = actions.Arrive(name, table, seat, at_door, whole_name=True)
    return [actions.Rename(form["player"], name), arrive] if "player" in form else [arrive]


def _guests(form: Form, people: People, night: Night) -> Actions:
    """Load a guest list, after the host has looked it over and ticked who is to be seated."""
    lines = (field.removeprefix("seat.") for field in form if field.startswith("seat."))
    names = [form.get(f"is.{line}") or form[f"name.{line}"] for line in lines]
    return [actions.LoadGuests(tuple(names))]


def _coming(form: Form, people: People, night: Night) -> Actions:
    """Make the guest list from the roster's ticks, and add any new names.

    The form also says who was ticked when the page was loaded. Only the ticks that this host
    changed are applied, so two hosts at once do not undo each other's changes.
    """
    ticked, was = (
        [name for field, name in form.items() if field.startswith(start)]
        for start in ("coming.", "was.")
    )
    night = coming_up(night)
    seated = filter(None, (people.find(night.name(p)) for p in sorted(players_in(night.seating))))
    names = [person.name for person in seated if person.name in ticked or person.name not in was]
    names += [name for name in ticked if name not in was and name not in names]
    # Someone who has never played is on the roster only because she is on the guest list. Enrol
    # her, or removing her tick would remove her from the roster too.
    unticked = filter(None, (people.find(name) for name in was if name not in ticked))
    enrolled: Actions = [actions.Enrol(p.name, p.role) for p in unticked if not p.nights]
    for typed in filter(None, map(tidy_name, form.get("new.absent", "").splitlines())):
        if not people.find(name := _meant(form, typed, people, but=names)):
            enrolled.append(actions.Enrol(name, Role.SUB))
    for role in Role.MEMBER, Role.SUB:
        for typed in filter(None, map(tidy_name, form.get(f"new.{role}", "").splitlines())):
            name = _meant(form, typed, people, but=names)
            if name_key(name) not in map(name_key, names):
                names.append(name)
            if not people.find(name):
                enrolled.append(actions.Enrol(name, role))
    return [actions.LoadGuests(tuple(names), exactly=True), *enrolled]


def _meant(form: Form, typed: str, people: People, but: Collection[str]) -> str:
    """The name of the person whom the host means by `typed`.

    If it resembles a known name, this raises a question for her. The form is then sent again with
    her answer.
    """
    typed, field = tidy_name(typed), f"is.{tidy_name(typed)}"
    if field not in form and (alike := people.resembling(typed, but)):
        answers = [*((f"She is {name}", name) for name in alike), ("She is someone new", typed)]
        raise question(f"Who is {typed}?", field, answers)
    known = people.find(name := form.get(field, typed))
    return known.name if known else name


ACTIONS: dict[str, Callable[[Form, People, Night], Actions]] = {
    "arrive": _arrive,
    "guests": _guests,
    "coming": _coming,
    "merge": lambda form, people, _: [people.merge(form["keep"], form["other"])],
    "rename": lambda form, people, _: [people.rename(form["old"], form["new"])],
}
