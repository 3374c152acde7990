"""Points and triples: what a table takes, and what an entry leads to."""

from enum import Enum, auto

from bunco_hw.game import dice
from bunco_hw.game import events as ev
from bunco_hw.game.deciding import closing, stopping
from bunco_hw.game.deciding.ruling import Draft, Refusal
from bunco_hw.game.dice import Roll
from bunco_hw.game.inputs import Button, Press, Tap
from bunco_hw.game.night import Entry, Night, Table, TableState
from bunco_hw.game.party import GHOST, partner_of
from bunco_hw.game.rules import AfterBell, GhostCredit, Rules
from bunco_hw.game.taps import Enter


class Accepts(Enum):
    """What a table will accept."""

    ANYTHING = auto()
    LAST_ENTRIES = auto()  # whatever `after_bell` allows
    ROLL_OFF = auto()
    NOTHING = auto()


def accepts(night: Night, table: Table, at: float) -> Accepts:
    bell = night.this_round.bell
    if table.closed:
        return Accepts.ROLL_OFF if table.state is TableState.TIED else Accepts.NOTHING
    # A press that was made before the bell is ordinary play, however late it arrives.
    if bell is None or at < bell.at or table.unlocked:
        return Accepts.ANYTHING
    if night.rules.after_bell is AfterBell.STOP and not table.claim:
        return Accepts.NOTHING
    return Accepts.LAST_ENTRIES


def press(draft: Draft, table: Table, press: Press) -> Refusal | None:
    rules, seat = draft.night.rules, press.button.seat
    if seat and rules.results_only and not table.claim:
        return name_winner(draft, table, seat)
    if seat:
        return enter(draft, table, Enter(seat, table.claim or Roll.POINT), press)
    accepting = accepts(draft.night, table, press.at)
    if accepting is Accepts.NOTHING:
        return Refusal.CLOSED if rules.electronic else Refusal.LOCKED
    return _claim(draft, table, accepting, press.button)


def enter(draft: Draft, table: Table, entry: Enter, given: Press | Tap) -> Refusal | None:
    """Score a seat's roll. An open claim of the same kind is answered; any other stays open."""
    rules, target, seat = draft.night.rules, draft.night.this_round.target, entry.seat
    accepting = accepts(draft.night, table, given.at)
    if accepting is Accepts.NOTHING:
        return Refusal.CLOSED if rules.electronic else Refusal.LOCKED
    if refusal := _wrong_seat(rules, table, accepting, seat):
        return refusal

    if not rules.electronic:
        roll, faces = entry.roll, None
        points = _points(rules, entry)
    elif faces := given.faces:
        roll, points = dice.judge(rules, target, faces)
    else:
        return Refusal.NO_FACES
    after_bell, passes = accepting is Accepts.LAST_ENTRIES, roll.kind.passes_dice(rules)
    player, phone = credited(rules, table, seat), given.phone if isinstance(given, Tap) else None
    scored = ev.Scored(
        draft.at, table.number, seat, roll, points, player, after_bell, faces, passes, phone
    )
    draft.record(scored)
    unanswered = table.claim if table.claim is not roll else None
    if unanswered:
        draft.record(ev.Claimed(draft.at, table.number, unanswered))

    rings = stopping.ring_if_due(draft, table.number, given.arrived_at or draft.at)
    if rules.results_only or unanswered:  # the table has still to say who won, or who rolled
        return None
    if accepting is Accepts.ROLL_OFF or ((rings or after_bell) and _was_last(rules, table, scored)):
        closing.close(draft, table.number)
    return None


def is_like(rules: Rules, made: Entry, entry: Enter) -> bool:
    return (made.seat, made.roll, made.points) == (entry.seat, entry.roll, _points(rules, entry))


def _points(rules: Rules, entry: Enter) -> int:
    return 2 if entry.two and entry.roll is Roll.POINT else entry.roll.kind.points(rules)


def takes_whole_roll(rules: Rules, table: Table, accepting: Accepts) -> bool:
    """Whether a triple or two points can still be entered.

    They cannot once a point of the one roll allowed after the bell has been entered, since that
    roll can then be worth only one more point.
    """
    one_roll = accepting is Accepts.LAST_ENTRIES and rules.after_bell is AfterBell.FINISH_ROLL
    return not (one_roll and table.roller)


def name_winner(draft: Draft, table: Table, seat: int) -> Refusal | None:
    """Give the win to this seat's side, at a table that adds up its own points aloud."""
    bell = draft.night.this_round.bell
    if bell is None or draft.at < bell.at:
        return Refusal.NO_POINTS
    if table.state is TableState.DECIDED:
        return Refusal.LOCKED
    if not table.plays(seat):
        return Refusal.NO_PLAYER
    closing.judge(draft, table.number, [side for side in table.sides if seat in side])
    return None


def _claim(draft: Draft, table: Table, accepting: Accepts, button: Button) -> Refusal | None:
    rules = draft.night.rules
    if rules.electronic:
        return Refusal.NO_CLAIMS
    if not takes_whole_roll(rules, table, accepting):
        return Refusal.LAST_ROLL
    roll = Roll.BUNCO
    if button is Button.MINI:
        steps = dice.mini_steps(rules, draft.night.this_round.target)
        roll = steps[(steps.index(table.claim) + 1) % len(steps) if table.claim in steps else 0]
    draft.record(ev.Claimed(draft.at, table.number, roll))
    return None


def _wrong_seat(rules: Rules, table: Table, accepting: Accepts, seat: int) -> Refusal | None:
    if not table.plays(seat):
        return Refusal.NO_PLAYER
    if accepting is Accepts.ROLL_OFF and seat not in table.leaders:
        return Refusal.NOT_TIED
    if rules.electronic:
        return None if seat == table.turn else Refusal.OUT_OF_TURN
    one_roller = accepting is Accepts.LAST_ENTRIES and rules.after_bell is not AfterBell.ANY_SEAT
    if one_roller and table.roller not in (None, seat):
        return Refusal.LAST_ROLL
    return None


def _was_last(rules: Rules, before: Table, scored: ev.Scored) -> bool:
    """Whether an entry at or after the bell is all that its table is allowed."""
    match rules.after_bell:
        case AfterBell.FINISH_ROLL:  # one roll is a triple, or at most two taps
            one_tap = scored.roll is Roll.POINT and scored.points == 1 and not rules.electronic
            return not one_tap or before.roller == scored.seat
        case AfterBell.FINISH_TURN:
            return rules.electronic and scored.passes
        case AfterBell.ANY_SEAT:
            return False
        case AfterBell.STOP:
            return True


def credited(rules: Rules, table: Table, seat: int) -> int:
    player = table.player(seat)
    if player == GHOST and rules.ghost_credit is GhostCredit.PARTNER:
        return table.player(partner_of(seat))
    return player
