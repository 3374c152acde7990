"""The review of a guest list: what a file has in it, for the host to look over."""

import asyncio
from pathlib import Path

from aiohttp import web

from bunco_hw.config.guests.reading import read_guests
from bunco_hw.config.guests.summary import summary_of
from bunco_hw.config.guests.ticks import ticks_of
from bunco_hw.game.next_night import coming_up
from bunco_hw.isolated import isolated
from bunco_hw.reports.identifying import role_for_a_list
from bunco_hw.web import replies
from bunco_hw.web.daemon_client import DaemonClient
from bunco_hw.web.getting_ready import Step, address_after, offers_a_draw
from bunco_hw.web.guard import BODY_SECONDS, read_body
from bunco_hw.web.stored import known_people


async def read_list(daemon: DaemonClient, request: web.Request) -> web.Response:
    """Read the list that is the request's body, and reply with its review. Nothing is changed."""
    data = await read_body(request, BODY_SECONDS)
    query, path = request.query, Path(request.query.get("file", "The list"))
    seat = ticks_of(query.getall("seat", ()), query.getall("leave-out", ()))
    paid = ticks_of(query.getall("paid", ()), query.getall("unpaid", ()))
    reading = await isolated("That list", read_guests, path, data, query.get("column"), seat, paid)
    people, night = await known_people(daemon.state_dir), coming_up(daemon.latest())
    is_a_step = "step" in query

    def render() -> web.Response:
        names = [line.name for line in reading.lines if line.seated]
        loaded = {ticket.name for ticket in night.tickets.values()}  # these were settled then
        new = [name for name in names if name not in loaded]
        return replies.page(
            "reading",
            reading=reading,
            summary=summary_of(reading, people.resembling(new, others=names)),
            night=night.number,
            known=[name for name in new if people.called(name)],
            role=role_for_a_list(people, len(names)),
            then=address_after(night, Step.GUESTS) if is_a_step else "/host/guests",
            offers_a_draw=is_a_step and offers_a_draw(night),
        )

    return await asyncio.to_thread(render)
