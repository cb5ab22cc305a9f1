import asyncio
import random

import pytest

from trainer.bus.outbox import MAX_QUEUED, MAX_REPLIES, Outbox, SendQueue
from trainer.bus.topics import EVENT, FRAME, RATINGS, REPLY, REPORT, SEAT, SESSION, TELEMETRY


async def take(outbox, count):
    return [(await outbox.take())[1] for _ in range(count)]


async def test_streams_keep_their_newest_and_events_keep_their_order():
    outbox = Outbox()
    for topic, payload in [(FRAME, "f1"), (EVENT, "e1"), (TELEMETRY, "t1"), (FRAME, "f2"), (EVENT, "e2")]:
        outbox.put(topic, payload)
    assert await take(outbox, 4) == ["e1", "t1", "f2", "e2"]


async def test_overflow_drops_the_oldest_events_and_spares_state():
    outbox = Outbox()
    outbox.put(RATINGS, "ratings")
    events = [str(number) for number in range(1000)]
    for event in events:
        outbox.put(EVENT, event)
    assert await take(outbox, MAX_QUEUED) == ["ratings", *events[1 - MAX_QUEUED :]]


async def test_it_is_flushed_only_once_the_sender_comes_back_for_more():
    outbox = Outbox()
    outbox.put(EVENT, "e")
    flushed = asyncio.create_task(outbox.flushed())
    await outbox.take()
    await asyncio.sleep(0)
    assert not flushed.done()
    sender = asyncio.create_task(outbox.take())
    await flushed
    outbox.put(EVENT, "wakes the sender")
    assert await sender == (EVENT, "wakes the sender")


async def test_a_few_replies_keep_their_place_and_a_flood_of_them_goes_last_but_whole():
    outbox = Outbox()
    for topic, payload in [(REPLY, "r"), (SEAT, "seat"), (REPLY, "s")]:
        outbox.put(topic, payload)
    assert await take(outbox, 3) == ["r", "seat", "s"]
    replies = [str(number) for number in range(1000)]
    for topic, payload in [*((REPLY, reply) for reply in replies), (EVENT, "goal"), (SESSION, "paused")]:
        outbox.put(topic, payload)
    assert await take(outbox, 1002) == ["goal", "paused", *replies]


async def test_no_number_of_refusals_costs_an_obeyed_command_its_reply():
    lane = SendQueue()
    lane.put_reply(REPLY, "obeyed")
    for number in range(MAX_REPLIES + 10):
        lane.put_reply(REPLY, str(number), is_refusal=True)
    assert await take(lane, 2) == ["obeyed", "10"]


async def test_a_long_wait_leaves_only_the_newest_session_and_so_room_for_events():
    outbox = Outbox()
    outbox.put(REPORT, "report")
    for second in range(1000):
        outbox.put(SESSION, f"session {second}")
        if second % 400 == 0:
            outbox.put(EVENT, f"event {second}")
    assert await take(outbox, 5) == ["report", "session 999", "event 0", "event 400", "event 800"]


async def test_overflow_drops_state_that_has_been_replaced_before_any_that_has_not():
    outbox = Outbox()
    outbox.put(SEAT, "seat")
    for number in range(1000):
        outbox.put((RATINGS, SESSION)[number % 2], str(number))
    taken = await take(outbox, MAX_QUEUED)
    assert (taken[0], taken[-1]) == ("seat", "999")


@pytest.mark.parametrize("seed", range(20))
async def test_a_reader_only_ever_holds_states_that_the_station_held_together(seed):
    """So a finished session has its report, and nothing of a rider comes before their seat."""
    draw, outbox = random.Random(seed), Outbox()
    held, been, seen = {}, [], {}
    for number in range(200):
        topic = draw.choice([SEAT, REPORT, RATINGS, SESSION, SESSION, SESSION, EVENT, REPLY, REPLY])
        outbox.put(topic, str(number))
        if topic.retain:
            been.append(held := held | {topic.name: str(number)})
    while seen != held:
        topic, payload = await outbox.take()
        if topic.retain:
            seen[topic.name] = payload
            assert seen in been
