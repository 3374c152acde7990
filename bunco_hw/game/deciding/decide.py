"""Where deciding starts: a night and an input give a ruling."""

from collections.abc import Callable
from typing import assert_never

from msgspec.structs import replace

from bunco_hw.game import actions
from bunco_hw.game import events as ev
from bunco_hw.game.deciding import (
    buttons,
    closing,
    corrections,
    door,
    guests,
    held,
    host,
    late,
    nights,
    people,
    phones,
    prizes,
    results,
    score_cards,
    settings,
    show,
)
from bunco_hw.game.deciding.ruling import ActionRefusedError, Draft, Refusal, Ruling
from bunco_hw.game.inputs import (
    HeardFrom,
    HostAction,
    Input,
    LinkBack,
    PartyLeft,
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

_GETS_READY = ev.NextNightPrepared | ev.RulesChosen  # for the next night, once this one is over
_ON_GUESTS = actions.GuestAction | actions.DoorAction
_WHILE_LEFT_OPEN = actions.EndNight | actions.GoOn | actions.GroupAction | actions.RecordAction


def first_night(party: Party) -> ev.NightBegun:
    return ev.NightBegun(0.0, 1, party, first_seating(len(party.names)))


def decide(night: Night, given: Input) -> Ruling:
    draft = Draft(night, given.at)
    match given:
        case Press() | Tap():
            if refusal := _at_a_table(draft, given):
                if refusal is Refusal.NOT_CHECKED_IN:  # it is stored that the table was told
                    return Ruling(given, night, draft.night, tuple(draft.events), refusal)
                return Ruling(given, night, night, refusal=refusal)
        case HeardFrom():
            if closing.is_first_phone(night, given.table):
                draft.record(ev.PhoneSeen(given.at, given.table))
            if closing.is_due(night, given):
                closing.expire(draft, given.table)
        case LinkBack():
            closing.restart_quiet(draft, given.table)
        case Restart():
            nights.restart(draft, given.kit)
        case PartyLeft():
            nights.leave(draft)
        case UseParty(_, party):
            if party != night.party:
                nights.use_party(draft, party)
        case HostAction():
            if refused := _try_action(draft, given):
                return refused
        case _:
            assert_never(given)
    closing.close_unasked_tables(draft)
    is_finished = draft.night.closes_at is not None
    if is_finished and any(isinstance(event, _GETS_READY) for event in draft.events):
        closing.close_night(draft)
    if draft.events and not _awaits_lots(draft.night):
        _give_awards(draft)
    return Ruling(given, night, draft.night, tuple(draft.events), said=draft.said)


def _at_a_table(draft: Draft, given: Press | Tap) -> Refusal | None:
    """Decide a press or a tap. One that came late is held if it cannot simply be counted."""
    night = draft.night
    if isinstance(given, Tap):
        given = late.with_seats_found(night, given)
    predates_a_restore = given.knew_of is not None and given.knew_of < night.restored_at
    arrival = None if predates_a_restore else late.Arrival.of(night, given)
    draft.sender = given.sender
    if given.late or (arrival and arrival.follows_a_held_entry):
        draft.heard_at = given.arrived_at
    if isinstance(given, Press) and given.recovered:
        if arrival:
            arrival.hold(draft)
        return None  # a refusal would be shown to people who have pressed nothing
    if predates_a_restore:
        return Refusal.TOO_LATE
    if arrival and arrival.is_in_doubt:
        return arrival.hold(draft)
    refusal = buttons.press(draft, given) if isinstance(given, Press) else phones.tap(draft, given)
    if arrival and given.late and refusal in late.UNKNOWN_TO_ITS_PANEL:
        draft.night, draft.events = night, []
        return arrival.hold(draft)
    return refusal


def with_lots(ruling: Ruling, shuffled: Callable[[], tuple[int, ...]]) -> Ruling:
    """The ruling, with the lots drawn if it finishes a night that has a prize by draw.

    `shuffled` gives every possible player's number in a random order. Lots are drawn only once,
    even if the night is opened again.
    """
    if ruling.refusal or not _awaits_lots(ruling.night):
        return ruling
    draft = Draft(ruling.night, ruling.night.clock)
    draft.record(ev.LotsDrawn(draft.at, shuffled()))
    _give_awards(draft)
    return replace(ruling, night=draft.night, events=(*ruling.events, *draft.events))


def _awaits_lots(night: Night) -> bool:
    if night.lots or not is_over(night):
        return False
    return any(prize.measure is Measure.DRAW for prize in night.prize_list)


def _give_awards(draft: Draft) -> None:
    if is_over(draft.night) and not draft.night.given:
        draft.record(awards(draft.night).as_given(draft.at))


def _try_action(draft: Draft, given: HostAction) -> Ruling | None:
    """Do an action in the draft. If it is refused, or needs an answer first, return that ruling."""
    night = draft.night
    try:
        _act(draft, given)
    except ActionRefusedError as reason:
        return Ruling(given, night, night, refusal=str(reason))
    if draft.question and given.agreed not in (None, draft.question.key):
        return Ruling(given, night, night, refusal=Refusal.NOT_AGREED, question=draft.question)
    if given.from_a_page and not isinstance(given.action, actions.GroupAction):
        show.leave_the_reveal_to_the_host(draft, night)
    return None


def _act(draft: Draft, given: HostAction) -> None:
    action = given.action
    is_for_next = is_over(draft.night) and given.night == draft.night.number + 1
    if is_for_next and isinstance(action, actions.DrawPrize):  # its guests are here, so it begins
        host.act(draft, actions.BeginNight())
    night = draft.night
    if given.night not in (None, night.number) and not isinstance(action, _ON_GUESTS):
        raise ActionRefusedError(f"there is no night {given.night}")
    if night.left_open and not isinstance(action, _WHILE_LEFT_OPEN):
        raise ActionRefusedError(f"night {night.number} was never ended; first end it, or go on")
    if isinstance(action, actions.ResultAction):
        results.act(draft, action)
    elif isinstance(action, actions.AnswerHeld):
        held.act(draft, action)
    elif isinstance(action, actions.TypeTotals):
        score_cards.type_totals(draft, action)
    elif isinstance(action, actions.ChoosePrizes):
        prizes.choose(draft, action)
    elif isinstance(action, actions.DrawPrize):
        prizes.draw(draft, action)
    elif isinstance(action, actions.SettingAction):
        settings.act(draft, action)
    elif isinstance(action, actions.ShowAction):
        show.act(draft, action)
    elif isinstance(action, actions.GroupAction):
        people.act(draft, action)
    elif isinstance(action, actions.BellAction):
        host.act(draft, action)
    elif isinstance(action, actions.CorrectionAction):
        settles_totals = night.totals and isinstance(action, actions.SettlePrize)
        # Undoing a late entry's correction needs no players.
        if not (settles_totals or isinstance(action, actions.UndoCorrection)):
            _needs_players(night)
        corrections.act(draft, action)
    elif _is_for_next_night(night, given):
        with nights.preparing(draft) as ahead:
            _act_on_guests(ahead, action)
    else:
        _act_on_guests(draft, action)


def _is_for_next_night(night: Night, given: HostAction) -> bool:
    """Whether an action on the guests is for the next night. Raises if it names a wrong night."""
    on_record = isinstance(given.action, actions.GivePlace | actions.Swap)
    if given.night is None:
        return is_over(night) and not on_record
    being_got_ready = night.number + 1 if is_over(night) else night.number
    if given.night == being_got_ready or (given.night == night.number and on_record):
        return given.night != night.number
    raise ActionRefusedError(f"night {given.night} is not the one being got ready; look again")


def _act_on_guests(draft: Draft, action: actions.GuestAction | actions.DoorAction) -> None:
    # Even with free seating, the length of the guest list says how many tables there are.
    if not isinstance(action, actions.LoadGuests | actions.ChangeGuests):
        _needs_players(draft.night)
    if isinstance(action, actions.GuestAction):
        guests.act(draft, action)
    else:
        door.act(draft, action)


def _needs_players(night: Night) -> None:
    if night.rules.free_seating:
        raise ActionRefusedError(Refusal.FREE_SEATING)
