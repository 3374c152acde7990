"""Each view of the night in plain words."""

from collections.abc import Iterable
from typing import assert_never

from bunco_hw.game.dice import Roll
from bunco_hw.game.party import HEAD_TABLE, SEATS
from bunco_hw.game.prizes import money
from bunco_hw.game.reading.words import capitalized, counted, listed, plural, tables_listed
from bunco_hw.hal.pages import Page
from bunco_hw.hal.screen.layout import MIDDLE_WIDTH, Edge, Ink, Phrase, Words
from bunco_hw.hal.screen.names import spelt, width_of
from bunco_hw.hal.screen.phrases import (
    beside,
    called,
    held_words,
    moves,
    names_won,
    roll_for,
    seat_name,
    sitters,
    table_called,
    to_table,
    together,
    who_won,
    winners_of,
)
from bunco_hw.table import views
from bunco_hw.table.delays import Delay
from firmware_config.station.font import SMALL

STILL = 3600.0  # the seconds given to a last page, so that it does not turn
TIME_TO_GO = 12.0  # seconds that the last round's names stay up, before the next round's
PRIZE_TIME = 4.0
WINNERS_A_PAGE = 4

_HELD_HINT = "Late entries: hold Bunco"
_PAIRS = (Ink.BLUE, Ink.ORANGE)
_SINGLES = (Ink.BLUE, Ink.ORANGE, Ink.GREEN, Ink.PINK)


def pages(view: views.NightView) -> list[Page[Words]]:
    match view:
        case views.Score() | views.Claim() | views.Finishing() | views.Result():
            return [Page(_table(view), STILL)]
        case views.NextSeats():
            return _next_seats(view)
        case views.Prizes():
            return _prizes(view)
        case views.Unused():
            return [Page(Words("Not in use", ("Nobody sits at this table tonight.",)), STILL)]
        case views.Lent():
            return [Page(_lent(view), STILL)]
        case views.LeftOpen():
            return [Page(_left_open(view), STILL)]
        case _:
            assert_never(view)


def _go_to(score: views.Score, table: int, rest: str = "") -> str:
    """Where to go, on one line. A name too long for that gives way to the table's number."""
    name = table_called(score, table)
    for words in f"Go to {name}{rest}", name + rest:
        if table <= len(score.table_names) and width_of(SMALL, words) <= MIDDLE_WIDTH:
            return words
    return f"Go to table {table}{rest}"


def _lent(view: views.Lent) -> Words:
    name = table_called(view.score, view.to)
    words, table = _table(view.view), capitalized(name)
    match view.view:
        case views.Finishing(delay=Delay.HELD):
            return words._replace(headline=f"{table}: count it?", brief=(table, *words.phrases))
        case views.Finishing(delay=Delay.WHO_WON, score=score) if score.picked:
            picked = [seat for seat in score.seats if seat.number in score.picked]
            edges = tuple(
                edge._replace(lit=seat in picked, note="Won?" if seat in picked else "")
                for seat, edge in zip(score.seats, words.edges, strict=True)
            )
            details = (*names_won(picked), "Tap the bell to confirm.", "Undo: no.")
            brief = f"{together(picked)} won?", *details[-2:], table
            return Words(table, details, (), edges, lit=True, brief=brief)
        case views.Finishing(delay=Delay.WHO_WON, score=score):
            edges = _ask(score, f"At {name}")
            asked = (
                "Who won? Tap that name.",
                "Or Bunco, then a name.",
                "Bell: skip this table.",
            )
            brief = f"{table}: {Delay.WHO_WON.words.name}", *sitters(score.seats), *asked[1:]
            return words._replace(headline=table, details=asked, edges=edges, brief=brief)
        case views.Claim(score):
            words = words._replace(edges=_ask(score, f"At {name}"))
    scoring = f"Scoring for {name}"
    return words._replace(news="", details=(scoring,), brief=(*words.phrases, scoring))


def _left_open(view: views.LeftOpen) -> Words:
    stopped = f"This night stopped at round {view.round} of {view.last_round}."
    if not view.at_head:
        return Words("Never ended", (stopped, "The head table decides."))
    return Words("Never ended", (stopped, "Hold the bell for 2 s to go on, or 6 s to end it."))


def _table(view: views.TableView) -> Words:
    match view:
        case views.Score():
            return _playing(view)
        case views.Claim():
            headline = f"{called(view.triple)}\n{Delay.CLAIM.words.heading}"
            details = [Delay.CLAIM.words.at_box]
            if view.triple.several_kinds and view.triple.roll is not Roll.BUNCO:
                details.append("Mini again for another kind.")
            return Words(headline, tuple(details), (), _ask(view.score, "Yours? Tap."), lit=True)
        case views.Finishing(delay=Delay.HELD):
            held, keys = view.score.held, [view.delay.words.at_box]
            if len(held) > 1:
                keys.append(f"All {len(held)}: Bunco yes, Mini no")
            news = held_words(held[0], view.score.seats) if held else ""
            edges = _playing(view.score).edges  # which have the score
            return Words("Late. Count it?", tuple(keys), (), edges, lit=True, news=news)
        case views.Finishing():
            words, delay = _playing(view.score), view.delay.words
            if view.delay is Delay.WHO_WON:
                words = words._replace(edges=_ask(view.score, "You? Tap."))
            advice = "Tap when your name is lit." if view.score.turn else delay.at_box
            brief: tuple[Phrase, ...] = *_numbers(view.score), delay.heading, *_turn(view.score)
            if view.delay is not Delay.LAST_ROLL and not view.score.turn:
                brief += (advice,)
            brief += _waiting_for(view.score, view.awaited)
            return words._replace(headline=delay.heading, details=(advice,), lit=True, brief=brief)
        case views.Result():
            return _result(view)
        case _:
            assert_never(view)


