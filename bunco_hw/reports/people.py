"""The group's people: everyone on the roster or in a stored night, and names that look alike."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from msgspec import Struct

from bunco_hw.errors import BuncoError
from bunco_hw.game.actions import Respell
from bunco_hw.game.group import Role
from bunco_hw.game.next_night import next_night
from bunco_hw.game.night import Night
from bunco_hw.game.party import is_named, name_key, tidy_name
from bunco_hw.reports.summaries import Summary

LIKENESS = 0.75  # how alike two spellings must be, from 0 to 1, for the host to be asked
_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th"})


class Person(Struct):
    """One of `people`."""

    name: str
    role: Role
    nights: list[int]  # the nights that she played
    spellings: list[str]  # earlier spellings of her name


class People:
    """Everyone whom the group knows. `night` is the latest, and has the roster."""

    def __init__(self, summaries: Iterable[Summary], night: Night) -> None:
        self._group = group = night.group
        self._by_key: dict[str, Person] = {}
        for summary in summaries:
            if summary.night not in group.hidden_nights:
                for player, name in enumerate(summary.names, 1):
                    person = self._meet(name)
                    if player in summary.tallies:
                        person.nights.append(summary.night)
        for name in next_night(night).names if night.prepared else ():
            self._meet(name)
        for name, role in group.roles.items():
            self._meet(name).role = role
        for earlier, now in group.spellings.items():
            if name_key(earlier) != name_key(now) and (found := self.find(now)):
                found.spellings.append(earlier)
        self.all = sorted(self._by_key.values(), key=lambda person: in_order(person.name))

    def find(self, typed: str) -> Person | None:
        """The person with this name, now or in an earlier spelling."""
        return self._by_key.get(name_key(self._group.name_now(tidy_name(typed))))

    def resembling(self, typed: str, but: Collection[str] = ()) -> list[str]:
        """Up to three known people whom a new name might mean, leaving out those in `but`."""
        if self.find(typed) or not is_named(typed):
            return []
        others = {name_key(self._group.name_now(name)) for name in but}
        known = {plain(p.name): p.name for key, p in self._by_key.items() if key not in others}
        new = plain(typed)
        alike = [name for name in known if _could_be_one(new.split(), name.split())]
        alike += get_close_matches(new, known, cutoff=LIKENESS)
        return [known[name] for name in dict.fromkeys(alike)][:3]

    def merge(self, keep: str, other: str) -> Respell:
        kept, merged = self._known(keep), self._known(other)
        if kept is merged:
            raise BuncoError(f"those are both {kept.name} already.")
        if both := set(kept.nights) & set(merged.nights):
            raise BuncoError(f"{kept.name} and {merged.name} both played in night {max(both)}.")
        return Respell(merged.name, kept.name)

    def rename(self, old: str, new: str) -> Respell:
        person = self._known(old)
        if (other := self.find(new)) and other is not person:
            raise BuncoError(f"{other.name} is known already. If they are one person, merge them.")
        return Respell(person.name, new)

    def _known(self, typed: str) -> Person:
        if person := self.find(typed):
            return person
        alike = self.resembling(typed)
        hint = f"Did you mean {alike[0]}?" if alike else "`bunco-hw people` lists them."
        raise BuncoError(f"nobody is called {typed[:80]!r}. {hint}")

    def _meet(self, typed: str) -> Person:
        name = self._group.name_now(typed)
        person = Person(name, Role.MEMBER, [], [])
        if is_named(name):
            person = self._by_key.setdefault(name_key(name), person)
            person.name = name  # capitalised as in her latest night
        return person


def plain(name: str) -> str:
    """A name in small letters with no accents or punctuation, to compare or sort by."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    small = "".join(letters).casefold().translate(_LETTERS)
    return " ".join(re.findall(r"\w+", re.sub("['\u2019]", "", small)))


def in_order(name: str) -> str:
    """What to sort a name by: Élodie goes with the Es, and Player 2 before Player 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), plain(name))


def _could_be_one(one: list[str], other: list[str]) -> bool:
    """Whether two names are the same words in any order, or one is short for the other."""
    if not (one and other):
        return False
    shortened = (a.startswith(b) or b.startswith(a) for a, b in zip(one, other, strict=False))
    return sorted(one) == sorted(other) or (all(shortened) and min(len(one[0]), len(other[0])) > 2)
