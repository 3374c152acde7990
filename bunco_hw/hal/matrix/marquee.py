"""Plays one table's slides: it turns them, and scrolls those that are too wide."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from bunco_hw.hal.matrix import slides
from bunco_hw.hal.matrix.slides import Slide
from bunco_hw.hal.pages import page_at
from bunco_hw.hal.screen import phrases
from bunco_hw.table import views

WARNING_DOT = 0x80  # the bottom one of a column


class _Playing(NamedTuple):
    """A view's slides, and when the first went up."""

    shown: views.Shown
    pages: slides.Pages
    since: float

    @property
    def ends(self) -> float:
        """When each slide has been shown once."""
        return self.since + sum(page.seconds for page in self.pages)


class Marquee:
    """One table's display. It gives `light` the dots whenever they may have changed.

    A notice says its main point within its own time. Whatever else it has to say, such as why a
    press was refused, is played to its end unless something happens at the table first.
    """

    def __init__(self, width: int, light: Callable[[Slide], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._width = width
        self._light = light
        self._latest: _Playing | None = None
        self._notice: _Playing | None = None  # a notice or a cheer, in front of `_latest`
        # The serials of this round's triples, by table, since the head panel can be lent.
        self._cheered: defaultdict[int, set[int]] = defaultdict(set)
        self._timer: asyncio.TimerHandle | None = None

    def show(self, shown: views.Shown) -> None:
        if self._notice and not _lets_finish(self._notice.shown, shown):
            self._notice = None
        self._notice = self._cheer(shown) or self._notice
        self._latest = _Playing(shown, slides.pages(shown, self._width), self._start_of(shown))
        if isinstance(shown.view, views.Notice):
            self._notice = self._notice or self._latest
        self._draw(self._latest)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _start_of(self, shown: views.Shown) -> float:
        """When a view's first slide goes up. A new view never begins in the middle of a scroll."""
        now = self._loop.time()
        if isinstance(shown.view, views.Notice):
            return now - shown.age
        if self._latest and self._latest.shown.view == shown.view:
            return self._latest.since
        return max(now, self._notice.ends) if self._notice else now

    def _cheer(self, shown: views.Shown) -> _Playing | None:
        """The news of a triple, such as "BUNCO! Ann", if the table has not yet been given it."""
        if (score := _score_in(shown.view)) is None:
            return None
        cheer, cheered = phrases.cheer(score), self._cheered[score.table]
        if not score.entries:
            cheered.clear()
        if not cheer or score.entries[-1].serial in cheered:
            return None
        cheered.add(score.entries[-1].serial)
        return _Playing(shown, [slides.phrase(cheer, self._width)], self._loop.time())

    def _draw(self, latest: _Playing) -> None:
        self.close()
        now = self._loop.time()
        if self._notice and now >= self._notice.ends and self._notice is not latest:
            self._notice = None
        shown, pages, since = self._notice or latest
        page, turns = page_at(pages, since, now)
        began = turns - page.seconds
        picture, moves = slides.window(page.text, self._width, now - began)
        if latest.shown.warnings and isinstance(shown.view, views.NightView):
            # A busy table never reaches the warning's slide.
            picture = picture[:-1] + bytes([picture[-1] | WARNING_DOT])
        self._light(page.text._replace(picture=picture))
        if not self._notice and len(pages) == 1 and len(page.text.picture) == self._width:
            turns = math.inf
        if (at := min(turns, began + moves)) < math.inf:
            # Add a microsecond, since the loop may wake slightly early.
            self._timer = self._loop.call_at(at + 1e-6, self._draw, latest)


def _score_in(view: views.View) -> views.Score | None:
    """The score of a view in which a triple may just have been entered."""
    if isinstance(view, views.Lent):
        view = view.view
    if isinstance(view, views.NextSeats | views.Prizes) and view.result:
        view = view.result
    if isinstance(view, views.Finishing | views.Result):
        return view.score
    return view if isinstance(view, views.Score) else None


def _lets_finish(playing: views.Shown, new: views.Shown) -> bool:
    """Whether a notice or a cheer goes on, now that the display has been given a new view."""
    if isinstance(new.view, views.NightView):
        return new.behind == playing.behind
    # The loan that follows a paper table's result must not cut short where its players go.
    return isinstance(playing.view, views.Reported) and isinstance(new.view, views.Loan)
