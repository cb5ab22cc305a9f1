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
        self.queue.hear(command if isinstance(command, bytes) else json.dumps(command).encode())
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
    desk = Desk()
    reply = desk.ask(command)
    assert (reply.id, reply.ok, desk.obeyed) == (echoed, False, [])
    assert named in reply.error


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.binary() | st.dictionaries(st.sampled_from(["id", "action", "seed"]), st.text() | st.integers()))
def test_anything_gets_exactly_one_reply(command):
    desk = Desk()
    assert desk.ask(command).model_dump_json()
    assert len(desk.replies) == 1


def test_a_repeat_is_answered_again_but_not_run():
    desk = Desk()
    assert desk.ask({"id": "a", "action": "stop"}) == desk.ask({"action": "stop", "id": "a"}, now_s=5)
    assert (len(desk.replies), len(desk.obeyed)) == (2, 1)


def test_a_used_id_on_another_command_is_refused():
    desk = Desk()
    desk.ask({"id": 1, "action": "start"})
    assert "new one" in desk.ask({"id": 1, "action": "stop"}).error
    assert len(desk.obeyed) == 1


def test_an_id_is_free_again_later():
    desk = Desk()
    desk.ask({"id": 1, "action": "start"})
    desk.ask({"id": 1, "action": "start"}, now_s=REMEMBER_S + 1)
    assert len(desk.obeyed) == 2


def test_a_flood_is_refused_past_the_limit_and_all_of_it_answered():
    desk = Desk()
    for number in range(MAX_WAITING + 3):
        desk.queue.hear(json.dumps({"id": number, "action": "stop"}).encode())
    assert [reply.ok for reply in desk.replies] == [False] * 3
    desk.obey_next(0)
    assert desk.queue.take_next(0)
    desk.queue.refuse_waiting("Closing.")
    assert len(desk.obeyed) == 1
    assert sorted(reply.id for reply in desk.replies) == list(range(MAX_WAITING + 3))


def test_a_command_that_comes_while_the_station_leaves_is_refused_too():
    desk = Desk()
    desk.queue.refuse_waiting("Closing.")
    desk.queue.hear(b'{"id": 1, "action": "start"}')
    assert [(reply.id, reply.error) for reply in desk.replies] == [(1, "Closing.")]
