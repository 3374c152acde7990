"""The shipped firmware behind ptys, against the real daemon, in virtual time."""

import asyncio
import os
import socket
import tracemalloc
from contextlib import closing
from fnmatch import fnmatch
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from bunco_hw.checkup.roll_call import roll_call
from bunco_hw.config.wiring import KITS, load_wiring
from bunco_hw.control.protocol import AskPress
from bunco_hw.daemon.service import daemon
from bunco_hw.game.events import Answer
from bunco_hw.game.inputs import Button
from bunco_hw.sim.kit import SimulatedKit
from bunco_hw.sim.station import SimulatedStation
from bunco_hw.table.sounds import TUNES
from firmware_config.station import codec, sounds
from tests.support.game import TO_THE_BELL, party
from tests.support.program import bunco
from tests.support.room import looks, read

CLICK_HERTZ, REFUSED_HERTZ = 2637, 660


@pytest.fixture
def room(open_room):
    room = open_room(kit="three-tables-usb")
    room.wait(0.5)
    return room


@pytest.fixture
def bus(open_room):
    """Tables 2 to 9 share one bus, 10 to 17 another, and 18 to 25 the third."""
    room = open_room(100, kit="hall-rs485")
    room.wait(2)
    return room


def wire(room, index=0):
    return room.kit.hall.wires[index]


def pitches(room, table):
    notes = room.kit.stations[table].notes
    heard = [hertz for _, hertz in notes]
    notes.clear()
    return heard


def add_station(room, number, index=0):
    async def make():
        return SimulatedStation(number, Random(99))

    wire(room, index).attach(station := room.run(make()))
    return station


def troubles(room):
    return [fault.partition(";")[0] for fault in room.status.faults]


def waiting(room):
    """Each held entry's round, seat and points, and whether it is a take-back."""
    held = room.night.held_with(Answer.WAITING).values()
    return [(it.round, it.seat, it.points, bool(it.takes_back)) for it in held]


def test_the_game_cannot_tell_a_station_from_the_header(open_room):
    def play(kit):
        room = open_room(kit=kit, state=kit)
        room.wait(0.5)
        room.press("1 bell, 2 seat1, 2 mini, 2 seat2, 2 undo, 3 bunco, 3 seat4, 1 bunco, 1 seat1")
        room.press("2 seat2, 2 seat2, 2 seat2")
        room.wait(10.5)
        return replace(room.status, stations=[]), room.watch(3, 16)

    assert play("three-tables-usb") == play("three-tables-gpio")


def test_a_click_a_refusal_and_the_bell_sound_at_the_station(room):
    room.press("2 seat1, 2 mini")
    room.wait(1)
    assert pitches(room, 2) == [CLICK_HERTZ] * 2 + [REFUSED_HERTZ] * 3
    room.press("1 bell")
    assert room.kit.stations[2].lamp
    room.wait(3)
    assert (pitches(room, 2), room.kit.stations[2].lamp) == ([2093, 2794], False)


def test_a_lost_broadcast_is_made_good_by_a_poll(room):
    down = wire(room).down

    def without_broadcasts(data):
        for frame in codec.Reader(codec.FROM_PI).feed(data):
            if frame.address != codec.EVERYONE:
                down(frame.line(codec.FROM_PI))

    wire(room).down = without_broadcasts
    room.press("1 bell")
    room.wait(3)
    assert pitches(room, 2) == [2093, 2794]


def test_the_station_plays_the_pis_tunes():
    assert {
        name: [(round(on * 1000), round(rest * 1000), hertz) for on, rest, hertz in notes]
        for name, notes in TUNES.items()
    } == sounds.RINGS | sounds.CUES


@pytest.mark.parametrize(
    ("edges_ms", "points"),
    [
        ([0, 2], 0),
        ([0, 0.1, 4.9, 20, 20.1, 25], 1),
        ([0, 4.9, 5, 20, 24.9, 25, 80, 81, 85, 100, 104, 105], 2),
    ],
)
def test_a_station_debounces_to_the_headers_figures(room, edges_ms, points):
    room.press("1 bell")
    start = room.loop.time()
    for index, at in enumerate(edges_ms):
        room.wait(start + at / 1000 - room.loop.time())
        room.kit.set(2, Button.SEAT1, down=index % 2 == 0)
    room.wait(0.2)
    assert room.scores[1] == (points, 0)


