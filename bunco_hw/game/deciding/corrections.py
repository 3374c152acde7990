"""The host's corrections to the record. They move standings and prizes, but no past seating."""

from typing import assert_never

from bunco_hw.game import actions
from bunco_hw.game import events as ev
from bunco_hw.game.deciding import closing
from bunco_hw.game.deciding.names import player_of
from bunco_hw.game.deciding.ruling import ActionRefusedError, Draft
from bunco_hw.game.dice import Roll
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import GHOST
from bunco_hw.game.reading.awards import awards
from bunco_hw.game.reading.words import effects
from bunco_hw.game.round import Round
from bunco_hw.game.table import Entry, Side, Table, TableState


def act(draft: Draft, action: actions.CorrectionAction) -> None:
    night = draft.night
    match action:
        case actions.CorrectWinner():
            _winner(draft, action)
        case actions.CorrectBunco():
            _move_triple(draft, action)
        case actions.AddTriple():
            played, player = _round(night, action.round), player_of(night, action.player)
            _table_of(night, played, player)
            if action.roll.kind.total is None:
                raise ActionRefusedError(f"a {action.roll.kind.name} cannot be added")
            hers = len(_triples(played, player, action.roll, None))
            if action.total is not None and action.total > hers + 1:
                raise ActionRefusedError("that player's triples have just changed; look again")
            if action.total in (None, hers + 1):
                draft.record(ev.TripleAdded(draft.at, played.number, player, action.roll))
        case actions.RemoveTriple():
            _remove_triple(draft, action)
        case actions.CorrectSwap():
            _swap(draft, action)
        case actions.SettlePrize():
            _settle(draft, action)
        case actions.UndoCorrection():
            _undo(draft, action.number)
            follow_scores(draft, night)
        case _:
            assert_never(action)
    draft.said = effects(night, draft.night)


def follow_entries(draft: Draft, before: Table) -> None:
    """Undo the host's corrections that no longer apply, now that a table has changed its entries.

    For example, a Bunco that the host moved to another player has been taken back at the table.
    """
    current = draft.night.this_round
    now = current.table(before.number)
    entries = now.entries
    gone = {entry.serial for entry in set(before.entries) - set(entries)}

    def overtaken(made: ev.Correction) -> bool:
        if isinstance(made, ev.BuncoCorrected | ev.TripleRemoved):
            return made.round == current.number and made.entry in gone
        if isinstance(made, ev.WinnerCorrected):
            here = (made.round, made.table) == (current.number, before.number)
            named_again = now.leaders not in (before.leaders, ())
            return here and (
                entries != before.entries or (named_again and (before.paper or now.named))
            )
        return False

    draft.undo_corrections(overtaken)


def follow_scores(draft: Draft, before: Night) -> None:
    """Move a table's win if a correction has changed who leads there. A tie leaves it alone."""
    for was, played in zip(before.rounds, draft.night.rounds, strict=True):
        if was.corrections == played.corrections or not draft.night.players:
            continue
        for table in played.tables:
            leading = closing.leading_sides(played, table)
            by_score = table.state is TableState.DECIDED and not (table.named or table.paper)
            if by_score and len(leading) == 1 and leading != closing.leading_sides(was, table):
                _give_win(draft, played, table, leading[0])


def _give_win(draft: Draft, played: Round, table: Table, side: Side) -> None:
    here = played.number, table.number
    if sorted(table.players(side)) == played.winners(table):
        return
    if side == table.leaders:
        draft.undo_corrections(
            lambda made: isinstance(made, ev.WinnerCorrected) and (made.round, made.table) == here
        )
    else:
        draft.record(ev.WinnerCorrected(draft.at, *here, table.players(side)))


def _winner(draft: Draft, action: actions.CorrectWinner) -> None:
    night = draft.night
    played, winner = _round(night, action.round), player_of(night, action.winner)
    table = _table_of(night, played, winner)
    if not played.counted:
        raise ActionRefusedError(f"round {played.number} has no result yet")
    if winner in played.winners(table):
        raise ActionRefusedError(f"{night.name(winner)} has the win in that round already")
    side = next(side for side in table.sides if winner in map(table.player, side))
    draft.record(ev.WinnerCorrected(draft.at, played.number, table.number, table.players(side)))


