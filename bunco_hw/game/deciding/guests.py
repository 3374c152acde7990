"""The host's actions on the guest list and the seating."""

from typing import assert_never

from msgspec.structs import replace

from bunco_hw.game import actions
from bunco_hw.game import events as ev
from bunco_hw.game.deciding import asking, guest_list
from bunco_hw.game.deciding.names import meet, player_of
from bunco_hw.game.deciding.ruling import ActionRefusedError, Draft, Question
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import everyone_in, is_named, players_in
from bunco_hw.game.seating import exchanged, refitted, tables_for, trading


def act(draft: Draft, action: actions.GuestAction) -> None:
    night = draft.night
    match action:
        case actions.GivePlace():
            give_place(draft, player_of(night, action.player), action.to)
        case actions.LoadGuests():
            only_before_the_first_round(night, "use `arrive` and `leave`")
            guest_list.load(draft, action)
        case actions.ChangeGuests():
            only_before_the_first_round(night, "use `arrive` and `leave`")
            guest_list.change(draft, action)
        case actions.Shuffle():
            only_before_the_first_round(night, "swap two players")
            _draw(draft, action.draw)
        case actions.TakeBackDraw():
            only_before_the_first_round(night, "swap two players")
            _take_back_draw(draft)
        case actions.Swap():
            _swap(draft, player_of(night, action.one), player_of(night, action.other))
        case _:
            assert_never(action)


def only_before_the_first_round(night: Night, instead: str) -> None:
    if night.round:
        raise ActionRefusedError(f"the first round has started; {instead}")


def give_place(draft: Draft, player: int, to: actions.Someone | str) -> None:
    """Put someone in a player's place, with its chair, its ticket and its record tonight."""
    was, names = draft.night.name(player), list(draft.night.names)
    names[player - 1] = meet(draft, to)
    night = draft.night
    name = night.group.name_of(names[player - 1])
    holder = night.player_who_is(night.group.person(names[player - 1]))
    if holder not in (None, player):
        remedy = "; if they are one person, merge them" if is_named(was) else ""
        raise ActionRefusedError(f"{name} is on the list already{remedy}")
    draft.record(ev.Named(draft.at, tuple(names)))
    if holder or not is_named(was):
        draft.say(f"{was} is {name}.")
        return
    draft.say(f"{name} has {was}'s place.")
    if player in night.paid:
        draft.question = Question(f"{was} has paid. That Paid mark goes to {name}.")


def _draw(draft: Draft, draw: tuple[int, ...]) -> None:
    before = draft.night
    draft.record(ev.GuestsListed(draft.at, guest_list.drawn(before.guest_list, draw)))
    draft.say("The seats are drawn.")
    if moves := asking.moves(before, draft.night):
        draft.question = Question(f"{asking.moving(moves)} {asking.PRINT_AGAIN}", tuple(moves))


def _take_back_draw(draft: Draft) -> None:
    """Go back to the seats before the last draw. Whoever has come or gone since is allowed for."""
    night, players = draft.night, players_in(draft.night.first_seating)
    if not night.before_draws:
        raise ActionRefusedError("there is no draw to take back")
    seating = refitted(night.before_draws[-1], players, tables_for(len(players)))
    guests = replace(night.guest_list, seating=seating, before_draws=night.before_draws[:-1])
    draft.record(ev.GuestsListed(draft.at, guests))
    draft.say("The seats are as they were before that draw.")
    asking.about_moves(draft, night)


def _swap(draft: Draft, one: int, other: int) -> None:
    night = draft.night
    if one == other:
        raise ActionRefusedError("those are the same player")
    seated = set(everyone_in(night.seating))
    away = {one, other} - seated
    if len(away) > (night.phase is Phase.WAITING):
        name = night.name(min(away))
        raise ActionRefusedError(f"{name} has no chair; check {name} in first")
    if night.phase is Phase.WAITING:
        draft.record(ev.Reseated(draft.at, exchanged(night.seating, trading(one, other))))
    elif night.phase is Phase.FINISHED:
        raise ActionRefusedError("the night is finished; use `correct swap` instead")
    elif night.this_round.corrections:
        raise ActionRefusedError("undo this round's corrections first")
    else:
        draft.record(ev.Swapped(draft.at, one, other))