def test_a_press_is_heard_at_the_station_within_10_ms(room):
    room.kit.set(2, Button.SEAT1, down=True)
    room.wait(0.01)
    assert pitches(room, 2) == [CLICK_HERTZ]


def test_a_stuck_button_at_a_station(room):
    room.press("1 bell")
    room.move("2 seat1", down=True)
    room.wait(16)
    assert troubles(room) == ["table 2's seat1 button is stuck down"]
    room.move("2 seat1", down=False)
    room.wait(0.2)
    assert (troubles(room), room.scores[1]) == ([], (1, 0))


class TestOffline:
    def test_presses_wait_through_an_unplug(self, room):
        room.press("1 bell")
        wire(room).unplug()
        room.press("2 seat1, 2 mini, 2 seat2")
        room.wait(4)
        assert (troubles(room), room.scores[1]) == (["no link to table 2"], (0, 0))
        assert sorted(room.watch(2, 2)) == ["no LInE", "t2"]
        assert {"no LInE .", "t2 ."} < set(room.watch(1, 6))
        wire(room).plug()
        room.wait(3)
        assert (troubles(room), room.scores[1], room.text(2)) == ([], (1, 5), "1 r1 5")

    def test_swapped_leads_do_no_harm(self, room):
        room.press("1 bell")
        first, second = room.kit.hall.wires
        (two,), (three,) = first.stations, second.stations
        for lead, station in ((first, three), (second, two)):
            lead.stations.clear()
            lead.attach(station)
        room.press("2 seat1, 3 seat2")
        room.wait(1)
        assert (room.scores[1:], troubles(room)) == ([(1, 0), (0, 1)], [])

    def test_the_table_waits_and_its_presses_count_as_when_they_were_made(self, room):
        room.press("1 bell, 3 seat1")
        wire(room).unplug()
        room.press("2 seat1, 2 seat2, 2 seat3, 1 bunco, 1 seat1, 2 mini, 2 seat2, 2 seat2")
        room.wait(60)
        assert [table.state for table in room.status.tables] == ["decided", "finishing", "decided"]
        wire(room).plug()
        room.wait(2)
        assert (room.status.phase, room.scores[1]) == ("waiting", (2, 6))

    def test_the_host_closes_it_and_its_late_presses_are_held_for_that_round(self, room):
        room.press("1 bell, 3 seat1")
        wire(room).unplug()
        room.press("2 bunco, 2 seat1, 1 bunco, 1 seat1")
        room.press("1 bell, 1 bell", seconds=2.5)
        assert looks("For t2")[0] in room.watch(1, 1)[0]
        room.press("1 seat2, 1 bell")
        assert (room.status.round, room.status.players[5].wins) == (2, 1)
        wire(room).plug()
        room.wait(3)
        assert room.scores[1] == (0, 0)
        assert waiting(room) == [(1, 1, 21, False)]

    def test_a_restart_of_the_pi_loses_nothing_and_doubles_nothing(self, room):
        room.press("1 bell, 2 seat1, 3 seat1, 1 bunco, 1 seat1")
        room.wait(0.2)
        room.stop()
        room.press("2 seat2, 2 seat2, 2 seat2")  # after the bell, so only one roll of it counts
        room.wait(45)
        room.start()
        room.wait(1)
        assert (room.scores[1:], troubles(room)) == ([(1, 2), (1, 0)], [])

    def test_what_it_does_unaware_cannot_overturn_the_hosts_close(self, room):
        room.press("1 bell, 2 seat2, 3 seat1")
        wire(room).unplug()
        room.press("1 bunco, 1 seat1")
        room.press("1 bell", seconds=2.5)
        room.press("2 undo, 2 seat1, 2 seat1")
        wire(room).plug()
        room.wait(3)
        assert room.scores[1] == (0, 1)
        assert waiting(room) == [(1, 2, 1, True), (1, 1, 1, False), (1, 1, 1, False)]

    @pytest.mark.parametrize(
        ("before", "scores"), [("1 bell", (0, 3)), (TO_THE_BELL, (0, 3))], ids=["early", "closing"]
    )
    def test_after_a_power_cut_the_stations_are_up_first(self, room, before, scores):
        room.press(before)
        room.wait(0.2)
        room.stop()
        room.kit.stations[2].power_on()
        room.press("2 seat2, 2 seat2, 2 seat2")
        room.wait(30)
        room.start()
        room.wait(3)  # the station that the journal knows is given time to answer first
        assert room.scores[1] == scores

    def test_one_that_gets_its_power_back_gets_its_grace(self, room):
        room.press("1 bell, 2 seat2, 3 seat1")
        room.kit.stations[2].power_off()
        room.press("1 bunco, 1 seat1")
        room.wait(60)
        room.kit.stations[2].power_on()
        room.wait(9)
        assert room.status.tables[1].state == "finishing"

    def test_dead_stations_cost_a_bus_one_timeout_a_cycle(self, bus):
        for table in range(3, 14):
            bus.kit.stations[table].power_off()
        bus.wait(2)
        asked, reader = [], codec.Reader(codec.FROM_PI)

        down = wire(bus).down

        def tap(data):
            asked.extend(frame.address for frame in reader.feed(data))
            down(data)

        wire(bus).down = tap
        bus.wait(1)
        assert len(asked) > 40
        assert all(2 in asked[at : at + 2] for at in range(len(asked) - 1))

    def test_stations_that_tonight_does_not_need_are_not_missed(self, open_room):
        room = open_room(8, kit="three-tables-usb")
        wire(room, 1).unplug()
        room.wait(5)
        assert troubles(room) == []


