"""The shipped ACL on real Mosquitto: every user tries every topic."""

import asyncio
import contextlib

import aiomqtt
import pytest

from tests.rigs.bus import onlooker
from tests.rigs.mosquitto import DISPLAY, HOME_ASSISTANT, gym_broker
from tests.rigs.waiting import until
from trainer.bus.personal import PERSONAL
from trainer.bus.topics import KIOSK, TOPICS, Audience

STATIONS = ("one", "two")
USERS = (*STATIONS, KIOSK, DISPLAY, HOME_ASSISTANT)
KIOSK_STATUS = "trainer/_kiosk/status"
BIRTH = "homeassistant/status"
LIVE = ("status", "session", "telemetry", "frame", "event", "ratings", "situation", "question", "sound")
ALL = tuple(topic.name for topic in TOPICS)


def under(stations, names):
    return {f"trainer/{station}/{name}" for station in stations for name in names}


def discovery(*users):
    return {f"homeassistant/device/{user}/config" for user in users}


EVERYWHERE = under(USERS, ALL) | discovery(*USERS) | {BIRTH, "elsewhere"}


async def try_everything(broker):
    """Each (writer, topic, reader) that got through."""
    async with contextlib.AsyncExitStack() as stack:
        lookers = {
            user: await stack.enter_async_context(
                onlooker(broker.port, "#", username=user, password=broker.passwords[user])
            )
            for user in USERS
        }
        for user, looker in lookers.items():
            for path in EVERYWHERE:
                await looker.client.publish(path, user)
            await looker.client.publish("elsewhere", user, qos=1)  # its acknowledgement follows the rest
        await lookers[KIOSK].client.publish(KIOSK_STATUS, "end")
        await until(lambda: all(b"end" in [m.payload for m in each.messages] for each in lookers.values()))
    return {
        (message.payload.decode(), message.topic.value, reader)
        for reader, looker in lookers.items()
        for message in looker.messages
    }


@pytest.fixture(scope="module")
def broker():
    with gym_broker(*STATIONS) as rig:
        yield rig


@pytest.fixture(scope="module")
def passed(broker):
    return asyncio.run(try_everything(broker))


def written_by(user, passed):
    return {path for writer, path, _ in passed if writer == user}


def read_by(user, passed):
    return {path for _, path, reader in passed if reader == user}


def of_stations(paths):
    return {path for path in paths if not path.startswith("trainer/_kiosk/")}


def cleared_for(role):
    """The kiosk's `+` takes in the other roles' names too, under which nobody else can write."""
    return under([role], ["session", "ratings"])


@pytest.mark.parametrize("station", STATIONS)
def test_a_station_has_its_own_topics_and_discovery_entry_and_cannot_pose_as_the_kiosk(station, passed):
    own = under([station], ALL)
    assert written_by(station, passed) == own - under([station], ["records/answer"]) | discovery(station)
    assert read_by(station, passed) == own | {KIOSK_STATUS, BIRTH}


def test_the_kiosk_reads_all_commands_all_and_clears_only_what_is_personal(passed):
    orders = ("command", "pairing/command", "simulator", "records/answer")
    cleared = ("session", "ratings", "report", "seat", "next")
    assert set(cleared) == {topic.name for topic in PERSONAL}
    written = of_stations(written_by(KIOSK, passed))
    assert written == under([*STATIONS, DISPLAY, HOME_ASSISTANT], orders + cleared)
    assert read_by(KIOSK, passed) >= under(STATIONS, ALL)
    assert {writer for writer, path, _ in passed if path == KIOSK_STATUS} == {KIOSK, "end"}


def test_a_display_reads_what_is_live_and_writes_nothing(passed):
    assert written_by(DISPLAY, passed) == set()
    assert of_stations(read_by(DISPLAY, passed)) == under(STATIONS, LIVE) | cleared_for(HOME_ASSISTANT)


def test_home_assistant_is_a_display_with_commands_and_discovery(passed):
    assert written_by(HOME_ASSISTANT, passed) == under([*STATIONS, KIOSK, DISPLAY], ["command"]) | {BIRTH}
    expected = under(STATIONS, [*LIVE, "reply"]) | discovery(*STATIONS) | {BIRTH}
    assert of_stations(read_by(HOME_ASSISTANT, passed)) == expected | cleared_for(DISPLAY)


@pytest.mark.parametrize("name", ["next", "heart_rate", "seat", "report"])
def test_what_is_for_the_riders_page_reaches_only_their_station_and_the_kiosk(name, passed):
    assert {reader for _, path, reader in passed if path == f"trainer/one/{name}"} == {"one", KIOSK}


def test_the_table_of_topics_agrees_with_the_acl():
    assert {topic.name for topic in TOPICS if topic.audience is Audience.DISPLAYS} == set(LIVE)
    assert [topic.name for topic in TOPICS if topic.audience is Audience.CONTROLLERS] == ["reply"]


@pytest.mark.parametrize("login", [{}, {"username": "one", "password": "wrong"}, {"username": KIOSK}])
async def test_nobody_gets_in_without_a_password(broker, login):
    with pytest.raises(aiomqtt.MqttCodeError, match="Not authorized"):
        async with onlooker(broker.port, **login):
            pass


async def test_neither_retained_records_nor_a_will_get_round_the_acl(broker):
    def log_in(user, **more):
        return onlooker(broker.port, username=user, password=broker.passwords[user], **more)

    async with log_in("one") as one, log_in(KIOSK) as kiosk:
        await one.client.publish("trainer/one/report", "1", qos=1, retain=True)
        async with log_in(DISPLAY) as display:
            with contextlib.suppress(aiomqtt.MqttError):
                async with (
                    log_in("two", identifier="two", will=aiomqtt.Will("trainer/one/status", "2")),
                    log_in("two", identifier="two"),  # evicts the first, which fires its will
                ):
                    pass
            await one.client.publish("trainer/one/event", "3", qos=1)
            await until(lambda: display.heard("event") and kiosk.heard("event"))
        await one.client.publish("trainer/one/report", "", qos=1, retain=True)
    assert [message.payload for message in display.messages] == [b"3"]
    assert kiosk.heard("status") == []


async def test_a_wrong_password_with_a_live_clients_id_does_not_disturb_it(broker):
    async with onlooker(broker.port, identifier="x", username="one", password=broker.passwords["one"]) as one:
        with pytest.raises(aiomqtt.MqttCodeError):
            async with onlooker(broker.port, identifier="x", username="one", password="wrong"):
                pass
        await one.client.publish("trainer/one/event", "1")
        assert await until(lambda: one.heard("event")) == [1]


async def test_an_oversized_packet_ends_its_connection(broker):
    async with onlooker(broker.port, username="one", password=broker.passwords["one"]) as one:
        oversized = asyncio.create_task(one.client.publish("trainer/one/frame", b"1" * 200_000))
        await until(lambda: not one.client._client.is_connected())
        oversized.cancel()
        await asyncio.gather(oversized, return_exceptions=True)
    assert one.heard("frame") == []
