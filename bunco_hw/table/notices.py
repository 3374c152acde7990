"""The brief views: the answer to a press, a ring made visible, and what a hold would do."""

from typing import assert_never

from bunco_hw.game import events as ev
from bunco_hw.game.deciding.asking import not_checked_in
from bunco_hw.game.deciding.decide import decide
from bunco_hw.game.deciding.ruling import Refusal, Ruling
from bunco_hw.game.inputs import Button, Gesture, Press
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import HEAD_TABLE, Seating, everyone_in
from bunco_hw.table import views
from bunco_hw.table.gestures import Hold, acts_on_release, opens_menu, starts_self_test
from bunco_hw.table.night_views import NightViews, triples
from bunco_hw.table.sounds import Cue, Ring
from bunco_hw.table.views import Effect, Notice

LATE_POINT_TIME = 3.0  # a seat tap this soon after a round counts was probably meant as a point

_EFFECTS = {
    ev.RoundStarted: Effect.START,
    ev.BellRung: Effect.STOP,
    ev.TableDecided: Effect.CLOSE,
    ev.TableTied: Effect.CLOSE,
    ev.HeldAsked: Effect.CLOSE,
    ev.WentOn: Effect.GO_ON,
    ev.TableUnlocked: Effect.UNLOCK,
    ev.NightBegun: Effect.NEW_NIGHT,
}
# A hold of the bell that is refused for one of these reasons will count if it goes on.
_TOO_SHORT = (Refusal.PLAYING, Refusal.CLOSING, Refusal.NIGHT_OVER, Refusal.LEFT_OPEN)
_TAKEN_BACK = (
    ev.EntryTakenBack
    | ev.ClaimCancelled
    | ev.ChairChangeTakenBack
    | ev.StartTakenBack
    | ev.EndTakenBack
    | ev.NightTakenBack
    | ev.WinnersPicked
)


def seconds(notice: Notice) -> float:
    """How long a notice stays up, on every kind of display."""
    match notice:
        case views.TakenBack():
            return 0.5
        case views.Unlocked():
            return 0.8
        case views.Refused():
            return 2.0 if notice.hold_undo else 1.0
        case views.NotCheckedIn():
            return 6.0
        case views.Rung():
            return 1.35
        case views.Loan() | views.ChairChange() | views.Answered():
            return 1.4
        case views.Added():
            return 2.2
        case views.Reported():
            return 2.2 + 1.1 * len(notice.result.moves)
        case views.PaperSeats():
            return 12.0
        case views.Rolled():
            return 2.1 if notice.triple else 1.2
        case views.PlayerRecord():
            return 4.4 if notice.player else 1.4
        case _:
            assert_never(notice)


def answer(press: Press, ruling: Ruling) -> tuple[list[Notice], Cue | None]:
    """What the table that pressed is told. With no notice, its new score is the answer."""
    if ruling.refusal is Refusal.NOT_CHECKED_IN:
        return [views.NotCheckedIn(len(not_checked_in(ruling.night)))], Cue.WHO
    if ruling.refusal:
        if press.button.seat and asks_for_record(press, ruling):
            chair = _seating(ruling.night)[press.table - 1][press.button.seat - 1]
            return [NightViews(ruling.night).record(chair)], None
        if seats := _paper_seats(press, ruling.night):
            return seats, Cue.CLICK
        return [views.Refused(ruling.refusal, ruling.refusal is Refusal.HOLD_UNDO)], Cue.REFUSED
    first = ruling.events[0] if ruling.events else None
    if isinstance(first, ev.HeldAnswered) and first.answer is not ev.Answer.WITHDRAWN:
        table = ruling.night.held[first.numbers[0] - 1].table
        answered = views.Answered(
            first.answer is ev.Answer.COUNTED, left=len(ruling.night.held_at(table))
        )
        return [answered, *loan(ruling)], Cue.CLICK
    if press.button is Button.UNDO and isinstance(first, _TAKEN_BACK):
        return [views.TakenBack()], Cue.CLICK
    if isinstance(first, ev.TableUnlocked):
        return [views.Unlocked()], Cue.CLICK
    if change := _chair_change(ruling):
        return [change], Cue.CLICK
    asks = any(isinstance(event, ev.Claimed | ev.HeldAsked) for event in ruling.events)
    told = [*rolled(ruling), *_on_paper(press, ruling), *loan(ruling)]
    return told, Cue.WHO if asks else Cue.CLICK


