"""Over rosters, lists, the door, renames and merges, nobody and no payment is lost or doubled.

The test keeps its own record of who is who, and answers the program's questions from it.
"""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

import pytest

from bunco_hw.errors import BuncoError
from bunco_hw.game import actions
from bunco_hw.game.actions import Someone
from bunco_hw.game.group import Role
from bunco_hw.game.party import Ticket, name_key, places_in
from bunco_hw.game.reading.status import status
from bunco_hw.reports.identifying import NEW
from tests.soak.rig.size import size
from tests.support.hosting import Club

SPELLINGS = [
    *("Mary", "mary", "Mary Smith", "Mary Smyth", "Mary S.", "Marie Smith", "Ann", "Ann Lee"),
    *("Anne Lee", "Lee Ann", "Zoe", "Zoë", "O'Neil", "O\u2019Neil", "Bea", "Dot", "Kay", "Kaye"),
]


@dataclass(eq=False)
class Human:
    name: str
    person: str | None = None
    nights: set = field(default_factory=set)


class Host:
    def __init__(self, seed):
        self.chance, self.club, self.done = Random(seed), Club(), Counter()
        self.humans, self.listed, self.paid, self.arrived = [], set(), set(), set()
        self.tickets = {}  # each human's line in tonight's export
        self.typing = None
        self.roster(count=4)

    def pick(self, among=None):
        return self.chance.choice([it for it in self.humans if among is None or it in among])

    def somebody(self):
        """A known person or a stranger, under her own name or under any that is easily confused."""
        if self.humans and self.chance.random() < 0.5:
            human = self.pick()
            return human, human.name
        return Human(name := self.chance.choice(SPELLINGS)), name

    def ask(self, doubt):
        self.done["asked"] += 1
        values = [value for _, value in doubt.choices]
        if self.typing.person in values:
            return self.typing.person
        if "typed" in values:
            return "known"
        return NEW + (doubt.other_name or self.typing.name)

    def identified(self, human, who):
        human.name = who.spelling or who.name
        if human not in self.humans:
            self.humans.append(human)
        return who

    def do(self, action, may_remove=()):
        """Does an action, and checks that it named whoever it moved or took a payment from."""
        before = self.chairs()
        question = self.club.agreed(action)
        said = " ".join(question.details) if question else ""
        for human in self.humans:
            human.person = human.person or self.club.people.called(human.name).id
        for human in set(may_remove) & (self.paid | self.tickets.keys()):
            assert f"{human.name} comes off the list" in said
        after = self.chairs()
        moved = [it for it in before if after.get(it, before[it]) != before[it]]
        assert all(f"{human.name} moves to" in said for human in moved)
        self.listed -= set(may_remove)
        self.paid &= self.listed
        self.arrived &= self.listed
        self.tickets = {it: line for it, line in self.tickets.items() if it in self.listed}

    def chairs(self):
        night = self.club.coming
        places = {night.person(p): place for p, place in places_in(night.seating).items()}
        return {it: places[it.person] for it in self.humans if it.person in places}

    def roster(self, count=2):
        names, add, humans = self.club.names(self.ask), [], []
        for _ in range(count):
            self.typing, typed = self.somebody()
            if self.typing not in humans:
                humans.append(self.typing)
                add.append(names.enrolling(typed, Role.MEMBER))
        for human, who in zip(humans, add, strict=True):
            self.identified(human, who)
        going = {self.pick(self.listed)} - set(humans) if len(self.listed) > 4 else set()
        remove = tuple(Someone(it.name, it.person, Role.SUB) for it in going)
        self.do(actions.ChangeGuests(tuple(add), remove), going)
        self.listed |= set(humans)

    def export(self):
        """A newer export: one refund at most, some new buyers, and the old lines as they were."""
        tickets = dict(self.tickets)
        if len(tickets) > 3 and self.chance.random() < 0.5:
            del tickets[self.pick(tickets)]
        while len(tickets) < 3 or self.chance.random() < 0.5:
            human, typed = self.somebody()
            # A file's exact name is trusted, so a stranger has a name that no other line has.
            lines = {name_key(it.name) for it in self.tickets.values()}
            lines |= {name_key(it.name) for it in (*tickets.values(), *tickets)}
            if not human.person and (self.club.people.called(typed) or name_key(typed) in lines):
                human.name = typed = f"{typed} {self.chance.randrange(10**6)}"
            if human not in {*tickets, *self.tickets} and name_key(typed) not in lines:
                tickets[human] = Ticket(
                    typed, self.chance.random() < 0.4, self.chance.choice("  2")
                )
        in_turn = list(tickets)

        def ask(doubt):
            self.typing = next(
                it for it in in_turn if doubt.key.split(" ", 1)[1] == tickets[it].name
            )
            return self.ask(doubt)

        lines = [(it.name, Ticket(it.name, it.paid, it.table.strip())) for it in tickets.values()]
        action = self.club.names(ask).guest_list(lines, Role.GUEST)
        for human, who in zip(tickets, action.guests, strict=True):
            self.identified(human, who)
        prepaid = {human for human, ticket in self.tickets.items() if ticket.paid}
        stay = self.arrived | (self.paid - prepaid) | tickets.keys()
        stay |= self.listed - self.tickets.keys() if self.tickets else set()
        newly_paid = {human for human, ticket in tickets.items() if ticket.paid} - prepaid
        self.do(action, self.listed - stay)
        self.tickets |= tickets
        self.listed |= tickets.keys()
        self.paid |= newly_paid

    def walk_in(self):
        self.typing, typed = self.somebody()
        who = self.identified(self.typing, self.club.names(self.ask).who(typed, Role.GUEST))
        self.do(actions.Arrive(who, moves_nobody=self.chance.random() < 0.5))
        self.listed.add(self.typing)
        self.arrived.add(self.typing)

    def pay(self):
        human, paid = self.pick(self.listed), self.chance.random() < 0.8
        self.do(actions.CheckIn(Someone(human.name, human.person), paid=paid))
        self.paid = self.paid | {human} if paid else self.paid - {human}

    def rename(self):
        human, people, new = self.pick(), self.club.people, self.chance.choice(SPELLINGS)
        if any(name_key(it.name) == name_key(new) for it in self.humans if it is not human):
            with pytest.raises(BuncoError, match="known already"):
                people.respelled(people.get(human.person), new)
            return
        self.do(actions.ChangePeople((people.respelled(people.get(human.person), new),)))
        human.name = new

    def merge(self):
        keep, other, people = self.pick(), self.pick(), self.club.people
        both = people.get(keep.person), people.get(other.person)
        if keep is other or keep.nights & other.nights:
            with pytest.raises(BuncoError, match="both"):
                people.merge(*both)
            return
        if len(self.listed) < 5 or {keep, other} <= self.tickets.keys():
            return
        question = self.club.agreed(people.merge(*both))
        assert bool(question and question.loses_payment) == ({keep, other} <= self.paid)
        self.humans.remove(other)
        keep.nights |= other.nights
        for marked in self.listed, self.paid, self.arrived:
            if other in marked:
                marked ^= {other, keep} - (marked & {keep})
        if other in self.tickets:
            self.tickets[keep] = self.tickets.pop(other)
        self.done["merged"] += 1

    def draw(self):
        before = self.chairs()
        self.do(actions.Shuffle(tuple(self.chance.sample(range(1, 401), 400))))
        if self.chance.random() < 0.5:
            self.do(actions.TakeBackDraw())
            assert self.chairs().keys() == before.keys()

    def seat_present(self):
        if len(self.arrived) > 3:
            self.do(actions.SeatPresent())
            assert self.chairs().keys() == self.arrived

    def play(self):
        if self.club.night.round:
            self.club.next_night()
        self.listed, self.paid, self.arrived = set(self.chairs()), set(), set()
        self.tickets = {}
        for human in self.listed:
            human.nights.add(self.club.night.number)
        self.club.play_night()

    def check(self):
        players, people = status(self.club.coming).players, self.club.people
        assert sorted(it.name for it in players) == sorted(it.name for it in self.listed)
        assert sorted(it.name for it in players if it.paid) == sorted(it.name for it in self.paid)
        assert {it.name for it in players if it.arrived} == {it.name for it in self.arrived}
        known = {it.name: set(it.nights) for it in people.known}
        assert (known, len(known)) == ({it.name: it.nights for it in self.humans}, len(self.humans))


def test_nobody_and_no_payment_is_ever_lost_or_doubled():
    steps = ["roster", "export", "walk_in", "pay", "rename", "merge"] * 2
    steps += ["draw", "seat_present", "play"]
    done = Counter()
    for seed in range(size(40, 2000)):
        host, taken = Host(seed), []
        for _ in range(30):
            taken.append(step := host.chance.choice(steps))
            try:
                getattr(host, step)()
                host.check()
            except AssertionError as error:
                error.add_note(f"seed {seed}: {taken}")
                raise
        done += host.done
    assert done["asked"] > 200
    assert done["merged"] > 30
