"""A full, a read-only and a stalled disk, in virtual time. Each scene runs in a preloaded fork."""

import asyncio
from collections import Counter
from contextlib import closing
from itertools import chain
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from bunco_hw.journal.writer import DEADLINE, RETRY, TWIN_DELAY
from bunco_hw.sim.players import Players
from tests.soak.rig.disk import TWINS, Disk
from tests.soak.rig.size import report, size
from tests.soak.rig.stalling_room import StallingRoom
from tests.soak.rig.stored import copy_as_a_kill_leaves, of_the_night, stored_events
from tests.support.asking import next_night
from tests.support.room import Room, looks

FAULTS = ["full", "read-only", "stalled"]
OPENING = "1 bell, 2 seat2, 3 seat1"
NIGHTS = size(1, 10)
SETS = size(1, 4)
CATCHING_UP = RETRY + TWIN_DELAY + 0.1


def ring_the_bell(room):
    """Each strike's time from the first press, and its length."""
    room.wait(3)
    room.strikes()
    began = room.loop.time()
    room.press("1 bunco, 1 seat1")
    room.wait(4)
    return [(at - began, length) for at, length, _ in room.strikes()]


def prepare(disk, history):
    if history == "no night":
        return
    elsewhere = disk.state_dir.with_name("elsewhere")
    with closing(Room(elsewhere)) as room:
        room.press(OPENING)
        if history == "a stop":
            room.stop()
        copy_as_a_kill_leaves(elsewhere, disk.state_dir)


def play_through(disk, fault, history):
    """With a `history`, the fault is there from the start. Without, it comes during play."""
    with closing(Room(disk.state_dir.with_name("sound"), bell="solenoid")) as sound:
        sound.press(OPENING)
        on_time, game = ring_the_bell(sound), sound.status

    if history:
        prepare(disk, history)
        disk.fail(fault)
    with closing(StallingRoom(disk, bell="solenoid")) as room:
        if history in (None, "no night"):
            room.press(OPENING)
        if not history:
            disk.fail(fault)

        strikes = ring_the_bell(room)
        assert [length for _, length in strikes] == [length for _, length in on_time] != []
        assert strikes[0][0] <= on_time[0][0] + DEADLINE
        assert replace(room.status, faults=[]) == game
        assert any(message.startswith("not saving") for message in room.status.faults)
        for table in (1, 2, 3):
            seen = {text.rstrip(" .") for text in room.watch(table, 30)}
            assert (seen >= set(looks("not", "StorEd"))) == (table == 1), (table, seen)

        room.recover()
        room.wait(CATCHING_UP)
        assert room.status.faults == [], room.status.faults
        assert not set(looks("not .", "StorEd .")) & set(room.watch(2, 30))
        # Taken before the stop, whose last try at saving would hide a failure to catch up.
        caught_up, game = stored_events(disk.state_dir), replace(room.status, faults=[])
        assert stored_events(disk.state_dir, "twin") == caught_up
    assert stored_events(disk.state_dir) == caught_up
    with closing(Room(disk.state_dir)) as room:
        assert room.status == game
    return {"strikes on time": len(strikes), "events stored": len(caught_up)}


@pytest.mark.parametrize("fault", FAULTS)
def test_play_goes_on_when_the_disk_fails(forks, disk, fault):
    report(f"{fault} during play", forks.call(play_through, disk, fault, None))


@pytest.mark.parametrize("history", ["no night", "a stop", "a kill"])
@pytest.mark.parametrize("fault", FAULTS)
def test_play_goes_on_when_the_disk_is_bad_from_the_start(forks, disk, fault, history):
    report(f"{fault} at a start after {history}", forks.call(play_through, disk, fault, history))


def play_on(room):
    """Every strike of a round, a new night and a bell in that, and each warning on the way."""
    warnings = set()
    room.controller.watch(lambda _: warnings.update(room.status.faults))
    strikes = ring_the_bell(room)
    room.wait(15)
    next_night(room)
    room.wait(15)
    room.press(OPENING)
    return strikes + ring_the_bell(room), warnings | {*room.status.faults}


def play_without_the_twins(disk, fault, history):
    with closing(Room(disk.state_dir.with_name("sound"), bell="solenoid")) as sound:
        sound.press(OPENING)
        (on_time, _), game = play_on(sound), sound.status

    if history:
        prepare(disk, history)
        disk.fail(fault, only=TWINS)
    with closing(StallingRoom(disk, bell="solenoid")) as room:
        if history in (None, "no night"):
            room.press(OPENING)
        if not history:
            disk.fail(fault, only=TWINS)
        strikes, warnings = play_on(room)
        assert [*chain(*strikes)] == pytest.approx([*chain(*on_time)], abs=0.005)  # a bounce
        assert not [warning for warning in warnings if "not saving" in warning]
        assert replace(room.status, faults=[]) == game
        assert not (disk.state_dir / TWINS / "night-000002.sqlite3").exists()
        room.recover()
        room.wait(CATCHING_UP)
        assert stored_events(disk.state_dir, "twin") == stored_events(disk.state_dir)
    return {"strikes on time": len(strikes)}


@pytest.mark.parametrize("history", [None, "no night", "a stop", "a kill"])
@pytest.mark.parametrize("fault", [*FAULTS, "unreadable"])
@pytest.mark.long
def test_the_twins_alone_never_delay_the_bell_or_stop_the_saving(forks, disk, fault, history):
    when = f"at a start after {history}" if history else "during play"
    report(f"Twins {fault} {when}", forks.call(play_without_the_twins, disk, fault, history))


def play_a_night_of_outages(disk, seed):
    chance, counts, shown = Random(seed), Counter(), []

    async def outages():
        while True:
            await asyncio.sleep(chance.uniform(0, 10))
            disk.fail(fault := chance.choice(FAULTS))
            await asyncio.sleep(2 if fault == "stalled" else chance.uniform(0, 10))
            counts[fault] += 1
            counts["warnings"] += bool(room.status.faults)
            room.recover()

    async def night():
        trouble = asyncio.create_task(outages())
        await Players(room.kit, lambda: room.night, Random(seed)).play_night()
        trouble.cancel()

    with closing(StallingRoom(disk, sets=SETS)) as room:
        room.controller.watch(lambda ruling: shown.extend(ruling.events))
        room.run(night())
        room.recover()
        room.wait(CATCHING_UP)
        game = room.status
        assert (game.phase, game.faults) == ("finished", [])
        shown_events = of_the_night(msgspec.json.decode(msgspec.json.encode(shown)))
        assert stored_events(disk.state_dir)[1:] == shown_events
        assert stored_events(disk.state_dir, "twin") == stored_events(disk.state_dir)
    with closing(Room(disk.state_dir, sets=SETS)) as room:
        assert room.status == replace(game, closed=True)  # a restart closes a finished night
    return counts + Counter(nights=1, events=len(shown))


def test_a_night_of_outages_is_stored_whole(forks, tmp_path):
    counts = Counter()
    for seed in range(NIGHTS):
        counts += forks.call(play_a_night_of_outages, Disk(tmp_path / str(seed)), seed)
    report("Outages", counts)
    assert all(counts[needed] for needed in (*FAULTS, "warnings"))
