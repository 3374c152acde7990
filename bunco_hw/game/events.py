"""The facts of a night. These are the journal's format: see docs/reference/journal.md.

An event carries its outcome (the points, the winners, the seats), so a later change to the rules
of play cannot rewrite a stored night.
"""

import datetime
from enum import StrEnum

from msgspec import Struct, field

from bunco_hw.game.dice import Faces, Roll
from bunco_hw.game.group import Kit, PersonId, Role
from bunco_hw.game.party import GuestList, Party, Seating
from bunco_hw.game.prizes import Place, Prize, UsualPrize
from bunco_hw.game.rules import PrizeRules, Rules
from bunco_hw.game.score_cards import PastNight, Totals
from bunco_hw.game.show import Show


class Ringer(StrEnum):
    """What rang the stop bell."""

    ENTRY = "entry"  # the table's last entry
    HOST = "host"
    CLOCK = "clock"


class Answer(StrEnum):
    """What has become of a held entry."""

    WAITING = "waiting"
    COUNTED = "counted"
    ALREADY_ENTERED = "already-entered"
    WITHDRAWN = "withdrawn"  # its own panel took it back, or replaced it


class _Event(Struct, frozen=True, tag_field="event"):
    """The base of the events. `at` is the night's time."""

    at: float


class NightBegun(_Event, frozen=True, tag="night-begun"):
    """A night began, with this party in these chairs."""

    number: int
    party: Party
    seating: Seating


class NightTakenBack(_Event, frozen=True, tag="night-taken-back"):
    """This night was undone before its first round, and the night before it is current again."""


class NightRegained(_Event, frozen=True, tag="night-regained"):
    """The night after this one was taken back, so this one is current again."""


class PartyChanged(_Event, frozen=True, tag="party-changed"):
    """The party file replaced the guests and rules. Only format 1 has this."""

    party: Party
    seating: Seating


class PartyFileSeen(_Event, frozen=True, tag="party-file-seen"):
    """The party file had changed. The events after this one say what that changed."""

    party: Party


class GuestsListed(_Event, frozen=True, tag="guests-listed"):
    """Tonight's guest list was replaced, before the first round."""

    guests: GuestList


class NextNightPrepared(_Event, frozen=True, tag="next-night-prepared"):
    """The next night is to have these guests. `last_round`, if set, overrides its length."""

    guests: GuestList
    last_round: int | None = None


class CheckedIn(_Event, frozen=True, tag="checked-in"):
    """The host noted whether a player has arrived, and whether she has paid."""

    player: int
    arrived: bool
    paid: bool


class AbsenceAsked(_Event, frozen=True, tag="absence-asked"):
    """The head table, on trying the first bell, was told that some guests have not checked in."""


class LotsDrawn(_Event, frozen=True, tag="lots-drawn"):
    """Lots were drawn for the prizes: every possible player's number, in a random order."""

    lots: tuple[int, ...]


class PrizeDrawn(_Event, frozen=True, tag="prize-drawn"):
    """The host drew this winner for one place of a prize, in place of any who had it."""

    prize: str  # the prize's `key`
    place: int
    winner: int


class _PrizeChange(_Event, frozen=True):
    """The base of the events that change a night's prizes or its money, and the next night's."""

    was: PrizeRules
    now: PrizeRules
    # Each old key's new one, so that a renamed prize keeps its draws and its roll-offs. The same
    # keys are on both sides, so the change can be undone.
    renamed: dict[str, str] = {}


class PrizesChosen(_PrizeChange, frozen=True, tag="prizes-chosen"):
    """The host changed the prizes or the money, before the night was over."""


class PrizesCorrected(_PrizeChange, frozen=True, tag="prizes-corrected"):
    """The host changed the prizes or the money, after the night was over."""


class AwardsGiven(_Event, frozen=True, tag="awards-given"):
    """The night is over, or its record has been corrected, and these are its prizes."""

    places: tuple[tuple[Prize, tuple[Place, ...]], ...]
    pot: int
    roll_offs: frozenset[int]
    usual: dict[UsualPrize, list[int]]


class TotalsTyped(_Event, frozen=True, tag="totals-typed"):
    """A night with free seating has these totals from its score cards, or has none any longer."""

    totals: Totals | None


class Damaged(_Event, frozen=True, tag="damaged"):
    """Some of the night's events were lost when both of its copies were damaged."""


