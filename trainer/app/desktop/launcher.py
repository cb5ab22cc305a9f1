"""Adds and removes a station's launcher, in this user's own folders."""

import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_applications_path, user_desktop_path

from profiles.settings import Settings
from trainer.app.desktop.launcher_files import write_app_bundle, write_desktop_entry, write_shortcut
from trainer.atomic_write import cannot_write_in, make_folder

TITLE = "Football trainer"


class System(NamedTuple):
    menu: str  # what its people call the place
    suffix: str
    write: Callable[[Path, str, Sequence[str], Path], None]  # given the path, title, command and data folder
    has_desktop: bool = True


LINUX = System("the applications menu", ".desktop", write_desktop_entry)
WINDOWS = System("the Start menu", ".lnk", write_shortcut)
# macOS guards the Desktop folder, and would ask before every start from it.
MACOS = System("the Applications folder in your home folder", ".app", write_app_bundle, has_desktop=False)
THIS_SYSTEM = {"win32": WINDOWS, "darwin": MACOS}.get(sys.platform, LINUX)


class Launcher:
    """Every method waits for the disk, and raises UserError if it cannot be written."""

    def __init__(self, settings: Settings, system: System = THIS_SYSTEM) -> None:
        is_usual = settings.station == Settings.model_fields["station"].default
        self.title = TITLE if is_usual else f"{TITLE} ({settings.station})"
        self._system, self._data_dir = system, settings.data_dir.absolute()
        # Linux takes the file's name as the program's id, which has no spaces.
        stem = f"football-trainer-{settings.station}" if system is LINUX else self.title
        self._name = f"{stem}{system.suffix}"

    @property
    def places(self) -> str:
        return f"in {self._system.menu}{' and on the desktop' if len(self._paths()) > 1 else ''}"

    @property
    def is_added(self) -> bool:
        return any(path.exists() for path in self._paths())

    def add(self, options: Sequence[str]) -> None:
        command = [sys.executable, "-P", "-m", "trainer.app.desktop.launch", *options]
        make_folder(self._data_dir)
        for path in self._paths():
            make_folder(path.parent)
            try:
                self._system.write(path, self.title, command, self._data_dir)
            except OSError as error:
                raise cannot_write_in(path.parent, error) from None

    def remove(self) -> None:
        for path in self._paths():
            try:
                shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
            except OSError as error:
                raise cannot_write_in(path.parent, error) from None

    def _paths(self) -> list[Path]:
        folders, desktop = [user_applications_path()], user_desktop_path()
        if self._system.has_desktop and desktop.is_dir() and desktop != Path.home():
            folders.append(desktop)
        return [folder / self._name for folder in folders]
