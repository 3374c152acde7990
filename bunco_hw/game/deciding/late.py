"""Holds a late entry that cannot simply be counted. held.py takes the answer.

An entry is late if its phone, box or station had no link when it was made. If anything else has
been entered at that table since, it may be the same roll again or another one. Only the people
there can know, so the entry is kept and they are asked.

A button's meaning depends on what its panel was showing: a seat answers an open claim, and undo
takes back the last entry. So a press is read as its panel knew the table, not as the table is now.

For example, with the night's time in seconds:

    10  A phone is told of the latest event, and then loses its link.
    20  A Bunco is tapped on it. That tap has `knew_of` 10 and `at` 20.
    30  The host enters a Bunco for that table. Her change has `heard_at` 30.
    40  The link returns, so the tap has `arrived_at` 40.

Her change was heard after the tap was made (30 > 20), so it may be the same roll, and the tap is
held. Had she made it at 15, the phone would have missed it (15 > 10). The tap is then held if both
are for the same seat, since somebody may have tapped what the screen did not show. Otherwise it
counts, as an entry with `at` 20 and `heard_at` 40.
"""

from typing import Self

from msgspec.structs import replace

from bunco_hw.game import dice, taps
from bunco_hw.game import events as ev
from bunco_hw.game.deciding import closing, scoring
from bunco_hw.game.deciding.ruling import Draft, Refusal
from bunco_hw.game.dice import Roll
from bunco_hw.game.events import Answer
from bunco_hw.game.inputs import FIRST_PHONE, Button, Gesture, Press, Tap
from bunco_hw.game.night import Night
from bunco_hw.game.party import HEAD_TABLE
from bunco_hw.game.round import Round
from bunco_hw.game.table import MAX_ENTRIES, Change, Entry, TableState

# A panel with no link could not have warned of these, so a late entry is held instead of refused.
UNKNOWN_TO_ITS_PANEL = (
    *(Refusal.TOO_LATE, Refusal.LAST_ROLL, Refusal.LOCKED, Refusal.NOT_TIED, Refusal.NO_POINTS),
    *(Refusal.ANSWER_FIRST, Refusal.NIGHT_OVER, Refusal.NIGHT_CLOSED, Refusal.LEFT_OPEN),
    Refusal.AT_GOAL,
)
CLAIM_TIME = 5.0  # a seat pressed this soon after a claim gives its roller, even if that is held


