"""The host's actions on what outlasts a night: the roster and hidden nights."""

from typing import assert_never

from bunco_hw.game import actions
from bunco_hw.game import events as ev
from bunco_hw.game.deciding.names import checked_name
from bunco_hw.game.deciding.ruling import ActionRefusedError, Draft
from bunco_hw.game.party import is_named, name_key


def act(draft: Draft, action: actions.GroupAction) -> None:
    group, at = draft.night.group, draft.at
    match action:
        case actions.Respell():
            _respell(draft, group.name_now(_a_name(action.old)), _a_name(action.new))
        case actions.Unmerge():
            name = _a_name(action.name)
            if name_key(group.name_now(name)) == name_key(name):
                raise ActionRefusedError(f"{name} is not an earlier spelling of anyone's name")
            draft.record(ev.Unmerged(at, name))
            draft.said = f"{name} is a person of her own again, in the nights that spelt it so."
        case actions.Enrol():
            draft.record(ev.Enrolled(at, group.name_now(_a_name(action.name)), action.role))
        case actions.HideNight():
            if not 1 <= action.night <= draft.night.number:
                raise ActionRefusedError(f"there is no night {action.night}")
            draft.record(ev.NightHidden(at, action.night, action.hidden))
        case _:
            assert_never(action)


def _respell(draft: Draft, old: str, new: str) -> None:
    night = draft.night
    if name_key(holder := night.group.name_now(new)) not in (name_key(old), name_key(new)):
        raise ActionRefusedError(f"{new} is an earlier spelling of {holder}'s name")
    # A listed guest who never came is left out: she may have walked in under the other name.
    playing = {*night.played, *night.playing_next}
    tonight = [night.name(player) for player in playing] if night.round else night.names
    for names in tonight, night.prepared.guests.names if night.prepared else ():
        keys = [name_key(night.group.name_now(name)) for name in names]
        if name_key(old) != name_key(new) and {name_key(old), name_key(new)} <= set(keys):
            raise ActionRefusedError(f"{old} and {new} are both on one night's list")
    draft.record(ev.Respelt(draft.at, old, new))
    draft.said = f"{old} is now {new}, in every night."


def _a_name(typed: str) -> str:
    if not is_named(name := checked_name(typed)):
        raise ActionRefusedError(f"{name} is a place in one night, and not a person")
    return name
