"""This computer's own name and addresses, as a phone on the same Wi-Fi would reach them."""

import ipaddress
import re
import socket

import ifaddr

# Adapters by their names on Linux and macOS, and their descriptions on Windows. No phone can reach
# one of the first kind. The second kind is usually a VPN, but may be how the computer is connected.
_INSIDE_THE_COMPUTER = re.compile(
    r"^(docker|podman|cni|br-[0-9a-f]{12}|veth|virbr|lx[cd]br|vboxnet|vmnet)|virtualbox|vmware",
    re.IGNORECASE,
)
_UNLIKELY = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|bridge)|vpn|tunnel|wintun|tailscale|zerotier|cisco|pangp"
    r"|fortinet|hyper-v",
    re.IGNORECASE,
)


def local_name() -> str:
    """NAME.local. A Mac's host name may end in that already, or in its router's domain."""
    return f"{socket.gethostname().partition('.')[0]}.local"


def own_names() -> set[str]:
    return {socket.gethostname().lower(), local_name().lower()}


def on_this_network() -> list[str]:
    """This computer's IPv4 addresses, with the likeliest to be on the house's Wi-Fi first."""
    ranks: dict[str, tuple[bool, ...]] = {}
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # as on Windows, while an adapter comes or goes
        return []
    for adapter in adapters:
        for ip in adapter.ips:
            if not isinstance(ip.ip, str) or _INSIDE_THE_COMPUTER.search(adapter.nice_name):
                continue
            address = ipaddress.IPv4Address(ip.ip)
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                has_no_neighbors = ip.network_prefix > 30
                is_unlikely = has_no_neighbors or bool(_UNLIKELY.search(adapter.nice_name))
                ranks[ip.ip] = is_unlikely, not ip.ip.startswith("192.168."), not address.is_private
    return sorted(ranks, key=ranks.__getitem__)


def reached_at(listening_at: str) -> tuple[str, list[str]]:
    """Where pages that listen at an address are opened: on this computer, and from a phone."""
    if listening_at.startswith("http://0.0.0.0:"):
        here, *others = (
            listening_at.replace("0.0.0.0", host) for host in ("127.0.0.1", *on_this_network())
        )
        return here, others
    here = listening_at.replace("[::]", "[::1]")
    is_loopback = re.match(r"http://(127\.|localhost:|\[::1\])", here)
    return here, [] if is_loopback else [here]
