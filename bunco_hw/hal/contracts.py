"""The hardware contracts: a panel, a display, a sounder, a station's transport and the phones.

    Panel ── reports ──► the daemon     `Pressed`, `Tapped` and `Heard` play the game. The other
      ├── Display        ◄── views      reports serve holds, warnings and the self-test.
      ├── Sounder        ◄── sounds
      └── Transport      bytes to and from a panel's stations
    Speaker              a sounder for the whole room, with a volume and a cheer
    Phones               lets a page in to the panel that is the tables' phones

Every method is called on the event loop and must not block, unless it says otherwise. A time is the
loop's, unless it is said to be the night's. Opening a device raises BuncoError, with a remedy.
"""

from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

from msgspec import Struct

from bunco_hw.config.wiring import Wiring
from bunco_hw.game.deciding.ruling import Outcome
from bunco_hw.game.inputs import Button, Tap
from bunco_hw.game.reading.status import StationStatus
from bunco_hw.game.taps import Meaning
from bunco_hw.journal.format import Cursor
from bunco_hw.table.faults import FaultKind
from bunco_hw.table.gestures import Key
from bunco_hw.table.sounds import Cue, Ring
from bunco_hw.table.views import Shown


class Display(Protocol):
    """Shows views, in whatever way suits it, for one table or several."""

    def show(self, table: int, shown: Shown) -> None:
        """Put a view up until the next call for that table. Ignore a table that is not yours.

        The same view may come again. A display that needs several pages turns them itself.
        """

    def close(self) -> None:
        """Go dark, so that a stopped controller does not look like a live score."""


class Sounder(Protocol):
    """Makes the sounds. It ends each by itself, so that a hung daemon cannot leave it on."""

    def ring(self, ring: Ring) -> None:
        """Sound a ring for the whole room. Any thread may call this, even after `close`."""

    def cue(self, table: int, cue: Cue) -> None:
        """Sound a cue for one table, unless a ring is sounding or the table is not yours."""

    def close(self) -> None:
        """Fall silent at once."""


class Speaker(Sounder, Protocol):
    """A sounder that plays sound files. It reports a `SpeakerCheck` whenever its state changes."""

    volume: int  # from 0, which is silent, to LOUDEST

    def cheer(self) -> None:
        """Cheer a Bunco. The cheer waits for any ring, and a later ring cuts it short."""


class Panel(Display, Sounder, Protocol):
    """A table's buttons, display and sounder. One driver serves all the tables of its kind.

    Views and sounds go out through these methods. Everything that comes in is a `Report`, given
    to the `PanelContext` that the panel was opened with, and never before the opening returns.
    """

    @property
    def linked_tables(self) -> frozenset[int]:
        """The tables whose presses cross a link, and so may come late.

        After the bell, such a table is not closed until a `Heard` says that it has been quiet.
        """

    @property
    def down_at_start(self) -> Sequence[Key]:
        """The buttons that were down when the panel opened. Releasing one is not a press."""

    def catch_up(self) -> None:
        """Report now every press that has been made at a table that is not linked."""

    def saved_until(self, at: float) -> None:
        """Note the night's time of the latest saved event.

        A linked panel passes this to its devices, and each press brings it back as `Sent.knew_of`.
        """

    def links(self) -> list[StationStatus]:
        """Whether each linked table is answering, and where."""

    def failing(self) -> str | None:
        """Name a part that has hung, or return None. The watchdog calls this once a second."""


class Conversation(NamedTuple):
    """Both directions of a connection that stays open, such as that of a table's phone."""

    lines: Callable[[], AsyncGenerator[object, None]]  # yields each message to send, as JSON
    hear: Callable[[bytes], None]  # takes each line that the other end sends


class Dismissed(Struct):
    """The last message to a page that may not be this table's panel. It gives the reason."""

    dismissed: str
    withdrawn: bool = False  # its pass will never work again, so its unsent taps can never be sent


NOT_THIS_CODE = Dismissed(
    "This code does not work here. Ask the host for this table's new one.", withdrawn=True
)


class Owner(Struct, frozen=True):
    """The player whom a phone follows, and where she is. A table of 0 stands for none."""

    name: str
    table: int  # in the latest round
    next_table: int  # between rounds
    tables: int  # how many there are, for a phone that has no link and must ask her
    players_pass: str  # lets the phone in from now on, in place of a table's pass


class Follower(Protocol):
    """The rights of a phone that follows one player from table to table."""

    def owner(self) -> Owner | None:
        """Where the player is now, or None once the phone's pass has been withdrawn."""

    def sits_at(self, table: int) -> bool:
        """Whether this is the player's table in the latest round or, between rounds, the next."""

    def forbids(self, tap: Tap) -> str | None:
        """Why the phone may not make this tap, or None if it may."""


class Phones(Protocol):
    """Lets pages in to the panel that is the tables' phones, and sends them away.

    Other panels find their devices from the wiring file. A phone comes through the control socket
    instead, and the daemon checks its pass before calling `visit`.
    """

    def visit(
        self, table: int, identity: int, is_host: bool, follower: Follower | None = None
    ) -> Conversation | None:
        """Begin a conversation with a table's page. Returns None if too many pages are open."""

    def dismiss_guests(self, table: int, reason: Dismissed) -> None:
        """End the conversation with each of a table's pages, except the hosts'."""


