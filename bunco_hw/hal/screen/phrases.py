"""Short phrases about a table, for a box's screen and a matrix: its names, rolls and result."""

from collections.abc import Iterable, Sequence

from bunco_hw.game.reading.words import capitalized, counted
from bunco_hw.hal.screen.layout import TEXT_WIDTH
from bunco_hw.hal.screen.names import fitted, legible_table, width_of
from bunco_hw.table import views
from firmware_config.station.font import SMALL


def seat_name(seat: views.Seat, rest: str = "") -> str:
    if seat.player:
        return beside(seat.player, rest)
    return "(ghost)" if seat.empty else f"Seat {seat.number}"


def beside(player: views.Player, rest: str) -> str:
    """A player's name, fitted so that it shares one line with `rest`."""
    return fitted(player, TEXT_WIDTH - width_of(SMALL, rest))


def together(seats: Iterable[views.Seat]) -> str:
    """Such as "Ann & Cleo". Ghosts are left out."""
    return " & ".join(seat_name(seat) for seat in seats if not seat.empty)


def sitters(seats: Iterable[views.Seat]) -> tuple[str, ...]:
    return tuple(f"Seat {seat.number}: {seat_name(seat)}" for seat in seats)


def table_called(score: views.Score, number: int) -> str:
    return legible_table(score.table_names, number)


def to_table(score: views.Score, table: int) -> str:
    """What follows a player's name, such as ": High". It always leaves room for that name."""
    where = f": {table_called(score, table)}"
    return where if width_of(SMALL, where) <= TEXT_WIDTH // 2 else f": table {table}"


def roll_for(target: int) -> str:
    return f"Roll {target}s"


def each_score(score: views.Score) -> str:
    """The only table's scores in words, such as "Ann 105, Bea 3"."""
    sides = (side for side in score.sides if not side.seats[0].empty)
    return ", ".join(f"{seat_name(side.seats[0])} {side.score}" for side in sides)


def called(triple: views.Triple) -> str:
    name = capitalized(triple.roll.kind.name)
    return f"{name}, {triple.points}!" if triple.shows_points else f"{name}!"


def shouted(triple: views.Triple, seat: views.Seat) -> str:
    """A triple and its roller, such as "BUNCO! Ann"."""
    return f"{called(triple).upper()} {seat_name(seat)}"


def cheer(score: views.Score) -> str:
    """The table's last entry, if it is a triple that no notice has announced."""
    if score.dice or score.counted_aloud:
        return ""
    for entry in score.entries[-1:]:
        for triple in score.triples:
            if triple.roll is entry.roll and not entry.roll.kind.is_only_points:
                return shouted(triple, score.seats[entry.seat - 1])
    return ""


def held_words(held: views.Held, seats: Sequence[views.Seat]) -> str:
    """A held entry on one line, such as "Ann: 2 points"."""
    what = held.roll.kind.name if held.roll.kind.claim else counted(held.points, "point")
    what = f": undo {what}" if held.is_take_back else f": {what}"
    return (seat_name(seats[held.seat - 1], what) if held.seat else "Someone") + what


def winners_of(view: views.Result) -> list[views.Seat]:
    """The seats that won: as the host corrected them, or else as the table decided."""
    corrected = [seat for side in view.score.sides if side.won for seat in side.seats]
    return corrected or list(view.winners)


def who_won(result: views.Result) -> str:
    if not result.winners:
        return "The round is over"
    return f"{together(winners_of(result)) or 'The ghosts'} won"


def names_won(seats: Sequence[views.Seat]) -> tuple[str, ...]:
    """The question whether a pair won, with a line for each name."""
    return f"{seat_name(seats[0], ' and')} and", f"{seat_name(seats[-1], ' won?')} won?"


def moves(result: views.Result) -> tuple[str, ...]:
    """Where each pair goes, such as "Ann & Cleo to table 1"."""
    return tuple(
        f"{names} to {table_called(result.score, move.to)}" if move.to else f"{names} to stay"
        for move in result.moves
        if (names := together(move.seats))
    )