class Restored(_Event, frozen=True, tag="restored"):
    """The journal was restored from a backup.

    `at` jumps far ahead, so that a press made before the restore can be recognised and refused.
    """


class Named(_Event, frozen=True, tag="named"):
    """The players are now these people, each given by her listing (see group.py)."""

    names: tuple[str, ...]


class Reseated(_Event, frozen=True, tag="reseated"):
    """The next round's seating changed."""

    seating: Seating


class ChairChanged(_Event, frozen=True, tag="chair-changed"):
    """A seat button at this table gave a chair from one player or ghost to another."""

    table: int
    was: int
    now: int


class ChairChangeTakenBack(_Event, frozen=True, tag="chair-change-taken-back"):
    """This table's last `ChairChanged` was undone."""

    table: int


class RulesChosen(_Event, frozen=True, tag="rules-chosen"):
    """The host chose rules: for later nights, and for tonight if no round has started."""

    rules: Rules


class LengthChanged(_Event, frozen=True, tag="length-changed"):
    """The night now ends after this round."""

    last_round: int


class ShowSet(_Event, frozen=True, tag="show-set"):
    """The TV now shows this, besides the game."""

    show: Show


class Dated(_Event, frozen=True, tag="dated"):
    """The night's true date. Only the history reads it."""

    date: datetime.date


class NightEnded(_Event, frozen=True, tag="night-ended"):
    """The host finished the night early."""


class NightClosed(_Event, frozen=True, tag="night-closed"):
    """The night is finished, and no table's button or phone can change it any longer.

    In a night that has had no round, it is about the night before.
    """


class LeftOpen(_Event, frozen=True, tag="left-open"):
    """The night was never ended, and its party has gone. The host is asked to end it or go on."""


class WentOn(_Event, frozen=True, tag="went-on"):
    """The host chose to go on with a night that was left open."""


class EndTakenBack(_Event, frozen=True, tag="end-taken-back"):
    """An early end was undone."""


class RoundStarted(_Event, frozen=True, tag="round-started"):
    """The start bell rang."""

    number: int
    target: int
    seating: Seating
    paper: tuple[int, ...] = ()  # the tables on paper; with `count = "results"`, all are


class StartTakenBack(_Event, frozen=True, tag="start-taken-back"):
    """A round in which nobody had scored was undone."""


class BellRung(_Event, frozen=True, tag="bell-rung"):
    """The stop bell rang."""

    table: int
    by: Ringer


class BellPassed(_Event, frozen=True, tag="bell-passed"):
    """What rang the bell was taken back, but the bell stands.

    This table's first `entries` entries would have rung it too.
    """

    table: int
    entries: int


class RoundResumed(_Event, frozen=True, tag="round-resumed"):
    """The stop bell was undone, and play goes on."""


class GraceRenewed(_Event, frozen=True, tag="grace-renewed"):
    """Every finishing table's grace starts again."""


class PanelLent(_Event, frozen=True, tag="panel-lent"):
    """The head panel now scores for this table. Lending it to table 1 gives it back."""

    to: int


class Swapped(_Event, frozen=True, tag="swapped"):
    """Two players changed chairs, and are treated as having sat that way all round."""

    one: int
    other: int


class Joined(_Event, frozen=True, tag="joined"):
    """A player took this ghost's chair, and is treated as having had it all round."""

    table: int
    seat: int
    player: int


class CameOrWent(_Event, frozen=True, tag="came-or-went"):
    """A player arrived or left during the round. `plays` is whether she plays the next."""

    player: int
    plays: bool


class RoundCounted(_Event, frozen=True, tag="round-counted"):
    """Every table is decided, so the round's wins and losses count."""

    next_seating: Seating


class _Sent(_Event, frozen=True, kw_only=True, omit_defaults=True):
    """The base of the events that a phone, a box or a station can cause."""

    # That phone's identity, or that boot of the box or station. Format 2 had it only for phones.
    sender: int | None = field(default=None, name="phone")
    heard_at: float | None = None  # when the daemon got it, if it was made with no link

    @property
    def came_at(self) -> float:
        return self.heard_at or self.at


class TableEvent(_Sent, frozen=True):
    """The base of the events that happen at one table."""

    table: int


class PhoneSeen(TableEvent, frozen=True, tag="phone-seen"):
    """A guest's phone has been open at this table in this round."""


