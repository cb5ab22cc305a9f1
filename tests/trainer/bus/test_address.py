import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.bus.address import BrokerAddress, parse_broker_url
from trainer.errors import UserError


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("mqtt://gym", BrokerAddress("gym", 1883)),
        (" MQTTS://Gym.local/\n", BrokerAddress("gym.local", 8883, tls=True)),
        ("mqtt://[::1]:1900", BrokerAddress("::1", 1900)),
        ("mqtt://bike@gym", BrokerAddress("gym", 1883, user="bike")),
        ("mqtt://bike:a%2Fb@c:d@gym:2", BrokerAddress("gym", 2, user="bike", password="a/b@c:d")),
    ],
)
def test_urls_are_read(url, address):
    assert parse_broker_url(url) == address


def test_an_address_never_shows_its_login():
    address = parse_broker_url("mqtts://bike:hunter2@[::1]")
    assert str(address) == "mqtts://[::1]:8883"
    assert "hunter2" not in repr(address)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("", "does not start with"),
        ("bike:hunter2@gym:1883", "does not start with"),
        ("http://bike:hunter2@gym", "does not start with"),
        ("mqtt://bike:hunter2@", "no valid host"),
        ("mqtt://bike:hunter2@my gym", "no valid host"),
        ("mqtt://gym..local", "no valid host"),
        ("mqtt://bike:hunter2@[gym", "host that cannot be read"),
        ("mqtt://bike:hunter2", "port"),
        ("mqtt://gym:0", "port"),
        ("mqtt://gym:65536", "port"),
        ("mqtt://bike:hunter2/x@gym", "%2F"),
        ("mqtt://:hunter2@gym", "no user"),
    ],
)
def test_a_malformed_url_is_explained_without_its_password(url, cause):
    with pytest.raises(UserError, match=f"{cause}.*--broker") as error:
        parse_broker_url(url)
    assert "hunter2" not in str(error.value)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(alphabet="ab1:@/[]%.# é\0\udc80", max_size=14))
def test_any_text_gives_an_address_or_one_line(rest):
    try:
        shown = str(parse_broker_url(f"mqtt://{rest}"))
    except UserError as error:
        shown = str(error)
    assert shown.isprintable()
