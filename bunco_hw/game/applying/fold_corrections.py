"""Applies the host's corrections to a night."""

from collections.abc import Mapping

from msgspec.structs import replace

from bunco_hw.game import events as ev
from bunco_hw.game.applying.fold_prizes import with_change, without_change
from bunco_hw.game.applying.fold_round import swapped
from bunco_hw.game.night import Night
from bunco_hw.game.round import Round
from bunco_hw.game.seating import exchanged, trading


def corrected(night: Night, event: ev.Correction | ev.CorrectionUndone) -> Night:
    if isinstance(event, ev.CorrectionUndone):
        changed = night.corrections[event.number - 1]
        night = replace(night, undone=night.undone | {event.number})
        if isinstance(changed, ev.PointsCorrected):
            night = replace(night, answers=night.answers | {changed.held: ev.Answer.WAITING})
    else:
        changed = event
        night = replace(night, corrections=(*night.corrections, event))
    if isinstance(changed, ev.SwapCorrected):  # a swap is undone by swapping again
        return _with_standing(_swap(night, changed), range(changed.round, changed.through + 1))
    if isinstance(changed, ev.PrizesCorrected):
        return with_change(night, changed) if changed is event else without_change(night, changed)
    if isinstance(changed, ev.PrizeSettled):
        return night
    return _with_standing(night, range(changed.round, changed.round + 1))


def _with_standing(night: Night, numbers: range) -> Night:
    """The night, with each of these rounds given those of its corrections that are not undone."""
    standing = [
        made for _, made in night.standing_corrections if isinstance(made, ev.RoundCorrection)
    ]
    return _with_rounds(
        night,
        [
            replace(played, corrections=tuple(m for m in standing if m.round == played.number))
            if played.number in numbers
            else played
            for played in night.rounds
        ],
    )


def _swap(night: Night, swap: ev.SwapCorrected) -> Night:
    """Exchange two players in some rounds, in the seating for them, and in their corrections."""
    takers, numbers = trading(swap.one, swap.other), range(swap.round, swap.through + 1)
    rounds = []
    for played in night.rounds:
        if played.number in numbers:
            played = replace(
                played,
                tables=tuple(swapped(table, takers) for table in played.tables),
                rotated=played.rotated and exchanged(played.rotated, takers),
            )
        if played.next_seating and swap.round - 1 <= played.number <= swap.through:
            played = replace(played, next_seating=exchanged(played.next_seating, takers))
        rounds.append(played)
    if swap.round == 1:
        night = replace(night, first_seating=exchanged(night.first_seating, takers))
    corrections = (
        _about(made, takers)
        if isinstance(made, ev.RoundCorrection) and made.round in numbers
        else made
        for made in night.corrections
    )
    return _with_rounds(replace(night, corrections=tuple(corrections)), rounds)


def _about(made: ev.RoundCorrection, takers: Mapping[int, int]) -> ev.RoundCorrection:
    """A copy of a correction, with the two swapped players exchanged wherever it names them."""
    if isinstance(made, ev.WinnerCorrected):
        return replace(made, players=tuple(takers.get(p, p) for p in made.players))
    if isinstance(made, ev.BuncoCorrected):
        made = replace(made, credited=takers.get(made.credited, made.credited))
    return replace(made, player=takers.get(made.player, made.player))


def _with_rounds(night: Night, rounds: list[Round]) -> Night:
    return replace(night, earlier_rounds=tuple(rounds[:-1]), round=rounds[-1] if rounds else None)
