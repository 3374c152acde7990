"""Each view as pages of eight characters. A sheet in docs/print explains the words to guests."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from bunco_hw.game.inputs import Button
from bunco_hw.game.party import HEAD_TABLE
from bunco_hw.game.prizes import ordinal
from bunco_hw.hal.pages import READING_TIME, Page
from bunco_hw.hal.seven_segment.font import DIGITS
from bunco_hw.table import views
from bunco_hw.table.delays import Delay
from bunco_hw.table.faults import Fault, FaultKind
from bunco_hw.table.sounds import Ring
from bunco_hw.table.views import Choice, Defect, Effect

SCORE_TIME = 3.0
LONGEST_CYCLE = 6.0
TIMES_TOLD_TO_GO = 2  # how often "go to table 2" comes round, before only the next seats show
WON = "uuon"  # a w, in two digits
TABLES_NAMED = 4  # the most that one warning lists
_HOLD_BELL = "HOLd.bELL"

_BUTTONS = {
    Button.SEAT1: "SEAt 1",
    Button.SEAT2: "SEAt 2",
    Button.SEAT3: "SEAt 3",
    Button.SEAT4: "SEAt 4",
    Button.MINI: "trIPLE",
    Button.BUNCO: "bunco",
    Button.UNDO: "undo",
    Button.BELL: "bELL",
}
_EFFECTS = {
    Effect.START: "StArt",
    Effect.STOP: "StOP",
    Effect.CLOSE: "CLOSE",
    Effect.CLOSE_AND_LOSE: "LOSE PtS",
    Effect.CONFIRM: "yES",
    Effect.UNLOCK: "EdIt",
    Effect.GO_ON: "GO On",
    Effect.END_NIGHT: "End ALL",
    Effect.NEW_NIGHT: "AGAIn",
    Effect.MENU: "OPtIOnS",
    Effect.SELF_TEST: "tESt",
    Effect.NOT_YET: "HOLd",
    Effect.NOTHING: "no",
}
_CHOICES = {
    Choice.POWER_OFF: "OFF ?",
    Choice.END_FIRST: "End ALL?",
    Choice.KEEP_OPEN: "LAtEr ?",
    Choice.HELD: "LAtE ?",
    Choice.PAPER_WINNERS: "EdIt ?",
    Choice.ROLL_OFF: "tIE ?",
    Choice.SELF_TEST: "tESt ?",
    Choice.CODE: "COdE ?",
}
_DEFECTS = {
    Defect.STUCK: "bAd btn",
    Defect.DEAD: "no PrESS",
    Defect.BOUNCE: "bouncE",
    Defect.NOISE: "noISE",
}
_TROUBLES = {
    FaultKind.STUCK_BUTTON: ["bAd btn"],
    FaultKind.NOT_SAVING: ["not", "StorEd"],
    FaultKind.DAMAGED_JOURNAL: ["bAd dAtA"],
    FaultKind.HURT_NIGHT: ["SCOrE ?"],
    FaultKind.BAD_PARTY_FILE: ["bAd FILE"],
    FaultKind.NO_CONTROL_SOCKET: [],  # only logged
    FaultKind.OFFLINE: ["no LInE"],
    FaultKind.NO_PHONE: ["no LInE"],
    FaultKind.NO_BOX: ["no LInE"],
    FaultKind.RESTARTED: ["rEStArt"],
    FaultKind.OVERFLOWED: ["FULL"],
    FaultKind.TOO_LATE: ["too LAtE"],
    FaultKind.TWIN: ["doubLE"],
    FaultKind.UNWIRED: ["bAd no"],
    FaultKind.SILENT_SPEAKER: ["no bELL"],
    FaultKind.OTHER_VERSION: ["bAd CodE"],
}


def pages(shown: views.Shown) -> list[Page[str]]:
    """The pages to show in turn. Warnings are for the host, so only the head table gets them."""
    view = shown.view
    if isinstance(view, views.NightView):
        warnings = shown.warnings if shown.at_head else ()
        return _night(view) + [Page(word, 0.9) for fault in warnings for word in _warning(fault)]
    if isinstance(view, views.Notice):
        return _notice(view)
    if isinstance(view, views.Holding):
        effect = view.on_release
        return [Page(_EFFECTS[effect])] if isinstance(effect, Effect) else _notice(effect)
    return _mode(view)


def claim_word(triple: views.Triple) -> str:
    return f"{triple.points} PtS" if triple.shows_points else triple.words.segments


def _night(view: views.NightView) -> list[Page[str]]:
    match view:
        case views.Score(counted_aloud=True):
            return [Page(f"roLL {view.target}"), *_late(len(view.held))]
        case views.Score():
            reminder = [Page(f"roLL {view.target}", 0.8)] if view.single else []
            score = _score(view, READING_TIME if view.turn else SCORE_TIME)
            return _cycle(score + reminder + _late(len(view.held)))
        case views.Claim():
            blink = Page("", 0.2)
            word = _spread(claim_word(view.triple), "?")
            return [Page(word, 0.9), blink, Page(Delay.CLAIM.words.segments, 0.9), blink]
        case views.Finishing(delay=Delay.HELD):
            keys = [Page(view.delay.words.segments), Page("undo=no")]
            return _cycle(_held(view.score.held[:1], "Add") + keys + _score(view.score, 1.4))
        case views.Finishing(delay=Delay.WHO_WON) if view.score.picked:
            picked = [seat for seat in view.score.seats if seat.number in view.score.picked]
            return [*_winners(picked), Page("tAP bELL")]
        case views.Finishing(delay=Delay.WHO_WON):
            question = [Page(_spread(WON, "?")), Page(view.delay.words.segments)]
            return _cycle(question + _awaited(view.awaited))
        case views.Finishing():
            state = view.delay.words.segments
            return _cycle([*_score(view.score, 2.0), Page(state), *_awaited(view.awaited)])
        case views.Result():
            return _cycle(_result(view) + _to_do_next(view.awaited))
        case views.NextSeats():
            return _next_seats(view)
        case views.Prizes():
            again = [Page(_HOLD_BELL), Page(_EFFECTS[Effect.NEW_NIGHT])]
            first = [Page("thE End"), *(again if view.offers_new_night else []), *_late(view.held)]
            return first + [page for award in view.awards for page in _award(award)]
        case views.LeftOpen(at_head=True):
            go_on, end = _spread(_EFFECTS[Effect.GO_ON], "?"), _CHOICES[Choice.END_FIRST]
            return [Page(go_on), Page(end), Page(_HOLD_BELL)]
        case views.LeftOpen():
            return [Page(_spread(f"t{HEAD_TABLE}", "?"))]
        case views.Unused():
            return [Page("", SCORE_TIME)]
        case views.Lent():
            whose, asked = _notice(views.Loan(view.to)), _night(view.view)
            # A pick comes first, so that the press that made it is answered at once.
            has_pick = isinstance(view.view, views.Finishing) and view.view.score.picked
            return _cycle(asked + whose if has_pick else whose + asked)
        case _:
            assert_never(view)


def _cycle(found: list[Page[str]]) -> list[Page[str]]:
    """The pages, each made shorter if together they would take too long to come round."""
    share = min(LONGEST_CYCLE / sum(page.seconds for page in found), 1)
    return [page._replace(seconds=page.seconds * share) for page in found]


def _score(view: views.Score, seconds: float) -> list[Page[str]]:
    if view.counted_aloud:
        return []
    turn = [Page(f"SEAt {view.turn}")] if view.turn else []
    scores = [min(side.score, 999) for side in view.sides]
    if not view.single:
        gap = "." if scores[1] > 99 else ""  # or the target would run into the score
        return [*turn, Page(f"{scores[0]:<3}r{view.target}{gap}{scores[1]:>3}", seconds)]
    seats = (side.seats[0] for side in view.sides)
    playing = {
        seat.number: score for seat, score in zip(seats, scores, strict=True) if not seat.empty
    }
    if max(scores) > 99:
        return turn + [Page(f"{seat}.{score:>3} PtS") for seat, score in playing.items()]
    return [*turn, Page(".".join(f"{playing.get(seat, ''):>2}" for seat in range(1, 5)), seconds)]


def _awaited(tables: tuple[views.Awaited, ...]) -> list[Page[str]]:
    """A page each for up to two awaited tables. Any that will not close by itself comes first."""
    first = sorted(tables, key=lambda awaited: awaited.delay is Delay.LAST_ROLL)[:2]
    return [
        Page(_spread(f"t{awaited.table}", awaited.delay.words.segments_at_head))
        for awaited in first
    ]


def _to_do_next(tables: tuple[views.Awaited, ...]) -> list[Page[str]]:
    """What the head table does once it is decided: ask for a table on paper, or else wait."""
    if on_paper := [awaited.table for awaited in tables if awaited.answers_at_head]:
        return [Page("tAP bELL"), *_notice(views.Loan(on_paper[0]))]
    return _awaited(tables)


def _late(held: int) -> list[Page[str]]:
    return [Page(_spread("LAtE", min(held, 999)), 0.9)] if held else []


def _held(entries: Sequence[views.Held], verb: str) -> list[Page[str]]:
    """The question about one held entry, such as "Add 5 ?" and its seat, or about several."""
    if len(entries) != 1:
        return [Page(_spread(verb, "ALL?")), *_late(len(entries))]
    (held,) = entries
    points = -held.points if held.is_take_back else held.points
    asked = [Page(_spread(verb, f"{points}?" if -99 <= points <= 999 else "?"))]
    if held.roll.kind.claim and not held.points:  # a wipe-out
        asked = [Page(_spread(verb, "?")), Page(held.roll.kind.claim.segments)]
    return [*asked, Page(f"SEAt {held.seat or '?'}")]


def _winners(seats: Sequence[views.Seat]) -> list[Page[str]]:
    """A pair as winners: their seats, and then their numbers, which they are surer of."""
    won = [Page(_spread(_seats(seats), WON))]
    if not any(seat.player for seat in seats):
        return won
    return [*won, Page(_spread(_who(seats[0]), _who(seats[-1])))]


def _moves(view: views.Result, seconds: float) -> list[Page[str]]:
    return [
        Page(_spread(_seats(move.seats), f"to{move.to:>2}" if move.to else "StAy"), seconds)
        for move in view.moves
    ]


def _sitters(seats: Iterable[views.Seat]) -> list[Page[str]]:
    return [Page(f"SEAt{seat.number}.{_who(seat):>3}", 1.5) for seat in seats]


def _result(view: views.Result) -> list[Page[str]]:
    """Where each pair goes, and the score. If either is missing, a page says who won."""
    moves, score = _moves(view, 2.0), _score(view.score, 2.0)
    if not view.winners:
        return [Page("donE", 2.0)]
    won = [] if moves and score else [Page(_spread(_seats(view.winners), WON), 2.0)]
    return moves + won + score


def _next_seats(view: views.NextSeats) -> list[Page[str]]:
    result = _cycle(_result(view.result)) if view.result else []
    bell = [Page("tAP bELL")] if view.table == HEAD_TABLE else []
    to_do = (_awaited(view.awaited) or bell) + _late(view.held)
    if view.unchanged:
        return _cycle(result + to_do or [Page(f"t{view.table}")])
    lead = [page._replace(once=True) for page in result] * TIMES_TOLD_TO_GO
    return lead + _cycle(_sitters(view.seats) + to_do or [Page("")])


def _who(seat: views.Seat) -> str:
    return f"P{seat.player.number}"[-3:] if seat.player else "--"


def _award(award: views.Award) -> list[Page[str]]:
    """A prize goes by its number, since seven segments cannot spell a group's name for it."""
    label = "tIE" if award.winners[1:] else ""
    if award.prize.places > 1:
        label = ordinal(award.place).replace("s", "S")
    winners = [Page(_spread(label, f"P{player.number}"), 2.0) for player in award.winners]
    return [Page(_prize(award)), *winners] if winners and award.place == 1 else winners


