"""Power cuts. A night is played once on a traced disk, and then cut at many steps of the trace."""

import asyncio
from collections import Counter, defaultdict
from contextlib import closing, suppress
from itertools import pairwise
from random import Random
from typing import get_args

import msgspec
import pytest

from bunco_hw.control.protocol import AskPasses
from bunco_hw.daemon.upkeep import PAUSE_SECONDS
from bunco_hw.game import actions
from bunco_hw.game.events import GroupEvent
from bunco_hw.game.group import Role
from bunco_hw.journal import database
from bunco_hw.journal.archive import opened
from bunco_hw.sim.players import Players
from tests.soak.rig.disk import Disk, notes
from tests.soak.rig.power import FATES, UNMODELLED, contents_of, cut_the_power, dropped, replayed
from tests.soak.rig.size import report, size
from tests.soak.rig.stored import stored_commits
from tests.support.asking import action, ask, next_night
from tests.support.room import Room

SETS = size(2, 4)  # two are enough for the log to be checkpointed and reused
RANDOM_CUTS = size(4, 1000)
RARE_CUTS = size(12, None)
OF_THE_GROUP = {kind.__struct_config__.tag for kind in get_args(GroupEvent)}


def record_a_night(disk, synchronous=database.SYNCHRONOUS, seconds=None):
    """Returns the trace's length and the real files, just before the stop removes the logs."""
    database.SYNCHRONOUS = synchronous

    def note_shown(ruling):
        if ruling.events:
            shown = {"night": ruling.before.number, "events": ruling.events, "status": room.status}
            disk.note("shown", shown)

    disk.begin_trace()
    # The stop puts a closing checkpoint, and a log that is removed and made again, in the trace.
    with closing(Room(disk.state_dir, sets=SETS)) as room:
        room.controller.watch(note_shown)
        room.press("1 bell, 2 seat1, 2 undo, 1 undo")
        disk.note("passes", ask(room, AskPasses()))
        action(room, actions.ChangePeople((actions.Someone("Zoe", role=Role.SUB),)))
    with closing(Room(disk.state_dir, sets=SETS)) as room:
        room.controller.watch(note_shown)
        with suppress(TimeoutError):
            night = Players(room.kit, lambda: room.night, Random(1)).play_night()
            room.run(asyncio.wait_for(night, seconds))
            next_night(room)
            action(room, actions.GivePlace(1, "Yve"))
            room.press("1 undo")  # takes the new night back
            assert room.night.number == 1
            next_night(room)
            room.press("1 bell, 2 seat1")
        return len(disk.steps()), contents_of(disk.state_dir)


def cuts_of(steps, chance):
    """Random steps, and the rare ones.

    At those a name changes, a checkpoint ends, a log begins anew, or another night is in play.
    """
    rare = {
        index
        for index, (what, name, offset, _) in enumerate(steps)
        if what != "note" and not name.endswith(UNMODELLED)
        if what not in ("write", "sync")
        or (what == "sync" and not name.endswith("-wal"))
        or (what == "write" and name.endswith("-wal") and offset == 0)
    }
    shown = [index for index, step in enumerate(steps) if step.name == "shown"]
    for before, index in pairwise(shown):
        if steps[index].value["night"] != steps[index].value["status"]["night"]:
            rare.update(range(before, index))
    # After the first acknowledgement that follows each, too: that is what a lost name would lose.
    rare |= {next((later + 1 for later in shown if later > index), index) for index in rare}
    some = chance.sample(sorted(rare), RARE_CUTS or len(rare))
    return {*some, *chance.sample(range(len(steps)), RANDOM_CUTS)}


def by_database(rulings):
    """Their events, under the number of the night, or 0 for the group, that should have each."""
    events = defaultdict(list)
    for ruling in rulings:
        night = ruling["night"]
        for event in ruling["events"]:
            night = event["number"] if event["event"] == "night-begun" else night
            events[0 if event["event"] in OF_THE_GROUP else night].append(event)
            night -= event["event"] == "night-taken-back"
    return events


def loss_in(state_dir, rulings, acknowledged, passes):
    """What is wrong for a daemon that starts on the first `acknowledged` rulings, if anything."""
    for number, events in by_database(rulings[:acknowledged]).items():
        stored = [it for row in stored_commits(state_dir, number) for it in row.get("events", ())]
        if number in (0, 1):
            del stored[:1]  # the kit, or the night's beginning: stored before any was watched
        if stored[: len(events)] != events:
            return f"events of database {number}"
    with opened(state_dir) as journal:
        if journal.damaged():
            return "`doctor` finds damage"
    with closing(Room(state_dir, sets=SETS)) as room:
        status = msgspec.json.decode(msgspec.json.encode(room.status))
        room.wait(PAUSE_SECONDS + 1)
        if room.status.faults:
            return room.status.faults
        if passes and [ask(room, AskPasses())] != passes:
            return "the passes"
    if stored_commits(state_dir, status["night"], "twin") != stored_commits(
        state_dir, status["night"]
    ):
        return "the twin has not caught up"
    # The ruling that was being saved may be there too, but not a part of it.
    possible = [ruling["status"] for ruling in rulings[acknowledged - 1 : acknowledged + 1]]
    # A restart closes a finished night.
    possible = [game | {"closed": game["phase"] == "finished"} for game in possible]
    return "another game" if acknowledged and status not in possible else None


def losses(steps, fate, state_dir):
    """For each cut, its step and what it lost."""
    rulings, cuts = notes(steps, "shown"), cuts_of(steps, Random(fate.__name__))
    for cut in cut_the_power({}, steps, cuts, fate, state_dir):
        acknowledged = sum(step.name == "shown" for step in steps[:cut])
        yield cut, loss_in(state_dir, rulings, acknowledged, notes(steps[:cut], "passes"))


@pytest.fixture(scope="module")
def played(forks, tmp_path_factory):
    disk = Disk(tmp_path_factory.mktemp("played"))
    before_the_stop = forks.call(record_a_night, disk)
    return disk.steps(), before_the_stop


@pytest.mark.long
def test_the_trace_misses_no_write_and_covers_a_reused_log(played):
    steps, (length, on_disk) = played
    modelled = replayed({}, steps[:length])
    assert [it for it in modelled | on_disk if modelled.get(it, 0) != on_disk.get(it, 0)] == []
    for side in size(["first"], ["first", "twin"]):  # a twin's commits are fewer
        log = f"journal/{side}/night-000001.sqlite3-wal"
        changes = Counter((step.what, step.offset) for step in steps if step.name == log)
        assert changes["write", 0] > changes["create", 0]


@pytest.mark.parametrize("fate", FATES)
def test_the_night_opens_with_every_acknowledged_event_and_no_warning(played, fate, tmp_path):
    steps, _ = played
    cuts = dict(losses(steps, fate, tmp_path / "state"))
    lost = {index: loss for index, loss in cuts.items() if loss}
    events = sum(len(ruling["events"]) for ruling in notes(steps, "shown"))
    counts = {"cuts": len(cuts), "with a loss": len(lost), "events in the night": events}
    report(f"Power cuts, unsynced writes {fate.__name__}", counts)
    assert lost == {}


def test_the_same_check_fails_with_synchronous_off(forks, disk, tmp_path):
    forks.call(record_a_night, disk, "OFF", size(20, None))
    cuts = dict(losses(disk.steps(), dropped, tmp_path / "state"))
    lost = [loss for loss in cuts.values() if loss and "events of" in loss]
    report("Power cuts, synchronous=OFF", {"cuts": len(cuts), "with a loss": len(lost)})
    assert lost
