"""The tables, standings and prizes in a terminal. Names are always text, never markup."""

from collections.abc import Iterable
from itertools import groupby

from rich import box
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from bunco_hw.game.night import Phase
from bunco_hw.game.party import GHOST
from bunco_hw.game.prizes import UsualPrize, money, ordinal
from bunco_hw.game.reading.status import Status, TableStatus
from bunco_hw.game.reading.words import capitalized, counted, listed
from bunco_hw.game.table import TEAMS, TableState
from bunco_hw.game.tally import STANDARD_TOTALS, Total, house_totals_in
from bunco_hw.reports.history import History
from bunco_hw.reports.people import Person
from bunco_hw.reports.record import Record


def print_status(status: Status) -> None:
    _print(
        Text(_headline(status), "bold"), *(Text(f"Warning: {f}", "yellow") for f in status.faults)
    )
    if status.lent_to:
        _print(Text(f"The head table's buttons are scoring for table {status.lent_to}", "yellow"))
    if status.stations:
        online = sum(station.online for station in status.stations)
        _print(f"Stations online: {online} of {len(status.stations)}")
    if status.phase is not Phase.FINISHED and status.tables:
        _print(_tables(status))
    if status.next_seats:
        _print(_next_seats(status))
    if status.round and status.players:
        _print(_standings(status))
        print_prizes(status)


def print_seats(status: Status) -> None:
    if status.next_seats:
        _print(_next_seats(status))
    elif status.tables:
        _print(_tables(status))


def print_prizes(status: Status) -> None:
    if status.players:
        _print(_prizes(status))
    for made in status.corrections:
        state = " (undone)" if made.undone else " (lapsed)" if made.lapsed else ""
        _print(f"Correction {made.number}: {made.text}{state}")


def print_report(record: Record) -> None:
    _print(Text(f"{_headline(record.status)} ({record.date})", "bold"), _standings(record.status))
    if record.paper_note:
        _print(record.paper_note)
    print_prizes(record.status)


def print_history(history: History, currency: str) -> None:
    """Print a line for each night, and then a table. Rich is too slow for hundreds of rows."""
    for night in history.nights:
        rounds = counted(night.rounds, "round") + ("" if night.finished else " so far")
        won = f" Most wins: {listed(night.prizes[UsualPrize.MOST_WINS])}." if night.players else ""
        if night.night is None:
            print(f"Past night, {night.date}: from score cards.{won}")
        else:
            print(f"Night {night.night}, {night.date}: {rounds}.{won}")
        if night.players:
            print(f"    {'; '.join(night.players)}")
    if history.hidden:
        print(f"Hidden: night {', '.join(map(str, history.hidden))}.")
    totals = [*STANDARD_TOTALS, *history.house_totals]
    careers = _grid("Player", "Nights", "Won", *map(_heading, totals), "Winnings")
    if history.house_totals:  # keep room for the names in 80 columns
        careers.padding = (0, 0)
    for c in history.players:
        figures = c.nights, c.nights_won, *(c[total] for total in totals)
        careers.add_row(c.name, *map(str, figures), money(c.winnings_cents, currency))
    _print(careers if history.players else "No player has been named in those nights.")


def print_people(people: Iterable[Person]) -> None:
    grid = _grid("Person", "Roster", "Nights", "Also spelled")
    for person in people:
        grid.add_row(
            person.name,
            person.role,
            str(len(person.nights) + len(person.past_nights)),
            "; ".join(person.spellings),
        )
    _print(grid if grid.row_count else "Nobody has been named yet.")


def _print(*things: RenderableType) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    for thing in things:
        console.print(thing)


def _headline(status: Status) -> str:
    progress = f"round {status.round} of {status.rounds}"
    match status.phase:
        case Phase.WAITING if not status.round:
            return f"Night {status.night}: waiting for the first bell"
        case Phase.WAITING | Phase.FINISHED:
            return f"Night {status.night}: {status.phase} after {progress}"
    return f"Night {status.night}: {status.phase} {progress}, rolling for {status.target}s"


def _grid(*headings: str) -> Table:
    return Table(*(Column(heading, overflow="fold") for heading in headings), box=box.SIMPLE_HEAD)


def _heading(total: Total) -> str:
    return capitalized(total.words)


def _names(status: Status, players: Iterable[int]) -> str:
    nobody = "empty" if len(status.next_seats or status.tables) == 1 else "ghost"
    names = {each.player: each.name for each in status.players}
    return ", ".join(nobody if p == GHOST else names[p] for p in players)


def _tables(status: Status) -> Table:
    grid = _grid("Table", "State", "Players", "Score")
    for table in status.tables:
        sides = TEAMS if len(table.scores) == len(TEAMS) else ((1,), (2,), (3,), (4,))
        grid.add_row(
            str(table.table),
            _state(table),
            "\n".join(_side(status, table, side) for side in sides),
            "on paper" if table.paper else "\n".join(map(str, table.scores)),
        )
    return grid


def _side(status: Status, table: TableStatus, seats: tuple[int, ...]) -> str:
    side, won = f"seat {' and '.join(map(str, seats))}", seats == table.winning_seats
    if status.players and any(table.seats):  # with free seating, nobody is known to be in a seat
        players = [table.seats[seat - 1] for seat in seats]
        side, won = _names(status, players), table.paper and bool({*players} & {*table.winners})
    return f"{side} (won)" if won else side


def _state(table: TableStatus) -> str:
    if table.stopped and table.state is TableState.OPEN:
        return "at the goal"
    if table.claim:
        return f"{table.claim.kind.name}: who?"
    return "unlocked" if table.unlocked else table.state


def _next_seats(status: Status) -> Table:
    grid = _grid("Next round", "Seat 1", "Seat 2", "Seat 3", "Seat 4")
    for number, chairs in enumerate(status.next_seats or (), 1):
        grid.add_row(
            f"Table {number}", *(f"{p or ''} {_names(status, [p])}".strip() for p in chairs)
        )
    return grid


def _standings(status: Status) -> Table:
    totals = [*STANDARD_TOTALS, *house_totals_in(status.players)]
    grid = _grid("No.", "Standings", *map(_heading, totals))
    for column in (grid.columns[0], *grid.columns[2:]):
        column.justify = "right"
    for p in status.ranked():
        grid.add_row(str(p.player), p.name, *(str(p[total]) for total in totals))
    return grid


def _prizes(status: Status) -> Table:
    grid = _grid("Prizes", "Winners" if status.phase is Phase.FINISHED else "So far", "")
    named = set()  # a place that has a name of its own, such as "Runner-up", needs no number
    for (prize, place), tied in groupby(status.awards, lambda award: (award.prize, award.place)):
        placed = list(tied)
        names = _names(status, (award.player for award in placed))
        if len(placed) > 1:
            names += " (tied)"
        paid = [award.cents for award in placed]
        amounts = ", ".join(money(cents, status.currency) for cents in paid)
        title = f"{prize}, {ordinal(place)}" if prize in named else prize
        named.add(prize)
        if placed[0].incomplete:
            title += " (incomplete)"
        grid.add_row(title, names, amounts if any(paid) else "")
    return grid
