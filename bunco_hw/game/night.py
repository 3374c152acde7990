"""The state of a night. It is immutable, so the daemon can hold a saved and a newer state."""

from __future__ import annotations

import datetime
from collections import defaultdict
from enum import StrEnum
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from bunco_hw.game.dice import Faces, Roll
from bunco_hw.game.events import (
    Answer,
    AwardsGiven,
    BuncoCorrected,
    ChairChanged,
    Correction,
    EntryHeld,
    NextNightPrepared,
    PointsCorrected,
    PrizeDrawn,
    Ringer,
    RoundCorrection,
    Swapped,
    TripleAdded,
    TripleRemoved,
    WinnerCorrected,
)
from bunco_hw.game.group import Group, PersonId
from bunco_hw.game.party import (
    GHOST,
    HEAD_TABLE,
    SEATS,
    Chairs,
    GuestList,
    Party,
    Seating,
    Ticket,
    player_in,
    players_in,
)
from bunco_hw.game.prizes import Measure, Prize
from bunco_hw.game.rules import Rules
from bunco_hw.game.score_cards import Totals
from bunco_hw.game.show import Show
from bunco_hw.game.tally import Tally, Total

MAX_ENTRIES = 999  # at one table in one round
CLOSES_AFTER = 600.0  # seconds from when a night first finishes

Side = tuple[int, ...]  # the seats that pool their points
TEAMS: tuple[Side, ...] = ((1, 3), (2, 4))
_EACH_ALONE: tuple[Side, ...] = tuple((seat,) for seat in SEATS)


class Phase(StrEnum):
    """Where the night is. docs/architecture.md draws the changes."""

    WAITING = "waiting"
    PLAYING = "playing"
    CLOSING = "closing"
    FINISHED = "finished"


class TableState(StrEnum):
    """Where a table is within a round. docs/architecture.md draws the changes."""

    OPEN = "open"
    FINISHING = "finishing"
    TIED = "tied"
    DECIDED = "decided"


class Entry(Struct, frozen=True):
    """One point, triple or electronic roll at a table."""

    at: float
    serial: int  # its number among all the round's entries, from 1; 0 if the host added it
    seat: int
    roll: Roll
    points: int
    player: int
    faces: Faces | None
    passes: bool
    sender: int | None = None  # the phone, box or station that it came from
    heard_at: float = 0.0  # when it joined the score, which is after `at` if it was late
    held: int = 0  # its number among the night's held entries, if it was one


def in_its_place(entries: tuple[Entry, ...], entry: Entry) -> tuple[Entry, ...]:
    """The entries with a held one among them by its time, so a wipe-out wipes out no later one."""
    index = next((i for i, other in enumerate(entries) if other.at > entry.at), len(entries))
    return (*entries[:index], entry, *entries[index:])


def _add(totals: list[int], entry: Entry) -> int:
    """Add an entry to its side's total, and return that total."""
    side = (entry.seat - 1) % len(totals)
    totals[side] = 0 if entry.roll is Roll.WIPEOUT else totals[side] + entry.points
    return totals[side]


class Change(Struct, frozen=True):
    """Something was entered, taken back or decided at a table."""

    sender: int | None
    at: float
    heard_at: float
    claim: Roll | None  # the claim that it left open


