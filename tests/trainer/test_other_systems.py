"""What the manual says works on Windows, in a Python that is made to lack what Windows lacks."""

import os
import subprocess
import sys
from enum import IntEnum
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

from profiles.settings import Settings
from tests.rigs.game_files import random_game
from trainer.app.daemon import signals
from trainer.errors import UserError
from trainer.review.file.game_file import write_game

ROOT = Path(__file__).parents[2]
UNIX_ONLY = {"fcntl", "grp", "pty", "pwd", "resource", "syslog", "termios", "tty"}

AS_WINDOWS = """
import asyncio, asyncio.selector_events, os, pathlib, shutil, subprocess, sys, tempfile, warnings
del os.O_DIRECTORY, os.nice
sys.modules["fcntl"] = None
warnings.filterwarnings("ignore", "only soft file lock")  # on Windows itself, filelock has the system's
asyncio.SelectorEventLoop = asyncio.selector_events.BaseSelectorEventLoop  # no children, pipes or signals
"""
SAVED_GAMES_AND_THE_FOOTBALLER = """
import sys, threading
from functools import partial
from pathlib import Path
from trainer.body.gltf import footballer_glb
from trainer.bus.loop import run_with_mqtt
from trainer.review.library.library import Library
from trainer.review.library.owners import STATION
from trainer.review.library.editing import locked
from trainer.review.worker import Worker
from trainer.review.worker_jobs import upload
from trainer.web.routes.gltf import serve_gltf

async def main(folder):
    worker, library = Worker(), Library(folder)
    game_id = await worker.run(partial(upload, folder, "a.ftgame", folder / "game", STATION))
    await worker.aclose()
    renaming = threading.Thread(target=library.rename, args=[game_id, "Final"])
    with locked(library.folder):
        renaming.start()
        assert (await serve_gltf(footballer_glb)(None)).body.startswith(b"glTF")
        assert renaming.is_alive()
    renaming.join()
    assert [entry.about.name for entry in library.list()] == ["Final"]

run_with_mqtt(main(Path(sys.argv[1])))
"""


def test_no_module_needs_unix_to_be_imported():
    found = [
        (path.name, name)
        for package in ("devices", "profiles", "sim", "trainer")
        for folder, _, files in os.walk(ROOT / package)
        if "node_modules" not in folder
        for path in (Path(folder, file) for file in files if file.endswith(".py"))
        for name in unix_imports(path.read_text("utf-8"))
    ]
    assert found == []


def unix_imports(source):
    starts = tuple(f"{word} {name}" for word in ("import", "from") for name in UNIX_ONLY)
    lines = [line for line in source.splitlines() if line.startswith(starts)]
    return {line.split()[1] for line in lines} & UNIX_ONLY


@pytest.mark.slow
def test_saved_games_and_the_footballer_need_nothing_of_unix(tmp_path):
    write_game(tmp_path / "game", random_game())
    (tmp_path / "sitecustomize.py").write_text(AS_WINDOWS)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    python = subprocess.run(
        [sys.executable, "-c", SAVED_GAMES_AND_THE_FOOTBALLER, tmp_path],
        env=environment,
        capture_output=True,
        text=True,
    )
    assert (python.returncode, python.stderr) == (0, "")


def test_ctrl_break_stops_a_run_as_ctrl_c_does(monkeypatch):
    """Left alone, it would end the daemon with the load still on."""
    windows = IntEnum("Signals", {"SIGINT": 2, "SIGTERM": 15, "SIGBREAK": 21})
    handlers = {}
    monkeypatch.setattr(signals, "signal", SimpleNamespace(**windows.__members__, signal=handlers.setdefault))
    stop = signals.StopRequest()
    stop.listen()
    handlers[windows.SIGBREAK](windows.SIGBREAK, None)
    assert stop.has_come


async def test_windows_is_told_to_bring_a_broker(monkeypatch, tmp_path):
    servers = import_module("trainer.app.daemon.servers")
    monkeypatch.setattr(servers, "sys", SimpleNamespace(platform="win32"))
    with pytest.raises(UserError, match="Install Mosquitto"):
        await servers.start_servers(None, Settings(data_dir=tmp_path), None, None, None, None, None)
