"""Reads a user's file in a child process, where the reading can fail alone.

A workbook of 12 kB can take a gigabyte to open, and a broken picture can crash its decoder. Neither
may stop the process that serves every table's phone. So the function that reads such a file runs
in a new Python, with limits on its memory and time:

    reading = await isolated("That list", read_guests, path, data)

The function must be one that the child can import by name, and must change nothing. Its arguments
and its result are pickled. A `BuncoError` that it raises is raised again here, and any other
failure becomes a `BadInputError`.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar, TypeVarTuple, cast

from bunco_hw.errors import BadInputError, BuncoError
from bunco_hw.platforms import system

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MAX_MEMORY = 150_000_000  # bytes; the pages' own process has the rest of the web service's 256 MB
MAX_RESULT = 8_000_000  # bytes, pickled; the caller has to hold the result
SECONDS = 30

_TOO_LARGE = 3  # the child's exit status
_one_at_a_time = ThreadPoolExecutor(1, "isolated")


async def isolated(
    subject: str, read: Callable[[*Arguments], T], *arguments: *Arguments, seconds: int = SECONDS
) -> T:
    """`run_isolated` for a page's handler. Calls take turns, so there is only ever one child."""
    call = partial(run_isolated, subject, read, *arguments, seconds=seconds)
    return await asyncio.get_running_loop().run_in_executor(_one_at_a_time, call)


def run_isolated(
    subject: str, read: Callable[[*Arguments], T], *arguments: *Arguments, seconds: int = SECONDS
) -> T:
    """Return `read(*arguments)`. A refusal begins with `subject`, such as "That picture"."""
    try:
        child = subprocess.run(
            # The child imports from where this process does, and not from the current folder.
            [sys.executable, "-P", "-m", __name__, str(seconds)],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            input=pickle.dumps((read, arguments)),
            capture_output=True,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        problem = f"takes over {seconds} seconds to read"
        raise BadInputError(f"{subject} {problem}. Try a smaller or plainer copy.") from None
    except OSError as error:
        raise BadInputError(f"{subject} cannot be read now: {error.strerror}. Try again.") from None
    if child.returncode == _TOO_LARGE:
        raise BadInputError(
            f"{subject} takes too much memory to read. Try a smaller or plainer copy."
        )
    if child.returncode:
        said = child.stderr[-2000:].decode(errors="replace")
        log.info("%s ended with status %d: %s", read.__name__, child.returncode, said)
        raise BadInputError(
            f"{subject} could not be read. It may be damaged or too large. Try another copy."
        )
    result = pickle.loads(child.stdout)
    if isinstance(result, BuncoError):
        raise result
    return cast(T, result)


def _ran_out_of_memory(error: BaseException | None) -> bool:
    """Whether a `MemoryError` is behind this error. A reader may have taken it for damage."""
    while error and not isinstance(error, MemoryError):
        error = error.__context__
    return error is not None


def _be_the_child(seconds: int) -> None:
    # The limit on time is in case the parent, which keeps the time, is killed.
    system.limit_this_process(MAX_MEMORY, seconds + 1, partial(os._exit, _TOO_LARGE))
    reply, sys.stdout = sys.stdout.buffer, sys.stderr  # so that a library's print spoils nothing
    try:
        read, arguments = pickle.load(sys.stdin.buffer)
        result = pickle.dumps(read(*arguments))
    except Exception as error:
        if _ran_out_of_memory(error):
            os._exit(_TOO_LARGE)  # at once, since tidying up takes memory too
        if not isinstance(error, BuncoError):
            raise
        result = pickle.dumps(error)
    if len(result) > MAX_RESULT:
        sys.exit(_TOO_LARGE)
    reply.write(result)
    reply.flush()


if __name__ == "__main__":
    _be_the_child(int(sys.argv[1]))
