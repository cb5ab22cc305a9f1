"""A station as one Home Assistant device, whose templates read the station's ordinary topics."""

import json
from importlib.metadata import version
from typing import Any, get_args

from profiles.settings import APP_NAME
from trainer.bus.client import Bus
from trainer.bus.messages import HabitId, SessionPhase
from trainer.bus.topics import COMMAND, RATINGS, SESSION, STATUS, TELEMETRY, Route, Topic

BIRTH = Route("homeassistant/status", qos=1)
SILENCE_LIMIT_S = 10  # a retained `online` can outlive a power cut

Component = dict[str, Any]


def announce_to_home_assistant(bus: Bus) -> None:
    """Now, on every connect, and whenever Home Assistant comes online."""
    route = Route(f"homeassistant/device/{bus.station}/config", qos=1, retain=True)
    entry = json.dumps(discovery_entry(bus.station))

    def on_birth(payload: bytes, retained: bool) -> None:
        if payload == b"online" and not retained:
            bus.publish_route(route, entry)

    bus.subscribe_route(BIRTH, on_birth)
    bus.publish_route(route, entry)


def discovery_entry(station: str) -> dict[str, Any]:
    device_id = f"{APP_NAME}:{station}"
    components = {
        "power": _figure(station, "Power", "value_json.power_w", "W") | {"device_class": "power"},
        "cadence": _figure(station, "Cadence", "value_json.cadence_rpm", "rpm") | {"icon": "mdi:bike"},
        "heart_rate": _figure(station, "Heart rate", "value_json.heart_rate_bpm", "bpm")
        | {"icon": "mdi:heart-pulse"},
        # In whole percent, because Home Assistant stores every change.
        "tank": _figure(station, "Tank", "(value_json.tank * 100 + 0.5) // 1", "%") | {"icon": "mdi:gauge"},
        "phase": _sensor(station, "Phase", SESSION, "value_json.phase")
        | {"device_class": "enum", "options": list(get_args(SessionPhase)), "icon": "mdi:soccer"},
        "picture": _reading(station, "picture") | {"icon": "mdi:eye"},
        "choice": _reading(station, "choice") | {"icon": "mdi:call-split"},
        **{habit: _rating(station, habit, place) for place, habit in enumerate(get_args(HabitId))},
        "start": _button(station, "start") | {"icon": "mdi:play"},
        "stop": _button(station, "stop") | {"icon": "mdi:stop"},
    }
    software = {"sw_version": version(APP_NAME)}
    return {
        "device": {"identifiers": [device_id], "name": station, "model": "Football trainer", **software},
        "origin": {"name": APP_NAME, **software},
        "availability_topic": STATUS.path(station),
        "availability_template": "{{ 'online' if value_json.state == 'online' else 'offline' }}",
        "components": {key: each | {"unique_id": f"{device_id}:{key}"} for key, each in components.items()},
    }


def _sensor(station: str, name: str, topic: Topic[Any], value: str) -> Component:
    """A null renders as `None`, which Home Assistant shows as unknown."""
    return {
        "platform": "sensor",
        "name": name,
        "state_topic": topic.path(station),
        "value_template": "{{ " + value + " }}",
    }


def _figure(station: str, name: str, value: str, unit: str) -> Component:
    return _sensor(station, name, TELEMETRY, value) | {
        "unit_of_measurement": unit,
        "state_class": "measurement",
        "suggested_display_precision": 0,
        "expire_after": SILENCE_LIMIT_S,
    }


def _reading(station: str, measure: str) -> Component:
    """The interval and the samples are its attributes."""
    return _sensor(station, measure.capitalize(), RATINGS, f"value_json.reading.{measure}.score") | {
        "state_class": "measurement",
        "json_attributes_topic": RATINGS.path(station),
        "json_attributes_template": "{{ " + f"value_json.reading.{measure} | tojson" + " }}",
    }


def _rating(station: str, habit: HabitId, place: int) -> Component:
    score = f"value_json.habits[{place}].score if value_json.habits else None"
    name = f"{habit.replace('_', ' ').capitalize()} rating"
    return _sensor(station, name, RATINGS, score) | {"state_class": "measurement", "icon": "mdi:whistle"}


def _button(station: str, action: str) -> Component:
    # The time to the microsecond is a fresh id; under a fixed one, a second press would count as a repeat.
    command = {"id": f"home-assistant-{action}-" + "{{ now().timestamp() }}", "action": action}
    return {
        "platform": "button",
        "name": action.capitalize(),
        "command_topic": COMMAND.path(station),
        "command_template": json.dumps(command),
    }
