"""What can happen to a night. Each input says when it was made, which may be a while ago."""

from enum import StrEnum

from msgspec import Struct

from bunco_hw.game.actions import Action
from bunco_hw.game.dice import Faces
from bunco_hw.game.group import Kit
from bunco_hw.game.party import Party
from bunco_hw.game.taps import Meaning

THE_ROOM = 0  # in place of a table's number
FIRST_PHONE = 2**32  # phones' identities start where stations' boot ids end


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
    down_at: float | None = None  # when the button went down, if this press is its release
    arrived_at: float | None = None  # when the press reached the daemon, if it crossed a link
    # If the press crossed a link: the time of the latest event that its panel had been told of when
    # the press was made. It shows whether the players could have known that their table had closed.
    knew_of: float | None = None
    faces: Faces | None = None  # the faces to use if this press rolls electronic dice
    by_finger: bool = False  # made on a real button, where it may be a slip, and not by a command
    lapsed: bool = False  # a press of the bell that took too long to arrive, and must not ring
    sender: int | None = None  # which boot of a box or station made it; a table may have had two
    late: bool = False  # it was made while its panel had no link
    recovered: bool = False  # its panel has since lost power or its table, so it can only be held
    # If it crossed a link: its time by its age alone. After a restart of the Pi, `at` is taken from
    # `knew_of`, which is too late if the panel had met no Pi, or knew of events that were lost.
    earliest: float | None = None


class Tap(Struct, frozen=True):
    """A tap on a table's phone. `night` and `round` say which round the phone was showing.

    The times and the later fields mean what they do in a `Press`.
    """

    at: float
    table: int
    night: int
    round: int
    means: Meaning
    arrived_at: float | None = None
    knew_of: float | None = None
    faces: Faces | None = None
    sender: int | None = None  # which phone made it, since a table may have several
    lapsed: bool = False
    late: bool = False
    earliest: float | None = None


class HeardFrom(Struct, frozen=True, order=True):
    """Every press made at this table up to `at` has been delivered.

    For table `THE_ROOM`, it says only that this time has come.
    """

    at: float
    table: int


class LinkBack(Struct, frozen=True):
    """A table's panel is heard again, after sleeping, restarting or being out of range."""

    at: float
    table: int


class Restart(Struct, frozen=True):
    """The daemon has started, on this kit. Nobody could press anything while it was off."""

    at: float
    kit: Kit = Kit()


class PartyLeft(Struct, frozen=True):
    """The Pi was powered off, or has learned that the last press was made over 12 hours ago."""

    at: float


class UseParty(Struct, frozen=True):
    """The party file as it is now."""

    at: float
    party: Party


class HostAction(Struct, frozen=True):
    """Something that the host asked for by name."""

    at: float
    action: Action
    # The night that the host means: this one or the next. If None, the action is for this night,
    # except that most changes to the guests are for the next once this night is over.
    night: int | None = None
    # If the action raises a `Question`, it is done only if this is that question's key. None agrees
    # to anything.
    agreed: str | None = None
    from_a_page: bool = False  # and not from a terminal or the head panel


Input = Press | Tap | HeardFrom | LinkBack | Restart | PartyLeft | UseParty | HostAction
