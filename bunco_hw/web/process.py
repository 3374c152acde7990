"""The web pages beside the demo or `run --web`, in a process of their own as on a Pi."""

import os
import runpy
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from bunco_hw.errors import BuncoError


@contextmanager
def web_process(state_dir: Path, host: str, port: int) -> Iterator[str]:
    """Run `bunco-hw web`, and give its address."""
    flags = ["--state-dir", str(state_dir), "--host", host, "--port", str(port)]
    command = [sys.executable, "-m", __name__, "web", *flags]
    with (
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as process,
        ThreadPoolExecutor(1) as reader,
    ):
        try:
            assert process.stderr
            said = process.stderr.readline().strip()
            if "ready http" not in said:
                raise BuncoError(said.removeprefix("bunco-hw: "))
            # Read the rest of its log and discard it. Printing it would spoil the demo's screen,
            # and leaving it unread would block the process once the pipe filled.
            reader.submit(deque, process.stderr, maxlen=0)
            yield said.split()[-1]
        finally:
            process.terminate()


def _end_with_parent() -> None:
    """Stop when the pipe from the parent closes, as it does even if the parent is killed."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    runpy.run_module("bunco_hw", run_name="__main__")
