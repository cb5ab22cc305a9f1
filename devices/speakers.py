"""This computer's default sound output."""

from collections.abc import Callable, Generator

import miniaudio

PERIOD_MS = 20  # Python fills each one, and must get its turn between the strokes of a painting thread
REAL = [backend for backend in miniaudio.Backend if backend is not miniaudio.Backend.NULL]


def open_speakers(
    rate_hz: int, mix: Callable[[int], bytes], backends: list[miniaudio.Backend] = REAL
) -> miniaudio.PlaybackDevice | None:
    """It plays while it is kept, and is None if there is no output. Opening may take seconds.

    `mix` is called on the device's own thread, for so many frames of 32-bit floats, left then right.
    """

    def stream() -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            frames = yield mix(frames)

    next(started := stream())
    try:
        device = miniaudio.PlaybackDevice(
            miniaudio.SampleFormat.FLOAT32,
            sample_rate=rate_hz,
            buffersize_msec=PERIOD_MS,
            backends=backends,
            app_name="Football trainer",
        )
        device.start(started)
    except miniaudio.MiniaudioError:
        return None
    return device
