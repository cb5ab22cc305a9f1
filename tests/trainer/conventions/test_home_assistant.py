import json
import re
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from tests.rigs.bus import onlooker, telemetry
from tests.rigs.mosquitto import HOME_ASSISTANT, gym_broker
from tests.rigs.station import pedalled
from tests.rigs.waiting import until
from trainer.bus.client import Bus
from trainer.bus.messages import Status
from trainer.bus.topics import RATINGS, REPLY, SESSION, TELEMETRY
from trainer.conventions.home_assistant import announce_to_home_assistant, discovery_entry

ENTRY = discovery_entry("one")
COMPONENTS = ENTRY["components"]


def render(template, **names):
    """The templates keep to expressions that mean the same in Jinja and in Python."""
    return re.sub(r"\{\{(.*?)\}\}", lambda found: str(eval(found[1], {"__builtins__": {}}, names)), template)


def read(template, message):
    payload = json.loads(message.model_dump_json(), object_hook=lambda fields: SimpleNamespace(**fields))
    return render(template, value_json=payload)


def states(topic, message):
    return {
        key: read(each["value_template"], message)
        for key, each in COMPONENTS.items()
        if each.get("state_topic") == topic.path("one")
    }


def test_no_two_entities_of_a_gym_share_an_id():
    ids = [
        each["unique_id"]
        for station in ("one", "one_scan", "One")
        for each in discovery_entry(station)["components"].values()
    ]
    assert len(set(ids)) == 3 * 14


def test_the_figures_are_read_from_telemetry_and_a_missing_one_is_unknown():
    shown = states(TELEMETRY, telemetry(212).model_copy(update={"tank": 0.568}))
    assert shown == {"power": "212", "cadence": "88.4", "heart_rate": "None", "tank": "57.0"}


def test_each_rating_reads_its_own_habit_in_a_stations_payload():
    rig, _ = pedalled()
    rig.command("start")
    rig.play(0.1)
    ratings = rig.newest(RATINGS.name)
    scored = [habit.model_copy(update={"score": 10 * place}) for place, habit in enumerate(ratings.habits)]
    assert len(scored) == 7
    shown = states(RATINGS, ratings.model_copy(update={"habits": scored}))
    assert shown == {habit.id: str(habit.score) for habit in scored}
    for unrated in (ratings, ratings.model_copy(update={"habits": []})):
        assert set(states(RATINGS, unrated).values()) == {"None"}


def test_every_press_of_a_button_is_obeyed_and_the_phase_follows():
    (rig, _), phases = pedalled(), []
    for press, button in enumerate(["start", "stop", "start", "stop"]):
        moment = datetime(2030, 1, 1, tzinfo=UTC) + timedelta(microseconds=press)
        command = render(COMPONENTS[button]["command_template"], now=lambda moment=moment: moment)
        rig.station.hear_command(command.encode())
        rig.play_until(lambda sent=command: (reply := rig.newest(REPLY.name)) and reply.id in sent, 1)
        rig.play(0.1)
        phases.append(states(SESSION, rig.newest(SESSION.name))["phase"])
    assert phases == ["playing", "finished", "playing", "finished"]


def test_only_an_online_station_is_available():
    shown = [read(ENTRY["availability_template"], Status(state=s)) for s in ("online", "offline", "lost")]
    assert shown == ["online", "offline", "offline"]


async def test_the_entry_is_retained_and_said_again_to_a_new_home_assistant_and_a_new_broker():
    with gym_broker("one") as broker:
        login = {"username": HOME_ASSISTANT, "password": broker.passwords[HOME_ASSISTANT]}
        bus = Bus(broker.address("one"), "one", is_station=True)
        announce_to_home_assistant(bus)
        async with bus:
            async with onlooker(broker.port, **login) as looker:
                await until(looker.states)
            async with onlooker(broker.port, "homeassistant/device/+/config", **login) as looker:
                await looker.client.publish("homeassistant/status", "online", qos=1)
                await until(lambda: len(looker.messages) == 2)
                assert [message.retain for message in looker.messages] == [True, False]
            broker.restart()
            async with onlooker(broker.port, "homeassistant/device/one/config", **login) as looker:
                assert await until(lambda: looker.heard("config")) == [ENTRY]
