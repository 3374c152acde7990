"""Takes everything that the panels report, and gives each press to the game or to a mode."""

import math
from typing import assert_never

from bunco_hw.daemon.calendar import Calendar
from bunco_hw.daemon.clock import Clock
from bunco_hw.daemon.holds import Holds
from bunco_hw.daemon.menu import ActiveMode, HeadMenu
from bunco_hw.daemon.referee import Referee
from bunco_hw.daemon.speaker_control import SpeakerControl
from bunco_hw.daemon.standing_faults import LinkFaults
from bunco_hw.game.deciding.ruling import Outcome
from bunco_hw.game.deciding.unstamped import guess_what_it_knew
from bunco_hw.game.inputs import Button, Gesture, LinkBack, Press, Tap
from bunco_hw.game.night import Phase
from bunco_hw.game.taps import BellMeaning, Start
from bunco_hw.hal import contracts as hal
from bunco_hw.table import gestures
from bunco_hw.table.faults import FaultKind
from bunco_hw.table.sounds import Cue

# A press or tap of the bell that takes longer than this to arrive is refused. It was made with no
# link, and a bell that rang by itself when the link came back would only startle the room.
BELL_LAPSES_AFTER = 5.0
# Over a working link an input takes far less than this, and nobody could enter it again so soon.
LATE_AFTER = 1.0
# Every kind of panel is heard at least once a second, so after this long a gap it has been away.
LINK_GAP = 1.5


