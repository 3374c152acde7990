"""One state of the night, and what several pages work out from it."""

from functools import cached_property

from msgspec.structs import replace

from bunco_hw.control.protocol import Health
from bunco_hw.game.group import PersonId
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import places_in
from bunco_hw.game.reading.awards import Awards, awards
from bunco_hw.game.reading.status import StationStatus
from bunco_hw.game.table import Table, TableState
from bunco_hw.reports.likeness import in_order
from bunco_hw.reports.record import Winner, winners
from bunco_hw.table.delays import Delay
from bunco_hw.table.night_views import NightViews
from bunco_hw.table.views import Award
from bunco_hw.web.parts import part

NO_LINK, TIED_WITH_NO_LINK = "no link", "tied, and no link"


class Scene:
    """The facts that pages share about one state of the night. Each is worked out on first use."""

    def __init__(self, night: Night, health: Health) -> None:
        self.night = night
        self.health = health
        self.views = NightViews(night)

    @cached_property
    def numbers(self) -> dict[PersonId, int]:
        """Each person's number tonight."""
        return {self.night.person(player): player for player in self.night.listed}

    @cached_property
    def by_name(self) -> list[int]:
        return sorted(self.night.listed, key=lambda player: in_order(self.night.name(player)))

    @cached_property
    def awards(self) -> Awards:
        return awards(self.night)

    @cached_property
    def winners(self) -> tuple[Winner, ...]:
        return winners(self.night, self.awards)

    @cached_property
    def to_reveal(self) -> tuple[Award, ...]:
        """A finished night's hidden places, from the foot of the list, so the top prize is last."""
        if self.night.phase is not Phase.FINISHED:
            return ()
        won = (award for award in reversed(self.views.prizes.awards) if award.winners)
        return tuple(award for award in won if self.night.hides(award.prize.key, award.place))

    @cached_property
    def revealed_winners(self) -> tuple[Winner, ...]:
        """The winners with only those prizes that the room has been told of."""
        hides = self.night.hides
        places = {
            prize: tuple(place for place in its if not hides(prize.key, place.number))
            for prize, its in self.awards.places.items()
        }
        return winners(self.night, replace(self.awards, places=places))

    @cached_property
    def seating(self) -> tuple[tuple[int, ...], ...]:
        """Where people are sitting or, between rounds, where they are to sit next."""
        return self.night.next_seating if self.night.between_rounds else self.night.seating

    @cached_property
    def places(self) -> dict[int, tuple[int, int]]:
        """Each player's table and seat."""
        return places_in(self.seating)

    @cached_property
    def on_paper(self) -> frozenset[int]:
        """The tables that are on paper in the latest round, or will be unless a phone turns up."""
        played, phone_tables = self.night.round, self.night.group.kit.phone_tables
        waits_for_phones = played and not played.bell
        return frozenset(
            table.number
            for table in (played.tables if played else ())
            if table.paper
            or (waits_for_phones and table.number in phone_tables and _has_had_no_phone(table))
        )

    @cached_property
    def links(self) -> list[StationStatus]:
        """The links that play depends on. A table may do without a phone, and paper needs none."""
        night = self.night
        if night.in_play and not night.between_rounds:
            optional = self.on_paper
        else:
            optional = night.group.kit.phone_tables.union(night.next_paper_tables)
        return [link for link in self.health.stations if link.online or link.table not in optional]

    @cached_property
    def unlinked(self) -> frozenset[int]:
        return frozenset(link.table for link in self.links if not link.online)

    @cached_property
    def awaited(self) -> tuple[tuple[int, str], ...]:
        """Each table that the room waits for, and why. Those that most need the host are first."""
        tables = self.night.this_round.tables if self.night.phase is Phase.CLOSING else ()
        reasons = [(t.number, self.reason(t)) for t in tables if t.state is not TableState.DECIDED]
        order = [TIED_WITH_NO_LINK, NO_LINK, *(delay.words.name for delay in Delay)]
        return tuple(sorted(reasons, key=lambda reason: order.index(reason[1])))

    def reason(self, table: Table) -> str:
        """Why a table has no result yet."""
        if table.number not in self.unlinked:
            return self.views.delay(table).words.name
        return TIED_WITH_NO_LINK if table.state is TableState.TIED else NO_LINK

    @cached_property
    def headline(self) -> str:
        night, between = self.night, self.night.between_rounds
        number = night.rounds_started + 1 if between else night.round_in_view
        phase, target = Phase.WAITING if between else night.phase, night.rules.target_of(number)
        return part("headline", phase, *self._place_of(number), target)

    @cached_property
    def next_round(self) -> str:
        """Such as "Next: set 1 of 4, round 2"."""
        return part("which_round", True, *self._place_of(self.night.rounds_started + 1))

    def _place_of(self, number: int) -> tuple[int, int, int | None]:
        """A round's set, its place in that set, and how many sets there are.

        The last is None if the night is to end early, after this round.
        """
        rules, last = self.night.rules, self.night.last_round
        sets, _ = rules.place_of(last)
        return *rules.place_of(number), None if number == last < rules.rounds else sets

    def name(self, chair: int) -> str:
        """The name to show for a chair: empty for a ghost, and "Someone" with free seating."""
        if chair in self.night.players:
            return self.night.name(chair)
        return "Someone" if chair > 0 else ""


def _has_had_no_phone(table: Table) -> bool:
    return not (table.had_phone or table.has_points)
