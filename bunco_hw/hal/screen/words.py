"""Notices, holds, the menu and warnings in plain words. night_words.py has the night itself."""

from typing import assert_never

from bunco_hw.game.deciding.ruling import Refusal
from bunco_hw.game.inputs import Button
from bunco_hw.game.party import HEAD_TABLE
from bunco_hw.game.reading.words import capitalized, counted, plural
from bunco_hw.hal.pages import Page
from bunco_hw.hal.screen import night_words, phrases
from bunco_hw.hal.screen.layout import Edge, Words
from bunco_hw.hal.screen.names import legible_table, spelt
from bunco_hw.hal.screen.night_words import STILL
from bunco_hw.hal.screen.phrases import beside, called, held_words, names_won, seat_name
from bunco_hw.table import views
from bunco_hw.table.faults import Fault, FaultKind
from bunco_hw.table.sounds import Ring
from bunco_hw.table.views import Effect

DEFECT_TIME = 3.0
TABLES_NAMED = 3  # the most that one warning lists
_TO_RENUMBER = "To renumber, hold Mini and Bunco as you switch on."

# These replace a refusal's own words, which would mislead at some tables or at some times.
_REASONS: dict[str, str] = {
    Refusal.LOCKED: "the table has closed; hold undo to open it again",
    Refusal.NOT_STARTED: "the head table has not started a round",
}
# Each fits two lines. The host's page has the remedy in full.
_WARNINGS = {
    FaultKind.STUCK_BUTTON: "The {button} button is stuck at {}",
    FaultKind.NOT_SAVING: "Not saving! Play on, and tell the host",
    FaultKind.DAMAGED_JOURNAL: "The SD card is failing: see the host's page",
    FaultKind.HURT_NIGHT: "Some scores were lost: see the host's page",
    FaultKind.BAD_PARTY_FILE: "The party file is wrong: see the host's page",
    FaultKind.NO_CONTROL_SOCKET: "The host's page cannot work",
    FaultKind.OFFLINE: "No link to {}",
    FaultKind.NO_BOX: "No signal from {}",
    FaultKind.NO_PHONE: "No phone at {}",
    FaultKind.RESTARTED: "Restarted, so check the score: {}",
    FaultKind.OVERFLOWED: "Was full, so check the score: {}",
    FaultKind.TOO_LATE: "Came too late to count: {}",
    FaultKind.TWIN: "Two boxes are set to {}",
    FaultKind.UNWIRED: "Not in this kit: {}",
    FaultKind.SILENT_SPEAKER: "No sound: check the speaker",
    FaultKind.OTHER_VERSION: "Needs flashing again: {}",
}


def pages(shown: views.Shown) -> list[Page[Words]]:
    """The pages to show in turn. A notice fills the middle; the names at the edges stay."""
    view = shown.view
    if isinstance(view, views.NightView):
        found = night_words.pages(view)
        latest = warning(shown.warnings[-1]) if shown.warnings else ""
        return [page._replace(text=page.text._replace(warning=latest)) for page in found]
    if isinstance(view, views.Tested) and view.defects:
        defects = (
            Words(f"Table {t}: {_button(b)}", (defect.capitalize(),))
            for t, b, defect in view.defects
        )
        return [Page(each, DEFECT_TIME) for each in defects]
    if isinstance(view, views.ModeView):
        return [Page(_mode(view), STILL)]
    under = night_words.pages(shown.behind)[-1].text if shown.behind else Words()
    words = _holding(view) if isinstance(view, views.Holding) else _notice(view)
    if isinstance(view, views.TakenBack) and under.scores:
        return [Page(under._replace(news=words.headline, details=(), brief=words.brief), STILL)]
    return [Page(words._replace(edges=under.edges), STILL)]


def joining(table: int) -> Words:
    return Words(f"Table {table}", ("Joining\u2026",))


def no_such_table(table: int) -> Words:
    return Words(f"No table {table} here", (_TO_RENUMBER,))


def twin(table: int, other_is_heard: bool) -> Words:
    if other_is_heard:
        return Words(f"Table {table} has a box", (_TO_RENUMBER,))
    return Words(f"Table {table}", ("To play here, switch this box off and on.",))


def _holding(view: views.Holding) -> Words:
    details: tuple[str, ...] = ()
    match view.on_release:
        case Effect.NOT_YET:
            return Words("Keep holding", ("or let go to do nothing.",), brief=("Keep holding",))
        case Effect.NOTHING:
            return Words("Let go", ("It will do nothing now.",), brief=("No", "Let go"))
        case Effect() as effect:
            does = effect.value
            if effect is Effect.CLOSE_AND_LOSE:
                details = ("A table has not said who rolled it.",)
        case views.Loan(to) if to == HEAD_TABLE:
            does = "go back to the head table"
        case views.Loan(to, names):
            does = f"score for {legible_table(names, to)}"
        case views.ChairChange(player, arrives):
            does = f"{'seat' if arrives else 'take out'} {beside(player, '')}"
            details = ("Wrong? Let go, and then tap undo.",)
    return Words(f"Let go to {does}", details, lit=True, brief=(capitalized(does), "Let go"))


