"""What a prize is. reading/awards.py works out who has it."""

from enum import StrEnum

from msgspec import Struct, field

from bunco_hw.game.choice import Choice

MAX_PRIZES = 30
MAX_PLACES = 50


class Measure(Choice):
    """What earns a prize. Add one here, and mypy names each place that must deal with it."""

    WINS = "wins", "the most wins"
    LOSSES = "losses", "the most losses"
    BUNCOS = "buncos", "the most Buncos"
    MINIS = "minis", "the most minis"
    WIPEOUTS = "wipeouts", "the most wipe-outs"
    POINTS = "points", "the most points"
    FEWEST_POINTS = "fewest-points", "the fewest points"
    EVEN = "even", "wins closest to losses"
    FIRST_BUNCO = "first-bunco", "the first Bunco"
    LAST_BUNCO = "last-bunco", "the last Bunco"
    LAST_MINI = "last-mini", "the last mini"
    LAST_TRIPLE = "last-triple", "the last mini or Bunco"
    LAST_WIPEOUT = "last-wipeout", "the last wipe-out"
    DRAW = "draw", "a draw among those with no prize above it"

    @property
    def has_one_place(self) -> bool:
        """Whether it goes to the roller of one roll."""
        return self.startswith(("first-", "last-"))


class UsualPrize(StrEnum):
    """The five prizes of a group with no list of its own, by their keys in the JSON."""

    MOST_WINS = "most_wins"
    MOST_BUNCOS = "most_buncos"
    MOST_LOSSES = "most_losses"
    LAST_BUNCO = "last_bunco"
    TRAVELLER = "traveller"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize().replace("bunco", "Bunco")


class Prize(Struct, frozen=True, omit_defaults=True):
    """One line of a night's prize list. Its amounts and shares run from first place down."""

    name: str
    measure: Measure = field(name="for")
    places: int = 1
    amounts_cents: tuple[int, ...] = ()
    shares: tuple[int, ...] = ()  # of what the amounts leave of the pot
    usual: UsualPrize | None = None

    @property
    def key(self) -> str:
        """What a roll-off and a payout know it by."""
        return self.usual or self.name

    def title(self, place: int, tied: bool = False) -> str:
        """Such as "Most wins", or "Most wins, 2nd (tied)" if the prize has several places."""
        title = f"{self.name}, {ordinal(place)}" if self.places > 1 else self.name
        return f"{title} (tied)" if tied else title

    def is_called(self, typed: str) -> bool:
        return prize_word(typed) == prize_word(self.name)


class Place(Struct, frozen=True):
    """One place of a prize. Several players are tied for it, and split what they cover."""

    number: int
    players: tuple[int, ...]
    cents: tuple[int, ...]  # for each of them


def prize_word(name: str) -> str:
    """A prize's name as one word for the command line: most-wins."""
    return "-".join(name.casefold().replace("_", " ").replace("-", " ").split())


def ordinal(place: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(place % 10 if place // 10 != 1 else 0, "th")
    return f"{place}{ending}"


def money(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}"
