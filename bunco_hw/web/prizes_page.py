"""The host's page for the prizes and the money, and what they would pay as she types."""

from aiohttp import web
from msgspec.structs import replace

from bunco_hw.control.protocol import AskAction
from bunco_hw.control.stale_pages import prizes_revision, rules_revision
from bunco_hw.errors import BadInputError
from bunco_hw.game.deciding.payouts import Payout, payout
from bunco_hw.game.next_night import is_over, next_night
from bunco_hw.game.night import Night
from bunco_hw.game.prize_places import place_in
from bunco_hw.game.prizes import Measure, money, ordinal
from bunco_hw.game.reading.awards import awards
from bunco_hw.game.reading.draws import draws
from bunco_hw.game.reading.pot import expected_players
from bunco_hw.game.reading.words import counted
from bunco_hw.game.ready_prizes import READY_LISTS
from bunco_hw.game.rules import Rules
from bunco_hw.reports.record import winners
from bunco_hw.web import prizes_form, replies
from bunco_hw.web.daemon_client import DaemonClient
from bunco_hw.web.forms import number
from bunco_hw.web.guard import read_form
from bunco_hw.web.prize_rows import Row, rows_of
from bunco_hw.web.stored import from_journal


class PrizesPage:
    """The request handlers of this page."""

    def __init__(self, daemon: DaemonClient) -> None:
        self._daemon = daemon

    async def page(self, request: web.Request) -> web.Response:
        """Tonight's prizes or, once tonight has closed, the next night's. ?night= says which."""
        latest = self._daemon.latest()
        usually = latest.number + 1 if latest.closed else latest.number
        try:
            night = await self._night(request.query.get("night", str(usually)))
        except ValueError:
            raise web.HTTPNotFound(text="There is no such night.") from None
        is_next = night.number > latest.number
        ready = {
            name: [Row(row.prize) for row in rows_of(prizes)]
            for name, prizes in READY_LISTS.items()
        }
        can_draw = night.number == latest.number or (is_next and is_over(latest))
        given = awards(night) if is_over(night) else None
        return replies.page(
            "host-prizes",
            night=night,
            latest=latest,
            is_over=is_over,
            given=given,
            winners=winners(night, given) if given else (),
            is_a_step="step" in request.query,  # so saving leads on to the first bell
            rows=list(rows_of(night.rules.listed_prizes)),
            answers=prizes_form.answers(night.rules),
            ready=[(name, rows, prizes_form.row_answers(rows)) for name, rows in ready.items()],
            measures=Measure,
            tie_breaks=prizes_form.TIE_BREAKS,
            draws=draws(night) if can_draw else [],
            revision=rules_revision(latest) if is_next else prizes_revision(night),
        )

    async def preview(self, request: web.Request) -> web.Response:
        """What the form would pay, in words for each row and each ready list. Nothing is saved."""
        form = await read_form(request)
        try:
            night = await self._night(form["night"])
            edited = prizes_form.read(form, night.rules)
        except (KeyError, ValueError):
            raise BadInputError("That form is not complete. Load the page again.") from None
        pays = payout(night, edited.rules, edited.renamed)
        ready = (replace(edited.rules, prizes=prizes) for prizes in READY_LISTS.values())
        return web.json_response(
            {
                "pot": _about_the_pot(edited.rules, pays, expected_players(night)),
                "rows": _about_the_rows(edited, pays),
                "ready": [_about_a_list(rules, payout(night, rules, {})) for rules in ready],
            }
        )

    async def request_of(self, form: replies.Form) -> AskAction:
        night = await self._night(form["night"])
        edited = prizes_form.read(form, night.rules)
        if night.number > self._daemon.latest().number:
            return AskAction(edited.for_the_next_night(night.rules))
        return AskAction(edited.for_this_night, night.number)

    async def _night(self, typed: str) -> Night:
        """An earlier night, the latest or the next."""
        latest, asked = self._daemon.latest(), number(typed)
        if asked < latest.number:
            return await from_journal(self._daemon.state_dir, lambda it: it.night(asked).night)
        return next_night(latest) if asked > latest.number and latest.round else latest


def _about_the_pot(rules: Rules, pays: Payout, players: int) -> str:
    def amount(cents: int) -> str:
        return money(cents, rules.currency)

    pot, paid = pays.pot, sum(map(sum, pays.places))
    if not pot:
        return f"The prizes come to {amount(paid)}." if paid else "No money tonight: just prizes."
    source = (
        "" if rules.pot_cents else f": {counted(players, 'player')} at {amount(rules.buy_in_cents)}"
    )
    if paid > pot:
        outcome = f"The prizes come to {amount(paid)}, so it is {amount(paid - pot)} short."
    elif not paid:
        outcome = "No prize is paid from it."
    elif paid < pot:
        outcome = f"The prizes take {amount(paid)}, which leaves {amount(pot - paid)}."
    else:
        outcome = "The prizes pay it all out."
    return f"The pot is {amount(pot)}{source}. {outcome}"


def _about_the_rows(edited: prizes_form.Edited, pays: Payout) -> list[str]:
    """For each row, what it pays, and which place it is if its name does not make that plain."""
    rules, words = edited.rules, {}
    for prize, cents, indexes in zip(rules.listed_prizes, pays.places, edited.rows, strict=True):
        place = 1
        for index, (part, _) in zip(indexes, rows_of([prize]), strict=True):
            its = cents[place - 1 :][: part.places]
            amounts = ", ".join(money(each, rules.currency) for each in its)
            is_plain = len(indexes) == 1 or (place_in(part.name) or 1) == place
            which = "" if is_plain else f" for {ordinal(place)}"
            words[index] = (amounts if any(its) else "No cash") + which if its else "Not won"
            place += part.places
    return [words[index] for index in sorted(words)]


def _about_a_list(rules: Rules, pays: Payout) -> str:
    """Such as "First place $30, Second place $20"."""
    items = (
        f"{prize.name_of(place)}\N{NO-BREAK SPACE}{money(cents, rules.currency)}"
        if cents
        else prize.name_of(place)
        for prize, places in zip(rules.listed_prizes, pays.places, strict=True)
        for place, cents in enumerate(places or [0], 1)
    )
    return ", ".join(dict.fromkeys(items))
