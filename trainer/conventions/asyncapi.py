"""Prints the table of topics as an AsyncAPI document: python -m trainer.conventions.asyncapi"""

import json
from importlib.metadata import version
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue, models_json_schema
from pydantic_core.core_schema import TupleSchema

from profiles.settings import APP_NAME
from trainer.bus.topics import (
    COMMAND,
    KIOSK,
    RECORDS_ANSWER,
    RECORDS_ASK,
    REPLY,
    STATUS,
    TOPICS,
    Audience,
    Topic,
)

_REPLIES: dict[Topic[Any], Topic[Any]] = {COMMAND: REPLY, RECORDS_ASK: RECORDS_ANSWER}
_OTHER_READERS = {Audience.DISPLAYS: ["display", "home-assistant"], Audience.CONTROLLERS: ["home-assistant"]}


class _Draft7(GenerateJsonSchema):
    """AsyncAPI's schemas extend draft 7, which would silently ignore pydantic's `prefixItems`."""

    def tuple_schema(self, schema: TupleSchema) -> JsonSchemaValue:
        written = super().tuple_schema(schema)
        if "prefixItems" in written:
            written["items"] = written.pop("prefixItems")
        return written

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # it would only repeat the name


def asyncapi_document() -> dict[str, Any]:
    payloads, schemas = models_json_schema(
        [(topic.model, _mode(topic)) for topic in TOPICS],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Draft7,
    )
    channels = {_key(topic): _channel(topic, payloads[topic.model, _mode(topic)]) for topic in TOPICS}
    operations = {_key(topic): _operation(topic, _key(topic), receives=topic.to_station) for topic in TOPICS}
    channels["kiosk_status"] = {
        "address": STATUS.path(KIOSK),
        "description": "Whether the kiosk, which keeps a gym's riders, is there.",
        "messages": channels["status"]["messages"],
    }
    operations["kiosk_status"] = _operation(STATUS, "kiosk_status", receives=True)
    return {
        "asyncapi": "3.1.0",
        "info": {
            "title": f"A {APP_NAME} station",
            "version": version(APP_NAME),
            "description": "Operations are the station's. Fields may be added: ignore those you do not know.",
        },
        "defaultContentType": "application/json",
        "servers": {
            "embedded": {"host": "127.0.0.1:1883", "protocol": "mqtt", "protocolVersion": "3.1.1"},
            "gym": {
                "host": "{host}:8883",
                "protocol": "secure-mqtt",
                "protocolVersion": "3.1.1",
                "variables": {"host": {"description": "The name on the broker's certificate."}},
                "security": [{"type": "userPassword"}],
            },
        },
        "channels": channels,
        "operations": operations,
        "components": {
            "parameters": {"station": {"description": "The station's name, and its user name."}},
            "schemas": schemas["$defs"],
        },
    }


def _key(topic: Topic[Any]) -> str:
    return topic.name.replace("/", "_")


def _mode(topic: Topic[Any]) -> JsonSchemaMode:
    return "validation" if topic.to_station else "serialization"


def _channel(topic: Topic[Any], payload: JsonSchemaValue) -> dict[str, Any]:
    message: dict[str, Any] = {"payload": payload, "x-max-bytes": topic.max_bytes}
    if topic in (*_REPLIES, *_REPLIES.values()):
        message["correlationId"] = {"location": "$message.payload#/id"}
    return {
        "address": topic.path("{station}"),
        "description": topic.summary,
        "parameters": {"station": {"$ref": "#/components/parameters/station"}},
        "messages": {_key(topic): message},
        "x-readers": ["station", "kiosk", *_OTHER_READERS.get(topic.audience, [])],
    } | ({"x-rate-hz": topic.rate_hz} if topic.rate_hz else {})


def _operation(topic: Topic[Any], channel: str, *, receives: bool) -> dict[str, Any]:
    operation: dict[str, Any] = {
        "action": "receive" if receives else "send",
        "channel": {"$ref": f"#/channels/{channel}"},
        "bindings": {"mqtt": {"qos": topic.qos, "retain": topic.retain, "bindingVersion": "0.2.0"}},
    }
    if topic in _REPLIES:
        operation["reply"] = {"channel": {"$ref": f"#/channels/{_key(_REPLIES[topic])}"}}
    return operation


if __name__ == "__main__":
    print(json.dumps(asyncapi_document(), indent=2))
