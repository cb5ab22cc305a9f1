"""A desktop in a scratch home folder, whose browser only notes each address that it is given."""

import asyncio
import configparser
import os
import re
import shlex
import signal
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.rigs.waiting import until


class ScratchDesktop:
    def __init__(self, home):
        self.home = home
        self._opened = home / "opened"
        self._opened.touch()
        (home / "Desktop").mkdir()
        browser = home / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" >> {shlex.quote(str(self._opened))}\n')
        browser.chmod(0o700)
        self.env = {
            "HOME": str(home),
            "XDG_DATA_HOME": str(home / ".local/share"),
            "XDG_CONFIG_HOME": str(home / ".config"),
            "XDG_DESKTOP_DIR": str(home / "Desktop"),
            "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache")),  # the engine
            "XR_RUNTIME_JSON": str(home / "no-runtime.json"),
            "BROWSER": str(browser),
        }

    async def page(self, number):
        """The address of the browser's first tab, or its second."""
        await until(lambda: self._opened.read_text().count("\n") >= number, "a page")
        return self._opened.read_text().splitlines()[number - 1]

    @asynccontextmanager
    async def launched(self, env=None):
        """A click on the launcher that is on the desktop. Gives its process."""
        [entry] = (self.home / "Desktop").iterdir()
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("TRAINER_")}
        process = await asyncio.create_subprocess_exec(
            *command_in(entry), env=inherited | self.env | (env or {}), cwd=self.home, start_new_session=True
        )
        try:
            yield process
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                await process.wait()


def command_in(entry):
    """By the Desktop Entry Specification: a value's escapes, then the quotes, then the field codes."""
    parser = configparser.RawConfigParser()
    parser.read(entry, encoding="utf-8")
    value = re.sub(r"\\(.)", lambda found: {"n": "\n", "\\": "\\"}[found[1]], parser["Desktop Entry"]["Exec"])
    quoted = re.findall(r'"((?:[^"`$\\]|\\["`$\\])*)"(?: |$)', value)
    assert " ".join(f'"{each}"' for each in quoted) == value
    assert "%" not in value.replace("%%", "")
    return [re.sub(r"\\(.)", r"\1", each).replace("%%", "%") for each in quoted]