class Arrival:
    """An entry or a take-back that has crossed a link, with the round and the table that it is for.

    "Its panel" is the phone, box or station that sent it.
    """

    def __init__(self, night: Night, played: Round, given: Press | Tap) -> None:
        self._night, self._played, self._given = night, played, given
        self._table = played.table(given.table)
        self._knew_of = given.at if given.knew_of is None else given.knew_of
        here = played.number, given.table, given.sender
        own = {
            n: it for n, it in enumerate(night.held, 1) if (it.round, it.table, it.sender) == here
        }
        if isinstance(given, Press) and given.recovered:
            # A panel stores a press that had no stamp with a later one, so the press may well be
            # from before the panel heard that its latest entries were held.
            counted = (it.heard_at for it in self._table.changes if it.sender == given.sender)
            counted_at = max(counted, default=0.0)
            latest = (it.at for it in own.values() if it.came_at >= counted_at)
            self._knew_of = min([self._knew_of, *latest])
        # Its panel's held entries by number: those that wait, and those that it does not know of.
        self._own = {
            number: it
            for number, it in own.items()
            if self._answer_to(number) is Answer.WAITING or it.came_at > self._knew_of
        }

    @classmethod
    def of(cls, night: Night, given: Press | Tap) -> Self | None:
        """None if the input is of a kind that is never held, such as a bell or a winner."""
        played = _round_of(night, given) if given.sender and _enters_or_takes_back(given) else None
        if not played or not 1 <= given.table <= len(played.tables):
            return None
        # An electronic roll is made as it arrives, so there is none to keep.
        if played.table(given.table).electronic or (night.closed and not given.late):
            return None
        arrival = cls(night, played, given)
        return None if arrival._names_winners() else arrival

    @property
    def is_in_doubt(self) -> bool:
        """Whether it must be held, even if the ordinary rules would accept it."""
        given, table = self._given, self._table
        if self._played is not self._night.round:
            return True
        if isinstance(given, Tap) and given.round != self._played.number:
            return True  # its page was showing another round, and that round's players
        missed = [change for change in table.changes if not self._knew(change)]
        if missed and table.closed:
            return True
        changes = (*table.changes, *self._corrections())
        if given.late and (any(map(self._may_repeat_it, changes)) or self._missed_that_seats()):
            return True
        if isinstance(given, Tap):
            by_likeness = isinstance(given.means, taps.TakeBack | taps.Give) and given.means.like
            return bool(by_likeness and (self._held_entry_meant() or self._overtaken()))
        if self._held_claim() or self._known_claim() is not table.claim:
            return True
        return given.button is Button.UNDO and (bool(missed) or self._undo_is_unclear())

    @property
    def follows_a_held_entry(self) -> bool:
        """Whether it was made before its panel heard that an earlier input had been held."""
        return bool(self._own and self._unheard_of())

    def hold(self, draft: Draft) -> Refusal | None:
        """Hold it, and have its table asked if the table has closed."""
        given, table = self._given, self._table
        if len(self._own) >= MAX_ENTRIES:
            return Refusal.TOO_MANY_ENTRIES
        draft.at = given.arrived_at or given.at  # whatever follows from holding it happens now
        if isinstance(given, Press):
            refusal = self._hold_press(draft, given)
        else:
            refusal = self._hold_tap(draft, given)
        if not refusal and self._played is self._night.round:
            closing.ask_or_close(draft, table.number)
        is_the_hosts = self._played is not self._night.round or self._played.is_over
        if is_the_hosts and len(draft.night.held) > len(self._night.held):
            draft.said = "the round was over, so the host is asked whether it counts"
        return refusal

    # What its panel knew.

    def _knew(self, made: Change | Entry) -> bool:
        return made.sender == self._given.sender or made.heard_at <= self._knew_of

    def _missed_that_seats(self) -> bool:
        """Whether the seat that it scores for has an entry which its panel never showed."""
        given = self._given
        if isinstance(given, Press):
            seat = given.button.seat
        else:
            seat = given.means.seat if isinstance(given.means, taps.Enter) else None
        return any(it.seat == seat and not self._knew(it) for it in self._table.entries)

    def _may_repeat_it(self, change: Change) -> bool:
        """Whether a change is another sender's, and may have come after this input was made.

        If the input's own time is in doubt, a station's change is still taken to be the earlier. It
        is this same station's, from before the power cut that stopped both it and the Pi.
        """
        given, made_at = self._given, self._given.at
        by_a_station = change.sender is not None and change.sender < FIRST_PHONE
        if given.earliest is not None and not by_a_station:
            made_at = given.earliest
        return change.sender != given.sender and change.heard_at > made_at

    def _corrections(self) -> list[Change]:
        """The host's corrections at its table in its round, each as a change with no sender."""
        return [
            Change(None, made.at, made.at, None)
            for made in self._played.corrections
            if (
                made.table == self._table.number
                if isinstance(made, ev.WinnerCorrected | ev.PointsCorrected)
                else made.player in self._table.chairs
            )
        ]

    def _answer_to(self, number: int) -> Answer:
        return self._night.answers.get(number, Answer.WAITING)

    def _held_claim(self) -> int | None:
        """The number of the held claim that a press goes on with, if there is one."""
        number = max(self._own, default=0)
        if not number or self._own[number].seat or self._answer_to(number) is Answer.WITHDRAWN:
            return None
        claim = self._own[number]
        still_open = claim.came_at > self._knew_of or self._given.at < claim.at + CLAIM_TIME
        return number if still_open else None

    def _known_claim(self) -> Roll | None:
        """The claim that was open as far as its panel knew, unless a held entry has answered it."""
        last = next(filter(self._knew, reversed(self._table.claims)), None)
        is_its_own = last is not None and last.sender == self._given.sender
        if is_its_own and last is self._table.claims[-1] and self._played is self._night.round:
            return self._table.claim  # a held answer would have cancelled it
        answers = [*self._unheard_of().values(), *self._held_from_earlier_boots()]
        if not last or any(_order(it) >= _order(last) for it in answers):
            return None
        return last.claim

    def _held_from_earlier_boots(self) -> list[ev.EntryHeld]:
        """For a late press: the held entries that its panel may have made before a power cut."""
        given = self._given
        if not (isinstance(given, Press) and given.late):
            return []
        return [
            it
            for it in self._night.held
            if (it.round, it.table) == (self._played.number, given.table)
            and (it.sender or FIRST_PHONE) < FIRST_PHONE
            and it.came_at > self._knew_of
        ]

    def _unheard_of(self) -> dict[int, ev.EntryHeld]:
        """The held entries that its panel takes to be in the score."""
        return {number: it for number, it in self._own.items() if it.came_at > self._knew_of}

    def _overtaken(self) -> Change | None:
        """Its panel's last change, if the panel has had no answer to it and another's has followed.

        Somebody else may then have taken that entry back. A take-back that is meant for it must not
        fall, unasked, on an earlier entry.
        """
        own = (it for it in self._table.changes[:-1] if it.sender == self._given.sender)
        return next((change for change in own if change.heard_at > self._knew_of), None)

    def _latest_uncounted(self, entries: dict[int, ev.EntryHeld]) -> int | None:
        """The number of the held entry, of these, that a take-back is sure to be meant for."""
        uncounted = (Answer.WAITING, Answer.ALREADY_ENTERED)
        if later := self._overtaken():
            entries = {n: it for n, it in entries.items() if _order(it) >= _order(later)}
        found = (n for n, it in entries.items() if it.seat and not it.takes_back)
        return max((n for n in found if self._answer_to(n) in uncounted), default=None)

    def _came_after(self, entry: Entry, number: int) -> bool:
        """Whether an entry in the score reached the daemon after this held one."""
        if entry.held:
            return entry.held > number
        return _order(entry) > _order(self._own[number])

    def _undo_is_unclear(self) -> bool:
        """Whether an undo may be for a held entry, or came after a bell that its panel missed."""
        given, bell = self._given, self._played.bell
        missed_the_bell = given.late and bell is not None and self._knew_of < bell.at <= given.at
        # Any sender's, since a box that has been switched off and on is a new sender.
        here = self._played.number, given.table
        unheard_of = (it for it in self._night.held if it.came_at > self._knew_of)
        return missed_the_bell or any((it.round, it.table) == here for it in unheard_of)

    def _names_winners(self) -> bool:
        """Whether it is a seat's button at a table on paper, with no claim to answer."""
        if isinstance(self._given, Tap) or not self._table.always_on_paper:
            return False
        return bool(self._given.button.seat) and not (self._held_claim() or self._known_claim())

    def _held_entry_meant(self) -> int | None:
        """The number of the held entry that a tap takes back or moves, if it is about one."""
        tap, rules = self._given, self._night.rules
        if not (isinstance(tap, Tap) and isinstance(tap.means, taps.TakeBack | taps.Give)):
            return None
        like = tap.means.like
        alike = {n: it for n, it in self._own.items() if like and scoring.is_like(rules, it, like)}
        number = self._latest_uncounted(alike)
        counted = scoring.entry_meant(rules, self._played, tap, tap.means)
        return None if number and counted and self._came_after(counted, number) else number

    # Holding it.

    def _hold_press(self, draft: Draft, press: Press) -> Refusal | None:
        table, rules, seat = self._table, self._night.rules, press.button.seat
        if seat and not table.plays(seat):
            return Refusal.NO_PLAYER
        if number := self._held_claim():
            claim: Roll | None = self._own[number].roll
            _withdraw(draft, number)
        else:
            claim = self._known_claim()
            if claim and self._knew(table.claims[-1]) and self._played is self._night.round:
                draft.record(ev.ClaimCancelled(draft.at, table.number))  # it is held from here on
            elif claim and press.button is Button.UNDO:  # keep a trace, for the press after this
                self._record(draft, 0, claim, 0)
                _withdraw(draft, len(draft.night.held))

        if press.button is Button.UNDO:
            return None if claim else self._take_back_the_last(draft)
        if seat:
            roll = claim or Roll.POINT
        else:
            steps = dice.mini_steps(rules, self._played.target, table.always_on_paper)
            roll = scoring.claimed_by(press.button, claim, steps)
        self._record(draft, seat or 0, roll, roll.kind.points(rules))
        return None

    def _take_back_the_last(self, draft: Draft) -> Refusal | None:
        """Take back whichever entry was the last that its panel knew of: held, or counted."""
        own = self._unheard_of()
        taken_back = {it.takes_back for it in own.values()}
        known = [it for it in self._table.entries if self._knew(it) and it.serial not in taken_back]
        number = self._latest_uncounted(own)
        if number and not (known and self._came_after(known[-1], number)):
            _withdraw(draft, number)
        elif known:
            self._record(draft, known[-1].seat, known[-1].roll, known[-1].points, known[-1].serial)
        else:
            return Refusal.NOTHING_TO_UNDO
        return None

    def _hold_tap(self, draft: Draft, tap: Tap) -> Refusal | None:
        rules, table, means = self._night.rules, self._table, tap.means
        if isinstance(means, taps.Enter | taps.Give) and not table.plays(means.seat):
            return Refusal.NO_PLAYER
        if isinstance(means, taps.Enter):
            if means.roll not in (Roll.POINT, *dice.claimable(rules, self._played.target)):
                return Refusal.NO_SUCH_ROLL
            if means.roll.kind.is_only_points and table.always_on_paper:
                return Refusal.NO_POINTS
            self._record(draft, means.seat, means.roll, scoring.points_of(rules, means))
        elif isinstance(means, taps.TakeBack | taps.Give):
            if number := self._held_entry_meant():
                roll, points = self._own[number].roll, self._own[number].points
                _withdraw(draft, number)
            elif entry := scoring.entry_meant(rules, self._played, tap, means):
                roll, points = entry.roll, entry.points
                self._record(draft, entry.seat, roll, points, entry.serial)
            else:
                return Refusal.NO_SUCH_ENTRY
            if isinstance(means, taps.Give):
                self._record(draft, means.seat, roll, points)
        return None

    def _record(
        self, draft: Draft, seat: int, roll: Roll, points: int, takes_back: int | None = None
    ) -> None:
        given = self._given
        what = self._played.number, given.table, seat, roll, points, takes_back
        draft.record(ev.EntryHeld(given.at, *what, sender=given.sender, heard_at=draft.at))


