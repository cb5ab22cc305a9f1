"""Scenes from a real match."""

from devices.headset.interface import HeadsetState
from sim.codes import DT, TICKS_PER_S
from tests.rigs.station import HeldHeadset, pedalled


def match_scenes(seconds, from_s=0, seed=1):
    """What the station sends the headset at each tick of an 11v11 Outrider match."""
    headset = HeldHeadset(HeadsetState())
    rig, _ = pedalled(190, headset=headset, seed=seed)
    assert rig.command("start", mode="outrider", format="11v11").ok
    rig.play(from_s)
    scenes = []
    for _ in range(round(seconds * TICKS_PER_S)):
        rig.play(DT)
        scenes.append(headset.scene)
    rig.close()
    return scenes
