"""Signing in, and the host's pages for showing a helper a code and for signing people out."""

from aiohttp import web

from bunco_hw.config.passwords import installed_secrets
from bunco_hw.control.client import NoDaemonError
from bunco_hw.control.protocol import AskSignIn, AskSignOut
from bunco_hw.errors import BadInputError
from bunco_hw.pass_kind import PassKind
from bunco_hw.web import addresses, asker, replies
from bunco_hw.web.acting import phones_time, reply
from bunco_hw.web.code_lock import CodeLock
from bunco_hw.web.daemon_client import DaemonClient
from bunco_hw.web.guard import COOKIE, Guard, Tries, read_form, token_of

COOKIE_SECONDS = 12 * 3600
# How many wrong codes one address may try in a minute. The daemon also limits the total from all
# addresses.
GUESSES = 5

# Words in a browser's User-Agent, and what to call its device. The first that fits is used.
_DEVICES = (
    ("iPhone", "iPhone"),
    ("iPad", "iPad"),
    ("Android", "Android phone or tablet"),
    ("CrOS", "Chromebook"),
    ("Macintosh", "Mac or iPad"),  # an iPad's Safari says that it is a Mac
    ("Windows", "Windows computer"),
    ("Linux", "Linux computer"),
)


class SignInPages:
    """The request handlers of these pages."""

    def __init__(self, daemon: DaemonClient, guard: Guard, loopback: bool) -> None:
        self._daemon = daemon
        self._guard = guard
        self._loopback = loopback
        self._lock = CodeLock()
        self._guesses = Tries()

    async def page(self, request: web.Request) -> web.Response:
        """The sign-in page, with only those ways of getting a code that this kit has."""
        night = self._daemon.night
        return replies.page(
            "sign-in",
            group_name=night.group.name if night else "",
            has_own_code=bool(installed_secrets()),
            is_a_party=self._daemon.health.party_address is not None,
            has_menu=self._daemon.health.has_menu,
        )

    async def lock(self, request: web.Request) -> web.Response:
        return web.json_response(self._lock.offer(addresses.of_sender(request)))

    async def sign_in(self, request: web.Request) -> web.Response:
        # Count the guess before asking the daemon. Otherwise many guesses sent at once would all be
        # tried before any was counted.
        address = addresses.of_sender(request)
        self._guesses.add(address)
        if self._guesses.of(address) > GUESSES:
            raise web.HTTPTooManyRequests(text="Too many tries. Wait a minute.")
        form = await read_form(request)
        ask = AskSignIn(
            self._code_in(form, address),
            address,
            key=form.get("key", ""),
            device=_device(request),
            now=phones_time(form),
            old_token=token_of(request),
        )
        try:
            token = await self._daemon.sign_in(ask)
        except NoDaemonError:
            self._guesses.add(address, -1)  # the daemon never saw this guess
            raise
        if token is None:
            holder = await self._daemon.admits(token_of(request), address)
            if holder and holder.kind is PassKind.HOST:
                # `party` opens its link in a browser, and the host may then click it too.
                return web.Response(text="Signed in already.")
            raise web.HTTPForbidden(text="That code is wrong, used or too old. Get a new one.")
        self._guesses.add(address, -1)
        response = web.Response(text="Signed in.")
        response.set_cookie(COOKIE, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Strict")
        return response

    async def helpers(self, request: web.Request) -> web.Response:
        """Who is signed in, newest first."""
        holders = (await self._daemon.holders())[::-1]
        you, has_own_code = asker.holder.get(), bool(installed_secrets())
        return replies.page("host-helpers", holders=holders, you=you, has_own_code=has_own_code)

    async def helpers_code(self, kind: PassKind, request: web.Request) -> web.Response:
        code, address = await self._daemon.code(kind), addresses.for_phones(request, "/sign-in")
        return replies.page(
            "host-helpers-code",
            kind=kind,
            code=code,
            address=address,
            qr=addresses.qr(f"{address}#{code}"),
            loopback=self._loopback,
            hotspot=addresses.hotspot(request),
        )

    async def sign_out(self, request: web.Request) -> web.Response:
        hashes = (await read_form(request)).get("passes", "").split()
        if not hashes or any(len(each) != 64 for each in hashes):
            raise BadInputError("That form is not complete. Load the page again.")
        outcome = await self._daemon.act(AskSignOut(hashes))
        await self._guard.hang_up_on_the_signed_out(but=request)
        return reply([outcome])

    def _code_in(self, form: replies.Form, address: str) -> str:
        """The code that was typed. Our page locks it, but a script may send it as it is."""
        code = form.get("code", "")
        try:
            if "lock" in form:
                code = self._lock.unlock(address, code, form["lock"])
        except ValueError:
            raise BadInputError("That is not a form from this page.") from None
        return "".join(code.split())


def _device(request: web.Request) -> str:
    agent = request.headers.get("User-Agent", "")
    return next((device for word, device in _DEVICES if word in agent), "")
