"""The host's Play tab, the More tab, and the page of the kit's rare and risky things."""

from aiohttp import web

from bunco_hw.control.stale_pages import rules_revision
from bunco_hw.game.group import MAX_GROUP_NAME
from bunco_hw.web import checkup, replies, rules_form
from bunco_hw.web.daemon_client import DaemonClient
from bunco_hw.web.getting_ready import Step, address_after, offers_a_draw, step_to_show, steps_of
from bunco_hw.web.guest_pages import roster
from bunco_hw.web.scoring_words import ways_to_score
from bunco_hw.web.stored import known_people


class HostPages:
    """The request handlers of these pages."""

    def __init__(self, daemon: DaemonClient) -> None:
        self._daemon = daemon

    async def play(self, request: web.Request) -> web.Response:
        """A step is not a live part, so that no news wipes what the host is typing."""
        night, wifi_problem = self._daemon.night, checkup.wifi_problem(request)
        step = step_to_show(night, request.query.get("step")) if night else Step.RING
        if night is None or step is Step.RING:
            return replies.page("host", wifi_problem=wifi_problem)
        values: dict[str, object] = {}
        match step:
            case Step.NAME:
                values = {"longest_name": MAX_GROUP_NAME}
            case Step.GUESTS:
                values = roster(await known_people(self._daemon.state_dir), night)
                values["offers_a_draw"] = offers_a_draw(night)
            case Step.SCORING:
                values = {"ways": ways_to_score(night), "revision": rules_revision(night)}
            case Step.LENGTH:
                values = {"rules": rules_form.shown(night), "revision": rules_revision(night)}
        then = address_after(night, step)
        values |= {"night": night, "step": step, "steps": steps_of(night), "then": then}
        return replies.page("host", wifi_problem=wifi_problem, **values)

    async def more(self, request: web.Request) -> web.Response:
        return replies.page("host-more", night=self._daemon.latest(), longest_name=MAX_GROUP_NAME)

    async def kit(self, request: web.Request) -> web.Response:
        return replies.page("host-kit", can_check=checkup.can_check())
