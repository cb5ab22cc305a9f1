"""The headset process: it waits for a runtime, serves one session, and exits."""

import os
import sys

from devices.headset import problems
from devices.headset.daemon_link import DaemonLink
from devices.headset.link import Report


def main(painter: str) -> None:
    daemon = DaemonLink()
    try:
        # Only now, so that the daemon's exit is noticed during this slow import.
        from devices.headset.frame_loop import serve
    except (ImportError, AttributeError, OSError) as error:  # PyOpenGL's ways of missing a system library
        print(error, file=sys.stderr)
        daemon.report(Report(problems.NO_OPENGL))
        return
    serve(daemon, painter)


if __name__ == "__main__":
    main(sys.argv[1])
    os._exit(0)  # runtimes and drivers can hang or crash in their exit handlers
