"""The full record of a night: its status, its date, and every round."""

import csv
import datetime
import io
from typing import Any

import msgspec
from msgspec import Struct

from bunco_hw.config.results.dates import in_words
from bunco_hw.game.dice import CORRECTABLE, Roll, allowed
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.prizes import Measure, Prize, figure, money
from bunco_hw.game.reading.awards import Awards, Won, awards
from bunco_hw.game.reading.status import Status, TableStatus, status, table_statuses
from bunco_hw.game.reading.words import all_listed, counted
from bunco_hw.game.tally import HOUSE_TOTALS, STANDARD_TOTALS, Tally, Total, house_totals_in
from bunco_hw.table.night_views import NightViews
from bunco_hw.table.views import Award

DAMAGED = (
    "Damage to the disk has cost this night some of its record, so these figures may be short."
)
ON_PAPER = "Points are incomplete, since those at a table on paper were not entered."
LARGE_TIE = 13  # players: more than the usual three tables hold


class PlayedRound(Struct, frozen=True):
    """One round, as the JSON and the score sheet give it."""

    round: int
    set: int
    target: int
    counted: bool
    corrected: bool
    tables: list[TableStatus]
    results: dict[int, str]  # for each player who sat in it: W, L, or nothing if it did not count
    buncos: dict[int, int]


class Winner(Struct, frozen=True):
    """All that one player is to be handed."""

    player: int
    name: str
    prizes: tuple[Won, ...]
    cents: int
    currency: str = "$"

    @property
    def titles(self) -> str:
        return "; ".join(won.title for won in self.prizes)

    @property
    def is_only_in_large_ties(self) -> bool:
        """Whether she is listed apart, so that a crowd of ties does not bury the other winners."""
        return all(len(won.place.players) >= LARGE_TIE for won in self.prizes)


def winners(night: Night, given: Awards) -> tuple[Winner, ...]:
    """Each player who has a prize, in the order in which their first prizes are given."""
    prizes: dict[int, list[Won]] = {}
    for won in given.each:
        prizes.setdefault(won.player, []).append(won)
    return tuple(
        Winner(
            player,
            night.name(player),
            tuple(hers),
            sum(won.cents for won in hers),
            night.rules.currency,
        )
        for player, hers in prizes.items()
    )


class Record:
    """One night, ready to be written as JSON, CSV or a score sheet."""

    def __init__(self, night: Night, date: datetime.date) -> None:
        self.night = night
        self.date = date
        self.warning = DAMAGED if night.damaged else ""
        self.paper_note = ON_PAPER if night.had_paper and night.players else ""
        self.status: Status = status(night)
        self.awards = awards(night)
        self.winners = winners(night, self.awards)
        self.rounds = [
            PlayedRound(
                played.number,
                night.rules.place_of(played.number)[0],
                played.target,
                played.counted,
                bool(played.corrections),
                table_statuses(night, played),
                {p: _result(t) for p, t in sorted(played.tallies.items()) if p in night.players},
                {
                    p: t[Total.BUNCOS]
                    for p, t in sorted(played.tallies.items())
                    if t[Total.BUNCOS] and p in night.players
                },
            )
            for played in night.rounds
        ]

    @property
    def totals(self) -> list[Total]:
        """The score sheet's totals: the standard ones, and those that this night has a use for."""
        if self.night.totals:  # a score card has no others
            return [Total.WINS, Total.LOSSES, Total.BUNCOS]
        used = {roll.kind.total for roll in self.addable}.union(
            house_totals_in(self.status.players)
        )
        return [total for total in Total if total in STANDARD_TOTALS or total in used]

    @property
    def has_team_points(self) -> bool:
        """Whether a prize goes by team points, so that the score sheet gives everyone's."""
        wanted = Measure.TEAM_POINTS, Measure.FEWEST_TEAM_POINTS
        return not self.night.totals and any(it.measure in wanted for it in self.night.prize_list)

    @property
    def addable(self) -> list[Roll]:
        """The kinds of roll that the host is offered, to add one that was never entered."""
        return [roll for roll in CORRECTABLE if roll in allowed(self.night.rules)]

    @property
    def ties(self) -> list[Award]:
        """The tied places of a finished night, which a roll-off can settle."""
        given = NightViews(self.night).prizes.awards if self.night.phase is Phase.FINISHED else ()
        return [award for award in given if award.winners[1:]]

    @property
    def file_name(self) -> str:
        """The name for a download, without its extension."""
        return f"bunco-night-{self.night.number}-{self.date}"

    def title(self, prize: Prize, place: int) -> str:
        return prize.title(place, incomplete=self.awards.is_incomplete(prize))

    def as_message(self) -> str:
        """A few lines for the group's chat."""
        status, date = self.status, self.date
        so_far = "" if status.phase is Phase.FINISHED else " so far"
        buncos = sum(player[Total.BUNCOS] for player in status.players)
        lines = [
            f"Bunco, {in_words(date)}",
            f"{counted(status.round, 'round')}, {counted(buncos, 'Bunco')}{so_far}",
        ]
        if self.night.damaged:
            lines.append(DAMAGED)
        for prize, places in self.awards.places.items():
            for place in places:
                each = " each" if place.players[1:] else ""
                # Tied players' amounts can differ by a cent.
                amounts = " or ".join(money(it, status.currency) for it in sorted(set(place.cents)))
                paid = f" ({amounts}{each})" if any(place.cents) else ""
                names = all_listed(map(self.night.name, place.players))
                lines.append(f"{self.title(prize, place.number)}: {names}{paid}")
        if any(won.incomplete for won in self.awards.each):
            lines.append(ON_PAPER)
        return "\n".join(lines) + "\n"

    def as_json(self) -> dict[str, Any]:
        keys = msgspec.to_builtins(self.status)
        del keys["faults"], keys["stations"]  # only a running daemon has them
        more = {"date": self.date, "rules": self.night.rules, "played": self.rounds}
        return dict(keys | msgspec.to_builtins(more))

    def as_csv(self) -> str:
        """A row for each player."""
        text = io.StringIO()
        table = csv.writer(text)
        before_rounds = "player", "name", *STANDARD_TOTALS, "prizes", "payout"
        rounds = (f"round {played.round}" for played in self.rounds)
        table.writerow([*before_rounds, *rounds, *HOUSE_TOTALS, "paid", "damaged"])
        winners = {winner.player: winner for winner in self.winners}
        for p in self.status.players:
            her = winners.get(p.player, Winner(p.player, p.name, (), 0))
            prizes = "; ".join(self.title(won.prize, won.place.number) for won in her.prizes)
            table.writerow(
                [
                    *(p.player, _as_text(p.name), *(p[total] for total in STANDARD_TOTALS)),
                    *(_as_text(prizes), figure(her.cents) if her.cents else ""),
                    *(self.score_card_entry(played, p.player) for played in self.rounds),
                    *(p[total] for total in HOUSE_TOTALS),
                    *("yes" if p.paid else "", "yes" if self.warning else ""),
                ]
            )
        return text.getvalue()

    @staticmethod
    def score_card_entry(played: PlayedRound, player: int) -> str:
        """A player's round as on a score card: W or L, and a B for each Bunco."""
        return f"{played.results.get(player, '')} {'B' * played.buncos.get(player, 0)}".strip()


def _result(tally: Tally) -> str:
    return "W" if tally[Total.WINS] else "L" if tally[Total.LOSSES] else ""


def _as_text(cell: str) -> str:
    """A cell, quoted if it starts like a formula, which a spreadsheet would run."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
