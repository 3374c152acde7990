"""One round at every table, and what it adds to each player's totals once it is corrected."""

from collections import defaultdict
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from bunco_hw.game.events import (
    BuncoCorrected,
    PointsCorrected,
    Ringer,
    RoundCorrection,
    Swapped,
    TripleAdded,
    TripleRemoved,
    WinnerCorrected,
)
from bunco_hw.game.party import (
    HEAD_TABLE,
    SEATS,
    Seating,
)
from bunco_hw.game.table import Entry, Table, TableState, in_its_place
from bunco_hw.game.tally import Tally, Total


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
