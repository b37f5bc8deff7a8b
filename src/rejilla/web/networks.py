"""This computer's addresses, and the one at which a phone is likeliest to reach it."""

import re
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path

import psutil

from rejilla.base.machine import output_of

# The adapters of containers, virtual machines and tunnels.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "vir", "vbox", "vmnet", "vmware", "tun", "utun")
_ROUTE_FIELDS, _NEXT_HOP = 14, 3  # Of Windows' MIB_IPFORWARDROW.
_LINUX_ROUTES = Path("/proc/net/route")


def network_addresses() -> list[str]:
    """That of the default route comes first, and those of virtual or unconnected adapters last."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name, IPv4Interface(f"{entry.address}/{entry.netmask or 32}"))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    gateway = default_gateway()

    def doubts(adapter: tuple[str, IPv4Interface]) -> tuple[bool, ...]:
        name, own = adapter
        has_the_route = gateway is not None and gateway in own.network
        return not has_the_route, own.is_link_local, name.lower().startswith(_VIRTUAL)

    return [str(own.ip) for _, own in sorted(found, key=doubts) if not own.ip.is_loopback]


def default_gateway() -> IPv4Address | None:
    """The router, as the system's table of routes has it. Nothing is sent to anybody."""
    with suppress(OSError, ValueError):
        if sys.platform == "win32":
            import ctypes

            route = (ctypes.c_uint32 * _ROUTE_FIELDS)()
            if not ctypes.windll.iphlpapi.GetBestRoute(0, 0, route):
                return _as_stored(route[_NEXT_HOP])
        elif sys.platform == "darwin":
            if found := re.search(r"gateway: (\S+)", output_of("route", "-n", "get", "default")):
                return IPv4Address(found[1])
        else:  # Of several, the one that is used comes first.
            if found := re.search(r"(?m)^\S+\t0{8}\t(\w{8})\t", _LINUX_ROUTES.read_text()):
                return _as_stored(int(found[1], 16))
    return None


def _as_stored(number: int) -> IPv4Address:
    return IPv4Address(number.to_bytes(4, sys.byteorder))
