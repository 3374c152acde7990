"""Who gets what, as the TV's last screen shows it: a box for each winner, or for a big tie."""

from typing import NamedTuple

from bunco_hw.table.night_views import NightViews
from bunco_hw.table.views import Award

ALWAYS_NAMED = 3  # a tie of up to this many keeps its names, even if the screen must turn pages


class Box(NamedTuple):
    """One winner and all that she has won, or all the winners of one tied place."""

    heading: str
    titles: tuple[str, ...]
    cents: int
    currency: str
    is_gold: bool
    is_shared: bool


def winners_boxes(views: NightViews, room_for: int) -> tuple[Box, ...]:
    """The boxes for the prizes that have been revealed, in the order of the prizes.

    If the winners are too many for one screen, the biggest ties get one box each until they fit.
    """
    won = [award for award in views.revealed if award.winners]
    ties = sorted((it for it in won if it.winners[ALWAYS_NAMED:]), key=lambda it: len(it.winners))
    shared: list[Award] = []
    top = next((award for award in views.prizes.awards if award.winners), None)
    while len(boxes := _boxes(won, shared, top)) > room_for and ties:
        shared.append(ties.pop())
    return boxes


def _boxes(won: list[Award], shared: list[Award], top: Award | None) -> tuple[Box, ...]:
    boxes: dict[int | Award, Box] = {}
    for award in won:
        first = Box("", (award.title,), 0, award.currency, award == top, award in shared)
        if first.is_shared:
            heading = f"{len(award.winners)} winners"
            boxes[award] = first._replace(heading=heading, cents=sum(award.cents))
            continue
        for winner, cents in zip(award.winners, award.cents, strict=True):
            box = boxes.get(winner.number, first._replace(heading=winner.name, titles=()))
            titles = (*box.titles, award.title)
            boxes[winner.number] = box._replace(titles=titles, cents=box.cents + cents)
    return tuple(boxes.values())
