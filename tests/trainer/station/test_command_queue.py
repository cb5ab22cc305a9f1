import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.errors import UserError
from trainer.station.command_queue import MAX_WAITING, REMEMBER_S, CommandQueue


class Server:
    def __init__(self):
        self.handled, self.replies = [], []
        self.queue = CommandQueue(self.replies.append)

    def ask(self, command, now_s=0):
        self.queue.on_command(command if isinstance(command, bytes) else json.dumps(command).encode())
        self.handle_next(now_s)
        return self.replies[-1]

    def handle_next(self, now_s):
        if taken := self.queue.take_next(now_s):
            command, respond = taken
            self.handled.append(command)
            respond(None)


@pytest.mark.parametrize(
    ("command", "echoed", "named"),
    [
        (b"start", None, "JSON"),
        (b"[" * 4000, None, "JSON"),
        ([1], None, "object"),
        ({"action": "start"}, None, "`id`"),
        ({"id": "a"}, "a", "`action`"),
        ({"id": 7, "action": "start", "level": "god"}, 7, "semi-pro"),
        ({"id": "b", "action": "start", "levle": "pro"}, "b", "`levle`"),
        ({"id": "c", "action": "start", "v": 2}, "c", "`v`"),
    ],
)
def test_a_malformed_command_is_told_why(command, echoed, named):
    server = Server()
    reply = server.ask(command)
    assert (reply.id, reply.ok, reply.code, server.handled) == (echoed, False, "invalid", [])
    assert named in reply.error


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.binary() | st.dictionaries(st.sampled_from(["id", "action", "seed"]), st.text() | st.integers()))
def test_anything_gets_exactly_one_reply(command):
    server = Server()
    assert server.ask(command).model_dump_json()
    assert len(server.replies) == 1


def test_a_repeat_is_answered_again_but_not_run():
    server = Server()
    assert server.ask({"id": "a", "action": "stop"}) == server.ask({"action": "stop", "id": "a"}, now_s=5)
    assert (len(server.replies), len(server.handled)) == (2, 1)


def test_a_used_id_on_another_command_is_refused():
    server = Server()
    server.ask({"id": 1, "action": "start"})
    assert server.ask({"id": 1, "action": "stop"}).code == "id_reused"
    assert len(server.handled) == 1


def test_an_id_is_free_again_later():
    server = Server()
    server.ask({"id": 1, "action": "start"})
    server.ask({"id": 1, "action": "start"}, now_s=REMEMBER_S + 1)
    assert len(server.handled) == 2


def test_a_flood_is_refused_past_the_limit_and_all_of_it_answered():
    server = Server()
    for number in range(MAX_WAITING + 3):
        server.queue.on_command(json.dumps({"id": number, "action": "stop"}).encode())
    assert [reply.ok for reply in server.replies] == [False] * 3
    server.handle_next(0)
    server.queue.close(UserError("Closing.", code="shutting_down"))
    assert len(server.handled) == 1
    assert sorted(reply.id for reply in server.replies) == list(range(MAX_WAITING + 3))


def test_a_command_that_comes_while_the_station_leaves_is_refused_too():
    server = Server()
    server.queue.close(UserError("Closing.", code="shutting_down"))
    server.queue.on_command(b'{"id": 1, "action": "start"}')
    assert [(reply.id, reply.code) for reply in server.replies] == [(1, "shutting_down")]
