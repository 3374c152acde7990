"""A key acts once, and only on the night as its sender saw it."""

import asyncio

from bunco_hw.control.protocol import AskAction, AskOnce
from bunco_hw.control.stale_pages import seats_revision
from bunco_hw.game.actions import AddSet, LastRound, StopRound, Swap
from tests.support.asking import once

ADD_SET = AskAction(AddSet())
SWAP = AskAction(Swap(1, 5))


def test_a_key_acts_once_even_across_a_restart(open_room):
    room = open_room()
    assert [once(room, ADD_SET, "a"), once(room, ADD_SET, "a")] == [None, None]
    room = open_room()
    assert (once(room, ADD_SET, "a"), room.status.rounds) == (None, 30)
    assert (once(room, ADD_SET, "b"), room.status.rounds) == (None, 36)


def test_a_key_sent_again_before_its_answer_acts_once(room):
    async def together():
        await asyncio.gather(*(room.controller.answer(AskOnce(ADD_SET, "a")) for _ in "12"))

    room.run(together())
    assert room.status.rounds == 30


def test_a_refused_key_is_not_called_done_after_a_restart(open_room):
    assert (refusal := once(open_room(), AskAction(StopRound(1)), "a"))
    assert once(open_room(), AskAction(StopRound(1)), "a") == refusal


def test_a_swap_from_a_page_that_showed_other_seats_is_refused(room):
    seen = seats_revision(room.night)
    assert once(room, SWAP, seen=seen) is None
    swapped = room.night.seating
    assert "just changed" in once(room, SWAP, seen=seen)
    assert room.night.seating == swapped


def test_a_retry_is_not_made_stale_by_its_own_effect(open_room):
    seen = seats_revision((room := open_room()).night)
    assert [once(room, SWAP, "a", seen), once(room, SWAP, "a", seen)] == [None, None]
    assert once(room := open_room(), SWAP, "a", seen) is None
    assert room.night.seating[0][0] == 5


def test_neither_a_point_nor_a_restart_makes_a_page_stale(open_room):
    room = open_room()
    room.press("1 bell")
    seen = seats_revision(room.night)
    room.press("2 seat1")
    assert once(open_room(), SWAP, seen=seen) is None


def test_an_action_that_names_its_outcome_can_be_repeated_under_any_key(room):
    for sets in 5, 5, 6, 5:
        assert once(room, AskAction(AddSet(sets))) is None
    assert room.status.rounds == 36


def test_the_last_round_is_the_one_that_the_page_named_or_none(room):
    assert "no longer at round 2" in once(room, AskAction(LastRound(2)))
    assert room.status.rounds == 24
    assert (once(room, AskAction(LastRound(1))), room.status.rounds) == (None, 1)
