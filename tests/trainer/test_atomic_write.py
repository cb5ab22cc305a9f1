import os
import stat

import pytest

from trainer.atomic_write import make_folder, write_atomically
from trainer.errors import UserError


def test_a_secret_is_closed_to_others_from_its_first_byte(tmp_path, monkeypatch):
    modes = []
    monkeypatch.setattr(os, "fsync", lambda file: modes.append(stat.S_IMODE(os.fstat(file).st_mode)))
    write_atomically(path := tmp_path / "tokens", b"secret", secret=True)
    assert (modes[0], stat.S_IMODE(path.stat().st_mode), path.read_bytes()) == (0o600, 0o600, b"secret")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_secret_that_root_renews_stays_its_owners(tmp_path):
    (path := tmp_path / "tokens").touch()
    os.chown(path, 1234, 2345)
    write_atomically(path, b"new", secret=True)
    assert (path.stat().st_uid, path.stat().st_gid, path.read_bytes()) == (1234, 2345, b"new")


def test_a_folder_that_cannot_be_made_is_named_with_the_fix(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match=r"Cannot write in .*pairings: Not a directory\. Check"):
        make_folder(tmp_path / "file" / "pairings")
