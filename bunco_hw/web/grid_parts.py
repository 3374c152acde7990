"""The Play tab's grid: a row for each table in the latest round, for its winners and its triples.

A row is three parts, so that a point redraws only its note, and never a button under a finger.
"""

from collections import Counter
from functools import partial

from bunco_hw.game.deciding.closing import closable
from bunco_hw.game.deciding.stopping import bunco_would_ring
from bunco_hw.game.dice import Roll, claimable
from bunco_hw.game.events import Answer
from bunco_hw.game.night import Night
from bunco_hw.game.party import HEAD_TABLE, SEATS
from bunco_hw.game.reading.words import listed
from bunco_hw.game.table import Table, TableState
from bunco_hw.web.parts import Parts, part
from bunco_hw.web.scene import Scene

LONG_GRID = 7  # from this many tables, the grid has a box for finding one by its number

_part = partial(part, template="grid-parts")


def grid(scene: Scene) -> Parts:
    night, played = scene.night, scene.night.round
    if played is None or played.cut_short or night.closed or night.left_open:
        return {"stage": "", "grid-heading": "", "to-go": ""}
    count = len(played.tables)
    to_go = tuple(sorted(table for table, _ in scene.awaited))
    to_close = tuple(table.number for table in closable(night))
    waiting = len(night.held_with(Answer.WAITING))
    asks = any(_has_winners(scene, table) for table in played.tables)
    parts: Parts = {
        "stage": _part("rows", count, night.rules.table_names),
        "grid-heading": _part(
            "heading", played.number, asks and bool(played.bell), count >= LONG_GRID
        ),
        "to-go": _part("to_go", to_go, to_close, bool(played.bell), waiting, asks),
    }
    for table in played.tables:
        rolls = claimable(night.rules, played.target, table.number in scene.on_paper)
        parts |= _row(scene, table, rolls)
    return parts


def who_won(night: Night, round_: int, number: int) -> str:
    """Such as "Ann and Bea won", or nothing if that table has no result in that round."""
    played = night.round
    if not played or played.number != round_ or not 1 <= number <= len(played.tables):
        return ""
    table = played.table(number)
    if table.state is not TableState.DECIDED or not table.leaders:
        return ""
    return f"{listed(_name(night, table, seat) for seat in table.leaders)} won"


def _row(scene: Scene, table: Table, rolls: tuple[Roll, ...]) -> Parts:
    night, played, number = scene.night, scene.night.this_round, table.number
    where = night.number, played.number, number
    names = tuple(_name(night, table, seat) for seat in SEATS)
    sides = tuple(
        side for side in table.sides if table.plays(side[0]) and _has_winners(scene, table)
    )
    winners = table.leaders if table.state is TableState.DECIDED else ()
    triples = tuple((it.seat, it.roll) for it in played.triples_of(table))
    counts = tuple(Counter(triples).items()) if triples else ()
    buncos = tuple(names[seat - 1] for seat, roll in triples if roll is Roll.BUNCO)
    rings = bunco_would_ring(night, table)
    return {
        f"note-{number}": _part("note", *_state(scene, table), buncos),
        f"sides-{number}": _part("sides", *where, names, sides, winners, bool(played.bell)),
        f"triples-{number}": _part(
            "triples", *where, night.rules.table_name(number), names, rolls, counts, rings
        ),
    }


def _has_winners(scene: Scene, table: Table) -> bool:
    return table.number not in scene.on_paper or scene.night.asks_who_won(table.number)


def _name(night: Night, table: Table, seat: int) -> str:
    """What to call whoever is in a seat. An empty chair at the only table has no name."""
    chair = table.chairs[seat - 1]
    if chair in night.players:
        return night.name(chair)
    if not table.plays(seat):
        return ""
    return f"Seat {seat}" if chair > 0 else f"Ghost in seat {seat}"


def _state(scene: Scene, table: Table) -> tuple[str, str]:
    """A table's score, and whatever the host may need to act on."""
    played, on_paper = scene.night.this_round, table.number in scene.on_paper
    scores = zip(table.sides, played.scores(table), strict=True)
    score = "\u2013".join(str(points) for side, points in scores if table.plays(side[0]))
    if played.lent_to == table.number != HEAD_TABLE:
        trouble = "has the head table's buttons"
    elif table.state is TableState.DECIDED:
        as_decided = sorted(table.players(table.leaders))
        trouble = "" if played.winners(table) == as_decided else "its win was corrected"
    elif scene.night.held_at(table.number):
        trouble = "late entries"
    elif table.has_stopped and not played.bell:
        trouble = "has reached the goal"
    elif table.claim or (played.bell and not on_paper):
        trouble = scene.reason(table)
    else:
        trouble = "no link" if table.number in scene.unlinked else ""
    return "on paper" if on_paper else score, trouble
