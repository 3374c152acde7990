"""The undo button, within a round."""

from bunco_hw.game import events as ev
from bunco_hw.game.deciding import scoring, stopping
from bunco_hw.game.deciding.ruling import Draft, Refusal
from bunco_hw.game.table import Table


def press(draft: Draft, table: Table) -> Refusal | None:
    night, at = draft.night, draft.at
    bell = night.this_round.bell
    rang_by = bell.by if bell and bell.table == table.number else None
    bell_is_next = bell is not None and bell.entries == len(table.entries)
    before_the_bell = bell is not None and at < bell.at  # and arrived after it
    if table.electronic:
        if rang_by is not ev.Ringer.HOST or before_the_bell:
            return Refusal.ROLLS_STAND
        stopping.bell_taken_back(draft)
    elif table.claim:
        draft.record(ev.ClaimCancelled(at, table.number))
    elif scoring.accepts(night, table, at) is not scoring.Accepts.ANYTHING:
        draft.record(ev.TableUnlocked(at, table.number))
    elif rang_by is ev.Ringer.HOST and before_the_bell:
        if not table.entries:
            return Refusal.NOTHING_TO_UNDO
        draft.record(ev.EntryRemoved(at, table.number, table.entries[-1].serial))
    elif rang_by is ev.Ringer.HOST and bell_is_next:
        stopping.bell_taken_back(draft)
    elif table.entries:
        draft.record(ev.EntryTakenBack(at, table.number))
        if rang_by is ev.Ringer.ENTRY and bell_is_next:
            stopping.bell_taken_back(draft)
    else:
        return Refusal.NOTHING_TO_UNDO
    return None
