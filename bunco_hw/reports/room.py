"""How each table of a night keeps its score, for the printed rules and the tally slips."""

from typing import NamedTuple

from bunco_hw.game.night import Night
from bunco_hw.game.party import HEAD_TABLE, SEATS
from bunco_hw.game.rules import Rules
from bunco_hw.game.seating import destination
from bunco_hw.game.table import TEAMS, Table


class Room(NamedTuple):
    """The tables in use, by what each has. A table on paper may have buttons or a phone too."""

    tables: int
    buttons: tuple[int, ...]
    phones: tuple[int, ...]
    paper: tuple[int, ...]
    has_codes: bool  # the kit is known to serve pages, so every table has a table code
    unasked: tuple[int, ...] = ()  # those that would not be asked who won, on paper

    @property
    def single(self) -> bool:
        return self.tables == 1

    @property
    def head_has_buttons(self) -> bool:
        return HEAD_TABLE in self.buttons

    def how_to_report(self, table: int) -> str:
        """Who is told of a paper table's winners and triples."""
        if table in self.unasked:
            return "After the bell, mark your own score card. There is nothing to report."
        if table in self.buttons:
            return (
                "Enter minis and Buncos on your buttons. After the bell, a winner taps their seat."
            )
        who = "the head table or the host" if self.head_has_buttons else "the host"
        told = f"After the bell, tell {who} who won, and who rolled a mini or a Bunco."
        return f"{told} Or scan the table code, and enter it there." if self.has_codes else told


class Slip(NamedTuple):
    """The heading of a table's tally slip. A spare one is for table 0."""

    table: int
    lines: list[str]


def room_of(night: Night, has_pages: bool = False) -> Room:
    kit, tables = night.group.kit, range(1, len(night.next_seating) + 1)
    # When every table adds up aloud, the phones are still how the results come in.
    listed = () if night.rules.results_only else night.next_paper_tables
    return Room(
        len(tables),
        buttons=tuple(table for table in tables if kit.has_buttons(table)),
        phones=tuple(
            table for table in tables if table in kit.phone_tables and table not in listed
        ),
        paper=night.next_paper_tables,
        has_codes=has_pages or bool(kit.phone_tables),
        unasked=tuple(table for table in tables if not night.asks_who_won(table)),
    )


def slips(night: Night, room: Room) -> list[Slip]:
    """A slip for each table on paper, and a spare if a table may find itself with no phone."""
    found = [
        Slip(table, [room.how_to_report(table), *_moves(night, table)]) for table in room.paper
    ]
    if set(room.phones) - set(room.paper):
        found.append(
            Slip(0, ["For a table that has no phone.", room.how_to_report(room.phones[0])])
        )
    return found


def when_to_move(rules: Rules) -> list[str]:
    """A line on which rounds end in a move, unless they all do."""
    if rules.move_every == 1:
        return []
    every = rules.move_every
    return [
        f"Keep your seat and your partner for {every} rounds. Move only after rounds {every},"
        f" {2 * every} and so on, by who won that round."
    ]


def _moves(night: Night, number: int) -> list[str]:
    """Where a table's pairs go, and how those who come to it sit, as `seating.rotate` has it."""
    count = len(night.next_seating)
    if count == 1 or night.rules.free_seating:
        return []
    table = Table(number, SEATS, single=False, touched_at=0, leaders=TEAMS[0])
    goes_to = [destination(night.rules.rotation, table, team, count) for team in TEAMS]
    winners, losers = (
        "stay" if to == number else f"go to {night.rules.table_name(to)}" for to in goes_to
    )
    moves = [*when_to_move(night.rules), f"Winners {winners}. Losers {losers}."]
    if number == HEAD_TABLE:  # its panel gives the seats, and its partners may have another rule
        return moves
    if number in goes_to:
        seats = [
            "Staying? Seats 1 and 2 don't move. From seat 3, move to 2. From seat 4, move to 3.",
            "Arriving? Take the two empty seats.",
        ]
    else:
        seats = [
            "Arriving? The pair from the lower-numbered table takes seats 1 and 2, the other pair"
            " 3 and 4."
        ]
    seats[-1] += " If you came from seat 1 or 2, take the lower number."
    return moves + seats
