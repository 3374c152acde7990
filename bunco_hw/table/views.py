"""Everything that a table can be shown, as values that say what is meant.

No view knows how it will look. Each display spells it in its own way: on seven segments, as text
or as a page. `View`, at the end, lists them all, so mypy finds any that a display leaves out.
"""

from enum import StrEnum

from msgspec import Struct

from bunco_hw.game.dice import ClaimWords, Faces, Roll
from bunco_hw.game.inputs import Button
from bunco_hw.game.prizes import Prize
from bunco_hw.game.rules import table_name
from bunco_hw.table.delays import Delay
from bunco_hw.table.faults import Fault
from bunco_hw.table.sounds import Ring

# The parts of views.


class Player(Struct, frozen=True):
    """One of tonight's players."""

    number: int
    name: str
    among: tuple[str, ...] = ()  # all of tonight's names, for a display that must shorten hers


class Seat(Struct, frozen=True):
    """A seat from 1 to 4. With free seating it has no player even if it is not empty."""

    number: int
    player: Player | None
    empty: bool  # a ghost has it or, at the only table, nobody


class Side(Struct, frozen=True):
    """Those who pool their points: two partners or, at the only table, one player."""

    seats: tuple[Seat, ...]
    score: int
    won: bool  # as the record has it, after any correction


class Triple(Struct, frozen=True):
    """A kind of roll that a table claims, such as a mini or a Bunco, as it is played tonight."""

    roll: Roll
    words: ClaimWords
    points: int
    several_kinds: bool  # the mini button steps through more than one kind tonight

    @property
    def shows_points(self) -> bool:
        """Whether a display gives its points, to tell it from the mini button's other kinds."""
        return self.several_kinds and self.words.told_by_points


class Entry(Struct, frozen=True):
    """One point, pair of points, triple or electronic roll in a table's score."""

    serial: int
    seat: int
    roll: Roll
    points: int


class Held(Struct, frozen=True):
    """A late entry or take-back that counts only if somebody says so."""

    number: int
    seat: int  # 0 for a triple whose roller was never given
    roll: Roll
    points: int
    is_take_back: bool


class Awaited(Struct, frozen=True):
    """A table that the room waits for."""

    table: int
    delay: Delay
    answers_at_head: bool = False  # it is on paper with no buttons, so the head panel asks for it


class Going(Struct, frozen=True):
    """Where this seat's player goes next. `to` is a table and a seat, or None if she has left."""

    seat: Seat
    to: tuple[int, int] | None


class Move(Struct, frozen=True):
    """Where two partners play next. `to` is None if they stay."""

    seats: tuple[Seat, ...]
    to: int | None


class Award(Struct, frozen=True):
    """One place of a prize. It has several winners if they are tied, and none if it is unearned."""

    number: int  # of the prize, in tonight's list
    prize: Prize
    place: int
    winners: tuple[Player, ...]
    cents: tuple[int, ...]  # for each winner
    incomplete: bool = False  # it goes by points, and some tables kept theirs on paper
    currency: str = "$"

    @property
    def title(self) -> str:
        return self.prize.title(self.place, len(self.winners) > 1, self.incomplete)


# Views of the night. One stays up until the night changes.


class Score(Struct, frozen=True):
    """A table's score. On its own it is the view of a round in play."""

    table: int
    target: int
    sides: tuple[Side, ...]
    single: bool  # it is the only table
    turn: int | None  # the seat that has the electronic dice
    dice: Faces | None  # what they last showed
    counted_aloud: bool  # the sides' scores are only their triples, and are not to be shown
    round: int  # within the night
    entries: tuple[Entry, ...]
    triples: tuple[Triple, ...]  # the kinds that can be entered
    held: tuple[Held, ...] = ()  # those that the table can answer for
    picked: tuple[int, ...] = ()  # the winners' seats on the head panel, until its bell confirms
    goal: int | None = None  # the score at which this table rings the bell, if it can
    swaps: tuple[tuple[int, int], ...] = ()  # the pairs of seats whose players changed places
    had_phone: bool = False  # a guest's phone has been open there in this round
    credited: tuple[Entry, ...] = ()  # its triples, as the host has corrected them
    corrected: bool = False  # a correction has changed its score or its winners
    table_names: tuple[str, ...] = ()  # of the whole room's first tables
    plain_points: tuple[int, ...] = (1, 2)  # what a roll that needs no claim can score

    def table_name(self, number: int) -> str:
        """What this table, or any other in the room, is called: such as "High" or "table 4"."""
        return table_name(self.table_names, number)

    @property
    def seats(self) -> list[Seat]:
        """All four, in order."""
        return sorted((seat for side in self.sides for seat in side.seats), key=lambda s: s.number)


