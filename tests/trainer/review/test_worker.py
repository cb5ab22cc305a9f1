import asyncio
import json
import os
import subprocess
import sys

import psutil
import pytest

from tests.rigs.game_files import random_game
from tests.rigs.waiting import until
from trainer.errors import UserError
from trainer.review import worker as worker_module
from trainer.review.file.game_file import write_game
from trainer.review.library.owners import STATION
from trainer.review.worker import CHILD, MAX_JOBS, BusyError, GameWorker

pytestmark = pytest.mark.timeout(60)


@pytest.fixture
async def worker(tmp_path):
    write_game(tmp_path / "game", random_game())
    os.mkfifo(tmp_path / "endless")  # a job that reads it never ends
    worker = GameWorker(tmp_path)
    yield worker
    await worker.close()


def upload(worker, path):
    return worker.do("upload", name="a.ftgame", path=str(path), owner=STATION.model_dump())


async def test_jobs_take_turns_in_one_process_that_is_replaced_if_it_dies_and_ends_when_idle(
    worker, tmp_path, monkeypatch
):
    stuck = asyncio.create_task(upload(worker, tmp_path / "endless"))
    first = psutil.Process(await until(lambda: worker.pid))
    waiting = asyncio.gather(
        *(upload(worker, tmp_path / "game") for _ in range(MAX_JOBS)), return_exceptions=True
    )
    await asyncio.sleep(0)
    first.kill()
    with pytest.raises(UserError, match="stopped before it was done"):
        await stuck
    *done, refused = await waiting
    assert len({json.loads(entry)["id"] for entry in done}) == MAX_JOBS - 1
    assert isinstance(refused, BusyError)
    second = psutil.Process(worker.pid)
    monkeypatch.setattr(worker_module, "IDLE_S", 0)
    await upload(worker, tmp_path / "game")
    await until(lambda: not second.is_running())
    assert worker.pid is None


async def test_a_job_that_runs_over_is_stopped(worker, tmp_path, monkeypatch):
    monkeypatch.setattr(worker_module, "JOB_LIMIT_S", 0.05)
    before = psutil.Process().children()
    with pytest.raises(UserError, match="was stopped"):
        await upload(worker, tmp_path / "endless")
    assert set(psutil.Process().children()) <= set(before)


async def test_closing_drops_the_waiting_jobs_and_starts_no_other_process(worker, tmp_path):
    jobs = asyncio.gather(*(upload(worker, tmp_path / "endless") for _ in range(2)), return_exceptions=True)
    child = psutil.Process(await until(lambda: worker.pid))
    await worker.close()
    assert all(isinstance(each, UserError) for each in await jobs)
    assert (child.is_running(), worker.pid) == (False, None)


def test_the_process_follows_its_daemon_even_in_the_middle_of_a_job(tmp_path):
    os.mkfifo(tmp_path / "endless")
    job = json.dumps(
        ["upload", {"name": "a", "path": str(tmp_path / "endless"), "owner": STATION.model_dump()}]
    )
    subprocess.run(
        [sys.executable, "-m", CHILD, tmp_path], input=f"{job}\n", text=True, check=True, timeout=50
    )
