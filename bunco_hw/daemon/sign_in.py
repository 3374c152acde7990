"""Who may be a host: whoever has a code from the head table, or from the SD card."""

import hashlib
import math
import secrets
from collections.abc import Iterable

from bunco_hw.config.passwords import installed_secrets
from bunco_hw.daemon.clock import Clock
from bunco_hw.daemon.referee import Referee
from bunco_hw.journal.format import Secret, SignedIn, SignedOut

CODE_SECONDS = 120.0
EVENING_SECONDS = 12 * 3600
GUESSES = 20  # allowed for each code, from all phones together: 1 chance in 50,000


class SignIn:
    """Gives out the sign-in code, and exchanges it for a pass."""

    def __init__(self, clock: Clock, referee: Referee, stored: Iterable[Secret]) -> None:
        self._clock = clock
        self._referee = referee
        self._passes: dict[str, int] = {}  # from each pass's hash to the night that it was given in
        for note in stored:
            if isinstance(note, SignedIn):
                self._passes[note.hash] = note.night
            elif isinstance(note, SignedOut):
                self._passes.clear()
        self._given_at: dict[str, float] = {}  # when each pass was given, since the daemon started
        self._last_given = "", "", ""  # the code, the request's key, and the pass
        self._code, self._code_until, self._guesses_left = "", 0.0, 0

    def code(self) -> str:
        """The code to show. One is made only on request, so usually there is none to guess."""
        if not self._code_is_good():
            self._code, self._guesses_left = f"{secrets.randbelow(10**6):06}", GUESSES
        self._code_until = self._clock.now() + CODE_SECONDS
        return self._code

    def pass_for(self, guess: str, key: str) -> str | None:
        """A pass, for the right code. Only its hash is stored."""
        if key and (guess, key) == self._last_given[:2] and self._clock.now() < self._code_until:
            return self._last_given[2]
        if not (_is_the_sd_cards_code(guess) or self._spend_code(guess)):
            return None
        token = secrets.token_urlsafe(24)
        self._last_given = guess, key, token
        note = SignedIn(_hash(token), self._referee.night.number)
        self._passes[note.hash], self._given_at[note.hash] = note.night, self._clock.now()
        self._referee.record(note)
        return token

    def admits(self, token: str) -> bool:
        """Whether a pass is good. It lasts for the night that it was given in, and the next.

        It goes by nights because the Pi's date may be wrong. It lasts for two because a host signs
        in before she begins the new one. So that trial nights do not use it up, it also lasts for
        12 hours, if the daemon keeps running.
        """
        if self._clock.now() < self._given_at.get(_hash(token), -math.inf) + EVENING_SECONDS:
            return True
        night = self._passes.get(_hash(token))
        return night is not None and self._referee.night.number <= night + 1

    def _spend_code(self, guess: str) -> bool:
        """Whether a guess is right. A code works only once, since the whole table saw it."""
        if not self._code_is_good():
            return False
        is_right = secrets.compare_digest(guess.encode(), self._code.encode())
        self._guesses_left = 0 if is_right else self._guesses_left - 1
        return is_right

    def _code_is_good(self) -> bool:
        return self._guesses_left > 0 and self._clock.now() < self._code_until


def _is_the_sd_cards_code(guess: str) -> bool:
    stored = installed_secrets()
    return stored is not None and secrets.compare_digest(guess.encode(), stored.host_code.encode())


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
