"""What is counted for each player, in a round, a night or a season."""

from collections.abc import Collection
from operator import attrgetter

from msgspec import defstruct

from bunco_hw.game.choice import Choice


class Total(Choice):
    """One thing that is counted: its key in the JSON and the CSV, and its name in a sentence."""

    WINS = "wins", "wins"
    LOSSES = "losses", "losses"
    BUNCOS = "buncos", "Buncos"
    MINIS = "minis", "minis"
    POINTS = "points", "points"
    WIPEOUTS = "wipeouts", "wipe-outs"


# Every night has these. The others count rolls that exist only under a house rule.
STANDARD_TOTALS = (Total.WINS, Total.LOSSES, Total.BUNCOS, Total.MINIS, Total.POINTS)
HOUSE_TOTALS = tuple(total for total in Total if total not in STANDARD_TOTALS)

# A struct rather than a dict, so that a record in the JSON gets every total's key by inheriting.
_OneFieldPerTotal = defstruct(
    "_OneFieldPerTotal", [(total.value, int, 0) for total in Total], frozen=True, kw_only=True
)
_GETTERS = {total.value: attrgetter(total.value) for total in Total}


class Tally(_OneFieldPerTotal):  # type: ignore[misc, valid-type]
    """A player's count of each total. Read one as `tally[Total.WINS]`."""

    def __getitem__(self, total: Total) -> int:
        count: int = getattr(self, total)
        return count

    @property
    def has_a_result(self) -> bool:
        """Whether the player has won or lost a round."""
        return bool(self[Total.WINS] or self[Total.LOSSES])


def summed(tallies: Collection[Tally]) -> dict[str, int]:
    """The sum of each total, as keyword arguments for `Tally` or a subclass of it."""
    return {key: sum(map(get, tallies)) for key, get in _GETTERS.items()}


def house_totals_in(tallies: Collection[Tally]) -> list[Total]:
    """The house rules' totals that somebody has. Reports give no column to the others."""
    return [total for total in HOUSE_TOTALS if any(tally[total] for tally in tallies)]
