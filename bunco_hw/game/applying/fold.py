"""Applies events to a night. Only bookkeeping belongs here; the rules are in game/deciding."""

from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import replace

from bunco_hw.game import events as ev
from bunco_hw.game.applying import fold_prizes
from bunco_hw.game.applying.fold_corrections import corrected
from bunco_hw.game.applying.fold_group import in_group
from bunco_hw.game.applying.fold_round import at_table, in_round, started, touched
from bunco_hw.game.group import Group
from bunco_hw.game.night import Night, Phase

_LEAVE_THE_AWARDS = ev.NextNightPrepared | ev.PartyFileSeen | ev.RulesChosen | ev.Named | ev.ShowSet


def fold(begun: ev.NightBegun, rest: Iterable[ev.Event], previous: Night | None = None) -> Night:
    party, at = begun.party, begun.at
    night = Night(
        begun.number,
        party,
        party.names,
        party.rules,
        party.rules.rounds,
        begun.seating,
        began_at=at,
        clock=at,
        phase_since=at,
        previous=previous,
    )
    for event in rest:
        night = apply(night, event)
    return night


def apply(night: Night, event: ev.Event) -> Night:
    if isinstance(event, ev.PlayEvent):
        after = replace(night, round=at_table(night.this_round, event))
        if night.chair_changes:  # a table that plays on can no longer undo its change of a chair
            others = (made for made in night.chair_changes if made.table != event.table)
            after = replace(after, chair_changes=tuple(others))
    elif isinstance(event, ev.ChairEvent):
        after = _chairs(night, event)
    elif isinstance(event, ev.RoundEvent):
        after = replace(night, round=in_round(night.this_round, event))
    elif isinstance(event, ev.GuestEvent):
        after = fold_prizes.with_winners_followed(night, _guests(night, event))
    elif isinstance(event, ev.SettingEvent):
        after = _settings(night, event)
    elif isinstance(event, ev.Correction | ev.CorrectionUndone):
        after = corrected(night, event)
    elif isinstance(event, ev.HeldEvent):
        return _held(night, event)
    elif isinstance(event, ev.GroupEvent):
        return replace(night, group=in_group(night.group, event))
    elif isinstance(event, ev.NightBegun | ev.NightTakenBack | ev.NightRegained):
        return _whole_night(night, event)
    elif isinstance(event, ev.RecordEvent):
        return _record(night, event)
    else:
        after = _start_or_end(night, event)
    clock = max(night.clock, event.came_at if isinstance(event, ev.TableEvent) else event.at)
    if after.phase is not night.phase:
        after = _in_new_phase(after, clock)
    given = night.given if isinstance(event, _LEAVE_THE_AWARDS) else None
    return replace(after, clock=clock, given=given)


def _in_new_phase(night: Night, at: float) -> Night:
    night = replace(night, phase_since=at)
    if night.phase is Phase.FINISHED and night.round:
        first = at if night.finished_at is None else night.finished_at
        return replace(night, finished_at=first, left_open=False)
    if night.phase is Phase.CLOSING and night.this_round.reopened:  # a table is fixing its score
        return night
    return replace(night, finished_at=None, closed=False, show=night.show.with_play_going_on())


def _held(night: Night, event: ev.HeldEvent) -> Night:
    if isinstance(event, ev.EntryHeld):
        return replace(night, held=(*night.held, event), clock=max(night.clock, event.came_at))
    answers = night.answers | dict.fromkeys(event.numbers, event.answer)
    return replace(night, answers=answers, clock=max(night.clock, event.at))


def _whole_night(
    night: Night, event: ev.NightBegun | ev.NightTakenBack | ev.NightRegained
) -> Night:
    match event:
        case ev.NightBegun():
            return replace(fold(event, (), replace(night, group=Group())), group=night.group)
        case ev.NightTakenBack():
            if night.previous is None:
                raise LookupError("there is no night to go back to")
            return replace(night.previous, group=night.group)
        case ev.NightRegained():
            return replace(night, clock=event.at, phase_since=event.at)
        case _:
            assert_never(event)


