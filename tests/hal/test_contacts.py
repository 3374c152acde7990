"""Debouncing, from raw edges on a mock pin."""

import asyncio
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunco_hw.config.wiring import KITS, load_wiring
from bunco_hw.game.inputs import Button
from bunco_hw.hal.header.contacts import Contacts
from bunco_hw.hal.header.debounce import Debouncer
from bunco_hw.sim.kit import SimulatedKit
from bunco_hw.sim.virtual_time import VirtualLoop
from tests.support.game import TO_THE_BELL

WIRING = load_wiring(KITS / "one-table.toml")
PIN = WIRING.button_pins[1, Button.SEAT1]

# When, within 5 ms, a contact flips back and forth.
BOUNCE = st.lists(st.floats(0, 5), max_size=12).map(lambda ms: sorted(ms[: len(ms) // 2 * 2]))


def recognised(edges_ms, delivered_ms=0):
    """When each press is recognised, for edges that go down, up, down..."""

    async def play():
        loop, kit, found = asyncio.get_running_loop(), SimulatedKit(WIRING), []
        contacts = Contacts(
            loop,
            kit.factory,
            on_change=lambda change: change.down and found.append(loop.time() * 1000),
            on_edge=lambda edge: None,
        )
        if delivered_ms:  # as when the library's callback thread is kept waiting
            enqueue = contacts._enqueue
            contacts._enqueue = lambda edge: loop.call_later(delivered_ms / 1000, enqueue, edge)

        with closing(contacts):
            contacts.add(1, Button.SEAT1, PIN)
            for index, at in enumerate(edges_ms):
                await asyncio.sleep(at / 1000 - loop.time())
                kit.set(1, Button.SEAT1, down=index % 2 == 0)
            await asyncio.sleep(1)
        return found

    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(play())


def tap(at, closing_bounce, opening_bounce):
    """25 ms from the first edge to the last, bounce included."""
    return [at + ms for ms in (0, *closing_bounce, 20, *(20 + ms for ms in opening_bounce))]


@given(BOUNCE, BOUNCE)
def test_a_quick_tap_counts_once_and_within_10_ms_of_settling(closing_bounce, opening_bounce):
    (at,) = recognised(tap(0, closing_bounce, opening_bounce))
    assert 0 < at - max(closing_bounce, default=0) <= 10


@given(BOUNCE, BOUNCE, BOUNCE, BOUNCE)
def test_two_taps_80_ms_apart_count_twice(a, b, c, d):
    assert len(recognised(tap(0, a, b) + tap(80, c, d))) == 2


@pytest.mark.parametrize("delivered_ms", [0, 1, 5, 50])
def test_a_spike_never_counts(delivered_ms):
    assert recognised([0, 2, 100, 102, 103, 105], delivered_ms) == []


def test_a_spike_whose_end_is_still_on_its_way_does_not_count():
    assert recognised([0, 2], delivered_ms=7) == []


def test_a_spike_does_not_split_a_held_press():
    assert len(recognised([0, 500, 502, 1000])) == 1


def test_a_tap_that_is_over_before_it_is_delivered_still_counts():
    assert len(recognised(tap(0, [1, 2], [1, 2]), delivered_ms=300)) == 1


def test_a_missed_edge_does_not_turn_two_spikes_into_a_press():
    debouncer = Debouncer(False, 0)
    changes = [debouncer.edge(True, 1), debouncer.edge(True, 2), debouncer.edge(False, 2.002)]
    assert changes == [None] * 3


@pytest.mark.parametrize("button", [Button.SEAT1, Button.BELL])
def test_a_missed_release_costs_no_tap_and_makes_no_hold(room, button):
    room.press("1 bell")
    room.move(f"1 {button}", down=True)
    room.kit.factory.pin(room.kit.wiring.button_pins[1, button])._change_state(True)
    room.wait(7)
    room.press(f"1 {button}")
    points = 2 if button == "seat1" else 0
    assert (room.status.phase, room.scores[0]) == ("playing", (points, 0))


def test_presses_keep_their_order_through_a_stall_of_the_loop(room):
    room.press("1 bell")
    for button, down in (("bunco", True), ("seat1", True), ("seat1", False)):
        room.kit.set(2, button, down)
        room.stall(0.03)
    room.wait(1)
    assert room.scores[1] == (21, 0)


@pytest.mark.parametrize(("before_closing", "scores"), [(0.015, (0, 2)), (-0.005, (0, 1))])
def test_the_grace_goes_by_when_a_press_was_made(room, before_closing, scores):
    room.press(TO_THE_BELL)
    room.wait(room.night.round.bell.at + 10 - before_closing - room.controller.clock.now())
    room.kit.set(2, "seat2", down=True)
    room.stall(0.04)
    room.wait(1)
    assert room.scores[1] == scores
