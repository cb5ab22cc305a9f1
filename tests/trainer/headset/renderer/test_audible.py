import numpy as np
import pytest

from devices.headset import poses
from tests.rigs.listening import louder_ear
from trainer.bus.messages.sound import Sounds, StartedSound
from trainer.headset.mixer import RATE_HZ
from trainer.headset.scene import Scene

eyes = pytest.importorskip("tests.rigs.eyes", reason="needs the headset extra")
audible = pytest.importorskip("trainer.headset.renderer.audible", reason="needs the headset extra")


def test_a_call_follows_the_head_the_view_and_the_gain_out_to_the_speakers(monkeypatch):
    opened = []
    monkeypatch.setattr(audible, "open_speakers", lambda rate_hz, mix: opened.append(mix))
    renderer = audible.AudibleRenderer(eyes.painting(8)[1].ctx)
    scene = Scene.model_validate_json(eyes.scene(view_deg=90))
    renderer.load(scene.model_dump_json().encode())
    assert opened == []

    for number, (yaw_deg, yaw_gain, ear) in enumerate([(0, 1, "left"), (40, 2.5, "right"), (20, 1, "left")]):
        call = Sounds(time_s=0, started=[StartedSound(name="here-1", from_deg=150, id=number, time_s=0)])
        renderer.load(
            scene.model_copy(update={"sounds": call, "yaw_gain": yaw_gain}).model_dump_json().encode()
        )
        renderer.prepare(number, poses.upright(0, 0, 0, yaw_deg))
        renderer._speakers.result()
        (mix,) = opened
        assert louder_ear(np.frombuffer(mix(RATE_HZ), np.float32).reshape(-1, 2)) == ear
