"""Who sits where: the first seating, and the moves between rounds."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, count
from math import ceil

from bunco_hw.game.party import HEAD_TABLE, SEATS, SPARE_GHOST, Chairs, Seating, everyone_in
from bunco_hw.game.rules import HeadPartners, Rotation, Rules
from bunco_hw.game.table import TEAMS, Side, Table


def tables_for(players: int) -> int:
    return ceil(players / len(SEATS))


def spare_ghosts(seating: Seating = ()) -> Iterator[int]:
    """New numbers for ghosts that keep nobody's place, so each can be traced as it moves."""
    return count(min([SPARE_GHOST + 1, *everyone_in(seating)]) - 1, -1)


def first_seating(players: int) -> Seating:
    tables = range(tables_for(players))
    # Ghosts are spread one to a table, from the last table up, before any table gets a second.
    chairs_to_leave = [(table, seat) for seat in (4, 3) for table in reversed(tables)]
    empty = chairs_to_leave[: len(tables) * len(SEATS) - players]
    numbers, ghosts = count(1), spare_ghosts()
    return tuple(
        tuple(next(ghosts if (table, seat) in empty else numbers) for seat in SEATS)
        for table in tables
    )


def exchanged(seating: Seating, takers: Mapping[int, int]) -> Seating:
    """The seating with chairs changing hands. `takers` maps old occupant to new."""
    return tuple(tuple(takers.get(chair, chair) for chair in chairs) for chairs in seating)


def trading(one: int, other: int) -> dict[int, int]:
    """The `takers` that trade two players' chairs, or the chairs that ghosts keep for them."""
    return {one: other, other: one, -one: -other, -other: -one}


def refitted(seating: Seating, players: Collection[int], tables: int) -> Seating:
    """Exactly these players at this many tables, with as few as possible changing chairs."""
    ghosts = spare_ghosts(seating)
    rows = [[c if c < 0 or c in players else -c for c in chairs] for chairs in seating[:tables]]
    rows += [[next(ghosts) for _ in SEATS] for _ in range(tables - len(rows))]
    unseated = set(players) - {chair for row in rows for chair in row}
    for row in rows:  # a player takes her chair back from the ghost that was keeping it
        row[:] = (-chair if -chair in unseated else chair for chair in row)
        unseated -= set(row)
    for player in sorted(unseated):
        row = max(rows, key=_ghosts)
        row[chair_for_newcomer(row)] = player
    return _with_ghosts_parted(rows)


def with_chair_for(seating: Seating, player: int) -> Seating:
    """The seating with one more player, and nobody moved. If it is full, she opens a table."""
    if -player in everyone_in(seating):
        return exchanged(seating, {-player: player})
    chairs = max(seating, key=_ghosts)
    if _ghosts(chairs):
        return exchanged(seating, {chairs[chair_for_newcomer(chairs)]: player})
    ghosts = spare_ghosts(seating)
    return (*seating, (player, *(next(ghosts) for _ in SEATS[1:])))


def sits_alone(seating: Seating) -> list[int]:
    """The players who have three ghosts, while another table could spare someone."""
    can_share = min(map(_ghosts, seating)) < 2
    return [max(chairs) for chairs in seating if can_share and _ghosts(chairs) == len(SEATS) - 1]


def with_nobody_alone(seating: Seating, staying: Collection[int] = ()) -> Seating:
    return spread(seating, staying) if sits_alone(seating) else seating


def spread(seating: Seating, staying: Collection[int] = ()) -> Seating:
    """The seating with people moved until no table has two more ghosts than another.

    They are taken from the lowest tables first. Nobody in `staying` is moved.
    """
    rows = [list(chairs) for chairs in seating]
    while True:
        empty = max(rows, key=_ghosts)
        movers = [
            (row, index)
            for row in rows
            if _ghosts(empty) - _ghosts(row) > 1
            for index, chair in enumerate(row)
            if chair > 0 and chair not in staying
        ]
        if not movers:
            return _with_ghosts_parted(rows)
        full, leaves = min(reversed(movers), key=lambda mover: _ghosts(mover[0]))
        takes = chair_for_newcomer(empty)
        full[leaves], empty[takes] = empty[takes], full[leaves]


