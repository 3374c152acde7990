import socket

import ifaddr
import pytest

from bunco_hw.web import network


@pytest.mark.parametrize(
    ("adapters", "found"),
    [
        ("lo 127.0.0.1/8, docker0 172.17.0.1/16, virbr0 192.168.122.1/24", []),
        ("tun0 192.168.8.2/24, wlan0 10.0.0.7/24", ["10.0.0.7", "192.168.8.2"]),
        ("work 10.8.0.2/32, en0 172.20.10.3/28, en5 169.254.1.1/16", ["172.20.10.3", "10.8.0.2"]),
        ("eth0 10.0.0.7/24, wlan0 192.168.1.9/24", ["192.168.1.9", "10.0.0.7"]),
        (
            "VirtualBox Host-Only Ethernet Adapter 192.168.56.1/24,"
            " Hyper-V Virtual Ethernet Adapter 192.168.80.1/20, Intel(R) Wi-Fi 6 10.0.0.7/24",
            ["10.0.0.7", "192.168.80.1"],
        ),
    ],
)
def test_the_houses_wifi_comes_before_a_vpn_and_a_container_never_does(
    monkeypatch, adapters, found
):
    def adapter(words):
        name, _, address = words.rpartition(" ")
        number, prefix = address.split("/")
        return ifaddr.Adapter(name, name, [ifaddr.IP(number, int(prefix), name)])

    monkeypatch.setattr(ifaddr, "get_adapters", lambda: map(adapter, adapters.split(", ")))
    assert network.on_this_network() == found


@pytest.mark.parametrize("name", ["Anns-Mac", "Anns-Mac.local", "Anns-Mac.lan"])
def test_a_name_ends_in_local_once(monkeypatch, name):
    monkeypatch.setattr(socket, "gethostname", lambda: name)
    assert network.local_name() == "Anns-Mac.local"
    assert network.own_names() == {name.lower(), "anns-mac.local"}
