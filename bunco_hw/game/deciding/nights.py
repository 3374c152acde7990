"""From one night to the next: getting it ready, beginning it, and taking that back."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bunco_hw.game import actions
from bunco_hw.game import events as ev
from bunco_hw.game.deciding import closing, guest_list, settings
from bunco_hw.game.deciding.ruling import ActionRefusedError, Draft
from bunco_hw.game.deciding.show import set_show, stop_the_countdown
from bunco_hw.game.group import Kit
from bunco_hw.game.next_night import is_over, next_night
from bunco_hw.game.night import Night
from bunco_hw.game.party import Party, is_named, numbered_players, with_own_numbers
from bunco_hw.game.seating import first_seating


@contextmanager
def preparing(draft: Draft) -> Iterator[Draft]:
    """Yield a draft of the next night to change, then store its guest list in this night."""
    ahead = Draft(next_night(draft.night), draft.at)
    yield ahead
    for event in ahead.events:
        if isinstance(event, ev.GroupEvent):
            draft.record(event)
    draft.record(_prepared(draft.at, ahead.night))
    draft.said, draft.question = ahead.said, ahead.question


def begin_next(draft: Draft) -> None:
    party, ahead = draft.night.party, next_night(draft.night)
    show = draft.night.show.for_next_night()
    draft.record(ev.NightBegun(draft.at, ahead.number, party, first_seating(len(party.names))))
    _make_like(draft, ahead)
    set_show(draft, show)


def take_back_beginning(draft: Draft) -> None:
    """Go back to the night before. This night's guests and rules are kept for its next night."""
    taken_back, at = draft.night, draft.at
    draft.record(ev.NightTakenBack(at))
    draft.record(ev.NightRegained(at))
    if draft.night.closed:  # it may have closed by an event that is stored in the later night
        draft.record(ev.NightClosed(at))
    if draft.night.party != taken_back.party:
        draft.record(ev.PartyFileSeen(at, taken_back.party))
    if (draft.night.next_rules or draft.night.rules) != taken_back.rules:
        draft.record(ev.RulesChosen(at, taken_back.rules))
    if _prepared(at, taken_back) != _prepared(at, next_night(draft.night)):
        draft.record(_prepared(at, taken_back))


def use_what_was_prepared(draft: Draft) -> None:
    """After the first round is taken back, apply the changes that were kept for the next night."""
    night = draft.night
    if night.next_rules:
        settings.choose_rules(draft, night.next_rules, night.rules.differences(night.next_rules))
    if night.prepared:
        draft.record(ev.GuestsListed(draft.at, night.prepared.guests))


def restart(draft: Draft, kit: Kit) -> None:
    """Note the kit, and close a finished night. Tables that are finishing get their time again."""
    if kit != draft.night.group.kit:
        draft.record(ev.KitSeen(draft.at, kit))
    closing.close_night(draft)
    if draft.night.previous and draft.night.previous.closes_at is not None:
        draft.record(ev.NightClosed(draft.at))  # undo at the head table could still go back to it
    closing.renew_grace(draft)
    stop_the_countdown(draft)


def leave(draft: Draft) -> None:
    """Close a finished night. Of one that is not finished, the host is to be asked first."""
    closing.close_night(draft)
    if draft.night.round and not (is_over(draft.night) or draft.night.left_open):
        draft.record(ev.LeftOpen(draft.at))


def use_party(draft: Draft, party: Party) -> None:
    """Take from a party file whatever has changed in it since it was last seen."""
    seen = draft.night.party
    draft.record(ev.PartyFileSeen(draft.at, party))
    if changed := seen.rules.differences(party.rules):
        settings.choose_rules(draft, party.rules, changed)
    if party.names == seen.names:
        return
    if draft.night.round or draft.night.prepared:
        with preparing(draft) as ahead:
            _use_names(ahead, seen, party)
    else:
        _use_names(draft, seen, party)


def _use_names(draft: Draft, seen: Party, party: Party) -> None:
    """Use a file's names. If it gives only a count, cut or pad the host's list to that many."""
    present, count, names = draft.night.names, len(party.names), party.names
    if names == numbered_players(count) and present != seen.names:
        if draft.night.tickets and count < len(present):
            return  # a count cannot say whose ticket is to go
        now = draft.night.names_now
        kept = now if len(now) <= count else [name for name in now if is_named(name)][:count]
        names = with_own_numbers((*kept, *names[len(kept) :]))
    # A file cannot be asked who it means. An earlier spelling is taken for the person who had it,
    # unless the file has her under her present name too.
    group = draft.night.group
    guests, people = list[actions.Someone | str](), set(map(group.person_called, names))
    for name in names:
        if (person := group.once_called(name)) and person not in people:
            people.add(person)
            guests.append(actions.Someone(name, person))
        else:
            guests.append(name)
    # Refused only if those who have arrived or paid make too many, which must not stop the daemon.
    with suppress(ActionRefusedError):
        guest_list.load(draft, actions.LoadGuests(tuple(guests)))


def _prepared(at: float, ahead: Night) -> ev.NextNightPrepared:
    last_round = ahead.last_round if ahead.last_round != ahead.rules.rounds else None
    return ev.NextNightPrepared(at, ahead.guest_list, last_round)


def _make_like(draft: Draft, ahead: Night) -> None:
    if draft.night.guest_list != ahead.guest_list:
        draft.record(ev.GuestsListed(draft.at, ahead.guest_list))
    if draft.night.rules != ahead.rules:
        draft.record(ev.RulesChosen(draft.at, ahead.rules))
    if draft.night.last_round != ahead.last_round:
        draft.record(ev.LengthChanged(draft.at, ahead.last_round))
