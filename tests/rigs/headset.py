"""The real headset's driver, running on its own."""

import asyncio
import os
import time
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from devices.headset.openxr import OpenXrHeadset
from tests.rigs.blank import BLANK_RENDERER


@asynccontextmanager
async def running(renderer=BLANK_RENDERER):
    headset = OpenXrHeadset(renderer)
    task = asyncio.create_task(headset.run())
    try:
        yield headset
    finally:
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task


def state_of(headset):
    return headset.state(time.monotonic())


def rendered_by(renderer, folder, daemon_setup=""):
    """The environment in which `trainer run` loads this renderer, having first run `daemon_setup`."""
    (folder / "sitecustomize.py").write_text(
        f"import sys\nif 'run' in sys.argv:\n    import trainer.headset.renderer\n"
        f"    trainer.headset.renderer.RENDERER = {renderer!r}\n    {daemon_setup}\n"
    )
    return {"PYTHONPATH": os.pathsep.join([str(folder), str(Path(__file__).parents[2])])}
