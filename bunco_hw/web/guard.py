"""Who may do what. Every request passes through here before any page sees it."""

import asyncio
import ipaddress
import re
import socket
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable

import msgspec
from aiohttp import web

from bunco_hw.control.client import NoDaemonError
from bunco_hw.errors import BadInputError
from bunco_hw.web.daemon_client import DaemonClient

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

COOKIE = "bunco-pass"
COOKIE_SECONDS = 12 * 3600
# How many wrong sign-in codes one address may try, and in how long. The daemon also limits the
# total from all addresses.
GUESSES, GUESS_SECONDS = 5, 60.0
# How many bad passes one address may send in that time. Checking each takes a request to the
# daemon.
BAD_PASSES = 200
MAX_GUEST_BYTES, MAX_HOST_BYTES = 1_000, 1_000_000
MAX_UPLOAD_BYTES = 20_000_000  # a photo
BODY_SECONDS = 10.0

_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;"
    " frame-ancestors 'none'; form-action 'self'; base-uri 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Safari on older iPhones does not count this server's WebSockets as 'self', so name them.
    sockets = f"ws://{request.host}" if re.fullmatch(r"[\w.:\[\]-]+", request.host) else ""
    policy = {"Content-Security-Policy": f"{_POLICY}; connect-src 'self' {sockets}"}
    for name, value in (_HEADERS | policy).items():
        response.headers.setdefault(name, value)


class Guard:
    """Checks each request's host name, origin, size and pass."""

    def __init__(self, daemon: DaemonClient, names: Iterable[str]) -> None:
        self._daemon = daemon
        ours = socket.gethostname()
        self._names = {name.lower() for name in ("localhost", ours, f"{ours}.local", *names)}
        self._guesses: Counter[str | None] = Counter()
        self._bad_passes: Counter[str | None] = Counter()
        self._guesses_since = 0.0

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            self._check_host(request)
            # Go by the route that matched and not by the path, so that no odd spelling of a path
            # can avoid the check.
            route = request.match_info.route.resource
            for_hosts = route is not None and route.canonical.startswith("/host")
            if request.method not in ("GET", "HEAD"):
                limit = MAX_HOST_BYTES if for_hosts else MAX_GUEST_BYTES
                is_photo = route is not None and route.canonical.endswith("/photos")
                self._check_change(request, MAX_UPLOAD_BYTES if is_photo else limit)
            if "Upgrade" in request.headers and request.headers.get("Origin") != _origin(request):
                raise web.HTTPForbidden(text="That request did not come from this page.")
            if for_hosts and not await self._is_host(request):
                if request.method == "GET" and "text/html" in request.headers.get("Accept", ""):
                    raise web.HTTPSeeOther("/sign-in")
                raise web.HTTPUnauthorized(text="Sign in with the head table's code first.")
            return await handler(request)
        except NoDaemonError as error:
            raise web.HTTPServiceUnavailable(text=str(error), headers={"Refresh": "2"}) from None
        except BadInputError as error:
            raise web.HTTPBadRequest(text=str(error)) from None

    async def sign_in(self, request: web.Request) -> web.Response:
        # Count the guess before asking the daemon. Otherwise many guesses sent at once would all be
        # tried before any was counted.
        self._forget_old_tries()
        self._guesses[request.remote] += 1
        if self._guesses[request.remote] > GUESSES:
            raise web.HTTPTooManyRequests(text="Too many tries. Wait a minute.")
        form = await read_form(request)
        code, token = "".join(form.get("code", "").split()), None
        try:
            token = await self._daemon.sign_in(code, form.get("key", ""))
        except NoDaemonError:
            self._guesses[request.remote] -= 1  # the daemon never saw this guess
            raise
        if token is None:
            raise web.HTTPForbidden(text="That code is wrong, used or too old. Ask for another.")
        self._guesses[request.remote] -= 1
        response = web.Response(text="Signed in.")
        response.set_cookie(COOKIE, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Strict")
        return response

    async def _is_host(self, request: web.Request) -> bool:
        token = request.cookies.get(COOKIE, "")
        self._forget_old_tries()
        if not (token and token.isascii()) or self._bad_passes[request.remote] >= BAD_PASSES:
            return False
        admitted = await self._daemon.admits(token)
        self._bad_passes[request.remote] += not admitted
        return admitted

    def _forget_old_tries(self) -> None:
        if time.monotonic() > self._guesses_since + GUESS_SECONDS:
            self._guesses_since = time.monotonic()
            self._guesses.clear()
            self._bad_passes.clear()

    def _check_host(self, request: web.Request) -> None:
        """Refuse a request for a host name that is not this computer's.

        Another site could point its own name at the Pi's address (DNS rebinding), and the browser
        would then let that site's scripts use these pages.
        """
        try:
            name = (request.url.host or "").lower()
            if name not in self._names:
                ipaddress.ip_address(name)
        except ValueError:
            raise web.HTTPMisdirectedRequest(
                text="This is not served under that name. Use the Pi's address, or --allow-host."
            ) from None

    def _check_change(self, request: web.Request, limit: int) -> None:
        """Refuse a POST that is too large, or that came from another site's page.

        A browser does not let another site add the X-Bunco header, which our own scripts always
        send.
        """
        ours = _origin(request)
        if "X-Bunco" not in request.headers or request.headers.get("Origin", ours) != ours:
            raise web.HTTPForbidden(text="That request did not come from this page.")
        if request.content_length is None:
            raise web.HTTPLengthRequired()
        if request.content_length > limit:
            raise web.HTTPRequestEntityTooLarge(limit, request.content_length)


def _origin(request: web.Request) -> str:
    return f"http://{request.host}"


async def read_form(request: web.Request) -> dict[str, str]:
    try:
        return msgspec.json.decode(await read_body(request, BODY_SECONDS), type=dict[str, str])
    except (msgspec.DecodeError, UnicodeError):
        raise web.HTTPBadRequest(text="That is not a form from this page.") from None


async def read_body(request: web.Request, seconds: float) -> bytes:
    try:
        async with asyncio.timeout(seconds):
            return await request.read()
    except TimeoutError:
        raise web.HTTPRequestTimeout() from None
