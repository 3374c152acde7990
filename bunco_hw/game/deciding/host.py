"""Starting and stopping rounds and nights: by the bell's gestures, or by name from a phone."""

from typing import assert_never

from bunco_hw.game import actions
from bunco_hw.game import events as ev
from bunco_hw.game.deciding import asking, closing, nights, stopping
from bunco_hw.game.deciding.ruling import ActionRefusedError, Draft, Refusal
from bunco_hw.game.inputs import Gesture
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import HEAD_TABLE
from bunco_hw.game.round import Round
from bunco_hw.game.seating import refitted, tables_for, with_nobody_alone
from bunco_hw.game.table import Table, TableState

# One tap of the bell can follow another with a different meaning: stop after start, if the head
# table is on paper, or start after the last table's winners. A tap this soon after the first is
# refused, since it was probably a second try at the same thing.
DOUBLE_TAP_TIME = 3.0
# Told that some guests have not checked in, the head table starts anyway with another tap between
# this many seconds later. A sooner one is a double tap, and a later one is a new try.
ANSWER_TIME = (1.0, 60.0)


def bell(draft: Draft, gesture: Gesture, by_finger: bool) -> Refusal | None:
    night = draft.night
    match night.phase, gesture:
        case Phase.FINISHED, Gesture.LONG_HOLD:
            nights.begin_next(draft)
        case Phase.FINISHED, _:
            return Refusal.NIGHT_OVER
        case _, Gesture.LONG_HOLD:
            _end_night(draft)
        case _, Gesture.HOLD if night.left_open:
            _go_on(draft)
        case _ if night.left_open:
            return Refusal.LEFT_OPEN
        case Phase.WAITING, _:
            last = night.round
            if (
                last
                and _counted_by_the_bell(last)
                and draft.at < night.phase_since + DOUBLE_TAP_TIME
            ):
                return Refusal.JUST_COUNTED
            return start_from_the_table(draft, by_finger)
        case Phase.PLAYING, Gesture.HOLD:
            stop(draft)
        case Phase.PLAYING, _ if night.this_round.table(HEAD_TABLE).paper:
            if draft.at < night.this_round.started_at + DOUBLE_TAP_TIME:
                return Refusal.JUST_STARTED
            stop(draft)
        case Phase.PLAYING, _:
            return Refusal.PLAYING
        case _:
            return _bell_while_closing(draft, gesture)
    return None


def _counted_by_the_bell(last: Round) -> bool:
    """Whether a tap of the bell may have counted the round, so that a second tap is a slip."""
    return last.counted_on_loan or not any(table.leaders for table in last.tables)


def _bell_while_closing(draft: Draft, gesture: Gesture) -> Refusal | None:
    """A tap asks for the next table on paper. A hold closes tables, or else lends the panel."""
    current = draft.night.this_round
    borrower = current.table(current.lent_to)
    closable = closing.closable(draft.night)
    if borrower.picked and not borrower.claim:
        draft.on_loan = True
        closing.name_winners(draft, borrower.number, borrower.picked)
    elif gesture is Gesture.HOLD and closable:
        closing.close_now(draft, closable)
    elif gesture is Gesture.HOLD:
        if not closing.lend_head_panel(draft, to_any=True):
            return _owed(current.tables)
    elif borrower.claim or not _may_pass_on(borrower) or not closing.lend_head_panel(draft):
        return Refusal.CLOSING if closable else _owed(current.tables)
    return None


def _owed(tables: tuple[Table, ...]) -> Refusal:
    if any(table.state is TableState.TIED for table in tables):
        return Refusal.ROLL_OFF
    return Refusal.ANSWER_FIRST if any(table.asking for table in tables) else Refusal.NOT_DECIDED


def _may_pass_on(borrower: Table) -> bool:
    """Whether a tap takes the head panel from the table that has it. The head table goes first."""
    if borrower.number == HEAD_TABLE:
        return borrower.state is TableState.DECIDED
    return borrower.paper