def loan(ruling: Ruling) -> list[views.Loan]:
    """The table that a ruling passes the head panel to, if it passes it."""
    lent = [event.to for event in ruling.events if isinstance(event, ev.PanelLent)]
    return [views.Loan(to, ruling.night.rules.table_names) for to in lent[-1:]]


def _on_paper(press: Press, ruling: Ruling) -> list[Notice]:
    """What a press entered for a table on paper: a triple, or its winners from the head panel."""
    night = ruling.night
    match ruling.events[:1]:
        case [ev.Scored(table=table, roll=roll, seat=seat)] if roll.kind.claim:
            view = NightViews(night).table(table)
            score = view if isinstance(view, views.Score) else view.score
            if score.counted_aloud:
                return [views.Added(triples(night.rules)[roll], score.seats[seat - 1])]
        case [ev.TableDecided(table=table)] if _confirms(press, ruling):
            if isinstance(result := NightViews(night).table(table), views.Result):
                return [views.Reported(result)]
    return []


def _confirms(press: Press, ruling: Ruling) -> bool:
    """Whether a press of the bell confirms the winners that were picked for a table on paper."""
    current = ruling.before.round
    if press.button is not Button.BELL or not (current and ruling.before.in_play):
        return False
    borrower = current.table(current.lent_to)
    return bool(borrower.picked) and not borrower.claim


def _paper_seats(press: Press, night: Night) -> list[Notice]:
    """What a tap of the head table's mini shows between rounds, when it has no other use."""
    asked = (press.table, press.button) == (HEAD_TABLE, Button.MINI)
    return [*NightViews(night).paper_seats] if asked else []


def rolled(ruling: Ruling) -> list[Notice]:
    """The roll of electronic dice that a ruling made, if it made one."""
    scored = ruling.events[0] if ruling.events else None
    if not (isinstance(scored, ev.Scored) and scored.faces):
        return []
    return [views.Rolled(scored.faces, triples(ruling.night.rules).get(scored.roll))]


def rung(night: Night, ring: Ring) -> list[Notice]:
    """The notice of a ring. The end of the night has none, since the prizes come up at once."""
    return [] if ring is Ring.END else [views.Rung(ring, night.this_round.target)]


def asks_for_record(press: Press, ruling: Ruling) -> bool:
    """Whether a press asks to see a player's record: a tap of her seat between rounds."""
    night = ruling.night
    return (
        press.button.seat is not None
        and not night.rules.free_seating
        and press.gesture is Gesture.TAP
        and press.table <= len(_seating(night))
        and (night.phase is Phase.FINISHED or NightViews(night).is_moving_on(press.table))
        and not (night.round and press.at < night.round.counted_at + LATE_POINT_TIME)
    )


def _seating(night: Night) -> Seating:
    return night.next_seating if night.between_rounds else night.seating


def holding(night: Night, hold: Hold) -> views.Holding | None:
    """What letting go of a button would do. None if that is nothing worth saying."""
    press = hold.release
    if hold.since_start:
        return views.Holding(Effect.SELF_TEST) if starts_self_test(hold) else None
    if opens_menu(night, press):
        return views.Holding(Effect.MENU)
    if not acts_on_release(night, press):
        return None
    # The game itself is asked, so the display cannot disagree with it.
    ruling = decide(night, press)
    if ruling.refusal in _TOO_SHORT:
        return views.Holding(Effect.NOT_YET)
    if ruling.refusal:
        return views.Holding(Effect.NOTHING)
    if ruling.night.ended and not night.ended:
        return views.Holding(Effect.END_NIGHT)
    if _confirms(press, ruling) and not night.left_open:
        return views.Holding(Effect.CONFIRM)
    if any(isinstance(event, ev.ClaimCancelled) for event in ruling.events):
        return views.Holding(Effect.CLOSE_AND_LOSE)
    effects = [_EFFECTS.get(type(ruling.events[0])), *loan(ruling), _chair_change(ruling)]
    return next((views.Holding(effect) for effect in effects if effect), None)


def _chair_change(ruling: Ruling) -> views.ChairChange | None:
    if not (isinstance(ruling.given, Press) and ruling.given.button.seat):
        return None
    if ruling.before.phase is not Phase.WAITING:
        return None
    before, after = (set(everyone_in(night.seating)) for night in (ruling.before, ruling.night))
    if before == after:  # a late point, which was held
        return None
    if (came := max(after - before, default=0)) > 0:
        return views.ChairChange(NightViews(ruling.night).player(came), arrives=True)
    return views.ChairChange(NightViews(ruling.before).player(max(before - after)), arrives=False)
