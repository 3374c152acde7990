"""The host's actions on the TV's show, and the timer that reveals the prizes if she does not."""

from typing import assert_never

from msgspec.structs import replace

from bunco_hw.game import actions
from bunco_hw.game import events as ev
from bunco_hw.game.deciding.ruling import ActionRefusedError, Draft
from bunco_hw.game.next_night import is_over
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.reading.awards import awards
from bunco_hw.game.show import (
    MAX_BREAK_MINUTES,
    MAX_MESSAGE,
    MAX_SPONSORS,
    MAX_TITLE,
    REVEAL_PATIENCE,
    PrizePlace,
    Show,
)


def act(draft: Draft, action: actions.ShowAction) -> None:
    set_show(draft, _after(draft, action))


def set_show(draft: Draft, show: Show) -> None:
    if show != draft.night.show:
        draft.record(ev.ShowSet(draft.at, show))


def leave_the_reveal_to_the_host(draft: Draft, before: Night) -> None:
    """After an action from a host's page: there is a host, so tonight's prizes will wait.

    Prizes that the room has already seen are not hidden, and nor are those of a night long past.
    """
    night = draft.night
    if not draft.events or night.number < before.number:
        return  # nothing changed, or a new night was taken back to one that is over
    if is_over(night) and is_over(before):
        return  # the room may have seen the prizes
    if night.left_open or (before.left_open and is_over(night)):
        return  # its party has gone home
    set_show(draft, replace(night.show, host_reveals=True))


def stop_the_countdown(draft: Draft) -> None:
    """After a restart, a break goes on with no countdown, since nothing says how much is left."""
    set_show(draft, replace(draft.night.show, break_ends_at=None))


def reveal_due_at(night: Night) -> float | None:
    """When the prizes that are still hidden will show by themselves, if there are any.

    Whatever happens in the night, such as a roll-off or a prize revealed, starts the wait again.
    """
    if not (night.show.hides_prizes and night.given and is_over(night) and _hidden(night)):
        return None
    return max(night.clock, night.given.at) + REVEAL_PATIENCE


def _after(draft: Draft, action: actions.ShowAction) -> Show:
    show = draft.night.show
    match action:
        case actions.SetTitle():
            return replace(show, title=_one_line(action.title, MAX_TITLE))
        case actions.SetMessage():
            return replace(show, message=_one_line(action.message, MAX_MESSAGE))
        case actions.SetPicture():
            return replace(show, picture=action.picture)
        case actions.ListSponsor():
            return _with_sponsor(show, action)
        case actions.CallBreak():
            ends_at = _end_of_break(draft, action.minutes)
            return replace(show, on_a_break=ends_at is not None, break_ends_at=ends_at)
        case actions.HidePrizes():
            return replace(show, host_reveals=True, revealed=(), all_revealed=False)
        case actions.RevealPrize():
            return _with_revealed(draft.night, action.place)
        case _:
            assert_never(action)


def _one_line(typed: str, longest: int) -> str:
    line = " ".join(typed.split())
    if len(line) > longest:
        raise ActionRefusedError(f"the TV has room for {longest} characters")
    return line


def _with_sponsor(show: Show, action: actions.ListSponsor) -> Show:
    sponsor = replace(action.sponsor, name=_one_line(action.sponsor.name, MAX_TITLE))
    if not action.listed:
        return replace(show, sponsors=tuple(it for it in show.sponsors if it != sponsor))
    if not (sponsor.name or sponsor.logo):
        raise ActionRefusedError("type the sponsor's name")
    if sponsor in show.sponsors:
        return show
    if len(show.sponsors) >= MAX_SPONSORS:
        raise ActionRefusedError(f"the TV takes {MAX_SPONSORS} sponsors; remove one first")
    return replace(show, sponsors=(*show.sponsors, sponsor))


def _end_of_break(draft: Draft, minutes: int | None) -> float | None:
    if minutes is None:
        return None
    if not 1 <= minutes <= MAX_BREAK_MINUTES:
        raise ActionRefusedError(f"a break lasts from 1 to {MAX_BREAK_MINUTES} minutes")
    if draft.night.phase is not Phase.WAITING:
        raise ActionRefusedError("a break can only be called before a round")
    return draft.at + 60 * minutes


def _with_revealed(night: Night, place: PrizePlace | None) -> Show:
    if not is_over(night):
        raise ActionRefusedError("the prizes are revealed after the last round")
    show, hidden = night.show, _hidden(night)
    if place is None:
        return replace(show, all_revealed=True)
    if not night.hides(*place):
        return show
    if place not in hidden:
        raise ActionRefusedError("the prizes have changed; look again")
    return replace(show, revealed=(*show.revealed, place), all_revealed=hidden == {place})


def _hidden(night: Night) -> set[PrizePlace]:
    places = {(won.prize.key, won.place.number) for won in awards(night).each}
    return {place for place in places if night.hides(*place)}
