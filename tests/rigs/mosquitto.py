"""A real Mosquitto on a free loopback port."""

import contextlib
import getpass
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from tests.rigs.programs import require


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Mosquitto:
    def __init__(self, folder, settings):
        self.port = free_port()
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self._config = folder / "mosquitto.conf"
        common = [f"user {getpass.getuser()}", "set_tcp_nodelay true", f"listener {self.port} 127.0.0.1"]
        self._config.write_text("\n".join([*common, *settings, ""]))
        self._log = folder / "mosquitto.log"
        self.process = None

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


@contextlib.contextmanager
def mosquitto(settings=("allow_anonymous true",)):
    with tempfile.TemporaryDirectory() as folder:
        rig = Mosquitto(Path(folder), settings)
        try:
            rig.start()
            yield rig
        finally:
            rig.stop()
