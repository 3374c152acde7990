"""Presses that a station or a box made unheard, through re-entry, power cuts and spares.

Every test runs the shipped firmware against the real daemon, on a wire and by radio.
"""

from functools import partial
from random import Random
from unittest.mock import patch

import pytest

from bunco_hw.checkup.roll_call import roll_call
from bunco_hw.control.protocol import AskAction, AskPress
from bunco_hw.game.actions import AnswerHeld
from bunco_hw.game.events import Answer
from bunco_hw.game.inputs import Button
from bunco_hw.game.night import Phase
from bunco_hw.sim import reading
from bunco_hw.sim.cordless import SimulatedBox
from bunco_hw.sim.station import WRITE_SECONDS, SimulatedStation
from firmware_config.station import codec, kept
from tests.support.room import read

JOINED = 8  # seconds in which a board is found, and given its table
KEPT = 8  # seconds in which a board notices that its link has gone, and writes its flash
ROLLS = "seat1 seat1 seat1 bunco seat1"
HELD = [(1, 1), (1, 1), (1, 1), (1, 21)]  # the seat and the points of each of those entries


class Board:
    """A board, and its link. `self.board` is the simulated one."""

    def __init__(self, room, board):
        self.room, self.board = room, board

    def another(self, number=2):
        """A second board, which has no link yet. On wires, it shares table 3's lead."""
        kit = self.room.kit

        async def make():
            if kit.hall:
                return SimulatedStation(number, Random(77))
            return SimulatedBox(number, kit.cordless.key, kit.cordless.air, Random(77))

        other = Board(self.room, self.room.run(make()))
        other.cut()
        return other

    def cut(self):
        if not self.room.kit.hall:
            self.board.aerial.in_range = False
            return
        for wire in self.room.kit.hall.wires:
            if self.board in wire.stations:
                wire.stations.remove(self.board)

    def mend(self, seconds=JOINED):
        if hall := self.room.kit.hall:
            hall.wires[0 if self.board is hall.stations[2] else 1].attach(self.board)
        else:
            self.board.aerial.in_range = True
        self.room.wait(seconds)

    def press(self, buttons, seconds=0.06):
        for button in buttons.split():
            for down, pause in (True, seconds), (False, 0.06):
                self.board.set(Button(button), down)
                self.room.wait(pause)

    def unheard(self, buttons):
        self.cut()
        self.press(buttons)
        self.room.wait(KEPT)

    def restart(self):
        self.board.power_off()
        self.room.wait(1)
        self.board.power_on()

    def count_writes(self):
        writes, save = [], self.board.save_presses
        self.board.save_presses = lambda data: (writes.append(data), save(data))
        return writes

    @property
    def shows(self):
        if self.room.kit.hall:
            return read(self.board.chain.lit(0))
        return " ".join(reading.read(self.board.chip).middle)


@pytest.fixture(params=["three-tables-usb", "three-tables-radio"], ids=["wire", "radio"])
def kit(request):
    return request.param


@pytest.fixture
def room(open_room, kit):
    """In round 1."""
    room = open_room(kit=kit)
    room.wait(JOINED)
    room.press("1 bell")
    room.wait(2)
    return room


@pytest.fixture
def two(room):
    return Board(room, room.kit.board(2))


def host_enters(room, buttons):
    for button in buttons.split():
        assert not room.run(room.controller.answer(AskPress(2, Button(button)))).refusal


def held(room):
    return [(it.seat, it.points) for it in room.night.held_with(Answer.WAITING).values()]


def answer(room, how):
    action = AnswerHeld(tuple(room.night.held_with(Answer.WAITING)), how)
    assert not room.run(room.controller.answer(AskAction(action))).refusal


def troubles(room):
    return [fault.partition(";")[0] for fault in room.status.faults]


def finish_round(room):
    room.press("2 seat2, 3 seat1, 1 bunco, 1 seat1")
    room.wait(15)
    assert room.night.phase is Phase.WAITING


def without_flash(board):
    """As the firmware was before it kept presses."""
    board.load_presses, board.save_presses = bytes, lambda data: None


