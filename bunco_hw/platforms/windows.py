"""Windows. posix.py has the same names, and says what each is for."""

import atexit
import ctypes
import errno
import io
import msvcrt
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bunco_hw.platforms.memory_watch import watch_memory

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from logging import Handler

assert sys.platform == "win32"

HAS_SERIAL_DESCRIPTORS = False
MOVES_OPEN_FILES = False
REUSES_ADDRESSES = False
SERIAL_ERRORS: tuple[type[Exception], ...] = ()
SQLITE_WITHOUT_LOCKS = "win32-none"
OWN_PROCESS_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
MAX_WEB_CONNECTIONS = 350  # select() takes 512 sockets, and some of those go to the daemon
FIREWALL_ADVICE = "If Windows asks about Python, allow it on both private and public networks."
HOW_TO_LIST_PORTS = "Ports in Device Manager"

_BUSY_SECONDS = 5.0
_KEYS_EVERY = 0.02
_ARROWS = {"H": "\x1b[A", "P": "\x1b[B"}


def prepare_process() -> None:
    for stream in sys.stdout, sys.stderr:
        # Output to a file or a pipe would be in cp1252, which lacks the letters of many names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def can_use_sudo() -> bool:
    return False


def has_desktop() -> bool:
    return True


def seconds_asleep() -> float:
    return 0.0  # Windows's monotonic clock runs on during sleep


# Files


@contextmanager
def lock(folder: Path) -> Iterator[None]:
    import filelock

    held = filelock.FileLock(folder / "daemon.lock", blocking=False, thread_local=False)
    try:
        held.acquire()
    except filelock.Timeout:
        raise BlockingIOError from None
    try:
        yield
    finally:
        held.release()


def sync(path: Path) -> None:
    if not path.is_dir():  # Python cannot open a folder here. NTFS logs each change of a name.
        with path.open("r+b") as file:
            os.fsync(file.fileno())


def move(source: Path, target: Path) -> None:
    if source.is_dir() and target.is_dir():
        _once_closed(target.rmdir)
    _once_closed(lambda: source.replace(target))


def delete(path: Path) -> None:
    _once_closed(lambda: path.unlink(missing_ok=True))


def _once_closed(change: Callable[[], object]) -> None:
    """Rename or delete, which fails for as long as a page or a virus scanner has the file open."""
    deadline = time.monotonic() + _BUSY_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            change()
            return
        time.sleep(0.05)
    change()


# Processes


def on_stop_signal(loop: "AbstractEventLoop", stop: Callable[[], None]) -> None:
    def handle(*_: object) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(stop)

    # A handler runs only when the loop next wakes, which every caller's does each second.
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGBREAK):
        signal.signal(number, handle)


class _MemoryCounters(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS."""

    _fields_ = (
        ("size", ctypes.c_uint32),
        ("page_faults", ctypes.c_uint32),
        ("peak_working_set", ctypes.c_size_t),
        ("others", ctypes.c_size_t * 7),
    )


def limit_this_process(memory: int, seconds: int, too_large: Callable[[], object]) -> None:
    counters, this_process = _MemoryCounters(), ctypes.c_void_p(-1)

    def peak() -> int:
        read = ctypes.windll.kernel32.K32GetProcessMemoryInfo
        read(this_process, ctypes.byref(counters), ctypes.sizeof(counters))
        return int(counters.peak_working_set)

    watch_memory(peak, memory, too_large)


def unix_socket(kind: socket.SocketKind) -> socket.socket:
    raise OSError(errno.EAFNOSUPPORT, "Windows has no systemd")


# The terminal


def never_blocking(handler: "Handler") -> "Handler":
    """Write from a thread. A console takes no output while any of its text is selected."""
    from logging.handlers import QueueHandler, QueueListener
    from queue import SimpleQueue

    lines: SimpleQueue[Any] = SimpleQueue()
    listener = QueueListener(lines, handler)
    listener.start()
    atexit.register(listener.stop)
    return QueueHandler(lines)


def take_stdin() -> int:
    # While a thread is reading the standard handle, loading a DLL can wait for that read to end.
    taken = os.dup(0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return taken


@contextmanager
def reading_keys(loop: "AbstractEventLoop", typed: Callable[[str], None]) -> Iterator[None]:
    def poll() -> None:
        timers[:] = [loop.call_later(_KEYS_EVERY, poll)]
        while msvcrt.kbhit():
            key = msvcrt.getch().decode("latin-1")
            if key in "\x00\xe0":  # the first half of a key that has no letter
                key = _ARROWS.get(msvcrt.getch().decode("latin-1"), "")
            if key:
                typed(key)

    timers = [loop.call_later(_KEYS_EVERY, poll)]
    try:
        yield
    finally:
        timers[0].cancel()


def open_pty() -> tuple[int, int, str]:
    raise OSError(errno.ENOSYS, "Windows has no pty")