def _move_triple(draft: Draft, action: actions.CorrectBunco) -> None:
    night, played = draft.night, _round(draft.night, action.round)
    # With ghost_credit = "nobody", a Bunco can be the ghost's own.
    is_the_ghosts = str(action.credited).lower() == "ghost"
    credited = GHOST if is_the_ghosts else player_of(night, action.credited)
    roller = player_of(night, action.roller)
    table = _table_of(night, played, credited or roller)
    here = {entry.serial for entry in table.entries}
    hers = [e for e in _triples(played, credited, Roll.BUNCO, action.entry) if e.serial in here]
    if not hers:
        name = night.name(credited) if credited else "the ghost"
        raise ActionRefusedError(f"{name} has no Bunco in round {played.number}")
    if roller == credited or _table_of(night, played, roller) is not table:
        raise ActionRefusedError(f"the roller must be another player at table {table.number}")
    serial, roll = hers[-1].serial, hers[-1].roll
    draft.record(ev.BuncoCorrected(draft.at, played.number, serial, roller, credited, roll))


def _remove_triple(draft: Draft, action: actions.RemoveTriple) -> None:
    night = draft.night
    played, player = _round(night, action.round), player_of(night, action.player)
    if not (hers := _triples(played, player, action.roll, action.entry)):
        kind = action.roll.kind.name
        raise ActionRefusedError(f"{night.name(player)} has no {kind} in round {played.number}")
    last = hers[-1]
    if last.serial:
        draft.record(ev.TripleRemoved(draft.at, played.number, last.serial, player, last.roll))
    else:
        take_back_added(draft, played.number, last)


def take_back_added(draft: Draft, round_number: int, triple: Entry) -> None:
    """Take back a triple that has no serial, by undoing the correction that added it."""
    if triple.held:
        raise ActionRefusedError("that was sent late and counted; undo that correction instead")
    added = ev.TripleAdded(triple.at, round_number, triple.player, triple.roll)
    number = max(number for number, made in draft.night.standing_corrections if made == added)
    draft.record(ev.CorrectionUndone(draft.at, number))


def _triples(played: Round, player: int, roll: Roll, serial: int | None) -> list[Entry]:
    """A player's triple with this serial or, with no serial, all that add to `roll`'s total."""
    hers = [entry for entry in played.triples if entry.player == player]
    if serial:
        return [entry for entry in hers if entry.serial == serial]
    return [entry for entry in hers if entry.roll.kind.total is roll.kind.total]


def _swap(draft: Draft, action: actions.CorrectSwap) -> None:
    night, played = draft.night, _round(draft.night, action.round)
    one, other = player_of(night, action.one), player_of(night, action.other)
    if one == other:
        raise ActionRefusedError("those are the same player")
    if not {one, other} & played.tallies.keys():
        raise ActionRefusedError(f"neither played in round {played.number}")
    draft.record(ev.SwapCorrected(draft.at, played.number, night.rounds_started, one, other))


def _settle(draft: Draft, action: actions.SettlePrize) -> None:
    night = draft.night
    winner = player_of(night, action.winner)
    if night.phase is not Phase.FINISHED:
        raise ActionRefusedError("prizes are settled once the night is finished")
    for prize, place, *_ in awards(night).of(winner):
        if prize.is_called(action.prize) and len(place.players) > 1:
            settled = prize.key, winner, place.players, night.rounds_started
            return draft.record(ev.PrizeSettled(draft.at, *settled))
    raise ActionRefusedError(f"{night.name(winner)} is not tied for that prize")


def _undo(draft: Draft, number: int | None) -> None:
    standing = dict(draft.night.standing_corrections)
    if not standing or number not in (None, *standing):
        raise ActionRefusedError("there is no such correction to undo")
    number = number or max(standing)
    swaps = {n: {s.one, s.other} for n, s in standing.items() if isinstance(s, ev.SwapCorrected)}
    for later, pair in swaps.items():
        if later > number and pair & swaps.get(number, set()):
            raise ActionRefusedError(
                f"undo correction {later} first, which swaps one of them again"
            )
    if isinstance(change := standing[number], ev.PrizesCorrected):
        last = max(n for n, made in standing.items() if isinstance(made, ev.PrizesCorrected))
        if last > number:
            raise ActionRefusedError(f"undo correction {last} first, which changes them again")
        if change.now != draft.night.rules.prize_rules:
            raise ActionRefusedError("the prizes have changed since; use the Prizes page")
    draft.record(ev.CorrectionUndone(draft.at, number))


def _round(night: Night, number: int) -> Round:
    if not 1 <= number <= night.rounds_started:
        raise ActionRefusedError(f"round {number} has not been played")
    return night.rounds[number - 1]


def _table_of(night: Night, played: Round, player: int) -> Table:
    for table in played.tables:
        if player in table.chairs:
            return table
    raise ActionRefusedError(f"{night.name(player)} did not play in round {played.number}")
