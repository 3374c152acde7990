"""Each night in brief, kept in a cache so that the history need not read every event again."""

import datetime
import heapq
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bunco_hw.config.results.dates import in_words
from bunco_hw.files import write_whole
from bunco_hw.game.dice import Roll
from bunco_hw.game.night import Phase
from bunco_hw.game.party import is_named
from bunco_hw.game.prizes import UsualPrize
from bunco_hw.game.reading.awards import awards
from bunco_hw.game.reading.standings import standings
from bunco_hw.game.reading.status import AwardStatus, award_statuses
from bunco_hw.game.score_cards import PastNight
from bunco_hw.game.tally import Tally, Total
from bunco_hw.journal.archive import Archive, LostNightError, Stored

# Raise the number when a summary's meaning changes, so that older caches are not used.
CACHE_NAME = "summaries-4.cache"
# The checksum covers this too, so a cache that was made when other things were counted is not used.
_WHAT_IS_COUNTED = msgspec.msgpack.encode([list(Total), {roll: roll.kind.total for roll in Roll}])


class Summary(Struct, frozen=True, array_like=True):
    """One night. Its `names` are the listings that it stored, so a merge leaves it valid."""

    night: int | None  # a past night has no number
    date: datetime.date
    finished: bool
    rounds: int  # not counting one that was cut short
    was_played: bool
    names: tuple[str, ...]
    tallies: dict[int, Tally]  # of those who played
    prizes: dict[UsualPrize, list[int]]
    awards: list[AwardStatus]
    damaged: bool
    came: int  # more than have tallies, if the host typed only the contenders' totals

    @property
    def title(self) -> str:
        """Such as "night 3", or "the night of March 4, 2025"."""
        return f"night {self.night}" if self.night else f"the night of {in_words(self.date)}"


class Summaries(NamedTuple):
    """Every night that can be read."""

    nights: list[Summary]  # the kit's in the order played, with the past ones among them by date
    damaged: list[int]
    past: dict[datetime.date, PastNight]  # as stored; one on any of `kit_dates` is not in `nights`
    kit_dates: dict[datetime.date, int]  # the night's number, for each date that the kit has taken
    uncounted: list[Summary]  # the past nights on those dates

    @property
    def with_uncounted(self) -> list[Summary]:
        """Every night that has people. An uncounted one counts again if a date is changed."""
        return _by_date(self.uncounted, self.nights)


_Cache = dict[int, tuple[int, Summary | None]]  # by night: its fingerprint, and its summary


def summaries(archive: Archive, state_dir: Path) -> Summaries:
    """Summarise every night. The cache may be deleted, and may fail to be written."""
    # systemd gives the web service, which cannot write beside the journal, a folder of its own.
    path = Path(os.environ.get("CACHE_DIRECTORY", state_dir), CACHE_NAME)
    cached: _Cache = {}
    with suppress(OSError, ValueError, msgspec.DecodeError):
        checksum, data = msgspec.msgpack.decode(path.read_bytes(), type=tuple[int, bytes])
        cached = msgspec.msgpack.decode(data, type=_Cache) if checksum == _checksum(data) else {}
    fresh: _Cache = {}
    damaged = []
    for number in archive.numbers:
        fingerprint = archive.fingerprint(number)
        known_as, summary = cached.get(number, (None, None))
        # A restore can fill a damaged night's gap without changing its fingerprint.
        if known_as == fingerprint and not (summary and summary.damaged):
            fresh[number] = fingerprint, summary
            continue
        try:
            stored = archive.find(number)
            fresh[number] = fingerprint, summary_of(stored) if stored else None
        except LostNightError:
            damaged.append(number)  # one bad night must not hide the others
    if fresh != cached:
        _keep(fresh, path)
    nights = [summary for _, summary in fresh.values() if summary]
    damaged += [number for number, (_, summary) in fresh.items() if summary and summary.damaged]
    past, kit_dates = archive.past_nights(), _kit_dates(nights, archive.group().hidden_nights)
    counted = [_summary_of_past(past[date]) for date in past if date not in kit_dates]
    uncounted = [_summary_of_past(past[date]) for date in past if date in kit_dates]
    return Summaries(_by_date(counted, nights), sorted(damaged), past, kit_dates, uncounted)


def _by_date(past: list[Summary], nights: list[Summary]) -> list[Summary]:
    """`nights` in the order that they have, with the past ones among them."""
    return list(heapq.merge(past, nights, key=lambda night: night.date))


def _kit_dates(nights: list[Summary], hidden: frozenset[int]) -> dict[datetime.date, int]:
    """A night in which nobody was named adds to nobody's totals, and so takes up no date."""
    return {
        it.date: it.night
        for it in nights
        if it.night and it.night not in hidden
        if any(is_named(it.names[player - 1]) for player in it.tallies)
    }


def summary_of(stored: Stored) -> Summary:
    night = stored.night
    totals = standings(night)
    given = awards(night, totals)
    return Summary(
        night.number,
        stored.date,
        night.phase is Phase.FINISHED,
        night.rounds_played,
        bool(night.round or night.played),
        night.names if night.players or night.totals else (),
        {player: totals[player] for player in night.played},
        given.usual,
        award_statuses(given),
        night.damaged,
        night.came,
    )


def _summary_of_past(night: PastNight) -> Summary:
    """Its prize list is not known, so whoever has the most of something is taken to have won."""
    figures = {player: card.figures for player, card in enumerate(night.cards, 1)}
    tallies = {player: hers.tally for player, hers in figures.items()}

    def with_most(total: Total) -> list[int]:
        most = max(tally[total] for tally in tallies.values())
        return [player for player, tally in tallies.items() if tally[total] == most > 0]

    prizes = {prize: list[int]() for prize in UsualPrize} | {
        UsualPrize.MOST_WINS: with_most(Total.WINS),
        UsualPrize.MOST_BUNCOS: with_most(Total.BUNCOS),
        UsualPrize.MOST_LOSSES: with_most(Total.LOSSES),
    }
    return Summary(
        night=None,
        date=night.date,
        finished=True,
        rounds=0,
        was_played=bool(tallies),
        names=tuple(card.who for card in night.cards),
        tallies=tallies,
        prizes=prizes,
        awards=[AwardStatus("Winnings", 1, p, it.cents) for p, it in figures.items() if it.cents],
        damaged=False,
        came=len(tallies),
    )


def _checksum(data: bytes) -> int:
    return zlib.crc32(data, zlib.crc32(_WHAT_IS_COUNTED))


def _keep(cache: _Cache, path: Path) -> None:
    data = msgspec.msgpack.encode(cache)
    with suppress(OSError):
        write_whole(path, msgspec.msgpack.encode((_checksum(data), data)))