def _prize(award: views.Award) -> str:
    return _spread("PrIZE", award.number)


def _notice(view: views.Notice) -> list[Page[str]]:
    match view:
        case views.Refused():
            return [Page("HOLd.undo" if view.hold_undo else "no")]
        case views.NotCheckedIn():
            return [Page(f"{view.count} out", 2.0), Page("bELL", 1.0), Page("AGAIn", 1.0)]
        case views.TakenBack():
            return [Page("undo")]
        case views.Unlocked():
            return [Page("EdIt")]
        case views.Answered():
            return [Page(f"{min(view.left, 999)} LEFt")]
        case views.Added():
            who = _who(view.seat) if view.seat.player else f"SEAt {view.seat.number}"
            return [Page(claim_word(view.triple), 1.1), Page(who, 1.1)]
        case views.Reported(result):
            won = Page(_spread(_seats(result.winners), WON), 1.1)
            return [Page(f"t{result.score.table}", 1.1), won, *_moves(result, 1.1)]
        case views.PaperSeats():
            return _cycle([Page(f"t{view.table}"), *_sitters(view.seats)])
        case views.Rolled():
            worth = [Page(_worth(view.triple), 0.9)] if view.triple else []
            return [Page(" {}  {}  {}".format(*view.faces), 1.2), *worth]
        case views.Loan():
            return [Page(_spread("For", f"t{view.to}"))]
        case views.ChairChange():
            return [Page(_spread(f"P{view.player.number}", "In" if view.arrives else "Out"))]
        case views.Rung():
            word = "StOP" if view.ring is Ring.STOP else f"roLL {view.target}"
            return [Page(word, 0.5), Page("", 0.15), Page(word, 0.7)]
        case views.PlayerRecord():
            if view.player is None:
                return [Page("--")]
            counts = (WON, view.wins), ("LOSt", view.losses), ("bunco", view.buncos)
            lines = [f"P{view.player.number}", *(_spread(w, min(n, 999)) for w, n in counts)]
            return [Page(line, 1.1) for line in lines]
        case _:
            assert_never(view)


