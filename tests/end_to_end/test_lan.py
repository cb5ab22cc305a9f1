"""`trainer run --lan`, in a network namespace of the test's own."""

import asyncio
import signal
from urllib.parse import urlsplit

import aiohttp
import pytest

from tests.rigs.daemon import running_daemon
from tests.rigs.network import STATION_ADDRESS, private_network

pytestmark = [pytest.mark.engine, pytest.mark.slow]


async def test_the_page_faces_the_network_but_the_broker_does_not_and_no_line_holds_the_token():
    with private_network(STATION_ADDRESS):
        async with (
            running_daemon("--lan", "--bike", "none", "--headset", "none") as daemon,
            aiohttp.ClientSession() as http,
        ):
            page, phone, broker = [await daemon.address(name) for name in ("Page", "Phone", "MQTT")]
            [invitation] = (await (await http.get(f"{page}invitations")).json())["invitations"]
            address, token = invitation["link"].split("#join=")
            assert (address, urlsplit(phone).hostname) == (phone, STATION_ADDRESS)
            joined = await http.post(f"{phone}join", headers={"Authorization": f"Bearer {token}"})
            assert joined.status == 204
            with pytest.raises(ConnectionRefusedError):
                await asyncio.open_connection(STATION_ADDRESS, urlsplit(broker).port)
            assert await daemon.stop(signal.SIGINT) == 0
            assert token not in daemon.out + daemon.err
