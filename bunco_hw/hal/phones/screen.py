"""A table's view in words and buttons, for a phone's page to lay out."""

from typing import Literal, assert_never

from msgspec import Struct
from msgspec.structs import replace

from bunco_hw.game.deciding.ruling import Refusal
from bunco_hw.game.dice import Faces, Roll
from bunco_hw.game.party import HEAD_TABLE, SEATS
from bunco_hw.game.prizes import money
from bunco_hw.game.reading.words import capitalized, listed, tables_listed
from bunco_hw.table import views
from bunco_hw.table.delays import Delay

_ROLL_NAMES = {roll: roll.kind.name for roll in Roll if roll.kind.claim}
_ONLY_POINTS = tuple(roll for roll in Roll if roll.kind.is_only_points)
_LONGEST_IN_A_SENTENCE = 20  # a longer name is cut there, and shown whole beside its keys

# These replace a refusal's own words, which speak of buttons that a phone does not have.
_REASONS: dict[str, str] = {
    Refusal.LOCKED: "the table has closed; Fix opens it again",
    Refusal.LAST_ROLL: "only the roll that was under way at the bell counts; Fix allows more",
    Refusal.AT_GOAL: "a team had already reached the goal, and has won; if not, tap Oops",
    Refusal.NOT_STARTED: "no round is being played",
    Refusal.NIGHT_OVER: "the night is over",
    Refusal.NO_POINTS: "this table keeps its points on paper; after the bell, say who won",
    Refusal.TOO_LATE: "the table had closed before it arrived; tell the host if it matters",
}

State = Literal["playing", "claim", "finishing", "tied", "asking", "closed"]
_STATES: dict[Delay, State] = {Delay.TIED: "tied", Delay.HELD: "asking"}


class Key(Struct, frozen=True):
    """A button that every seat has."""

    label: str
    roll: Roll
    points: int


class Place(Struct, frozen=True):
    """One seat. It has no name if nobody plays there."""

    name: str = ""
    player: int | None = None
    scores: bool = False  # whether its keys work
    note: str = ""  # shown in place of its keys
    won: bool = False


class Screen(Struct, frozen=True):
    """All that a table's phone shows."""

    night: int
    status: str
    round: int = 0  # the round that the names, scores and entries belong to; 0 before the first
    state: State = "closed"
    places: tuple[Place, ...] = (Place(),) * len(SEATS)
    sides: tuple[tuple[int, ...], ...] = ()  # the seats that pool each score
    scores: tuple[int, ...] = ()  # one for each side; with a correction, not what `entries` make
    entries: tuple[views.Entry, ...] = ()
    credited: tuple[views.Entry, ...] = ()  # the triples, as the host has corrected them
    corrected: bool = False  # a correction has changed the score or the winners
    held: tuple[views.Held, ...] = ()
    swaps: tuple[tuple[int, int], ...] = ()
    roll_names: dict[Roll, str] = {}  # for listing the entries; any other is listed by its points
    only_points: tuple[Roll, ...] = _ONLY_POINTS  # the kinds that a table on paper never enters
    keys: tuple[Key, ...] = ()
    dice: Faces | None = None
    goal: int | None = None
    paper: bool = False  # each side has "We won" in place of its score
    stopped: bool = False  # a team has won before the bell, and a take-back goes on with play
    mends: bool = False  # entries can be taken back or given
    bell: Literal["start", "stop"] | None = None
    bell_can_be_taken_back: bool = False
    begun: "Screen | None" = None  # between rounds: the next one, as it will begin
    prizes: tuple[tuple[str, str], ...] | None = None  # at the night's end: each, and its winners
    locked: str = ""  # why no table can change anything
    warning: str = ""
    table_names: tuple[str, ...] = ()


def why(refusal: str) -> str:
    return _REASONS.get(refusal, refusal)


def screen(table: int, standing: views.Standing) -> Screen:
    view = standing.view
    blank = Screen(standing.night, f"Nobody sits at table {table} tonight.")
    match view:
        case views.Score():
            made = _playing(blank, view)
        case views.Claim():
            whose = f"Whose {_label(view.triple)}? Tap it under the name."
            made = replace(_playing(blank, view.score), status=whose, state="claim", bell=None)
        case views.Finishing():
            made = _finishing(blank, view)
        case views.Result():
            made = _result(blank, view)
        case views.NextSeats():
            made = _next_seats(blank, view)
        case views.Prizes():
            made = _prizes(blank, view)
        case views.Unused():
            made = blank
        case _:
            assert_never(view)
    if standing.left_open:
        why_not = "This night was never ended. The host must first end it, or go on with it."
        return replace(_locked(made, why_not), status="Waiting for the host.")
    if standing.closed:
        return _locked(made, "The night is closed. Only the host can fix a score now.")
    return replace(made, bell_can_be_taken_back=standing.bell_can_be_taken_back)


def _locked(made: Screen, reason: str) -> Screen:
    return replace(made, locked=reason, state="closed", mends=False, held=(), bell=None, begun=None)


