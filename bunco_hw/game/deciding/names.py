"""Finds the player that the host means, and checks the names that she gives."""

from collections.abc import Iterable

from bunco_hw.game.actions import Who
from bunco_hw.game.deciding.ruling import ActionRefusedError
from bunco_hw.game.night import Night
from bunco_hw.game.party import MAX_PLAYERS, MIN_PLAYERS, name_key, name_problems, tidy_name


def player_of(night: Night, who: Who) -> int:
    """The player meant by a number, a whole name or a first name that nobody shares."""
    if player := exactly(night, who):
        return player
    match by_first_name(night, str(who)):
        case [player]:
            return player
        case [_, *_]:
            raise ActionRefusedError(f"several are called {who!r}; use a number or a whole name")
    raise ActionRefusedError(f"there is no player {str(who)[:80]!r}; use a number or a name")


def exactly(night: Night, who: Who) -> int | None:
    """The player with this number, or else with this name now or in an earlier spelling."""
    typed = tidy_name(str(who))
    numbers = {str(player): player for player in range(1, len(night.names) + 1)}
    keys = {name_key(name): player for player, name in enumerate(night.names_now, 1)}
    return (
        numbers.get(typed)
        or keys.get(name_key(typed))
        or keys.get(name_key(night.group.name_now(typed)))
    )


def by_first_name(night: Night, typed: str) -> list[int]:
    key = name_key(tidy_name(typed))
    return [p for p, name in enumerate(night.names_now, 1) if name_key(name).split()[0] == key]


def checked_name(typed: str) -> str:
    return _without_problems((tidy_name(typed),))[0]


def checked_names(typed: Iterable[str]) -> tuple[str, ...]:
    """A whole night's names, tidied."""
    names = tuple(map(tidy_name, typed))
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise ActionRefusedError(f"a night has {MIN_PLAYERS} to {MAX_PLAYERS} players")
    return _without_problems(names)


def _without_problems(names: tuple[str, ...]) -> tuple[str, ...]:
    for index, problem, _ in name_problems(names):
        raise ActionRefusedError(f"the name {names[index][:80]!r} {problem}")
    return names
