"""A process that asks the OpenXR runtime for its headset, reports once, and exits.

It opens no session, which would take the focus from a game in play.
"""

import os
import sys

from devices.headset import problems
from devices.headset.child.daemon_link import DaemonLink
from devices.headset.link import Report
from devices.headset.problems import HeadsetError
from devices.status import DeviceState, DeviceStatus


def probe() -> DeviceStatus:
    try:
        from devices.headset.child.runtime import open_runtime
    except problems.MISSING_LIBRARY as error:
        print(error, file=sys.stderr)
        return problems.NO_OPENGL
    try:
        with open_runtime() as runtime:
            runtime.open_graphics()
            return DeviceStatus(DeviceState.CONNECTED, runtime.headset_name)
    except HeadsetError as error:
        return error.status


if __name__ == "__main__":
    DaemonLink().report(Report(probe()))
    os._exit(0)  # runtimes and drivers can hang or crash in their exit handlers
