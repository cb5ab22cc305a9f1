"""SeaweedFS on loopback: a real S3 server, which checks signatures and conditions."""

import contextlib
import json
import subprocess
import tempfile
import time
from pathlib import Path

from tests.rigs.mosquitto import free_port
from tests.rigs.programs import require
from trainer.review.library.accounts import Account

KEY_ID, SECRET = "rider-key-id", "rider-secret-51c0e7"
SERVICES = ("master", "volume", "filer", "s3")


class S3Server:
    def __init__(self, folder):
        self._folder, self._process = folder, None
        self._ports = {f"{name}.port{kind}": free_port() for name in SERVICES for kind in ("", ".grpc")}
        self.endpoint = f"http://127.0.0.1:{self._ports['s3.port']}"
        keys = [{"accessKey": KEY_ID, "secretKey": SECRET}]
        rider = {"name": "rider", "credentials": keys, "actions": ["Read", "Write", "List"]}
        (folder / "keys.json").write_text(json.dumps({"identities": [rider]}))

    def start(self):
        options = {
            "dir": self._folder,
            **dict.fromkeys(("ip", "ip.bind"), "127.0.0.1"),
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 16,
            "volume.max": 60,
            "s3": "true",
            "s3.config": self._folder / "keys.json",
            "s3.port.iceberg": 0,
            **{f"{name}.localSocket": self._folder / f"{name}.sock" for name in ("filer", "s3")},
        }
        command = [require("weed"), "server", *(f"-{k}={v}" for k, v in (options | self._ports).items())]
        with (self._folder / "log").open("a") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, cwd=self._folder)

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()

    def new_account(self, bucket):
        """Once the server takes writes to that bucket."""
        from trainer.review.account.bucket import Bucket, BucketError

        account = Account(endpoint=self.endpoint, bucket=bucket, region="auto", key_id=KEY_ID, secret=SECRET)
        shell = [
            require("weed"),
            "shell",
            f"-master=127.0.0.1:{self._ports['master.port']}.{self._ports['master.port.grpc']}",
        ]
        deadline_s = time.monotonic() + 120
        while self._process.poll() is None and time.monotonic() < deadline_s:
            with contextlib.suppress(BucketError, subprocess.TimeoutExpired):
                order = f"s3.bucket.create -name {bucket}\n".encode()
                subprocess.run(shell, input=order, capture_output=True, timeout=20, cwd=self._folder)
                Bucket(account).check()
                return account
            time.sleep(0.5)
        raise RuntimeError(f"SeaweedFS did not start: {(self._folder / 'log').read_text()[-2000:]}")


@contextlib.contextmanager
def s3_server():
    with tempfile.TemporaryDirectory() as folder:
        server = S3Server(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()