class PutOnPaper(TableEvent, frozen=True, tag="put-on-paper"):
    """By the bell, this phone's table had had no phone and no point. It is on paper this round."""


class QuietRestarted(TableEvent, frozen=True, tag="quiet-restarted"):
    """This table's panel is back after the bell, so its quiet seconds start from now."""


class WinnersPicked(TableEvent, frozen=True, tag="winners-picked"):
    """The head panel offers these seats as a paper table's winners, until its bell confirms it."""

    seats: tuple[int, ...]


class HeldAsked(TableEvent, frozen=True, tag="held-asked"):
    """The table would be decided, but must first say whether its held entries count."""

    named: tuple[int, ...] = ()  # the winners that somebody has named, if anybody has


class Claimed(TableEvent, frozen=True, tag="claimed"):
    """A triple was claimed, and awaits its roller's seat."""

    roll: Roll


class ClaimCancelled(TableEvent, frozen=True, tag="claim-cancelled"):
    """The open claim was dropped."""


class Scored(TableEvent, frozen=True, tag="scored"):
    """An entry was made."""

    seat: int
    roll: Roll
    points: int
    player: int  # who is credited; 0 for nobody
    after_bell: bool  # it is part of the last roll or turn, which may be finished after the bell
    faces: Faces | None  # what the dice showed, if they are electronic
    passes: bool  # whether the dice pass to the next seat
    held: int = 0  # its number, if it was held. It then goes among the entries by its time.


class EntryTakenBack(TableEvent, frozen=True, tag="entry-taken-back"):
    """The table's last entry was undone."""


class EntryRemoved(TableEvent, frozen=True, tag="entry-removed"):
    """An entry was taken back, whether or not it was the table's last."""

    entry: int  # its serial


class EntryMoved(TableEvent, frozen=True, tag="entry-moved"):
    """An entry was given to another seat, and is credited to this player."""

    entry: int  # its serial
    seat: int
    player: int


class TableUnlocked(TableEvent, frozen=True, tag="table-unlocked"):
    """The table was opened again after the bell, to put its score right."""


class TableTied(TableEvent, frozen=True, tag="table-tied"):
    """The table closed level, and these seats must roll off."""

    seats: tuple[int, ...]


class TableDecided(TableEvent, frozen=True, tag="table-decided"):
    """The table closed with a winner or, on paper with free seating, with no need of one."""

    seats: tuple[int, ...]  # the winners' seats, if it has any
    named: bool = False  # by a person, and not by the score


class EntryHeld(_Sent, frozen=True, tag="entry-held"):
    """A late entry or take-back is kept, but counts only if somebody says so. `at` is its own time.

    A night's held entries are numbered from 1, in the order that they came.
    """

    round: int
    table: int
    seat: int  # 0 for a triple whose roller has not been given
    roll: Roll
    points: int
    takes_back: int | None = None  # if it is a take-back, the serial of the entry described above


class HeldAnswered(_Event, frozen=True, tag="held-answered"):
    """These held entries have this answer. If they count, the events after this one score them."""

    numbers: tuple[int, ...]
    answer: Answer


class WinnerCorrected(_Event, frozen=True, tag="winner-corrected"):
    """The host gave a table's win to these players."""

    round: int
    table: int
    players: tuple[int, ...]


class BuncoCorrected(_Event, frozen=True, tag="bunco-corrected"):
    """The host moved a Bunco, or another triple, to the player who rolled it."""

    round: int
    entry: int  # its serial
    player: int
    credited: int  # the player who had it before this correction
    roll: Roll = Roll.BUNCO


class TripleAdded(_Event, frozen=True, tag="triple-added"):
    """The host credited a triple that was never entered."""

    round: int
    player: int
    roll: Roll


class TripleRemoved(_Event, frozen=True, tag="triple-removed"):
    """The host struck out a triple that was entered but never rolled."""

    round: int
    entry: int  # its serial
    player: int
    roll: Roll


class PointsCorrected(_Event, frozen=True, tag="points-corrected"):
    """A held entry or take-back was counted after its round had. Undone, it is held again."""

    round: int
    table: int
    seat: int
    player: int  # who is credited; 0 for nobody
    points: int
    roll: Roll
    held: int  # its number
    made_at: float
    takes_back: int | None  # as in `EntryHeld`


