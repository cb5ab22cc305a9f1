import inspect
import subprocess
import sys

import pytest

from profiles.settings import Settings
from tests.rigs.processes import posix_only
from trainer.app.cli import main
from trainer.app.cli.run import run


def exit_code(*arguments):
    with pytest.raises(SystemExit) as exited:
        main(list(arguments))
    return exited.value.code or 0


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["rnu"], "'run'"),
        (["run", "--sed", "1"], "--seed"),
        (["run", "--seed"], "--seed"),
        (["run", "--level", "go\nd\x1b[2J"], "--level"),
        pytest.param(["run", "--config", "no\nwhere\x1b.toml"], "No such file", marks=posix_only),
        (["bike", "decode"], "UUID"),
        (["bike", "pair", "KICKR", "CORE"], "in quotes"),
        (["match", "--seed", "1", "--format", "5v5"], "'--format': '5v5' is not one of"),
        (["match", "--seed", "1", "--save", ".", "--force"], "is a folder"),
    ],
)
def test_a_bad_command_line_is_one_plain_line_and_exit_2(arguments, named, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("TRAINER_DATA_DIR", str(tmp_path))
    assert exit_code(*arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.removesuffix("\n").isprintable()) == ("", True)
    assert named in err


@pytest.mark.parametrize(
    ("arguments", "shown"), [([], "Commands:"), (["bike"], "decode"), (["--version"], "football-trainer ")]
)
def test_help_and_version(arguments, shown, capsys):
    assert exit_code(*arguments) == 0
    assert shown in capsys.readouterr().out


def test_every_setting_but_a_secret_has_a_flag():
    assert set(inspect.signature(run).parameters) == {*Settings.model_fields, "config"} - {"monitor_token"}


def test_help_loads_nothing_heavy():
    script = "import sys, trainer.app.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"numba", "numpy", "aiohttp", "bleak", "rich", "pydantic_settings"} & set(loaded.split())
