"""How a night's tables keep score, or could, in words for the host."""

from collections.abc import Collection

from bunco_hw.game.night import Night
from bunco_hw.game.party import HEAD_TABLE
from bunco_hw.game.reading.words import capitalized, listed, plural, spans

_LONGEST_LIST = 40  # characters of tables' numbers


def ways_to_score(night: Night) -> dict[str, str]:
    """The words for each way that this kit can keep score, by its value of `paper_tables`."""
    tables = _tables(night)
    ways = (
        [(), tables[1:], tables] if min(len(tables), night.group.kit.tables) > 1 else [(), tables]
    )
    return {" ".join(map(str, on_paper)): _words(night, on_paper) for on_paper in ways}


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
