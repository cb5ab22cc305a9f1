"""One recording, from opening its file to the last word about it."""

import asyncio
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from devices.bike.recording import PacketRecorder
from profiles.settings import Settings
from trainer.app.bike_setup.radio import link_errors_to_the_user, real_transports
from trainer.app.config import pairing
from trainer.app.config.device_selection import SelectedDevices, has_real_bike, wanted_devices
from trainer.errors import UserError
from trainer.text import quoted


def record(settings: Settings, path: Path, seconds: float, say: Callable[[str], None]) -> str:
    """Answers with a sentence for the rider. No file is left if no device was reached."""
    if not has_real_bike(settings):
        raise UserError(
            f"The bike is {quoted(settings.bike)}, and only a real one can be recorded. "
            "Give --bike auto, a name or an address."
        )
    bike, sensors = wanted_devices(settings, pairing.load(settings.data_dir, settings.station))
    file = _create(path)
    recording = PacketRecorder(file, real_transports(), say)
    try:
        say("Looking for the bike. Pedal to wake it; Ctrl-C ends the recording.")
        with link_errors_to_the_user():
            asyncio.run(_until_told_to_stop(recording, bike, sensors, seconds))
    finally:
        is_empty = not os.fstat(file.fileno()).st_size
        with suppress(OSError):  # A full disk, which the recording has noticed already.
            file.close()
        if is_empty:
            path.unlink(missing_ok=True)
    ending = f" It ended early: {recording.cut_short}." if recording.cut_short else ""
    if is_empty:
        return f"Nothing was recorded.{ending}"
    if not recording.packets:
        return f"No packets came, so {path} says only what was connected.{ending}"
    packets = f"{recording.packets} packet{'' if recording.packets == 1 else 's'}"
    return f"Wrote {packets} to {path}.{ending} `trainer run --bike replay:FILE` plays it."


def _create(path: Path) -> TextIO:
    try:
        return path.open("x", buffering=1, encoding="utf-8", newline="\n")
    except FileExistsError:
        raise UserError(f"{path} exists, and a log is never written over. Give a new file's name.") from None
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Give another path.") from None


async def _until_told_to_stop(
    recording: PacketRecorder, bike: SelectedDevices | None, sensors: list[SelectedDevices], seconds: float
) -> None:
    loop = asyncio.get_running_loop()
    before = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(recording.stop))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        await recording.run(bike, sensors, seconds)
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
