import os
import stat
import threading

import pytest

from tests.rigs.processes import ON_WINDOWS, posix_only, windows_only
from trainer import atomic_write
from trainer.atomic_write import delete, make_folder, write_atomically
from trainer.errors import UserError


@posix_only
def test_a_secret_is_closed_to_others_from_its_first_byte(tmp_path, monkeypatch):
    modes = []
    monkeypatch.setattr(os, "fsync", lambda file: modes.append(stat.S_IMODE(os.fstat(file).st_mode)))
    write_atomically(path := tmp_path / "tokens", b"secret", secret=True)
    assert (modes[0], stat.S_IMODE(path.stat().st_mode), path.read_bytes()) == (0o600, 0o600, b"secret")


@pytest.mark.skipif(ON_WINDOWS or os.geteuid() != 0, reason="only root can give a file away")
def test_a_secret_that_root_renews_stays_its_owners(tmp_path):
    (path := tmp_path / "tokens").touch()
    os.chown(path, 1234, 2345)
    write_atomically(path, b"new", secret=True)
    assert (path.stat().st_uid, path.stat().st_gid, path.read_bytes()) == (1234, 2345, b"new")


def test_a_folder_that_cannot_be_made_is_named_with_the_fix(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match=r"Cannot write in .*pairings: .+\. Check"):
        make_folder(tmp_path / "file" / "pairings")


def test_a_file_is_replaced_and_deleted_though_a_reader_has_it_for_a_moment(tmp_path):
    write_atomically(path := tmp_path / "game", b"old")
    threading.Timer(0.2, path.open("rb").close).start()
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"
    threading.Timer(0.2, path.open("rb").close).start()
    delete(path)
    assert list(tmp_path.iterdir()) == []


@windows_only
def test_a_file_that_stays_open_is_left_whole_and_the_cause_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(atomic_write, "IN_USE_LIMIT_S", 0.05)
    write_atomically(path := tmp_path / "game", b"old")
    with path.open("rb"), pytest.raises(UserError, match="game is open in another program"):
        write_atomically(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