class TestReports:
    def test_a_restart(self, room):
        room.press("1 bell, 2 seat1")
        room.kit.stations[2].power_on()
        room.wait(3)
        room.press("2 seat1")
        assert (troubles(room), room.scores[1]) == (["the station at table 2 restarted"], (2, 0))
        assert looks("rEStArt .")[0] in room.watch(1, 6)

    def test_switching_the_kit_on_for_another_night_is_no_restart(self, open_room):
        open_room(kit="three-tables-usb").wait(1)
        room = open_room(kit="three-tables-usb", seed=2)
        room.wait(5)
        assert troubles(room) == []

    def test_a_full_queue_refuses_aloud_and_keeps_what_it_took(self, room):
        room.press("1 bell")
        wire(room).unplug()
        room.press("2 seat1," * codec.QUEUE_LENGTH + "2 seat2")
        assert (room.text(2), pitches(room, 2)[-1]) == ("FULL", REFUSED_HERTZ)
        wire(room).plug()
        room.wait(5)
        assert (troubles(room), room.scores[1]) == (["the queue was full at table 2"], (128, 0))

    @pytest.mark.parametrize("index", [0, 1], ids=["on one bus", "on two"])
    def test_a_twin_is_named_and_scores_nothing(self, bus, index):
        bus.press("1 bell")
        twin = add_station(bus, 5, index)
        twin.set(Button.SEAT1, down=True)
        bus.wait(10)
        assert (troubles(bus), bus.scores[4]) == (
            ["two stations have the number of table 5"],
            (0, 0),
        )
        bus.kit.stations[5].power_off()
        bus.wait(10)
        assert bus.scores[4] == (0, 0)  # nor does it take over
        twin.power_off()

    @pytest.mark.parametrize("was_met", [True, False])
    @pytest.mark.long
    def test_a_twin_does_not_take_over_when_the_daemon_restarts(self, bus, was_met):
        bus.press("1 bell, 3 seat1")
        twin = add_station(bus, 3, index=1)
        if was_met:
            bus.wait(20)
        bus.stop()
        for button in Button.BUNCO, Button.SEAT2:
            for down in True, False:
                twin.set(button, down)
                bus.wait(0.1)
        wire(bus).unplug()  # so that the twin answers first
        bus.start()
        bus.wait(10 if was_met else 0.5)
        wire(bus).plug()
        bus.wait(20)
        assert bus.scores[2] == (1, 0)
        assert troubles(bus) == ["two stations have the number of table 3"]
        twin.power_off()

    def test_a_restart_is_still_reported_after_the_daemons_own(self, room):
        room.press("1 bell")
        room.kit.stations[2].power_on()
        room.wait(3)
        room.stop()
        room.start()
        room.wait(1)
        assert troubles(room) == ["the station at table 2 restarted"]
        room.press("1 bell, 1 bell", seconds=6.5)  # the night ends, and another begins
        assert troubles(room) == []

    def test_a_number_that_is_not_wired(self, room):
        stray = add_station(room, 9)
        room.wait(8)
        assert "has the number of table 9" in troubles(room)[0]
        stray.power_off()
        room.wait(16)
        assert troubles(room) == []

    def test_another_protocol_version(self, room):
        up = wire(room).up

        def newer(data):
            (frame,) = codec.Reader(codec.FROM_STATION).feed(data)
            frame.version += 1
            up(frame.line(codec.FROM_STATION))

        wire(room).up = newer
        room.wait(1.5)
        assert troubles(room) == ["the firmware at table 2 does not speak protocol version 1"]


