"""The headset process: it waits for a runtime, serves one session, and exits."""

import os
import sys

from devices.headset import problems
from devices.headset.child.daemon_link import DaemonLink
from devices.headset.link import Report

SWITCH_INTERVAL_S = 0.0005  # how long painting may keep the interpreter from a buzz


def main(renderer: str, *arguments: str) -> None:
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    daemon = DaemonLink()
    try:
        # Only now, so that the daemon's exit is noticed during this slow import.
        from devices.headset.child.frame_loop import serve
    except problems.MISSING_LIBRARY as error:
        print(error, file=sys.stderr)
        daemon.report(Report(problems.NO_OPENGL))
        return
    serve(daemon, renderer, *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
    os._exit(0)  # runtimes and drivers can hang or crash in their exit handlers