def _ask(score: views.Score, question: str) -> tuple[Edge, ...]:
    return tuple(Edge(it.name, question if it.name else "", it.ink) for it in _playing(score).edges)


def _playing(score: views.Score) -> Words:
    seats, edges, scores = score.seats, [Edge()] * len(SEATS), []
    for index, (side, ink) in enumerate(zip(score.sides, _inks(score.single), strict=False)):
        if score.single and side.seats[0].empty:
            continue
        scores.append((side.score, ink))
        note = counted(side.score, "point")
        if not score.single:
            note = f"We {side.score}, they {score.sides[1 - index].score}"
        for seat in side.seats:
            rolls = seat.number == score.turn
            said = (
                "Your roll: tap"
                if rolls
                else f"Roll {score.target}s"
                if score.counted_aloud
                else note
            )
            edges[seat.number - 1] = Edge(seat_name(seat), said, ink, rolls)
    news = ""
    for entry in score.entries[-1:]:
        for triple in (triple for triple in score.triples if triple.roll is entry.roll):
            news = f"{called(triple)} {seat_name(seats[entry.seat - 1], called(triple) + ' ')}"
            edges[entry.seat - 1] = edges[entry.seat - 1]._replace(lit=True)
        if score.dice:
            faces = ": " + ", ".join(map(str, score.dice))
            news = seat_name(seats[entry.seat - 1], faces) + faces
    how = "" if score.counted_aloud or score.turn else "Tap once for each point."
    details: tuple[str, ...] = () if score.entries else (f"Round {score.round}", how)
    if score.held:
        news, details = "", (f"Late, to ask at the bell: {len(score.held)}",)
    shown = () if score.counted_aloud else tuple(scores)
    headline = roll_for(score.target)
    brief = (_numbers(score) or (headline,)) + _turn(score) + (details if score.held else ())
    return Words(headline, details, shown, tuple(edges), news=news, brief=brief)


def _numbers(score: views.Score) -> tuple[Phrase, ...]:
    return () if score.counted_aloud else (score,)


def _turn(score: views.Score) -> tuple[str, ...]:
    return (f"{seat_name(score.seats[score.turn - 1])} rolls",) if score.turn else ()


def _result(view: views.Result, notes: dict[int, str] | None = None) -> Words:
    words, winners = _playing(view.score), winners_of(view)
    if notes is None:
        notes = {
            seat.number: _go_to(view.score, move.to) if move.to else "Stay at this table"
            for move in view.moves
            for seat in move.seats
        }
    notes = {seat.number: "You won!" for seat in winners} | notes
    edges = tuple(
        edge._replace(
            note="" if seat.empty else notes.get(seat.number, ""),
            lit=seat in winners,
        )
        for seat, edge in zip(view.score.seats, words.edges, strict=True)
    )
    named = [seat_name(seat, " and") for seat in winners if not seat.empty] or ["The ghosts"]
    headline = f"{' and '.join(named)} won"
    if not winners:
        headline = who_won(view)
    elif not any(seat.player or seat.empty for seat in winners):  # free seating
        headline = f"{plural('Seat', len(winners))} {listed(str(it.number) for it in winners)} won"
    words = words._replace(
        headline=headline, details=_waiting_for(view.score, view.awaited), edges=edges
    )
    if view.before_the_bell:
        words = words._replace(details=("Wait for the bell.",))
    if on_paper := [awaited.table for awaited in view.awaited if awaited.answers_at_head]:
        words = words._replace(
            news="", details=(f"Tap the bell for {table_called(view.score, on_paper[0])}",)
        )
    return words._replace(brief=(*_outcome(view), *words.details, *moves(view)))


def _outcome(view: views.Result) -> tuple[Phrase, ...]:
    return who_won(view), *_numbers(view.score)


