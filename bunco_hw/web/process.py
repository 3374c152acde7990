"""The web pages beside `party`, `run --web` or the demo, in a process of their own as on a Pi."""

import logging
import os
import re
import runpy
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bunco_hw.errors import BuncoError
from bunco_hw.platforms import system

log = logging.getLogger(__name__)

# Seconds before a restart. The wait doubles for as long as the process keeps dying young.
SHORTEST_WAIT, LONGEST_WAIT = 0.5, 8.0
YOUNG = 60.0
STOP_SECONDS = 5.0

_READY = re.compile(r" ready (http://\S+:(\d+)/)$")
_ROUTINE = re.compile(r"\S+ (INFO|WARNING) ")


@contextmanager
def web_process(state_dir: Path, host: str, port: int) -> Iterator[str]:
    """Keep `bunco-hw web` running, and give its address."""
    with closing(_Supervisor(state_dir, host, port)) as supervisor:
        yield supervisor.start()


class _Supervisor:
    """Logs what the process says, and starts it again on the same port whenever it ends."""

    def __init__(self, state_dir: Path, host: str, port: int) -> None:
        self._flags = [f"--state-dir={state_dir}", f"--host={host}"]
        self._port = port
        self._closing = threading.Event()
        self._turn = threading.Lock()  # so that no process is started after `close`
        self._thread = threading.Thread(target=self._keep_running, name="pages", daemon=True)
        self._process = self._spawn()

    def start(self) -> str:
        """Wait until the pages are ready, and return their address."""
        said = "the pages could not start."
        for line in self._lines():
            if ready := _READY.search(line):
                self._port = int(ready[2])
                self._thread.start()
                return ready[1]
            if line.startswith("bunco-hw: "):
                said = line.removeprefix("bunco-hw: ")
            else:
                _log(line)
        raise BuncoError(said)

    def close(self) -> None:
        with self._turn:
            self._closing.set()
        assert self._process.stdin
        self._process.stdin.close()  # see `_end_with_parent`
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
        if self._thread.is_alive():
            self._thread.join()
        self._reap()

    def _keep_running(self) -> None:
        wait = SHORTEST_WAIT
        while True:
            began = time.monotonic()
            for line in self._lines():
                _log(line)
            if self._closing.is_set():
                return
            log.error(
                "the pages stopped with status %d, and will be back in a few seconds", self._reap()
            )
            if time.monotonic() - began > YOUNG:
                wait = SHORTEST_WAIT
            self._closing.wait(wait)
            wait = min(2 * wait, LONGEST_WAIT)
            with self._turn:
                if self._closing.is_set():
                    return
                try:
                    self._process = self._spawn()
                except OSError as error:  # such as being out of memory
                    log.error("the pages could not start: %s", error)

    def _spawn(self) -> subprocess.Popen[bytes]:
        environment = {name: it for name, it in os.environ.items() if name != "JOURNAL_STREAM"}
        return subprocess.Popen(
            # The child imports from where this process does, and not from the current folder.
            [sys.executable, "-P", "-m", __name__, "web", *self._flags, f"--port={self._port}"],
            env=environment | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
            **system.OWN_PROCESS_GROUP,
        )

    def _lines(self) -> Iterator[str]:
        stderr = self._process.stderr
        assert stderr
        for line in () if stderr.closed else stderr:
            yield line.decode(errors="replace").rstrip()

    def _reap(self) -> int:
        """Close the pipes of a process that has ended, and return its exit status."""
        with self._process:
            return self._process.wait()


def _log(line: str) -> None:
    routine = _ROUTINE.match(line)
    if routine:
        log.info("pages: %s", line[routine.end() :])
    else:
        log.error("pages: %s", line)


def _end_with_parent(stdin: int) -> None:
    """Stop when the pipe from the parent closes, as it does even if the parent is killed."""
    os.read(stdin, 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, args=[system.take_stdin()], daemon=True).start()
    runpy.run_module("bunco_hw", run_name="__main__")
