import pytest

from trainer.app.cli import main


@pytest.fixture
def trainer(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command):
        with pytest.raises(SystemExit) as ended:
            main(command.split())
        return ended.value.code or 0, *capsys.readouterr()

    return run