class Sent(NamedTuple):
    """What a press carries if it crossed a link, so that it counts once and in the right order."""

    cursor: Cursor  # the press's number, which is saved in the same commit as its points
    knew_of: float  # the last `saved_until` that its panel had heard when it was made
    # Its panel has lost power since, or lost its table to a spare. It can only be held.
    recovered: bool = False
    # Its panel did not say what it knew, so `knew_of` is only the time of the daemon's start.
    knew_of_is_a_guess: bool = False


class Pressed(NamedTuple):
    """A press, reported once and in its table's order.

    The bell is a press when it is let go. Any other button is one as it goes down, so that a point
    shows at once, and a second one when it is let go after a hold.
    """

    table: int
    button: Button
    at: float  # when the press was made, which over a link may be long ago
    held: float | None  # how long the button was down, if this is a release
    sent: Sent | None = None
    then: Callable[[Outcome], None] = lambda outcome: None  # called once its effect is showing
    by_finger: bool = True  # False if the simulator made it for `bunco-hw press`


class Tapped(NamedTuple):
    """A tap on a screen, reported once and in its phone's order."""

    table: int
    night: int
    round: int
    means: Meaning
    at: float  # when the phone says that it was made, which may even be in the future
    sent: Sent
    then: Callable[[Outcome], None]
    follower: Follower | None = None


class Heard(NamedTuple):
    """Every press that a linked table made up to this time has been reported."""

    table: int
    until: float


class Dated(NamedTuple):
    """The real time according to a table's phone, which may be wrong."""

    unix: float


class Moved(NamedTuple):
    """A button went down or came up. This shows holds and finds stuck buttons; it never scores."""

    table: int
    button: Button
    down: bool
    at: float


class Edge(NamedTuple):
    """A raw edge of a contact, for the self-test. A panel that cannot see them reports none."""

    table: int
    button: Button
    at: float


class Booted(NamedTuple):
    """A linked table's panel has been switched on, and numbers its presses from 1 again."""

    cursor: Cursor
    met_this_run: bool  # it has answered since the daemon started
    met_before: bool  # it has answered at some time


class Twin(NamedTuple):
    """A second station is using a table's number.

    The cursor names that station's boot. Saving it keeps the station out after a restart too.
    """

    cursor: Cursor


class Discarded(NamedTuple):
    """A panel has recovered a press that was saved already, or that is not this table's."""

    then: Callable[[Outcome], None]  # called once every earlier press is saved, or cannot be


class Overflowed(NamedTuple):
    """A linked table's panel has had to refuse presses, since it had no room to keep them."""

    table: int


class LinkCheck(NamedTuple):
    """The state of one panel's links, reported about twice a second."""

    kind: FaultKind  # the warning for a silent table: OFFLINE on a wire, NO_BOX or NO_PHONE
    silent: list[int]  # tables
    errors: Sequence[str] = ()  # why transports would not open
    # Stations that answer but cannot play: what is wrong with each, and its table's number.
    strays: Sequence[tuple[FaultKind, int]] = ()


class SpeakerCheck(NamedTuple):
    """The kit has a speaker, or should have. `trouble` says why it cannot be heard, or is None."""

    trouble: str | None


Report = (
    Pressed
    | Tapped
    | Heard
    | Dated
    | Moved
    | Edge
    | Booted
    | Twin
    | Discarded
    | Overflowed
    | LinkCheck
    | SpeakerCheck
)


class PanelContext(NamedTuple):
    """What a panel is given as it opens."""

    report: Callable[[Report], None]
    cursors: Sequence[Cursor]  # the last saved press of each boot of each linked table
    resumed_at: float  # the night's time as the daemon started


class Kit(NamedTuple):
    """The opened hardware, as the daemon is given it."""

    panels: Panel  # every panel joined into one, the phones' included
    phones: Phones
    speaker: Speaker | None = None  # `panels` passes it every ring and cue


OpenPanels = Callable[[Wiring, PanelContext], AbstractContextManager[Kit]]


class Transport(Protocol):
    """Carries bytes to and from the stations on one lead, bus or bridge.

    It may lose or garble them, since the protocol checks every frame and asks again.
    """

    def start(self, on_data: Callable[[bytes], None], on_lost: Callable[[str], None]) -> None:
        """Begin to deliver bytes. If the transport goes away, `on_lost` is given the cause."""

    def write(self, line: bytes) -> None:
        """Send one frame. A failure goes to `on_lost`, and is not raised."""

    def stop(self) -> None:
        """Deliver no more bytes."""

    def close(self) -> None:
        """Let go of the device, after `stop`. This may block, so any thread may call it."""


# Opens the transport at an address from the wiring file. It is called on a thread, where it may
# block, and raises OSError or ValueError.
OpenTransport = Callable[[str], Transport]
