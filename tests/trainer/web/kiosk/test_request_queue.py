import asyncio
import contextlib
import threading
from datetime import date

from tests.rigs.waiting import until
from trainer.bus.messages.records import RecordsRequest, RecordsResponse
from trainer.history.database.database import open_database
from trainer.history.database.leaderboard import LeaderboardRow
from trainer.history.records.server import RecordsServer
from trainer.web.kiosk.request_queue import MAX_REQUESTS_EACH, RANK_EVERY_S, RequestQueue

TODAY = date(2026, 3, 1)


class HeldServer:
    def __init__(self):
        self.is_open = threading.Event()
        self.served = 0

    def answer(self, station, request):
        self.is_open.wait(60)
        self.served += 1
        return RecordsResponse(id=request.id)

    def leaderboard(self, day):
        unrated = dict.fromkeys(("rating", "picture", "choice"))
        return [
            LeaderboardRow(rider=str(day), look_source="head", work_kj=0, sessions=self.served, **unrated)
        ]


@contextlib.asynccontextmanager
async def serving(server):
    answers = []
    request_queue = RequestQueue(
        server, lambda station, answer: answers.append((station, answer)), lambda: TODAY
    )
    task = asyncio.create_task(request_queue.serve())
    try:
        yield request_queue, answers
    finally:
        task.cancel()


def request(request_queue, station, number, retained=False):
    request_queue.on_request(
        station, RecordsRequest(id=str(number), kind="any").model_dump_json().encode(), retained
    )


async def test_a_station_that_asks_too_much_delays_only_itself():
    server = HeldServer()
    async with serving(server) as (request_queue, answers):
        for number in range(MAX_REQUESTS_EACH + 1):
            request(request_queue, "greedy", number)
        request(request_queue, "modest", 0)
        request(request_queue, "stale", 0, retained=True)
        request_queue.on_request("garbled", b"{", False)
        await until(lambda: request_queue.leaderboard, "the loop, which the server must not hold up")
        assert [answer.may_retry for _, answer in answers] == [True]
        server.is_open.set()
        await until(lambda: len(answers) == MAX_REQUESTS_EACH + 2)
    assert [station for station, _ in answers[1:4]] == ["greedy", "modest", "greedy"]


async def test_the_leaderboard_is_todays_and_is_read_again_after_a_request(monkeypatch):
    monkeypatch.setattr("trainer.web.kiosk.request_queue.RANK_AFTER_REQUEST_S", 0.01)
    server = HeldServer()
    server.is_open.set()
    async with serving(server) as (request_queue, _):
        assert (await until(lambda: request_queue.leaderboard))[0].rider == "2026-03-01"
        request(request_queue, "a", 0)
        await until(lambda: request_queue.leaderboard[0].sessions == 1, limit_s=RANK_EVERY_S / 2)


async def test_a_damaged_store_is_reported_and_stops_nothing(tmp_path):
    with open_database(tmp_path, create=True):
        pass
    for path in tmp_path.iterdir():
        if path.is_file():
            path.write_bytes(b"not a database" * 100)
    async with serving(RecordsServer(tmp_path)) as (request_queue, answers):
        assert str(tmp_path) in await until(lambda: request_queue.problem)
        request(request_queue, "a", 0)
        await until(lambda: answers)