@pytest.mark.parametrize("loses_power", [False, True])
def test_three_points_and_a_bunco_that_the_host_also_entered_make_24(room, two, loses_power):
    two.unheard(ROLLS)
    host_enters(room, ROLLS)
    if loses_power:
        two.restart()
    two.mend()
    assert (room.scores[1], held(room)) == ((24, 0), HELD)

    answer(room, Answer.ALREADY_ENTERED)
    two.press("seat2")
    finish_round(room)
    assert (room.scores[1], held(room)) == ((24, 2), [])
    assert sum(player.buncos for player in room.status.players[4:8]) == 1


@pytest.mark.parametrize(("loses_power", "is_held"), [(False, HELD), (True, [])])
def test_a_board_that_was_not_flashed_again_plays_on(room, two, loses_power, is_held):
    without_flash(two.board)
    two.unheard(ROLLS)
    host_enters(room, ROLLS)
    if loses_power:
        two.restart()
    two.mend()
    two.press("seat2")
    assert (room.scores[1], held(room)) == ((24, 1), is_held)
    assert troubles(room) == (["the station at table 2 restarted"] if loses_power else [])


def test_a_stamp_that_the_pi_never_saved_does_not_hide_what_the_host_entered(room, two):
    two.cut()
    two.board.firmware.link.stamp += 2000  # 20 s of play that was shown while the disk failed
    two.press(ROLLS)
    room.stop()
    room.start()
    host_enters(room, ROLLS)
    room.wait(60)
    two.mend()
    assert (room.scores[1], held(room)) == ((24, 0), HELD)


class TestPowerCut:
    def test_the_presses_are_held_even_if_nobody_entered_them_and_new_ones_count(self, room, two):
        two.unheard(ROLLS)
        two.restart()
        two.press("seat2")
        two.mend()
        assert (room.scores[1], held(room)) == ((0, 1), HELD)
        answer(room, Answer.COUNTED)
        assert room.scores[1] == (24, 1)

    def test_a_press_that_the_pi_had_saved_is_not_offered_again(self, room, two):
        two.unheard("seat1 seat1")
        two.mend()
        two.press("seat2")
        assert len(kept.unpack(two.board.flash)) == 2
        room.stop()
        two.restart()
        room.start()
        room.wait(JOINED)
        two.press("seat2")
        assert (room.scores[1], held(room)) == ((2, 2), [])

    def test_nor_is_one_that_was_recovered_before(self, room, two):
        two.unheard("seat1")
        two.mend(0)
        for _ in range(3):
            two.restart()
            room.wait(JOINED)
            assert held(room) == [(1, 1)]
            room.stop()
            room.start()

    def test_a_second_cut_keeps_the_presses_of_both_boots(self, room, two):
        two.unheard("seat1 bunco seat3 seat1")
        two.restart()
        two.unheard("seat2 seat4")
        two.restart()
        two.mend()
        assert held(room) == [(1, 1), (3, 21), (1, 1), (2, 1), (4, 1)]

    def test_a_claim_that_one_boot_answered_is_not_open_for_the_next(self, room, two):
        two.press("mini")
        room.wait(2)
        two.unheard("seat1")
        two.restart()
        two.unheard("seat2")
        two.restart()
        two.mend()
        assert held(room) == [(1, 5), (2, 1)]

    def test_nor_is_a_held_claim_that_the_table_has_played_on_from(self, room, two):
        two.unheard("bunco")
        host_enters(room, "seat1")
        two.mend()
        two.press("seat2")
        two.unheard("seat3")
        two.restart()
        two.mend()
        assert held(room) == [(0, 21), (3, 1)]

    def test_presses_made_after_it_are_held_if_entered_before_the_pi_restarts(self, room, two):
        two.cut()
        two.restart()
        two.press(ROLLS)
        host_enters(room, ROLLS)
        room.stop()
        room.start()
        two.mend()
        assert (room.scores[1], held(room)) == ((24, 0), HELD)

    def test_a_cut_during_a_write_keeps_what_was_written_before(self, room, two):
        two.unheard("seat1")
        writes = two.count_writes()
        two.press("seat2")
        while not writes:
            room.wait(WRITE_SECONDS / 4)
        two.restart()
        two.mend()
        assert (held(room), troubles(room)) == ([(1, 1)], ["the station at table 2 restarted"])

    def test_a_damaged_file_is_ignored(self, room, two):
        two.unheard("seat1")
        two.board.flash = two.board.flash[:-1]
        two.restart()
        two.mend()
        two.press("seat2")
        assert (room.scores[1], held(room)) == ((0, 1), [])

    def test_a_full_file_leaves_room_for_new_presses(self, room, two):
        two.unheard("seat1 " * codec.QUEUE_LENGTH)
        two.restart()
        two.press("seat2")
        two.mend(20)
        assert (room.scores[1], len(held(room))) == ((0, 1), codec.QUEUE_LENGTH)

    def test_a_board_that_missed_the_start_bell_has_its_presses_held_in_that_round(self, room, two):
        finish_round(room)
        two.cut()
        room.press("1 bell")
        two.unheard("seat1")
        two.restart()
        two.mend()
        assert [entry.round for entry in room.night.held_at(2).values()] == [2]

    def test_a_recovered_undo_or_hold_acts_on_nothing_by_itself(self, room, two):
        finish_round(room)
        before = room.night.round, room.night.next_seating
        two.cut()
        two.press("undo seat1", seconds=2.5)
        room.wait(KEPT)
        two.restart()
        two.mend()
        assert (room.night.round, room.night.next_seating) == before

    def test_the_doctor_takes_none_of_them(self, room, two):
        two.unheard("seat1")
        room.stop()
        two.restart()
        two.mend(0)
        room.run(roll_call((room.kit.hall or room.kit.cordless).wiring))
        room.wait(KEPT)
        room.start()
        room.wait(JOINED)
        assert held(room) == [(1, 1)]