def _playing(blank: Screen, score: views.Score) -> Screen:
    places = tuple(
        Place() if score.single and seat.empty else _place(seat, score.turn in (None, seat.number))
        for seat in score.seats
    )
    points = [Key(f"+{n}", Roll.POINT, n) for n in score.plain_points if not score.counted_aloud]
    # A pair comes before the triples, where "+2" would be.
    kinds = sorted(score.triples, key=lambda triple: not triple.roll.kind.is_only_points)
    triples = (Key(_label(triple), triple.roll, triple.points) for triple in kinds)
    target = f"Roll for {score.target}s"
    return replace(
        blank,
        status=f"{target}. {_turn(score)}" if score.turn else target,
        round=score.round,
        state="playing",
        places=places,
        sides=tuple(tuple(seat.number for seat in side.seats) for side in score.sides),
        scores=tuple(side.score for side in score.sides),
        entries=score.entries,
        credited=score.credited,
        corrected=score.corrected,
        held=score.held,
        swaps=score.swaps,
        roll_names=_ROLL_NAMES,
        keys=(*points, *triples) if score.triples else (Key("Roll", Roll.POINT, 0),),
        dice=score.dice,
        goal=score.goal,
        table_names=score.table_names,
        paper=score.counted_aloud,
        mends=bool(score.triples),
        bell="stop" if score.table == HEAD_TABLE else None,
    )


def _finishing(blank: Screen, view: views.Finishing) -> Screen:
    state = _STATES.get(view.delay, "finishing")
    status = view.delay.words.at_phone
    if view.score.turn:
        status = f"{'Tied.' if state == 'tied' else 'The bell!'} {_turn(view.score)}"
    return replace(_playing(blank, view.score), status=status, state=state, bell=None)


def _result(blank: Screen, view: views.Result) -> Screen:
    made = _playing(blank, view.score)
    moves = {seat.number: move.to for move in view.moves for seat in move.seats}
    winners = [seat for side in view.score.sides if side.won for seat in side.seats]
    winners = winners or list(view.winners)

    def place(seat: views.Seat, was: Place) -> Place:
        note = ""
        if seat.number in moves and not seat.empty:
            to = moves[seat.number]
            note = f"Go to {view.score.table_name(to)}." if to else "Stay at this table."
        return Place(was.name, was.player, note=note, won=seat in winners)

    won = listed(_short(_name(seat)) for seat in winners if not seat.empty)
    outcome = f"{capitalized(won)} won." if winners else "The round is over."
    if view.before_the_bell:
        outcome += " Wait for the bell."
    return replace(
        made,
        status=f"{outcome}{_waiting_for(view.score, view.awaited)}",
        places=tuple(map(place, view.score.seats, made.places)),
        state="closed",
        stopped=view.before_the_bell,
        bell=None,
    )


def _next_seats(blank: Screen, view: views.NextSeats) -> Screen:
    begun = replace(_playing(blank, view.upcoming), bell=None)
    if view.result:
        made = _result(blank, view.result)
        places = list(made.places)
        for index, going in enumerate(view.going):
            places[index] = replace(places[index], note=_going(view.upcoming, going))
    else:
        made = replace(blank, status="Take your seats.", sides=begun.sides, scores=begun.scores)
        places = [
            Place(place.name, place.player, note="Sit here." if place.player else "")
            for place in begun.places
        ]
    on_one_line = f"Next: roll for {view.upcoming.target}s.".replace(" ", "\u00a0")
    after = on_one_line if view.seats else "This table closes."
    return replace(
        made,
        status=f"{made.status} {after}{_waiting_for(view.upcoming, view.awaited)}",
        places=tuple(places),
        table_names=begun.table_names,
        bell="start" if view.table == HEAD_TABLE and not view.awaited else None,
        begun=begun if view.seats else None,
    )


def _going(here: views.Score, going: views.Going) -> str:
    if going.seat.empty:
        return ""
    if going.to is None:
        return "Has left."
    table, seat = going.to
    if (table, seat) == (here.table, going.seat.number):
        return "Stay in this seat."
    name = here.table_name(table).replace("table ", "table\u00a0")
    where = "Move to" if table == here.table else f"Go to {name},"
    return f"{where} seat\u00a0{seat}."


def _prizes(blank: Screen, view: views.Prizes) -> Screen:
    def winners(award: views.Award) -> str:
        return listed(
            f"{winner.name} {money(cents, award.currency)}" if cents else winner.name
            for winner, cents in zip(award.winners, award.cents, strict=True)
        )

    prizes = tuple((award.title, winners(award)) for award in view.awards if award.winners)
    made = _result(blank, view.result) if view.result else blank
    return replace(made, status="The night is over. Thanks for playing!", prizes=prizes or None)


def _turn(score: views.Score) -> str:
    roller = next(seat for seat in score.seats if seat.number == score.turn)
    return f"{_short(_name(roller))} rolls."


def _waiting_for(score: views.Score, awaited: tuple[views.Awaited, ...]) -> str:
    tables = [each.table for each in awaited]
    return f" Waiting for {tables_listed(score.table_names, tables)}." if tables else ""


def _place(seat: views.Seat, scores: bool) -> Place:
    return Place(_name(seat), seat.player.number if seat.player else None, scores)


def _name(seat: views.Seat) -> str:
    if seat.player:
        return seat.player.name
    return "Ghost" if seat.empty else f"Seat {seat.number}"


def _short(name: str) -> str:
    if len(name) <= _LONGEST_IN_A_SENTENCE:
        return name
    return f"{name[: _LONGEST_IN_A_SENTENCE - 1].rstrip()}\u2026"


def _label(triple: views.Triple) -> str:
    return f"{triple.words.key} {triple.points}" if triple.shows_points else triple.words.key
