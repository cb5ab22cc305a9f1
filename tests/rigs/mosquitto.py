"""A real Mosquitto on a free loopback port: open to all, or set up as a gym's."""

import contextlib
import getpass
import secrets
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from tests.rigs.programs import require
from trainer.bus.address import BrokerAddress
from trainer.bus.topics import KIOSK

SHIPPED = Path(__file__).parents[2] / "systemd"
DISPLAY = "_display"
HOME_ASSISTANT = "_homeassistant"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Mosquitto:
    def __init__(self, folder, settings):
        self.port = free_port()
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self._config = folder / "mosquitto.conf"
        self._configure(["set_tcp_nodelay true", f"listener {self.port} 127.0.0.1", *settings])
        self._log = folder / "mosquitto.log"
        self.process = None

    def _configure(self, lines):
        self._config.write_text("\n".join([f"user {getpass.getuser()}", *lines, ""]))

    def start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [require("mosquitto"), "-c", self._config], stdout=log, stderr=log
            )
        deadline = time.monotonic() + 20
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.01)
        raise RuntimeError(f"Mosquitto did not start: {self._log.read_text()}")

    def stop(self):
        """As a power cut would: retained messages are forgotten. `start` brings it back on the same port."""
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def restart(self):
        self.stop()
        self.start()


class GymBroker(Mosquitto):
    """The shipped configuration and ACL, with only the folder and the ports changed."""

    def __init__(self, folder, stations):
        super().__init__(folder, ())
        while (port := free_port()) == self.port:
            pass
        self.tls_port = port
        self.tls_url = f"mqtts://127.0.0.1:{port}"
        self.authority = _certify(folder)
        self.passwords = {user: secrets.token_hex(16) for user in (*stations, KIOSK, DISPLAY, HOME_ASSISTANT)}
        accounts = folder / "passwords"
        accounts.touch(0o600)
        accounts.write_text("".join(f"{user}:{password}\n" for user, password in self.passwords.items()))
        subprocess.run([require("mosquitto_passwd"), "-U", accounts], check=True, capture_output=True)
        (folder / "acl").touch(0o600)
        (folder / "acl").write_text((SHIPPED / "mosquitto.acl").read_text())
        shipped = (SHIPPED / "mosquitto.conf").read_text()
        for theirs, ours in {
            "/etc/mosquitto/football-trainer": str(folder),
            "\nlistener 1883 127.0.0.1\n": f"\nlistener {self.port} 127.0.0.1\n",
            "\nlistener 8883\n": f"\nlistener {self.tls_port} 127.0.0.1\n",
        }.items():
            assert theirs in shipped
            shipped = shipped.replace(theirs, ours)
        self._configure([shipped])

    def address(self, user):
        return BrokerAddress("127.0.0.1", self.port, user=user, password=self.passwords[user])

    def environment(self, user):
        """For a daemon with this station name, or a kiosk, that is given `url`."""
        return {"TRAINER_BROKER_PASSWORD": self.passwords[user]}


def _certify(folder):
    """Makes a private authority and the broker's certificate, and returns the authority's."""
    new_key = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    for request in (
        "-subj /CN=gym -addext keyUsage=keyCertSign -keyout ca.key -out ca.crt",
        "-subj /CN=broker -CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE"
        " -addext subjectAltName=IP:127.0.0.1 -keyout broker.key -out broker.crt",
    ):
        command = [require("openssl"), *new_key.split(), *request.split()]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "ca.crt"


def mosquitto(settings=("allow_anonymous true",)):
    return _running(Mosquitto, settings)


def gym_broker(*stations):
    return _running(GymBroker, stations)


@contextlib.contextmanager
def _running(kind, given):
    with tempfile.TemporaryDirectory() as folder:
        rig = kind(Path(folder), given)
        try:
            rig.start()
            yield rig
        finally:
            rig.stop()
