"""A process that asks the OpenXR runtime for its headset, reports once, and exits.

It opens no session, which would take the focus from a game in play.
"""

import os
import sys
from importlib.util import find_spec

from devices.headset import problems
from devices.headset.daemon_link import DaemonLink
from devices.headset.link import Report
from devices.headset.problems import HeadsetError
from devices.status import DeviceState, DeviceStatus


def probe() -> DeviceStatus:
    if not (find_spec("xr") and find_spec("moderngl")):
        return problems.EXTRA_MISSING
    try:
        from devices.headset import egl
        from devices.headset.runtime import open_runtime
    except (ImportError, AttributeError, OSError) as error:  # PyOpenGL's ways of missing a system library
        print(error, file=sys.stderr)
        return problems.NO_OPENGL
    try:
        with open_runtime(egl.EXTENSIONS) as runtime:
            egl.open_graphics()
            return DeviceStatus(DeviceState.CONNECTED, runtime.headset_name)
    except HeadsetError as error:
        return error.status


if __name__ == "__main__":
    DaemonLink().report(Report(probe()))
    os._exit(0)  # runtimes and drivers can hang or crash in their exit handlers
