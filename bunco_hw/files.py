"""Writing a file whole or not at all, since the host may pull the plug at any time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from bunco_hw.platforms import system

sync = system.sync


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """Give an empty file to fill. If the block succeeds, that file takes `path`'s place."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode)
        yield partial
        sync(partial)
        system.move(partial, path)
    except BaseException:
        with suppress(OSError):
            partial.unlink()
        raise
    sync(path)  # on FAT, the new name has an empty file until the file is synced again
    sync(path.parent)


def write_whole(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Make these bytes a file's content, unless they are already."""
    with suppress(OSError):
        if path.read_bytes() == content:
            return
    make_folder(path.parent)
    with replacing(path, mode) as partial:
        partial.write_bytes(content)


def make_folder(folder: Path, mode: int = 0o777) -> None:
    """Make a folder, and any above it that are missing, so that a power cut leaves them there."""
    if not folder.is_dir():
        if folder.parent != folder:  # which it is for a drive that is not there
            make_folder(folder.parent)
        folder.mkdir(mode, exist_ok=True)
        sync(folder.parent)


def unused(path: Path) -> Path:
    """The first of PATH-1, PATH-2 and so on that does not exist."""
    numbered = (path.with_name(f"{path.name}-{number}") for number in count(1))
    return next(each for each in numbered if not each.exists())
