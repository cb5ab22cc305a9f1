"""Gives this process's Python a wall clock of its own. The machine's is never touched."""

import datetime
import sys
import time


def set_wall_clock(unix_s):
    """Call it once the product has been imported."""
    real_datetime = datetime.datetime

    class Datetime(real_datetime):
        @classmethod
        def now(cls, tz=None):
            return real_datetime.fromtimestamp(unix_s(), tz)

    time.time = unix_s
    replace_imported(real_datetime, Datetime)


def replace_imported(real, stand_in):
    for name, module in list(sys.modules.items()):
        if name.startswith(("trainer.", "devices.", "paho.", "threading", "queue")):
            for key, value in list(vars(module).items()):
                if value is real:
                    setattr(module, key, stand_in)