class Claim(Struct, frozen=True):
    """A triple has been claimed, and the table must say whose it is."""

    score: Score
    triple: Triple


class Finishing(Struct, frozen=True):
    """The bell has rung, and the table has no result yet."""

    score: Score
    delay: Delay
    awaited: tuple[Awaited, ...]  # the other tables; only the head table is told


class Result(Struct, frozen=True):
    """The table is decided or, with `stop_at_goal`, a team there has won before the bell."""

    score: Score
    winners: tuple[Seat, ...]  # as decided at the table, which is what moves people. It is
    # empty at a table on paper that was not asked who won.
    moves: tuple[Move, ...]
    awaited: tuple[Awaited, ...] = ()
    before_the_bell: bool = False  # so nobody is to move yet


class NextSeats(Struct, frozen=True):
    """Between rounds: how the last one ended here, and who sits here for the next."""

    table: int
    result: Result | None
    going: tuple[Going, ...]  # for each seat, unless nobody moves
    seats: tuple[Seat, ...]  # none, if the table is not to be used again
    single: bool
    unchanged: bool  # nobody has to move, or seating is free, so no seats are shown
    upcoming: Score  # the table as the next round will begin
    awaited: tuple[Awaited, ...]  # tables that are fixing their scores; only the head is told
    held: int = 0  # at the head table: how many held entries its menu offers
    calls_seats: bool = False  # at the head table: mini shows the seats of the tables on paper


class Prizes(Struct, frozen=True):
    """The night is over."""

    awards: tuple[Award, ...]
    result: Result | None = None  # of this table's last round
    held: int = 0  # at the head table: how many held entries its menu offers
    offers_new_night: bool = False  # at the head table, once the night has closed


class LeftOpen(Struct, frozen=True):
    """The night was never ended. A hold of the head table's bell ends it, or goes on with it."""

    round: int
    last_round: int
    at_head: bool


class Unused(Struct, frozen=True):
    """Nobody sits at this table tonight."""


TableView = Score | Claim | Finishing | Result


class Lent(Struct, frozen=True):
    """The head table's panel is scoring for another table."""

    to: int
    view: TableView

    @property
    def score(self) -> Score:
        return self.view if isinstance(self.view, Score) else self.view.score


NightView = TableView | NextSeats | Prizes | Unused | Lent | LeftOpen

# Notices. Each answers a press or a ring, and stays up for a second or two.


class Refused(Struct, frozen=True):
    """A press did not count."""

    reason: str  # a whole sentence
    hold_undo: bool = False  # holding undo, rather than tapping it, would have counted


class NotCheckedIn(Struct, frozen=True):
    """The first bell did not ring, since this many guests are absent. Another tap rings it."""

    count: int


class TakenBack(Struct, frozen=True):
    """Undo took something back."""


class Unlocked(Struct, frozen=True):
    """Undo opened a closed table again."""


class Rolled(Struct, frozen=True):
    """What the electronic dice show."""

    faces: Faces
    triple: Triple | None


class Loan(Struct, frozen=True):
    """The head table's panel passes to this table."""

    to: int
    table_names: tuple[str, ...] = ()


class ChairChange(Struct, frozen=True):
    """A player takes a chair, or leaves it."""

    player: Player
    arrives: bool


class Rung(Struct, frozen=True):
    """The bell made visible, for those who cannot hear it."""

    ring: Ring
    target: int


class PlayerRecord(Struct, frozen=True):
    """A player's wins, losses and Buncos so far. `player` is None for a ghost's chair."""

    player: Player | None
    wins: int = 0
    losses: int = 0
    buncos: int = 0


class Added(Struct, frozen=True):
    """A triple was entered for a table on paper, which has no score to show that it was."""

    triple: Triple
    seat: Seat


