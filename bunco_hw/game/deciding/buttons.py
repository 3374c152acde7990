"""A press of a button: which table it is for, and which rule decides it."""

from bunco_hw.game import events as ev
from bunco_hw.game.deciding import chairs, closing, corrections, held, host, scoring, undo
from bunco_hw.game.deciding.closing import out_of_play
from bunco_hw.game.deciding.ruling import Draft, Refusal
from bunco_hw.game.inputs import Button, Gesture, Press
from bunco_hw.game.night import Phase
from bunco_hw.game.party import HEAD_TABLE
from bunco_hw.game.round import Round
from bunco_hw.game.table import Table, TableState

SECOND_TAP_TIME = 0.9


def press(draft: Draft, press: Press) -> Refusal | None:
    night, seat = draft.night, press.button.seat
    if press.gesture is Gesture.STUCK:
        return Refusal.STUCK
    if press.lapsed:
        return Refusal.BELL_LAPSED
    if press.down_at is not None and press.down_at < night.phase_since:
        return Refusal.PHASE_CHANGED
    if press.button is not Button.BELL and (refusal := out_of_play(night, press)):
        return refusal
    if seat and press.gesture is not Gesture.TAP and night.phase is Phase.WAITING:
        return chairs.hold(draft, press.table, seat, press.gesture)
    is_undo = press.button is Button.UNDO
    if is_undo and chairs.take_back(draft, press.table):
        return None
    if not 1 <= press.table <= night.table_count:
        return Refusal.NO_TABLE
    at_head = press.table == HEAD_TABLE
    if press.button is Button.BELL:
        return host.bell(draft, press.gesture, press.by_finger) if at_head else Refusal.NO_BELL
    saw_this_phase = _known_at(press) >= night.phase_since
    if is_undo and at_head and saw_this_phase and host.take_back(draft):
        return None

    return _in_the_round(draft, press)


def _in_the_round(draft: Draft, press: Press) -> Refusal | None:
    night, at_head, is_undo = draft.night, press.table == HEAD_TABLE, press.button is Button.UNDO
    current = night.round
    if current is None or current.cut_short:
        return Refusal.NIGHT_OVER if night.ended else Refusal.NOT_STARTED
    if press.table > len(current.tables):  # this table was added for the next round
        return Refusal.NOT_STARTED
    table = current.table(current.lent_to if at_head else press.table)
    if closing.is_too_late(current, table, press):
        return Refusal.TOO_LATE
    if at_head and _is_second_tap_for_the_last_borrower(current, press):
        return Refusal.CLOSED
    draft.on_loan = table.number != press.table
    if draft.on_loan and _known_at(press) < current.lent_at:
        return Refusal.TOO_LATE  # the panel was showing another table
    if table.asking:
        return held.press(draft, table, press)
    if is_undo and draft.on_loan and table.paper and not table.claim:
        return _undo_on_paper(draft, table)
    if is_undo and _may_be_a_slip(current, table, press) and not table.electronic:
        return Refusal.HOLD_UNDO
    refusal = undo.press(draft, table) if is_undo else scoring.press(draft, table, press)
    if current.corrections:
        corrections.follow_entries(draft, table)
    return refusal


def _known_at(press: Press) -> float:
    """The time up to which whoever made a press could see what had happened."""
    return press.knew_of if press.late and press.knew_of is not None else press.at


def _undo_on_paper(draft: Draft, table: Table) -> Refusal | None:
    """Undo, with the head panel on loan: drop the pick, or else a triple, or else end the loan."""
    if table.picked:
        draft.record(ev.WinnersPicked(draft.at, table.number, ()))
    elif table.entries and table.entries[-1].at >= draft.night.this_round.lent_at:
        return undo.press(draft, table)
    else:
        draft.record(ev.PanelLent(draft.at, HEAD_TABLE))
    return None


def _may_be_a_slip(current: Round, table: Table, press: Press) -> bool:
    """Whether a tap of undo is too likely to be an accident, so that it must be held instead.

    Once a round has counted, people tap their seat buttons to see their records. Brushing undo then
    would unlock a finished table.
    """
    tapped = press.by_finger and press.gesture is Gesture.TAP
    return tapped and current.has_counted and table.closed and not table.claim


def _is_second_tap_for_the_last_borrower(current: Round, press: Press) -> bool:
    """Whether a press was meant for the table that had borrowed the head panel until just now.

    A two-point roll is entered as two taps. In a roll-off the first tap settles the tie, and the
    panel passes at once to the next table, which must not be given the second tap.
    """
    borrower = current.table(current.lent_before_to)
    return (
        borrower.number != HEAD_TABLE
        and borrower.state is TableState.DECIDED
        and press.button.seat in borrower.leaders
        and press.at < borrower.closed_at + SECOND_TAP_TIME
    )
