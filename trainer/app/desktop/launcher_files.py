"""A launcher as each system wants it. Each runs `command` with no terminal."""

import plistlib
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from trainer.atomic_write import make_folder, write_atomically

if sys.platform == "win32":
    from trainer.app.desktop.shell_link import save_shell_link

ABOUT = "Ride an indoor bike inside a live football match"
ICON = "launcher-icon"
EXECUTABLE = 0o700


def write_desktop_entry(path: Path, title: str, command: Sequence[str], data_dir: Path) -> None:
    write_atomically(picture := data_dir / f"{ICON}.png", _icon("PNG"))
    entry = {
        "Type": "Application",
        "Name": title,
        "Comment": ABOUT,
        "Exec": " ".join(map(_exec_argument, command)),
        "Icon": str(picture),
        "Terminal": "false",
        "Categories": "Game;SportsGame;",
    }
    lines = ["[Desktop Entry]", *(f"{key}={_entry_value(value)}" for key, value in entry.items()), ""]
    _write_program(path, "\n".join(lines))


def write_app_bundle(path: Path, title: str, command: Sequence[str], _: Path) -> None:
    about = {
        "CFBundleName": title,
        "CFBundleIdentifier": f"local.{re.sub(r'[^a-z0-9]+', '-', title.lower()).strip('-')}",
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": "launch",
        "CFBundleIconFile": ICON,
        "LSUIElement": True,
        # With no description, macOS ends a program as soon as it touches Bluetooth.
        "NSBluetoothAlwaysUsageDescription": "To read your bike, and set its resistance.",
        "NSLocalNetworkUsageDescription": "To reach your trainer, headset and phone.",
    }
    contents = path / "Contents"
    for folder in ("MacOS", "Resources"):
        make_folder(contents / folder)
    write_atomically(contents / "Resources" / f"{ICON}.icns", _icon("ICNS"))
    # In the background, since macOS does not start an app that is still running.
    _write_program(contents / "MacOS/launch", f"#!/bin/sh\nnohup {shlex.join(command)} >/dev/null 2>&1 &\n")
    write_atomically(contents / "Info.plist", plistlib.dumps(about))


def write_shortcut(path: Path, _: str, command: Sequence[str], data_dir: Path) -> None:
    write_atomically(picture := data_dir / f"{ICON}.ico", _icon("ICO"))
    windowless, arguments = Path(command[0]).with_name("pythonw.exe"), subprocess.list2cmdline(command[1:])
    if sys.platform == "win32":
        save_shell_link(path, windowless, arguments, picture, ABOUT)


def _icon(file_format: str) -> bytes:
    from trainer.app.desktop.icon import icon  # slow to load, and seldom needed

    return icon(file_format)


def _write_program(path: Path, text: str) -> None:
    write_atomically(path, text.encode(errors="surrogateescape"))
    path.chmod(EXECUTABLE)


def _exec_argument(argument: str) -> str:
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%")
    return f'"{escaped}"'


def _entry_value(value: str) -> str:
    return value.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r")
