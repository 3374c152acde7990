"""Every request passes through here before any page sees it. access.py says who may do what."""

import asyncio
import ipaddress
import re
import time
from base64 import b64encode
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from hashlib import sha256

import msgspec
from aiohttp import web

from bunco_hw.control.client import NoDaemonError
from bunco_hw.control.protocol import Holder
from bunco_hw.errors import BadInputError
from bunco_hw.pass_kind import PassKind
from bunco_hw.reports.templating import PRINT_SCRIPT
from bunco_hw.web import access, addresses, asker
from bunco_hw.web.daemon_client import DaemonClient
from bunco_hw.web.network import own_names

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

COOKIE = "bunco-pass"
TRIES_SECONDS = 60.0
# How many bad passes one address may send in that time. Checking each takes a request to the
# daemon.
BAD_PASSES = 200
RECHECK_SECONDS = 1.0
MAX_HELPER_BYTES = 10_000
MAX_GUEST_BYTES, MAX_HOST_BYTES = 1_000, 1_000_000
MAX_UPLOAD_BYTES = 20_000_000  # a photo
BODY_SECONDS = 10.0
HOSTS_ONLY = "Only the host can do that."

_PRINT_HASH = b64encode(sha256(PRINT_SCRIPT.encode()).digest()).decode()
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;"
    f" font-src 'self' data:; script-src 'self' 'sha256-{_PRINT_HASH}';"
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
    if request.path.endswith(".woff2") and response.status == 200:
        # A font that was fetched for every page would arrive after the text, and move it.
        response.headers["Cache-Control"] = "max-age=86400"
    for name, value in (_HEADERS | policy).items():
        response.headers.setdefault(name, value)


class Tries:
    """Counts something for each network address, and starts again every minute."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._since = 0.0

    def of(self, address: str) -> int:
        if time.monotonic() > self._since + TRIES_SECONDS:
            self._since = time.monotonic()
            self._counts.clear()
        return self._counts[address]

    def add(self, address: str, count: int = 1) -> None:
        self._counts[address] = max(0, self.of(address) + count)


class Guard:
    """Checks each request's host name, origin, size and pass."""

    def __init__(self, daemon: DaemonClient, names: Iterable[str]) -> None:
        self._daemon = daemon
        self._names = {name.lower() for name in ("localhost", *own_names(), *names)}
        self._bad_passes = Tries()
        # The hash of the pass that let each unfinished request in, by the request's connection.
        self._open: dict[asyncio.Transport, str] = {}

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            self._check_host(request)
            # Go by the route that matched and not by the path, so that no odd spelling of a path
            # can avoid the check. With no route, the handler only says "not found".
            route = request.match_info.route.resource
            path = route.canonical if route else ""
            needs_a_pass = route is not None and not access.ANYONE.has(request.method, path)
            if request.method not in ("GET", "HEAD"):
                limit = MAX_HOST_BYTES if needs_a_pass else MAX_GUEST_BYTES
                self._check_change(request, MAX_UPLOAD_BYTES if path.endswith("/photos") else limit)
            if "Upgrade" in request.headers and request.headers.get("Origin") != _origin(request):
                raise web.HTTPForbidden(text="That request did not come from this page.")
            if needs_a_pass:
                return await self._with_a_pass(request, path, handler)
            if route and request.method == "POST":
                await _check_fields(request, access.ANYONE, path)
            return await handler(request)
        except NoDaemonError as error:
            raise web.HTTPServiceUnavailable(text=str(error), headers={"Refresh": "2"}) from None
        except BadInputError as error:
            raise web.HTTPBadRequest(text=str(error)) from None

    async def watch(self) -> None:
        """For ever, hang up on passes that have run out, or that a new host's code has ended."""
        while True:
            await asyncio.sleep(RECHECK_SECONDS)
            await self.hang_up_on_the_signed_out()

    async def hang_up_on_the_signed_out(self, but: web.Request | None = None) -> None:
        """End every event stream, panel and upload whose pass is no longer good."""
        # Copy these before asking, or a pass that is given meanwhile would look like a bad one.
        opened = dict(self._open)
        with suppress(NoDaemonError):  # nothing can be done without the daemon anyway
            good = {holder.hash for holder in await self._daemon.holders()} if opened else set()
            for transport, its_pass in opened.items() & self._open.items():
                if its_pass not in good and not (but and transport is but.transport):
                    transport.abort()

    async def _with_a_pass(
        self, request: web.Request, path: str, handler: Handler
    ) -> web.StreamResponse:
        holder = await self._holder_of(request)
        if (transport := request.transport) is None:
            raise web.HTTPRequestTimeout()  # the phone has gone
        self._open[transport] = holder.hash
        before = asker.holder.set(holder)
        try:
            if holder.kind is not PassKind.HOST:
                await _check_helper(request, access.HELPERS[holder.kind], path)
            return await handler(request)
        finally:
            asker.holder.reset(before)
            del self._open[transport]

    async def _holder_of(self, request: web.Request) -> Holder:
        """Whose pass a request has. With no good pass, the request is refused."""
        token, address = token_of(request), addresses.of_sender(request)
        if token and self._bad_passes.of(address) < BAD_PASSES:
            if holder := await self._daemon.admits(token, address):
                return holder
            self._bad_passes.add(address)
        if is_for_a_page(request):
            raise web.HTTPSeeOther("/sign-in")
        raise web.HTTPUnauthorized(text="Sign in first.")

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
                text="These pages do not answer to that name. Use the kit's own address, or start"
                " them with --allow-host."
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


async def _check_helper(request: web.Request, reach: access.Reach, path: str) -> None:
    """Refuse a helper anything but her own page, and its forms with their own fields."""
    if not reach.has(request.method, path):
        if is_for_a_page(request):
            raise web.HTTPSeeOther(reach.pages[0])
        raise web.HTTPForbidden(text=HOSTS_ONLY)
    if request.method == "POST":
        if (length := request.content_length or 0) > MAX_HELPER_BYTES:
            raise web.HTTPRequestEntityTooLarge(MAX_HELPER_BYTES, length)
        await _check_fields(request, reach, path)


async def _check_fields(request: web.Request, reach: access.Reach, path: str) -> None:
    if not reach.has_fields(path, await read_form(request)):
        raise web.HTTPForbidden(text=HOSTS_ONLY)


def token_of(request: web.Request) -> str:
    """The pass in a request's cookie, good or not."""
    token = request.cookies.get(COOKIE, "")
    return token if token.isascii() else ""


def is_for_a_page(request: web.Request) -> bool:
    """Whether a browser is going to this address. Our scripts never ask for HTML."""
    return "text/html" in request.headers.get("Accept", "")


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
