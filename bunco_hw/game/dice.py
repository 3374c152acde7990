"""What three dice are worth: the table of the kinds of roll, with their points and names.

Every display, sheet and total reads this table. docs/programmer/extending.md says how to add a row.
"""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Self

from msgspec import Struct

from bunco_hw.game.rules import Rules
from bunco_hw.game.tally import Total

FACES = range(1, 7)
Faces = tuple[int, ...]
EVERY_THROW: tuple[Faces, ...] = tuple(combinations_with_replacement(FACES, 3))


class ClaimWords(Struct, frozen=True, kw_only=True):
    """The short names of a kind that a table claims with the `mini` or the `bunco` button."""

    key: str  # on a phone's key, which has room for about eight letters
    segments: str  # on seven segments: up to seven characters from hal/seven_segment/font.py
    # On a night when `mini` steps through several kinds, the displays give this kind's points.
    told_by_points: bool = False


class Kind(Struct, frozen=True, kw_only=True):
    """One row of the table."""

    stored: str  # in the journal, the JSON and commands, so it can never change
    name: str  # as in a sentence: "Whose wipe-out?"
    sheet: str  # on the rules sheet, where {hits} is how many dice are on the target
    fits: Callable[[Rules, int, Faces], bool]  # is given the rules, the target and the dice
    points: Callable[[Rules], int]
    passes_dice: Callable[[Rules], bool] = lambda rules: False
    total: Total | None = None  # which of a player's totals counts it, if any does
    claim: ClaimWords | None = None  # None if a table enters it with no claim, or not at all

    @property
    def is_only_points(self) -> bool:
        """Whether no total counts it. A table on paper keeps such a roll on its slip."""
        return self.total is None


def _alike(faces: Faces) -> bool:
    return len(set(faces)) == 1


class Roll(StrEnum):
    """The kinds of roll. Each member equals its `stored` string, and has its row as `kind`.

    The order matters twice. Dice that fit several rows count as the last of them, and the `mini`
    button steps through its kinds from the top down.
    """

    kind: Kind

    def __new__(cls, kind: Kind) -> Self:
        member = str.__new__(cls, kind.stored)
        member._value_, member.kind = kind.stored, kind
        return member

    MISS = Kind(
        stored="miss",
        name="miss",
        sheet="None on the target",
        fits=lambda rules, target, faces: True,
        points=lambda rules: 0,
        passes_dice=lambda rules: True,
    )
    POINT = Kind(
        stored="point",
        name="point",
        sheet="{hits} on the target",
        fits=lambda rules, target, faces: target in faces,
        points=lambda rules: 1,  # for each die on the target
    )
    MINI = Kind(
        stored="mini",
        name="mini",
        sheet="Any other three alike: a mini",
        fits=lambda rules, target, faces: _alike(faces),
        points=lambda rules: rules.mini_points,
        passes_dice=lambda rules: rules.mini_ends_turn,
        total=Total.MINIS,
        claim=ClaimWords(key="Mini", segments="trIPLE", told_by_points=True),
    )
    MINI_BELOW = Kind(
        stored="mini-below",
        name="low mini",
        sheet="Three alike below the target",
        fits=lambda rules, target, faces: (
            rules.mini_below_points is not None and _alike(faces) and faces[0] < target
        ),
        points=lambda rules: rules.mini_below_points or 0,
        passes_dice=lambda rules: rules.mini_ends_turn,
        total=Total.MINIS,
        claim=ClaimWords(key="Low", segments="trIPLE", told_by_points=True),
    )
    WIPEOUT = Kind(
        stored="wipeout",
        name="wipe-out",
        sheet="Three 1s, unless rolling for 1s: a wipe-out",
        fits=lambda rules, target, faces: rules.wipeout and faces == (1, 1, 1),
        points=lambda rules: 0,  # `Table.scores` also sets the side's score back to 0
        passes_dice=lambda rules: True,
        total=Total.WIPEOUTS,
        claim=ClaimWords(key="Wipe-out", segments="ErASE"),
    )
    PAIR = Kind(
        stored="pair",
        name="pair",
        sheet="Two on the target: a pair",
        fits=lambda rules, target, faces: (
            rules.pair_points is not None and faces.count(target) == 2
        ),
        points=lambda rules: rules.pair_points or 0,
        claim=ClaimWords(key="Pair", segments="PAIr"),
    )
    BUNCO = Kind(
        stored="bunco",
        name="Bunco",
        sheet="Three on the target: a Bunco!",
        fits=lambda rules, target, faces: faces.count(target) == 3,
        points=lambda rules: rules.bunco_points,
        total=Total.BUNCOS,
        claim=ClaimWords(key="Bunco", segments="bunco"),
    )


ROLLS = {roll.value: roll for roll in Roll}


def counted_in(total: Total) -> list[Roll]:
    """The kinds that add to one total. For example, both a mini and a low mini are minis."""
    return [roll for roll in Roll if roll.kind.total is total]


# What the host can add to a player's record or strike from it: one kind for each total.
CORRECTABLE = tuple(rolls[0] for total in Total if (rolls := counted_in(total)))


def judge(rules: Rules, target: int, faces: Faces) -> tuple[Roll, int]:
    """The kind of a roll, and its points."""
    roll = next(roll for roll in reversed(Roll) if roll.kind.fits(rules, target, faces))
    times = faces.count(target) if roll is Roll.POINT else 1
    return roll, roll.kind.points(rules) * times


@lru_cache(maxsize=32)
def plain_points(rules: Rules, target: int) -> tuple[int, ...]:
    """What a roll that needs no claim can score: 1 or 2, or only 1 if a pair is claimed."""
    judged = {judge(rules, target, faces) for faces in EVERY_THROW}
    return tuple(sorted(points for roll, points in judged if roll is Roll.POINT))


@lru_cache(maxsize=32)
def claimable(rules: Rules, target: int, paper: bool = False) -> tuple[Roll, ...]:
    """The kinds that a table can claim in a round: those that some throw of the dice gives."""
    possible = {judge(rules, target, faces)[0] for faces in EVERY_THROW}
    if paper:
        possible = {roll for roll in possible if not roll.kind.is_only_points}
    return tuple(roll for roll in Roll if roll in possible and roll.kind.claim)


def allowed(rules: Rules) -> set[Roll]:
    """The kinds that these rules let a table claim on one target or another."""
    return {roll for target in FACES for roll in claimable(rules, target)}


def mini_steps(rules: Rules, target: int, paper: bool = False) -> list[Roll]:
    """The kinds that the `mini` button steps through. Only a Bunco has a button of its own."""
    return [roll for roll in claimable(rules, target, paper) if roll is not Roll.BUNCO]
