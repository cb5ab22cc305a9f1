"""The station, the kiosk and the staff's command, each whole, with stand-ins only for what is outside them.

Sockets are files in the run's folder, so nothing reaches a network. Left out are TLS, the bike's radio,
the cost of a PIN's hash, and the process in which uploads are read: its jobs run on a thread.
"""

import asyncio
import hashlib
import importlib
import os
import socket
from ipaddress import IPv4Address

from typer.testing import CliRunner

from devices.bike.interface import BikeReading
from devices.status import DeviceState, DeviceStatus
from profiles.settings import Settings
from tests.stress.privacy.browser import PORT, SERVER
from tests.stress.virtual.broker import LocalSocket
from trainer.app.cli import rider
from trainer.app.daemon import kiosk, main, servers
from trainer.app.engine_compile import load_engine
from trainer.errors import UserError
from trainer.review.worker import Worker
from trainer.web import server
from trainer.web.auth import join_links
from trainer.web.auth.addresses import LanAddress

PEDALLED = "pedalled"
WITH_A_BOT = "bike-1"  # who plays well enough to be rated
_LOADED_LATE = ("history.database.delete", "history.database.profile_file", "app.cli.history_tables")


def load():
    """Once, so that no child has to."""
    load_engine()
    for name in _LOADED_LATE:
        importlib.import_module(f"trainer.{name}")


def run_station(name, folder, ledger):
    main.choose_bike = lambda _: _Bike(ledger)
    Worker._run = lambda _, job: asyncio.to_thread(job)
    headset = "sim" if name == WITH_A_BOT else "none"
    main.run_daemon(_settings(name, folder, station=name, bike="sim", headset=headset))


def run_kiosk(name, folder, _):
    kiosk.run_kiosk(_settings(name, folder))


def run_rider_command(words, typed, data_dir, _):
    _cheapen_pins()
    done = CliRunner().invoke(rider.app, [*words, "--data-dir", str(data_dir)], input=typed)
    if isinstance(done.exception, UserError):
        return 2
    if done.exception:
        raise done.exception
    return 0


def _settings(name, folder, **settings):
    _cheapen_pins()
    for variable in [each for each in os.environ if each.startswith(("TRAINER_", "NOTIFY_", "JOURNAL_"))]:
        del os.environ[variable]
    os.environ.update(TRAINER_BROKER_USER=name, FOOTBALL_TRAINER_MDNS="off")
    socket.create_connection = lambda *_, **__: _dial(folder / "broker")
    server.listen = lambda *_: _listen(folder / f"{name}.page")
    servers.choose_certificate = kiosk.choose_certificate = lambda _: None
    join_links.lan_addresses = lambda: [LanAddress("wifi", IPv4Address(SERVER))]
    return Settings(data_dir=folder / name, broker="mqtt://127.0.0.1:1", http_port=0, lan=True, **settings)


def _cheapen_pins():
    scrypt = hashlib.scrypt
    hashlib.scrypt = lambda pin, **options: scrypt(pin, **options | {"n": 2})


class _Bike:
    status = DeviceStatus(DeviceState.CONNECTED, "Held bike")

    def __init__(self, ledger):
        self._ledger = ledger

    def reading(self, now_s):
        return BikeReading(140, 85, 131) if self._ledger.has(PEDALLED) else BikeReading(0, 0, 95)

    def ask(self, load, now_s):
        pass

    async def run(self, on_reading):
        await asyncio.Event().wait()


class _Listener(LocalSocket):
    def accept(self):
        """A phone's socket has a name, and the own screen's has none."""
        connection, name = socket.socket.accept(self)
        accepted = (_FromAPhone if name else LocalSocket)(fileno=connection.detach())
        return accepted, accepted.getpeername()


class _FromAPhone(LocalSocket):
    def getsockname(self):
        return SERVER, PORT

    def getpeername(self):
        return "192.0.2.99", PORT


def _listen(path):
    path.unlink(missing_ok=True)
    listener = _Listener(socket.AF_UNIX)
    listener.bind(str(path))
    listener.listen()
    return listener


def _dial(path):
    end = LocalSocket(socket.AF_UNIX)
    try:
        end.connect(str(path))
    except OSError:
        end.close()
        raise ConnectionRefusedError(111, "Connection refused") from None
    return end
