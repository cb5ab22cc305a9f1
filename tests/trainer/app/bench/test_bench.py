import json
import os
import signal
import subprocess
import time

import psutil
import pytest

from tests.rigs.daemon import LIMIT_S, TRAINER
from trainer.app.bench import situations, start, suite, tick
from trainer.app.bench.figures import Baseline, CannotRunError, FailedError, Figure, Result, at_least, at_most
from trainer.app.bench.rigs.growth import Growth
from trainer.app.bench.table import as_table
from trainer.app.cli import main


@pytest.fixture
def bench(monkeypatch, capsys):
    monkeypatch.setattr(suite.signal, "signal", lambda *_: None)
    monkeypatch.setattr(os, "environ", dict(os.environ))

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["bench", *arguments])
        return ended.value.code, capsys.readouterr()

    return run


def raising(error):
    def measure():
        raise error

    return measure


def test_the_table_holds_each_figure_against_its_baseline_and_target():
    figures = [
        Figure("Speed", 6812.3, "x", Baseline("interpreted", 41.26), at_least(1500)),
        Figure("Help", 0.4567, "s", target=at_most(0.4)),
        Figure("Growth", 0, "MB"),
    ]
    lines = as_table([Result("engine", figures), Result("frame", skipped="No GL.")]).splitlines()
    assert lines[2:7] == [
        "| engine    | Speed  | 6,812 x  | 41.3 interpreted | at least 1,500 | yes |",
        "|           | Help   | 0.457 s  |                  | at most 0.4    | NO  |",
        "|           | Growth | 0 MB     |                  |                |     |",
        "",
        "Skipped frame: No GL.",
    ]
    assert lines[7].startswith("1 of 2 targets met")


def test_a_square_law_is_not_linear():
    tenfold = Growth("small", 10)
    assert [tenfold.time("Job", 20, large_ms).is_met for large_ms in (200, 2000)] == [True, False]


def test_a_benchmark_gives_its_figures_as_json(bench, monkeypatch):
    monkeypatch.setattr(tick, "SECONDS", 1)
    _, said = bench("tick", "tick", "--json")
    (result,) = json.loads(said.out)["benchmarks"]
    assert [figure["name"] for figure in result["figures"]][:2] == ["Coach, mean", "Whole tick, mean"]
    assert all(figure["value"] > 0 and figure["baseline"]["value"] > 0 for figure in result["figures"])
    assert "Measuring tick (1 of 1)" in said.err


@pytest.mark.parametrize(
    ("measure", "code", "words"),
    [
        (raising(CannotRunError("No GL.")), 0, "Skipped start: No GL."),
        (raising(FailedError("It died.")), 1, "Failed start: It died."),
        (lambda: [Figure("Slow", 2, "s", target=at_most(1))], 1, "| NO "),
    ],
)
def test_one_benchmark_does_not_stop_the_next(bench, monkeypatch, measure, code, words):
    monkeypatch.setattr(start, "measure", measure)
    monkeypatch.setattr(situations, "measure", lambda: [Figure("Next", 1, "s")])
    ended, said = bench("start", "situations")
    assert ended == code
    assert words in said.out
    assert "Next" in said.out


@pytest.mark.slow
@pytest.mark.parametrize(
    "stop", [lambda pid: os.killpg(pid, signal.SIGINT), lambda pid: os.kill(pid, signal.SIGTERM)]
)
def test_it_ignores_the_settings_and_leaves_nothing_when_stopped(tmp_path, stop):
    env = os.environ | {"TMPDIR": str(tmp_path), "TRAINER_CONFIG": str(tmp_path / "missing.toml")}
    with subprocess.Popen(
        [TRAINER, "bench", "station"], env=env, start_new_session=True, stderr=subprocess.PIPE
    ) as bench:
        deadline_s = time.monotonic() + 3 * LIMIT_S
        while not any("Ready" in each.read_text() for each in tmp_path.glob("*/output")):
            assert bench.poll() is None
            assert time.monotonic() < deadline_s
            time.sleep(0.05)
        children = psutil.Process(bench.pid).children(recursive=True)
        stop(bench.pid)
        assert b"Traceback" not in bench.communicate(timeout=LIMIT_S)[1]
    assert len(children) >= 2
    assert not any(child.is_running() for child in children)
    assert list(tmp_path.iterdir()) == []
