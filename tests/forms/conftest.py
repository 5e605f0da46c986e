import pytest

from tests.forms.relay import Relay


@pytest.fixture
def relay(server):
    relay = Relay(server)
    yield relay
    relay.close()
