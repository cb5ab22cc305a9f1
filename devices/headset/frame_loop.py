"""The headset process's one loop: controls out to the daemon, buzzes and picture in to the runtime."""

import pkgutil
import time
import traceback
from contextlib import ExitStack

import xr

from devices.headset import egl, poses, problems
from devices.headset.controllers import Controllers
from devices.headset.daemon_link import DaemonLink
from devices.headset.display import Display
from devices.headset.interface import Controller, HeadsetState
from devices.headset.link import Report
from devices.headset.painter import Painter
from devices.headset.problems import HeadsetError
from devices.headset.runtime import Runtime, open_runtime
from devices.headset.session import DisplayFrame, Session
from devices.headset.tracking import Sighting
from devices.status import DeviceState, DeviceStatus

RETRY_S = 1.0
IDLE_S = 0.05
FOCUS_WAIT_S = 3.0  # every session starts unfocused, which is not yet a problem

_LOST = (xr.InstanceLostError, xr.SessionLostError, xr.SessionLossPending, xr.RuntimeFailureError)


def serve(daemon: DaemonLink, painter: str) -> None:
    """Returns when the daemon or the session has gone."""
    with ExitStack() as cleanup:
        try:
            if runtime := _wait_for_runtime(daemon, cleanup):
                FrameLoop(daemon, runtime, pkgutil.resolve_name(painter)).run()
        except HeadsetError as error:
            daemon.report(Report(error.status))
        except _LOST:
            daemon.report(Report(problems.RUNTIME_LOST))
        except Exception as error:
            traceback.print_exc()
            daemon.report(Report(problems.crashed(f"{type(error).__name__}: {error}")))
        daemon.close()


def _wait_for_runtime(daemon: DaemonLink, cleanup: ExitStack) -> Runtime | None:
    """Asking again from here is cheap; a new process would spend a second on imports."""
    while True:
        try:
            return cleanup.enter_context(open_runtime(egl.EXTENSIONS))
        except HeadsetError as error:
            daemon.report(Report(error.status))
        if daemon.closed.wait(RETRY_S):
            return None


class FrameLoop:
    def __init__(self, daemon: DaemonLink, runtime: Runtime, painter: type[Painter]) -> None:
        gl, binding = egl.open_graphics()
        self._daemon = daemon
        self._name = runtime.headset_name
        self._painter = painter(gl)
        self._session = Session(runtime, binding)
        self._controllers = Controllers(runtime.instance, self._session.handle)
        self._display = Display(gl, runtime, self._session.handle)
        self._scene: bytes | None = None
        self._painted = False
        self._starting_until_s = time.monotonic() + FOCUS_WAIT_S

    def run(self) -> None:
        while not self._daemon.closed.is_set():
            self._session.handle_events()
            if self._session.running:
                with self._session.next_frame() as frame:
                    self._serve(frame)
            else:
                self._daemon.report(self._report(None, None))
                time.sleep(IDLE_S)

    def _serve(self, frame: DisplayFrame) -> None:
        hands = self._controllers.read()
        for buzz in self._daemon.take_buzzes():
            self._controllers.buzz(buzz)
        tracking = self._session.tracking
        if self._daemon.recentre.is_set():
            self._daemon.recentre.clear()
            tracking.recentre(frame.time)
        sighting = tracking.locate(frame.time, focused=hands is not None)
        self._daemon.report(self._report(hands, sighting))
        if frame.visible and sighting:
            if (scene := self._daemon.scene) is not None and scene is not self._scene:
                self._painter.load(scene)
                self._scene = scene
            self._painter.prepare(time.monotonic(), sighting.head)
            frame.layers.append(self._display.paint(self._painter, sighting, tracking.room))
            self._painted = True

    def _report(self, hands: tuple[Controller, Controller] | None, sighting: Sighting | None) -> Report:
        # Not before the first picture, which is slow while the driver compiles shaders.
        if hands and sighting and self._painted:
            self._starting_until_s = 0.0
            state = HeadsetState(poses.yaw_deg(sighting.head), poses.pitch_deg(sighting.head), *hands)
            return Report(DeviceStatus(DeviceState.CONNECTED, self._name), state)
        if time.monotonic() < self._starting_until_s:
            return Report(DeviceStatus(DeviceState.SEARCHING, self._name))
        return Report(problems.NO_TRACKING if hands and not sighting else problems.NO_FOCUS)
