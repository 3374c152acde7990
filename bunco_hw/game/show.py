"""What the host has put on the TV besides the game. One event, `ShowSet`, stores all of it."""

from msgspec import Struct
from msgspec.structs import replace

MAX_TITLE = 60  # characters, and as many for a sponsor's name
MAX_MESSAGE = 160
MAX_SPONSORS = 30
MAX_BREAK_MINUTES = 120
REVEAL_PATIENCE = 180.0  # seconds with nothing happening, after which every prize shows by itself

PrizePlace = tuple[str, int]  # a prize's `key`, and the number of one of its places


class Sponsor(Struct, frozen=True, omit_defaults=True):
    """A sponsor, shown by its name or by its logo."""

    name: str = ""
    logo: str = ""  # a file's name, as in journal/photos.py


class Show(Struct, frozen=True, omit_defaults=True):
    """The night's title, picture and sponsors, and what the host is announcing."""

    title: str = ""
    picture: str = ""  # a file's name, as in journal/photos.py
    sponsors: tuple[Sponsor, ...] = ()
    host_reveals: bool = False  # the host has used a page tonight, so the prizes wait for a tap
    message: str = ""
    on_a_break: bool = False
    break_ends_at: float | None = None  # in the night's time; not known after a restart
    revealed: tuple[PrizePlace, ...] = ()
    all_revealed: bool = False

    @property
    def pictures(self) -> set[str]:
        """The names of the files that the TV shows, which anyone on the network may fetch."""
        return {self.picture, *(sponsor.logo for sponsor in self.sponsors)} - {""}

    @property
    def hides_prizes(self) -> bool:
        return self.host_reveals and not self.all_revealed

    def with_play_going_on(self) -> "Show":
        """The show once a bell has rung: a break is over, and there will be new winners to hide."""
        return replace(self, on_a_break=False, break_ends_at=None, revealed=(), all_revealed=False)

    def for_next_night(self) -> "Show":
        return replace(self.with_play_going_on(), message="", host_reveals=False)
