"""Points and triples: what a table takes, and what an entry leads to."""

from enum import Enum, auto

from msgspec.structs import replace

from bunco_hw.game import dice
from bunco_hw.game import events as ev
from bunco_hw.game.deciding import closing, stopping
from bunco_hw.game.deciding.ruling import Draft, Refusal
from bunco_hw.game.dice import Roll
from bunco_hw.game.inputs import Button, Press, Tap
from bunco_hw.game.night import Night
from bunco_hw.game.party import GHOST, partner_of
from bunco_hw.game.round import Round
from bunco_hw.game.rules import AfterBell, GhostCredit, Rules
from bunco_hw.game.table import Entry, Table, TableState
from bunco_hw.game.taps import Enter, Give, TakeBack


class Accepts(Enum):
    """What a table will accept."""

    ANYTHING = auto()
    LAST_ENTRIES = auto()  # whatever `after_bell` allows
    ROLL_OFF = auto()
    NOTHING = auto()


def accepts(night: Night, table: Table, at: float) -> Accepts:
    bell = night.this_round.bell
    if table.closed or table.asking:
        return Accepts.ROLL_OFF if table.state is TableState.TIED else Accepts.NOTHING
    # A press that was made before the bell is ordinary play, however late it arrives.
    if bell is None or at < bell.at or table.unlocked:
        return Accepts.ANYTHING
    # A table on paper reports after the bell whatever triples it rolled before it.
    if table.paper:
        return Accepts.ANYTHING
    if night.rules.after_bell is AfterBell.STOP and not table.claim:
        return Accepts.NOTHING
    return Accepts.LAST_ENTRIES


def takes_points(night: Night, table: Table, at: float) -> bool:
    """Whether a point that was made at this time can be entered.

    A table that was put on paper at the bell may have had a phone with no link, whose points count.
    """
    bell = night.this_round.bell
    return not table.paper or (table.put_on_paper and bell is not None and at < bell.at)


def press(draft: Draft, table: Table, press: Press) -> Refusal | None:
    seat = press.button.seat
    if seat and not table.claim and not takes_points(draft.night, table, press.at):
        return name_winner(draft, table, seat)
    if seat:
        return enter(draft, table, Enter(seat, table.claim or Roll.POINT), press)
    accepting = accepts(draft.night, table, press.at)
    if accepting is Accepts.NOTHING:
        return Refusal.CLOSED if table.electronic else Refusal.LOCKED
    return _claim(draft, table, accepting, press.button)


def enter(draft: Draft, table: Table, entry: Enter, given: Press | Tap) -> Refusal | None:
    """Score a seat's roll. An open claim of the same kind is answered; any other stays open."""
    rules, target, seat = draft.night.rules, draft.night.this_round.target, entry.seat
    accepting = accepts(draft.night, table, given.at)
    if accepting is Accepts.NOTHING:
        return Refusal.CLOSED if table.electronic else Refusal.LOCKED
    if table.has_stopped:
        return Refusal.AT_GOAL
    if refusal := _wrong_seat(rules, table, accepting, seat):
        return refusal

    if not table.electronic:
        roll, faces = entry.roll, None
        points = points_of(rules, entry)
    elif faces := given.faces:
        roll, points = dice.judge(rules, target, faces)
    else:
        return Refusal.NO_FACES
    after_bell, passes = accepting is Accepts.LAST_ENTRIES, roll.kind.passes_dice(rules)
    player = credited(rules, table, seat)
    scored = ev.Scored(
        draft.at, table.number, seat, roll, points, player, after_bell, faces, passes
    )
    draft.record(scored)
    unanswered = table.claim if table.claim is not roll else None
    if unanswered:
        draft.record(ev.Claimed(draft.at, table.number, unanswered))

    rings = stopping.ring_if_due(draft, table.number, given.arrived_at or draft.at)
    if draft.night.this_round.table(table.number).paper or unanswered:
        return None  # the table has still to say who won, or who rolled
    if rings and given.late:
        return None  # it played on until the bell really rang, so more entries may follow this one
    if accepting is Accepts.ROLL_OFF or (
        (rings or after_bell) and _was_last(rules, target, table, scored)
    ):
        closing.close(draft, table.number)
    return None


def add(draft: Draft, number: int, seat: int, roll: Roll, points: int, held: int = 0) -> None:
    """Score an entry that a person has vouched for, whatever the table would accept by itself.

    `held` is its number, if it was held. If not, it answers an open claim of its own kind.
    """
    rules, table = draft.night.rules, draft.night.this_round.table(number)
    player, passes = credited(rules, table, seat), roll.kind.passes_dice(rules)
    scored = ev.Scored(draft.at, number, seat, roll, points, player, False, None, passes)
    if held:
        made = draft.night.held[held - 1]
        scored = replace(scored, at=made.at, sender=made.sender, heard_at=draft.at, held=held)
    draft.record(scored)
    if not held and table.claim and table.claim is not roll:
        draft.record(ev.Claimed(draft.at, number, table.claim))


