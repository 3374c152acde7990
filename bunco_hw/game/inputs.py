"""What can happen to a night. Each input says when it was made, which may be a while ago."""

from enum import StrEnum

from msgspec import Struct

from bunco_hw.game.actions import Action
from bunco_hw.game.dice import Faces
from bunco_hw.game.party import MAX_TABLES, Party
from bunco_hw.game.taps import Meaning


class Button(StrEnum):
    """A table's buttons. Only the head table has the bell."""

    SEAT1 = "seat1"
    SEAT2 = "seat2"
    SEAT3 = "seat3"
    SEAT4 = "seat4"
    MINI = "mini"
    BUNCO = "bunco"
    UNDO = "undo"
    BELL = "bell"

    @property
    def seat(self) -> int | None:
        return _SEAT_OF.get(self)


SEAT_BUTTONS = {1: Button.SEAT1, 2: Button.SEAT2, 3: Button.SEAT3, 4: Button.SEAT4}
_SEAT_OF = {button: seat for seat, button in SEAT_BUTTONS.items()}


class Gesture(StrEnum):
    """How long a button was down."""

    TAP = "tap"
    HOLD = "hold"
    LONG_HOLD = "long-hold"
    STUCK = "stuck"


class Press(Struct, frozen=True):
    """A press of a button."""

    at: float
    table: int
    button: Button
    gesture: Gesture = Gesture.TAP
    down_at: float | None = None  # for a press that acts on release
    arrived_at: float | None = None  # for one that came over a link
    knew_of: float | None = None  # for that too: the time of the last event its panel had seen
    faces: Faces | None = None  # what electronic dice will show, if it rolls them
    by_finger: bool = False  # on a real panel, where it may be a slip, and not from a command
    lapsed: bool = False  # it is of the bell, and was too long in coming


class Tap(Struct, frozen=True):
    """A tap on a table's phone, about this round of this night. Its times are as a press's."""

    at: float
    table: int
    night: int
    round: int
    means: Meaning
    arrived_at: float | None = None
    knew_of: float | None = None
    faces: Faces | None = None
    phone: int | None = None  # which phone made it, since a table may have several
    lapsed: bool = False


class HeardFrom(Struct, frozen=True, order=True):
    """Every press made at this table up to `at` has been delivered."""

    at: float
    table: int


class Restart(Struct, frozen=True):
    """The controller or a station was off, so nobody could press anything."""

    at: float


class UseParty(Struct, frozen=True):
    """The party file as it is now."""

    at: float
    party: Party


class HostAction(Struct, frozen=True):
    """Something that the host asked for by name."""

    at: float
    action: Action
    night: int | None = None  # which she means: this one or the next. By default, the natural one.
    wired_tables: int = MAX_TABLES


Input = Press | Tap | HeardFrom | Restart | UseParty | HostAction
