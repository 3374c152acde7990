"""A prize list as the rows of its editor.

"First place" and "Second place", each for the most wins, are two rows but one prize with two
places. They therefore go to two people, and two who tie for first split the money for both.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bunco_hw.game.prize_places import can_be_carried_on, place_in
from bunco_hw.game.prizes import Prize


class Row(NamedTuple):
    """One row of the editor."""

    prize: Prize
    was: str = ""  # the key of the prize that this row began, when the page was loaded


def rows_of(prizes: Iterable[Prize]) -> Iterator[Row]:
    for prize in prizes:
        for name, run in groupby(range(1, prize.places + 1), prize.name_of):
            places = list(run)
            its = slice(places[0] - 1, places[-1])
            part = Prize(
                name, prize.measure, len(places), prize.amounts_cents[its], prize.shares[its]
            )
            yield Row(part, prize.key if places[0] == 1 else "")


def grouped(rows: Sequence[Row], shown: Sequence[Prize]) -> list[list[int]]:
    """For each prize, the indexes of its rows.

    A row carries on the last prize above it that is for the same thing. It does not if it is called
    a first place, or if both were separate prizes already, as a party file can have them.
    """
    measures = {prize.key: prize.measure for prize in shown}
    found: list[list[int]] = []
    for index, row in enumerate(rows):
        measure = row.prize.measure
        above = [group for group in found if rows[group[0]].prize.measure is measure]
        if (
            not above
            or not can_be_carried_on(measure)
            or place_in(row.prize.name) == 1
            or measures.get(row.was) is measures.get(rows[above[-1][0]].was) is measure
        ):
            found.append([index])
        else:
            above[-1].append(index)
    return found
