"""An X server with no screen, for GLX."""

import os
import subprocess
from contextlib import contextmanager

from tests.rigs.programs import require


@contextmanager
def xvfb():
    """Gives the value for DISPLAY."""
    announced, announce = os.pipe()
    command = [require("Xvfb"), "-displayfd", str(announce), "-screen", "0", "64x64x24", "-nolisten", "tcp"]
    # With no socket file, the server is reached only from this network namespace.
    command += ["-nolisten", "unix"]
    with subprocess.Popen(command, pass_fds=[announce], stderr=subprocess.DEVNULL) as server:
        os.close(announce)
        try:
            with os.fdopen(announced) as pipe:
                number = pipe.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()
