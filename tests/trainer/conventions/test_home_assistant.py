import json
import re
import secrets
import subprocess
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import aiomqtt
import pytest

from tests.rigs.bus import onlooker, telemetry
from tests.rigs.daemon import running_daemon
from tests.rigs.history import ratings_of
from tests.rigs.mosquitto import HOME_ASSISTANT, gym_broker, mosquitto
from tests.rigs.programs import require
from tests.rigs.station import pedalled
from tests.rigs.waiting import until
from trainer.bus.client import Bus
from trainer.bus.messages import Status
from trainer.bus.topics import RATINGS, REPLY, SESSION, TELEMETRY
from trainer.conventions.home_assistant import announce_to_home_assistant, discovery_entry

ENTRY = discovery_entry("one")
COMPONENTS = ENTRY["components"]
MQTT_5 = {"protocol": aiomqtt.ProtocolVersion.V5}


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
    assert len(set(ids)) == 3 * 16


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
    reading = ratings_of((9, 10), (15, 20)).reading
    shown = states(RATINGS, ratings.model_copy(update={"habits": scored, "reading": reading}))
    assert shown == {"picture": "80", "choice": "50"} | {habit.id: str(habit.score) for habit in scored}
    attributes = COMPONENTS["choice"]["json_attributes_template"].replace("| tojson", ".low")
    assert read(attributes, ratings.model_copy(update={"reading": reading})) == "30"
    for unrated in (ratings, ratings.model_copy(update={"habits": []})):
        assert set(states(RATINGS, unrated).values()) == {"None"}


def test_every_press_of_a_button_is_obeyed_and_the_phase_follows():
    (rig, _), phases = pedalled(), []
    for press, button in enumerate(["start", "stop", "start", "stop"]):
        moment = datetime(2030, 1, 1, tzinfo=UTC) + timedelta(microseconds=press)
        command = render(COMPONENTS[button]["command_template"], now=lambda moment=moment: moment)
        rig.station.on_command(command.encode())
        rig.play_until(lambda sent=command: (reply := rig.newest(REPLY.name)) and reply.id in sent, 1)
        rig.play(0.1)
        phases.append(states(SESSION, rig.newest(SESSION.name))["phase"])
    assert phases == ["playing", "finished", "playing", "finished"]


def test_only_an_online_station_is_available():
    shown = [read(ENTRY["availability_template"], Status(state=s)) for s in ("online", "offline", "lost")]
    assert shown == ["online", "offline", "offline"]


async def test_the_entry_is_retained_and_said_again_to_a_new_home_assistant_and_a_new_broker():
    with gym_broker("one") as broker:
        login = {"username": HOME_ASSISTANT, "password": broker.passwords[HOME_ASSISTANT], **MQTT_5}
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


def accounts_file(folder, **passwords):
    accounts = folder / "accounts"
    accounts.touch(0o600)
    accounts.write_text("".join(f"{user}:{password}\n" for user, password in passwords.items()))
    subprocess.run([require("mosquitto_passwd"), "-U", accounts], check=True, capture_output=True)
    return accounts


@pytest.mark.slow
async def test_an_mqtt_5_client_discovers_reads_and_commands_a_station_on_its_own_broker(tmp_path):
    """The manual's recipe, on a Mosquitto that asks for a login as Home Assistant's does."""
    password = secrets.token_hex(8)
    accounts = accounts_file(tmp_path, trainer=password, homeassistant=f"{password}2")
    (tmp_path / "password").write_text(f"{password}\n")
    login = {"username": "homeassistant", "password": f"{password}2", **MQTT_5}
    with mosquitto(("allow_anonymous false", f"password_file {accounts}")) as broker:
        url = broker.url.replace("//", "//trainer@")
        options = "--broker", url, "--broker-password-file", tmp_path / "password"
        async with (
            running_daemon("--bike", "sim", "--headset", "none", *options),
            onlooker(broker.port, "homeassistant/device/+/config", **login) as home,
        ):

            def newest(entity):
                said = [m for m in home.messages if m.topic.value == entity["state_topic"]]
                return json.loads(said[-1].payload) if said else {}

            async def press(button):
                command = render(button["command_template"], now=lambda: datetime.now(UTC))
                await home.client.publish(button["command_topic"], command)

            entry = (await until(lambda: home.heard("config"), "discovery", 60))[0]
            entities = entry["components"]
            named = {
                entry["availability_topic"],
                *filter(None, (e.get("state_topic") for e in entities.values())),
            }
            await home.client.subscribe([(topic, 0) for topic in named])
            await until(lambda: home.states()[-1:] == ["online"])
            await press(entities["start"])
            await until(lambda: newest(entities["phase"]).get("phase") == "playing", "the match", 120)
            await until(lambda: newest(entities["power"]).get("power_w") is not None)
            await press(entities["stop"])
            await until(lambda: newest(entities["phase"])["phase"] == "finished")
            assert newest(entities["scan_rate"])["final"]
