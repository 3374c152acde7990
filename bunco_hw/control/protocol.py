"""The messages. Both ends are always the same release, so these may change freely."""

import datetime
from typing import Annotated

from msgspec import Meta, Struct

from bunco_hw.game.actions import Action
from bunco_hw.game.events import Event
from bunco_hw.game.inputs import FIRST_PHONE, Button, Gesture
from bunco_hw.game.night import Night
from bunco_hw.game.reading.status import StationStatus
from bunco_hw.game.round import Round
from bunco_hw.journal.restore import Risk
from bunco_hw.pass_kind import PassKind
from bunco_hw.table.sounds import LOUDEST


class AskStatus(Struct, tag="status"):
    """A request for the night's `Status`."""


class AskHealth(Struct, tag="ask-health"):
    """A request for the daemon's `Health`."""


class AskPress(Struct, tag="press"):
    """A request to make a press, answered by its `Outcome`."""

    table: int
    button: Button
    gesture: Gesture = Gesture.TAP


class AskAction(Struct, tag="action"):
    """A request for a host's action, answered by its `Outcome`."""

    action: Action
    night: int | None = None  # an earlier night, this one or the next; None is as in `HostAction`
    agreed: str | None = None  # as in `HostAction`


class AskToday(Struct, tag="today"):
    """The local date and time on a host's phone, for a Pi that does not know them."""

    now: datetime.datetime


class AskAddPhoto(Struct, tag="add-photo"):
    """A request to keep a photo with a night, answered by its `Outcome`."""

    night: int
    jpeg: bytes


class AskRemovePhoto(Struct, tag="remove-photo"):
    """A request to remove a photo, answered by its `Outcome`."""

    name: str


class AskBackupPart(Struct, tag="backup-part"):
    """A request to keep the next part of a backup that is being sent, answered by its `Outcome`."""

    upload: str  # a random name that the page chose for the file
    size: int  # of the whole file
    offset: Annotated[int, Meta(ge=0)]
    content: bytes


class AskRestore(Struct, tag="restore"):
    """A request to restore an upload. Its `Outcome` says only whether the restore has begun."""

    upload: str
    accepted: Risk | None  # what the host was asked, and said yes to
    pass_hash: str  # of the host's own pass, which is to go on working


class AskRestored(Struct, tag="restored"):
    """A request for the `Outcome` of an upload's restore, or null if it has had none."""

    upload: str


class AskTakeBackBell(Struct, tag="take-back-bell"):
    """A request to take back a round's stop bell or its start bell, as the head table can."""

    night: int
    round: int
    stop: bool  # which of the two, so that asking twice cannot take back both


class AskOnce(Struct, tag="once"):
    """A request from a host's page. A retry with the same `key` gets the first try's answer."""

    request: AskAction | AskTakeBackBell
    key: str
    seen: str = ""  # the page's revision, for the few actions that need one: see stale_pages.py
    # The phone's time. It is read before the request, which is refused if that shows the night to
    # be last month's.
    now: datetime.datetime | None = None


class SignInRequest(Struct):
    """The base of the requests that daemon/sign_in.py answers."""


class AskCode(SignInRequest, tag="code"):
    """A request for a six-digit sign-in code."""

    kind: PassKind = PassKind.HOST


class AskSignIn(SignInRequest, tag="sign-in"):
    """A guess at the code, answered by a pass or by null."""

    code: str
    address: str  # the asker's on the network, and the only one from which the pass will work
    key: str = ""  # a retry with the same key gets the same pass, in case the reply was lost
    device: str = ""  # such as "iPhone"
    now: datetime.datetime | None = None  # by the asker's clock
    old_token: str = ""  # a pass that the asker already has, which the new one replaces


class AskAdmitted(SignInRequest, tag="admitted"):
    """A request for the `Holder` of a pass, or null if it is no good from this address."""

    token: str
    address: str


class AskHolders(SignInRequest, tag="holders"):
    """A request for the `Holder` of every pass that is good."""


class AskSignOut(SignInRequest, tag="sign-out"):
    """A request to end the passes that have these hashes, answered by its `Outcome`."""

    hashes: list[str]


class Holder(Struct, frozen=True):
    """A device that is signed in. See `SignedIn` in journal/format.py."""

    hash: str
    kind: PassKind
    address: str | None
    device: str
    when: datetime.datetime | None


class AskPasses(Struct, tag="table-passes"):
    """A request for each table's pass."""


class AskWithdraw(Struct, tag="withdraw"):
    """A request to give a table a new pass in place of this one, answered by its `Outcome`."""

    table: int
    old_pass: str


class AskPanel(Struct, tag="panel"):
    """A phone's request to be a table's panel.

    The connection then stays open, and carries the messages of hal/phones/messages.py both ways.
    """

    table: int
    phone: Annotated[int, Meta(ge=FIRST_PHONE, lt=2**53)]  # a random number that the phone chose
    table_pass: str | None  # from the table code; None for a host, who has signed in
    follow: int = 0  # a player at this table, whom the phone asks to follow from now on


class AskPowerOff(Struct, tag="power-off"):
    """A request to do as the menu's power-off does, answered by its `Outcome`."""

    end_night: int | None = None  # the number of a night to end first


class AskVolume(Struct, tag="volume"):
    """A request to set the speaker's volume and play a strike at it, answered by its `Outcome`."""

    volume: Annotated[int, Meta(ge=0, le=LOUDEST)]


class AskWatch(Struct, tag="watch"):
    """A request to follow the night, answered by a line of `News` at least every second."""


class EarlierRound(Struct, tag="earlier"):
    """One finished round of the `Snapshot` that is to follow."""

    round: Round


class Snapshot(Struct, tag="snapshot"):
    """The whole night except its earlier rounds, each of which was sent as an `EarlierRound`."""

    night: Night


class Update(Struct, tag="update"):
    """The events since the last `Snapshot` or `Update`."""

    events: list[Event]


class Health(Struct, tag="health"):
    """The standing warnings, which stations answer, and what this kit can do."""

    faults: list[str]
    stations: list[StationStatus]
    volume: int | None = None  # the speaker's, or None if the kit has none
    at: float = 0.0  # the night's time, by which the pages count a break down
    has_menu: bool = False  # the head table has buttons and a display, and so can show a code
    shuts_down: bool = False  # powering off stops the whole computer, and not just the daemon
    party_address: str | None = None  # under `party`: where its pages listen, or "" until they do


RestoreRequest = AskBackupPart | AskRestore | AskRestored
Request = (
    AskStatus
    | AskHealth
    | AskPress
    | AskAction
    | AskToday
    | AskAddPhoto
    | AskRemovePhoto
    | RestoreRequest
    | AskOnce
    | AskCode
    | AskSignIn
    | AskAdmitted
    | AskHolders
    | AskSignOut
    | AskPasses
    | AskWithdraw
    | AskPanel
    | AskPowerOff
    | AskVolume
    | AskWatch
)
News = EarlierRound | Snapshot | Update | Health
