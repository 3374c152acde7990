"""SIGKILL at random moments of play, again and again on the same night."""

import shutil
import signal
import time
from collections import Counter
from itertools import takewhile
from multiprocessing import Pipe
from random import Random

from tests.soak.rig.disk import TWINS, Disk, notes
from tests.soak.rig.forks import PATIENCE
from tests.soak.rig.hurried_play import play_until_killed
from tests.soak.rig.size import report, size
from tests.soak.rig.stored import stored_events

NIGHTS = size(1, 40)
KILLS_A_NIGHT = 25
RINGING = {"round-started", "bell-rung", "round-resumed"}
ONE_PRESS_EACH = {"round-started", "scored", "claimed", "entry-taken-back", "table-unlocked"}


def live_and_die(forks, disk, chance):
    """Some die by the clock. Commits are brief, so the rest die at a counted call to the disk.

    For some of those only the twins' calls are counted, since the twins' turn comes late.
    """
    how = chance.choice(("by the clock", "at any call", "at any call", "at a twin's call"))
    disk.begin_trace()
    if how == "at any call":
        disk.fail(f"kill {chance.randint(1, 200)}")
    elif how == "at a twin's call":
        disk.fail(f"kill {chance.randint(1, 80)}", only=TWINS)
    playing, child_end = Pipe()
    with playing, child_end, forks.start(play_until_killed, disk, chance.random(), child_end) as it:
        if how == "by the clock":
            assert playing.poll(PATIENCE)
            time.sleep(chance.uniform(0, 0.35))
        else:
            it.join(PATIENCE)
            assert not it.is_alive()
    assert it.exitcode == -signal.SIGKILL
    disk.recover()
    return disk.steps()


def check_presses(steps, added):
    """Returns the events that were saved, but not yet shown."""
    rulings = notes(steps, "shown")
    shown = [event for ruling in rulings for event in ruling["events"]]
    assert added[: len(shown)] == shown, "what was shown is not what is stored"

    pressed = Counter(map(tuple, notes(steps, "pressed")))
    heard = Counter(tuple(ruling["press"]) for ruling in rulings if ruling["press"])
    assert heard <= pressed, "a press was heard twice"
    counted = [event for event in added if event["event"] in ONE_PRESS_EACH]
    assert len({(e["at"], e.get("table")) for e in counted}) == len(counted), "stored twice"
    scored = Counter((e["table"], f"seat{e['seat']}") for e in added if e["event"] == "scored")
    assert scored <= pressed, "a press scored twice"
    return added[len(shown) :]


def check_bell(steps, added):
    starting = list(takewhile(lambda step: step.name != "playing", steps))
    assert not notes(starting, "bell"), "the restart rang the bell"
    if notes(steps, "bell"):
        assert RINGING & {event["event"] for event in added}, "the bell rang for nothing stored"


def moment(steps):
    if not notes(steps, "playing"):
        return "while starting"
    changes = [step for step in steps if step.what != "note" and not step.name.endswith("-shm")]
    last = {step.name.startswith(TWINS): step.what for step in changes}  # on each side
    if last.get(False) == "write":
        return "inside a commit"
    return "inside a twin's write" if last.get(True) == "write" else "between commits"


def test_no_shown_press_is_lost_or_doubled_and_no_restart_rings(forks, tmp_path):
    chance, counts = Random(1), Counter()
    for _ in range(NIGHTS):
        disk, stored, last_seen = Disk(tmp_path / "night"), [], None
        for _ in range(KILLS_A_NIGHT):
            steps = live_and_die(forks, disk, chance)
            before, stored = stored, stored_events(disk.state_dir)
            assert stored[: len(before)] == before, "an earlier life's events have changed"
            twin = stored_events(disk.state_dir, "twin")
            assert twin == stored[: len(twin)], "the twin has what the first copy has not"
            added = stored[len(before) :]
            if not before:
                added = added[1:]  # the night's beginning, which no press made
            unshown = check_presses(steps, added)
            check_bell(steps, added)

            rulings = notes(steps, "shown")
            seen = notes(steps, "resumed") + [ruling["status"] for ruling in rulings]
            if seen:
                assert not [it for status in seen for it in status["faults"] if "damage" in it]
                seen = [status | {"faults": []} for status in seen]
                assert last_seen in (None, seen[0]), "the restart shows another game"
                last_seen = seen[-1]
                counts[f"restarts while {seen[0]['phase']}"] += 1
            if unshown:
                last_seen = None
            counts["kills"] += 1
            counts[moment(steps)] += 1
            counts["after saving and before showing"] += bool(unshown)
            counts["presses shown"] += sum(bool(r["press"] and r["events"]) for r in rulings)
            counts["lives that rang"] += bool(notes(steps, "bell"))
        shutil.rmtree(tmp_path / "night")

    report("SIGKILL", dict(sorted(counts.items())))
    moments = "inside a commit", "inside a twin's write", "between commits"
    for needed in (*moments, "presses shown", "lives that rang"):
        assert counts[needed], f"the run had no {needed}"