def _mode(view: views.ModeView) -> list[Page[str]]:
    match view:
        case views.MenuItem():
            return _cycle([*_offer(view.offer), Page("bELL=yES", 1.0)])
        case views.Code():
            return [Page(f" {view.digits}")]
        case views.PowerOff():
            said = ["byE"] if view.accepted else ["no", *_TROUBLES[FaultKind.NOT_SAVING]]
            return list(map(Page, said))
        case views.Testing():
            if view.pressed is None:
                return [Page("8." * DIGITS, 3.0), Page(_spread(f"t{view.table}", "tESt"))]
            return [Page(_BUTTONS[view.pressed]), Page(f"{view.untried} LEFt")]
        case views.Tested():
            named = ((_DEFECTS[d], f"t{table}", _BUTTONS[b]) for table, b, d in view.defects)
            return [Page(word) for three in named for word in three] or [Page("ALL Good")]
        case _:
            assert_never(view)


def _offer(offer: views.Offer) -> list[Page[str]]:
    match offer:
        case Choice():
            return [Page(_CHOICES[offer], 2.0)]
        case views.Award():
            return [Page(_prize(offer), 2.0)]
        case views.Player():
            return [Page(_spread(f"P{offer.number}", "?"), 2.0)]
        case views.HeldOffer():
            return [*_held(offer.held, "Add" if offer.count else "droP"), Page(f"t{offer.table}")]
        case views.WinnersOffer():
            return [Page(_spread(f"t{offer.table}", "?")), *_winners(offer.seats)]
        case _:
            assert_never(offer)


def _warning(fault: Fault) -> list[str]:
    return [
        *_TROUBLES[fault.kind],
        *(f"t{table}" for table in fault.tables[:TABLES_NAMED]),
        *([_BUTTONS[fault.button]] if fault.button else []),
        *([_spread("LInE", min(fault.line, 9999))] if fault.line else []),
    ]


def _worth(triple: views.Triple) -> str:
    """The word or the points to show after the electronic dice have rolled a triple."""
    return f"{triple.points} PtS" if triple.words.told_by_points else triple.words.segments


def _seats(seats: Iterable[views.Seat]) -> str:
    return "-".join(str(seat.number) for seat in seats)


def _spread(left: str, right: object) -> str:
    """One thing at each end of the display."""
    return left + str(right).rjust(DIGITS - len(left))
