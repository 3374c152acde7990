"""What the host can ask for by name, from a command, a phone or the menu."""

import datetime

from msgspec import Struct

from bunco_hw.game.dice import Roll
from bunco_hw.game.events import Answer
from bunco_hw.game.group import PersonId, Role
from bunco_hw.game.party import Ticket
from bunco_hw.game.rules import PrizeRules, Rules
from bunco_hw.game.score_cards import Figures, PastNight
from bunco_hw.game.show import PrizePlace, Sponsor


class Someone(Struct, frozen=True):
    """A person, once the host has said who she means. reports/identifying.py asks her."""

    name: str
    person: PersonId | None = None  # by default, whoever has that name now, or else a newcomer
    role: Role | None = None  # a role to give her
    spelling: str = ""  # a new spelling to give her, in every night


Who = int | str | Someone  # a player, by number, by name or as a person


class _Action(Struct, frozen=True, tag=True):
    """The base of the actions, which are told apart by their class's name."""


class GivePlace(_Action, frozen=True):
    """Put someone in a player's place. It names an unnamed player, and renames nobody."""

    player: Who
    to: Someone | str


class LoadGuests(_Action, frozen=True):
    """Replace the guest list, before the first round. Whoever has arrived or paid stays on it."""

    guests: tuple[Someone | str, ...]
    tickets: tuple[Ticket, ...] = ()  # one for each guest, or none if they are the party file's
    in_order: bool = True  # seat them in this order, unless seats were changed or someone is here
    draw: tuple[int, ...] = ()  # as for `Shuffle`, to draw the new list's seats


class ChangeGuests(_Action, frozen=True):
    """Put these people on the guest list and take those off, before the first round."""

    add: tuple[Someone, ...] = ()
    remove: tuple[Someone, ...] = ()
    draw: tuple[int, ...] = ()  # as for `Shuffle`, to draw the new list's seats


class Shuffle(_Action, frozen=True):
    """Draw the first seating. The asker makes the draw, since the game has no random source."""

    draw: tuple[int, ...]  # every possible player's number, in a random order


class TakeBackDraw(_Action, frozen=True):
    """Go back to the seats as they were before the last `Shuffle`."""


class Swap(_Action, frozen=True):
    """Exchange two players' chairs."""

    one: Who
    other: Who


class Arrive(_Action, frozen=True):
    """Check a guest in and give her a chair. She may be on the list, back again, or new."""

    who: Who
    table: int | None = None  # during a round, the table where she has taken a ghost's chair
    seat: int | None = None  # that ghost's seat, if the table has several ghosts
    moves_nobody: bool = False  # even if she would then sit alone with three ghosts
    place: Who | None = None  # an unnamed place on the list that is hers, such as a friend's ticket


class Leave(_Action, frozen=True):
    """Take a player's chair away: now or, in a round, when it ends."""

    player: Who


class CheckIn(_Action, frozen=True):
    """Note whether a player has paid, or take back that she has arrived."""

    player: Who
    paid: bool | None = None
    not_arrived: bool = False


class SeatPresent(_Action, frozen=True):
    """Seat only those who are checked in, at as few tables as will hold them."""


class ShareGhosts(_Action, frozen=True):
    """Move a few people, so that nobody sits alone with three ghosts."""


class SetDate(_Action, frozen=True):
    """Give a night its true date."""

    date: datetime.date


class ChangePeople(_Action, frozen=True):
    """Give people the roles or the spellings that they come with, and seat nobody."""

    people: tuple[Someone, ...]


class Merge(_Action, frozen=True):
    """Make two people one, in every night, with the name of `keep`."""

    keep: Someone
    other: Someone


class Unmerge(_Action, frozen=True):
    """Make the person who had this name when she was merged a separate person again."""

    name: str


class HideNight(_Action, frozen=True):
    """Leave a night out of the history, or put it back."""

    night: int
    hidden: bool = True


class RecordPastNights(_Action, frozen=True):
    """Give dates these results, in place of any before. A night with no cards is taken out."""

    nights: tuple[PastNight, ...]  # here, a card's `who` is the name of one of `people`
    people: tuple[Someone, ...]


class NameGroup(_Action, frozen=True):
    """Give the group a name, or take its name away with an empty one."""

    name: str


class ShowSeason(_Action, frozen=True):
    """Let everyone on the network see the season's table, or stop that."""

    shown: bool


class TypeTotals(_Action, frozen=True):
    """Enter score cards for a night with free seating. Whatever is not given stays as it is."""

    cards: tuple[tuple[Someone, Figures], ...] = ()
    remove: tuple[Someone, ...] = ()
    came: int | None = None  # how many played; at first, by default, as many as were on the list
    winners: dict[str, Someone | None] = {}  # by its key, for a prize that no score card decides


class ChooseRules(_Action, frozen=True):
    """Use these rules: tonight if no round has started, and otherwise from the next night."""

    rules: Rules
    only: tuple[str, ...] | None = None  # the fields of `rules` to use; None for all of them


class ChoosePrizes(_Action, frozen=True):
    """Use these prizes and this money, from this night on. After a night, it is a correction."""

    rules: PrizeRules
    renamed: dict[str, str] = {}  # the new key of each prize that was renamed, by its old one


class DrawPrize(_Action, frozen=True):
    """Draw a winner among those who are there. The asker draws the lots, as for `Shuffle`."""

    lots: tuple[int, ...]
    prize: str = ""  # its name; by default, the first that has such a place to draw
    place: int | None = None  # by default, `instead_of`'s or else the first with no winner
    instead_of: Who | None = None  # to draw again: the winner who has left