class Answered(Struct, frozen=True):
    """A table has answered for some of its held entries, and has this many left."""

    counted: bool
    left: int


class Reported(Struct, frozen=True):
    """The head panel has decided a table on paper. The head table calls out where its pairs go."""

    result: Result


class PaperSeats(Struct, frozen=True):
    """Who sits at a table on paper in the next round, for the head table to call out."""

    table: int
    seats: tuple[Seat, ...]
    table_names: tuple[str, ...] = ()


PaperNotice = Added | Reported | PaperSeats
TableNotice = Refused | NotCheckedIn | TakenBack | Unlocked | Answered | Rolled
Notice = TableNotice | PaperNotice | Loan | ChairChange | Rung | PlayerRecord

# A held button, the menu and the self-test.


class Effect(StrEnum):
    """What letting go of a button would do."""

    START = "start the round"
    STOP = "stop the round"
    CLOSE = "close the tables"
    CLOSE_AND_LOSE = "close and lose a roll"  # a table has not said who rolled its triple
    CONFIRM = "confirm the winners"
    UNLOCK = "unlock the table"
    GO_ON = "continue the night"
    END_NIGHT = "end the night"
    NEW_NIGHT = "begin a new night"
    MENU = "open the menu"
    SELF_TEST = "start the self-test"
    NOT_YET = "keep holding"
    NOTHING = "nothing"


class Holding(Struct, frozen=True):
    """A button is being held, and this is what letting go would do."""

    on_release: Effect | Loan | ChairChange


class Choice(StrEnum):
    """An item of the menu that is always the same."""

    POWER_OFF = "power off"
    END_FIRST = "end the night first"
    KEEP_OPEN = "keep the night for later"
    HELD = "answer for late entries"
    PAPER_WINNERS = "fix who won on paper"
    ROLL_OFF = "record a roll-off"
    SELF_TEST = "test the kit"
    CODE = "show the sign-in code"


class HeldOffer(Struct, frozen=True):
    """An answer for some held entries of one table, in a round that has counted."""

    round: int
    table: int
    seats: tuple[Seat, ...]  # all four, as they were then
    held: tuple[Held, ...]
    count: bool  # or else they were already entered


class WinnersOffer(Struct, frozen=True):
    """The pair that is recorded as having lost at a table on paper, offered as its winners."""

    table: int
    seats: tuple[Seat, ...]


Offer = Choice | Award | Player | HeldOffer | WinnersOffer


class MenuItem(Struct, frozen=True):
    """What the bell button would choose. A roll-off asks for its prize, and then its winner."""

    offer: Offer


class Code(Struct, frozen=True):
    """The digits that sign a host's phone in."""

    digits: str
    hotspot: tuple[str, str] | None = None  # its name and password


class PowerOff(Struct, frozen=True):
    """The answer to the menu's power-off, which is refused while presses are unsaved."""

    accepted: bool


class Testing(Struct, frozen=True):
    """The self-test at one table. Until a button is `pressed`, light all that can be lit."""

    table: int
    pressed: Button | None
    untried: int


class Defect(StrEnum):
    """What the self-test can find wrong with a button."""

    STUCK = "stuck down"
    DEAD = "never pressed"
    BOUNCE = "bounced"
    NOISE = "picked up noise"


class Tested(Struct, frozen=True):
    """The self-test is over. These are its first few defects, each with its table and button."""

    defects: tuple[tuple[int, Button, Defect], ...]


ModeView = MenuItem | Code | PowerOff | Testing | Tested

View = NightView | Notice | Holding | ModeView


class Standing(Struct, frozen=True):
    """A table's own view of the night, for a screen that has room to keep it up at all times."""

    night: int
    view: TableView | NextSeats | Prizes | Unused
    bell_can_be_taken_back: bool  # from this table
    closed: bool = False  # no table can change the night any longer
    left_open: bool = False  # nor until the host has said whether to end it or go on


class Shown(Struct, frozen=True):
    """All that a display is given for one table."""

    view: View
    age: float  # seconds since the view began, for a display that turns pages
    warnings: tuple[Fault, ...]
    standing: Standing | None = None
    at_head: bool = False
    behind: NightView | None = None  # what a notice, a hold or a mode is covering
