"""The live parts of the host's Show page, and what it puts on the TV and the guests' pages."""

from functools import partial

from bunco_hw.game.next_night import is_over, next_night
from bunco_hw.game.night import Phase
from bunco_hw.game.reading.draws import draws
from bunco_hw.web.parts import Parts, part
from bunco_hw.web.scene import Scene

_part = partial(part, template="show-parts")


def for_the_room(scene: Scene) -> Parts:
    """The parts that the TV and the guests' pages share. A welcome or a break is their headline."""
    night, show = scene.night, scene.night.show
    parts: Parts = {
        "message": _part("message", show.message),
        "group-name": part("group_name", show.title or night.group.name),
    }
    if show.on_a_break:
        parts["headline"] = _part("on_a_break", show.break_ends_at, scene.next_round)
    elif night.phase is Phase.WAITING and not night.round:
        parts["headline"] = _part("welcome", scene.next_round)
    return parts


def way_to_the_reveal(scene: Scene) -> str:
    """What the host's other pages show while the room waits for the prizes."""
    if not scene.to_reveal:
        return ""
    return _part("way_to_the_reveal", any(award.winners[1:] for award in scene.to_reveal))


def for_the_host(scene: Scene) -> Parts:
    night, show = scene.night, scene.night.show
    drawn_for = next_night(night) if night.closed else night
    rows = drawn_for, draws(drawn_for), "", night.closed
    # A night cannot be a key of the cache of parts, so this one is made afresh.
    draw_rows = part.__wrapped__("draws", *rows, template="prize-parts")
    return {
        "to-reveal": "",
        "over": _part("over", night.number if night.closed else None),
        "break": _part(
            "call_a_break", night.phase is Phase.WAITING, show.on_a_break, show.break_ends_at
        ),
        "reveal": _part("reveal", night.number, is_over(night), scene.to_reveal),
        "draws": draw_rows,
        "message-form": _part("message_form", show.message),
        "title-form": _part("title_form", show.title),
        "picture-form": _part("picture_form", show.picture),
        "sponsor-list": _part("sponsor_list", show.sponsors),
    }