def friends_together(
    seating: Seating, bought: Mapping[int, str], companions: Mapping[int, str] | None = None
) -> Seating:
    """The seating with those who have bought a table at it, by trading chairs with others.

    `bought` has each such player's table as her ticket names it. "3" or "table 3" is table 3. Any
    other name, or a number that the room lacks, is whichever table has most of those friends.
    So is a second table, for friends who are more than four. Then each party of `companions` is
    brought together in the chairs that are left.
    """
    rows, settled = [list(chairs) for chairs in seating], set[int]()
    parties: dict[int | str, list[int]] = {}
    brought: dict[str, list[int]] = {}
    for player in everyone_in(seating):
        if companions and player in companions:
            brought.setdefault(companions[player], []).append(player)
        elif name := bought.get(player):
            number = re.fullmatch(r"(?:table)? ?#?([0-9]{1,3})", name)
            parties.setdefault(int(number[1]) if number else name, []).append(player)

    def room(row: list[int]) -> int:
        return sum(chair not in settled for chair in row)

    def bring(friends: list[int], row: list[int]) -> None:
        coming = sorted(friends, key=lambda player: player not in row)[: room(row)]
        settled.update(coming)
        for player in (player for player in coming if player not in row):
            theirs = next(other for other in rows if player in other)
            chair = min(chair for chair in row if chair not in settled)  # a ghost, if there is one
            theirs[theirs.index(player)], row[row.index(chair)] = chair, player

    for table, friends in parties.items():
        if isinstance(table, int) and 1 <= table <= len(rows):
            bring(friends, rows[table - 1])
    largest_first = (sorted(it.values(), key=len, reverse=True) for it in (parties, brought))
    for friends in chain.from_iterable(largest_first):
        while left := [player for player in friends if player not in settled]:
            fits = {
                n: (min(room(row), len(left)), len({*row} & {*left})) for n, row in enumerate(rows)
            }
            bring(left, rows[max(reversed(fits), key=fits.__getitem__)])
    return _with_ghosts_parted(rows) if parties or brought else seating


def still_together(seating: Seating, companions: Mapping[int, str]) -> dict[int, str]:
    """Those of `companions` who share a table with another of their party.

    This leaves out the parties that a draw or the host has split.
    """
    return {
        player: companions[player]
        for chairs in seating
        for player in chairs
        if player in companions and [*map(companions.get, chairs)].count(companions[player]) > 1
    }


def _with_ghosts_parted(rows: list[list[int]]) -> Seating:
    """The seating, with two seats swapped at any table where two ghosts would be partners."""
    for row in rows if rows[1:] else ():
        if _ghosts(row) == 2 and _ghost_teams(tuple(row)):
            row[1], row[2] = row[2], row[1]
    return tuple(map(tuple, rows))


def chair_for_newcomer(chairs: Sequence[int]) -> int:
    """The index of the ghost that a newcomer replaces.

    First choice is a ghost whose partner is a ghost too, then one that keeps nobody's place.
    """
    return min(
        (index for index, chair in enumerate(chairs) if chair < 0),
        key=lambda index: (chairs[index - 2] > 0, chairs[index] > SPARE_GHOST),
    )


def _ghosts(chairs: Sequence[int]) -> int:
    return sum(chair < 0 for chair in chairs)


def destination(rotation: Rotation, table: Table, team: Side, last: int) -> int:
    """The table that a team of a decided table goes to."""
    here, at_head = table.number, table.number == HEAD_TABLE
    up, down = max(here - 1, HEAD_TABLE), min(here + 1, last)
    winners, losers = {
        Rotation.LADDER: (up, down),
        Rotation.WINNERS_UP: (up, last if at_head else here),
        Rotation.WINNERS_MOVE: (last if at_head else up, here),
        Rotation.LOSERS_MOVE: (here, HEAD_TABLE if here == last else down),
    }[rotation]
    return winners if team == table.leaders else losers


def rotate(rules: Rules, tables: Sequence[Table]) -> Seating:
    """Where everyone sits after a round that is decided."""
    if len(tables) == 1 or rules.free_seating:
        return tuple(table.chairs for table in tables)
    keeps = rules.head_partners is HeadPartners.KEEP
    staying: list[dict[int, int]] = [{} for _ in tables]
    arriving: list[list[int]] = [[] for _ in tables]
    for table in tables:
        for team in TEAMS:
            first, second = (table.chairs[seat - 1] for seat in team)
            goes_to = destination(rules.rotation, table, team, len(tables))
            if keeps and goes_to == table.number == HEAD_TABLE and team == table.leaders:
                staying[goes_to - 1] = {team[0]: first, team[1]: second}
            elif goes_to == table.number:
                # Side by side, so that they become opponents.
                staying[goes_to - 1] = {team[0]: first, team[0] + 1: second}
            else:
                arriving[goes_to - 1] += [first, second]
    return tuple(map(_seat, staying, arriving))


def _seat(staying: dict[int, int], arriving: list[int]) -> Chairs:
    swapped = [*reversed(arriving[:2]), *arriving[2:]]
    return min(_fill(staying, arriving), _fill(staying, swapped), key=_ghost_teams)


def _fill(staying: dict[int, int], arriving: list[int]) -> Chairs:
    queue = iter(arriving)
    return tuple(staying[seat] if seat in staying else next(queue) for seat in SEATS)


def _ghost_teams(chairs: Chairs) -> int:
    return sum(all(chairs[seat - 1] < 0 for seat in team) for team in TEAMS)
