"""A scripted station for 11v11 Outrider, with a steady rider whose headset is sent every scene."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from devices.headset.simulated import SimulatedHeadset
from profiles.names import FormatName
from profiles.settings import Settings
from trainer.app.script.lines import Line
from trainer.app.script.station import ScriptedStation

TICK = Line(power_w=190, cadence_rpm=90, heart_rate_bpm=140)


class WatchedHeadset:
    """It is no `SimulatedHeadset`, since the station builds no scenes for those."""

    def __init__(self) -> None:
        self.scene = b""
        worn = SimulatedHeadset()
        self.status, self.state, self.play = worn.status, worn.state, worn.play
        self.buzz, self.recentre, self.run = worn.buzz, worn.recentre, worn.run

    def show(self, scene: bytes) -> None:
        self.scene = scene


@contextmanager
def steady_rider(folder: Path) -> Iterator[tuple[ScriptedStation, WatchedHeadset]]:
    settings = Settings(seed=1, data_dir=folder, mode="outrider", format=FormatName.ELEVEN)
    with ScriptedStation(settings, headset := WatchedHeadset()) as station:
        yield station, headset
