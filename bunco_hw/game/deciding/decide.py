"""Where deciding starts: a night and an input give a ruling."""

from collections.abc import Callable
from typing import assert_never

from msgspec.structs import replace

from bunco_hw.game import actions
from bunco_hw.game.deciding import (
    buttons,
    closing,
    corrections,
    door,
    guests,
    host,
    nights,
    people,
    phones,
    settings,
)
from bunco_hw.game.deciding.ruling import ActionRefusedError, Draft, Refusal, Ruling
from bunco_hw.game.events import LotsDrawn, NightBegun
from bunco_hw.game.inputs import (
    HeardFrom,
    HostAction,
    Input,
    Press,
    Restart,
    Tap,
    UseParty,
)
from bunco_hw.game.next_night import is_over
from bunco_hw.game.night import Night
from bunco_hw.game.party import Party
from bunco_hw.game.prizes import Measure
from bunco_hw.game.reading.awards import awards
from bunco_hw.game.seating import first_seating

_ON_GUESTS = actions.GuestAction | actions.DoorAction


def first_night(party: Party) -> NightBegun:
    return NightBegun(0.0, 1, party, first_seating(len(party.names)))


def decide(night: Night, given: Input) -> Ruling:
    draft = Draft(night, given.at)
    match given:
        case Press() | Tap() if given.knew_of is not None and given.knew_of < night.restored_at:
            return Ruling(given, night, night, refusal=Refusal.TOO_LATE)
        case Press():
            if refusal := buttons.press(draft, given):
                return Ruling(given, night, night, refusal=refusal)
        case Tap():
            if refusal := phones.tap(draft, given):
                return Ruling(given, night, night, refusal=refusal)
        case HeardFrom():
            if closing.is_due(night, given):
                closing.expire(draft, given.table)
        case Restart():
            closing.renew_grace(draft)
        case UseParty(_, party):
            if party != night.party:
                nights.use_party(draft, party)
        case HostAction():
            try:
                _act(draft, given)
            except ActionRefusedError as reason:
                return Ruling(given, night, night, refusal=str(reason))
        case _:
            assert_never(given)
    if draft.events and not _awaits_lots(draft.night):
        _give_awards(draft)
    return Ruling(given, night, draft.night, tuple(draft.events), said=draft.said)


def with_lots(ruling: Ruling, shuffled: Callable[[], tuple[int, ...]]) -> Ruling:
    """The ruling, with the lots drawn if it finishes a night that has a prize by draw.

    `shuffled` gives every possible player's number in a random order. Lots are drawn only once,
    even if the night is opened again.
    """
    if ruling.refusal or not _awaits_lots(ruling.night):
        return ruling
    draft = Draft(ruling.night, ruling.night.clock)
    draft.record(LotsDrawn(draft.at, shuffled()))
    _give_awards(draft)
    return replace(ruling, night=draft.night, events=(*ruling.events, *draft.events))


def _awaits_lots(night: Night) -> bool:
    if night.lots or not is_over(night):
        return False
    return any(prize.measure is Measure.DRAW for prize in night.rules.prize_list)


def _give_awards(draft: Draft) -> None:
    if is_over(draft.night) and not draft.night.given:
        draft.record(awards(draft.night).as_given(draft.at))


def _act(draft: Draft, given: HostAction) -> None:
    night, action = draft.night, given.action
    if given.night not in (None, night.number) and not isinstance(action, _ON_GUESTS):
        raise ActionRefusedError(f"there is no night {given.night}")
    if isinstance(action, actions.SettingAction):
        settings.act(draft, action)
    elif isinstance(action, actions.GroupAction):
        people.act(draft, action)
    elif isinstance(action, actions.BellAction):
        host.act(draft, action)
    elif isinstance(action, actions.CorrectionAction):
        _needs_players(night)
        corrections.act(draft, action)
    elif _is_for_next_night(night, given):
        with nights.preparing(draft) as ahead:
            _act_on_guests(ahead, action, given.wired_tables)
    else:
        _act_on_guests(draft, action, given.wired_tables)


def _is_for_next_night(night: Night, given: HostAction) -> bool:
    """Whether an action on the guests is for the next night. Raises if it names a wrong night."""
    on_record = isinstance(given.action, actions.Rename | actions.Swap)
    if given.night is None:
        return is_over(night) and not on_record
    being_got_ready = night.number + 1 if is_over(night) else night.number
    if given.night == being_got_ready or (given.night == night.number and on_record):
        return given.night != night.number
    raise ActionRefusedError(f"night {given.night} is not the one being got ready; look again")


def _act_on_guests(
    draft: Draft, action: actions.GuestAction | actions.DoorAction, wired_tables: int
) -> None:
    # Even with free seating, the length of the guest list says how many tables there are.
    if not isinstance(action, actions.LoadGuests):
        _needs_players(draft.night)
    if isinstance(action, actions.GuestAction):
        guests.act(draft, action, wired_tables)
    else:
        door.act(draft, action, wired_tables)


def _needs_players(night: Night) -> None:
    if night.rules.free_seating:
        raise ActionRefusedError(Refusal.FREE_SEATING)
