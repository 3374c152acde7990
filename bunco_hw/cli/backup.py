"""`bunco-hw backup` and `bunco-hw restore`"""

import sys
from argparse import Namespace

from bunco_hw.errors import BuncoError
from bunco_hw.journal.backup import back_up
from bunco_hw.journal.format import named
from bunco_hw.journal.restore import restore
from bunco_hw.state_dir import locked


def main(args: Namespace) -> None:
    (_back_up if args.command == "backup" else _restore)(args)


def _back_up(args: Namespace) -> None:
    damage = back_up(args.state_dir, args.file)
    print(f"Wrote {args.file}")
    if damage.lacking:
        raise BuncoError(" ".join(damage.sentences))
    for sentence in damage.sentences:
        print(f"bunco-hw: warning: {sentence}", file=sys.stderr)


def _restore(args: Namespace) -> None:
    with locked(args.state_dir):
        done = restore(args.file, args.state_dir, args.anyway)
    added = [named(done.added), _counted(done.photos, "photo") if done.photos else ""]
    if any(added):
        print(f"Restored {' and '.join(filter(None, added))}.")
    else:
        print("Everything in that backup is here already.")
    print(f"{args.state_dir} now has {_counted(done.nights, 'night')}.")
    if done.lacks:
        print(f"The backup was damaged, and had lost {done.lacks}.")
    if done.kept_in:
        print(f"The files that it replaced are kept in {done.kept_in}.")


def _counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count} {thing}s"