class TestAdapters:
    def test_a_port_that_goes_silent_with_no_error_is_opened_again(self, room, monkeypatch):
        room.press("1 bell")
        monkeypatch.setattr(os, "read", deaf_to(wire(room).path.resolve()))
        room.press("2 seat1")
        room.wait(3)
        assert room.scores[1] == (0, 0)
        room.wait(5)
        assert (room.scores[1], troubles(room)) == ((1, 0), [])

    def test_the_hall_finds_an_adapter_of_either_name(self):
        patterns = load_wiring(KITS / "hall-rs485.toml").stations.ports
        for name in "/dev/ttyUSB0", "/dev/ttyACM2":
            assert any(fnmatch(name, pattern) for pattern in patterns)

    def test_a_bus_that_garbles_every_first_byte_loses_no_frame(self, room):
        up, down = wire(room).up, wire(room).down
        wire(room).up = lambda data: up(b"\x00" + data[1:])
        wire(room).down = lambda data: down(b"\xfe" + data[1:])
        room.press("1 bell, 2 seat1")
        room.wait(5)
        assert (room.scores[1], troubles(room)) == ((1, 0), [])


def deaf_to(device):
    """`os.read`, for a driver that has stopped reading the port as it is open now."""
    read = os.read
    fds = [int(fd.name) for fd in Path("/proc/self/fd").iterdir() if fd.resolve() == device]
    os.set_inheritable(max(fds), True)  # a mark that goes when the daemon closes it

    def deaf(fd, size):
        data = read(fd, size)
        if fd == max(fds) and os.get_inheritable(fd):
            raise BlockingIOError
        return data

    return deaf


def test_a_press_that_was_queued_before_a_restore_is_not_scored_after_it(room, command, tmp_path):
    room.press("1 bell")
    command("backup", tmp_path / "backup")
    command("restore", tmp_path / "backup", state="other")
    for day in 1, 2:  # twice, and each time with something that this kit's night lacks
        command("history", "--set-date", 1, f"2031-01-0{day}", state="other")
        command("backup", backup := tmp_path / f"backup-{day}", state="other")
        room.press("2 seat1, 3 seat1, 1 bunco, 1 seat1")
        room.wait(15)
        room.press("1 bell")
        room.stop()
        room.press("2 seat2")
        command("restore", backup, "--anyway")
        room.start()
        room.wait(3)
        room.press("3 seat1")
        assert (room.status.round, room.scores) == (1, [(0, 0), (0, 0), (1, 0)])


def test_a_station_is_numbered_from_its_own_buttons(room):
    station = room.kit.stations[2]
    for down in (True, False):
        station.set(Button.MINI, down)
        station.set(Button.BUNCO, down)
        if down:
            station.power_on()
    room.wait(0.1)
    room.press("2 seat3, 2 seat1, 2 seat1, 2 seat2")
    assert [read(station.chain.lit(0))] == looks("SEt t13")
    room.press("2 bunco")
    assert station.number == 13


def test_press_crosses_the_link(room):
    def press(button):
        return room.run(room.kit.answer(room.controller, AskPress(2, button)))

    assert "tap the bell" in press(Button.MINI).refusal
    room.press("1 bell")
    assert (press(Button.SEAT1).saved, room.scores[1]) == (True, (1, 0))
    assert pitches(room, 2)[0] == CLICK_HERTZ


