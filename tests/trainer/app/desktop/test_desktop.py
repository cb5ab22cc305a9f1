"""Who gets the first run, the launcher and Quit, through a real gateway."""

from contextlib import asynccontextmanager

import aiohttp
import pytest

from profiles.settings import Settings
from tests.rigs.desktop import ScratchDesktop, command_in
from tests.rigs.network import STATION_ADDRESS, private_network
from tests.rigs.station import HeldBike
from tests.rigs.waiting import until
from trainer.app.config import pairing
from trainer.app.daemon.signals import StopRequest
from trainer.app.desktop.desktop import FIRST_RUN, StationDesktop
from trainer.app.desktop.page_note import PageNote
from trainer.bus.broker import embedded_broker
from trainer.history.records import requests
from trainer.history.records.client import RecordsClient
from trainer.web.auth.tokens import new_token
from trainer.web.gateway import web_gateway

PAGE = "http://127.0.0.1:8123/"
CHANGES = [("PUT", "launcher"), ("DELETE", "launcher"), ("POST", "checks"), ("POST", "quit")]


class Computer(ScratchDesktop):
    def start(self, **settings):
        chosen = Settings(**{"data_dir": self.home / "data", "open": True} | settings)
        self.records, self.stop = RecordsClient(chosen), StopRequest()
        self.desktop = StationDesktop(chosen, PageNote(chosen), [], HeldBike(), self.records, self.stop)

    def join(self, **joining):
        return self.records.ask(requests.Join(joining=requests.Joining(**joining)), requests.RiderResponse)

    @asynccontextmanager
    async def serving(self, token=None):
        async with (
            embedded_broker(0) as broker,
            web_gateway(broker, "home", 0, token, desktop=self.desktop) as url,
        ):
            yield url

    def is_untouched(self):
        return not self.stop.has_come and not list(self.home.rglob("*.desktop"))


@pytest.fixture
def computer(tmp_path, monkeypatch):
    computer = Computer(tmp_path)
    for key, value in computer.env.items():
        monkeypatch.setenv(key, value)
    computer.start()
    return computer


async def ask(method, url, body=None, **headers):
    async with aiohttp.request(method, url, json=body or {}, headers=headers) as answer:
        return answer.status, await answer.json() if answer.content_type.endswith("json") else None


async def changes_answered(url, **headers):
    return {(await ask(method, f"{url}desktop/{path}", **headers))[0] for method, path in CHANGES}


@pytest.mark.parametrize("who", ["new", "a rider", "a bike", "named", "demo", "gym"])
async def test_only_someone_new_is_taken_to_the_first_run(computer, who, monkeypatch):
    opened = []
    monkeypatch.setattr("trainer.app.desktop.desktop.open_page", opened.append)
    computer.start(**{"named": {"rider": "Sam"}, "demo": {"simulate": True}}.get(who, {}))
    if who == "a rider":
        computer.join(name="Sam", pin="2468", private=True)
    elif who == "a bike":
        pairing.remember(computer.home / "data", "home", "F2:00:00:00:00:01", "Bike")
    elif who == "gym":
        computer.records.backend = computer.records.kiosk
    await computer.desktop.on_serving(PAGE)
    assert await until(lambda: opened) == [PAGE + (FIRST_RUN if who == "new" else "")]


@pytest.mark.parametrize(("pin", "named"), [(None, ["--rider=Sam"]), ("2468", [])])
async def test_a_launcher_starts_as_its_rider_unless_they_have_a_pin(computer, pin, named):
    computer.records.pass_to(computer.join(name="Sam", pin=pin))
    async with computer.serving() as url:
        assert (await ask("PUT", f"{url}desktop/launcher", {"mode": "--lan"}))[0] == 400
        assert computer.is_untouched()
        _, state = await ask("PUT", f"{url}desktop/launcher", {"mode": "outrider"})
    assert state["launcher"]["is_added"]
    assert command_in(next(computer.home.glob("Desktop/*")))[4:] == ["--mode=outrider", *named]


async def test_a_gyms_own_screen_is_offered_nothing(computer):
    computer.records.backend = computer.records.kiosk
    async with computer.serving() as url:
        assert await ask("GET", f"{url}desktop") == (200, None)
        assert await changes_answered(url) == {403}
    assert computer.is_untouched()


async def test_a_phone_with_the_right_code_and_another_sites_page_are_refused(computer):
    token = new_token()
    with private_network(STATION_ADDRESS):
        async with computer.serving(token) as url:
            as_a_phone = url.replace("127.0.0.1", STATION_ADDRESS)
            assert (await ask("POST", f"{as_a_phone}join", Authorization=f"Bearer {token}"))[0] == 204
            assert await changes_answered(as_a_phone, Authorization=f"Bearer {token}") == {403}
            assert await changes_answered(url, Origin="https://example.com") == {403}
    assert computer.is_untouched()


async def test_a_finding_is_in_plain_words_and_keeps_the_doctors_own(computer):
    radio, folder = await computer.desktop.findings()  # The tests have no system bus.
    assert (radio.ok, radio.text, folder.ok) == (False, "Bluetooth is not working.", True)
    assert "`" not in radio.fix
    assert "sudo systemctl" in radio.detail
