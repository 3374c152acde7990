"""Who is signed in, as a host or as a helper. A code is exchanged for a pass.

The pages are plain HTTP, so others on the network may see a pass. Each therefore works only from
the network address that it was given to.
"""

import asyncio
import datetime
import hashlib
import math
import secrets
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from bunco_hw.config.passwords import installed_secrets
from bunco_hw.control.protocol import (
    AskAdmitted,
    AskCode,
    AskHolders,
    AskSignIn,
    AskSignOut,
    Holder,
    SignInRequest,
)
from bunco_hw.daemon.clock import Clock
from bunco_hw.daemon.referee import Referee
from bunco_hw.daemon.sign_in_codes import SignInCodes
from bunco_hw.game.deciding.ruling import Outcome, Ruling
from bunco_hw.journal.format import HostCodeSeen, Secret, SignedIn, SignedOut
from bunco_hw.pass_kind import PassKind

EVENING_SECONDS = 12 * 3600
RETRY_SECONDS = 120.0  # for how long a phone whose reply was lost can ask again for its pass


class SignIn:
    """Gives out passes, checks them and ends them. Only a pass's hash is stored.

    A pass lasts for the night that it was given in, and the next. It goes by nights because the
    Pi's date may be wrong, and lasts for two because a host signs in before she begins the new one.
    """

    def __init__(self, clock: Clock, referee: Referee, stored: Iterable[Secret]) -> None:
        self._clock = clock
        self._referee = referee
        self._codes = SignInCodes(clock)
        self._passes: dict[str, SignedIn] = {}  # by hash, oldest first
        self._host_code: HostCodeSeen | None = None
        self._given_at: dict[str, float] = {}  # when each pass was given, since the daemon started
        # Each recent pass, by the code, the request's key and the address that it was given for.
        self._just_given: dict[tuple[str, str, str], str] = {}
        for note in stored:
            self._apply(note)

    def code(self, kind: PassKind = PassKind.HOST, seconds: float | None = None) -> str:
        """The six-digit code to show. It lasts for `seconds`, or else for the usual time."""
        return self._codes.show(kind, seconds)

    async def answer(self, request: SignInRequest) -> str | Holder | list[Holder] | Outcome | None:
        host_code = await self._read_the_sd_cards_code()
        match request:
            case AskCode(kind):
                return self.code(kind)
            case AskSignIn():
                return await self._pass_for(request, host_code)
            case AskAdmitted(token, address):
                given = self._good_pass(token, address)
                return _holder(given) if given else None
            case AskHolders():
                return [_holder(each) for each in self._passes.values() if self._is_in_date(each)]
            case AskSignOut(hashes):
                return await self._sign_out(hashes)
        raise TypeError(request)

    def follow(self, ruling: Ruling, phones_time: datetime.datetime | None) -> None:
        """Carry this evening's passes on to a new night, so that trial nights do not use them up.

        After a restart, only the hosts' phones can say how long ago a pass was given.
        """
        if ruling.night.number > ruling.before.number:
            for given in list(self._passes.values()):
                age = self._age(given.hash)
                if age == math.inf and given.when and phones_time:
                    age = abs((phones_time - given.when).total_seconds())
                if age < EVENING_SECONDS and not self._is_in_date(given):
                    self._record(replace(given, night=ruling.night.number - 1))

    async def _pass_for(self, ask: AskSignIn, host_code: str | None) -> str | None:
        """A pass, for a right code."""
        self._just_given = {
            asked: token
            for asked, token in self._just_given.items()
            if self._age(_hash(token)) < RETRY_SECONDS
        }
        asked = ask.code, ask.key, ask.address
        if ask.key and asked in self._just_given:
            return self._just_given[asked]
        if host_code and secrets.compare_digest(ask.code.encode(), host_code.encode()):
            kind = PassKind.HOST
        elif earned := self._codes.spend(ask.code):
            kind = earned
        else:
            return None
        if old := self._good_pass(ask.old_token, ask.address):
            self._record(SignedOut((old.hash,)))
        self._just_given[asked] = token = secrets.token_urlsafe(24)
        self._given_at[_hash(token)] = self._clock.now()
        night = self._referee.night.number
        self._record(SignedIn(_hash(token), night, kind, ask.address, ask.device, ask.now))
        await self._saved()
        return token

    async def _sign_out(self, hashes: Collection[str]) -> Outcome:
        """End these passes, and any code on show, which one of their holders may have seen."""
        if ended := tuple(each for each in self._passes if each in hashes):
            self._record(SignedOut(ended))
            self._codes.void_all()
        return Outcome(None, await self._saved())

    def _good_pass(self, token: str, address: str) -> SignedIn | None:
        given = self._passes.get(_hash(token))
        if given is None or not self._is_in_date(given):
            return None
        if given.address is None:
            self._record(given := replace(given, address=address))
        return given if given.address == address else None

    def _is_in_date(self, given: SignedIn) -> bool:
        return self._referee.night.number <= given.night + 1

    def _age(self, pass_hash: str) -> float:
        """Seconds since a pass was given, or infinity if that was before the daemon started."""
        return self._clock.now() - self._given_at.get(pass_hash, -math.inf)

    async def _read_the_sd_cards_code(self) -> str | None:
        """The SD card's own code, if there is one. If it has changed, everyone is signed out."""
        installed = await asyncio.to_thread(installed_secrets)  # the loop never waits on the disk
        if installed is None:
            return None
        if (seen := HostCodeSeen(_hash(installed.host_code))) != self._host_code:
            if self._host_code:
                self._codes.void_all()
            self._record(seen)
        return installed.host_code

    def _record(self, note: Secret) -> None:
        self._apply(note)
        self._referee.record(note)

    def _apply(self, note: Secret) -> None:
        match note:
            case SignedIn():
                self._passes[note.hash] = note
            case SignedOut(only):
                for ended in list(self._passes) if only is None else only:
                    self._passes.pop(ended, None)
            case HostCodeSeen():
                if self._host_code not in (None, note):
                    self._passes.clear()
                self._host_code = note

    async def _saved(self) -> bool:
        """Wait until all that has been recorded is saved, and say whether it could be."""
        done: asyncio.Future[Outcome] = asyncio.Future()
        self._referee.record(None, done.set_result)
        return (await asyncio.shield(done)).saved


def _holder(given: SignedIn) -> Holder:
    return Holder(given.hash, given.kind, given.address, given.device, given.when)


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
