"""Someone in Monado's headset at a running daemon, holding the left controller and going by what is drawn."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from devices.headset.interface import Controller, HeadsetState
from tests.rigs import eyes
from tests.rigs.daemon import Watcher
from tests.rigs.headset import rendered_by
from tests.rigs.monado import Monado
from tests.rigs.waiting import until

# Drawn on a busy CPU, one frame can outlast the wait before the stick repeats, or pass for a lost headset.
PATIENT = (
    "import devices.headset.openxr as headset, trainer.headset.menu.keys as keys; "
    "keys.FIRST_REPEAT_S, headset.STALE_S, headset.FROZEN_IN_PLAY_S = float('inf'), 3, 4"
)


def visited(runtime, folder):
    """The environment of a daemon that a `Visit` can see and work."""
    return runtime.env | rendered_by(eyes.RECORDING_RENDERER, folder, PATIENT) | {"EYES_FOLDER": str(folder)}


@dataclass
class Visit:
    runtime: Monado
    watcher: Watcher
    folder: Path

    async def sees(self, wanted, what):
        return await eyes.sight(self.folder, wanted, what)

    async def menu(self, title):
        def is_open(seen):
            return seen.scene.panel and seen.scene.panel.title.startswith(title)

        return await self.sees(is_open, f"the menu `{title}`")

    async def tap(self, done, **controls):
        """Again and again until it is heard, as a person would."""
        await self.hold(Controller(), frames=3)
        for _ in range(40):
            await self.hold(Controller(**controls), frames=2)
            await self.hold(Controller(), frames=5)
            if done():
                return
        pytest.fail(f"{controls} did nothing")

    def phase(self):
        return self.watcher.newest("session")["phase"]

    async def hold(self, controller, frames):
        self.runtime.send(HeadsetState(left=controller))
        for _ in range(frames):
            drawn_ns = self._drawn_ns()
            await until(lambda drawn_ns=drawn_ns: self._drawn_ns() != drawn_ns, "another frame")
        await self.watcher.next("telemetry")  # the station has kept up

    def _drawn_ns(self):
        return (self.folder / "sight").stat().st_mtime_ns
