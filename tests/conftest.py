import asyncio
import os
import signal
import sys

import pytest


def pytest_configure(config):
    # A run in a shell's background ignores Ctrl-C, and so would every child that a test interrupts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ["FOOTBALL_TRAINER_MDNS"] = "off"  # Child processes inherit it, so none sends multicast.
    for bus in ("SYSTEM", "SESSION"):  # Nor does any reach this computer's Bluetooth, or hold off its sleep.
        os.environ[f"DBUS_{bus}_BUS_ADDRESS"] = "unix:path=/no-such-bus"
    config.addinivalue_line("markers", "engine: plays a game without importing sim.game, as a daemon does")
    config.addinivalue_line(
        "markers", "slow: Chromium, Monado, a daemon or many games; `make test-slow` runs it"
    )


if sys.platform == "win32":

    def pytest_asyncio_loop_factories():
        return {"as the daemon's": asyncio.SelectorEventLoop}


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    """Compile before any test's clock is running, and only if some test plays."""
    plays = "sim.game" in sys.modules or any(item.get_closest_marker("engine") for item in session.items)
    if plays and session.items and not session.config.option.collectonly:
        from trainer.app.engine_compile import load_engine

        load_engine()
