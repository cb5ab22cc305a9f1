from concurrent.futures import Executor, Future

import pytest

from trainer.background import Job
from trainer.errors import UserError


class Held(Executor):
    """The test says when each piece of work is done."""

    def __init__(self):
        self.futures = []

    def submit(self, work, /, *args, **kwargs):
        self.futures.append(Future())
        return self.futures[-1]


def test_a_result_is_taken_once_and_never_waited_for():
    job = Job(executor := Held())
    job.start(int)
    assert (job.take(), job.is_pending, job.is_done) == (None, True, False)
    executor.futures[0].set_result(7)
    assert job.is_done
    assert (job.take(), job.take(), job.is_pending) == (7, None, False)


def test_an_error_is_raised_once_with_its_code():
    job = Job(executor := Held())
    job.start(int)
    executor.futures[0].set_exception(UserError("No.", code="busy"))
    with pytest.raises(UserError) as raised:
        job.take()
    assert (raised.value.code, job.take()) == ("busy", None)


def test_work_that_was_replaced_or_forgotten_is_never_taken():
    job = Job(executor := Held())
    job.start(int)
    job.start(int)
    executor.futures[0].set_result(1)
    assert job.take() is None
    job.forget()
    executor.futures[1].set_result(2)
    assert job.take() is None
