"""A Pi has no battery for its date, which jumps when a network appears."""

import asyncio
import ctypes
from contextlib import closing
from random import Random

from bunco_hw.sim.players import Players
from tests.soak.rig.size import report, size
from tests.soak.rig.stored import stored_commits, stored_events
from tests.support.room import Room

RULES = size({"sets": 1, "targets": (1, 2)}, {})
YEAR = 365 * 24 * 3600
ERRORS = (-50 * YEAR, -3600, -11, 0, 11, 3600, 10 * YEAR)


def play_a_night(state_dir, errors):
    """All that the room saw and heard, across a restart, and how often the date jumped."""
    error, chance = ctypes.c_longlong.in_dll(ctypes.CDLL(None), "wall_clock_error"), Random(1)
    seen, jumps = [], []

    def jump():
        before, error.value = error.value, chance.choice(errors)
        jumps.append(error.value != before)

    async def night():
        playing = asyncio.create_task(Players(room.kit, lambda: room.night, Random(1)).play_night())
        while not playing.done():
            jump()
            await asyncio.sleep(0.7)
            seen.append([room.text(table) for table in (1, 2, 3)] + [*room.kit.bell_pin.changes])
            room.kit.bell_pin.changes.clear()
        await playing

    with closing(Room(state_dir, **RULES)) as room:
        room.press("1 bell, 1 undo")
    error.value = errors[0]
    with closing(Room(state_dir, **RULES)) as room:
        room.run(night())
        assert room.status.phase == "finished"
    return seen, sum(jumps)


def test_jumps_change_no_event_display_or_ring(forks, tmp_path):
    steady, jumpy = tmp_path / "steady", tmp_path / "jumpy"
    expected, _ = forks.call(play_a_night, steady, [0])
    seen, jumps = forks.call(play_a_night, jumpy, ERRORS)
    assert stored_events(jumpy) == stored_events(steady)
    assert seen == expected

    dates = [commit["written"] for commit in stored_commits(jumpy, 1)]
    assert max(dates) - min(dates) > 59 * YEAR, "the daemon did not see the jumps"
    report("Wall clock", {"jumps": jumps, "events alike": len(stored_events(jumpy))})
