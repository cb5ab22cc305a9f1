"""The data folder. The check leaves nothing behind, not even the folder."""

import os
import shlex
import shutil
import tempfile
from pathlib import Path

from trainer.app.config import pairing
from trainer.app.doctor.result import CheckResult, CheckStatus
from trainer.history.database import database

LOW_SPACE_MB = 100
WRITTEN = (f"{database.FILE_NAME}*", pairing.FOLDER)


def check_folder(folder: Path) -> CheckResult:
    folder = folder.absolute()
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(b"room for a ride")
        free_mb = shutil.disk_usage(nearest).free // 10**6
        locked = _locked_in(folder) if nearest == folder else None
    except OSError as error:
        return CheckResult(
            CheckStatus.FAILED,
            f"Cannot write in {nearest}: {error.strerror}",
            "Make it a folder of yours with room in it, or choose another with --data-dir",
        )
    if locked:
        return CheckResult(
            CheckStatus.FAILED,
            f"Cannot write {locked}, as happens after a run with sudo",
            f"Make it writable; if it is not yours, run `sudo chown $USER {shlex.quote(str(locked))}`",
        )
    if free_mb < LOW_SPACE_MB:
        return CheckResult(
            CheckStatus.WARNING,
            f"Only {free_mb} MB are free for {folder}",
            "Free some space, or choose another disk with --data-dir",
        )
    state = "is writable" if nearest == folder else "will be made when it is needed"
    return CheckResult(CheckStatus.OK, f"{folder} {state}")


def _locked_in(folder: Path) -> Path | None:
    """Of the files that a station writes. The settings file may well be read-only."""
    written = (path for pattern in WRITTEN for path in sorted(folder.glob(pattern)))
    return next((path for path in written if not os.access(path, os.R_OK | os.W_OK)), None)
