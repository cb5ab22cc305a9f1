"""`trainer kiosk` as a service, before its broker is up."""

import asyncio
import signal
import socket
import ssl
from urllib.parse import urlsplit

import psutil
import pytest

from tests.rigs.kiosk import running_kiosk
from tests.rigs.mosquitto import gym_broker
from tests.rigs.network import STATION_ADDRESS, device, private_network
from trainer.app.cli import main
from trainer.bus.topics import KIOSK

pytestmark = pytest.mark.slow


async def test_it_serves_https_on_loopback_tells_systemd_and_loads_no_engine(tmp_path):
    with (
        private_network(STATION_ADDRESS),
        gym_broker() as broker,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager,
    ):
        broker.stop()
        manager.bind(str(tmp_path / "notify"))
        manager.setblocking(False)
        env = broker.environment(KIOSK) | {
            "NOTIFY_SOCKET": manager.getsockname(),
            "WATCHDOG_USEC": "400000",
            "TRAINER_TLS_CERT": str(broker.authority.with_name("broker.crt")),
            "TRAINER_TLS_KEY": str(broker.authority.with_name("broker.key")),
        }

        async def told():
            return await asyncio.wait_for(asyncio.get_running_loop().sock_recv(manager, 1024), 60)

        async with (
            running_kiosk(broker.url, tmp_path, env=env) as kiosk,
            device(ssl=ssl.create_default_context(cafile=broker.authority)) as client,
        ):
            assert (await told()).startswith(b"READY=1")
            assert [await told(), await told()] == [b"WATCHDOG=1"] * 2
            url = await kiosk.address("Page")
            assert url.startswith("https://127.0.0.1:")
            assert (await client.get(f"{url}health")).status == 503
            with pytest.raises(ConnectionRefusedError):
                await asyncio.open_connection(STATION_ADDRESS, urlsplit(url).port)
            loaded = [each.path for each in psutil.Process(kiosk.process.pid).memory_maps()]
            assert any("pydantic_core" in path for path in loaded)
            assert not any("numba" in path for path in loaded)
            assert await kiosk.stop(signal.SIGTERM) == 0
            assert "No MQTT broker answers" in kiosk.err


def test_it_asks_for_a_broker(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["kiosk", "--data-dir", str(tmp_path)])
    assert "give --broker" in capsys.readouterr().err