class TestHalfHeard:
    """A board that was switched on with no link gets one reply through, and is then cut off."""

    EARLIER = codec.MAX_PRESSES - 1  # points that fill the reply, but for its last press

    def play(self, room, two, last_heard, unheard):
        two.press("seat2")
        two.cut()
        two.restart()
        two.press(f"{'seat1 ' * self.EARLIER} {last_heard} {unheard}")
        room.wait(KEPT)
        host_enters(room, "seat1")  # so that they are held
        outbox = two.board.firmware._outbox
        with patch.object(outbox, "reply", partial(self.first_reply, outbox)):
            two.mend()
            two.cut()
        assert len(held(room)) == codec.MAX_PRESSES

    @staticmethod
    def first_reply(outbox, *arguments):
        reply = type(outbox).reply(outbox, *arguments)
        if reply.first > 1:
            reply.presses = []
        return reply

    @pytest.mark.parametrize("restarts", ["the Pi", "the board"])
    @pytest.mark.parametrize(
        ("last_heard", "unheard", "is_held"),
        [("bunco", "seat3", [(3, 21)]), ("seat3", "undo", []), ("mini", "undo seat3", [(3, 1)])],
    )
    def test_the_rest_mean_the_same_after_a_restart(
        self, room, two, restarts, last_heard, unheard, is_held
    ):
        self.play(room, two, last_heard, unheard)
        if restarts == "the Pi":
            room.stop()
            room.start()
        else:
            room.wait(KEPT)
            two.restart()
        two.mend()
        assert (room.scores[1], held(room)) == ((1, 1), [(1, 1)] * self.EARLIER + is_held)


@pytest.mark.parametrize("restarts", ["never", "before its presses", "after them"])
@pytest.mark.parametrize("meanwhile", ["the round ends", "the next begins"])
def test_a_board_that_missed_the_first_bell_loses_nothing_to_a_restart_of_the_pi(
    open_room, kit, restarts, meanwhile
):
    room = open_room(kit=kit)
    room.wait(30)
    two = Board(room, room.kit.board(2))
    two.cut()
    room.press("1 bell")
    if restarts == "before its presses":
        two.restart()
    two.unheard(ROLLS)
    if restarts == "after them":
        two.restart()
    host_enters(room, "seat2")
    room.press("3 seat1, 1 bunco, 1 seat1")
    room.wait(15)
    room.press("1 bell", seconds=2.5)
    assert room.night.phase is Phase.WAITING
    if meanwhile == "the next begins":
        room.press("1 bell")
    room.stop()
    room.wait(60)
    room.start()
    two.mend()
    assert held(room) == HELD
    assert {entry.round for entry in room.night.held} == {1}