class Table(Struct, frozen=True):
    """One table in one round."""

    number: int
    chairs: Chairs
    single: bool  # the only table, where each plays alone
    touched_at: float  # the time of its last accepted press, or of the bell if that was later
    state: TableState = TableState.OPEN
    entries: tuple[Entry, ...] = ()
    claim: Roll | None = None
    roller: int | None = None  # the one seat that may still score after the bell
    unlocked: bool = False
    closed_at: float = 0.0
    leaders: tuple[int, ...] = ()  # the seats that won, or that are tied
    # The winners to fall back on while the table is undecided. If it is `asking`, they are those
    # that a person has named, if any. Otherwise they are those that it had when it was unlocked.
    won_before: tuple[int, ...] = ()
    named: bool = False  # a person named those winners, or `leaders`; the score did not
    always_on_paper: bool = False
    put_on_paper: bool = False  # for this round alone, since it had no phone
    had_phone: bool = False
    panel_rolls: bool = False  # tonight's dice are electronic
    stops_at: int | None = None  # with `stop_at_goal`, the score that wins here before the bell
    picked: tuple[int, ...] = ()  # winners that await the head table's bell
    asking: bool = False  # it waits only for an answer about its held entries
    changes: tuple[Change, ...] = ()  # each sender's latest, oldest first
    claims: tuple[Change, ...] = ()  # every change that opened, altered or ended a claim

    @property
    def paper(self) -> bool:
        """Whether it keeps its own points, so that only its triples and its winners are entered."""
        return self.always_on_paper or self.put_on_paper

    @property
    def has_points(self) -> bool:
        """Whether it has any entry that a table on paper would not have made."""
        return any(entry.roll.kind.is_only_points or entry.faces for entry in self.entries)

    @property
    def electronic(self) -> bool:
        return self.panel_rolls and not self.paper

    @property
    def sides(self) -> tuple[Side, ...]:
        return _EACH_ALONE if self.single else TEAMS

    @property
    def scores(self) -> tuple[int, ...]:
        """One score for each of `sides`."""
        totals = [0] * len(self.sides)
        for entry in self.entries:
            _add(totals, entry)
        return tuple(totals)

    @property
    def first_to_goal(self) -> Side:
        """The side that reached `stops_at` first, if any has. That side has won."""
        if self.stops_at is None or self.paper:
            return ()
        totals = [0] * len(self.sides)
        for entry in self.entries:
            if _add(totals, entry) >= self.stops_at:
                return self.side_of(entry.seat)
        return ()

    @property
    def has_stopped(self) -> bool:
        """Whether it takes no more entries. A claim that was open by then can still be answered."""
        return bool(self.first_to_goal) and not self.claim

    @property
    def closed(self) -> bool:
        return self.state in (TableState.TIED, TableState.DECIDED)

    @property
    def turn(self) -> int:
        """The seat that has the electronic dice."""
        last = self.entries[-1] if self.entries else None
        first = last.seat + last.passes if last else 1
        in_order = ((first + step - 1) % len(SEATS) + 1 for step in range(len(SEATS)))
        tied = self.state is TableState.TIED
        return next(s for s in in_order if (s in self.leaders if tied else self.plays(s)))

    def side_of(self, seat: int) -> Side:
        return next(side for side in self.sides if seat in side)

    def player(self, seat: int) -> int:
        return player_in(self.chairs[seat - 1])

    def players(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        """The players in these seats, without the ghosts."""
        return tuple(player for seat in seats if (player := self.player(seat)) != GHOST)

    def plays(self, seat: int) -> bool:
        """Whether a seat is in the game. A ghost's is; an empty chair at a single table is not."""
        return not self.single or self.player(seat) != GHOST


class Bell(Struct, frozen=True):
    """The stop bell. `entries` is how many entries `table` had when it rang the bell."""

    at: float
    table: int
    entries: int
    by: Ringer


class Round(Struct, frozen=True, dict=True):
    """One round, at every table."""

    number: int
    target: int
    started_at: float
    tables: tuple[Table, ...]
    entries_made: int = 0
    bell: Bell | None = None
    lent_to: int = HEAD_TABLE  # the table that the head table's buttons are scoring for
    lent_before_to: int = HEAD_TABLE  # what `lent_to` was before it last changed
    swaps: tuple[Swapped, ...] = ()  # those that have not been swapped back
    lent_at: float = 0.0  # when it changed
    counted: bool = False
    counted_at: float = 0.0  # when the round first counted; a recount does not change it
    counted_on_loan: bool = False  # the head panel gave the last table's answer
    reopened: bool = False  # a table was unlocked after the round had counted
    rotated: Seating | None = None  # the next seating by the round's results alone
    next_seating: Seating | None = None  # `rotated`, after any arrivals and departures
    cut_short: bool = False  # the host ended the night while it was undecided
    corrections: tuple[RoundCorrection, ...] = ()  # those that have not been undone
    # Each player who arrived or left during this round, and whether she plays the next round.
    expected: dict[int, bool] = {}

    def table(self, number: int) -> Table:
        return self.tables[number - 1]

    @property
    def has_counted(self) -> bool:
        """Whether the round counts, or did count until a table was unlocked."""
        return self.counted or (self.reopened and not self.cut_short)

    @property
    def is_over(self) -> bool:
        """Whether the round has counted or was cut short, so that a late entry is a correction."""
        return self.has_counted or self.cut_short

    def entries(self, table: Table) -> tuple[Entry, ...]:
        """A table's entries, with the held ones that were counted as corrections."""
        entries = table.entries
        for made in self.corrections:
            if not isinstance(made, PointsCorrected) or made.table != table.number:
                continue
            if made.takes_back:
                entries = tuple(entry for entry in entries if entry.serial != made.takes_back)
            else:
                what = made.seat, made.roll, made.points, made.player, None, False
                entries = in_its_place(entries, Entry(made.made_at, 0, *what, held=made.held))
        return entries

    def scores(self, table: Table) -> tuple[int, ...]:
        """A table's scores, as corrected."""
        return (replace(table, entries=self.entries(table)) if self.corrections else table).scores

    def winners(self, table: Table) -> list[int]:
        """A table's winners, as corrected. `table.leaders` stays what decided the seating."""
        if table.state is not TableState.DECIDED:
            return []
        winners = table.players(table.leaders)
        for correction in self.corrections:
            if isinstance(correction, WinnerCorrected) and correction.table == table.number:
                winners = correction.players
        return sorted(winners)

    def credited(self, entry: Entry) -> int:
        """The player who is credited with an entry, after any correction."""
        player = entry.player
        for correction in self.corrections:
            if isinstance(correction, BuncoCorrected) and correction.entry == entry.serial:
                player = correction.player
        return player

    def triples_of(self, table: Table) -> list[Entry]:
        """A table's triples as corrected, each under the seat that is now credited with it.

        Unlike `triples`, it includes claims that count toward no total, such as a pair.
        """
        triples = [entry for entry in self.entries(table) if entry.roll.kind.claim]
        if not self.corrections:
            return triples
        removed = {made.entry for made in self.corrections if isinstance(made, TripleRemoved)}
        added = [it for it in self.triples if not it.seat and it.player in table.chairs]

        def under_its_seat(entry: Entry) -> Entry:
            player = self.credited(entry)
            if entry.seat and player == entry.player:
                return entry
            return replace(entry, seat=table.chairs.index(player) + 1)

        return [under_its_seat(it) for it in (*triples, *added) if it.serial not in removed]

    # These are cached, so that the standings never walk an earlier round twice.

    @cached_property
    def triples(self) -> list[Entry]:
        """The round's rolls that count toward a total, such as Buncos and minis, as corrected.

        The oldest is first, and any that the host added come last.
        """
        removed = {made.entry for made in self.corrections if isinstance(made, TripleRemoved)}
        entered = [
            replace(entry, player=self.credited(entry))
            for table in self.tables
            for entry in self.entries(table)
            if entry.roll.kind.total and entry.serial not in removed
        ]
        return sorted(entered, key=lambda entry: (entry.at, entry.serial)) + [
            Entry(made.at, 0, 0, made.roll, 0, made.player, None, False)
            for made in self.corrections
            if isinstance(made, TripleAdded)
        ]

    @cached_property
    def tallies(self) -> dict[int, Tally]:
        """The round's totals for each player who sat in it."""
        counts = defaultdict[int, dict[str, int]](lambda: defaultdict(int))
        for entry in self.triples:
            if total := entry.roll.kind.total:
                counts[entry.player][total] += 1
        for table in self.tables:
            for entry in self.entries(table):
                counts[self.credited(entry)][Total.POINTS] += entry.points
            if self.has_counted and table.state is TableState.DECIDED:
                winners = self.winners(table)
                for player in table.players(SEATS):
                    counts[player][Total.WINS if player in winners else Total.LOSSES] += 1
        seated = (player for table in self.tables for player in table.players(SEATS))
        return {player: Tally(**counts[player]) for player in seated}

    @cached_property
    def team_scores(self) -> dict[int, int]:
        """The final score of each player's side, for those who have a win or a loss in it."""
        return {
            player: score
            for table in self.tables
            if self.has_counted and table.state is TableState.DECIDED
            for side, score in zip(table.sides, self.scores(table), strict=True)
            for player in table.players(side)
        }


class Night(Struct, frozen=True):
    """Everything that is known of one night."""

    number: int
    party: Party  # as the party file gave it
    names: tuple[str, ...]  # each player's listing (see group.py); to show one, use `name`
    rules: Rules
    last_round: int
    first_seating: Seating
    clock: float  # the time of the latest event
    phase_since: float
    earlier_rounds: tuple[Round, ...] = ()
    round: Round | None = None
    ended: bool = False  # early, by the host
    earlier_lengths: tuple[int, ...] = ()  # `last_round` before each change that stands
    corrections: tuple[Correction, ...] = ()
    undone: frozenset[int] = frozenset()  # the numbers of the corrections that were undone
    arrived: frozenset[int] = frozenset()  # the players who have been checked in at the door
    paid: frozenset[int] = frozenset()
    tickets: dict[int, Ticket] = {}  # of the players who came from a guest list
    before_draws: tuple[Seating, ...] = ()  # as in `GuestList`
    absence_asked_at: float | None = None
    chair_changes: tuple[ChairChanged, ...] = ()  # since the last round, for undo
    totals: Totals | None = None  # with free seating, once the host has typed them
    lots: tuple[int, ...] = ()  # for the prizes that are drawn, once the night has finished
    # By its key, a drawn prize's winners, from first place. None is a place that is open again.
    drawn: dict[str, tuple[int | None, ...]] = {}
    draws: tuple[PrizeDrawn, ...] = ()  # each that the host made, even if she then drew again
    drawn_but_left: frozenset[int] = frozenset()  # the winners in whose place she drew again
    given: AwardsGiven | None = None  # the prizes as awarded; a change to the record clears it
    held: tuple[EntryHeld, ...] = ()  # every entry that has been held, with or without an answer
    answers: dict[int, Answer] = {}  # by the held entry's number; any other is waiting
    finished_at: float | None = None  # when it first finished, unless it has gone on since
    closed: bool = False
    left_open: bool = False  # the host has yet to say whether to end it or go on
    damaged: bool = False
    restored_at: float = 0.0
    date: datetime.date | None = None  # set if the date on the Pi's clock was wrong
    next_rules: Rules | None = None  # for the next night, if they are not tonight's
    prepared: NextNightPrepared | None = None  # the next night's guests, if they were changed
    show: Show = Show()
    group: Group = Group()
    previous: Night | None = None  # the night before, kept for undo until the first round starts

    @property
    def rounds(self) -> tuple[Round, ...]:
        return (*self.earlier_rounds, self.round) if self.round else ()

    @property
    def rounds_started(self) -> int:
        return self.round.number if self.round else 0

    @property
    def rounds_played(self) -> int:
        """How many rounds were started, less any that was cut short and so did not count."""
        return sum(not played.cut_short for played in self.rounds)

    @property
    def round_in_view(self) -> int:
        """The number of the round in play or, between rounds, of the next."""
        return max(self.rounds_started + (self.phase is Phase.WAITING), 1)

    @property
    def sets_with_one_more(self) -> int:
        """How many sets "Add a set" would make. It first restores a set that was cut short.

        After an early end it counts from the last round that was played out, not from the length
        that was planned: a night that was ended in round 2 of 30 gets the rest of its first set.
        """
        rounds = self.rounds_played if self.ended else self.last_round
        return rounds // len(self.rules.targets) + 1

    @property
    def table_count(self) -> int:
        in_round = self.round and self.phase is not Phase.WAITING
        return len(self.this_round.tables if in_round else self.next_seating)

    @property
    def players(self) -> range:
        """Those whom the kit seats, and follows from round to round: with free seating, nobody."""
        return range(1, 1 if self.rules.free_seating else len(self.names) + 1)

    @property
    def played(self) -> list[int]:
        """The players who have sat in a round or, with free seating, whose totals were typed."""
        if self.totals:
            return list(self.totals.cards)
        sat = {chair for played in self.rounds for table in played.tables for chair in table.chairs}
        return [player for player in self.players if player in sat]

    @property
    def came(self) -> int:
        """How many have played, counting any whose totals the host did not type."""
        return self.totals.came if self.totals else len(self.played)

    @property
    def prize_list(self) -> tuple[Prize, ...]:
        """The prizes, in the order given. Free seating with no totals has only those drawn."""
        if self.rules.free_seating and not self.totals:
            return tuple(it for it in self.rules.listed_prizes if any(self.drawn.get(it.key, ())))
        return self.rules.listed_prizes

    @property
    def already_drawn(self) -> set[int]:
        """Those who have a drawn prize, or had left when they were drawn for one."""
        listed = self.rules.listed_prizes
        places = {prize.key: prize.places for prize in listed if prize.measure is Measure.DRAW}
        have_one = (filter(None, its[: places.get(key, 0)]) for key, its in self.drawn.items())
        by_the_host = {draw.winner for draw in self.draws if draw.prize in places}
        return by_the_host.union(self.drawn_but_left, *have_one)

    def hides(self, prize_key: str, place: int) -> bool:
        """Whether the room has yet to be told who has this place of this prize."""
        if not self.show.hides_prizes:
            return False
        drawn_aloud = ((draw.prize, draw.place) for draw in self.draws)
        return (prize_key, place) not in (*self.show.revealed, *drawn_aloud)

    @property
    def next_seating(self) -> Seating:
        """Where people sit for the next round. Meaningful while waiting."""
        return (self.round and self.round.next_seating) or self.first_seating

    @property
    def seating(self) -> Seating:
        """Where people sit now or, between rounds, where they will sit next."""
        if self.round is None or self.phase is Phase.WAITING:
            return self.next_seating
        return tuple(table.chairs for table in self.round.tables)

    @property
    def playing_next(self) -> set[int]:
        """Who is to have a chair in the next round."""
        current = self.round
        if current is None or self.phase is Phase.WAITING:
            return players_in(self.next_seating)
        seated = players_in(current.next_seating or self.seating)
        return {p for p in seated | current.expected.keys() if current.expected.get(p, True)}

    @property
    def standing_corrections(self) -> list[tuple[int, Correction]]:
        return [(n, made) for n, made in enumerate(self.corrections, 1) if n not in self.undone]

    def held_with(self, answer: Answer) -> dict[int, EntryHeld]:
        """The held entries that have this answer, by number."""
        numbered = enumerate(self.held, 1)
        return {n: held for n, held in numbered if self.answers.get(n, Answer.WAITING) is answer}

    def held_at(self, table: int) -> dict[int, EntryHeld]:
        """A table's held entries that it can still answer for itself, by number.

        Once their round has counted they are the host's to answer, as a correction.
        """
        current = self.round
        if not (self.held and current) or current.is_over:
            return {}
        waiting = self.held_with(Answer.WAITING).items()
        return {n: it for n, it in waiting if (it.round, it.table) == (current.number, table)}

    @property
    def closes_at(self) -> float | None:
        """When a finished night is due to close, unless it has."""
        return None if self.closed or self.finished_at is None else self.finished_at + CLOSES_AFTER

    @property
    def next_paper_tables(self) -> tuple[int, ...]:
        """The tables that will be on paper from the start of the next round."""
        rules, kit = self.rules, self.group.kit
        return tuple(
            number
            for number in range(1, len(self.next_seating) + 1)
            if rules.results_only or number in rules.paper_tables or number > kit.tables
        )

    def asks_who_won(self, table: int) -> bool:
        """Whether this table, when it is on paper, must name its winners for a round to count.

        With free seating a win moves nobody and goes on no record. So the only tables that are
        asked are those that add up aloud at buttons of their own.
        """
        rules = self.rules
        uses_buttons = self.group.kit.has_buttons(table) and table not in rules.paper_tables
        return not rules.free_seating or (rules.results_only and uses_buttons)

    @property
    def had_paper(self) -> bool:
        """Whether any table has been on paper, so that people's points are incomplete."""
        return any(table.paper for played in self.rounds for table in played.tables)

    def name(self, player: int) -> str:
        """A player's name as it is spelled now."""
        return self.group.name_of(self.names[player - 1])

    @property
    def names_now(self) -> tuple[str, ...]:
        return tuple(map(self.group.name_of, self.names))

    def person(self, player: int) -> PersonId:
        return self.group.person(self.names[player - 1])

    def player_who_is(self, person: PersonId) -> int | None:
        people = enumerate(map(self.group.person, self.names), 1)
        player = next((player for player, each in people if each == person), None)
        return player and self.spare_places.get(player, player)

    @property
    def taking_part(self) -> set[int]:
        """Those who have played or are about to. Once totals are typed, only they say who did."""
        return set(self.played) if self.totals else {*self.played, *self.playing_next}

    @property
    def spare_places(self) -> dict[int, int]:
        """Each unused place of someone whom a merge has left with two, and the one that she uses.

        That happens when a guest on the list is walked in under another spelling.
        """
        if not self.group.merged:
            return {}
        used, first = self.taking_part, dict[PersonId, int]()
        places = range(1, len(self.names) + 1) if self.totals else self.players
        for player in sorted(places, key=lambda player: player not in used):
            first.setdefault(self.person(player), player)
        unused = ((p, first[self.person(p)]) for p in places if p not in used)
        return {player: hers for player, hers in unused if player != hers}

    @property
    def listed(self) -> list[int]:
        """The players, with each person once."""
        spare = self.spare_places
        return [player for player in self.players if player not in spare]

    @property
    def have_paid(self) -> set[int]:
        """Those of `listed` who have paid, for either place if a merge has left them two."""
        spare = self.spare_places
        return {spare.get(player, player) for player in self.paid}

    @property
    def guest_list(self) -> GuestList:
        return GuestList(
            self.names, self.first_seating, self.arrived, self.paid, self.tickets, self.before_draws
        )

    @property
    def phase(self) -> Phase:
        current = self.round
        if current and not (current.counted or current.cut_short):
            return Phase.CLOSING if current.bell else Phase.PLAYING
        if self.ended or self.rounds_started >= self.last_round:
            return Phase.FINISHED
        return Phase.WAITING

    @property
    def in_play(self) -> bool:
        """Whether a round has started, and is not yet decided."""
        return self.phase in (Phase.PLAYING, Phase.CLOSING)

    @property
    def is_being_played(self) -> bool:
        """Whether a round is in play, and its party has not gone home."""
        return self.in_play and not self.left_open

    @property
    def between_rounds(self) -> bool:
        """Whether people are moving to their next seats, even if one table is fixing its score."""
        if self.phase is Phase.CLOSING:
            return self.this_round.reopened and self.rounds_started < self.last_round
        return self.phase is Phase.WAITING

    @property
    def this_round(self) -> Round:
        """`round`, for callers that know one has started."""
        if self.round is None:
            raise LookupError("no round has started")
        return self.round
