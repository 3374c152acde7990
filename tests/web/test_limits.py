"""Viewers and connections: there are only so many, and none can be held for nothing."""

import asyncio
import socket
from contextlib import ExitStack
from unittest.mock import Mock

from bunco_hw.control.chance import shuffle
from bunco_hw.control.protocol import AskAction, Health
from bunco_hw.web import server
from bunco_hw.web.live_pages import LivePages
from bunco_hw.web.scene import Scene
from tests.support.game import Game
from tests.web.rig.site import PATIENCE, STREAM, until


def has_room(site):
    with site.open("/", STREAM) as reply:
        return reply.status == 200


def dial(site):
    return socket.create_connection(("127.0.0.1", site.port), PATIENCE)


def test_a_viewer_past_the_limit_is_refused_until_one_leaves(unstarted):
    unstarted.start_web(limits=["feed.MAX_VIEWERS = 2"])
    with unstarted.open("/", STREAM) as first:
        with unstarted.open("/", STREAM) as second:
            assert (first.status, second.status) == (200, 200)
            assert not has_room(unstarted)
        until(lambda: has_room(unstarted))


def test_a_connection_past_the_limit_is_refused_until_one_closes(unstarted):
    unstarted.start_web(limits=["server.MAX_CONNECTIONS = 3", "server.SILENT_SECONDS = 600"])

    with ExitStack() as stack:
        held = [stack.enter_context(unstarted.open("/", STREAM)) for _ in range(3)]
        assert [reply.status for reply in held] == [200] * 3
        with dial(unstarted) as extra:
            assert extra.recv(100).startswith(b"HTTP/1.1 503")

    def served():
        try:
            return has_room(unstarted)
        except ConnectionError:
            return False

    until(served)


def test_a_connection_or_a_body_that_stays_silent_is_dropped(unstarted):
    unstarted.start_web(limits=["server.SILENT_SECONDS = 1", "guard.BODY_SECONDS = 0.1"])
    with dial(unstarted) as silent:
        promise = {"X-Bunco": "1", "Content-Length": 10}
        assert unstarted.request("/sign-in", promise, "POST").status == 408
        assert silent.recv(1) == b""


def test_one_phone_cannot_take_every_connection():
    def phone(address):
        return Mock(is_closing=lambda: False, get_extra_info=lambda _: (address, 1))

    async def admitted(*addresses):
        connections = server._Connections()
        return [connections.admits(phone(address)) for address in addresses]

    hers = ["192.0.2.1"] * server.MAX_FROM_ONE_PHONE
    assert asyncio.run(admitted(*hers, "192.0.2.1", "192.0.2.2"))[-3:] == [True, False, True]


def test_a_viewer_that_stops_reading_is_dropped(unstarted):
    unstarted.start_hall([f"{'W' * 50} {n}" for n in range(100)])
    unstarted.start_web(limits=["feed.MAX_VIEWERS = 1", "feed.STALLED_SECONDS = 0.2"])

    def dropped():
        unstarted.tell(AskAction(shuffle()))
        return has_room(unstarted)

    with unstarted.open("/host/guests", STREAM | unstarted.as_host()):
        assert not has_room(unstarted)
        until(dropped)


def test_guest_pages_that_nobody_has_are_not_each_remembered():
    scene = LivePages(Scene(Game().night, Health([], [])))
    assert scene.parts("guest-page", 999_999) is scene.parts("guest-page", 999_998)
    assert "Nobody has that name or number" in scene.parts("guest-page", 999_999)["guest"]
