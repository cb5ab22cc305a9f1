import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.station.command_queue import MAX_WAITING, REMEMBER_S, CommandQueue


class Desk:
    def __init__(self):
        self.obeyed, self.replies = [], []
        self.queue = CommandQueue(self.replies.append)

    def ask(self, command, now_s=0):
        self.queue.on_command(command if isinstance(command, bytes) else json.dumps(command).encode())
        self.obey_next(now_s)
        return self.replies[-1]

    def obey_next(self, now_s):
        if command := self.queue.take_next(now_s):
            self.obeyed.append(command)
            self.queue.answer(None, now_s)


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
    server = Desk()
    reply = server.ask(command)
    assert (reply.id, reply.ok, server.obeyed) == (echoed, False, [])
    assert named in reply.error


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.binary() | st.dictionaries(st.sampled_from(["id", "action", "seed"]), st.text() | st.integers()))
def test_anything_gets_exactly_one_reply(command):
    server = Desk()
    assert server.ask(command).model_dump_json()
    assert len(server.replies) == 1


def test_a_repeat_is_answered_again_but_not_run():
    server = Desk()
    assert server.ask({"id": "a", "action": "stop"}) == server.ask({"action": "stop", "id": "a"}, now_s=5)
    assert (len(server.replies), len(server.obeyed)) == (2, 1)


def test_a_used_id_on_another_command_is_refused():
    server = Desk()
    server.ask({"id": 1, "action": "start"})
    assert "new one" in server.ask({"id": 1, "action": "stop"}).error
    assert len(server.obeyed) == 1


def test_an_id_is_free_again_later():
    server = Desk()
    server.ask({"id": 1, "action": "start"})
    server.ask({"id": 1, "action": "start"}, now_s=REMEMBER_S + 1)
    assert len(server.obeyed) == 2


def test_a_flood_is_refused_past_the_limit_and_all_of_it_answered():
    server = Desk()
    for number in range(MAX_WAITING + 3):
        server.queue.on_command(json.dumps({"id": number, "action": "stop"}).encode())
    assert [reply.ok for reply in server.replies] == [False] * 3
    server.obey_next(0)
    assert server.queue.take_next(0)
    server.queue.refuse_waiting("Closing.")
    assert len(server.obeyed) == 1
    assert sorted(reply.id for reply in server.replies) == list(range(MAX_WAITING + 3))


def test_a_command_that_comes_while_the_station_leaves_is_refused_too():
    server = Desk()
    server.queue.refuse_waiting("Closing.")
    server.queue.on_command(b'{"id": 1, "action": "start"}')
    assert [(reply.id, reply.error) for reply in server.replies] == [(1, "Closing.")]
