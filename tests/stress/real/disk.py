"""A small disk of the run's own, for the data folder."""

import errno
import subprocess
from contextlib import contextmanager
from pathlib import Path

FULL = "disk full"
SIZE = "64m"
NEEDS_NAMESPACE = "it mounts a small disk, so run it through .ci/with-programs"


class Disk:
    def __init__(self, ledger, folder):
        self._ledger, self._filler = ledger, folder / "filler"
        self.data_dir = folder / "data"

    def follow_faults(self):
        """Whatever the station frees is taken too."""
        if not self._ledger.has(FULL):
            self._filler.unlink(missing_ok=True)
            return
        try:
            with self._filler.open("ab", buffering=0) as filler:
                while True:
                    filler.write(bytes(1 << 20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise


def is_in_private_namespace():
    """`.ci/with-programs` makes tini the first process of its namespaces."""
    return Path("/proc/1/cmdline").read_bytes().startswith(b"tini\0--\0")


@contextmanager
def small_disk(ledger, folder):
    assert is_in_private_namespace(), NEEDS_NAMESPACE
    folder.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={SIZE}", "tmpfs", folder], check=True)
    try:
        yield Disk(ledger, folder)
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
