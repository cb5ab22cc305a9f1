"""Each way the headset can be out of action, with its fix."""

from devices.status import DeviceState, DeviceStatus

MAX_CAUSE_CHARS = 160


class HeadsetError(Exception):
    def __init__(self, status: DeviceStatus) -> None:
        super().__init__(status.problem)
        self.status = status


def _down(problem: str, fix: str) -> DeviceStatus:
    return DeviceStatus(DeviceState.DOWN, problem=problem, fix=fix)


NOT_LINUX = _down("The headset works on Linux only", "Play in the browser, with --headset none")
EXTRA_MISSING = _down(
    "The headset libraries are not installed",
    "Install football-trainer[headset], or run with --headset none",
)
NO_RUNTIME = _down(
    "No OpenXR runtime is active",
    "Start WiVRn or Monado and connect the headset, or run with --headset none",
)
SERVICE_DOWN = _down("The OpenXR runtime's service is not running", "Start wivrn-server or monado-service")
UNSUITABLE_RUNTIME = _down(
    "The active OpenXR runtime does not offer OpenGL through EGL",
    "Make WiVRn or Monado the active runtime",
)
NO_OPENGL = _down(
    "OpenGL 3.3 could not be started",
    "Install the graphics driver, libegl1 and libgl1",
)
NO_HEADSET = DeviceStatus(
    DeviceState.SEARCHING,
    problem="The OpenXR runtime sees no headset",
    fix="Switch the headset on and connect it to this computer",
)
NO_FOCUS = _down("The game is not in focus in the headset", "Put the headset on and close its system menu")
NO_TRACKING = _down("The headset has lost tracking", "Light the room and uncover the headset's cameras")
RUNTIME_LOST = _down("The OpenXR runtime ended the session", "Reconnect the headset or restart the runtime")
FROZEN = _down("The OpenXR runtime has stopped answering", "Restart the runtime")


def crashed(cause: str) -> DeviceStatus:
    cause = cause.partition("\n")[0][:MAX_CAUSE_CHARS]
    return _down(f"The headset process failed ({cause})", "If it keeps failing, restart the OpenXR runtime")
