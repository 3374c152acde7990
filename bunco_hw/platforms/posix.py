"""Linux and macOS. windows.py has the same names."""

import fcntl
import os
import resource
import signal
import socket
import sys
import termios
import time
import tty
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bunco_hw.platforms.memory_watch import watch_memory

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from logging import Handler

assert sys.platform != "win32"

HAS_SERIAL_DESCRIPTORS = True  # a serial port or a pty can be read by the event loop
MOVES_OPEN_FILES = True
REUSES_ADDRESSES = True  # whether asyncio sets SO_REUSEADDR on a server's socket
SERIAL_ERRORS: tuple[type[Exception], ...] = (termios.error,)  # pyserial lets these through
SQLITE_WITHOUT_LOCKS = "unix-none"
# Arguments to `Popen`, for a child that Ctrl-C at the terminal does not reach.
OWN_PROCESS_GROUP: dict[str, Any] = {"start_new_session": True}
# A process may have 1,024 files open, and each table's phone needs a second, to the daemon.
MAX_WEB_CONNECTIONS = 800
_OPEN_FILES = 1024

if sys.platform == "darwin":
    FIREWALL_ADVICE = "If your Mac asks about incoming connections, choose Allow."
    HOW_TO_LIST_PORTS = "`ls /dev/cu.usb*`"
else:
    FIREWALL_ADVICE = ""
    HOW_TO_LIST_PORTS = "`ls /dev/ttyACM*`"


def prepare_process() -> None:
    """Make this process's limits and streams what the program expects."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if sys.platform == "darwin" and 0 <= allowed < _OPEN_FILES:  # a Mac allows 256 unless asked
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, most))


def can_use_sudo() -> bool:
    """Whether sudo might let a command do what it was just refused."""
    return os.geteuid() != 0


def has_desktop() -> bool:
    """Whether a browser can open. Without a desktop, a text browser would take the terminal."""
    return sys.platform == "darwin" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )


def seconds_asleep() -> float:
    """A count that grows by any time which `time.monotonic` misses, while the computer sleeps."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME) - time.clock_gettime(time.CLOCK_MONOTONIC)
    awake = time.clock_gettime(time.CLOCK_UPTIME_RAW)
    return time.clock_gettime(time.CLOCK_MONOTONIC_RAW) - awake


# Files


@contextmanager
def lock(folder: Path) -> Iterator[None]:
    """Hold a folder until the block or the process ends. Raises `BlockingIOError` if it is held.

    The lock is on the folder itself, as in every release, and so works on a read-only disk too.
    """
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        try:
            yield
        finally:
            _give_to_its_owner(folder)
    finally:
        os.close(descriptor)


def _give_to_its_owner(folder: Path) -> None:
    """After a command under sudo, let the service write the files that the command has made."""
    with suppress(OSError):
        owner = folder.stat()
        for made in folder.rglob("*") if os.geteuid() == 0 != owner.st_uid else ():
            os.chown(made, owner.st_uid, owner.st_gid, follow_symlinks=False)


def sync(path: Path) -> None:
    """Wait until the disk has a file's bytes, or a folder's list of names."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        if sys.platform == "darwin":  # where fsync leaves the bytes in the drive's own cache
            with suppress(OSError):  # some file systems have only fsync
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
                return
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def move(source: Path, target: Path) -> None:
    """Rename a file or a folder. It takes the place of any file or empty folder at `target`."""
    source.replace(target)


def delete(path: Path) -> None:
    """Delete a file, if it is there."""
    path.unlink(missing_ok=True)


# Processes


def on_stop_signal(loop: "AbstractEventLoop", stop: Callable[[], None]) -> None:
    """Call `stop` on the loop at Ctrl-C, when the terminal closes, or when the system asks."""
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            loop.add_signal_handler(number, stop)


def limit_this_process(memory: int, seconds: int, too_large: Callable[[], object]) -> None:
    """Past `memory` bytes, either a `MemoryError` is raised or `too_large` is called."""
    limits = {resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0}
    if sys.platform == "linux":
        limits[resource.RLIMIT_DATA] = memory
        with suppress(OSError):  # if memory runs out all the same, Linux kills this process first
            Path("/proc/self/oom_score_adj").write_text("1000")
    else:
        watch_memory(lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, memory, too_large)
    for kind, most in limits.items():
        with suppress(ValueError, OSError):  # the limit is lower already, or cannot be set here
            resource.setrlimit(kind, (most, most))


def unix_socket(kind: socket.SocketKind) -> socket.socket:
    """A socket for talking to systemd."""
    return socket.socket(socket.AF_UNIX, kind)


# The terminal


def never_blocking(handler: "Handler") -> "Handler":
    """A handler that drops a line if stderr is not ready to take it."""
    import select

    handler.addFilter(lambda _: bool(select.select([], [sys.stderr], [], 0)[1]))
    return handler


def take_stdin() -> int:
    """A descriptor on which a thread may wait for input without holding anything else up."""
    # With the default, reading would stop the whole process if it was started with `&`.
    signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    return 0


@contextmanager
def reading_keys(loop: "AbstractEventLoop", typed: Callable[[str], None]) -> Iterator[None]:
    """Pass on keys as they are pressed, with arrows as escape sequences, and "" if input ends."""
    stdin = sys.stdin.fileno()
    settings = termios.tcgetattr(stdin)
    tty.setcbreak(stdin)
    loop.add_reader(stdin, lambda: typed(os.read(stdin, 256).decode("latin-1")))
    try:
        yield
    finally:
        loop.remove_reader(stdin)
        termios.tcsetattr(stdin, termios.TCSAFLUSH, settings)


def open_pty() -> tuple[int, int, str]:
    """A raw pty: the end that stands for a device, the serial port's end, and that port's path."""
    device, port = os.openpty()
    tty.setraw(port)
    os.set_blocking(device, False)
    return device, port, os.ttyname(port)
