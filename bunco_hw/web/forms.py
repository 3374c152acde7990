"""The host's forms, each turned into the actions that it asks for."""

import re
from collections.abc import Callable
from random import Random

from bunco_hw.control.chance import lots
from bunco_hw.game import actions
from bunco_hw.game.dice import ROLLS
from bunco_hw.game.events import Answer
from bunco_hw.game.group import PersonId
from bunco_hw.game.show import Sponsor
from bunco_hw.reports.history import nights_date
from bunco_hw.web.replies import Form

# Each raises KeyError or ValueError if a field is missing or malformed.
ACTIONS: dict[str, Callable[[Form], actions.Action]] = {
    "shuffle": lambda form: draw(form),
    "take-back-draw": lambda form: actions.TakeBackDraw(),
    "share-ghosts": lambda form: actions.ShareGhosts(),
    "swap": lambda form: actions.Swap(form["one"], form["other"]),
    "leave": lambda form: actions.Leave(someone(form)),
    "paid": lambda form: actions.CheckIn(someone(form), paid="undo" not in form),
    "not-arrived": lambda form: actions.CheckIn(someone(form), not_arrived=True),
    "seat-present": lambda form: actions.SeatPresent(),
    "start": lambda form: actions.StartRound(number(form["round"])),
    "stop": lambda form: actions.StopRound(number(form["round"])),
    "close": lambda form: actions.CloseTables(
        number(form["round"]), tuple(map(number, form["tables"].split()))
    ),
    "winners": lambda form: actions.NameWinners(
        *_round_and_table(form), _if_given(form["seat"]), _if_given(form["was"])
    ),
    "triples": lambda form: _set_triples(form),
    "held": lambda form: actions.AnswerHeld(
        tuple(map(number, form["held"].split())), Answer(form["answer"])
    ),
    "end-night": lambda form: actions.EndNight(),
    "go-on": lambda form: actions.GoOn(),
    "new-night": lambda form: actions.BeginNight(),
    "take-back-night": lambda form: actions.TakeBackNight(),
    "length": lambda form: actions.SetLength(number(form["rounds"])),
    "add-set": lambda form: actions.AddSet(number(form["sets_in_all"])),
    "last-round": lambda form: actions.LastRound(number(form["round"])),
    "date": lambda form: actions.SetDate(nights_date(form["date"])),
    "hide": lambda form: actions.HideNight(number(form["number"]), "undo" not in form),
    "show-season": lambda form: actions.ShowSeason("undo" not in form),
    "title": lambda form: actions.SetTitle(form["title"]),
    "message": lambda form: actions.SetMessage(form["message"]),
    "no-picture": lambda form: actions.SetPicture(""),
    "add-sponsor": lambda form: actions.ListSponsor(Sponsor(form["name"])),
    "remove-sponsor": lambda form: actions.ListSponsor(Sponsor(form["name"], form["logo"]), False),
    "break": lambda form: actions.CallBreak(_if_given(form["minutes"])),
    "hide-prizes": lambda form: actions.HidePrizes(),
    "reveal": lambda form: actions.RevealPrize((form["prize"], number(form["place"]))),
    "reveal-all": lambda form: actions.RevealPrize(None),
    "name-group": lambda form: actions.NameGroup(form["name"]),
    "unmerge": lambda form: actions.Unmerge(form["name"]),
    "correct-winner": lambda form: actions.CorrectWinner(number(form["round"]), form["player"]),
    "move-triple": lambda form: actions.CorrectBunco(
        number(form["round"]), form["player"], form["roller"], number(form["entry"])
    ),
    "add-triple": lambda form: actions.AddTriple(
        number(form["round"]), form["player"], ROLLS[form["roll"]], number(form["total"])
    ),
    "remove-triple": lambda form: actions.RemoveTriple(
        number(form["round"]), form["player"], ROLLS[form["roll"]], number(form["entry"])
    ),
    "correct-swap": lambda form: actions.CorrectSwap(
        number(form["round"]), form["player"], form["other"]
    ),
    "correct-undo": lambda form: actions.UndoCorrection(number(form["number"])),
    "draw": lambda form: actions.DrawPrize(
        lots(Random(form["key"])),
        form.get("prize", ""),
        _if_given(form.get("place", "")),
        _if_given(form.get("was", "")),
    ),
    "roll-off": lambda form: actions.SettlePrize(form["prize"], form["winner"]),
}


def number(typed: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", typed.strip()):
        raise ValueError(typed)
    return int(typed)


def draw(form: Form) -> actions.Shuffle:
    """The form's random key seeds the draw, so the draw that the host agrees to is the one made."""
    return actions.Shuffle(lots(Random(form["key"])))


def someone(form: Form) -> actions.Someone:
    """The person whose row a button is in, whatever has become of her name or number since."""
    return actions.Someone(form["name"], PersonId(form["person"]))


def _if_given(typed: str) -> int | None:
    return number(typed) if typed else None


def _round_and_table(form: Form) -> tuple[int, int]:
    return number(form["round"]), number(form["table"])


def _set_triples(form: Form) -> actions.SetTriples:
    seat, roll, count, was = form["triples"].split()  # a button has only one value
    return actions.SetTriples(
        *_round_and_table(form), number(seat), ROLLS[roll], number(count), number(was)
    )
