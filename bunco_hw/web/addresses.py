"""The addresses by which phones can reach these pages, and their QR codes."""

import ipaddress

import segno
from aiohttp import web

from bunco_hw.config.passwords import HOTSPOT_ADDRESS, installed_secrets
from bunco_hw.web.network import local_name, on_this_network, own_names

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def for_phones(request: web.Request, path: str) -> str:
    """The address by which any phone can reach a page tonight.

    It has the computer's number in place of `NAME.local`, which Android cannot look up before
    version 12, or over a VPN.
    """
    return f"{request.url.origin().with_host(_host_for_phones(request))}{path}"


def for_printing(request: web.Request, path: str) -> str:
    """The address of a page that is likeliest to work on another night.

    A router may change the computer's number, so this keeps the name that the request used. The
    hotspot's number never changes.
    """
    if through_the_hotspot(request):
        return for_phones(request, path)
    return f"{request.url.origin().with_host(_host_asked_for(request))}{path}"


def by_number(request: web.Request) -> str:
    """The start of an address that reaches these pages whatever name the request asked for."""
    host, port, *_ = request.get_extra_info("sockname", ("127.0.0.1", 80))
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _host_asked_for(request: web.Request) -> str:
    """The request's host, unless that is loopback, as for a TV that is plugged into the Pi."""
    host = request.url.host or "localhost"
    return local_name() if host in LOOPBACK else host


def _host_for_phones(request: web.Request) -> str:
    host = _host_asked_for(request)
    if host.lower() not in own_names():
        return host  # a number already, or a name from --allow-host
    # A computer can be on two networks. The phones are on the one that this request came by.
    reached_at = ipaddress.ip_address(request.get_extra_info("sockname", ("::1",))[0])
    if reached_at.version == 4 and not reached_at.is_loopback:
        return str(reached_at)
    return next(iter(on_this_network()), host)


def of_sender(request: web.Request) -> str:
    """The network address that a request came from. No header has a say in it.

    A browser may reach `localhost` by IPv4 or by IPv6, so those two count as one.
    """
    return "127.0.0.1" if request.remote == "::1" else request.remote or ""


def qr(address: str) -> str:
    return segno.make_qr(address).svg_data_uri(light="#fff")


def through_the_hotspot(request: web.Request) -> bool:
    return _host_for_phones(request) == HOTSPOT_ADDRESS


def hotspot(request: web.Request) -> tuple[str, str] | None:
    """The name and password of the Pi's hotspot, if this request came through that hotspot."""
    secrets = installed_secrets() if through_the_hotspot(request) else None
    return secrets.hotspot if secrets else None
