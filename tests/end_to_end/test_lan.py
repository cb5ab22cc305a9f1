"""`trainer run --lan`, in a network namespace of the test's own."""

import asyncio
import contextlib
import signal
from urllib.parse import urlsplit

import pytest

from tests.rigs.daemon import running_daemon
from tests.rigs.network import STATION_ADDRESS, device, private_network, trusting

pytestmark = [pytest.mark.engine, pytest.mark.slow]


async def test_the_page_faces_the_network_but_the_broker_does_not_and_no_line_holds_the_token(tmp_path):
    with private_network(STATION_ADDRESS):
        options = "--lan", "--bike", "none", "--headset", "none", "--data-dir", tmp_path
        async with running_daemon(*options) as daemon, contextlib.AsyncExitStack() as stack:
            page, phone, broker = [await daemon.address(name) for name in ("Page", "Phone", "MQTT")]
            http = await stack.enter_async_context(device(ssl=trusting(tmp_path)))
            assert (urlsplit(page).scheme, urlsplit(phone).scheme) == ("http", "https")
            [invitation] = (await (await http.get(f"{page}invitations")).json())["invitations"]
            address, token = invitation["link"].split("#join=")
            assert (address, urlsplit(phone).hostname) == (phone, STATION_ADDRESS)
            joined = await http.post(f"{phone}join", headers={"Authorization": f"Bearer {token}"})
            assert joined.status == 204
            with pytest.raises(ConnectionRefusedError):
                await asyncio.open_connection(STATION_ADDRESS, urlsplit(broker).port)
            assert await daemon.stop(signal.SIGINT) == 0
            assert token not in daemon.out + daemon.err
