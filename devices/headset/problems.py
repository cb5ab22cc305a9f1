"""Each way the headset can be out of action, with its fix."""

from collections.abc import Iterable

from devices.status import DeviceState, DeviceStatus

MAX_CAUSE_CHARS = 160
BINDING_VARIABLE = "FOOTBALL_TRAINER_OPENGL"
MISSING_LIBRARY = (ImportError, AttributeError, OSError)  # PyOpenGL's ways of missing a system library


class HeadsetError(Exception):
    def __init__(self, status: DeviceStatus) -> None:
        super().__init__(status.problem)
        self.status = status


def _down(problem: str, fix: str) -> DeviceStatus:
    return DeviceStatus(DeviceState.DOWN, problem=problem, fix=fix)


UNSUPPORTED_SYSTEM = _down(
    "The headset works on Linux and Windows, but not on macOS",
    "Play in the browser, with --headset none",
)
EXTRA_MISSING = _down(
    "The headset libraries are not installed",
    "Start with `uv run --extra headset`, install football-trainer[headset], or give --headset none",
)
NO_RUNTIME = _down(
    "No OpenXR runtime is active",
    "Start WiVRn, SteamVR or Meta Link and connect the headset, or run with --headset none",
)
SERVICE_DOWN = _down(
    "The OpenXR runtime's service is not running", "Start WiVRn, Monado, SteamVR or Meta Link"
)
UNSUITABLE_RUNTIME = _down(
    "The active OpenXR runtime does not offer OpenGL",
    f"Make WiVRn, SteamVR or Meta Link the active runtime, and leave {BINDING_VARIABLE} unset",
)
NO_OPENGL = _down(
    "OpenGL could not be started",
    "Install the graphics driver, and on Linux libegl1 and libgl1",
)
WRONG_GPU = _down(
    "OpenGL is not running on the graphics card that the headset uses",
    "Set Python to use that card: on Windows, under Settings > System > Display > Graphics",
)
NO_X_DISPLAY = _down(
    "OpenGL through GLX needs an X display, and DISPLAY is not set",
    "Start the trainer from the desktop, or use WiVRn, which needs none",
)
NO_HEADSET = DeviceStatus(
    DeviceState.SEARCHING,
    problem="The OpenXR runtime sees no headset",
    fix="Switch the headset on and connect it to this computer",
)
NO_FOCUS = _down("The game is not in focus in the headset", "Put the headset on and close its system menu")
NOT_WORN = _down("The headset has been taken off", "Put it back on")
NO_TRACKING = _down("The headset has lost tracking", "Light the room and uncover the headset's cameras")
RUNTIME_LOST = _down("The OpenXR runtime ended the session", "Reconnect the headset or restart the runtime")
FROZEN = _down("The OpenXR runtime has stopped answering", "Restart the runtime")
SILENT = _down("The headset's browser has gone quiet", "Wake the headset, and check its Wi-Fi")
NOT_SET_UP = (UNSUPPORTED_SYSTEM, EXTRA_MISSING, NO_RUNTIME)  # this computer has no OpenXR to use


def unknown_binding(wanted: str, possible: Iterable[str]) -> DeviceStatus:
    return _down(
        f"{BINDING_VARIABLE} is {wanted[:MAX_CAUSE_CHARS]!r}, which is no OpenGL binding of this system",
        f"Unset it, or set it to {' or '.join(possible)}",
    )


def crashed(cause: str) -> DeviceStatus:
    cause = cause.partition("\n")[0][:MAX_CAUSE_CHARS]
    return _down(f"The headset process failed ({cause})", "If it keeps failing, restart the OpenXR runtime")
