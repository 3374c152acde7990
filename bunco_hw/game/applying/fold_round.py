"""Applies events to one round."""

from typing import assert_never

from msgspec.structs import replace

from bunco_hw.game import events as ev
from bunco_hw.game.party import HEAD_TABLE
from bunco_hw.game.round import Bell, Round
from bunco_hw.game.rules import Rules
from bunco_hw.game.table import Change, Entry, Table, TableState, in_its_place

_CHANGES_THE_SCORE = ev.Claimed | ev.ClaimCancelled | ev.EntryEvent | ev.TableTied | ev.TableDecided


def started(event: ev.RoundStarted, rules: Rules) -> Round:
    tables = (
        Table(
            number,
            chairs,
            len(event.seating) == 1,
            event.at,
            always_on_paper=number in event.paper or rules.results_only,
            panel_rolls=rules.electronic,
            stops_at=rules.goal if rules.stop_at_goal and number != HEAD_TABLE else None,
        )
        for number, chairs in enumerate(event.seating, 1)
    )
    return Round(event.number, event.target, event.at, tuple(tables))


def in_round(current: Round, event: ev.RoundEvent) -> Round:
    """Apply an event that is not one table's."""
    match event:
        case ev.BellRung():
            rang = current.table(event.table)
            bell = Bell(event.at, event.table, len(rang.entries), event.by)
            current = _all_tables(current, event.at, TableState.FINISHING)
            # The roll that rang the bell is its table's last, unless the table played on while that
            # entry was on its way.
            if event.by is ev.Ringer.ENTRY and rang.entries[-1].heard_at <= rang.entries[-1].at:
                rang = replace(current.table(event.table), roller=rang.entries[-1].seat)
                current = _with_table(current, rang)
            return replace(current, bell=bell)
        case ev.BellPassed():
            rang_at = current.bell.at if current.bell else event.at
            return replace(current, bell=Bell(rang_at, event.table, event.entries, ev.Ringer.ENTRY))
        case ev.Swapped():
            takers = {event.one: event.other, event.other: event.one}
            back = current.swaps and {current.swaps[-1].one, current.swaps[-1].other} == {*takers}
            swaps = current.swaps[:-1] if back else (*current.swaps, event)
            tables = (swapped(table, takers) for table in current.tables)
            return replace(current, tables=tuple(tables), swaps=swaps)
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
            current = _with_table(current, replace(current.table(current.lent_to), picked=()))
            return replace(
                current, lent_to=event.to, lent_before_to=current.lent_to, lent_at=event.at
            )
        case ev.RoundCounted():
            seating = event.next_seating
            current = replace(current, rotated=seating, next_seating=seating, expected={})
            first = current.counted_at if current.reopened else event.at
            on_loan = current.lent_to != HEAD_TABLE and current.table(current.lent_to).paper
            current = replace(current, counted_on_loan=on_loan)
            return replace(current, counted=True, counted_at=first, lent_to=HEAD_TABLE)
        case _:
            assert_never(event)


def at_table(current: Round, event: ev.PlayEvent) -> Round:
    """Apply an event at one table."""
    table = current.table(event.table)
    match event:
        case ev.Scored():
            current = replace(current, entries_made=current.entries_made + 1)
            table = _scored(table, event, current.entries_made)
            if event.held:
                current = _with_bell_moved(current, table, current.entries_made, by=1)
        case ev.Claimed():
            table = replace(table, claim=event.roll)
        case ev.ClaimCancelled():
            table = replace(table, claim=None)
        case ev.EntryTakenBack():
            table = replace(table, entries=table.entries[:-1])
        case ev.EntryRemoved():
            current = _with_bell_moved(current, table, event.entry, by=-1)
            index = _index(table, event.entry)
            table = replace(table, entries=table.entries[:index] + table.entries[index + 1 :])
        case ev.EntryMoved():
            entries, index = list(table.entries), _index(table, event.entry)
            entries[index] = replace(entries[index], seat=event.seat, player=event.player)
            table = replace(table, entries=tuple(entries))
        case ev.TableUnlocked():
            table = replace(_opened_again(table), unlocked=True, named=False)
            current = replace(current, counted=False, reopened=current.reopened or current.counted)
        case _:
            table = _with_result_or_link(table, event)
    if isinstance(event, _CHANGES_THE_SCORE):
        table = _with_change(table, event)
    return _with_table(current, replace(table, touched_at=max(table.touched_at, event.came_at)))


