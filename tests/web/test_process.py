"""The pages' process, beside `party` or `run --web`."""

import logging
import sys
import threading

from bunco_hw.web import process
from tests.web.rig.site import until

DIES_AT_ONCE = """#!/bin/sh
echo "$*" >>"$0.flags"
echo "12:00:00 INFO ready http://127.0.0.1:4321/" >&2
echo "MemoryError" >&2
exit 7
"""


def test_one_that_keeps_dying_is_logged_and_restarted_ever_more_slowly(write, monkeypatch, caplog):
    waits = []

    class NoWaiting(threading.Event):
        def wait(self, timeout=None):
            waits.append(timeout)
            return super().wait(0 if len(waits) < 6 else None)

    (python := write("python", DIES_AT_ONCE)).chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    supervisor = process._Supervisor(python.parent, "127.0.0.1", 0)
    supervisor._closing = NoWaiting()
    assert supervisor.start() == "http://127.0.0.1:4321/"
    until(lambda: len(waits) == 6)
    supervisor.close()

    assert waits == [0.5, 1, 2, 4, 8, 8]
    ports = [line.split()[-1] for line in python.with_suffix(".flags").read_text().splitlines()]
    assert ports == ["--port=0"] + ["--port=4321"] * 5
    errors = [it.getMessage() for it in caplog.records if it.levelno == logging.ERROR]
    assert errors == [
        *(
            "pages: MemoryError",
            "the pages stopped with status 7, and will be back in a few seconds",
        )
        * 6
    ]
