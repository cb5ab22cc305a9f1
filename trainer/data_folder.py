"""Keeps what the product stores for its user alone. Windows has no modes: there, a user's profile does it."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from trainer.atomic_write import DRAFTS

OTHERS = stat.S_IRWXG | stat.S_IRWXO

# The data folder may be a home directory, so only what is known to be ours is touched.
_FILES = ("history.sqlite3*", "riding-*.lock", "*.load-on")
_FOLDERS = {
    "games": ("*.ftgame", DRAFTS),
    "game-owners": ("*",),
    "pairings": ("*.json", DRAFTS),
    "for-kiosk": ("*", "*/*"),
    "services": ("*.intervals.*", "*.strava.*", "intervals.lock", "strava.lock", DRAFTS),
    "accounts": ("*/account.keys",),
}


@contextmanager
def private_files() -> Iterator[None]:
    """For every file and folder made meanwhile, by any library or child process too."""
    before = os.umask(OTHERS)
    try:
        yield
    finally:
        os.umask(before)


def make_private(data_dir: Path) -> None:
    """What was left open before. A folder is closed only if all that is in it is ours."""
    from platformdirs import user_data_path

    from profiles.settings import APP_NAME

    usual = user_data_path(APP_NAME)
    with suppress(OSError):  # whatever needs the folder says what is wrong with it
        ours = _matching(data_dir, _FILES) | ({data_dir} & {usual})
        for name, patterns in _FOLDERS.items():
            inside = _matching(data_dir / name, patterns)
            ours |= inside
            if inside and inside >= _matching(data_dir / name, ("*",)):
                ours.add(data_dir / name)
        for path in ours:
            _close_to_others(path)


def _matching(folder: Path, patterns: tuple[str, ...]) -> set[Path]:
    return {path for pattern in patterns for path in folder.glob(pattern)}


def _close_to_others(path: Path) -> None:
    with suppress(OSError):  # it has just gone, or is another user's
        mode = path.lstat().st_mode
        if mode & OTHERS and not stat.S_ISLNK(mode):
            path.chmod(stat.S_IMODE(mode) & ~OTHERS)
