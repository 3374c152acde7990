"""After the bell: when a table closes, who won it, and when the round counts."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from bunco_hw.game import events as ev
from bunco_hw.game.actions import RevealPrize
from bunco_hw.game.deciding import show
from bunco_hw.game.deciding.ruling import Draft, Refusal
from bunco_hw.game.deciding.stopping import hold_again, ring, time_is_up_at
from bunco_hw.game.dice import Roll
from bunco_hw.game.inputs import THE_ROOM, HeardFrom, Press, Tap
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import HEAD_TABLE, everyone_in
from bunco_hw.game.round import Round
from bunco_hw.game.rules import AfterBell
from bunco_hw.game.seating import exchanged, refitted, rotate, tables_for, with_nobody_alone
from bunco_hw.game.table import Side, Table, TableState


def timers(night: Night) -> list[HeardFrom]:
    """The inputs that would ring a timed round's bell, close a table, or wind a night up."""
    due = [(_room_due_at(night), THE_ROOM)]
    if night.in_play:
        tables = night.this_round.tables[: 1 if night.phase is Phase.PLAYING else None]
        due += [(_due_at(night, table), table.number) for table in tables]
    return [HeardFrom(at, number) for at, number in due if at is not None]


def is_due(night: Night, heard: HeardFrom) -> bool:
    if heard.table == THE_ROOM:
        due = _room_due_at(night)
    elif night.in_play and heard.table <= night.table_count:
        due = _due_at(night, night.this_round.table(heard.table))
    else:
        return False
    return due is not None and due <= heard.at


def _room_due_at(night: Night) -> float | None:
    """When a finished night is next due to reveal its prizes by itself, or to close."""
    due = night.closes_at, show.reveal_due_at(night)
    return min((at for at in due if at is not None), default=None)


def is_first_phone(night: Night, number: int) -> bool:
    """Whether hearing from this table is the first sign of its phone in the round being played."""
    if number not in night.group.kit.phone_tables or night.phase is not Phase.PLAYING:
        return False
    return number <= night.table_count and not night.this_round.table(number).had_phone


def expire(draft: Draft, number: int) -> None:
    """Do what a timer is for, once it `is_due`."""
    if number == THE_ROOM and _room_due_at(draft.night) == show.reveal_due_at(draft.night):
        show.act(draft, RevealPrize(None))
    elif number == THE_ROOM:
        close_night(draft)
    elif draft.night.phase is Phase.PLAYING:
        ring(draft, draft.at, HEAD_TABLE, ev.Ringer.CLOCK)
    else:
        close(draft, number)


def close_night(draft: Draft) -> None:
    """Close a night that has finished, even if a table is fixing its last score."""
    if draft.night.closes_at is None:
        return
    if draft.night.in_play:
        count_again(draft)
    if draft.night.closes_at is not None:  # or a set has been added meanwhile
        draft.record(ev.NightClosed(draft.at))


def out_of_play(night: Night, given: Press | Tap) -> Refusal | None:
    """Why no table can change the night at all, if that is so."""
    if night.closed or (night.closes_at or math.inf) <= (given.arrived_at or given.at):
        return Refusal.NIGHT_CLOSED
    return Refusal.LEFT_OPEN if night.left_open else None


def is_too_late(current: Round, table: Table, given: Press | Tap) -> bool:
    """Whether a press was made before its table closed or its round began, but arrived after.

    A table with no link does not know that the host has closed it, and may play on. Those
    presses must not change its result.
    """
    if table.closed or table.asking:
        return min(given.at, given.knew_of or given.at) < table.closed_at
    return given.at < current.started_at


def closable(night: Night) -> list[Table]:
    """The tables on which `close_now` would have an effect. There are none before the bell."""
    tables = night.this_round.tables if night.phase is Phase.CLOSING else ()
    return [table for table in tables if table.claim or needs_no_answer(night, table)]


def nobody_was_named(table: int, roll: Roll) -> str:
    """What the host is told when a claim is dropped because it has no roller."""
    return f"Table {table} didn't say who rolled the {roll.kind.name}. Add it for that player."


