"""The host's actions on the prizes: changing them or the money, and drawing a winner."""

from msgspec.structs import replace

from bunco_hw.game import actions
from bunco_hw.game import events as ev
from bunco_hw.game.deciding.names import player_of
from bunco_hw.game.deciding.ruling import ActionRefusedError, Draft
from bunco_hw.game.next_night import is_over
from bunco_hw.game.night import Night
from bunco_hw.game.prizes import MAX_PRIZES, Prize
from bunco_hw.game.reading.draws import Draw, draws, entrants
from bunco_hw.game.reading.words import describe, effects


def choose(draft: Draft, action: actions.ChoosePrizes) -> None:
    night = draft.night
    if (was := night.rules.prize_rules) == action.rules:
        draft.say("The prizes are as they were.")
    elif is_over(night):
        draft.record(ev.PrizesCorrected(draft.at, was, action.rules, _both_ways(action.renamed)))
        what = describe(night, draft.night.corrections[-1])
        draft.say(f"{what}. You can undo it under Correct.\n{effects(night, draft.night)}")
    else:
        draft.record(ev.PrizesChosen(draft.at, was, action.rules, _both_ways(action.renamed)))
        draft.say("These prizes apply from tonight.")


def _both_ways(renamed: dict[str, str]) -> dict[str, str]:
    """The renamings, in which a new key that was not itself renamed takes one that is now free."""
    taken = [new for new in renamed.values() if new not in renamed]
    freed = [old for old in renamed if old not in renamed.values()]
    return renamed | dict(zip(taken, freed, strict=False))


def draw(draft: Draft, action: actions.DrawPrize) -> None:
    night = draft.night
    gone = None if action.instead_of is None else _winner_called(night, action.instead_of)
    asked = _asked_for(night, action, gone)
    if asked.winner and asked.winner != gone:  # a repeat, or another host was first
        draft.say(f"{asked.title} has been drawn already: {night.name(asked.winner)}.")
        return
    among = entrants(night, asked.prize)
    winner = next((player for player in action.lots if player in among), None)
    if winner is None:
        if night.rules.free_seating and not night.already_drawn:
            raise ActionRefusedError("a draw needs the guests' names; put them on the guest list")
        raise ActionRefusedError("everyone who is here has a prize, or has been drawn already")
    is_new = asked.prize not in night.rules.listed_prizes
    if is_new:
        _add(draft, asked.prize)
    draft.record(ev.PrizeDrawn(draft.at, asked.prize.key, asked.place, winner))
    draft.said = f"{asked.title}: {night.name(winner)}, drawn from {len(among)}."
    if is_new:
        draft.say("It is now on the prize list.")


def _winner_called(night: Night, who: actions.Who) -> int:
    """The player who is meant. With free seating nobody else has a number, so winners go first."""
    for winner in night.already_drawn:
        if str(who).casefold() in (str(winner), night.name(winner).casefold()):
            return winner
    return player_of(night, who)


def _asked_for(night: Night, action: actions.DrawPrize, gone: int | None) -> Draw:
    found = [it for it in draws(night) if not action.prize or it.prize.is_called(action.prize)]
    if not found:
        raise ActionRefusedError("that is not a prize that the kit draws")
    for each in found:
        if each.place == action.place or (action.place is None and each.winner == gone):
            return each
    if action.place is not None:
        raise ActionRefusedError("that place is not the next to be drawn; look again")
    if gone:
        raise ActionRefusedError(f"{night.name(gone)} does not have that prize")
    raise ActionRefusedError("every place has been drawn; to draw again, say who has left")


def _add(draft: Draft, prize: Prize) -> None:
    rules = draft.night.rules
    if len(rules.listed_prizes) >= MAX_PRIZES:
        raise ActionRefusedError(f"a night has at most {MAX_PRIZES} prizes")
    was_drawn = prize.key in draft.night.drawn
    longer = replace(rules.prize_rules, prizes=(*rules.listed_prizes, prize))
    # A prize of this name may have been drawn, and then taken off the list. Its winners are set
    # aside under another key, from which undoing this change brings them back.
    aside = f"{prize.key}, as it was after draw {len(draft.night.draws)}"
    choose(draft, actions.ChoosePrizes(longer, {prize.key: aside} if was_drawn else {}))