def act(draft: Draft, action: actions.BellAction) -> None:
    """Start, stop or end play, as the bell button can. Refused if another host just did so."""
    night, finished = draft.night, draft.night.phase is Phase.FINISHED
    match action:
        case actions.StartRound(number):
            _needs(can_start(night, number), f"round {number} has started, or cannot yet")
            asking.before_the_first_bell(draft)
            start(draft)
        case actions.StopRound(number):
            _needs(can_stop(night, number), f"round {number} has been stopped already")
            stop(draft)
        case actions.CloseTables(number, numbers):
            meant = [table for table in closing.closable(night) if table.number in numbers]
            _needs(bool(meant) and number == night.rounds_started, "they have closed already")
            closing.close_now(draft, meant)
        case actions.EndNight():
            _needs(not finished, "the night is finished already")
            _end_night(draft)
        case actions.GoOn():
            _needs(night.left_open or (finished and night.ended), "the night is going on already")
            _go_on(draft)
        case actions.TakeBackNight():
            _needs(night.previous is not None, "this night has had a round, or is the first")
            nights.take_back_beginning(draft)
        case actions.BeginNight():
            _needs(finished, "this night is not finished")
            nights.begin_next(draft)
            if action.to_ring:
                asking.before_the_first_bell(draft)
        case _:
            assert_never(action)


def can_start(night: Night, number: int) -> bool:
    return night.phase is Phase.WAITING and number == night.rounds_started + 1


def can_stop(night: Night, number: int) -> bool:
    return night.phase is Phase.PLAYING and number == night.rounds_started


def can_take_back_start(night: Night) -> bool:
    return (
        night.in_play
        and (night.this_round.bell is None or night.this_round.bell.by is ev.Ringer.CLOCK)
        and not night.this_round.table(night.this_round.lent_to).claim
        and not any(it.entries or it.named or it.picked for it in night.this_round.tables)
        and not any(held.round == night.rounds_started for held in night.held)
    )


def can_take_back_stop(night: Night) -> bool:
    """Whether the stop bell was rung by hand. If an entry rang it, undo that entry instead."""
    rang = night.round and not night.ended and night.round.bell
    return bool(rang and rang.by is ev.Ringer.HOST)


def start_from_the_table(draft: Draft, by_finger: bool) -> Refusal | None:
    """Start a round by the head table's bell or phone, which first asks about any absent guests."""
    asked_at, (soonest, latest) = draft.night.absence_asked_at, ANSWER_TIME
    if asking.not_checked_in(draft.night):
        if asked_at is None or draft.at > asked_at + latest:
            draft.record(ev.AbsenceAsked(draft.at))
            return Refusal.NOT_CHECKED_IN
        if by_finger and draft.at < asked_at + soonest:
            return Refusal.NOT_CHECKED_IN
    start(draft)
    return None


def start(draft: Draft) -> None:
    night, number = draft.night, draft.night.rounds_started + 1
    target = night.rules.target_of(number)
    draft.record(
        ev.RoundStarted(draft.at, number, target, night.next_seating, night.next_paper_tables)
    )


def stop(draft: Draft) -> None:
    stopping.ring(draft, draft.at, HEAD_TABLE, ev.Ringer.HOST)


def take_back(draft: Draft) -> bool:
    """Undo an early end, a new night or a start. False if there is none of those to undo."""
    night = draft.night
    if night.ended and night.phase is Phase.FINISHED:
        _go_on(draft)
    elif night.previous:
        nights.take_back_beginning(draft)
    elif can_take_back_start(night):
        _take_back_start(draft)
    else:
        return False
    return True


def _go_on(draft: Draft) -> None:
    if draft.night.left_open:
        draft.record(ev.WentOn(draft.at))
        closing.renew_grace(draft)
    else:
        closing.take_back_end(draft)


def _end_night(draft: Draft) -> None:
    if draft.night.in_play and draft.night.this_round.reopened:
        closing.count_again(draft)
    draft.record(ev.NightEnded(draft.at))


def _needs(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ActionRefusedError(otherwise)


def _take_back_start(draft: Draft) -> None:
    """Undo a round in which nobody has scored. Arrivals and departures during it are kept."""
    current, players = draft.night.this_round, draft.night.playing_next
    draft.undo_corrections(
        lambda made: (
            isinstance(made, ev.RoundCorrection | ev.SwapCorrected) and made.round == current.number
        )
    )
    draft.record(ev.StartTakenBack(draft.at))
    if current.expected:
        seating = refitted(draft.night.next_seating, players, tables_for(len(players)))
        draft.record(ev.Reseated(draft.at, with_nobody_alone(seating)))
    if draft.night.round is None:
        nights.use_what_was_prepared(draft)
