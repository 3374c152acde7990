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
    TEAM_POINTS = "team-points", "the highest total of your team's scores"
    FEWEST_TEAM_POINTS = "fewest-team-points", "the lowest total of your team's scores"
    EVEN = "even", "wins closest to losses"
    FIRST_BUNCO = "first-bunco", "the first Bunco"
    LAST_BUNCO = "last-bunco", "the last Bunco"
    LAST_MINI = "last-mini", "the last mini"
    LAST_TRIPLE = "last-triple", "the last mini or Bunco"
    LAST_WIPEOUT = "last-wipeout", "the last wipe-out"
    DRAW = "draw", "a draw among those with no prize above it"

    @property
    def has_one_place(self) -> bool:
        """Whether it goes to whoever made one particular roll, so that nobody comes second."""
        return self.startswith(("first-", "last-"))

    @property
    def is_for_points(self) -> bool:
        return self.endswith("points")

    @property
    def is_for_last_roll(self) -> bool:
        """Whether it goes to the last roll of some kind, and so changes hands during the night."""
        return self.startswith("last-")


class UsualPrize(StrEnum):
    """The five prizes of the default list, in the order given, by their keys in the JSON."""

    MOST_WINS = "most_wins"
    MOST_BUNCOS = "most_buncos"
    MOST_LOSSES = "most_losses"
    LAST_BUNCO = "last_bunco"
    TRAVELLER = "traveller"

    def can_be_for(self, measure: Measure) -> bool:
        """Whether this usual prize keeps its key if the host has it earned by `measure`."""
        if self is UsualPrize.TRAVELLER:
            return measure.is_for_last_roll
        return any((it.usual, it.measure) == (self, measure) for it in USUAL_FIVE)


class Prize(Struct, frozen=True, omit_defaults=True):
    """One line of a night's prize list. Its amounts and shares run from first place down."""

    name: str
    measure: Measure = field(name="for")
    places: int = 1
    amounts_cents: tuple[int, ...] = ()
    shares: tuple[int, ...] = ()  # these split what is left of the pot after the fixed amounts
    usual: UsualPrize | None = None  # which of the usual five it is, if it is one
    place_names: tuple[str, ...] = ()  # one for each place, if they are not all called `name`

    @property
    def key(self) -> str:
        """What identifies the prize in a stored roll-off, and in the JSON's `payouts`."""
        return self.usual or self.name

    @property
    def names(self) -> tuple[str, ...]:
        """What its places are called, with each name once."""
        return tuple(dict.fromkeys(self.place_names)) or (self.name,)

    def name_of(self, place: int) -> str:
        return self.place_names[place - 1] if self.place_names else self.name

    def title(self, place: int, tied: bool = False, incomplete: bool = False) -> str:
        """Such as "Most wins", or "Most wins, 2nd (tied)" if the prize has several places."""
        title = self.name_of(place)
        if self.places > 1 and self.place_names.count(title) != 1:
            title += f", {ordinal(place)}"
        notes = [note for note, is_so in (("tied", tied), ("incomplete", incomplete)) if is_so]
        return f"{title} ({', '.join(notes)})" if notes else title

    def is_called(self, typed: str) -> bool:
        """Whether this is its name, a place's name or its key, in any capitals."""
        return prize_word(typed) in map(prize_word, (self.name, self.key, *self.place_names))


USUAL_FIVE = (
    Prize("Most wins", Measure.WINS, shares=(1,), usual=UsualPrize.MOST_WINS),
    Prize("Most Buncos", Measure.BUNCOS, shares=(1,), usual=UsualPrize.MOST_BUNCOS),
    Prize("Most losses", Measure.LOSSES, shares=(1,), usual=UsualPrize.MOST_LOSSES),
    Prize("Last Bunco", Measure.LAST_BUNCO, shares=(1,), usual=UsualPrize.LAST_BUNCO),
    Prize("Traveler", Measure.LAST_MINI, shares=(1,), usual=UsualPrize.TRAVELLER),
)


DOOR_PRIZE = Prize("Door prize", Measure.DRAW)


class Place(Struct, frozen=True):
    """One place of a prize, and who has it.

    Tied players share one `Place`. Two who tie for first split the money for first and second.
    """

    number: int
    players: tuple[int, ...]
    cents: tuple[int, ...]  # for each of the players


def prize_word(name: str) -> str:
    """A prize's name as one word for the command line: most-wins."""
    return "-".join(name.casefold().replace("_", " ").replace("-", " ").split())


def ordinal(place: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(place % 10 if place // 10 != 1 else 0, "th")
    return f"{place}{ending}"


def figure(cents: int) -> str:
    """An amount for a spreadsheet or a form's field: "12.00"."""
    return f"{cents // 100}.{cents % 100:02}"


def money(cents: int, currency: str) -> str:
    """An amount for people to read: "$12", "$1,200.50" or, if the sign is a word, "CHF 12"."""
    gap = " " if len(currency) > 1 and currency.isalpha() else ""
    return f"{currency}{gap}{cents // 100:,}.{cents % 100:02}".removesuffix(".00")
