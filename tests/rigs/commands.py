"""The `trainer` command, in this process."""

import json

import pytest

from trainer.app.cli import main


@pytest.fixture
def trainer(tmp_path, capsys):
    """What it printed, or for a failure its last line. Its data folder is `data`."""

    def run(*words, code=0, folder=tmp_path / "data"):
        with pytest.raises(SystemExit) as ended:
            main([*map(str, words), "--data-dir", str(folder)])
        out, error = capsys.readouterr()
        assert (ended.value.code or 0) == code, error
        if code:
            return error.splitlines()[-1]
        return json.loads(out) if "--json" in words else out + error

    return run


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"
