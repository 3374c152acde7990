"""The brief views: the answer to a press, a ring made visible, and what a hold would do."""

from typing import assert_never

from bunco_hw.game import events as ev
from bunco_hw.game.deciding.decide import decide
from bunco_hw.game.deciding.ruling import Refusal, Ruling
from bunco_hw.game.inputs import Button, Gesture, Press
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import Seating, everyone_in
from bunco_hw.table import views
from bunco_hw.table.gestures import Hold, acts_on_release, opens_menu, starts_self_test
from bunco_hw.table.night_views import NightViews, triples
from bunco_hw.table.sounds import Cue, Ring
from bunco_hw.table.views import Effect, Notice

LATE_POINT_TIME = 3.0  # a seat tap this soon after a round counts was probably meant as a point

_EFFECTS = {
    ev.RoundStarted: Effect.START,
    ev.BellRung: Effect.STOP,
    ev.ClaimCancelled: Effect.CLOSE,
    ev.TableDecided: Effect.CLOSE,
    ev.TableTied: Effect.CLOSE,
    ev.TableUnlocked: Effect.UNLOCK,
    ev.NightBegun: Effect.NEW_NIGHT,
}
_TAKEN_BACK = (
    ev.EntryTakenBack
    | ev.ClaimCancelled
    | ev.ChairChangeTakenBack
    | ev.StartTakenBack
    | ev.EndTakenBack
    | ev.NightTakenBack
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
        case views.Rung():
            return 1.35
        case views.Loan() | views.ChairChange():
            return 1.4
        case views.Rolled():
            return 2.1 if notice.triple else 1.2
        case views.PlayerRecord():
            return 4.4 if notice.player else 1.4
        case _:
            assert_never(notice)


def answer(press: Press, ruling: Ruling) -> tuple[list[Notice], Cue | None]:
    """What the table that pressed is told. With no notice, its new score is the answer."""
    if ruling.refusal:
        if press.button.seat and asks_for_record(press, ruling):
            chair = _seating(ruling.night)[press.table - 1][press.button.seat - 1]
            return [NightViews(ruling.night).record(chair)], None
        return [views.Refused(ruling.refusal, ruling.refusal is Refusal.HOLD_UNDO)], Cue.REFUSED
    first = ruling.events[0]
    if press.button is Button.UNDO and isinstance(first, _TAKEN_BACK):
        return [views.TakenBack()], Cue.CLICK
    if isinstance(first, ev.TableUnlocked):
        return [views.Unlocked()], Cue.CLICK
    if change := _loan(ruling) or _chair_change(ruling):
        return [*rolled(ruling), change], Cue.CLICK
    return rolled(ruling), Cue.WHO if isinstance(first, ev.Claimed) else Cue.CLICK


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
    if ruling.refusal in (Refusal.PLAYING, Refusal.CLOSING, Refusal.NIGHT_OVER):
        return views.Holding(Effect.NOT_YET)
    if ruling.refusal:
        return views.Holding(Effect.NOTHING)
    if ruling.night.ended and not night.ended:
        return views.Holding(Effect.END_NIGHT)
    effect = _EFFECTS.get(type(ruling.events[0])) or _loan(ruling) or _chair_change(ruling)
    return views.Holding(effect) if effect else None


def _loan(ruling: Ruling) -> views.Loan | None:
    lent = ruling.events[-1]
    return views.Loan(lent.to) if isinstance(lent, ev.PanelLent) else None


def _chair_change(ruling: Ruling) -> views.ChairChange | None:
    if not (isinstance(ruling.given, Press) and ruling.given.button.seat):
        return None
    if ruling.before.phase is not Phase.WAITING:
        return None
    before, after = (set(everyone_in(night.seating)) for night in (ruling.before, ruling.night))
    if (came := max(after - before, default=0)) > 0:
        return views.ChairChange(NightViews(ruling.night).player(came), arrives=True)
    return views.ChairChange(NightViews(ruling.before).player(max(before - after)), arrives=False)