def close_now(draft: Draft, tables: Iterable[Table]) -> None:
    """Cancel these tables' open claims, and close those that their scores can decide."""
    for table in tables:
        if table.claim:
            draft.record(ev.ClaimCancelled(draft.at, table.number))
        if needs_no_answer(draft.night, table):
            close(draft, table.number)


def needs_no_answer(night: Night, table: Table) -> bool:
    """Whether a table is finishing, and needs nobody to say who won or what counts."""
    owes_winners = table.paper and night.asks_who_won(table.number)
    return table.state is TableState.FINISHING and not (owes_winners or table.asking)


def close_unasked_tables(draft: Draft) -> None:
    """After the bell, close each table on paper that is not asked who won.

    It has no last roll to enter, so it gets no grace unless somebody has unlocked it.
    """
    night = draft.night
    if draft.events and night.rules.free_seating and not night.left_open:
        for table in closable(night):
            if table.paper and not (table.claim or table.unlocked):
                close(draft, table.number)


def count_again(draft: Draft) -> None:
    """Close the unlocked tables of a round that had counted. A tie goes to the earlier winners."""
    for table in draft.night.this_round.tables:
        if table.claim:
            draft.record(ev.ClaimCancelled(draft.at, table.number))
        if table.state is not TableState.DECIDED:
            leading = [] if table.paper else leading_sides(draft.night.this_round, table)
            judge(draft, table.number, leading if len(leading) == 1 else [table.won_before])


def close(draft: Draft, number: int) -> None:
    """Judge a table on its present score, unless it has held entries to answer for first."""
    current = draft.night.this_round
    if draft.night.held_at(number):
        draft.record(ev.HeldAsked(draft.at, number))
    elif current.table(number).paper:
        judge(draft, number, [()])  # its score is only its triples, so it has no winners
    else:
        judge(draft, number, leading_sides(current, current.table(number)))


def ask_or_close(draft: Draft, number: int) -> None:
    """Follow a change in what a table has held: ask it if it has closed, or else stop asking."""
    table = draft.night.this_round.table(number)
    if draft.night.held_at(number) and (table.closed or table.asking):
        named = table.won_before if table.asking else table.leaders
        draft.record(ev.HeldAsked(draft.at, number, named if table.named else ()))
    elif draft.night.in_play:
        close_if_answered(draft, number)


def close_if_answered(draft: Draft, number: int) -> None:
    """Decide a table that was asking, once it has nothing left to answer for."""
    table = draft.night.this_round.table(number)
    if not table.asking or draft.night.held_at(number):
        return
    if table.claim or (table.paper and not table.named and draft.night.asks_who_won(number)):
        draft.record(ev.TableUnlocked(draft.at, number))  # it has another question to answer
    elif table.named:
        name_winners(draft, number, table.won_before)
    else:
        close(draft, number)


def judge_again(draft: Draft, number: int) -> None:
    """Judge a table again if it closed on its score, and the host has since changed who leads."""
    current = draft.night.this_round
    table = current.table(number)
    if not table.closed or table.named or table.paper:
        return
    if {seat for side in leading_sides(current, table) for seat in side} != set(table.leaders):
        draft.record(ev.TableUnlocked(draft.at, number))
        close(draft, number)


def name_winners(draft: Draft, number: int, side: Side) -> None:
    """Decide a table as it says itself, unless it has held entries to answer for first."""
    if draft.night.held_at(number):
        draft.record(ev.HeldAsked(draft.at, number, named=side))
    else:
        judge(draft, number, [side], named=True)


def leading_sides(played: Round, table: Table) -> list[Side]:
    if table.stops_at and (won := replace(table, entries=played.entries(table)).first_to_goal):
        return [won]
    top = max(scores := played.scores(table))
    leading = [
        side
        for side, score in zip(table.sides, scores, strict=True)
        if score == top and table.plays(side[0])
    ]
    return leading[:1] if max(table.chairs) < 0 else leading  # four ghosts cannot roll off


