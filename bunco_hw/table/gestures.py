"""How long a button was down, and which holds mean something outside the game."""

from typing import NamedTuple

from bunco_hw.game.inputs import Button, Gesture, Press
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import HEAD_TABLE

# How long a contact must be steady before it counts: longer than the 5 ms that it may bounce, and
# well inside the 10 ms that a press may take.
SETTLE = 0.006
# This long after a press was made, it is sure to have been debounced and reported.
HEARING_TIME = 0.02
# How many seconds a button must be down for each gesture.
BEGINS = {Gesture.TAP: 0.0, Gesture.HOLD: 2.0, Gesture.LONG_HOLD: 6.0, Gesture.STUCK: 15.0}

# A station reports a button going down and coming up separately, and their times can disagree a
# little. An event up to this many seconds before the button went down may be that press's own.
_SAME_PRESS = 0.25
_HOLDS = (Gesture.HOLD, Gesture.LONG_HOLD)

Key = tuple[int, Button]  # one button of one table


class Hold(NamedTuple):
    """A button that is down."""

    release: Press  # what letting go now would be
    since_start: bool  # it was down before the daemon started, so it is no press in the game


def gesture_of(down_at: float, now: float) -> Gesture:
    passed = (gesture for gesture in reversed(BEGINS) if now >= down_at + BEGINS[gesture])
    return next(passed, Gesture.TAP)


def is_second_press(press: Press) -> bool:
    """Whether this is the release of a held button that acted already, as it went down."""
    return press.button is not Button.BELL and press.down_at is not None


def changes_chair(night: Night, press: Press) -> bool:
    held = press.gesture in _HOLDS and press.button.seat is not None
    return held and _held_within(night, press, Phase.WAITING)


def unlocks(night: Night, press: Press) -> bool:
    """Whether this hold of undo unlocks a table in a round that has counted.

    It does not if the button already took something back as it went down.
    """
    current = night.round
    if not (current and current.has_counted and press.table <= len(current.tables)):
        return False
    table = current.table(press.table)
    quiet = (press.down_at or press.at) > max(night.phase_since, table.touched_at) + _SAME_PRESS
    return press.button is Button.UNDO and press.gesture in _HOLDS and table.closed and quiet


def acts_on_release(night: Night, press: Press) -> bool:
    """Whether letting go of a held button means something in the game."""
    return press.button is Button.BELL or changes_chair(night, press) or unlocks(night, press)


def opens_menu(night: Night, press: Press) -> bool:
    held = _held_at_head(press, Button.BUNCO)
    return held and _held_within(night, press, Phase.WAITING, Phase.FINISHED)


def starts_self_test(hold: Hold) -> bool:
    return hold.since_start and _held_at_head(hold.release, Button.UNDO)


def _held_at_head(press: Press, button: Button) -> bool:
    return (press.table, press.button) == (HEAD_TABLE, button) and press.gesture in _HOLDS


def _held_within(night: Night, press: Press, *phases: Phase) -> bool:
    """Whether the night has been in one of these phases for the whole of the press."""
    return night.phase in phases and (press.down_at or press.at) >= night.phase_since