def _record(night: Night, event: ev.RecordEvent) -> Night:
    match event:
        case ev.Dated():
            return replace(night, date=event.date)
        case ev.TotalsTyped():
            return replace(night, totals=event.totals, given=None)
        case ev.AwardsGiven():
            return fold_prizes.with_awards(night, event)
        case ev.Damaged():
            return replace(night, damaged=True)
        case ev.NightClosed() if night.round is None:
            return replace(night, previous=night.previous and replace(night.previous, closed=True))
        case ev.NightClosed():
            return replace(night, closed=True)
        case ev.LeftOpen() | ev.WentOn():
            return replace(night, left_open=isinstance(event, ev.LeftOpen))
        case ev.Restored():
            if night.in_play:  # the clock jumps, so move the start too: a timed round loses no time
                started_at = night.this_round.started_at + event.at - night.clock
                night = replace(night, round=replace(night.this_round, started_at=started_at))
            return replace(night, clock=event.at, restored_at=event.at)
        case _:
            assert_never(event)


def _start_or_end(
    night: Night, event: ev.RoundStarted | ev.StartTakenBack | ev.NightEnded | ev.EndTakenBack
) -> Night:
    match event:
        case ev.RoundStarted():
            night = replace(night, previous=None, chair_changes=())
            return replace(night, earlier_rounds=night.rounds, round=started(event, night.rules))
        case ev.StartTakenBack() if night.earlier_rounds:
            return replace(
                night, earlier_rounds=night.earlier_rounds[:-1], round=night.earlier_rounds[-1]
            )
        case ev.StartTakenBack():  # of the first round, so nothing is left to correct
            return replace(night, round=None, corrections=(), undone=frozenset(), totals=None)
        case ev.NightEnded():
            current = night.round and replace(night.round, cut_short=not night.round.counted)
            return replace(night, ended=True, round=current)
        case ev.EndTakenBack():
            current = night.round and replace(night.round, cut_short=False)
            return replace(night, ended=False, round=current)
        case _:
            assert_never(event)


def _guests(night: Night, event: ev.GuestEvent) -> Night:
    match event:
        case ev.PartyChanged(party=party):
            night = replace(night, party=party, names=party.names, last_round=party.rules.rounds)
            return replace(night, first_seating=event.seating, rules=party.rules, next_rules=None)
        case ev.GuestsListed(guests=guests):
            night = replace(night, names=guests.names, first_seating=guests.seating, prepared=None)
            night = replace(night, tickets=guests.tickets, before_draws=guests.before_draws)
            return replace(night, arrived=guests.arrived, paid=guests.paid, chair_changes=())
        case ev.NextNightPrepared():
            return replace(night, prepared=event)
        case ev.Named():
            known = frozenset(range(1, len(event.names) + 1))
            arrived, paid = night.arrived & known, night.paid & known
            tickets = {player: it for player, it in night.tickets.items() if player in known}
            return replace(night, names=event.names, arrived=arrived, paid=paid, tickets=tickets)
        case ev.Reseated() if night.round:
            return replace(night, round=replace(night.round, next_seating=event.seating))
        case ev.Reseated():
            return replace(night, first_seating=event.seating)
        case ev.AbsenceAsked():
            return replace(night, absence_asked_at=event.at)
        case ev.CheckedIn():
            her = {event.player}
            arrived = night.arrived | her if event.arrived else night.arrived - her
            paid = night.paid | her if event.paid else night.paid - her
            return replace(night, arrived=arrived, paid=paid)
        case _:
            assert_never(event)


def _chairs(night: Night, event: ev.ChairEvent) -> Night:
    changes = list(night.chair_changes)
    if isinstance(event, ev.ChairChanged):
        changes.append(event)
    else:
        del changes[max(i for i, made in enumerate(changes) if made.table == event.table)]
    current = night.round and touched(night.round, event.table, event.at)
    return replace(night, chair_changes=tuple(changes), round=current)


def _settings(night: Night, event: ev.SettingEvent) -> Night:
    match event:
        case ev.ShowSet():
            return replace(night, show=event.show)
        case ev.PartyFileSeen():
            return replace(night, party=event.party)
        case ev.RulesChosen() if night.round:
            return replace(night, next_rules=event.rules)
        case ev.RulesChosen(rules=rules):
            night = replace(night, last_round=rules.rounds, earlier_lengths=())
            return replace(night, rules=rules, next_rules=None)
        case ev.LengthChanged():
            lengths = (*night.earlier_lengths, night.last_round, event.last_round)
            earlier = lengths[: lengths.index(event.last_round)]  # going back to one drops the rest
            return replace(night, last_round=event.last_round, earlier_lengths=earlier)
        case ev.LotsDrawn():
            return replace(night, lots=event.lots)
        case ev.PrizeDrawn():
            return fold_prizes.with_draw(night, event)
        case ev.PrizesChosen():
            return fold_prizes.with_change(night, event)
        case _:
            assert_never(event)