def _notice(view: views.Notice) -> Words:
    match view:
        case views.Refused():
            reason = capitalized(_REASONS.get(view.reason, view.reason))
            why_not = ("Hold undo",) if view.hold_undo else ("No", reason)
            return Words("Not counted", (f"{reason}.",), lit=True, brief=why_not)
        case views.NotCheckedIn():
            lines = ("Ask the host, or tap the bell again to start.",)
            return Words(f"{view.count} not checked in", lines, lit=True)
        case views.TakenBack():
            return Words("Taken back", brief=("Undone",))
        case views.Unlocked():
            return Words("Open again", brief=("Open",))
        case views.Rolled():
            return Words(
                ", ".join(map(str, view.faces)), news=called(view.triple) if view.triple else ""
            )
        case views.Answered():
            left = (f"{view.left} more to answer",) if view.left else ()
            if view.counted:
                return Words("Counted", left, brief=("Counted",))
            return Words("Not counted again", left, brief=("Left out",))
        case views.Added():
            return Words(
                called(view.triple),
                news=seat_name(view.seat),
                brief=(phrases.shouted(view.triple, view.seat),),
            )
        case views.Reported(result):
            going = tuple(
                seat_name(seat, where) + where
                for move in result.moves
                for where in [phrases.to_table(result.score, move.to) if move.to else " stays"]
                for seat in move.seats
                if not seat.empty
            )
            brief = phrases.moves(result) or (phrases.who_won(result),)
            table = capitalized(legible_table(result.score.table_names, result.score.table))
            return Words(f"{table} is in", going, brief=brief)
        case views.PaperSeats():
            sitters = tuple(f"{it.number}: {seat_name(it, '4: ')}" for it in view.seats)
            table = capitalized(legible_table(view.table_names, view.table))
            return Words(table, sitters, lit=True, brief=(table, *phrases.sitters(view.seats)))
        case views.Loan(to) if to == HEAD_TABLE:
            return Words("Back to the head table", lit=True, brief=("Head table",))
        case views.Loan():
            table = legible_table(view.table_names, view.to)
            return Words(f"Now scoring for {table}", lit=True, brief=(capitalized(table),))
        case views.ChairChange():
            return Words(f"{beside(view.player, '')} {'joins' if view.arrives else 'leaves'}")
        case views.Rung():
            return Words("Stop!" if view.ring is Ring.STOP else f"Roll {view.target}s!", lit=True)
        case views.PlayerRecord():
            counts = f"Won {view.wins}, lost {view.losses}", f"Buncos: {view.buncos}"
            return Words(beside(view.player, ""), counts) if view.player else Words("Nobody's seat")
        case _:
            assert_never(view)


def _mode(view: views.ModeView) -> Words:
    match view:
        case views.MenuItem():
            return _offer(view.offer)
        case views.Code():
            wifi = (f"Wi-Fi: {view.hotspot[0]}", view.hotspot[1]) if view.hotspot else ()
            return Words(view.digits, ("is the host's code.", *wifi), brief=(view.digits, *wifi))
        case views.PowerOff(accepted=True):
            unplug = "Unplug the Pi in 20 seconds."
            details = (f"Switch this box off. {unplug}",)
            return Words("Good night", details, brief=("Good night", unplug))
        case views.PowerOff():
            return Words("Not yet", ("The night is not saved, so leave the Pi on.",), lit=True)
        case views.Testing():
            edges = tuple(Edge(f"Seat {seat}", lit=True) for seat in range(1, 5))
            headline = _button(view.pressed) if view.pressed else f"Table {view.table}"
            return Words(
                headline, ("Press every button.", f"Still to try: {view.untried}"), (), edges
            )
        case views.Tested():
            return Words("All good")
        case _:
            assert_never(view)


def _offer(offer: views.Offer) -> Words:
    keys, in_brief = (
        ("Bell: yes", "Bunco: something else", "Undo: leave"),
        "Bell: yes. Bunco: next.",
    )
    match offer:
        case views.Choice():
            return Words(f"{capitalized(offer)}?", keys)
        case views.Award():
            return Words(f"{spelt(offer.prize.title(offer.place))}?", keys)
        case views.Player():
            return Words(f"Did {beside(offer, '')} win it?", keys)
        case views.HeldOffer(held=held):
            points = sum(-it.points if it.is_take_back else it.points for it in held)
            what = f"All {len(held)}: {counted(points, 'point')}"
            what = what if held[1:] else held_words(held[0], offer.seats)
            where = f"Table {offer.table}, round {offer.round}"
            return Words(
                "Count?" if offer.count else "Already entered?", (where, in_brief), news=what
            )
        case views.WinnersOffer():
            return Words(f"Table {offer.table}", (*names_won(offer.seats), in_brief))
        case _:
            assert_never(offer)


def _button(button: Button) -> str:
    return f"Seat {button.seat}" if button.seat else button.capitalize()


def warning(fault: Fault) -> str:
    tables = ", ".join(map(str, fault.tables))
    named = f"{plural('table', len(fault.tables))} {tables}"
    return _WARNINGS[fault.kind].format(
        named if len(fault.tables) <= TABLES_NAMED else f"{len(fault.tables)} tables",
        button=_button(fault.button) if fault.button else "",
    )
