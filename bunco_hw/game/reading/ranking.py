"""Puts the players in order for one prize."""

from collections.abc import Callable, Collection
from itertools import groupby
from typing import assert_never

from bunco_hw.game.dice import Roll, counted_in
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.prizes import Measure, Prize
from bunco_hw.game.reading.standings import Standings, team_points
from bunco_hw.game.rules import TieBreak
from bunco_hw.game.score_cards import ON_A_SCORE_CARD
from bunco_hw.game.tally import Tally, Total

# Best first. Those in one list are tied, and an empty list is a place that is open to be drawn.
Ranking = list[list[int]]

_TIE_BREAKS = {TieBreak.BUNCOS: Total.BUNCOS, TieBreak.POINTS: Total.POINTS}


def ranking(night: Night, field: Standings, prize: Prize) -> Ranking:
    """Rank the players in `field`, leaving out any who have earned no place in this prize."""
    typed, drawn = night.totals, night.drawn.get(prize.key, ())
    if prize.measure is Measure.DRAW and drawn and not (typed and prize.key in typed.winners):
        # A drawn winner keeps her place, whatever else she has won since.
        rest = _by_measure(night, field, Measure.DRAW) if not typed or typed.has_everyone else []
        others = iter(rest)
        return [*([winner] if winner else next(others, []) for winner in drawn), *others]
    if typed and prize.measure not in ON_A_SCORE_CARD:
        if named := typed.winners.get(prize.key):
            return [[named]] if named in field else []
        # A draw among only the contenders would be unfair to the others.
        if not (prize.measure is Measure.DRAW and typed.has_everyone):
            return []
    return _by_measure(night, field, prize.measure)


def _by_measure(night: Night, field: Standings, measure: Measure) -> Ranking:
    match measure:
        case Measure.WINS:
            tie_breaks = (_TIE_BREAKS[each] for each in night.rules.tie_break)
            return _by_wins(field, *tie_breaks)
        case Measure.LOSSES:
            return _most(field, Total.LOSSES)
        case Measure.BUNCOS:
            return _most(field, Total.BUNCOS)
        case Measure.MINIS:
            return _most(field, Total.MINIS)
        case Measure.WIPEOUTS:
            return _most(field, Total.WIPEOUTS)
        case Measure.POINTS:
            return _most(field, Total.POINTS)
        case Measure.FEWEST_POINTS:
            return _least(field, lambda tally: tally[Total.POINTS])
        case Measure.TEAM_POINTS | Measure.FEWEST_TEAM_POINTS:
            return _by_team_points(night, field, most=measure is Measure.TEAM_POINTS)
        case Measure.EVEN:
            return _least(field, lambda tally: abs(tally[Total.WINS] - tally[Total.LOSSES]))
        case Measure.FIRST_BUNCO:
            return _rollers(night, field, Roll.BUNCO)[:1]
        case Measure.LAST_BUNCO:
            return _rollers(night, field, Roll.BUNCO)[-1:]
        case Measure.LAST_MINI:
            return _rollers(night, field, *counted_in(Total.MINIS))[-1:]
        case Measure.LAST_TRIPLE:
            return _rollers(night, field, *counted_in(Total.MINIS), Roll.BUNCO)[-1:]
        case Measure.LAST_WIPEOUT:
            return _rollers(night, field, Roll.WIPEOUT)[-1:]
        case Measure.DRAW:
            entered = field.keys() & night.played if night.phase is Phase.FINISHED else set()
            entered -= night.already_drawn
            return [[player] for player in night.lots if player in entered]
        case _:
            assert_never(measure)


def _by_wins(field: Standings, *tie_breaks: Total) -> Ranking:
    """Rank everyone who has finished a round. First place takes a win, but those below do not."""
    if not any(tally[Total.WINS] for tally in field.values()):
        return []
    order = Total.WINS, *tie_breaks
    return _lowest_first({p: [-t[it] for it in order] for p, t in field.items() if t.has_a_result})


def _most(field: Standings, total: Total) -> Ranking:
    """Rank by one total, highest first. A player who has none of it is left out."""
    return _lowest_first({p: [-tally[total]] for p, tally in field.items() if tally[total]})


def _least(field: Standings, figure: Callable[[Tally], int]) -> Ranking:
    """Rank by a figure, lowest first. A player who has finished no round is left out."""
    return _lowest_first({p: [figure(tally)] for p, tally in field.items() if tally.has_a_result})


def _by_team_points(night: Night, field: Standings, most: bool) -> Ranking:
    """Rank by team points, leaving out the same players as `_most` or `_least` would."""
    scored = [(p, points) for p, points in sorted(team_points(night).items()) if p in field]
    if most:
        return _lowest_first({player: [-points] for player, points in scored if points})
    return _lowest_first({player: [points] for player, points in scored})


def _lowest_first(figures: dict[int, list[int]]) -> Ranking:
    in_order = sorted(figures, key=figures.__getitem__)
    return [list(tied) for _, tied in groupby(in_order, key=figures.__getitem__)]


def _rollers(night: Night, field: Collection[int], *rolls: Roll) -> Ranking:
    """Who rolled each of the night's triples of these kinds, from the first to the last."""
    triples = (entry for played in night.rounds for entry in played.triples)
    return [[entry.player] for entry in triples if entry.roll in rolls and entry.player in field]
