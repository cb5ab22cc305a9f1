import asyncio

from trainer.bus.outbox import MAX_QUEUED, Outbox
from trainer.bus.topics import EVENT, FRAME, RATINGS, TELEMETRY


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
