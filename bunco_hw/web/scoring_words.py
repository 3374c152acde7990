"""How a night's tables keep score, or could, in words for the host."""

from collections.abc import Collection
from typing import NamedTuple

from bunco_hw.game.night import Night
from bunco_hw.game.party import HEAD_TABLE, MAX_TABLES
from bunco_hw.game.reading.words import capitalized, listed, plural, spans

_LONGEST_LIST = 40  # characters of tables' numbers


class Way(NamedTuple):
    """One way for the room to keep score."""

    paper_tables: str  # as the rules form takes it
    words: str
    is_chosen: bool


def ways_to_score(night: Night) -> list[Way]:
    """The ways that this kit offers. Each covers all 100 tables, so it holds if the room grows."""
    tonight, every = {*_tables(night)}, range(1, MAX_TABLES + 1)
    ways = [(), every[1:], every] if min(len(tonight), night.group.kit.tables) > 1 else [(), every]
    chosen = tonight.intersection(night.rules.paper_tables)
    return [Way(spans(it), _words(night, it), tonight.intersection(it) == chosen) for it in ways]


def how_tables_score(night: Night) -> str:
    """Such as "Buttons at the head table, and paper at the rest"."""
    if night.rules.results_only:
        return "Every table adds up aloud"
    return _words(night, night.rules.paper_tables)


def at_tables(tables: Collection[int]) -> str:
    """Such as "at the head table" or "at tables 2, 4 to 6". Many scattered ones are counted."""
    if set(tables) == {HEAD_TABLE}:
        return "at the head table"
    numbers = listed(map(str, sorted(tables))) if len(tables) <= 2 else spans(tables)
    if len(numbers) > _LONGEST_LIST:
        return f"at {len(tables)} tables"
    return f"at {plural('table', len(tables))} {numbers}"


def _tables(night: Night) -> range:
    return range(1, len(night.next_seating) + 1)


def _words(night: Night, on_paper: Collection[int]) -> str:
    kit, ways = night.group.kit, dict[str, list[int]]()
    for table in _tables(night):
        has_panel = table <= kit.tables and table not in on_paper
        way = "paper" if not has_panel else "buttons" if kit.has_buttons(table) else "a phone"
        ways.setdefault(way, []).append(table)
    *others, last = ways
    if not others:
        return capitalized(f"{last} at {'every' if ways[last][1:] else 'the'} table")
    each = "".join(f"{way} {at_tables(ways[way])}, " for way in others)
    return capitalized(f"{each}and {last} at the rest")
