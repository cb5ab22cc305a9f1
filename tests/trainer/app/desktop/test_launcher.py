import asyncio
import plistlib
import shlex
import sys

import aiohttp
import pytest
from PIL import Image

from profiles.settings import Settings
from tests.rigs.desktop import ScratchDesktop, command_in
from trainer.app.desktop.kept_options import kept_options
from trainer.app.desktop.launcher import LINUX, MACOS, Launcher
from trainer.errors import UserError

AWKWARD = ['--rider=Zoë "100%" O\'Neil', "--bike=$HOME `id` \\n;", "--data-dir=/two\nlines"]
COMMAND = [sys.executable, "-P", "-m", "trainer.app.desktop.launch"]


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    desktop = ScratchDesktop(tmp_path)
    for key, value in desktop.env.items():
        monkeypatch.setenv(key, value)
    return desktop


def test_a_linux_launcher_holds_any_text_as_it_is_and_can_be_removed(desktop, tmp_path):
    launcher = Launcher(Settings(data_dir=tmp_path / "data"), LINUX)
    assert (launcher.is_added, launcher.places) == (False, "in the applications menu and on the desktop")
    launcher.add(AWKWARD)
    entries = list(tmp_path.rglob("*.desktop"))
    assert {entry.parent.name for entry in entries} == {"applications", "Desktop"}
    assert all(command_in(entry) == COMMAND + AWKWARD for entry in entries)
    assert launcher.is_added
    assert not Launcher(Settings(data_dir=tmp_path, station="shed"), LINUX).is_added
    launcher.remove()
    assert list(tmp_path.rglob("*.desktop")) == []


def test_a_mac_launcher_is_an_app_that_may_ask_for_bluetooth(desktop, tmp_path):
    launcher = Launcher(Settings(data_dir=tmp_path / "data"), MACOS)
    launcher.add(AWKWARD)
    [contents] = tmp_path.rglob("Football trainer.app/Contents")
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    assert about["NSBluetoothAlwaysUsageDescription"]
    script = (contents / "MacOS" / about["CFBundleExecutable"]).read_text("utf-8")
    assert shlex.split(script, comments=True)[1:-3] == COMMAND + AWKWARD
    with Image.open(contents / f"Resources/{about['CFBundleIconFile']}.icns") as icon:
        assert icon.format == "ICNS"
    launcher.remove()
    assert not contents.parent.exists()


def test_a_folder_that_cannot_be_written_is_named(desktop, tmp_path):
    (tmp_path / ".local").write_text("a file")
    with pytest.raises(UserError, match=r"Cannot write in .*applications"):
        Launcher(Settings(data_dir=tmp_path), LINUX).add([])


def test_a_launcher_repeats_the_station_and_the_cap_but_not_the_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRAINER_STATION", "shed")
    monkeypatch.setenv("TRAINER_BROKER_PASSWORD", "secret")
    flags = {"data_dir": "rides", "sensor": ["A", "B"], "load_cap": "150", "lan": True, "bike": None}
    assert kept_options(flags | {"ftp": "200", "seed": "1"}) == [
        *("--lan", f"--data-dir={tmp_path / 'rides'}", "--sensor=A", "--sensor=B"),
        *("--station=shed", "--load-cap=150"),
    ]


@pytest.mark.slow
async def test_a_launch_that_fails_says_why_in_the_browser(desktop, tmp_path):
    (tmp_path / "settings.toml").write_text("ftp = 'lots'")
    await asyncio.to_thread(Launcher(Settings(data_dir=tmp_path), LINUX).add, [f"--data-dir={tmp_path}"])
    async with desktop.launched() as launch, aiohttp.request("GET", await desktop.page(1)) as page:
        assert "settings.toml: ftp" in await page.text()
        assert await launch.wait() == 2
