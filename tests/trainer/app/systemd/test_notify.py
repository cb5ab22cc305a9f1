import logging
import os
import socket
import sys
import uuid

import pytest

from trainer.app.daemon.journal_screen import JournalScreen
from trainer.app.systemd.journal import writes_to_journal
from trainer.app.systemd.notify import EXTEND_BY_S, Notifier
from trainer.app.terminal.state import TerminalState


@pytest.fixture(params=["path", "abstract"])
def manager(request, tmp_path):
    """A notifier with a watchdog of 8 s, and a function that takes what it has sent."""
    name = str(tmp_path / "n") if request.param == "path" else f"@{uuid.uuid4()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(name.replace("@", "\0"))
        listener.setblocking(False)

        def taken():
            try:
                return [listener.recv(4096).decode().split("\n")[0], *taken()]
            except BlockingIOError:
                return []

        yield Notifier({"NOTIFY_SOCKET": name, "WATCHDOG_USEC": "8000000"}), taken


def test_the_watchdog_is_fed_by_progress_and_not_by_time(manager):
    notifier, taken = manager
    for tick in range(8 * 60):
        notifier.progressed(tick, tick / 60)
    assert taken() == ["WATCHDOG=1"] * 4
    notifier.progressed(480, 8)
    taken()
    for now_s in range(9, 60):
        notifier.progressed(480, now_s)
    assert taken() == []


def test_a_start_is_extended_for_as_long_as_it_takes(manager):
    notifier, taken = manager
    for now_s in range(0, 600, EXTEND_BY_S // 2):
        notifier.still_starting("Compiling", now_s)
        notifier.still_starting("Compiling", now_s + 0.1)
        assert taken() == [f"EXTEND_TIMEOUT_USEC={EXTEND_BY_S}000000"]
    notifier.ready()
    notifier.stopping()
    assert taken() == ["READY=1", "STOPPING=1"]


def test_a_manager_that_does_not_read_holds_nothing_up(manager):
    notifier, taken = manager
    for _ in range(900):
        notifier.ready()
    assert 0 < len(taken()) < 900


def test_outside_systemd_no_socket_is_made(monkeypatch):
    made = []
    monkeypatch.setattr(socket, "socket", lambda *arguments: made.append(arguments))
    Notifier({}).ready()
    assert made == []


def test_the_journal_is_known_by_its_stream_and_not_by_the_variable(monkeypatch):
    stream = os.fstat(sys.stderr.fileno())
    monkeypatch.setenv("JOURNAL_STREAM", f"{stream.st_dev}:{stream.st_ino}")
    assert writes_to_journal()
    monkeypatch.setenv("JOURNAL_STREAM", f"{stream.st_dev}:{stream.st_ino + 1}")
    assert not writes_to_journal()


def test_each_entry_is_one_line_with_its_own_priority(capsys):
    with JournalScreen(TerminalState()) as screen:
        screen.say("<0>Sam\x1b[31m\n<0>scored")
        screen.warn("No bike")
        logging.getLogger("test").error("Failed", exc_info=ValueError("why"))
    out, err = capsys.readouterr()
    assert out == "<6><0>Sam?[31m | <0>scored\n"
    assert err == "<4>No bike\n<3>Failed | ValueError: why\n"
