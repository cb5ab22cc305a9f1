"""How the pages keep their link, in Chromium on another address and over HTTPS."""

import asyncio
import contextlib
import time
from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from tests.rigs.browser import PHONE, REFUSING_SOCKETS, chromium, new_page
from tests.rigs.bus import telemetry
from tests.rigs.kiosk import session
from tests.rigs.mosquitto import mosquitto
from tests.rigs.network import STATION_ADDRESS, private_network
from tests.rigs.waiting import until
from trainer.bus.address import parse_broker_url
from trainer.bus.client import Bus
from trainer.bus.fleet import FleetBus
from trainer.bus.topics import COMMAND, SESSION, TELEMETRY
from trainer.history.records.server import RecordsServer
from trainer.web.auth.self_signed import SelfSigned
from trainer.web.auth.tokens import STAFF_LIFE, TokenStore
from trainer.web.gateway import web_gateway
from trainer.web.kiosk.gateway import kiosk_gateway
from trainer.web.kiosk.kiosk import Kiosk
from trainer.web.kiosk.request_queue import RequestQueue
from trainer.web.kiosk.token_watch import following_tokens
from trainer.web.kiosk.tokens import new_tokens

pytestmark = pytest.mark.slow

REFUSALS = (
    "window.WebSocket = function () { throw new DOMException('', 'SecurityError'); };",
    "window.WebSocket = class { static OPEN = 1; close() {} };",  # it never opens, and never fails
    """window.WebSocket = class {
        constructor() { setTimeout(() => { this.onopen(); this.onclose(); }); }
        close() {}
    };""",
)


def from_afar(own):
    return own.replace("http://127.0.0.1", f"https://{STATION_ADDRESS}")


@contextlib.asynccontextmanager
async def repeating(act):
    async def repeat():
        while True:
            act()
            await asyncio.sleep(0.1)

    task = asyncio.create_task(repeat())
    try:
        yield
    finally:
        task.cancel()


async def test_however_the_socket_is_refused_a_phone_gets_through_and_hears_of_a_missing_broker(tmp_path):
    with private_network(STATION_ADDRESS), mosquitto() as broker:
        address = parse_broker_url(broker.url)
        async with (
            Bus(address, "one", is_station=True) as station,
            repeating(
                lambda: (station.publish(SESSION, session()), station.publish(TELEMETRY, telemetry(90)))
            ),
            web_gateway(address, "one", 0, "token", certificate=SelfSigned(tmp_path)) as own,
            chromium() as browser,
        ):
            for refusal in REFUSALS:
                phone, errors = await new_page(browser, webgl=False, **PHONE)
                await phone.add_init_script(refusal)
                await phone.goto(f"{from_afar(own)}#join=token")
                await expect(phone.get_by_role("button", name="Pause")).to_be_enabled()
                assert errors == []
            broker.process.terminate()  # on its way out, it sends the station's will
            broker.process.wait()
            await expect(phone.get_by_role("alert").last).to_contain_text(
                "This bike is on, but has lost its link"
            )
            assert "power" not in " ".join(await phone.get_by_role("alert").all_inner_texts())
            broker.start()
            await expect(phone.get_by_role("button", name="Pause")).to_be_enabled()


async def test_with_no_socket_the_wall_outlasts_its_cookie_and_the_staffs_page_expires(tmp_path):
    clock, keys, commands = [datetime.now(UTC)], TokenStore({}), []
    tokens = new_tokens(clock[0])
    with private_network(STATION_ADDRESS), mosquitto() as broker:
        fleet, station = FleetBus(address := parse_broker_url(broker.url)), Bus(address, "a", is_station=True)
        kiosk = Kiosk(fleet, RequestQueue(RecordsServer(tmp_path), lambda *_: None))
        station.subscribe(COMMAND, commands.append)

        def serving(port):
            return kiosk_gateway(kiosk, keys, port, lan=True, certificate=SelfSigned(tmp_path))

        async with (
            fleet,
            station,
            repeating(lambda: (station.publish(SESSION, session()), kiosk.refresh(time.monotonic()))),
            following_tokens(keys, tokens, tmp_path, lambda: clock[0]),
            chromium() as browser,
        ):
            (wall, _), (staff, _) = await new_page(browser), await new_page(browser)
            async with serving(0) as own:
                for page, token in ((wall, tokens.wall), (staff, tokens.staff)):
                    await page.add_init_script(REFUSING_SOCKETS)
                    await page.goto(f"{from_afar(own)}#join={token}")
                    await expect(page.get_by_role("article")).to_contain_text("Ada")
                await staff.get_by_role("button", name="Pause").click()
                await until(lambda: commands, "the order")
                assert tokens.staff not in await staff.evaluate("JSON.stringify(localStorage)")
                clock[0] += STAFF_LIFE
                await expect(staff.get_by_role("alert")).to_contain_text("out of date")
                await expect(staff.get_by_role("article")).to_have_count(0)
                await wall.context.clear_cookies()
            await expect(wall.get_by_role("alert")).to_contain_text("not answering")
            async with serving(urlsplit(own).port):
                await expect(wall.get_by_role("article")).to_contain_text("Ada")
                await wall.context.clear_cookies()
                await wall.reload()
                await expect(wall.get_by_role("article")).to_contain_text("Ada")