class SwapCorrected(_Event, frozen=True, tag="swap-corrected"):
    """Two players had each other's seats in the record, from one round through another."""

    round: int
    through: int
    one: int
    other: int


class PrizeSettled(_Event, frozen=True, tag="prize-settled"):
    """The host recorded who won the roll-off for a tied prize."""

    prize: str  # the prize's `key`
    winner: int
    among: tuple[int, ...]
    after_round: int


class CorrectionUndone(_Event, frozen=True, tag="correction-undone"):
    """A correction no longer stands."""

    number: int  # the night's corrections count from 1


class PeopleMet(_Event, frozen=True, tag="people-met"):
    """These people have this role, if one is given, and these names, unless they have others."""

    names: dict[PersonId, str]
    role: Role | None


class Renamed(_Event, frozen=True, tag="renamed"):
    """A person has a new name, in every night."""

    person: PersonId
    old: str
    new: str


class Merged(_Event, frozen=True, tag="merged"):
    """Two identities are one person, who has the name of `into`."""

    person: PersonId
    into: PersonId


class Respelt(_Event, frozen=True, tag="respelt"):
    """The person who was called `old` is called `new`, in every night. Only format 2 has this."""

    old: str
    new: str


class Unmerged(_Event, frozen=True, tag="unmerged"):
    """A merged identity is a person of its own after all."""

    name: str  # its listing


class Enrolled(_Event, frozen=True, tag="enrolled"):
    """The person of this name has this place on the roster. Only format 2 has this."""

    name: str
    role: Role


class NightHidden(_Event, frozen=True, tag="night-hidden"):
    """A night is left out of the history, or is put back."""

    night: int
    hidden: bool


class PastNightsRecorded(_Event, frozen=True, tag="past-nights-recorded"):
    """These dates have these results, in place of any before. One with no cards is taken out."""

    nights: tuple[PastNight, ...]


class GroupNamed(_Event, frozen=True, tag="group-named"):
    """The group has this name, or none if it is empty."""

    name: str


class SeasonShown(_Event, frozen=True, tag="season-shown"):
    """Everyone on the network may see the season's table, or may no longer."""

    shown: bool


class KitSeen(_Event, frozen=True, tag="kit-seen"):
    """The daemon started on another kit than before."""

    kit: Kit


RecordEvent = (
    Dated | TotalsTyped | AwardsGiven | Damaged | Restored | NightClosed | LeftOpen | WentOn
)
HeldEvent = EntryHeld | HeldAnswered
NightEvent = NightBegun | NightTakenBack | NightRegained | NightEnded | EndTakenBack | RecordEvent
DoorEvent = CheckedIn | AbsenceAsked
GuestEvent = PartyChanged | GuestsListed | NextNightPrepared | Named | Reseated | DoorEvent
PrizeEvent = LotsDrawn | PrizeDrawn | PrizesChosen
SettingEvent = PartyFileSeen | RulesChosen | LengthChanged | PrizeEvent | ShowSet
BellEvent = BellRung | BellPassed | RoundResumed | GraceRenewed
RoundEvent = BellEvent | PanelLent | Swapped | Joined | CameOrWent | RoundCounted
ChairEvent = ChairChanged | ChairChangeTakenBack
EntryEvent = Scored | EntryTakenBack | EntryRemoved | EntryMoved
ResultEvent = TableUnlocked | TableTied | TableDecided | WinnersPicked | HeldAsked
LinkEvent = PhoneSeen | PutOnPaper | QuietRestarted
PlayEvent = Claimed | ClaimCancelled | EntryEvent | ResultEvent | LinkEvent
RoundCorrection = WinnerCorrected | BuncoCorrected | TripleAdded | TripleRemoved | PointsCorrected
Correction = RoundCorrection | SwapCorrected | PrizeSettled | PrizesCorrected
# These belong to no one night.
PeopleEvent = PeopleMet | Renamed | Merged | Unmerged | Respelt | Enrolled
GroupEvent = PeopleEvent | NightHidden | PastNightsRecorded | SeasonShown | GroupNamed | KitSeen
Event = (
    NightEvent
    | GuestEvent
    | ChairEvent
    | SettingEvent
    | RoundStarted
    | StartTakenBack
    | RoundEvent
    | PlayEvent
    | HeldEvent
    | Correction
    | CorrectionUndone
    | GroupEvent
)
