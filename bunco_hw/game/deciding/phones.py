"""A tap on a table's phone, or on the host's copy of it."""

from typing import assert_never

from bunco_hw.game import dice, taps
from bunco_hw.game import events as ev
from bunco_hw.game.deciding import closing, corrections, held, host, scoring, stopping
from bunco_hw.game.deciding.ruling import Draft, Refusal
from bunco_hw.game.deciding.scoring import Accepts, accepts
from bunco_hw.game.dice import Roll
from bunco_hw.game.inputs import Tap
from bunco_hw.game.party import HEAD_TABLE
from bunco_hw.game.seating import exchanged
from bunco_hw.game.table import MAX_ENTRIES, Table


def tap(draft: Draft, given: Tap) -> Refusal | None:
    night, means = draft.night, given.means
    if given.night != night.number:
        return Refusal.TOO_LATE
    if refusal := closing.out_of_play(night, given):
        return refusal
    if isinstance(means, taps.AnswerHeld):
        return held.tap(draft, given.table, means)
    if isinstance(means, taps.BellMeaning):
        return _bell(draft, given, means)
    if isinstance(means, taps.Sit):
        return _sit(draft, given, means)
    current = night.round
    if current is None or current.cut_short or not 1 <= given.table <= len(current.tables):
        return Refusal.NIGHT_OVER if night.ended else Refusal.NOT_STARTED
    table = current.table(given.table)
    if table.closed and _agrees(table, means):
        return None
    if given.round > current.number:
        return Refusal.NOT_STARTED
    if given.round != current.number or closing.is_too_late(current, table, given):
        return Refusal.TOO_LATE

    match means:
        case taps.Enter():
            refusal = _enter(draft, table, given, means)
        case taps.Won():
            paper = table.paper and not table.asking
            refusal = scoring.name_winner(draft, table, means.seat) if paper else Refusal.MOVED_ON
        case taps.Done():
            refusal = _done(draft, table)
        case taps.Reopen():
            refusal = _unlock(draft, table)
        case taps.TakeBack() | taps.Give():
            refusal = _mend(draft, table, given, means)
        case _:
            assert_never(means)
    if current.corrections:
        corrections.follow_entries(draft, table)
    return refusal


def _agrees(table: Table, means: taps.Meaning) -> bool:
    """Whether a tap only repeats a closed table's result, so that there is nothing to refuse."""
    if isinstance(means, taps.Won):
        return any(means.seat in side and side == table.leaders for side in table.sides)
    return isinstance(means, taps.Done)


def _bell(draft: Draft, given: Tap, means: taps.BellMeaning) -> Refusal | None:
    night = draft.night
    if given.table != HEAD_TABLE:
        return Refusal.NO_BELL
    if given.lapsed:
        return Refusal.BELL_LAPSED
    takes_back = isinstance(means, taps.TakeBackBell) and given.round == night.rounds_started
    if isinstance(means, taps.Start) and host.can_start(night, given.round):
        return host.start_from_the_table(draft, by_finger=True)
    if isinstance(means, taps.Stop) and host.can_stop(night, given.round):
        host.stop(draft)
    elif takes_back and host.can_take_back_stop(night):
        stopping.bell_taken_back(draft)
    elif takes_back and host.can_take_back_start(night):
        host.take_back(draft)
    else:
        return Refusal.MOVED_ON
    return None


def _sit(draft: Draft, given: Tap, means: taps.Sit) -> Refusal | None:
    night = draft.night
    upcoming = night.between_rounds and given.round == night.rounds_started + 1
    if not (upcoming or (night.in_play and given.round == night.rounds_started)):
        return Refusal.MOVED_ON
    seating = night.next_seating if upcoming else night.seating
    chairs = seating[given.table - 1] if 1 <= given.table <= len(seating) else ()
    if means.player not in night.players or means.player not in chairs:
        return Refusal.MOVED_ON
    her, other = means.player, chairs[means.seat - 1]
    if her == other:
        return None
    if upcoming:
        draft.record(ev.Reseated(draft.at, exchanged(seating, {her: other, other: her})))
        return None
    table = night.this_round.table(given.table)
    if table.closed or night.this_round.reopened or night.this_round.corrections:
        return Refusal.CLOSED
    if other < 0 and table.entries:
        return Refusal.GHOST_HAS_ROLLED
    # A swap exchanges the two players' entries. One that a cut-off phone never showed may have been
    # made for a player by name, and must stay hers.
    theirs = (it for it in table.entries if it.player in (her, other) and it.sender != given.sender)
    if given.late and any(entry.heard_at > (given.knew_of or 0.0) for entry in theirs):
        return Refusal.MOVED_ON
    draft.record(ev.Swapped(draft.at, her, other))
    return None


def _enter(draft: Draft, table: Table, given: Tap, entry: taps.Enter) -> Refusal | None:
    rules, target = draft.night.rules, draft.night.this_round.target
    if entry.roll not in (Roll.POINT, Roll.BUNCO, *dice.mini_steps(rules, target)):
        return Refusal.NO_SUCH_ROLL
    if table.asking:
        return Refusal.ANSWER_FIRST
    if entry.roll.kind.is_only_points and not scoring.takes_points(draft.night, table, given.at):
        return Refusal.NO_POINTS
    if len(table.entries) >= MAX_ENTRIES:
        return Refusal.TOO_MANY_ENTRIES
    whole = not table.electronic and (entry.two or entry.roll is not Roll.POINT)
    if whole and not scoring.takes_whole_roll(rules, table, accepts(draft.night, table, given.at)):
        return Refusal.LAST_ROLL
    return scoring.enter(draft, table, entry, given)


def _done(draft: Draft, table: Table) -> Refusal | None:
    bell = draft.night.this_round.bell
    if bell is None or draft.at < bell.at:
        return Refusal.BEFORE_THE_BELL
    if table.paper:
        return Refusal.SAY_WHO_WON
    closing.close_now(draft, [table])
    return None


def _unlock(draft: Draft, table: Table) -> Refusal | None:
    if table.electronic:
        return Refusal.ROLLS_STAND
    if accepts(draft.night, table, draft.at) is not Accepts.ANYTHING:
        draft.record(ev.TableUnlocked(draft.at, table.number))
    return None


def _mend(
    draft: Draft, table: Table, given: Tap, means: taps.TakeBack | taps.Give
) -> Refusal | None:
    """Take an entry back or give it to another seat. A table that has closed is unlocked for it."""
    rules = draft.night.rules
    if (entry := scoring.entry_meant(rules, draft.night.this_round, given, means)) is None:
        return Refusal.NO_SUCH_ENTRY
    if isinstance(means, taps.Give) and not table.plays(means.seat):
        return Refusal.NO_PLAYER
    if refusal := _unlock(draft, table):
        return refusal
    if isinstance(means, taps.Give):
        player = scoring.credited(rules, table, means.seat)
        draft.record(ev.EntryMoved(draft.at, table.number, entry.serial, means.seat, player))
    else:
        draft.record(ev.EntryRemoved(draft.at, table.number, entry.serial))
    stopping.follow_change(draft, table.number, given.arrived_at or draft.at)
    return None
