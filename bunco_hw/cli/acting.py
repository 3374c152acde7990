"""Has a command's action done by the daemon. A change to the record also works without one."""

import asyncio
import sys
from pathlib import Path

from bunco_hw.control.client import NoDaemonError, ask
from bunco_hw.control.protocol import AskAction
from bunco_hw.errors import BadInputError, BuncoError
from bunco_hw.game.actions import Action
from bunco_hw.game.deciding.ruling import Outcome
from bunco_hw.game.party import name_problems, tidy_name


def settle(outcome: Outcome) -> None:
    """Raise a refusal, or else print what the daemon said."""
    if outcome.refusal:
        raise BuncoError(f"refused: {outcome.refusal}.")
    if not outcome.saved:
        print("bunco-hw: warning: it counts, but could not be saved yet.", file=sys.stderr)
    if outcome.said:
        print(outcome.said)


def act(state_dir: Path, action: Action, night: int | None = None) -> None:
    settle(ask(state_dir, AskAction(action, night), Outcome))


def act_on_record(state_dir: Path, action: Action, night: int | None = None) -> None:
    """Act through the daemon or, if it is stopped, on the journal itself."""
    try:
        act(state_dir, action, night)
    except NoDaemonError:
        from bunco_hw.daemon.host_actions import act_with_no_daemon  # slow to import

        settle(asyncio.run(act_with_no_daemon(state_dir, action, night)))


def text(argument: str) -> str:
    return argument[:1000].encode(errors="replace").decode()  # an argument may be any bytes


def name(typed: str) -> str:
    tidied = tidy_name(typed)
    for _, problem, _ in name_problems([tidied]):
        raise BadInputError(f"that name {problem}.")
    return tidied