class TestLeftOver:
    """Presses in flash that are not this table's, tonight."""

    def plays_as_usual(self, room, board):
        board.mend()
        board.press("seat2")
        assert (room.scores[1], room.night.held) == ((0, 1), ())
        assert [each for each in troubles(room) if "restarted" not in each] == []
        board.unheard("")
        assert kept.unpack(board.board.flash) == []

    def test_from_last_month(self, room, two):
        two.unheard(f"{ROLLS} undo")
        two.board.power_off()
        room.press("1 bell, 1 bell", seconds=6.5)  # the night ends, and another begins
        room.press("1 bell")
        assert (room.night.number, room.night.phase) == (2, Phase.PLAYING)
        two.restart()
        self.plays_as_usual(room, two)

    def test_from_another_number(self, room, two):
        three = Board(room, room.kit.board(3))
        three.unheard(ROLLS)
        two.cut()
        three.board.number = 2
        three.restart()
        other = two.another(3)
        other.mend(0)
        self.plays_as_usual(room, three)

    def test_from_another_kit_whose_clock_reads_the_same(self, room, two, open_room, kit):
        two.unheard(ROLLS)
        flash = two.board.flash
        room = open_room(kit=kit, state="other", seed=2)
        room.wait(JOINED - 1)
        room.press("1 bell")
        room.wait(3)
        room.press("3 seat1")
        two = Board(room, room.kit.board(2))
        two.cut()
        two.board.flash = flash
        two.restart()
        self.plays_as_usual(room, two)


class TestWrites:
    def test_there_are_none_while_there_is_a_link_or_nothing_new(self, room, two):
        writes = two.count_writes()
        two.press(ROLLS)
        room.wait(KEPT)
        for _ in range(3):
            two.unheard("")
            two.mend()
        assert writes == []

    def test_a_run_of_quick_taps_is_one_write_and_loses_none(self, room, two):
        two.unheard("")
        writes = two.count_writes()
        two.press("seat1 " * 20, seconds=0.02)
        room.wait(60)
        assert [len(kept.unpack(data)) for data in writes] == [20]

    def test_a_stuck_button_does_not_put_a_write_off(self, room, two):
        two.board.set(Button.SEAT4, down=True)
        two.unheard("seat1")
        assert len(kept.unpack(two.board.flash)) == 2

    def test_a_board_that_has_met_no_pi_writes_nothing(self, two):
        other = two.another()
        other.unheard(ROLLS)
        assert other.board.flash == b""


class TestSpare:
    @pytest.fixture
    def spare(self, room, two):
        """It has taken table 2, whose own board holds `ROLLS`, and has scored a point."""
        two.press("seat4")
        two.unheard(ROLLS)
        spare = two.another()
        spare.mend()
        spare.press("seat2")
        return spare

    @pytest.mark.parametrize("how", ["as it was", "after a power cut", "with no flash"])
    def test_the_first_boards_presses_are_held_when_it_is_back(self, room, two, spare, how):
        if how == "with no flash":
            without_flash(two.board)
        if how == "after a power cut":
            two.restart()
        two.mend(40)
        spare.press("seat2")
        assert (room.scores[1], held(room)) == ((0, 3), HELD)
        assert "two stations have the number of table 2" in troubles(room)
        assert two.shows.startswith(("doubLE", "Table 2 has a box"))

        room.stop()
        room.start()
        room.wait(40)
        spare.press("seat2")
        assert (room.scores[1], held(room)) == ((0, 4), HELD)

    def test_it_does_not_take_the_table_back_when_the_spare_is_unheard(self, room, two, spare):
        two.mend(40)
        spare.unheard("seat2")
        two.press("seat3")
        spare.mend()
        assert (room.scores[1], held(room)) == ((0, 3), [*HELD, (3, 1)])

    def test_a_wrongly_numbered_board_gives_nothing_even_from_its_flash(self, room, two):
        three = Board(room, room.kit.board(3))
        three.unheard(ROLLS)
        three.board.number = 2
        for _ in range(2):
            three.restart()
            three.press("seat1")
            three.mend(40)
            three.unheard("seat1")
        assert (room.scores[1], room.night.held) == ((0, 0), ())


def test_a_box_that_is_back_after_a_spare_soon_speaks_no_more_than_any_other(open_room):
    room = open_room(kit="three-tables-radio")
    room.wait(JOINED)
    room.press("1 bell")
    two = Board(room, room.kit.board(2))
    two.unheard(ROLLS)
    two.another().mend()
    two.mend()
    frames, send = [], two.board.aerial.send
    two.board.aerial.send = lambda frame: (frames.append(frame), send(frame))
    room.wait(10)
    assert (len(frames) < 15, len(two.board.firmware._outbox), held(room)) == (True, 0, HELD)
