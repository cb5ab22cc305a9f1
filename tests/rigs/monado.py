"""A real OpenXR runtime: Monado, with its `remote` driver playing a scripted headset.

Run tests that use it through `.ci/with-programs`.
"""

import json
import math
import os
import re
import signal
import socket
import struct
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from devices.headset import poses
from devices.headset.interface import Buzz, Hand, Pose, Ray
from tests.rigs.programs import require

MANIFEST = "/usr/share/openxr/1/openxr_monado.json"
START_LIMIT_S = 30
HEAD_HEIGHT_M = 1.6
HAND_AT_M = (0.4, 0.2, 0.4)  # ahead of, beside and below the head

# The remote driver's packet and the numbers of the hands' paths, as Monado 25.0 has them.
HEAD = struct.Struct("<8s 96x 4f 3f 4x")
CONTROLLER = struct.Struct("<4f 3f 3f 3f 20x 2f 4x 2f 12x x? ?x ?x ?x 2x ?x 4x")
PACKET_BYTES = HEAD.size + 2 * CONTROLLER.size
HANDS = {1: Hand.LEFT, 2: Hand.RIGHT}

HAPTIC_CALL = re.compile(
    r"XrResult xrApplyHapticFeedback\n.*?subactionPath = (\w+)\n.*?duration = (\d+)\n.*?amplitude = (\S+)\n",
    re.DOTALL,
)


class Monado:
    def __init__(self, folder):
        self._folder = folder
        self._program = require("monado-service")
        self._process = None
        self._remote = None
        self.env = {
            "XDG_RUNTIME_DIR": str(folder),
            "XR_RUNTIME_JSON": MANIFEST,
            "XR_ENABLE_API_LAYERS": "XR_APILAYER_LUNARG_core_validation:XR_APILAYER_LUNARG_api_dump",
            "XR_API_DUMP_EXPORT_TYPE": "text",
            "XR_API_DUMP_FILE_NAME": str(folder / "calls.txt"),
            "XR_CORE_VALIDATION_EXPORT_TYPE": "text",
            "XR_CORE_VALIDATION_FILE_NAME": str(folder / "validation.txt"),
        }

    def send(self, state, asleep=()):
        """Hold this state. Where the head points when a session gets focus becomes its forward.

        A controller's grip and aim are one here. With neither, it points straight ahead from HAND_AT_M.
        Hands that are `asleep` are lost.
        """
        left = _controller(state.left, -1, Hand.LEFT not in asleep)
        right = _controller(state.right, 1, Hand.RIGHT not in asleep)
        self._remote.sendall(HEAD.pack(b"mndrmt3", *_placed(state.head)) + left + right)

    def buzzes(self):
        """Every buzz so far: values from the calls into the runtime, arrival from the service's own log."""
        arrived = self._read("service.log").count("device_set_output")
        return [
            Buzz(HANDS[int(path, 0)], round(float(amplitude), 4), int(nanoseconds) / 1e9)
            for path, nanoseconds, amplitude in HAPTIC_CALL.findall(self._read("calls.txt"))[:arrived]
        ]

    def validation_errors(self):
        return [line for line in self._read("validation.txt").splitlines() if "VALID_ERROR" in line]

    def start(self):
        port = _free_port()
        config = self._folder / "monado" / "config_v0.json"
        config.parent.mkdir(exist_ok=True)
        config.write_text(
            json.dumps({"active": "remote", "remote": {"version": 0, "port": port, "view_count": 2}})
        )
        env = os.environ | {
            "XDG_RUNTIME_DIR": str(self._folder),
            "XDG_CONFIG_HOME": str(self._folder),
            "P_OVERRIDE_ACTIVE_CONFIG": "remote",
            "XRT_COMPOSITOR_NULL": "1",
            "XRT_NO_STDIN": "1",
            "IPC_LOG": "trace",
        }
        with (self._folder / "service.log").open("a") as log:
            self._process = subprocess.Popen(
                [self._program], env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        self._remote = self._connect(port)
        with self._remote.makefile("rb") as greeting:
            defaults = greeting.read(2 * PACKET_BYTES)
        assert HEAD.unpack_from(defaults)[6] == pytest.approx(HEAD_HEIGHT_M), "this Monado has another packet"

    def kill(self):
        if self._process:
            self._process.kill()
            self._process.wait()
        if self._remote:
            self._remote.close()
        (self._folder / "monado_comp_ipc").unlink(missing_ok=True)

    @contextmanager
    def frozen(self):
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def _connect(self, port):
        deadline = time.monotonic() + START_LIMIT_S
        while self._process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.02)
            if (self._folder / "monado_comp_ipc").exists():
                try:
                    remote = socket.create_connection(("127.0.0.1", port), timeout=START_LIMIT_S)
                except ConnectionRefusedError:
                    continue
                remote.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                return remote
        raise RuntimeError(f"Monado did not start:\n{self._read('service.log')[-2000:]}")

    def _read(self, name):
        path = self._folder / name
        return path.read_text(errors="replace") if path.exists() else ""


@contextmanager
def monado():
    """A running Monado. Add its `env` to the environment of whatever opens the headset."""
    # Not pytest's tmp_path, which can be too long for a socket's name.
    # After a failure a headset process may still be writing here, which must not hide the failure.
    with tempfile.TemporaryDirectory(prefix="monado-", ignore_cleanup_errors=True) as folder:
        rig = Monado(Path(folder))
        _require_no_network()
        try:
            rig.start()
            yield rig
        finally:
            rig.kill()


def _require_no_network():
    if Path("/proc/net/route").read_text().splitlines()[1:]:
        reason = "Monado's remote driver listens on every interface, so it needs .ci/with-programs"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def _to_openxr(x, y, z):
    return -y, z, -x


def _placed(pose):
    halves = [math.radians(angle) / 2 for angle in (pose.yaw_deg, pose.pitch_deg, pose.roll_deg)]
    (cy, cp, cr), (sy, sp, sr) = map(math.cos, halves), map(math.sin, halves)
    axis = cy * cp * sr + sy * sp * cr, sy * cp * sr - cy * sp * cr, sy * cp * cr + cy * sp * sr
    x, y, z = pose.position
    return *_to_openxr(*axis), cy * cp * cr - sy * sp * sr, *_to_openxr(x, y, HEAD_HEIGHT_M + z)


def _controller(controller, side, active):
    ahead, beside, below = HAND_AT_M
    aim = controller.aim or Ray((ahead, -side * beside, -below), (1, 0, 0))
    forward, left, up = aim.direction
    pose = controller.grip or Pose(
        0, aim.origin, math.degrees(math.atan2(left, forward)), math.degrees(math.asin(up))
    )
    spin = poses.to_matrix(pose)[:3, :3].T @ (pose.angular_velocity_radps or (0, 0, 0))  # in its own frame
    return CONTROLLER.pack(
        *_placed(pose),
        *_to_openxr(*pose.velocity_mps or (0, 0, 0)),
        *_to_openxr(*spin),
        *(controller.trigger, controller.squeeze, controller.stick_x, controller.stick_y),
        *(active, controller.menu, controller.primary, controller.secondary, controller.stick_click),
    )
