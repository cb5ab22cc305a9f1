import threading

import pytest

miniaudio = pytest.importorskip("miniaudio", reason="needs the headset extra")

from devices.speakers import open_speakers  # noqa: E402


def test_a_device_keeps_asking_for_frames():
    asked, has_had_enough = [], threading.Event()

    def mix(frames):
        asked.append(frames)
        if sum(asked) > 2205:
            has_had_enough.set()
        return bytes(8 * frames)

    with open_speakers(22050, mix, [miniaudio.Backend.NULL]):
        assert has_had_enough.wait(30)


def test_a_computer_with_no_output_is_no_error():
    assert open_speakers(22050, bytes, [miniaudio.Backend.AAUDIO]) is None  # Android's