def test_the_doctors_roll_call_names_the_missing_and_takes_no_press(room):
    room.press("1 bell")
    room.stop()
    room.kit.stations[3].power_off()
    room.press("2 seat1")
    called = room.run(roll_call(room.kit.hall.wiring))
    assert [fault.trouble for fault in called.faults] == ["no link to table 3"]
    assert called.holding == [2]
    room.start()
    room.wait(1)
    assert room.scores[1] == (1, 0)


def test_selftest_covers_the_stations():
    done = bunco("selftest", "--simulate", "--wiring", KITS / "three-tables-usb.toml")
    assert (done.returncode, done.stdout.count("\ntable ")) == (0, 22)


def test_a_network_bridge(tmp_path):
    async def play(listener):
        station = SimulatedStation(2, Random(1))

        class Bridge(asyncio.Protocol):
            def connection_made(self, transport):
                station.send = transport.write
                connections.append(transport)

            data_received = staticmethod(station.receive)

        connections, scored = [], asyncio.Event()
        server = await asyncio.get_running_loop().create_server(Bridge, sock=listener)
        wiring = load_wiring(KITS / "three-tables-usb.toml")
        ports = (f"socket://127.0.0.1:{listener.getsockname()[1]}",)
        bridged = replace(wiring, stations=replace(wiring.stations, ports=ports, timeout_ms=500))
        with closing(server), closing(SimulatedKit(replace(wiring, stations=None))) as kit:
            async with daemon(bridged, party(), tmp_path, panels=kit.open_panels) as controller:
                await controller.answer(AskPress(1, Button.BELL))
                controller.watch(lambda ruling: ruling.given.table == 2 and scored.set())
                station.set(Button.SEAT1, down=True)
                await asyncio.wait_for(scored.wait(), 30)
                scores = controller.status().tables[1].scores
            connections[0].close()
        return scores

    assert asyncio.run(play(socket.create_server(("127.0.0.1", 0)))) == (1, 0)


class TestNoise:
    def noise(self, chance, marker):
        good = codec.Frame(2, chance.randrange(256), chance.randbytes(chance.randrange(50)))
        spoilt = bytearray(good.line(marker))
        spoilt[chance.randrange(1, 9)] ^= 1 << chance.randrange(5)
        return chance.choice(
            [
                chance.randbytes(chance.randrange(300)),
                b"A" * 900,
                marker * 99,
                b"\n\3",
                bytes(spoilt),
            ]
        )

    def test_neither_end_crashes_scores_or_grows(self, room):
        chance = Random(1)

        def storm(bursts):
            for _ in range(bursts):
                wire(room).up(self.noise(chance, codec.FROM_STATION))
                wire(room).down(self.noise(chance, codec.FROM_PI))
                room.wait(0.002)
            return tracemalloc.get_traced_memory()[0]

        room.press("1 bell")
        tracemalloc.start()
        try:
            settled = storm(500)
            growth = storm(2500) - settled
        finally:
            tracemalloc.stop()
        room.press("2 seat1")
        room.wait(0.5)
        assert (room.scores, growth < 50_000) == ([(0, 0), (1, 0), (0, 0)], True)

    @pytest.mark.parametrize("marker", [codec.FROM_PI, codec.FROM_STATION])
    def test_an_endless_line_is_not_kept_and_hides_no_frame(self, marker):
        reader = codec.Reader(marker)
        for _ in range(1000):
            assert reader.feed(b"A" * 1000) == []
            assert len(reader._partial) <= codec.MAX_LINE
        assert [frame.body for frame in reader.feed(codec.Frame(2, 0, b"x").line(marker))] == [b"x"]

    def test_a_sound_frame_of_nonsense_is_ignored(self, room):
        chance, station = Random(2), room.kit.stations[2]
        room.press("1 bell")

        def garble(data):
            (frame,) = codec.Reader(codec.FROM_STATION).feed(data)
            frame.body = frame.body[:4] + chance.randbytes(chance.choice([1, 3, 5, 9, 20]))
            wire(room).up(frame.line(codec.FROM_STATION))

        station.send = garble
        for _ in range(500):
            frame = codec.Frame(
                chance.choice([0, 2, 255]), 0, chance.randbytes(chance.randrange(30))
            )
            station.receive(frame.line(codec.FROM_PI))
            room.wait(0.01)
        assert room.scores[1] == (0, 0)