class Router:
    """Passes each report of a panel to the part that deals with it."""

    def __init__(
        self,
        clock: Clock,
        referee: Referee,
        holds: Holds,
        mode: ActiveMode,
        menu: HeadMenu,
        link_faults: LinkFaults,
        sounder: hal.Sounder,
        calendar: Calendar,
        speaker: SpeakerControl,
    ) -> None:
        self._clock = clock
        self._referee = referee
        self._holds = holds
        self._mode = mode
        self._menu = menu
        self._link_faults = link_faults
        self._sounder = sounder
        self._calendar = calendar
        self._speaker = speaker
        # For each linked table: which boot sent the last press, and when that press was made.
        self._last_sent: dict[int, tuple[int, float]] = {}
        self._late_arrived_at: dict[int, float] = {}  # each table's latest input that was late
        self._last_heard_at: dict[int, float] = {}
        # For each table: which phone made the last tap that changed the night, and when.
        self._last_counted_tap: dict[int, tuple[int, float]] = {}

    def receive(self, report: hal.Report) -> None:
        match report:
            case hal.Pressed():
                self._pressed(report)
            case hal.Tapped():
                self._tapped(report)
            case hal.Heard(table, until):
                self._note_link(table)
                self._referee.heard(table, self._believed(until))
            case hal.Dated(unix):
                self._calendar.guest_says(unix)
            case hal.Moved(table, button, down, at):
                if down:
                    self._holds.begin((table, button), self._clock.of(at))
                elif gestures.starts_self_test(
                    self._holds.end((table, button), self._clock.of(at))
                ):
                    self._mode.open(self._mode.current or self._menu.self_test())
            case hal.Edge(table, button, at):
                if self._mode.current:
                    self._mode.current.edge(table, button, at)
            case hal.Booted():
                self._booted(report)
            case hal.Twin(cursor):
                self._referee.record(note=cursor)
            case hal.Discarded(then):
                self._referee.record(note=None, then=then)
            case hal.Overflowed(table):
                self._link_faults.note(FaultKind.OVERFLOWED, table)
            case hal.LinkCheck():
                self._link_faults.check(report, self._referee.night.table_count)
            case hal.SpeakerCheck():
                self._speaker.note(report)
            case _:
                assert_never(report)

    def offer_to_modes(self, press: Press) -> bool:
        """Give a press to the open mode, or open the menu with it.

        Returns False if the press should go to the game. The release that ends a hold is dropped
        here, unless it means something in the game.
        """
        night, second = self._referee.night, gestures.is_second_press(press)
        # A late press from the last round is the game's, though a menu has been opened since.
        is_from_before = press.late and press.at < night.phase_since
        if not is_from_before and (mode := self._mode.claiming(press)):
            if not second:
                self._sounder.cue(press.table, Cue.CLICK)
                self._mode.open(mode.press(press))
        elif not is_from_before and gestures.opens_menu(night, press):
            self._mode.open(self._menu.open())
        else:
            return second and not gestures.acts_on_release(night, press)
        return True

    def _pressed(self, pressed: hal.Pressed) -> None:
        press, cursor = self._timed(pressed), pressed.sent.cursor if pressed.sent else None
        if press.recovered:  # it is for no menu, and says nothing of the panel that plays now
            self._referee.submit(press, pressed.then, cursor)
        elif not press.lapsed and self.offer_to_modes(press):
            self._referee.record(note=cursor, then=pressed.then)
        else:
            # A table's presses arrive in order, so all before this one are in. If its grace ran
            # out before this press, `heard` closes the table first. For a linked table, give the
            # time when the press was made: a bell's `at` is the later time when it arrived.
            if cursor:
                self._note_link(press.table)
            made_at = self._last_sent[press.table][1] if cursor else press.at
            self._referee.heard(press.table, made_at)
            self._referee.submit(press, pressed.then, cursor)

    def _tapped(self, tapped: hal.Tapped) -> None:
        cursor, mode = tapped.sent.cursor, self._mode.current
        if mode and (busy := mode.busy_message) and isinstance(tapped.means, Start):
            self._referee.record(cursor, lambda it: tapped.then(Outcome(busy, it.saved)))
            return
        # With a link, a phone knows what its own taps did, such as closing its table, at once.
        phone, now, before = cursor.boot, self._clock.now(), self._referee.decided
        last_phone, last_at = self._last_counted_tap.get(tapped.table, (None, 0.0))
        late, own_last_at = self._is_late(tapped.table, tapped.at), 0.0
        if last_phone == phone:
            own_last_at = last_at
        knew_of = max(tapped.sent.knew_of, 0.0 if late else own_last_at)
        # A tap that names the latest round was made for that round, so not before it started.
        in_round = before.round if tapped.round == before.rounds_started else None
        started_at = in_round.started_at if in_round else 0.0
        made_at = self._believed(tapped.at, knew_of, own_last_at, started_at)
        at, lapsed = made_at, False
        if isinstance(tapped.means, BellMeaning):
            at, lapsed = self._bell_timing(tapped.at)
        tap = Tap(
            at,
            tapped.table,
            tapped.night,
            tapped.round,
            tapped.means,
            arrived_at=now,
            knew_of=knew_of,
            sender=phone,
            lapsed=lapsed,
            late=late,
            earliest=self._clock.of(tapped.at),
        )
        if tapped.follower and (forbidden := tapped.follower.forbids(tap)):
            self._referee.record(cursor, lambda it: tapped.then(Outcome(forbidden, it.saved)))
            return
        self._referee.submit(tap, tapped.then, cursor)
        if self._referee.decided is not before:
            self._last_counted_tap[tapped.table] = phone, made_at

    def _timed(self, pressed: hal.Pressed) -> Press:
        """The press in the night's time."""
        table, at, sent = pressed.table, self._clock.of(pressed.at), pressed.sent
        arrived_at = knew_of = sender = None
        if sent:
            arrived_at, knew_of, sender = self._clock.now(), sent.knew_of, sent.cursor.boot
            if sent.knew_of_is_a_guess:
                knew_of = guess_what_it_knew(self._referee.decided, table, sender, at, knew_of)
            last_sender, last_at = self._last_sent.get(table, (0, 0.0))
            at = self._believed(pressed.at, knew_of, last_at if sender == last_sender else 0.0)
            self._last_sent[table] = sender, at
        gesture, down_at = Gesture.TAP, None
        if pressed.held is not None:
            gesture, down_at = gestures.gesture_of(0, pressed.held), round(at - pressed.held, 6)
        lapsed = False
        if sent and pressed.button is Button.BELL:
            at, lapsed = self._bell_timing(pressed.at)
        times = down_at, arrived_at, knew_of
        return Press(
            at,
            table,
            pressed.button,
            gesture,
            *times,
            by_finger=pressed.by_finger,
            lapsed=lapsed,
            sender=sender,
            late=bool(sent and (self._is_late(table, pressed.at) or sent.recovered)),
            recovered=bool(sent and sent.recovered),
            earliest=self._clock.of(pressed.at) if sent else None,
        )

    def _is_late(self, table: int, claimed: float) -> bool:
        """Whether an input that claims this time on the loop's clock was made with no link.

        The last of a queue may be only a moment old, but it was made before the first arrived.
        """
        now, made_at = self._clock.now(), self._clock.of(claimed)
        if now > made_at + LATE_AFTER:
            self._late_arrived_at[table] = now
        return made_at < self._late_arrived_at.get(table, -math.inf)

    def _note_link(self, table: int) -> None:
        """Note that a table's panel is heard. One that was silent may have missed the bell."""
        now, last = self._clock.now(), self._last_heard_at.get(table, -math.inf)
        self._last_heard_at[table] = now
        if now > last + LINK_GAP and self._referee.decided.phase is Phase.CLOSING:
            self._referee.submit(LinkBack(now, table))

    def _believed(self, claimed: float, *not_before: float) -> float:
        """The night's time for a loop's time that a station or a phone claims, within reason.

        The result is never in the future, and never before any of the night's times `not_before`.
        The lower limit matters after a restart. The night's clock stands still while the daemon is
        down, so a press that waited out a minute's restart would seem to be a minute too early.
        """
        return round(min(max((self._clock.of(claimed), *not_before)), self._clock.now()), 6)

    def _bell_timing(self, claimed: float) -> tuple[float, bool]:
        """The night's time for a bell that crossed a link, and whether it came too late to ring.

        Such a bell counts from its arrival, since the room cannot have heard it any sooner.
        """
        now = self._clock.now()
        return now, now - self._clock.of(claimed) > BELL_LAPSES_AFTER

    def _booted(self, booted: hal.Booted) -> None:
        # A station that restarts may have lost its last presses, so the host is warned.
        # A whole kit that is switched on between rounds has lost nothing, and needs no warning.
        in_round = self._referee.night.in_play
        if booted.met_this_run or (booted.met_before and in_round):
            self._link_faults.note(FaultKind.RESTARTED, booted.cursor.table)
        # The cursor marks this boot as known. If it were saved before the warning, a power cut
        # between the two would lose the warning for good.
        self._referee.record(note=booted.cursor)
