"""A night as `status --json` and `replay --json` print it. Keys may be added, never changed."""

from msgspec import Struct

from bunco_hw.game.dice import Roll
from bunco_hw.game.events import Answer, PrizeSettled
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import GHOST, HEAD_TABLE, Chairs, Seating, player_in, players_in
from bunco_hw.game.prizes import UsualPrize
from bunco_hw.game.reading.awards import Awards, Won, awards
from bunco_hw.game.reading.standings import standing_order, standings, team_points
from bunco_hw.game.reading.words import describe
from bunco_hw.game.round import Round
from bunco_hw.game.table import Table, TableState
from bunco_hw.game.tally import Tally, summed

WEAK_SIGNAL = -80  # dBm; a weaker signal may be lost once the room fills with people
PHONE = "phone"  # the `port` of a table whose panel is a phone


class TableStatus(Struct, frozen=True):
    """One of `tables`."""

    table: int
    state: TableState
    seats: Chairs
    scores: tuple[int, ...]
    winners: list[int]
    winning_seats: tuple[int, ...]
    claim: Roll | None
    unlocked: bool
    turn: int | None
    dice: tuple[int, ...] | None
    paper: bool
    name: str | None = None
    stopped: bool = False


class HeldStatus(Struct, frozen=True):
    """One of `held`."""

    number: int
    round: int
    table: int
    seat: int
    roll: Roll
    points: int
    take_back: bool


class PlayerStatus(Tally):
    """One of `players`: her totals, and these keys."""

    player: int
    name: str
    away: bool
    arrived: bool
    paid: bool
    team_points: int = 0


class AwardStatus(Struct, frozen=True):
    """One of `awards`."""

    prize: str
    place: int
    player: int
    cents: int
    incomplete: bool = False


class Payout(Struct, frozen=True):
    """One of `payouts`."""

    prize: str
    player: int
    cents: int


class CorrectionStatus(Struct, frozen=True):
    """One of `corrections`."""

    number: int
    text: str
    undone: bool
    lapsed: bool


class StationStatus(Struct, frozen=True, omit_defaults=True):
    """One of `stations`."""

    table: int
    online: bool
    port: str | None
    signal: int | None = None  # of a cordless box that is online, in dBm

    @property
    def strength(self) -> str:
        """A box's signal in words, or nothing."""
        if self.signal is None:
            return ""
        word = "weak" if self.signal < WEAK_SIGNAL else "good"
        return f"{word} signal, {self.signal} dBm"


class Status(Struct, frozen=True):
    """The whole object. docs/reference/commands.md describes each key."""

    night: int
    phase: Phase
    round: int
    rounds: int
    target: int | None
    tables: list[TableStatus]
    next_seats: Seating | None
    players: list[PlayerStatus]
    prizes: dict[UsualPrize, list[int]]
    awards: list[AwardStatus]
    pot_cents: int
    payouts: list[Payout]
    corrections: list[CorrectionStatus]
    lent_to: int | None
    held: list[HeldStatus]
    closed: bool
    left_open: bool
    damaged: bool = False
    currency: str = "$"
    faults: list[str] = []
    stations: list[StationStatus] = []

    def ranked(self) -> list[PlayerStatus]:
        """The players, best first. The prize for most wins leads, however a tie was broken."""
        best = self.prizes[UsualPrize.MOST_WINS]
        return sorted(self.players, key=lambda p: standing_order(p, p.player in best))


def status(night: Night) -> Status:
    totals, seated = standings(night), players_in(night.seating)
    given, paid = awards(night, totals), night.have_paid
    with_her_team = team_points(night)
    lent_to = night.round.lent_to if night.round else HEAD_TABLE
    moving = night.phase is Phase.WAITING and not night.rules.free_seating
    return Status(
        night=night.number,
        phase=night.phase,
        round=night.rounds_started,
        rounds=night.last_round,
        target=night.round.target if night.round else None,
        tables=table_statuses(night, night.round) if night.round else [],
        next_seats=tuple(map(_players, night.next_seating)) if moving else None,
        players=[
            PlayerStatus(
                player=player,
                name=night.name(player),
                away=player not in seated and not night.totals,
                arrived=player in night.arrived,
                paid=player in paid,
                team_points=with_her_team[player],
                **summed([totals[player]]),
            )
            for player in (night.played if night.totals else night.listed)
        ],
        prizes=given.usual,
        awards=award_statuses(given),
        pot_cents=given.pot,
        payouts=[
            Payout(won.prize.key, won.player, won.cents)
            for won in given.each
            if any(won.place.cents)
        ],
        corrections=correction_statuses(night, given),
        lent_to=lent_to if lent_to != HEAD_TABLE else None,
        held=[
            HeldStatus(n, it.round, it.table, it.seat, it.roll, it.points, bool(it.takes_back))
            for n, it in night.held_with(Answer.WAITING).items()
        ],
        closed=night.closed,
        left_open=night.left_open,
        damaged=night.damaged,
        currency=night.rules.currency,
    )


def award_statuses(given: Awards) -> list[AwardStatus]:
    return [
        AwardStatus(
            _name_in_json(won),
            won.place.number,
            won.player,
            won.cents,
            won.incomplete,
        )
        for won in given.each
    ]


def _name_in_json(won: Won) -> str:
    """The prize's name. The JSON spells the usual traveler as its keys do, in every night."""
    name = won.prize.name_of(won.place.number)
    return "Traveller" if (won.prize.usual, name) == (UsualPrize.TRAVELLER, "Traveler") else name


def correction_statuses(night: Night, given: Awards) -> list[CorrectionStatus]:
    return [
        CorrectionStatus(
            number,
            describe(night, made),
            undone=number in night.undone,
            lapsed=isinstance(made, PrizeSettled) and number not in given.roll_offs | night.undone,
        )
        for number, made in enumerate(night.corrections, 1)
    ]


def table_statuses(night: Night, played: Round) -> list[TableStatus]:
    return [_table_status(night, played, table) for table in played.tables]


def _table_status(night: Night, played: Round, table: Table) -> TableStatus:
    decided, free = table.state is TableState.DECIDED, night.rules.free_seating
    return TableStatus(
        table.number,
        table.state,
        seats=(GHOST,) * len(table.chairs) if free else _players(table.chairs),
        scores=played.scores(table),
        winners=[] if free else played.winners(table),
        winning_seats=table.leaders if decided else (),
        claim=table.claim,
        unlocked=table.unlocked,
        turn=table.turn if table.electronic and not (decided or table.has_stopped) else None,
        dice=table.entries[-1].faces if table.entries else None,
        paper=table.paper,
        name=dict(enumerate(night.rules.table_names, 1)).get(table.number),
        stopped=table.has_stopped,
    )


def _players(chairs: Chairs) -> Chairs:
    return tuple(map(player_in, chairs))
