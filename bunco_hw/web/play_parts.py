"""The live parts of the host's Play tab."""

from functools import partial

from bunco_hw.game.next_night import is_over
from bunco_hw.game.night import Phase, TableState
from bunco_hw.web.parts import Parts, part
from bunco_hw.web.scene import Scene

_part = partial(part, template="play-parts")


def play(scene: Scene, chosen: int) -> Parts:
    """The parts of the Play tab. `chosen` is the table whose panel is on the page, or 0."""
    night, ending = scene.night, ""
    if is_over(night):
        money = scene.awards.pot, scene.awards.paid
        ending = part("ending", night.number, scene.winners, scene.views.prizes, *money)
    tables = night.this_round.tables if night.phase is Phase.CLOSING else ()
    to_close = tuple(t.number for t in tables if t.state is TableState.FINISHING or t.claim)
    lent_to = night.this_round.lent_to if tables else 1
    links = tuple((link.table, link.online, link.strength) for link in scene.health.stations)
    now = night.number, night.phase, night.round_in_view
    return {
        "ending": ending,
        "bell": _part("bell", *now, bool(to_close), night.ended),
        "waits": _part("waits", scene.awaited, to_close, lent_to),
        "tables": _part("table_links", chosen, night.table_count, scene.unlinked),
        "length": _part(
            "length", *now, night.last_round, night.rounds_started, night.sets_with_one_more
        ),
        "health": _part("health", tuple(scene.health.faults), links),
    }
