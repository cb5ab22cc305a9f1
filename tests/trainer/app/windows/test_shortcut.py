"""The launcher, as the Windows shell makes and opens it."""

import asyncio
import os
import subprocess

import aiohttp
import pytest
from platformdirs import user_applications_path

from profiles.settings import Settings
from tests.rigs.daemon import TRAINER
from tests.rigs.processes import windows_only
from tests.rigs.waiting import until
from trainer.app.desktop.launcher import Launcher

pytestmark = [windows_only, pytest.mark.engine, pytest.mark.slow]

RIDER = "Zoë O'Neil & 100%"


@pytest.fixture
def shortcut(tmp_path):
    subprocess.run([TRAINER, "rider", "add", RIDER, "--data-dir", tmp_path], check=True)
    launcher = Launcher(Settings(data_dir=tmp_path, station="test"))
    devices = "--bike=none", "--headset=none", "--mqtt-port=0", "--http-port=0"
    launcher.add([*devices, "--station=test", f"--data-dir={tmp_path}", f"--rider={RIDER}"])
    yield (path := user_applications_path() / f"{launcher.title}.lnk")
    launcher.remove()
    assert not path.exists()


async def test_a_click_starts_the_station_for_its_rider_and_opens_the_page(shortcut, tmp_path, monkeypatch):
    opened, browser = tmp_path / "opened", tmp_path / "browser.bat"
    browser.write_text('@echo %~1> "%~dp0opened"\n')
    monkeypatch.setenv("BROWSER", str(browser))
    await asyncio.to_thread(os.startfile, shortcut)
    address = await until(lambda: opened.exists() and opened.read_text().strip(), "the page", 120)
    async with aiohttp.ClientSession(address) as page:
        desktop = await (await page.get("desktop")).json()
        assert (await page.post("desktop/quit")).ok
    assert (desktop["launcher"]["rider"], desktop["launcher"]["is_added"]) == (RIDER, True)
