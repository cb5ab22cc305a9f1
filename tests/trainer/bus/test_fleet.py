"""Stations and a kiosk on real Mosquitto, with the shipped ACL."""

import asyncio
import json
from functools import partial

import pytest

from devices.status import DeviceState
from tests.rigs.bus import onlooker, pass_event
from tests.rigs.mosquitto import gym_broker, mosquitto
from tests.rigs.waiting import until
from trainer.bus.address import parse_broker_url
from trainer.bus.backoff import MAX_DELAY_S
from trainer.bus.client import Bus
from trainer.bus.fleet import FleetBus
from trainer.bus.messages import Ratings
from trainer.bus.messages.records import RecordsRequest, RecordsResponse
from trainer.bus.topics import EVENT, FRAME, KIOSK, RATINGS, RECORDS_ANSWER, RECORDS_ASK, STATUS
from trainer.errors import UserError


class Kiosk(FleetBus):
    def __init__(self, address, *topics):
        super().__init__(address)
        self.messages = []
        for topic in topics:
            self.subscribe(topic, partial(self._note, topic))

    def _note(self, topic, station, payload, retained):
        self.messages.append((topic, station, json.loads(payload), retained))

    def senders(self, topic):
        return [station for heard, station, _, _ in self.messages if heard is topic]


@pytest.fixture
def broker():
    with gym_broker("one", "two") as rig:
        yield rig


def station(broker, name):
    return Bus(broker.address(name), name, is_station=True)


async def test_a_station_knows_whether_the_kiosk_is_there_and_they_exchange_large_records(broker):
    presence, answers, body = [], [], {"text": "x" * 60_000}
    one, kiosk = station(broker, "one"), Kiosk(broker.address(KIOSK), STATUS, RECORDS_ASK)
    one.subscribe_kiosk(presence.append)
    one.subscribe(RECORDS_ANSWER, answers.append)
    async with one:
        await one.wait_connected()
        assert presence == []
        async with kiosk:
            await until(lambda: presence)
            one.publish(RECORDS_ASK, RecordsRequest(id="a", kind="sessions", body=body))
            assert await until(lambda: kiosk.senders(RECORDS_ASK)) == ["one"]
            kiosk.publish("one", RECORDS_ANSWER, RecordsResponse(id="a", body=body))
            await until(lambda: answers)
        await until(lambda: presence == [True, False])
    assert RecordsResponse.model_validate_json(answers[0]).body == body
    assert set(kiosk.senders(STATUS)) == {"one"}


async def test_the_broker_sends_frames_only_for_the_watched_stations(broker, monkeypatch):
    kiosk, arrived = Kiosk(broker.address(KIOSK), FRAME, EVENT), []
    on_message = kiosk._on_message
    monkeypatch.setattr(
        kiosk, "_on_message", lambda path, *rest: (arrived.append(path), on_message(path, *rest))
    )
    async with kiosk, station(broker, "one") as one, station(broker, "two") as two:

        def have_frames_come_from(name):
            for bus in (one, two):
                bus.publish_route(FRAME.route(bus.station), "{}")
            return kiosk.senders(FRAME)[-3:] == [name] * 3

        for watched, other in (("one", "two"), ("two", "one")):
            kiosk.watch_frames([watched])
            await until(partial(have_frames_come_from, watched))
            arrived.clear()
            kiosk.messages.clear()
            await until(partial(have_frames_come_from, watched))
            assert FRAME.path(other) not in arrived


async def test_after_a_broker_restart_all_retained_state_is_back(broker):
    presence = []
    one, kiosk = station(broker, "one"), Kiosk(broker.address(KIOSK), STATUS, RATINGS)
    one.subscribe_kiosk(presence.append)
    one.publish(RATINGS, Ratings(session="s", final=True, look_source="head", habits=[]))
    async with one, kiosk:
        await until(lambda: presence and kiosk.senders(RATINGS))
        broker.stop()
        await until(lambda: presence == [True, False] and kiosk.status.state is DeviceState.DOWN)
        kiosk.messages.clear()
        broker.start()
        await until(lambda: presence[-1] and kiosk.senders(RATINGS) and kiosk.senders(STATUS))
        async with onlooker(broker.port, username=KIOSK, password=broker.passwords[KIOSK]) as late:
            await until(lambda: late.states() == ["online", "online"] and late.heard("ratings"))
    assert all(message.retain for message in late.messages)
    assert MAX_DELAY_S <= 3, "the longest wait must leave time to be back within 5 s"


async def test_a_large_gyms_retained_state_all_arrives_and_odd_names_and_retained_asks_do_not():
    names = [f"bike-{number}" for number in range(200)]
    with mosquitto() as open_broker:
        async with onlooker(open_broker.port, "nothing") as sender:
            await sender.client.publish(RECORDS_ASK.path("bike-1"), "{}", retain=True)
            for name in ("<b>", "=1", "", *names):
                for topic in (STATUS, RATINGS):
                    await sender.client.publish(topic.path(name), "{}", retain=True)
            await sender.client.publish("done", "", qos=1)
        async with Kiosk(parse_broker_url(open_broker.url), RECORDS_ASK, STATUS, RATINGS) as kiosk:
            await until(lambda: len(kiosk.senders(RATINGS)) >= len(names))
    assert sorted(kiosk.senders(STATUS)) == sorted(kiosk.senders(RATINGS)) == sorted(names)
    assert kiosk.senders(RECORDS_ASK) == []
    assert all(retained for *_, retained in kiosk.messages)


async def test_connections_under_one_name_do_not_evict_each_other(broker):
    heard = [[], [], []]
    buses = [Bus(broker.address("one"), "one", is_station=False) for _ in heard]
    for bus, events in zip(buses, heard, strict=True):
        bus.subscribe(EVENT, events.append)
    async with buses[0], buses[1], buses[2]:
        await asyncio.gather(*(bus.wait_connected() for bus in buses))
        buses[0].publish(EVENT, pass_event(1))
        await until(lambda: all(heard))
        assert {bus.status.state for bus in buses} == {DeviceState.CONNECTED}
    assert len({bus._client_id for bus in buses}) == 3


@pytest.mark.parametrize("name", ["+", "#", "one/command", KIOSK])
def test_the_kiosk_addresses_only_what_can_be_a_station(name):
    kiosk = Kiosk(parse_broker_url("mqtt://127.0.0.1"))
    with pytest.raises(UserError, match="station name"):
        kiosk.publish(name, EVENT, pass_event(1))
    with pytest.raises(UserError, match="station name"):
        kiosk.watch_frames([name])
