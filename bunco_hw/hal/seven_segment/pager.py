"""Turns the pages of each table's view, since eight digits cannot hold a view at once."""

import asyncio
from collections.abc import Callable, Collection, Sequence

from bunco_hw.hal.pages import Page, page_at
from bunco_hw.hal.seven_segment import words
from bunco_hw.hal.seven_segment.font import DOT, encode
from bunco_hw.table.views import Shown


class Pager:
    """A `Display` that gives `light` a table's segments whenever its page changes."""

    def __init__(self, tables: Collection[int], light: Callable[[int, bytes], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._tables = tables
        self._light = light
        self._timers: dict[int, asyncio.TimerHandle] = {}

    def show(self, table: int, shown: Shown) -> None:
        if table in self._tables:
            since = self._loop.time() - shown.age
            self._turn(table, words.pages(shown), since, bool(shown.warnings))

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def _turn(self, table: int, pages: Sequence[Page[str]], since: float, warns: bool) -> None:
        page, until = page_at(pages, since, self._loop.time())
        segments = encode(page.text)
        if warns:  # light the last dot too, since a busy table never reaches the warning's page
            segments = segments[:-1] + bytes([segments[-1] | DOT])
        self._light(table, segments)
        if timer := self._timers.pop(table, None):
            timer.cancel()
        if len(pages) > 1:
            # Add a microsecond, since the loop may wake slightly early.
            self._timers[table] = self._loop.call_at(
                until + 1e-6, self._turn, table, pages, since, warns
            )
