"""Pages, for a display that cannot hold a whole view at once."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

READING_TIME = 1.4

T = TypeVar("T")


class Page(NamedTuple, Generic[T]):
    """What a display says, and for how long before the next page."""

    text: T
    seconds: float = READING_TIME
    once: bool = False  # shown once at the start, and left out when the pages repeat


def page_at(pages: Sequence[Page[T]], since: float, now: float) -> tuple[Page[T], float]:
    """The page to show `now`, and when to turn it, if the first page went up at `since`."""
    for page in (page for page in pages if page.once):
        since += page.seconds
        if now < since:
            return page, since
    pages = [page for page in pages if not page.once]
    until = now - max(now - since, 0) % sum(page.seconds for page in pages)
    for page in pages:
        until += page.seconds
        if now < until:
            return page, until
    # Rounding put `now` just past the end of the last page, so begin again.
    return pages[0], now + pages[0].seconds
