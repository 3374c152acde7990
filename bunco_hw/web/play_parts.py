"""The live parts of the host's Play tab and of the kit's page. grid_parts.py has the grid."""

import datetime
from functools import partial

from bunco_hw.game.deciding.closing import closable
from bunco_hw.game.deciding.host import can_take_back_start, can_take_back_stop
from bunco_hw.game.next_night import is_over
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import SEATS, players_in
from bunco_hw.game.reading.words import counted
from bunco_hw.reports.room import room_of
from bunco_hw.table.sounds import LOUDEST
from bunco_hw.web.getting_ready import has_names
from bunco_hw.web.grid_parts import grid
from bunco_hw.web.held_parts import held_now
from bunco_hw.web.parts import Parts, part
from bunco_hw.web.scene import Scene
from bunco_hw.web.scoring_words import at_tables, how_tables_score

_part = partial(part, template="play-parts")


def play(scene: Scene) -> Parts:
    night = scene.night
    has_not_begun = night.round is None and night.phase is Phase.WAITING
    return {
        "which": _part("begun", not has_not_begun),
        "bell": "" if night.left_open else _bell(night),
        **grid(scene),
        "health": _part("warnings", tuple(scene.health.faults)),
        "ready": _ready(scene) if has_not_begun else "",
        "held": held_now(night),
        "ending": _ending(scene) if is_over(night) else "",
        "length": "" if night.left_open else _length(night),
    }


def kit(scene: Scene) -> Parts:
    night, health = scene.night, scene.health
    links = tuple((link.table, link.online, link.strength) for link in scene.links)
    can_end = night.round and night.phase is not Phase.FINISHED and not night.left_open
    power = night.number if can_end else 0, not night.in_play, night.left_open, health.shuts_down
    return {
        "health": _part("health", tuple(health.faults), links),
        "volume": "" if health.volume is None else _part("volume", health.volume, LOUDEST),
        "power": _part("power", *power),
    }


def left_open(night: Night, date: datetime.date | None) -> str:
    """The question that tops each of the host's pages if a night was never ended."""
    if not night.left_open:
        return ""
    return _part("left_open", night.number, date, night.rounds_started, night.last_round)


def _ready(scene: Scene) -> str:
    night, phones = scene.night, room_of(scene.night).phones
    players = len(players_in(night.seating))
    ghosts = len(SEATS) * night.table_count - players if night.table_count > 1 else 0
    sets, rest = divmod(night.last_round, in_a_set := len(night.rules.targets))
    length = counted(night.last_round, "round")
    without_a_phone = set(phones) - {link.table for link in scene.links if link.online}
    return _part(
        "ready",
        f"{counted(players, 'player')} at {counted(night.table_count, 'table')}",
        not (has_names(night) or night.rules.free_seating),
        0 if night.rules.free_seating else ghosts,
        length if rest else f"{length}: {counted(sets, 'set')} of {in_a_set}",
        how_tables_score(night),
        bool(phones),
        at_tables(without_a_phone) if without_a_phone else "",
        counted(sum(prize.places for prize in night.rules.listed_prizes), "prize"),
        night.show.title,
        counted(len(night.show.sponsors), "sponsor") if night.show.sponsors else "",
    )


def _bell(night: Night) -> str:
    now = night.number, night.phase, night.round_in_view
    closed = night.closed or not night.round
    return _part(
        "bell", *now, bool(closable(night)), closed, _way_back(night), night.rounds_started
    )


def _way_back(night: Night) -> str:
    """Which step the host is offered to take back, if any."""
    if night.ended:
        return "end"
    if night.previous:
        return "night"
    if can_take_back_stop(night) and not night.closed:
        return "stop"
    return "start" if can_take_back_start(night) else ""


def _length(night: Night) -> str:
    before = night.earlier_lengths[-1] if night.earlier_lengths else 0
    if night.ended or before < night.rounds_started:
        before = 0
    now = night.number, night.phase, night.round_in_view
    played_out = sum(not played.cut_short for played in night.rounds)
    lengths = night.last_round, night.rounds_started, played_out, before
    return _part("length", *now, *lengths, night.sets_with_one_more, len(night.rules.targets))


def _ending(scene: Scene) -> str:
    night, money = scene.night, (scene.awards.pot, scene.awards.paid, scene.night.rules.currency)
    ending = part("ending", night.number, scene.winners, scene.views.prizes, *money)
    return (
        part("totals_link", night.number, bool(night.totals)) + ending
        if night.rules.free_seating
        else ending
    )
