"""The address in the QR code. The adapters are stand-ins, and nothing is sent."""

import socket
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from rejilla.web import networks

ADAPTERS = {
    "vEthernet (WSL)": ("172.20.16.1", "255.255.240.0"),
    "Ethernet 2": ("192.168.56.1", "255.255.255.0"),  # VirtualBox's, though its name hides it.
    "Ethernet": ("169.254.7.9", "255.255.0.0"),
    "Loopback": ("127.0.0.1", "255.0.0.0"),
    "Unplugged": ("10.9.9.9", "255.0.0.0"),
    "Wi-Fi": ("192.168.100.23", "255.255.255.0"),
}
HEADINGS = "Iface\tDestination\tGateway \tFlags\n"
LOCAL_ROUTE = "eth2\t0038A8C0\t00000000\t0001\n"


@pytest.mark.parametrize(
    ("route", "expected"),
    [
        (
            "wlan0\t00000000\t0164A8C0\t0003\n",
            ["Wi-Fi", "Ethernet 2", "vEthernet (WSL)", "Ethernet"],
        ),
        (
            "eth1\t00000000\t021014AC\t0003\n",
            ["vEthernet (WSL)", "Ethernet 2", "Wi-Fi", "Ethernet"],
        ),
        ("", ["Ethernet 2", "Wi-Fi", "vEthernet (WSL)", "Ethernet"]),
    ],
    ids=["by Wi-Fi", "by a virtual switch", "no route"],
)
def test_the_address_of_the_default_route_comes_first(monkeypatch, route, expected):
    states = {name: SimpleNamespace(isup=name != "Unplugged") for name in ADAPTERS}
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address, netmask=mask)]
        for name, (address, mask) in ADAPTERS.items()
    }
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(networks, "_LINUX_ROUTES", routes := Path("routes"))
    routes.write_text(HEADINGS + LOCAL_ROUTE + route)
    assert networks.network_addresses() == [ADAPTERS[name][0] for name in expected]
