"""The headset process's one loop: controls out to the daemon, buzzes and picture in to the runtime."""

import pkgutil
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack

import xr

from devices.headset import problems
from devices.headset.child.controllers import Controllers
from devices.headset.child.daemon_link import DaemonLink
from devices.headset.child.display import Display
from devices.headset.child.runtime import Runtime, open_runtime
from devices.headset.child.session import DisplayFrame, XrSession
from devices.headset.child.tracking import Views
from devices.headset.interface import HeadsetState, Pose
from devices.headset.link import Report
from devices.headset.problems import HeadsetError
from devices.headset.renderer import Renderer
from devices.status import DeviceState, DeviceStatus

RETRY_S = 1.0
IDLE_S = 0.05
UNSEEN_FRAME_S = 0.015
FOCUS_WAIT_S = 3.0  # every session starts unfocused, which is not yet a problem

_LOST = (
    xr.InstanceLostError,
    xr.SessionLostError,
    xr.SessionLossPending,
    xr.RuntimeFailureError,
    xr.TimeInvalidError,  # SteamVR can start giving negative times
)


def serve(daemon: DaemonLink, renderer: str, *arguments: str) -> None:
    """Returns when the daemon or the session has gone."""
    with ExitStack() as cleanup:
        try:
            if runtime := _wait_for_runtime(daemon, cleanup):
                loop = FrameLoop(daemon, runtime, lambda gl: pkgutil.resolve_name(renderer)(gl, *arguments))
                buzzer = threading.Thread(target=loop.pass_on_buzzes, daemon=True)
                buzzer.start()
                cleanup.callback(buzzer.join)  # before the session is destroyed under it
                loop.run()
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
            return cleanup.enter_context(open_runtime())
        except HeadsetError as error:
            daemon.report(Report(error.status))
        if daemon.closed.wait(RETRY_S):
            return None


class FrameLoop:
    def __init__(self, daemon: DaemonLink, runtime: Runtime, renderer: Callable[..., Renderer]) -> None:
        self._graphics = graphics = runtime.open_graphics()
        self._daemon = daemon
        self._name = runtime.headset_name
        self._renderer = renderer(graphics.gl)
        graphics.reclaim()
        self._session = XrSession(runtime, graphics.native.binding)
        self._controllers = Controllers(runtime.instance, self._session.handle, self._session.tracking)
        self._display = Display(graphics, runtime, self._session.handle)
        self._scene: bytes | None = None
        self._painted = False
        self._starting_until_s = time.monotonic() + FOCUS_WAIT_S

    def run(self) -> None:
        while not self._daemon.closed.is_set():
            self._graphics.native.pump_events()
            self._session.handle_events()
            if self._session.running:
                with self._session.next_frame() as frame:
                    self._serve(frame)
                if not frame.layers:  # WiVRn may not pace these, and its clock then runs ahead
                    time.sleep(UNSEEN_FRAME_S)
            else:
                self._report_waiting(problems.NO_FOCUS)
                time.sleep(IDLE_S)

    def pass_on_buzzes(self) -> None:
        """On a thread of its own, since `run` spends most of each frame waiting for the next."""
        for buzz in self._daemon.buzzes():
            if self._session.running:
                self._controllers.buzz(buzz)

    def _serve(self, frame: DisplayFrame) -> None:
        focused = self._controllers.sync()
        tracking = self._session.tracking
        if self._daemon.recentre.is_set():
            self._daemon.recentre.clear()
            tracking.recentre(frame.time)
        views = tracking.locate(frame.time, focused and not self._session.is_taken_off)
        if not focused:
            self._report_waiting(problems.NO_FOCUS)
        elif self._session.is_taken_off:
            self._report_waiting(problems.NOT_WORN)
        elif not (views and views.tracked):
            self._report_waiting(problems.NO_TRACKING)
        elif not self._painted:  # the first picture is slow, while the driver compiles shaders
            self._report_waiting(problems.NO_FOCUS)
        else:
            self._report_state(views.tracked, frame.time)
        if frame.visible and views:
            self._paint(frame, views)

    def _paint(self, frame: DisplayFrame, views: Views) -> None:
        self._graphics.reclaim()
        if (scene := self._daemon.scene) is not None and scene is not self._scene:
            self._renderer.load(scene)
            self._scene = scene
        self._renderer.prepare(time.perf_counter(), views.head)  # `monotonic` is too coarse on Windows
        frame.layers.append(self._display.paint(self._renderer, views, self._session.tracking.room))
        self._painted = True

    def _report_state(self, head: Pose, frame_time: int) -> None:
        self._starting_until_s = 0.0
        left, right = self._controllers.read(frame_time)
        state = HeadsetState(head=head, left=left, right=right)
        self._daemon.report(Report(DeviceStatus(DeviceState.CONNECTED, self._name), state))

    def _report_waiting(self, problem: DeviceStatus) -> None:
        starting = time.monotonic() < self._starting_until_s
        self._daemon.report(Report(DeviceStatus(DeviceState.SEARCHING, self._name) if starting else problem))
