"""Four sets through bouncing pins, against a score sheet kept here from the dice alone."""

import asyncio
from collections import Counter
from random import Random

import pytest

from bunco_hw.sim.players import Players
from tests.support.room import looks

START, STOP, END = 2, 7, 10  # a solenoid's strikes


class PaperTable:
    def __init__(self, number, players):
        self.number, self.players = number, players
        self.scores, self.seat = [0, 0], 0

    def roll(self, dice, target, sheet):
        """Writes the roll down, and returns the buttons that its roller presses."""
        faces = [dice.randint(1, 6) for _ in range(3)]
        player, mine = self.players[self.seat], f"{self.number} seat{self.seat + 1}"
        if faces == [target] * 3:
            points, presses = 21, [f"{self.number} bunco", mine]
            sheet["buncos"][player] += 1
            sheet["last_bunco"] = player
        elif faces == [faces[0]] * 3:
            points, presses = 5, [f"{self.number} mini", mine]
            sheet["traveller"] = player
        else:
            points = faces.count(target)
            presses = [mine] * points
        self.scores[self.seat % 2] += points
        sheet["points"][player] += points
        if not points:
            self.seat = (self.seat + 1) % 4
        return presses

    def pair(self, won):
        """Its first chair, and its players."""
        first = int((self.scores[1] > self.scores[0]) == won)
        return first, self.players[first::2]


def move_on(head, middle, last):
    def join(stayers, arrivals):
        first, pair = stayers
        return [*arrivals[:first], *pair, *arrivals[first:]]

    return [
        join(head.pair(won=True), middle.pair(won=True)[1]),
        head.pair(won=False)[1] + last.pair(won=True)[1],
        join(last.pair(won=False), middle.pair(won=False)[1]),
    ]


def shown(table, target):
    return " ".join(f"{table.scores[0]:<3}r{target}{table.scores[1]:>3}".split())


def play_round(room, tables, target, dice, sheet):
    def roll(table):
        presses = table.roll(dice, target, sheet)
        for press in presses:
            room.press(press)
        return presses

    room.press("1 bell")
    room.wait(2)
    assert len(room.strikes()) == START

    head, *others = tables
    while max(head.scores) < 21:
        assert room.strikes() == []
        assert [room.text(t.number) for t in tables] == [shown(t, target) for t in tables]
        for table in (*others, head):
            roll(table)
    for table in others:
        roll(table)
    room.wait(11)

    for table in tables:
        if table.scores[0] == table.scores[1]:
            assert "tIE" in room.watch(table.number, 4)
            sheet["roll-offs"] += 1
            while not (presses := table.roll(dice, target, sheet)):
                pass
            if presses[0] == presses[-1] and len(presses) == 2:  # the first point has won it
                table.scores[table.seat % 2] -= 1
                sheet["points"][table.players[table.seat]] -= 1
            room.press(",".join(presses[: 2 if presses[0] != presses[-1] else 1]))
        sheet["wins"].update(table.pair(won=True)[1])


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.long
def test_twelve_people_play_four_sets(open_room, seed):
    room, dice = open_room(bell="solenoid"), Random(seed)
    sheet = {"wins": Counter(), "buncos": Counter(), "points": Counter(), "roll-offs": 0}
    seating = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]

    for number in range(24):
        tables = [PaperTable(n, players) for n, players in enumerate(seating, 1)]
        target = number % 6 + 1
        play_round(room, tables, target, dice, sheet)
        seating = move_on(*tables)
        if number < 23:
            assert shown(tables[0], target) in room.watch(1, 12)
            for table, players in enumerate(seating, 1):
                seats = [f"SEAt{seat}.{f'P{p}':>3}" for seat, p in enumerate(players, 1)]
                assert set(looks(*seats)) <= set(room.watch(table, 6))
            assert len(room.strikes()) == STOP

    room.wait(5)
    assert len(room.strikes()) == STOP + END
    assert sheet["roll-offs"]
    assert [(p.wins, p.losses, p.buncos, p.points) for p in room.status.players] == [
        (sheet["wins"][p], 24 - sheet["wins"][p], sheet["buncos"][p], sheet["points"][p])
        for p in range(1, 13)
    ]
    prizes = room.status.prizes
    assert prizes["last_bunco"] + prizes["traveller"] == [sheet["last_bunco"], sheet["traveller"]]
    best = max((sheet["wins"][p], sheet["buncos"][p]) for p in range(1, 13))
    champions = [p for p in range(1, 13) if (sheet["wins"][p], sheet["buncos"][p]) == best]
    assert prizes["most_wins"] == champions
    assert any(text.endswith(f"P{champions[0]}") for text in room.watch(2, 40))


