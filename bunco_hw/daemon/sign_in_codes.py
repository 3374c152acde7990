"""The six-digit codes that sign one phone in: a host's, and one for each kind of helper."""

import secrets
from dataclasses import dataclass

from bunco_hw.daemon.clock import Clock
from bunco_hw.pass_kind import PassKind

CODE_SECONDS = 120.0
HELPERS_CODE_SECONDS = 600.0  # a helper may have to join the Wi-Fi first
GUESSES = 20  # allowed for each code, from all phones together: 1 chance in 50,000


@dataclass
class _Code:
    digits: str
    until: float = 0.0
    guesses_left: int = GUESSES


class SignInCodes:
    """Makes a code only on request, so that usually there is none to guess."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._codes: dict[PassKind, _Code] = {}

    def show(self, kind: PassKind, seconds: float | None = None) -> str:
        """The code for this kind of pass. It stays the same until it is used or void."""
        self._drop_void_codes()
        while kind not in self._codes:
            digits = f"{secrets.randbelow(10**6):06}"
            if all(digits != other.digits for other in self._codes.values()):
                self._codes[kind] = _Code(digits)
        seconds = seconds or (CODE_SECONDS if kind is PassKind.HOST else HELPERS_CODE_SECONDS)
        code = self._codes[kind]
        code.until = max(code.until, self._clock.now() + seconds)
        return code.digits

    def spend(self, guess: str) -> PassKind | None:
        """The kind of pass that a guess earns. A code works only once, since others saw it."""
        self._drop_void_codes()
        for kind, code in self._codes.items():
            if secrets.compare_digest(guess.encode(), code.digits.encode()):
                del self._codes[kind]
                return kind
        for code in self._codes.values():
            code.guesses_left -= 1
        return None

    def void_all(self) -> None:
        self._codes.clear()

    def _drop_void_codes(self) -> None:
        self._codes = {
            kind: code
            for kind, code in self._codes.items()
            if code.guesses_left > 0 and self._clock.now() < code.until
        }
