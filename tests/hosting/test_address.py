import ipaddress

import pytest

from lwn_tui.hosting.address import Address, best_address

ADAPTERS = [("lo", "127.0.0.1"), ("lo", "::1"), ("en0", "fe80::1"), ("en0", "fd00::7"), ("en0", "10.0.0.7")]


@pytest.mark.parametrize("virtual", [("docker0", "172.17.0.1"), ("bridge100", "192.168.64.1")])
def test_the_join_line_prefers_the_real_network(virtual):
    assert best_address([virtual, *ADAPTERS]) == "10.0.0.7"


def test_listening_on_ipv6_gives_an_ipv6_address():
    assert best_address(ADAPTERS, version=6) == "fd00::7"
    assert ipaddress.ip_address(Address("::").host).version == 6
