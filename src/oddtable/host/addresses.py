"""Where phones can reach this computer."""

import re
import socket
from ipaddress import IPv4Address, ip_address

from oddtable.core.values import Value

EVERY_IPV4, EVERY_IPV6 = "0.0.0.0", "::"
VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|docker|feth|ham|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vnic|wg|zt)"
    r"|hamachi|nordlynx|tailscale|virtual|vmnet|vmware|vpn|warp|wireguard|zerotier",
    re.IGNORECASE,
)
# Windows may call any adapter "Ethernet 2". These begin the hardware addresses of VMware's, VirtualBox's,
# Hyper-V's, Parallels' and OpenVPN's.
VIRTUAL_HARDWARE = ("00:50:56", "0a:00:27", "00:15:5d", "00:1c:42", "00:ff")
WIRELESS_NAME = re.compile(r"wl|wi-?fi|en0$", re.IGNORECASE)


class Adapter(Value):
    name: str
    address: str


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def adapters() -> list[Adapter]:
    """From the list of interfaces, the likeliest to be on the players' Wi-Fi first."""
    import psutil  # A server on loopback never needs it.

    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = []
    for name, addresses in psutil.net_if_addrs().items():
        hardware = next((one.address for one in addresses if one.family == psutil.AF_LINK), "")
        ips = (IPv4Address(one.address) for one in addresses if one.family == socket.AF_INET)
        usable = (ip for ip in ips if name in up and not (ip.is_loopback or ip.is_link_local))
        found += [(_doubts(name, hardware, ip), str(ip), name) for ip in usable]
    return [Adapter(name, address) for _rank, address, name in sorted(found)]


def _doubts(name: str, hardware: str, ip: IPv4Address) -> tuple[bool, ...]:
    """A sort key, worst doubt first. A VPN has no hardware address, and a .1 is often a virtual network."""
    hardware = hardware.lower().replace("-", ":")
    virtual = bool(VIRTUAL_NAME.search(name)) or hardware.startswith(VIRTUAL_HARDWARE) or not hardware
    return virtual, not ip.is_private, ip.packed[3] == 1, not WIRELESS_NAME.match(name), ip.packed[0] != 192
