"""Plain words beside the displays, for someone who has not read the manual."""

from bunco_hw.game import events as ev
from bunco_hw.game.deciding.ruling import Ruling
from bunco_hw.game.dice import Faces
from bunco_hw.game.inputs import Press
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import GHOST, player_in
from bunco_hw.game.table import TEAMS, TableState
from bunco_hw.table.delays import Delay
from bunco_hw.table.notices import asks_for_record

NAME_WIDTH = 11


def headline(night: Night) -> str:
    if night.phase is Phase.FINISHED:
        return "The displays show the prizes; a long hold begins a new night"
    waiting = night.phase is Phase.WAITING
    number = night.round_in_view
    set_number, round_number = night.rules.place_of(number)
    place = f"set {set_number} of {night.rules.place_of(night.last_round)[0]}, round {round_number}"
    if waiting:
        return f"Next is {place}: the bell starts it"
    if night.phase is Phase.CLOSING:
        undecided = (t for t in night.this_round.tables if t.state is not TableState.DECIDED)
        numbers = [table.number for table in undecided]
        tables = ", ".join(f"table {number}" for number in numbers)
        tables = f"{len(numbers)} tables" if numbers[3:] else tables
        return f"Round {round_number} is stopped: waiting for {tables}"
    return f"{place.capitalize()}: roll for {night.this_round.target}s"


def teams(night: Night, number: int) -> list[str]:
    """Who sits at a table, or is about to."""
    names = [_name(night, player_in(chair)) for chair in night.seating[number - 1]]
    if night.table_count == 1:
        return [", ".join(names[:2]), ", ".join(names[2:])]
    when = "next" if night.round and night.phase is Phase.WAITING else "seats"
    return [f"{when} {a}+{b}: {names[a - 1]}, {names[b - 1]}" for a, b in TEAMS]


def _name(night: Night, player: int) -> str:
    if player == GHOST:
        return "(empty)" if night.table_count == 1 else "(ghost)"
    return night.name(player)[:NAME_WIDTH]


def rolled(night: Night, number: int, seat: int, faces: Faces) -> str:
    player = player_in(night.seating[number - 1][seat - 1])
    return f"{_name(night, player)} rolled {' '.join(map(str, faces))}"


def advice(night: Night, number: int, now: float) -> str:
    if not night.round or night.phase is Phase.FINISHED:
        return ""
    if number > len(night.round.tables):
        return ""
    table = night.round.table(number)
    if table.claim:
        return f"Whose {table.claim.kind.name}? Tap that seat."
    if table.paper and not night.asks_who_won(number):
        return "Points are kept on paper."
    if table.state is TableState.DECIDED:
        # Name the winners. Seat numbers would mislead, since the seats shown between rounds are
        # already those of the next round.
        return "Just won: " + ", ".join(
            _name(night, player) for player in night.round.winners(table)
        )
    if table.state is TableState.TIED:
        return "Tied: the next point here wins."
    if table.paper and table.state is TableState.FINISHING:
        if night.group.kit.has_buttons(number):
            return "Who won? Tap that seat."
        lent = night.round.lent_to == number
        return "At table 1: a winner, then bell." if lent else "Table 1 asks: tap its bell."
    if table.paper:
        return "Points are kept on paper."
    if table.state is TableState.FINISHING:
        left = max(table.touched_at + night.rules.grace_seconds - now, 0)
        delay = Delay.UNLOCKED if table.unlocked else Delay.LAST_ROLL
        return f"{delay.words.heading}; closes in {left:.0f} s."
    if night.rules.electronic:
        return f"Seat {table.turn} taps to roll."
    return f"{night.rules.goal} points here ring the bell." if number == 1 else ""


def news(ruling: Ruling) -> str | None:
    """What a press did."""
    if not isinstance(press := ruling.given, Press):
        return None
    if ruling.refusal:
        if asks_for_record(press, ruling):
            return f"Table {press.table}: no point between rounds; it shows that player's record"
        return f"Table {press.table}: {press.button} refused: {ruling.refusal}"
    said = filter(None, map(_event_words, ruling.events))
    return f"Table {press.table}: {'; '.join(said) or 'closed'}"


_WORDS = {
    ev.RoundStarted: "the round starts",
    ev.StartTakenBack: "the start is taken back",
    ev.BellRung: "the bell stops the round",
    ev.RoundCounted: "the round is counted",
    ev.RoundResumed: "the round resumes",
    ev.ClaimCancelled: "the claim is canceled",
    ev.EntryTakenBack: "the last entry is taken back",
    ev.TableUnlocked: "unlocked; undo again takes back the last entry",
    ev.NightEnded: "the night is ended early; undo here takes that back",
    ev.EndTakenBack: "the night goes on",
    ev.ChairChanged: "the seat changes hands",
    ev.ChairChangeTakenBack: "the seat is given back",
    ev.WinnersPicked: "the pick changes; the bell confirms it",
    ev.NightBegun: "a new night begins",
    ev.NightTakenBack: "back to the night before",
}


def _event_words(event: ev.Event) -> str | None:
    match event:
        case ev.Scored() if event.roll.kind.claim:
            return f"seat {event.seat} scores {event.points} for a {event.roll.kind.name}"
        case ev.Scored():
            return f"seat {event.seat} scores {event.points}"
        case ev.PanelLent():
            return f"this panel now scores for table {event.to}"
        case ev.Claimed():
            return f"{event.roll.kind.name} claimed"
    return _WORDS.get(type(event))
