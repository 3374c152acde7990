"""What rings the stop bell, and what happens when that is taken back."""

from msgspec.structs import replace

from bunco_hw.game import events as ev
from bunco_hw.game.deciding.ruling import ActionRefusedError, Draft
from bunco_hw.game.dice import Roll
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import HEAD_TABLE
from bunco_hw.game.rules import RoundEnds, Rules
from bunco_hw.game.table import Table


def ends_round(rules: Rules, table: Table) -> bool:
    """Whether a table's entries ring the stop bell."""
    if _any_bunco_rings(rules, table) and any(entry.roll is Roll.BUNCO for entry in table.entries):
        return True
    return rings_at_goal(rules, table) and max(table.scores) >= rules.goal


def bunco_would_ring(night: Night, table: Table) -> bool:
    """Whether a Bunco at this table would ring stop now, whichever side rolled it."""
    rules = night.rules
    reaches_goal = min(table.scores) + rules.bunco_points >= rules.goal
    rings = _any_bunco_rings(rules, table) or (rings_at_goal(rules, table) and reaches_goal)
    return rings and night.phase is Phase.PLAYING


def _any_bunco_rings(rules: Rules, table: Table) -> bool:
    """Whether a Bunco at this table rings stop whatever the score."""
    if table.paper:
        return table.number == HEAD_TABLE or rules.round_ends is not RoundEnds.HEAD_TABLE
    return table.single or rules.round_ends is RoundEnds.ANY_BUNCO


def rings_at_goal(rules: Rules, table: Table) -> bool:
    may_ring = table.number == HEAD_TABLE or rules.round_ends is RoundEnds.ANY_TABLE
    return may_ring and not table.paper


def ring_if_due(draft: Draft, number: int, at: float) -> bool:
    """Ring stop if this table's entries now end the round."""
    night, table = draft.night, draft.night.this_round.table(number)
    due = night.phase is Phase.PLAYING and bool(table.entries) and ends_round(night.rules, table)
    if due:
        ring(draft, at, number, ev.Ringer.ENTRY)
    return due


def ring(draft: Draft, at: float, number: int, by: ev.Ringer) -> None:
    """Ring stop. A phone's table that has had no phone and no point is on paper for this round."""
    draft.record(ev.BellRung(at, number, by))
    phone_tables = draft.night.group.kit.phone_tables
    for table in draft.night.this_round.tables if phone_tables else ():
        unattended = table.number in phone_tables and not (table.had_phone or table.paper)
        if unattended and not table.has_points:
            draft.record(ev.PutOnPaper(at, table.number))


def follow_change(draft: Draft, number: int, at: float) -> None:
    """Ring the bell or take it back, as a change among a table's earlier entries requires."""
    bell, table = draft.night.this_round.bell, draft.night.this_round.table(number)
    if bell is None:
        ring_if_due(draft, number, at)
    elif (bell.table, bell.by) == (number, ev.Ringer.ENTRY):
        then = replace(table, entries=table.entries[: bell.entries])
        if not (then.entries and ends_round(draft.night.rules, then)):
            bell_taken_back(draft)


def time_is_up_at(night: Night) -> float | None:
    """When a timed round's bell is due. If play resumed after that time, it is due at once."""
    limit = night.rules.round_seconds
    return limit and max(round(night.this_round.started_at + limit, 6), night.phase_since)


def bell_taken_back(draft: Draft) -> None:
    """Resume play, unless another standing entry would have ended the round."""
    night = draft.night
    enders = [
        (entry.at, entry.serial, table.number, count)
        for table in night.this_round.tables
        for count, entry in enumerate(table.entries, 1)
        if ends_round(night.rules, replace(table, entries=table.entries[:count]))
    ]
    if enders:
        *_, table_number, entries = min(enders)
        draft.record(ev.BellPassed(draft.at, table_number, entries))
        return
    draft.undo_corrections(  # the round has no winners now, so corrections of its winners lapse
        lambda made: isinstance(made, ev.WinnerCorrected) and made.round == night.rounds_started
    )
    hold_again(draft)
    draft.record(ev.RoundResumed(draft.at))


def protect_named_winners(before: Night, after: Night) -> None:
    """Refuse a host's change that took the bell back as a side effect, if winners were named.

    Resuming the round forgets every table's winners, and no score can bring named ones back.
    """
    was, now = before.round, after.round
    if was and now and was.bell and not now.bell and any(table.named for table in was.tables):
        raise ActionRefusedError(
            "that would take back the bell, and with it every table's winners; "
            "add the right Bunco first, or take back the winners that were named"
        )


def hold_again(draft: Draft) -> None:
    """Before the latest round is played on, ask again about what was counted as its corrections.

    Only a table's own entries can ring the bell, so that is where those points must go.
    """
    latest = draft.night.rounds_started
    draft.undo_corrections(lambda it: isinstance(it, ev.PointsCorrected) and it.round == latest)
