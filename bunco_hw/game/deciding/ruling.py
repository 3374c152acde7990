"""The answer to an input: events and the night that they make, or a refusal."""

import zlib
from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from bunco_hw.game.actions import Action
from bunco_hw.game.applying.fold import apply
from bunco_hw.game.events import Correction, CorrectionUndone, Event, TableEvent
from bunco_hw.game.inputs import Input
from bunco_hw.game.night import Night
from bunco_hw.game.table import MAX_ENTRIES


class Refusal(StrEnum):
    """Why a press cannot count."""

    NO_TABLE = "nobody sits at that table tonight"
    NO_BELL = "only the head table has a bell"
    NO_PLAYER = "that chair is empty"
    NOT_STARTED = "no round is being played; tap the bell to start one"
    NIGHT_OVER = "the night is finished; a long hold of the bell begins a new one"
    PLAYING = "the round is being played; hold the bell to stop it"
    CLOSING = "some tables are still finishing; hold the bell to close them"
    ROLL_OFF = "a tied table must roll off first"
    LOCKED = "the table is locked; undo unlocks it"
    HOLD_UNDO = "the round has counted; hold undo to unlock the table"
    LAST_ROLL = "only what was being rolled at the bell counts; undo unlocks the table"
    AT_GOAL = "a team here has reached the goal, and has won this round"
    CLOSED = "the table has closed"
    OUT_OF_TURN = "it is another seat's turn to roll"
    NO_CLAIMS = "electronic dice score their own triples"
    ROLLS_STAND = "a roll of electronic dice cannot be taken back"
    NO_FACES = "electronic dice need the faces of the roll, such as 3-3-5"
    TOO_FEW = "at least two must play"
    TOO_MANY = "a night has at most 400 players"
    NOT_TIED = "only the tied players roll off"
    NOTHING_TO_UNDO = "there is nothing to take back at this table"
    TOO_LATE = "the press was made before its table closed, but arrived after"
    BELL_LAPSED = "the bell was pressed while out of range; press it again"
    NIGHT_CLOSED = "the night is over, and only the host can change it now"
    LEFT_OPEN = "this night was never ended; the host must first end it, or go on with it"
    ANSWER_FIRST = "the table must first say whether its late entries count"
    PHASE_CHANGED = "the game moved on while the button was down"
    NO_POINTS = "this table keeps its own points; tap a seat after the bell for who won"
    JUST_ASKED = "the question had only just come up"
    JUST_COUNTED = "the round has only just counted"
    NOT_DECIDED = "a table has still to say who won"
    JUST_STARTED = "the round has only just started"
    FREE_SEATING = "tonight people sit where they like, so there are no players to seat"
    NO_SUCH_ROLL = "that cannot be rolled under tonight's rules"
    NO_SUCH_ENTRY = "that entry has been taken back already"
    TOO_MANY_ENTRIES = f"a table takes at most {MAX_ENTRIES} entries in a round"
    BEFORE_THE_BELL = "the bell has not rung"
    SAY_WHO_WON = "say who won"
    MOVED_ON = "the game has moved on"
    GHOST_HAS_ROLLED = "a ghost cannot change seats once the table has scored"
    NOT_CHECKED_IN = "some guests have not checked in; to start all the same, do it again"
    NOT_AGREED = "it needs the host's answer first"
    STUCK = "the button was down so long that it is taken to be stuck"


class ActionRefusedError(Exception):
    """Why a host's action is refused, in words that name the people involved."""


class Question(Struct, frozen=True):
    """What the host must agree to before her action is done, such as that it moves two people."""

    words: str
    details: tuple[str, ...] = ()  # such as a line for each person
    yes: str = "Go ahead"
    instead: tuple[str, Action] | None = None  # another way to go on, and the words for it
    loses_payment: bool = False

    @property
    def key(self) -> str:
        """A hash of the question, so that agreeing to it never agrees to a different one."""
        return f"{zlib.crc32(repr((self.words, self.details)).encode()):08x}"


class Ruling(Struct, frozen=True):
    """What was decided about one input, with the night before and after it."""

    given: Input
    before: Night
    night: Night
    events: tuple[Event, ...] = ()
    refusal: Refusal | str | None = None
    said: str = ""  # the reply to the host, which says what her action did
    question: Question | None = None  # with `Refusal.NOT_AGREED`


class Outcome(Struct):
    """What the sender of a press or an action is told."""

    refusal: str | None
    saved: bool
    said: str = ""
    question: Question | None = None


class Draft:
    """A ruling in the making: each event is applied at once, so the next rule sees its effect."""

    def __init__(self, night: Night, at: float) -> None:
        self.night = night
        self.at = at
        self.events: list[Event] = []
        self.said = ""
        self.question: Question | None = None
        self.on_loan = False  # the input is a press of the head panel, for another table
        self.sender: int | None = None  # these two go into each event at a table
        self.heard_at: float | None = None

    def say(self, sentence: str) -> None:
        """Add a sentence to the reply to the host."""
        self.said = f"{self.said} {sentence}".strip()

    def undo_corrections(self, moot: Callable[[Correction], bool]) -> None:
        for number, correction in self.night.standing_corrections:
            if moot(correction):
                self.record(CorrectionUndone(self.at, number))

    def record(self, event: Event) -> None:
        if self.sender and isinstance(event, TableEvent):
            event = replace(event, sender=self.sender, heard_at=self.heard_at)
        self.night = apply(self.night, event)
        self.events.append(event)