class AddSet(_Action, frozen=True):
    """Make the night longer. After an early end, go on to the end of a set."""

    sets: int | None = None  # the fewest sets the night is to have; by default, one more than now


class LastRound(_Action, frozen=True):
    """End the night after the round in play or, between rounds, after the next."""

    round: int | None = None  # the round that the host's page showed, so a stale page is refused


class SetLength(_Action, frozen=True):
    """Have the night end after this round. It takes back an `AddSet` or a `LastRound`."""

    rounds: int


class NameWinners(_Action, frozen=True):
    """Say which side won at a table in the latest round, whatever its score and its link."""

    round: int
    table: int
    seat: int | None  # any of the winners'; None takes the answer back
    # The winners' seat that the asker's page showed. If somebody else has since named others, this
    # is refused, and does not overrule them unseen.
    was: int | None = None


class SetTriples(_Action, frozen=True):
    """Give a seat exactly this many triples of one kind in the latest round, as corrected."""

    round: int
    table: int
    seat: int
    roll: Roll
    count: int
    # How many the asker's page showed. If the seat now has neither that many nor `count`, this is
    # refused, so that an addition never removes a triple and a removal never adds one.
    was: int


class AnswerHeld(_Action, frozen=True):
    """Give held entries an answer. `Answer.WAITING` takes back either of the others."""

    numbers: tuple[int, ...]
    answer: Answer


class StartRound(_Action, frozen=True):
    """Ring this round in."""

    round: int


class StopRound(_Action, frozen=True):
    """Ring this round's stop."""

    round: int


class CloseTables(_Action, frozen=True):
    """Close those of these tables that are still finishing this round, on their present scores."""

    round: int
    tables: tuple[int, ...]


class EndNight(_Action, frozen=True):
    """Finish the night now."""


class GoOn(_Action, frozen=True):
    """Go on with a night that was ended early, or that was left open."""


class TakeBackNight(_Action, frozen=True):
    """Go back from a new night that has had no round to the one before it."""


class BeginNight(_Action, frozen=True):
    """Begin the next night."""

    to_ring: bool = False  # its first bell is to follow, so ask now whatever that would ask


class CorrectWinner(_Action, frozen=True):
    """Give a round's win to this player's side."""

    round: int
    winner: Who


class CorrectBunco(_Action, frozen=True):
    """Move a Bunco to the player who rolled it."""

    round: int
    credited: Who
    roller: Who
    entry: int | None = None  # the triple's serial; by default, `credited`'s last Bunco


class AddTriple(_Action, frozen=True):
    """Credit a triple that was never entered."""

    round: int
    player: Who
    roll: Roll
    total: int | None = None  # how many of the kind she is to have that round; by default, one more


class RemoveTriple(_Action, frozen=True):
    """Strike out a triple that was never rolled."""

    round: int
    player: Who
    roll: Roll
    entry: int | None = None  # the triple's serial; by default, the player's last of that kind


class CorrectSwap(_Action, frozen=True):
    """Exchange two players' records from this round on, since each sat in the other's seat."""

    round: int
    one: Who
    other: Who


class SettlePrize(_Action, frozen=True):
    """Record who won the roll-off for a tied prize."""

    prize: str  # its name
    winner: Who


class UndoCorrection(_Action, frozen=True):
    """Take a correction back."""

    number: int | None = None  # by default, the latest that stands


class SetTitle(_Action, frozen=True):
    """Give the night this title on the TV, or none."""

    title: str


class SetMessage(_Action, frozen=True):
    """Put this message on the TV and the guests' pages. An empty one takes the message down."""

    message: str


class SetPicture(_Action, frozen=True):
    """Show the picture with this file's name on the TV, or none."""

    picture: str


class ListSponsor(_Action, frozen=True):
    """Have a sponsor take turns on the TV between rounds, or no longer."""

    sponsor: Sponsor
    listed: bool = True


class CallBreak(_Action, frozen=True):
    """Count down a break of this length from now. None ends the break."""

    minutes: int | None


class HidePrizes(_Action, frozen=True):
    """Keep all the prizes from the room until the host reveals them."""


class RevealPrize(_Action, frozen=True):
    """Tell the room who has one place of a prize. None reveals all that are left."""

    place: PrizePlace | None


ShowAction = SetTitle | SetMessage | SetPicture | ListSponsor | CallBreak | HidePrizes | RevealPrize
GuestAction = GivePlace | LoadGuests | ChangeGuests | Shuffle | TakeBackDraw | Swap
DoorAction = Arrive | Leave | CheckIn | SeatPresent | ShareGhosts
SettingAction = ChooseRules | AddSet | LastRound | SetLength | SetDate
GroupAction = ChangePeople | Merge | Unmerge | HideNight | RecordPastNights | ShowSeason | NameGroup
BellAction = StartRound | StopRound | CloseTables | EndNight | GoOn | BeginNight | TakeBackNight
ResultAction = NameWinners | SetTriples
TripleAction = CorrectBunco | AddTriple | RemoveTriple
CorrectionAction = CorrectWinner | TripleAction | CorrectSwap | SettlePrize | UndoCorrection
Action = (
    GuestAction
    | DoorAction
    | SettingAction
    | GroupAction
    | ShowAction
    | BellAction
    | ResultAction
    | AnswerHeld
    | TypeTotals
    | ChoosePrizes
    | DrawPrize
    | CorrectionAction
)
# Those that an earlier night allows.
RecordAction = CorrectionAction | AnswerHeld | GivePlace | SetDate | TypeTotals | ChoosePrizes
