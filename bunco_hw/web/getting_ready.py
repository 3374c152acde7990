"""The steps that lead a host to a night's first bell. The Play tab shows one at a time.

No step is stored, and the game knows nothing of them. The address says which step to show, and
each step's form goes on to the next step's address. So any step can be skipped, and the bell can
be rung during any of them. The last step lists what the bell would begin, and leads back to each.
"""

from enum import StrEnum

from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import is_named


class Step(StrEnum):
    """One thing to do. Its value goes in the address, as in /host?step=guests."""

    NAME = "name"
    GUESTS = "guests"
    SCORING = "scoring"
    PRIZES = "prizes"
    LENGTH = "length"  # on no night's way to the bell, since the last step says how long it is
    RING = "ring"


def steps_of(night: Night) -> tuple[Step, ...]:
    """The way to this night's bell. Later nights keep the first's name, scoring and prizes."""
    guests = () if night.rules.free_seating else (Step.GUESTS,)
    if night.number == 1:
        return Step.NAME, *guests, Step.SCORING, Step.PRIZES, Step.RING
    return *guests, Step.RING


def step_to_show(night: Night, asked_for: str | None) -> Step:
    """The step that the address asks for or, if it names none, the first that looks undone."""
    if night.round or night.phase is Phase.FINISHED:
        return Step.RING
    if asked_for in tuple(Step):
        return Step(asked_for)
    if night.tickets or night.before_draws or night.arrived:
        return Step.RING
    if night.number == 1 and not night.group.name:
        return Step.NAME
    return Step.RING if night.rules.free_seating else Step.GUESTS


def address_after(night: Night, step: Step) -> str:
    """Where a step goes on to. One that is not on this night's way goes back to the last."""
    steps = steps_of(night)
    return f"/host?step={steps[steps.index(step) + 1] if step in steps[:-1] else Step.RING}"


def offers_a_draw(night: Night) -> bool:
    """Whether the kit seats people, and has neither drawn their seats nor checked anyone in."""
    return not (night.rules.free_seating or night.before_draws or night.arrived)


def has_names(night: Night) -> bool:
    """Whether anyone on the list is more than a "Player 5"."""
    return any(map(is_named, night.names_now))