def report_at_the_head_table(room, table, triples):
    """Enter a slip as a person would, who knows the winners' numbers but not their seats."""
    assert f"For t{table.number}" in room.watch(1, 8)
    for press in triples:
        room.press(f"1 {press.split()[1]}")
    winners = "P{} P{}".format(*table.pair(won=True)[1])
    room.press("1 seat1")
    if winners not in room.watch(1, 3):
        room.press("1 seat2")
        assert winners in room.watch(1, 3)
    room.press("1 bell")


@pytest.mark.long
def test_twelve_people_play_four_sets_with_one_panel(open_room):
    room, dice = open_room(kit="one-table"), Random(3)
    sheet = {"wins": Counter(), "buncos": Counter(), "points": Counter()}
    seating = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]

    for number in range(24):
        head, *others = tables = [PaperTable(n, players) for n, players in enumerate(seating, 1)]
        target, triples = number % 6 + 1, {table: [] for table in others}
        room.press("1 mini")
        for table in others:
            seats = [f"SEAt{seat}.{f'P{p}':>3}" for seat, p in enumerate(table.players, 1)]
            assert room.watch(1, 5.8) == looks(f"t{table.number}", *seats)
            room.press("1 mini")
        room.press("1 bell")
        while max(head.scores) < 21 or any(len(set(table.scores)) == 1 for table in others):
            for table in others:
                presses = table.roll(dice, target, sheet)
                triples[table] += presses if len(set(presses)) == 2 else []
            for press in head.roll(dice, target, sheet) if max(head.scores) < 21 else []:
                room.press(press)
        room.wait(11)
        room.press("1 bell")
        for table in others:
            report_at_the_head_table(room, table, triples[table])
        for table in tables:
            sheet["wins"].update(table.pair(won=True)[1])
        seating = move_on(*tables)

    assert (room.status.phase, room.status.faults) == ("finished", [])
    assert [(p.wins, p.losses, p.buncos) for p in room.status.players] == [
        (sheet["wins"][p], 24 - sheet["wins"][p], sheet["buncos"][p]) for p in range(1, 13)
    ]


@pytest.mark.parametrize(
    ("players", "kit", "rules"),
    [
        (100, "one-table", {"targets": (2, 5)}),
        (11, "one-table", {"count": "results", "wipeout": True, "mini_below_points": 7}),
        (18, "three-tables-gpio", {"paper_tables": (2,), "dice": "electronic"}),
        (18, "three-tables-gpio", {"paper_tables": (2,), "pair_points": 5, "stop_at_goal": True}),
    ],
)
def test_the_simulated_players_report_what_is_on_their_slips(open_room, players, kit, rules):
    room = open_room(players, kit=kit, sets=1, **rules)
    guests = Players(room.kit, lambda: room.night, Random(1))
    room.run(asyncio.wait_for(guests.play_night(), 4 * 3600))
    on_paper = {
        (played.number, table.number): (table.leaders, [entry.seat for entry in table.entries])
        for played in room.night.rounds
        for table in played.tables
        if table.paper
    }
    assert len(on_paper) >= 18
    assert on_paper == {
        place: (slip.winners(), [seat for seat, _ in slip.triples])
        for place, slip in guests.slips.items()
    }
