"""The host's answers for any table in the latest round: who won there, and what triples it had."""

from typing import assert_never

from bunco_hw.game import actions, dice
from bunco_hw.game import events as ev
from bunco_hw.game.deciding import closing, corrections, scoring, stopping
from bunco_hw.game.deciding.ruling import ActionRefusedError, Draft, Refusal
from bunco_hw.game.night import Night
from bunco_hw.game.party import SEATS
from bunco_hw.game.table import MAX_ENTRIES, Table, TableState


def act(draft: Draft, action: actions.ResultAction) -> None:
    before, table = draft.night, _table(draft.night, action)
    match action:
        case actions.NameWinners():
            _name_winners(draft, table, action)
        case actions.SetTriples():
            _set_triples(draft, table, action)
            stopping.protect_named_winners(before, draft.night)
        case _:
            assert_never(action)
    if draft.night.this_round.corrections:
        corrections.follow_entries(draft, table)


def _table(night: Night, action: actions.ResultAction) -> Table:
    current = night.round
    if not current or current.number != action.round or current.cut_short or night.closed:
        raise ActionRefusedError(f"round {action.round} is over, and can only be corrected")
    if not 1 <= action.table <= len(current.tables):
        raise ActionRefusedError(f"there is no table {action.table} in round {action.round}")
    table = current.table(action.table)
    if action.seat is not None and not (action.seat in SEATS and table.plays(action.seat)):
        raise ActionRefusedError(f"nobody plays in seat {action.seat} at table {table.number}")
    return table


def _name_winners(draft: Draft, table: Table, action: actions.NameWinners) -> None:
    if not draft.night.this_round.bell:
        raise ActionRefusedError("the bell has not rung")
    winners = table.leaders if table.state is TableState.DECIDED else ()
    wanted = table.side_of(action.seat) if action.seat else ()
    if wanted == winners:
        return
    if winners and action.was not in winners:
        raise ActionRefusedError(f"table {table.number} has just been decided the other way")
    if winners:
        draft.record(ev.TableUnlocked(draft.at, table.number))
    if wanted:
        if table.claim:
            draft.record(ev.ClaimCancelled(draft.at, table.number))
            draft.said = closing.nobody_was_named(table.number, table.claim)
        # Even with entries held. She can answer for those later, and the party need not wait.
        closing.judge(draft, table.number, [wanted], named=True)


def _set_triples(draft: Draft, table: Table, action: actions.SetTriples) -> None:
    rules, seat, roll = draft.night.rules, action.seat, action.roll
    if roll not in dice.claimable(rules, draft.night.this_round.target):
        raise ActionRefusedError(f"a {roll.kind.name} cannot be rolled in this round")
    if table.paper and roll.kind.is_only_points:
        raise ActionRefusedError(f"a table on paper keeps a {roll.kind.name} with its own points")
    if table.electronic:
        raise ActionRefusedError(Refusal.NO_CLAIMS)
    if not 0 <= action.count <= MAX_ENTRIES - len(table.entries):
        raise ActionRefusedError(f"a seat cannot have {action.count} of those")
    triples = draft.night.this_round.triples_of(table)
    hers = [entry for entry in triples if (entry.seat, entry.roll) == (seat, roll)]
    if len(hers) not in (action.was, action.count):
        raise ActionRefusedError(f"table {table.number}'s triples have just changed; look again")
    for entry in hers[action.count :]:
        if entry.serial:
            draft.record(ev.EntryRemoved(draft.at, table.number, entry.serial))
        else:
            corrections.take_back_added(draft, action.round, entry)
    for _ in range(action.count - len(hers)):
        scoring.add(draft, table.number, seat, roll, roll.kind.points(rules))
    if draft.events:
        stopping.follow_change(draft, table.number, draft.at)
        closing.judge_again(draft, table.number)
