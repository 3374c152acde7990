"""What a disk may hold after the power goes, worked out from the trace of what it was told.

A file's bytes are safe once the file is synced, and its name once its folder is. What becomes of
the writes since then is up to a *fate*, which takes a list of them and gives those that land.

A rename lands whole or not at all, and one folder's names change in order. Two folders' changes may
land in either order, which is harsher than ext4.
"""

import shutil
from itertools import chain
from pathlib import PurePath
from random import Random

SECTOR = 512
# SQLite writes a log's index through a mapping, and rebuilds it after a power cut.
UNMODELLED = "-shm", ".sock"


def dropped(changes, chance):
    return []


def kept(changes, chance):
    return changes


def torn(changes, chance):
    """They land in order, up to some byte of a write whose remainder is rubbish."""
    if not changes:
        return []
    *whole, last = changes[: chance.randint(1, len(changes))]
    good = chance.randint(0, len(last.data))
    rubbish = chance.randbytes(chance.randint(0, len(last.data) - good))
    return [*whole, last._replace(data=last.data[:good] + rubbish)]


def scattered(changes, chance):
    """Any of their sectors land, as from a cache that writes in its own order."""
    odds = chance.choice((0.5, 0.95))
    return [part for change in changes for part in _sectors(change) if chance.random() < odds]


FATES = dropped, torn, scattered


def _sectors(change):
    if change.what != "write":
        return [change]
    starts = [0, *range(SECTOR - change.offset % SECTOR, len(change.data), SECTOR)]
    return [
        change._replace(offset=change.offset + start, data=change.data[start:end])
        for start, end in zip(starts, [*starts[1:], None], strict=True)
    ]


def _apply(content, changes):
    for what, _, offset, data in changes:
        content.extend(bytes(max(offset - len(content), 0)))
        content[offset : None if what == "truncate" else offset + len(data)] = data
    return content


class _File:
    def __init__(self, content=b""):
        self.safe = bytearray(content)
        self.unsynced = []


class _Folder:
    def __init__(self):
        self.names = {}
        self.safe = {}


def _with_what_came_before(renamings, folders):
    """The changes to these folders' names, with each earlier change that one of them rests on."""
    folders, found = set(folders), []
    for renaming in reversed(renamings):
        if folders & (touched := {folder for folder, _, _ in renaming}):
            folders |= touched
            found.append(renaming)
    return found[::-1]


def contents_of(state_dir):
    """Each file's bytes by its path, with None for a folder."""
    return {
        str(path.relative_to(state_dir)): None if path.is_dir() else path.read_bytes()
        for path in sorted(state_dir.rglob("*"))
        if not path.name.endswith(UNMODELLED)
    }


class Tree:
    """A state folder. It begins with these contents, all safe."""

    def __init__(self, contents=None):
        self._root = _Folder()
        # The unsynced changes to names. Each is a list of (folder, name, what it now names).
        self._renamings = []
        for path, content in (contents or {}).items():
            folder, name = self._place(path)
            folder.names[name] = _Folder() if content is None else _File(content)
            folder.safe[name] = folder.names[name]

    def follow(self, step):
        if step.what == "note" or step.name.endswith(UNMODELLED):
            return
        folder, name = self._place(step.name)
        found = folder.names.get(name) if name else folder
        match step.what:
            case "create":
                self._rename((folder, name, _File()))
            case "mkdir":
                self._rename((folder, name, _Folder()))
            case "unlink":
                self._rename((folder, name, None))
            case "rename":
                self._rename((folder, name, None), (*self._place(step.data.decode()), found))
            case "sync-folder":
                landed = _with_what_came_before(self._renamings, [found])
                self._renamings = [it for it in self._renamings if id(it) not in map(id, landed)]
                for folder, name, named in chain(*landed):
                    folder.safe[name] = named
            case "write" | "truncate":
                found.unsynced.append(step)
            case "sync":
                found.safe, found.unsynced = _apply(found.safe, found.unsynced), []

    def after_cut(self, fate, chance):
        """The contents, as `contents_of` gives them."""
        landed = self._renamings[: chance.randint(0, len(self._renamings))]
        if fate is scattered and landed:
            landed = _with_what_came_before(landed, [landed[-1][-1][0]])
        changed = {}
        for folder, name, named in chain(*{dropped: [], kept: self._renamings}.get(fate, landed)):
            changed.setdefault(folder, {})[name] = named

        def walk(folder, above):
            for name, named in (folder.safe | changed.get(folder, {})).items():
                if isinstance(named, _Folder):
                    yield above + name, None
                    yield from walk(named, f"{above}{name}/")
                elif named:
                    content = _apply(named.safe.copy(), fate(named.unsynced, chance))
                    yield above + name, bytes(content)

        return dict(walk(self._root, ""))

    def cut(self, fate, chance, state_dir):
        """Make `state_dir` what the next start would find."""
        lay_out(self.after_cut(fate, chance), state_dir)

    def _place(self, path):
        folder, path = self._root, PurePath(path)
        for name in path.parent.parts:
            folder = folder.names[name]
        return folder, path.name

    def _rename(self, *renaming):
        self._renamings.append(renaming)
        for folder, name, named in renaming:
            folder.names[name] = named


def replayed(before, steps):
    """The contents that the model gives if every step lands."""
    tree = Tree(before)
    for step in steps:
        tree.follow(step)
    return tree.after_cut(kept, Random(1))


def cut_the_power(before, steps, cuts, fate, state_dir):
    """For each of `cuts`, make `state_dir` as a cut just before that step would. Yields the cut."""
    tree, chance = Tree(before), Random(1)
    for index, step in enumerate([*steps, None]):
        if index in cuts:
            tree.cut(fate, chance, state_dir)
            yield index
        if step:
            tree.follow(step)


def lay_out(contents, state_dir):
    shutil.rmtree(state_dir, ignore_errors=True)
    state_dir.mkdir()
    for path, content in contents.items():
        if content is None:
            (state_dir / path).mkdir()
        else:
            (state_dir / path).write_bytes(content)