def with_seats_found(night: Night, tap: Tap) -> Tap:
    """The tap, naming the seats that its players really have in the round that it was made in.

    Its page may have missed a swap, or have shown a swap of its own that was then refused. A seat
    is left as it is if its player is not at that table.
    """
    played, means = _round_of(night, tap), tap.means
    if not played or not 1 <= tap.table <= len(played.tables):
        return tap
    seats = {chair: seat for seat, chair in enumerate(played.table(tap.table).chairs, 1)}
    if isinstance(means, taps.Enter | taps.Give) and means.player in seats:
        means = replace(means, seat=seats[means.player])
    if isinstance(means, taps.TakeBack | taps.Give) and means.like and means.like.player in seats:
        means = replace(means, like=replace(means.like, seat=seats[means.like.player]))
    return replace(tap, means=means)


def _withdraw(draft: Draft, number: int) -> None:
    draft.record(ev.HeldAnswered(draft.at, (number,), Answer.WITHDRAWN))


def _enters_or_takes_back(given: Press | Tap) -> bool:
    if isinstance(given, Tap):
        return isinstance(given.means, taps.Enter | taps.TakeBack | taps.Give)
    return given.button is not Button.BELL and given.gesture is Gesture.TAP


def _round_of(night: Night, given: Press | Tap) -> Round | None:
    """The round whose play an input was part of, if it was part of any."""
    named = given.round if isinstance(given, Tap) else 0
    if isinstance(given, Tap) and given.night != night.number:
        return None
    if named > night.rounds_started and not (given.late and night.in_play):
        return None  # or else a phone with no link was told by mistake that the round had begun
    following = None
    for played in reversed(night.rounds):
        if played.started_at <= given.at or played.number == named:
            if isinstance(given, Tap) or _was_for_its_own_table(played, given):
                return played
            # After a loss of power, a press is dated by the last thing that its panel was told.
            # If that was the end of a round, it may well have been made in the next.
            return following if given.late else None
        following = played
    # The same goes for a press whose panel was last told of tonight, but before its first bell.
    is_tonights = isinstance(given, Press) and given.late and given.at >= night.began_at
    return following if is_tonights else None


def _was_for_its_own_table(played: Round, press: Press) -> bool:
    """False if the panel knew that its table's play was over, or that it was on loan."""
    if not 1 <= press.table <= len(played.tables):
        return False
    table = played.table(press.table)
    knew_of = press.at if press.knew_of is None else press.knew_of
    if (table.state is TableState.DECIDED or table.asking) and table.closed_at <= knew_of:
        return False
    return not (press.table == HEAD_TABLE != played.lent_to and played.lent_at <= knew_of)


def _order(made: Change | Entry | ev.EntryHeld) -> tuple[float, float]:
    """Sorts by when things reached the daemon, and those of one instant by when they were made."""
    return made.heard_at or made.at, made.at
