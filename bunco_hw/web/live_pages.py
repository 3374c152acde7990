"""Which parts each live page has. A part is sent again only when it changes."""

import datetime
from collections.abc import Callable

from bunco_hw.game.actions import Someone
from bunco_hw.game.party import MAX_PLAYERS
from bunco_hw.web import (
    board_parts,
    grid_parts,
    guest_page_parts,
    guest_parts,
    play_parts,
    show_parts,
)
from bunco_hw.web.parts import Parts, part
from bunco_hw.web.scene import Scene

Subject = int | Someone  # what a page is about: a player, by number or as a person

_PAGES: dict[str, Callable[[Scene, int], Parts]] = {
    "board": lambda scene, _: board_parts.board(scene),
    "players": lambda scene, _: guest_page_parts.players(scene),
    "guest-page": guest_page_parts.guest_page,
    "host": lambda scene, _: play_parts.play(scene),
    "host-kit": lambda scene, _: play_parts.kit(scene),
    "host-guests": lambda scene, _: guest_parts.guests(scene.night),
    "host-door": lambda scene, _: guest_parts.door(scene.night),
    "host-grid": lambda scene, _: grid_parts.grid(scene),
    "host-show": lambda scene, _: show_parts.for_the_host(scene),
    "host-other": lambda scene, _: {},
}


class LivePages:
    """The parts of the pages for one state of the night, each page's made when first asked for."""

    def __init__(self, scene: Scene, date: datetime.date | None = None) -> None:
        """`date` is the night's, which only a night that was left open shows."""
        self._scene = scene
        self._date = date
        self._made: dict[tuple[str, int], Parts] = {}

    def parts(self, page: str, subject: Subject) -> Parts:
        scene = self._scene
        if isinstance(subject, Someone):
            group, name = scene.night.group, subject.name
            person = subject.person or group.once_called(name) or group.person_called(name)
            subject = scene.numbers.get(group.person(person), 0)
        # Treat all impossible numbers as one, or made-up addresses could fill the cache.
        number = min(subject, MAX_PLAYERS + 1) if page == "guest-page" else 0
        if (page, number) not in self._made:
            shared: Parts = {
                "headline": scene.headline,
                "group-name": part("group_name", scene.night.group.name),
            }
            if page.startswith("host"):
                shared["left-open"] = play_parts.left_open(scene.night, self._date)
                shared["to-reveal"] = show_parts.way_to_the_reveal(scene)
            else:
                shared |= show_parts.for_the_room(scene)
            self._made[page, number] = shared | _PAGES[page](scene, number)
        return self._made[page, number]