def entry_meant(rules: Rules, played: Round, tap: Tap, means: TakeBack | Give) -> Entry | None:
    """The entry that a tap is about, found as `TakeBack` describes. None if it has gone."""
    entries, of_this_round = played.table(tap.table).entries, tap.round == played.number
    if means.like is None:
        return next((it for it in entries if it.serial == means.entry and of_this_round), None)
    heard_of = means.entry if of_this_round else 0
    own = (it for it in reversed(entries) if it.sender == tap.sender and it.serial > heard_of)
    return next((entry for entry in own if is_like(rules, entry, means.like)), None)


def is_like(rules: Rules, made: Entry | ev.EntryHeld, entry: Enter) -> bool:
    return (made.seat, made.roll, made.points) == (entry.seat, entry.roll, points_of(rules, entry))


def points_of(rules: Rules, entry: Enter) -> int:
    return 2 if entry.two and entry.roll is Roll.POINT else entry.roll.kind.points(rules)


def takes_whole_roll(rules: Rules, table: Table, accepting: Accepts) -> bool:
    """Whether a triple or two points can still be entered.

    They cannot once a point of the one roll allowed after the bell has been entered, since that
    roll can then be worth only one more point.
    """
    one_roll = accepting is Accepts.LAST_ENTRIES and rules.after_bell is AfterBell.FINISH_ROLL
    return not (one_roll and table.roller)


def name_winner(draft: Draft, table: Table, seat: int) -> Refusal | None:
    """Give a paper table's win to this seat's side. The head panel, on loan, only picks it."""
    bell = draft.night.this_round.bell
    if bell is None or draft.at < bell.at:
        return Refusal.NO_POINTS
    if table.state is TableState.DECIDED:
        return Refusal.LOCKED
    if not table.plays(seat):
        return Refusal.NO_PLAYER
    if draft.on_loan:
        draft.record(ev.WinnersPicked(draft.at, table.number, table.side_of(seat)))
    else:
        closing.name_winners(draft, table.number, table.side_of(seat))
    return None


def _claim(draft: Draft, table: Table, accepting: Accepts, button: Button) -> Refusal | None:
    rules = draft.night.rules
    if table.electronic:
        return Refusal.NO_CLAIMS
    if table.has_stopped:
        return Refusal.AT_GOAL
    if not takes_whole_roll(rules, table, accepting):
        return Refusal.LAST_ROLL
    paper = not takes_points(draft.night, table, draft.at)
    steps = dice.mini_steps(rules, draft.night.this_round.target, paper)
    roll = claimed_by(button, table.claim, steps)
    draft.record(ev.Claimed(draft.at, table.number, roll))
    return None


def claimed_by(button: Button, claim: Roll | None, steps: list[Roll]) -> Roll:
    """What a press of mini or bunco claims. Each press of mini steps on from the open claim."""
    if button is Button.BUNCO:
        return Roll.BUNCO
    return steps[(steps.index(claim) + 1) % len(steps) if claim in steps else 0]


def _wrong_seat(rules: Rules, table: Table, accepting: Accepts, seat: int) -> Refusal | None:
    if not table.plays(seat):
        return Refusal.NO_PLAYER
    if accepting is Accepts.ROLL_OFF and seat not in table.leaders:
        return Refusal.NOT_TIED
    if table.electronic:
        return None if seat == table.turn else Refusal.OUT_OF_TURN
    one_roller = accepting is Accepts.LAST_ENTRIES and rules.after_bell is not AfterBell.ANY_SEAT
    if one_roller and table.roller not in (None, seat):
        return Refusal.LAST_ROLL
    return None


def _was_last(rules: Rules, target: int, before: Table, scored: ev.Scored) -> bool:
    """Whether an entry at or after the bell is all that its table is allowed."""
    match rules.after_bell:
        case AfterBell.FINISH_ROLL:  # one roll is a triple, or at most two taps
            one_tap = scored.roll is Roll.POINT and scored.points == 1 and not before.electronic
            may_be_two = one_tap and 2 in dice.plain_points(rules, target)
            return not may_be_two or before.roller == scored.seat
        case AfterBell.FINISH_TURN:
            return before.electronic and scored.passes
        case AfterBell.ANY_SEAT:
            return False
        case AfterBell.STOP:
            return True


def credited(rules: Rules, table: Table, seat: int) -> int:
    player = table.player(seat)
    if player == GHOST and rules.ghost_credit is GhostCredit.PARTNER:
        return table.player(partner_of(seat))
    return player
