"""Applies events to one round."""

from typing import assert_never

from msgspec.structs import replace

from bunco_hw.game import events as ev
from bunco_hw.game.night import Bell, Entry, Round, Table, TableState
from bunco_hw.game.party import HEAD_TABLE


def started(event: ev.RoundStarted) -> Round:
    single = len(event.seating) == 1
    tables = (Table(n, chairs, single, event.at) for n, chairs in enumerate(event.seating, 1))
    return Round(event.number, event.target, event.at, tuple(tables))


def in_round(current: Round, event: ev.RoundEvent) -> Round:
    """Apply an event that is not one table's."""
    match event:
        case ev.BellRung():
            rang = current.table(event.table)
            bell = Bell(event.at, event.table, len(rang.entries), event.by)
            current = _all_tables(current, event.at, TableState.FINISHING)
            if event.by is ev.Ringer.ENTRY:
                rang = replace(current.table(event.table), roller=rang.entries[-1].seat)
                current = _with_table(current, rang)
            return replace(current, bell=bell)
        case ev.BellPassed():
            rang_at = current.bell.at if current.bell else event.at
            return replace(current, bell=Bell(rang_at, event.table, event.entries, ev.Ringer.ENTRY))
        case ev.Swapped():
            takers = {event.one: event.other, event.other: event.one}
            return replace(current, tables=tuple(swapped(t, takers) for t in current.tables))
        case ev.Joined():
            return _joined(current, event)
        case ev.CameOrWent():
            return replace(current, expected=current.expected | {event.player: event.plays})
        case ev.RoundResumed():
            current = _all_tables(current, event.at, TableState.OPEN)
            return replace(current, bell=None, counted=False, reopened=False, lent_to=HEAD_TABLE)
        case ev.GraceRenewed():
            tables = (t if t.closed else replace(t, touched_at=event.at) for t in current.tables)
            return replace(current, tables=tuple(tables))
        case ev.PanelLent():
            return replace(current, lent_to=event.to, lent_before_to=current.lent_to)
        case ev.RoundCounted():
            seating = event.next_seating
            current = replace(current, rotated=seating, next_seating=seating, expected={})
            first = current.counted_at if current.reopened else event.at
            return replace(current, counted=True, counted_at=first, lent_to=HEAD_TABLE)
        case _:
            assert_never(event)


def at_table(current: Round, event: ev.PlayEvent) -> Round:
    """Apply an event at one table."""
    table = current.table(event.table)
    match event:
        case ev.Scored():
            serial = current.entries_made + 1
            entry = Entry(
                event.at,
                serial,
                event.seat,
                event.roll,
                event.points,
                event.player,
                event.faces,
                event.passes,
                event.phone,
            )
            roller = event.seat if event.after_bell else table.roller
            table = replace(table, entries=(*table.entries, entry), claim=None, roller=roller)
            current = replace(current, entries_made=serial)
        case ev.Claimed():
            table = replace(table, claim=event.roll)
        case ev.ClaimCancelled():
            table = replace(table, claim=None)
        case ev.EntryTakenBack():
            table = replace(table, entries=table.entries[:-1])
        case ev.EntryRemoved():
            index = _index(table, event.entry)
            table = replace(table, entries=table.entries[:index] + table.entries[index + 1 :])
            if (bell := current.bell) and bell.table == table.number and index < bell.entries:
                current = replace(current, bell=replace(bell, entries=bell.entries - 1))
        case ev.EntryMoved():
            entries, index = list(table.entries), _index(table, event.entry)
            entries[index] = replace(entries[index], seat=event.seat, player=event.player)
            table = replace(table, entries=tuple(entries))
        case ev.TableUnlocked():
            if table.state is TableState.DECIDED:
                table = replace(table, won_before=table.leaders)
            table = replace(table, state=TableState.FINISHING, unlocked=True, leaders=())
            current = replace(current, counted=False, reopened=current.reopened or current.counted)
        case ev.TableTied() | ev.TableDecided():
            state = TableState.TIED if isinstance(event, ev.TableTied) else TableState.DECIDED
            table = replace(
                table,
                state=state,
                leaders=event.seats,
                unlocked=False,
                roller=None,
                closed_at=event.at,
            )
        case _:
            assert_never(event)
    return _with_table(current, replace(table, touched_at=max(table.touched_at, event.at)))


def touched(current: Round, number: int, at: float) -> Round:
    """Note the time of a press at a table. A table added since this round is ignored."""
    if number > len(current.tables):
        return current
    return _with_table(current, replace(current.table(number), touched_at=at))


def swapped(table: Table, takers: dict[int, int]) -> Table:
    entries = (replace(e, player=takers.get(e.player, e.player)) for e in table.entries)
    chairs = (takers.get(chair, chair) for chair in table.chairs)
    return replace(table, chairs=tuple(chairs), entries=tuple(entries))


def _joined(current: Round, event: ev.Joined) -> Round:
    """Put a player in a ghost's chair, and credit her with the entries made from that seat.

    A player who left earlier may have a ghost keeping her old chair. She no longer needs that
    ghost, so the ghost that she replaces takes over the old chair.
    """
    player, ghost = event.player, current.table(event.table).chairs[event.seat - 1]
    takers = {-player: ghost, ghost: player}
    tables = tuple(swapped(table, takers) for table in current.tables)
    table = tables[event.table - 1]
    entries = (replace(e, player=player) if e.seat == event.seat else e for e in table.entries)
    current = replace(current, tables=tables, expected=current.expected | {player: True})
    return _with_table(current, replace(table, entries=tuple(entries)))


def _index(table: Table, serial: int) -> int:
    return [entry.serial for entry in table.entries].index(serial)


def _with_table(current: Round, table: Table) -> Round:
    tables = list(current.tables)
    tables[table.number - 1] = table
    return replace(current, tables=tuple(tables))


def _all_tables(current: Round, at: float, state: TableState) -> Round:
    tables = (
        Table(t.number, t.chairs, t.single, max(t.touched_at, at), state, t.entries, t.claim)
        for t in current.tables
    )
    return replace(current, tables=tuple(tables))
