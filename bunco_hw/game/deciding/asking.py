"""Says beforehand whose place, payment or chair an action would change, so the host can refuse.

Any chair may have been printed on a score card or shown on the TV, so every move is asked about.
Someone new to the list has no chair yet, so a list that comes with its draw asks nothing about her.
"""

from collections.abc import Mapping, Sequence

from bunco_hw.game import actions
from bunco_hw.game.deciding.ruling import Draft, Question
from bunco_hw.game.night import Night
from bunco_hw.game.party import places_in, players_in, unnamed
from bunco_hw.game.reading.words import listed
from bunco_hw.game.seating import sits_alone

PRINT_AGAIN = "If you have printed the seats, print them again."


def moves(before: Night, after: Night, numbers: Mapping[int, int] | None = None) -> list[str]:
    """A line for each person who changes chairs. `numbers` maps old players' numbers to new."""
    was, now = places_in(before.seating), places_in(after.seating)
    lines = []
    for player, chair in was.items():
        table, seat = now.get(player if numbers is None else numbers.get(player, 0), chair)
        is_somebody = before.round or before.name(player) != unnamed(player)
        if (table, seat) != chair and is_somebody:
            where = f"{after.rules.table_name(table)}, seat {seat}"
            lines.append(f"{before.name(player)} moves to {where}.")
    return lines


def about_moves(
    draft: Draft, before: Night, instead: tuple[str, actions.Action] | None = None
) -> None:
    """Ask before moving anyone who sat elsewhere in `before`."""
    if lines := moves(before, draft.night):
        draft.question = Question(moving(lines), tuple(lines), instead=instead)


def moving(lines: Sequence[str]) -> str:
    return f"This moves {len(lines)} {'people' if lines[1:] else 'person'}."


def not_checked_in(night: Night) -> list[int]:
    """Who would be seated at the first bell without having arrived, if the door is being used.

    A host who has checked in a few people with no ticket has only been adding latecomers.
    """
    seated = players_in(night.next_seating)
    absent = seated - night.arrived
    uses_the_door = 2 * len(absent) <= len(seated) or len(night.arrived & night.tickets.keys()) > 1
    return sorted(absent) if night.round is None and uses_the_door else []


def before_the_first_bell(draft: Draft) -> None:
    night = draft.night
    if absent := not_checked_in(night):
        draft.question = Question(
            f"{len(absent)} with a chair {'have' if absent[1:] else 'has'} not checked in.",
            (f"{', '.join(map(night.name, absent))}.",),
            yes="Ring the bell anyway",
            instead=("First seat only those who are here", actions.SeatPresent()),
        )
    elif night.round is None and (alone := sits_alone(night.next_seating)):
        draft.question = Question(
            f"{listed(map(night.name, alone))} would play with three ghosts.",
            yes="Ring the bell anyway",
            instead=("First share the ghosts among the tables", actions.ShareGhosts()),
        )
