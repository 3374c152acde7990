"""Each view as slides. A slide is held still if it fits the display, and scrolls if it does not."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from bunco_hw.hal.matrix import scores
from bunco_hw.hal.matrix.font import GAP, written
from bunco_hw.hal.matrix.orientation import BLOCK, ORIENTATIONS, Orientation
from bunco_hw.hal.pages import Page
from bunco_hw.hal.screen import words
from bunco_hw.hal.screen.layout import Phrase
from bunco_hw.hal.screen.phrases import each_score, roll_for
from bunco_hw.table import notices, views

STEP = 1 / 30  # seconds for each column of a scroll, which makes about six letters a second
PAUSE = 0.5  # seconds that a scrolling slide stands at its start, and again at its end
WORD_TIME = 1.2  # for a slide that fits
SCORE_TIME = 3.0
QUIET_TIME = 10.0  # in play, the scores stay up this long before anything else has a turn
CODE_TIME = 8.0
BLOCK_TIME = 0.4
CANDIDATE_TIME = 1.5


class Slide(NamedTuple):
    """A picture that is at least as wide as the display."""

    picture: bytes
    orientation: Orientation | None = None  # one that the self-test tries, in place of the file's


Pages = list[Page[Slide]]


def pages(shown: views.Shown, width: int) -> Pages:
    """The slides to show in turn, on a display that is `width` dots wide."""
    view, said = shown.view, words.pages(shown)
    found = [
        page._replace(once=screen.once)
        for screen in said
        if not screen.once or shown.age < screen.seconds
        for page in _phrases(screen.text.phrases, width)
    ]
    match view:
        case views.Score(single=True, counted_aloud=False) if width == scores.BOARD_WIDTH:
            # Four scores leave no room for the target.
            found.append(phrase(roll_for(view.target), width))
        case views.Score(turn=None) if len(found[0].text.picture) == width:
            found[0] = found[0]._replace(seconds=QUIET_TIME)
        case views.Unused():  # it goes dark, rather than scroll all night
            found = [page._replace(once=True) for page in found] + [phrase("", width)]
        case views.Code():
            found[0] = found[0]._replace(seconds=CODE_TIME)
        case views.Testing(pressed=None):
            found = _each_block(width) + found + _each_orientation(width)
    if isinstance(view, views.Notice) and len(found[0].text.picture) == width:
        found[0] = found[0]._replace(seconds=min(WORD_TIME, notices.seconds(view)))
    # Warnings are for the host.
    if shown.warnings and shown.at_head and isinstance(view, views.NightView):
        if isinstance(view, views.Score):  # its slides repeat, so that players can see their scores
            found *= math.ceil(QUIET_TIME / sum(page.seconds for page in found))
        found += _phrases(map(words.warning, shown.warnings), width)
    return found


def phrase(text: str, width: int) -> Page[Slide]:
    return _page(written(text), width)


def window(slide: Slide, width: int, age: float) -> tuple[bytes, float]:
    """The part of a slide that shows at this age, and the age at which it next moves."""
    steps = len(slide.picture) - width
    x = min(max(math.floor((age - PAUSE) / STEP) + 1, 0), steps)
    return slide.picture[x : x + width], PAUSE + x * STEP if x < steps else math.inf


def _phrases(phrases: Iterable[Phrase], width: int) -> Pages:
    return [phrase(it, width) if isinstance(it, str) else _scores(it, width) for it in phrases]


def _scores(score: views.Score, width: int) -> Page[Slide]:
    if not score.single:
        return _page(scores.of_pairs(score, width), width, SCORE_TIME)
    if picture := scores.of_singles(score, width):
        return _page(picture, width, SCORE_TIME)
    return phrase(each_score(score), width)


def _page(picture: bytes, width: int, seconds: float = WORD_TIME) -> Page[Slide]:
    """A picture as a page. `seconds` is its time if it fits, and otherwise it scrolls once."""
    if len(picture) > width:
        seconds = 2 * PAUSE + (len(picture) - width) * STEP
    return Page(Slide(picture.center(width, GAP)), seconds)


def _each_block(width: int) -> Pages:
    """Every dot lit, one block at a time, so that a dead dot shows and the current stays low."""
    lit = b"\xff" * BLOCK
    return [
        _page((bytes(x) + lit).ljust(width, GAP), width, BLOCK_TIME) for x in range(0, width, BLOCK)
    ]


def _each_orientation(width: int) -> Pages:
    """Each orientation's number, drawn in that orientation. Only the right one can be read."""
    return [
        Page(phrase(f"Use {number}", width).text._replace(orientation=wired), CANDIDATE_TIME)
        for number, wired in ORIENTATIONS.items()
    ]
