"""The state of a night. It is immutable, so the daemon can hold a saved and a newer state."""

from __future__ import annotations

import datetime
from enum import StrEnum

from msgspec import Struct

from bunco_hw.game.events import (
    Answer,
    AwardsGiven,
    ChairChanged,
    Correction,
    EntryHeld,
    NextNightPrepared,
    PrizeDrawn,
)
from bunco_hw.game.group import Group, PersonId
from bunco_hw.game.party import (
    GuestList,
    Party,
    Seating,
    Ticket,
    players_in,
)
from bunco_hw.game.prizes import Measure, Prize
from bunco_hw.game.round import Round
from bunco_hw.game.rules import Rules
from bunco_hw.game.score_cards import Totals
from bunco_hw.game.show import Show

CLOSES_AFTER = 600.0  # seconds from when a night first finishes


class Phase(StrEnum):
    """Where the night is. docs/programmer/architecture.md draws the changes."""

    WAITING = "waiting"
    PLAYING = "playing"
    CLOSING = "closing"
    FINISHED = "finished"


class Night(Struct, frozen=True):
    """Everything that is known of one night."""

    number: int
    party: Party  # as the party file gave it
    names: tuple[str, ...]  # each player's listing (see group.py); to show one, use `name`
    rules: Rules
    last_round: int
    first_seating: Seating
    began_at: float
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
    closed: bool = False  # it is finished, and only the host can change it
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