def _scored(table: Table, event: ev.Scored, serial: int) -> Table:
    what = event.seat, event.roll, event.points, event.player, event.faces, event.passes
    entry = Entry(event.at, serial, *what, event.sender, event.came_at, event.held)
    return replace(
        table,
        entries=in_its_place(table.entries, entry) if event.held else (*table.entries, entry),
        claim=table.claim if event.held else None,
        roller=event.seat if event.after_bell else table.roller,
        # A point shows that the table had a phone after all.
        put_on_paper=table.put_on_paper and not event.roll.kind.is_only_points,
    )


def _with_bell_moved(current: Round, table: Table, serial: int, by: int) -> Round:
    """Keep the bell at the same entry, when this one comes or goes among those before it."""
    bell = current.bell
    if bell and bell.table == table.number and _index(table, serial) < bell.entries:
        return replace(current, bell=replace(bell, entries=bell.entries + by))
    return current


def _with_change(table: Table, event: ev.TableEvent) -> Table:
    # Counting a held entry is the act of whoever answered, and not of the panel that made it.
    sender = None if isinstance(event, ev.Scored) and event.held else event.sender
    change = Change(sender, event.at, event.came_at, table.claim)
    others = [earlier for earlier in table.changes if earlier.sender != sender]
    return replace(table, changes=(*others, change), claims=_claims_after(table.claims, change))


def _claims_after(claims: tuple[Change, ...], change: Change) -> tuple[Change, ...]:
    if change.claim is (claims[-1].claim if claims else None):
        return claims
    # An entry of another kind closes a claim, which is at once opened again. It is the same claim,
    # and still belongs to the panel that made it.
    if len(claims) > 1 and claims[-1] == replace(change, claim=None):
        made = claims[-2]
        if made.claim is change.claim and made.sender != change.sender:
            return claims[:-1]
    return (*claims, change)


def _with_result_or_link(
    table: Table,
    event: ev.TableTied | ev.TableDecided | ev.WinnersPicked | ev.HeldAsked | ev.LinkEvent,
) -> Table:
    match event:
        case ev.TableTied() | ev.TableDecided():
            return replace(
                table,
                state=TableState.TIED if isinstance(event, ev.TableTied) else TableState.DECIDED,
                leaders=event.seats,
                named=isinstance(event, ev.TableDecided) and event.named,
                unlocked=False,
                asking=False,
                picked=(),
                roller=None,
                closed_at=event.at,
            )
        case ev.WinnersPicked():
            return replace(table, picked=event.seats)
        case ev.HeldAsked():
            table = replace(_opened_again(table), asking=True, unlocked=False, closed_at=event.at)
            return replace(table, named=bool(event.named), won_before=event.named)
        case ev.PhoneSeen():
            return replace(table, had_phone=True)
        case ev.PutOnPaper():
            return replace(table, put_on_paper=True)
        case ev.QuietRestarted():
            return table  # every event at a table restarts its quiet seconds
        case _:
            assert_never(event)


def _opened_again(table: Table) -> Table:
    if table.state is TableState.DECIDED:
        table = replace(table, won_before=table.leaders)
    return replace(table, state=TableState.FINISHING, leaders=(), picked=(), asking=False)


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
    """Every table in this state, with its entries and its claim, but with no result."""
    tables = (
        Table(
            table.number,
            table.chairs,
            table.single,
            max(table.touched_at, at),
            state,
            table.entries,
            table.claim,
            always_on_paper=table.always_on_paper,
            had_phone=table.had_phone,
            panel_rolls=table.panel_rolls,
            stops_at=table.stops_at,
            changes=table.changes,
            claims=table.claims,
        )
        for table in current.tables
    )
    return replace(current, tables=tuple(tables))
