"""What a station that has gone leaves on the broker."""

import asyncio
import contextlib
import time

import pytest

from tests.rigs.bus import onlooker
from tests.rigs.kiosk import ratings, session
from tests.rigs.mosquitto import gym_broker
from tests.rigs.waiting import until, until_answered
from trainer.bus.client import Bus
from trainer.bus.fleet import FleetBus
from trainer.bus.messages import Status
from trainer.bus.messages.records import SignedIn
from trainer.bus.personal import PERSONAL
from trainer.bus.topics import KIOSK, RATINGS, SEAT, SESSION
from trainer.history.records.server import RecordsServer
from trainer.web.kiosk import retained_cleaner
from trainer.web.kiosk.kiosk import Kiosk
from trainer.web.kiosk.messages import WallStation
from trainer.web.kiosk.request_queue import RequestQueue
from trainer.web.kiosk.retained_cleaner import AGAIN_AFTER_S, GONE_AFTER_S, RetainedCleaner
from trainer.web.kiosk.station_state import SILENT_AFTER_S

pytestmark = pytest.mark.timeout(60)


@pytest.mark.parametrize(
    ("presence", "after_s"),
    [("lost", GONE_AFTER_S), ("offline", GONE_AFTER_S), ("silent", SILENT_AFTER_S), (None, SILENT_AFTER_S)],
)
def test_only_a_station_that_has_gone_is_cleared_and_only_once(presence, after_s):
    cleared = []
    kept = RetainedCleaner(lambda *which: cleared.append(which))
    cards = {"b": WallStation(name="b", presence="live")}
    cards |= {"a": WallStation(name="a", presence=presence)} if presence else {}
    for name in "ab":
        kept.on_retained(SEAT, name, b"{}", 0)
    kept.sweep(cards, after_s - 0.1)
    assert cleared == []
    kept.sweep(cards, after_s)
    kept.on_retained(SEAT, "a", b"", after_s)
    kept.sweep(cards, 1000)
    assert cleared == [("a", SEAT)]


def test_a_broker_whose_acl_forbids_it_is_reported_once_and_tried_again(caplog):
    cleared = []
    kept = RetainedCleaner(lambda *which: cleared.append(which))
    kept.on_retained(SEAT, "a", b"{}", 0)
    for half in range(6):
        kept.sweep({}, SILENT_AFTER_S + half * AGAIN_AFTER_S / 2)
    assert len(cleared) == 3
    assert caplog.text.count("mosquitto.acl") == 1


@contextlib.asynccontextmanager
async def running_kiosk(broker, folder):
    fleet = FleetBus(broker.address(KIOSK))
    kiosk = Kiosk(fleet, RequestQueue(RecordsServer(folder), lambda *_: None))

    async def refresh():
        while True:
            kiosk.refresh(time.monotonic())
            await asyncio.sleep(0.01)

    async with fleet:
        refreshing = asyncio.create_task(refresh())
        try:
            yield fleet
        finally:
            refreshing.cancel()


def log_in(broker, user):
    return onlooker(broker.port, "trainer/a/#", username=user, password=broker.passwords[user])


async def stored(broker):
    async with log_in(broker, "a") as late:
        await late.client.publish("trainer/a/event", "1", qos=1)
        await until(lambda: any(not message.retain and message.payload == b"1" for message in late.messages))
    return {message.topic.value.split("/")[2] for message in late.messages if message.retain}


async def leave_behind(broker, state):
    async with log_in(broker, "a") as station:
        for topic in PERSONAL:
            await station.client.publish(topic.path("a"), '{"rider": "Ada"}', qos=1, retain=True)
        await station.client.publish("trainer/a/status", Status(state=state).model_dump_json(), 1, True)


async def test_the_broker_ends_up_with_nothing_of_the_rider_whoever_restarts(tmp_path, monkeypatch):
    monkeypatch.setattr(retained_cleaner, "SILENT_AFTER_S", 0.1)
    monkeypatch.setattr(retained_cleaner, "GONE_AFTER_S", 0.1)
    with gym_broker("a") as broker:
        await leave_behind(broker, "lost")
        assert len(await stored(broker)) == 6
        async with running_kiosk(broker, tmp_path):
            await until_answered(lambda: stored(broker), {"status"})
            broker.restart()
            await leave_behind(broker, "online")  # as a broker that saves them has it, with no will
            await until_answered(lambda: stored(broker), {"status"})


async def test_a_station_that_is_back_just_before_it_is_cleared_says_it_all_again():
    with gym_broker("a") as broker:
        async with (
            Bus(broker.address("a"), "a", is_station=True) as station,
            FleetBus(broker.address(KIOSK)) as fleet,
            log_in(broker, KIOSK) as looker,
        ):
            said = {SESSION: session(), RATINGS: ratings(), SEAT: SignedIn(turn="t", rider="Ada")}
            for topic, message in said.items():
                station.publish(topic, message)
            await fleet.wait_connected()
            await until(lambda: any(b'"turn"' in message.payload for message in looker.messages))
            for topic in said:
                fleet.clear("a", topic)
            await until(lambda: sum(not message.payload for message in looker.messages) == len(said))
            await until_answered(lambda: stored(broker), {"status", "session", "ratings", "seat"})
