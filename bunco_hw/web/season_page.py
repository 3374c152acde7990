"""The season's table, for everyone on the network once the host allows it.

It leaves out the winnings: who has won money is not for anyone who can join the Wi-Fi.
"""

import asyncio

from aiohttp import web

from bunco_hw.game.group import Group
from bunco_hw.reports.history import dates_of, history, latest_seasons
from bunco_hw.reports.summaries import Summaries, summaries
from bunco_hw.web import replies
from bunco_hw.web.daemon_client import DaemonClient
from bunco_hw.web.scene import Scene
from bunco_hw.web.stored import from_journal


class SeasonPage:
    """The request handler. A room of guests who ask at once share one reading of the journal."""

    def __init__(self, daemon: DaemonClient) -> None:
        self._daemon = daemon
        self._reading: asyncio.Future[Summaries] | None = None

    async def page(self, request: web.Request) -> web.Response:
        self._group_if_shown()
        if self._reading is None or self._reading.done():
            folder = self._daemon.state_dir
            reading = from_journal(folder, lambda stored: summaries(stored, folder))
            self._reading = asyncio.ensure_future(reading)
        nights = (await asyncio.shield(self._reading)).nights
        group, tonight = self._group_if_shown(), self._daemon.latest()
        if Scene(tonight, self._daemon.health).to_reveal:  # its totals would give the winners away
            nights = [night for night in nights if night.night != tonight.number]
        seasons = latest_seasons(nights, group)
        asked = request.query.get("season")
        season = asked if asked in seasons else next(iter(seasons), None)
        table = history(nights, group, dates_of(season, None, None))
        return replies.page(
            "season", season=season, seasons=seasons, history=table, group_name=group.name
        )

    def _group_if_shown(self) -> Group:
        if not (group := self._daemon.latest().group).shows_season:
            raise web.HTTPNotFound(text="The host is not showing the season's table.")
        return group
