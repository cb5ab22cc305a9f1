import sys
from pathlib import Path

import pytest

from devices.status import DeviceState
from tests.rigs.mosquitto import gym_broker
from tests.rigs.waiting import until
from trainer.bus import connection
from trainer.bus.client import Bus
from trainer.bus.login import CA_FILE, PASSWORD, PASSWORD_FILE, USER, broker_login
from trainer.errors import UserError


@pytest.fixture(autouse=True)
def no_login_from_outside(monkeypatch):
    for name in (USER, PASSWORD):
        monkeypatch.delenv(name, raising=False)


def login(url="mqtt://gym", **files):
    address = broker_login(url, "one", **files)
    assert "hunter2" not in f"{address} {address!r}"
    return address.user, address.password


def test_a_station_logs_in_under_its_own_name_unless_told_otherwise(monkeypatch):
    assert login() == (None, None)
    monkeypatch.setenv(PASSWORD, "hunter2")
    assert login() == ("one", "hunter2")
    monkeypatch.setenv(USER, "home")
    assert login() == ("home", "hunter2")
    assert login("mqtt://bike:other@gym") == ("bike", "other")


def test_a_password_file_may_end_in_a_newline(tmp_path, monkeypatch, caplog):
    (file := tmp_path / "password").write_bytes(b"hunter2 \r\n  \r\n")
    assert login(password_file=file) == ("one", "hunter2 ")
    assert "ends with a space" in caplog.text
    monkeypatch.setenv(PASSWORD, "hunter2")
    with pytest.raises(UserError, match="Keep one"):
        login(password_file=file)


@pytest.mark.parametrize("content", [None, b"", b"hunter2\nmore", b"hunter2\xff", b"hunter2" * 999])
def test_a_bad_password_file_is_refused_without_quoting_it(tmp_path, content):
    file = tmp_path / "hunter2"
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(UserError, match=PASSWORD_FILE) as error:
        login(password_file=file)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    ("url", "file", "cause"),
    [
        ("mqtt://gym", __file__, "not encrypted"),
        ("mqtts://gym", __file__, "holds no certificate"),
        ("mqtts://gym", f"{__file__}.absent", "No such file"),
    ],
)
def test_an_authority_that_cannot_be_used_is_refused(url, file, cause):
    with pytest.raises(UserError, match=cause):
        login(url, ca_file=Path(file))


def test_a_password_on_the_command_line_works_but_warns(monkeypatch, caplog):
    url = "mqtt://bike:hunter2@gym"
    assert login(url) == ("bike", "hunter2")
    assert caplog.text == ""
    monkeypatch.setattr(sys, "argv", ["trainer", "run", f"--broker={url}"])
    assert login(url) == ("bike", "hunter2")
    assert PASSWORD_FILE in caplog.text
    assert "hunter2" not in caplog.text


async def test_the_shipped_broker_takes_a_password_over_tls_from_a_private_authority(monkeypatch):
    async def status(url, **files):
        async with Bus(broker_login(url, "one", **files), "one", is_station=True) as bus:
            await until(lambda: bus.status.state is not DeviceState.SEARCHING)
            return bus.status

    with gym_broker("one") as broker:
        monkeypatch.setenv(PASSWORD, broker.passwords["one"])
        assert (await status(broker.tls_url, ca_file=broker.authority)).state is DeviceState.CONNECTED
        assert CA_FILE in (await status(broker.tls_url)).fix
        misnamed = await status(f"mqtts://localhost:{broker.tls_port}", ca_file=broker.authority)
        assert "Hostname mismatch" in misnamed.problem


async def test_a_station_with_another_stations_login_is_told_that_it_is_not_heard(monkeypatch):
    monkeypatch.setattr(connection, "ECHO_LIMIT_S", 0.1)
    with gym_broker("one", "two") as broker:
        async with (
            Bus(broker.address("one"), "one", is_station=True) as right,
            Bus(broker.address("one"), "two", is_station=True) as wrong,
        ):
            await until(lambda: "Log in as the user two" in (wrong.status.fix or ""))
            await until(lambda: right.status.state is DeviceState.CONNECTED)
