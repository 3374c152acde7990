"""The link by radio: it speaks when it has something to say, and shows lines of text."""

from . import codec, link, radio_codec
from .board import Board
from .keys import Keys
from .outbox import Outbox
from .own_words import own_lines
from .radio_codec import BEACON, GREETING, HELD_MS, REPORT, SHOW, Beacon, Frame, Line, Show
from .screen import Screen
from .search import Search
from .sounds import Sounds

LOST_MS = 2500  # with no sign for this long that the Pi hears us, there is no link
BEAT_MS = 750
JOIN_WITHIN_MS = 500
WATCH_MS = 50  # how often to look while searching, or while a button may become a hold
# Retry quickly a few times, and then ever more slowly, or a hall of boxes would jam the air.
RETRY_MS, QUICK_TRIES = 20, 4
FRAMES_A_STEP = 16  # so that a busy channel cannot starve the buttons


class RadioLink(link.Link):
    """Protocol version 2."""

    def __init__(self, board: Board, keys: Keys, outbox: Outbox, sounds: Sounds) -> None:
        super().__init__(board, keys, outbox, sounds)
        assert board.radio
        assert board.screen
        self._radio, self._search = board.radio, Search(board.radio)
        self._key = radio_codec.Key(board.key)
        self._screen = Screen(board.screen, board.font())

        self._run = self._count_at_joining = 0
        # The count of the Pi's latest frame, and when that frame came.
        self._pis_count = self._pis_count_at = 0
        self._plays = False  # whether the Pi has accepted this box for its table
        self._linked_at = -LOST_MS

        self._count = self._speak_at = self._tries = 0
        # While we have news that the Pi has not answered: the count of the first report with it.
        self._news_from = 0
        self._down, self._down_at = 0, [0] * board.buttons

        self._serial = 0
        self._slots: list[Line | None] = [None] * radio_codec.SLOTS
        self._told: list[Line] = []
        self._told_at = -LOST_MS
        # The Pi is powering off, so keep its last screen when it falls silent.
        self._is_last = False
        # While one of the box's own screens is up: the arguments that `own_lines` was given.
        self._own: tuple[int, int, int] | None = None
        self._is_told_anew = False

    def is_up(self, now: int) -> bool:
        return now - self._linked_at < LOST_MS

    def moved(self, button: int, down: bool, now: int) -> None:
        self._down_at[button] = now
        if self._outbox.has_unsent:
            self._have_news(now)

    def talk(self, now: int, may_play: bool) -> int:
        for _ in range(FRAMES_A_STEP):
            if (data := self._radio.receive()) is None:
                break
            # Most frames are for other boxes. Drop those first, since checking a signature is slow.
            if len(data) > 2 and data[1] != REPORT and data[2] in (0, self.number):
                self._hear(self._key.check(bytes(data)), now, may_play)
        else:
            return 0
        self._search.step(now)
        if (down := self._held(now)) != self._down:
            self._down = down
            self._have_news(now)
        if not (may_play and self._search.hears_the_pi(now)):
            return WATCH_MS
        if now >= self._speak_at:
            self._speak(now)
        return min(self._speak_at - now, WATCH_MS if True in self._keys.down else link.IDLE_MS)

    def draw(self, now: int, saying: int) -> bool:
        is_current = now - self._told_at < LOST_MS or (self._is_last and not len(self._outbox))
        if not (saying or is_current or self.is_up(now)):
            saying = link.LOOKING if self._board.key else link.UNPAIRED
            saying = link.OUT_OF_RANGE if self.has_met_a_pi else saying
        own = (saying, self.number, len(self._outbox)) if saying else None
        if own != self._own or (self._is_told_anew and not own):
            self._own, self._is_told_anew = own, False
            self._screen.show(own_lines(*own) if own else self._told)
        return self._screen.step()

    def _hear(self, frame: Frame | None, now: int, may_play: bool) -> None:
        if frame is None:
            return
        is_of_our_run = frame.run == self._run
        if is_of_our_run and frame.count <= self._pis_count:
            return  # an old frame, which came out of order or is being replayed
        if frame.kind == BEACON:
            beacon = Beacon.unpack(frame.body)
            if is_of_our_run or not self.is_up(now):
                self._search.beacon_came(beacon.channel, now)
            # This is a new run of the daemon, or a recording of an old one. Send a report soon, and
            # believe the sender only if it answers.
            if not is_of_our_run:
                self._speak_at = min(self._speak_at, now + self._up_to(JOIN_WITHIN_MS))
                return
            if self._plays and may_play:
                self._hear_ring(beacon.ring, now)
                self._linked_at = now if beacon.hears(self.number) else self._linked_at
        elif frame.kind == SHOW and (show := Show.unpack(frame.body)).boot == self.boot:
            if not is_of_our_run:
                if show.answers <= self._count_at_joining:
                    return  # it answers an old report, so it is from an earlier run
                self._join(frame.run, now)
            self._show(show, now)
        else:
            return
        self._pis_count, self._pis_count_at = frame.count, now

    def _join(self, run: int, now: int) -> None:
        self._run, self._count_at_joining, self._serial = run, self._count, 0
        # The new daemon lacks whatever the old one had not saved, so send all of that again.
        self._outbox.acknowledge(0, 0)
        self._speak_at = now

    def _show(self, show: Show, now: int) -> None:
        self._plays = not show.flags & GREETING
        if show.answers >= self._news_from:
            self._news_from = 0
        if self._plays:
            self._obey(show.received, show.received - show.unsaved, show.stamp, show.cue, now)
            self._serial, self._speak_at, self._linked_at = show.serial, now, now
            if self._outbox.has_unsent and not self._news_from:
                self._have_news(now)
        self._is_last = bool(show.flags & radio_codec.LAST)
        radio_codec.unpack_lines(show.lines, self._slots)
        if show.flags & radio_codec.WHOLE:
            self._told_at, told = now, [line for line in self._slots if line]
            if told != self._told:
                self._told, self._is_told_anew = told, True

    def _held(self, now: int) -> int:
        """A bit for each button that is being held. Taps are left out, to save sending frames."""
        held = 0
        for button in range(len(self._down_at)):
            if self._keys.down[button]:
                held |= (button == codec.BELL or now - self._down_at[button] >= HELD_MS) << button
        return held

    def _have_news(self, now: int) -> None:
        self._news_from, self._speak_at, self._tries = self._count + 1, now, 0

    def _speak(self, now: int) -> None:
        self._count += 1
        reply = self._outbox.reply(self.boot, self._down, now)
        reply.flags |= radio_codec.NEWS if self._news_from else 0
        report = radio_codec.Report(self._pis_count + now - self._pis_count_at, self._serial, reply)
        frame = Frame(REPORT, self.number, self._run, self._count, report.pack())
        self._radio.send(self._key.sign(frame))
        self._tries += 1
        retry = RETRY_MS << min(max(self._tries - QUICK_TRIES, 0), 8)
        pause = min(retry, BEAT_MS) if self._news_from else BEAT_MS
        # Add a random delay, so that two boxes whose frames collided do not collide again.
        self._speak_at = now + pause + self._up_to(pause // 3)

    def _up_to(self, most: int) -> int:
        return (self._board.random() & 0xFFFF) % (most + 1)