def judge(draft: Draft, number: int, leading: list[Side], named: bool = False) -> None:
    """Give a table to one side, or tie several. The last to be decided counts the round."""
    seats = tuple(sorted(seat for side in leading for seat in side))
    if len(leading) == 1:
        draft.record(ev.TableDecided(draft.at, number, seats, named))
    else:
        draft.record(ev.TableTied(draft.at, number, seats))
    tables = draft.night.this_round.tables
    if all(table.state is TableState.DECIDED for table in tables):
        _count(draft)
    elif draft.night.this_round.lent_to == number != HEAD_TABLE and len(leading) == 1:
        if draft.on_loan:
            lend_head_panel(draft)
        else:
            # The answer came from elsewhere. The head panel goes home rather than to the next
            # table, because whoever is at it may not have noticed that this one is done.
            draft.record(ev.PanelLent(draft.at, HEAD_TABLE))


def lend_head_panel(draft: Draft, to_any: bool = False) -> bool:
    """Pass the head panel to the next table that owes an answer, or back to the head table.

    Unless `to_any`, a table on paper that has buttons of its own is passed over. So is a table that
    one press would decide, if the panel comes from a table on paper, where a press only picks.
    Returns False if the panel is at home and has nowhere to go.
    """
    current, kit = draft.night.this_round, draft.night.group.kit
    from_a_tie = current.lent_to != HEAD_TABLE and not current.table(current.lent_to).paper

    def needs_it(table: Table) -> bool:
        if table.state is TableState.TIED or table.asking:
            return to_any or from_a_tie
        undecided = table.paper and table.state is not TableState.DECIDED
        return undecided and (to_any or not kit.has_buttons(table.number))

    later = current.tables[current.lent_to :]
    turn = next((table.number for table in later if needs_it(table)), HEAD_TABLE)
    if turn == current.lent_to == HEAD_TABLE:
        return False
    draft.record(ev.PanelLent(draft.at, turn))
    return True


def take_back_end(draft: Draft) -> None:
    """Go on with a night that was ended early."""
    if draft.night.round and draft.night.round.cut_short:
        hold_again(draft)
    draft.record(ev.EndTakenBack(draft.at))
    for table in draft.night.this_round.tables if draft.night.in_play else ():
        ask_or_close(draft, table.number)  # entries may have been held or answered meanwhile
    renew_grace(draft)


def renew_grace(draft: Draft) -> None:
    night = draft.night
    if night.phase is Phase.CLOSING and any(it.table != THE_ROOM for it in timers(night)):
        draft.record(ev.GraceRenewed(draft.at))


def restart_quiet(draft: Draft, number: int) -> None:
    """Give a table its quiet seconds again, since its panel may only now have shown the bell."""
    night = draft.night
    if night.phase is Phase.CLOSING and any(timer.table == number for timer in timers(night)):
        draft.record(ev.QuietRestarted(draft.at, number))


def _count(draft: Draft) -> None:
    """Count the round, and work out the next seating.

    A round counts a second time if a table is unlocked. Arrivals, departures and swaps since it
    first counted are then applied again to the new seating.
    """
    current, players = draft.night.this_round, draft.night.playing_next
    seating = tuple(table.chairs for table in current.tables)
    if draft.night.rules.moves_after(current.number):
        seating = rotate(draft.night.rules, current.tables)
    draft.record(ev.RoundCounted(draft.at, seating))
    before = current.next_seating or seating  # the seating that people were last given
    if current.expected or len(before) != len(seating):
        seating = with_nobody_alone(refitted(seating, players, tables_for(len(players))))
    elif current.rotated:
        pairs = zip(everyone_in(current.rotated), everyone_in(before), strict=True)
        seating = exchanged(seating, dict(pairs))
    if seating != draft.night.next_seating:
        draft.record(ev.Reseated(draft.at, seating))


def _due_at(night: Night, table: Table) -> float | None:
    if night.left_open:
        return None
    if table.state is TableState.OPEN:
        return time_is_up_at(night) if table.number == HEAD_TABLE else None
    if table.claim or not needs_no_answer(night, table):
        return None
    has_no_last_roll = night.rules.after_bell is AfterBell.STOP or table.has_stopped
    if has_no_last_roll and not table.unlocked:
        return table.touched_at
    # Rounded so that 4.1 + 10 is due at 14.1, and not a hair after it.
    return round(table.touched_at + night.rules.grace_seconds, 6)