def _next_seats(view: views.NextSeats) -> list[Page[Words]]:
    waiting = _waiting_for(view.upcoming, view.awaited)
    to_do = waiting or (f"Next: roll {view.upcoming.target}s",)
    if view.table == HEAD_TABLE and not view.awaited:
        to_do = (f"Press the bell to roll {view.upcoming.target}s",)
    elif not view.seats:
        to_do = ("This table closes.",)
    hint = _HELD_HINT if view.held else "Mini: other tables' seats" if view.calls_seats else ""
    if view.unchanged and view.result:
        brief = *_outcome(view.result), *moves(view.result), *to_do, hint
        return [Page(_result(view.result)._replace(news=hint, details=to_do, brief=brief), STILL)]

    inks = _inks(view.single) * 2
    edges = [Edge()] * len(SEATS)
    for seat in (seat for seat in view.seats if not (view.single and seat.empty)):
        note = "Sit here" if seat.player else "Its partner rolls for it" if seat.empty else ""
        edges[seat.number - 1] = Edge(seat_name(seat), note, inks[seat.number - 1])
    leaving = tuple(
        seat_name(going.seat, where) + where
        for going in view.going
        if going.to and going.to[0] != view.table and not going.seat.empty
        for where in [to_table(view.upcoming, going.to[0])]
    )
    named = sitters(seat for seat in view.seats if seat.player)
    brief = *_departures(view), *to_do, *named, hint
    title = capitalized(table_called(view.upcoming, view.table))
    words = Words(title, leaving + to_do, (), tuple(edges), news=hint, brief=brief)
    coming = Page(words, STILL)
    if view.result is None:
        return [coming]
    notes = {going.seat.number: _where(view.upcoming, going) for going in view.going}
    going = _result(view.result, notes)._replace(details=waiting)
    return [Page(going._replace(brief=(who_won(view.result),)), TIME_TO_GO, once=True), coming]


def _departures(view: views.NextSeats) -> tuple[str, ...]:
    """Who leaves this table for each other one, such as "Ann & Cleo to table 1"."""
    leaving: dict[int, list[views.Seat]] = {}
    for going in view.going:
        if going.to and going.to[0] != view.table and not going.seat.empty:
            leaving.setdefault(going.to[0], []).append(going.seat)
    return tuple(
        f"{together(seats)} to {table_called(view.upcoming, table)}"
        for table, seats in leaving.items()
    )


def _where(here: views.Score, going: views.Going) -> str:
    if going.to is None:
        return "Thanks for playing"
    if going.to[0] != here.table:
        return _go_to(here, going.to[0], f", seat {going.to[1]}")
    return (
        "Stay in this seat" if going.to[1] == going.seat.number else f"Move to seat {going.to[1]}"
    )


def _prizes(view: views.Prizes) -> list[Page[Words]]:
    seats = view.result.score.seats if view.result else []
    edges = tuple(_her_prizes(seat, view.awards) for seat in seats) or Words().edges
    more = ("Now for the prizes.",) if any(award.winners for award in view.awards) else ()
    if view.offers_new_night:
        more = ("For a new one, hold the bell for 6 seconds.",)
    hint = _HELD_HINT if view.held else ""
    found = [Page(Words("The night is over", more, (), edges, news=hint), PRIZE_TIME)]
    if view.result:
        last_round = _result(view.result)._replace(brief=_outcome(view.result))
        found.insert(0, Page(last_round, PRIZE_TIME, once=True))
    for award in view.awards:
        title = spelt(award.title)
        lines, in_brief = [], []
        for winner, cents in zip(award.winners, award.cents, strict=True):
            paid = spelt(money(cents, award.currency))
            amount = f": {paid}" if cents else ""
            lines.append(beside(winner, amount) + amount)
            in_brief.append(beside(winner, "") + (f" {paid}" if cents else ""))
        for first in range(0, len(lines), WINNERS_A_PAGE):
            some = tuple(lines[first : first + WINNERS_A_PAGE])
            words = Words(title, some, (), edges) if lines[1:] else Words(title, news=some[0])
            brief = f"{title}: {', '.join(in_brief[first : first + WINNERS_A_PAGE])}"
            found.append(Page(words._replace(edges=edges, brief=(brief,)), PRIZE_TIME))
    return found


def _her_prizes(seat: views.Seat, awards: Iterable[views.Award]) -> Edge:
    if seat.player is None:
        return Edge()
    hers = [
        spelt(award.prize.name_of(award.place)) for award in awards if seat.player in award.winners
    ]
    note = f"{len(hers)} prizes!" if hers[1:] else hers[0] if hers else "Thanks for playing"
    return Edge(seat_name(seat), note, Ink.YELLOW if hers else Ink.WHITE, bool(hers))


def _waiting_for(score: views.Score, awaited: tuple[views.Awaited, ...]) -> tuple[str, ...]:
    """A line on what the room waits for. A table that will not close by itself is named first."""
    if not awaited:
        return ()
    first, *others = sorted(awaited, key=lambda each: each.delay is Delay.LAST_ROLL)
    if first.delay is not Delay.LAST_ROLL:
        return (f"{capitalized(table_called(score, first.table))}: {first.delay.words.name}",)
    if len(others) > 1:
        return (f"Waiting for {len(awaited)} tables",)
    names = [table_called(score, n) for n in range(1, len(score.table_names) + 1)]
    return (f"Waiting for {tables_listed(names, [each.table for each in awaited])}",)


def _inks(single: bool) -> tuple[Ink, ...]:
    return _SINGLES if single else _PAIRS
