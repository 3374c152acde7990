import pytest

from bunco_hw.game.party import player_in
from bunco_hw.game.rules import Rules
from bunco_hw.game.seating import first_seating, rotate
from bunco_hw.game.table import Table, TableState

G = -401  # a ghost


def head_table_after(tables):
    return rotate(Rules(), tables)[0]


def decided(*tables):
    return [
        Table(number, chairs, False, 0, TableState.DECIDED, leaders=winners)
        for number, (chairs, winners) in enumerate(tables, 1)
    ]


@pytest.mark.parametrize(
    ("players", "seating"),
    [
        (2, ((1, 2, 0, 0),)),
        (3, ((1, 2, 3, 0),)),
        (5, ((1, 2, 3, 0), (4, 5, 0, 0))),
        (6, ((1, 2, 3, 0), (4, 5, 6, 0))),
        (10, ((1, 2, 3, 4), (5, 6, 7, 0), (8, 9, 10, 0))),
    ],
)
def test_ghosts_take_seat_four_from_the_last_table_up(players, seating):
    assert tuple(tuple(map(player_in, chairs)) for chairs in first_seating(players)) == seating


def test_the_first_arriving_pair_swap_to_part_two_ghosts():
    tables = decided(((1, 2, 3, G), (2, 4)), ((4, 5, 6, G), (2, 4)))
    # Unswapped, the head table would be (5, 2, G, G): opponents, so nothing to mend.
    assert head_table_after(tables) == (5, 2, G, G)
    tables = decided(((1, 2, G, 3), (1, 3)), ((4, 5, G, 6), (1, 3)))
    # Unswapped it would be (1, G, 4, G), with both ghosts on one team.
    assert head_table_after(tables) == (1, G, G, 4)


def test_they_do_not_swap_if_that_parts_none():
    tables = decided(((G, 1, G, 2), (1, 3)), ((3, 4, G, 5), (1, 3)))
    assert head_table_after(tables) == (G, G, 3, G)
