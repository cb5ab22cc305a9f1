import sys

import pytest

from trainer.app.terminal.qr_code import JoinCodePrinter
from trainer.app.terminal.screen import Screen
from trainer.app.terminal.state import TerminalState
from trainer.web.auth.join_links import JoinLink

WIFI = JoinLink("wlan0", "http://10.0.0.5:1/", "http://10.0.0.5:1/#join=secret", ["110", "101", "010"])


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_is_shown_the_token(is_terminal, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    with Screen(TerminalState()) as screen:
        JoinCodePrinter(screen, is_self_signed=False).show([WIFI])
    out, err = capsys.readouterr()
    assert "Phone: http://10.0.0.5:1/ on wlan0." in out
    assert ("secret" in out, "█▀▄" in out, err) == (is_terminal, is_terminal, "")


def test_a_new_token_is_drawn_and_the_address_is_not_said_again(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    with Screen(TerminalState()) as screen:
        joining = JoinCodePrinter(screen, is_self_signed=False)
        joining.show([WIFI])
        joining.show([WIFI._replace(link="http://10.0.0.5:1/#join=renewed")])
    out = capsys.readouterr().out
    assert (out.count("Phone:"), "The rider has changed" in out) == (1, True)
    assert out.rstrip().endswith("#join=renewed")


def test_with_no_network_it_says_so(capsys):
    with Screen(TerminalState()) as screen:
        JoinCodePrinter(screen, is_self_signed=False).show([])
    assert "on no network" in capsys.readouterr().err
