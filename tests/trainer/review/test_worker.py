import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
from functools import partial

import psutil
import pytest

from tests.rigs.game_files import random_game
from tests.rigs.waiting import until
from trainer.errors import UserError
from trainer.review import worker as worker_module
from trainer.review import worker_jobs
from trainer.review.file.game_file import write_game
from trainer.review.library.owners import STATION
from trainer.review.worker import MAX_JOBS, BusyError, Worker

pytestmark = pytest.mark.timeout(60)


@pytest.fixture
async def worker(tmp_path):
    write_game(tmp_path / "game", random_game())
    os.mkfifo(tmp_path / "endless")  # a job that reads it never ends
    worker = Worker()
    yield worker
    await worker.aclose()


def upload(worker, path):
    return worker.run(partial(worker_jobs.upload, path.parent, "a.ftgame", path, STATION))


def pid():
    return next((child.pid for child in multiprocessing.active_children()), None)


async def test_jobs_take_turns_in_one_process_that_is_replaced_if_it_dies_and_ends_when_idle(
    worker, tmp_path, monkeypatch
):
    stuck = asyncio.create_task(upload(worker, tmp_path / "endless"))
    first = psutil.Process(await until(pid))
    waiting = asyncio.gather(
        *(upload(worker, tmp_path / "game") for _ in range(MAX_JOBS)), return_exceptions=True
    )
    await asyncio.sleep(0)
    first.kill()
    with pytest.raises(UserError, match="stopped before it was done"):
        await stuck
    *done, refused = await waiting
    assert len({each for each in done if isinstance(each, str)}) == MAX_JOBS - 1
    assert isinstance(refused, BusyError)
    second = psutil.Process(pid())
    monkeypatch.setattr(worker_module, "IDLE_S", 0)
    await upload(worker, tmp_path / "game")
    await until(lambda: not second.is_running())
    assert pid() is None


async def test_a_job_that_runs_over_is_stopped(worker, tmp_path, monkeypatch):
    monkeypatch.setattr(worker_module, "JOB_LIMIT_S", 0.05)
    with pytest.raises(UserError, match="was stopped"):
        await upload(worker, tmp_path / "endless")
    assert pid() is None


async def test_closing_drops_the_waiting_jobs_and_starts_no_other_process(worker, tmp_path):
    jobs = asyncio.gather(*(upload(worker, tmp_path / "endless") for _ in range(2)), return_exceptions=True)
    child = psutil.Process(await until(pid))
    await worker.aclose()
    assert all(isinstance(each, UserError) for each in await jobs)
    assert (child.is_running(), pid()) == (False, None)


async def test_a_process_that_died_while_idle_or_a_job_that_crashed_costs_no_later_job(worker):
    psutil.Process(first := await worker.run(os.getpid)).kill()
    await asyncio.sleep(0.5)
    assert await worker.run(os.getpid) != first
    with pytest.raises(UserError):
        await worker.run(partial(int, "x"))
    assert await worker.run(os.getpid) == pid()


async def test_ctrl_c_is_left_to_the_daemon_even_while_the_process_loads(worker):
    job = asyncio.create_task(worker.run(os.getpid))
    os.kill(child := await until(pid), signal.SIGINT)
    assert await job == child
    assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])


async def test_nothing_is_imported_from_the_working_folder(worker, tmp_path, monkeypatch):
    (tmp_path / "signal.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    assert await worker.run(os.getpid) == pid()


DAEMON = """
import asyncio, functools, pathlib, sys
from trainer.review.worker import Worker
asyncio.run(Worker().run(functools.partial(pathlib.Path.read_bytes, pathlib.Path(sys.argv[1]))))
"""


def test_the_process_follows_its_daemon_even_in_the_middle_of_a_job(tmp_path):
    os.mkfifo(endless := tmp_path / "endless")
    daemon = subprocess.Popen([sys.executable, "-c", DAEMON, endless], stdout=subprocess.PIPE)
    with daemon, endless.open("w"):  # it opens once the job is reading
        daemon.kill()
        daemon.communicate(timeout=10)  # the pipe ends with the last process that has it
