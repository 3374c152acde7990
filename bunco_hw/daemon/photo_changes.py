"""Adds and removes a night's photos, for the web process, which cannot write to the folder."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from bunco_hw.daemon.referee import Referee
from bunco_hw.errors import BuncoError
from bunco_hw.game.deciding.ruling import Outcome
from bunco_hw.journal import photos
from bunco_hw.platforms import system


class PhotoChanges:
    """Makes one change at a time. A thread does the waiting on the disk."""

    def __init__(self, state_dir: Path, referee: Referee) -> None:
        self._state_dir = state_dir
        self._referee = referee
        self._turn = asyncio.Lock()

    async def add(self, number: int, jpeg: bytes) -> Outcome:
        night = self._referee.night
        # A night with no round can be taken back, and its number then goes to another.
        last_played = night.number if night.round else night.number - 1
        if number != photos.FOR_THE_TV and not 1 <= number <= last_played:
            return Outcome(f"night {number} has not been played", saved=True)
        return await self._change(lambda: photos.add(self._state_dir, number, jpeg))

    async def remove(self, name: str) -> Outcome:
        return await self._change(lambda: system.delete(photos.path_of(self._state_dir, name)))

    async def _change(self, change: Callable[[], None]) -> Outcome:
        async with self._turn:
            try:
                await asyncio.to_thread(change)
            except BuncoError as error:
                return Outcome(str(error), saved=True)
            except OSError as error:
                return Outcome(f"it could not be saved ({error.strerror})", saved=True)
        return Outcome(None, saved=True)
