"""After the bell: when a table closes, who won it, and when the round counts."""

from collections.abc import Iterable

from bunco_hw.game import events as ev
from bunco_hw.game.deciding.ruling import Draft
from bunco_hw.game.deciding.stopping import time_is_up_at
from bunco_hw.game.inputs import HeardFrom, Press, Tap
from bunco_hw.game.night import Night, Phase, Round, Side, Table, TableState
from bunco_hw.game.party import HEAD_TABLE, everyone_in
from bunco_hw.game.rules import AfterBell
from bunco_hw.game.seating import exchanged, refitted, rotate, tables_for


def timers(night: Night) -> list[HeardFrom]:
    """The inputs that would close each finishing table, or ring a timed round's bell."""
    if not night.in_play:
        return []
    tables = night.this_round.tables[: 1 if night.phase is Phase.PLAYING else None]
    due = ((_due_at(night, table), table.number) for table in tables)
    return [HeardFrom(at, number) for at, number in due if at is not None]


def is_due(night: Night, heard: HeardFrom) -> bool:
    if not night.in_play or heard.table > night.table_count:
        return False
    due = _due_at(night, night.this_round.table(heard.table))
    return due is not None and due <= heard.at


def expire(draft: Draft, number: int) -> None:
    """Ring a timed round's bell or close a table, for a timer that `is_due`."""
    if draft.night.phase is Phase.PLAYING:
        draft.record(ev.BellRung(draft.at, HEAD_TABLE, ev.Ringer.CLOCK))
    else:
        close(draft, number)


def is_too_late(current: Round, table: Table, given: Press | Tap) -> bool:
    """Whether a press was made before its table closed or its round began, but arrived after.

    A table with no link does not know that the host has closed it, and may play on. Those
    presses must not change its result.
    """
    if table.closed:
        return min(given.at, given.knew_of or given.at) < table.closed_at
    return given.at < current.started_at


def close_now(draft: Draft, tables: Iterable[Table]) -> None:
    """Cancel these tables' open claims, and close those that are finishing."""
    for table in tables:
        if table.claim:
            draft.record(ev.ClaimCancelled(draft.at, table.number))
        if table.state is TableState.FINISHING:
            close(draft, table.number)


def count_again(draft: Draft) -> None:
    """Close the unlocked tables of a round that had counted. A tie goes to the earlier winners."""
    for table in draft.night.this_round.tables:
        if table.claim:
            draft.record(ev.ClaimCancelled(draft.at, table.number))
        if table.state is not TableState.DECIDED:
            leading = [] if draft.night.rules.results_only else _leading(table)
            judge(draft, table.number, leading if len(leading) == 1 else [table.won_before])


def close(draft: Draft, number: int) -> None:
    """Judge a table on its present score."""
    judge(draft, number, _leading(draft.night.this_round.table(number)))


def _leading(table: Table) -> list[Side]:
    top = max(table.scores)
    leading = [
        side
        for side, score in zip(table.sides, table.scores, strict=True)
        if score == top and table.plays(side[0])
    ]
    return leading[:1] if max(table.chairs) < 0 else leading  # four ghosts cannot roll off


def judge(draft: Draft, number: int, leading: list[Side]) -> None:
    """Record a table's winning side, or a tie. Once every table has a winner, count the round."""
    verdict = ev.TableDecided if len(leading) == 1 else ev.TableTied
    draft.record(verdict(draft.at, number, tuple(sorted(s for side in leading for s in side))))
    tables = draft.night.this_round.tables
    if all(table.state is TableState.DECIDED for table in tables):
        _count(draft)
    elif draft.night.this_round.lent_to == number != HEAD_TABLE and len(leading) == 1:
        if draft.on_loan:
            lend_head_panel(draft)
        else:
            # The table used its own panel. The head panel goes home rather than to another tied
            # table, because the head table may not have noticed that this one is done.
            draft.record(ev.PanelLent(draft.at, HEAD_TABLE))


def lend_head_panel(draft: Draft) -> bool:
    """Lend the head panel to the next tied table, or return it. False if neither is called for."""
    current = draft.night.this_round
    tied = [table.number for table in current.tables if table.state is TableState.TIED]
    turn = next(
        (number for number in tied if number > current.lent_to), min(tied, default=HEAD_TABLE)
    )
    if turn == current.lent_to == HEAD_TABLE:
        return False
    draft.record(ev.PanelLent(draft.at, turn))
    return True


def renew_grace(draft: Draft) -> None:
    if draft.night.phase is Phase.CLOSING and timers(draft.night):
        draft.record(ev.GraceRenewed(draft.at))


def _count(draft: Draft) -> None:
    """Count the round, and work out the next seating.

    A round counts a second time if a table is unlocked. Arrivals, departures and swaps since it
    first counted are then applied again to the new seating.
    """
    current, players = draft.night.this_round, draft.night.playing_next
    seating = rotate(draft.night.rules, current.tables)
    draft.record(ev.RoundCounted(draft.at, seating))
    before = current.next_seating or seating  # the seating that people were last given
    if current.expected or len(before) != len(seating):
        seating = refitted(seating, players, tables_for(len(players)))
    elif current.rotated:
        pairs = zip(everyone_in(current.rotated), everyone_in(before), strict=True)
        seating = exchanged(seating, dict(pairs))
    if seating != draft.night.next_seating:
        draft.record(ev.Reseated(draft.at, seating))


def _due_at(night: Night, table: Table) -> float | None:
    if table.state is TableState.OPEN:
        return time_is_up_at(night) if table.number == HEAD_TABLE else None
    if table.state is not TableState.FINISHING or table.claim or night.rules.results_only:
        return None
    if night.rules.after_bell is AfterBell.STOP and not table.unlocked:
        return table.touched_at
    # Rounded so that 4.1 + 10 is due at 14.1, and not a hair after it.
    return round(table.touched_at + night.rules.grace_seconds, 6)
