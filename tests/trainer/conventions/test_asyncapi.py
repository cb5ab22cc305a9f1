import json
import re
from functools import reduce
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from tests.rigs.programs import PAGE, require_page_package
from tests.rigs.station import pedalled
from trainer.bus.topics import COMMAND, FRAME, RATINGS, SESSION, STATUS, TELEMETRY, TOPICS
from trainer.conventions.asyncapi import asyncapi_document


@pytest.fixture(scope="module")
def document():
    return asyncapi_document()


def payload_checker(document, topic):
    payload = document["channels"][topic.name]["messages"][topic.name]["payload"]
    return Draft7Validator({"allOf": [payload], "components": document["components"]})


def test_the_kept_document_is_current(document):
    kept = json.loads((Path(__file__).parents[3] / "docs/asyncapi.json").read_text())
    assert kept == document, "run: python -m docs.generate"


def test_it_is_valid_asyncapi(document):
    require_page_package("@asyncapi/specs")
    specification = PAGE / f"node_modules/@asyncapi/specs/schemas/{document['asyncapi']}-without-$id.json"
    checker = Draft7Validator(json.loads(specification.read_text()))
    checker.validate(document)
    assert not checker.is_valid(document | {"operations": {"status": {"action": "publish"}}})


def test_every_topic_is_there_and_every_reference_leads_somewhere(document):
    addresses = {channel["address"] for channel in document["channels"].values()}
    assert addresses == {topic.path("{station}") for topic in TOPICS} | {"trainer/_kiosk/status"}
    text = json.dumps(document)
    for reference in re.findall(r'"\$ref": "#/([^"]+)"', text):
        assert isinstance(reduce(dict.get, reference.split("/"), document), dict), reference
    assert "prefixItems" not in text


def test_what_a_station_sends_fits_it_and_a_faulty_command_does_not(document):
    rig, _ = pedalled()
    rig.command("start")
    rig.play(0.5)
    for topic in (STATUS, SESSION, TELEMETRY, FRAME, RATINGS):
        payload_checker(document, topic).validate(json.loads(rig.newest(topic.name).model_dump_json()))
    commands = payload_checker(document, COMMAND)
    commands.validate({"id": 1, "action": "start", "level": "pro"})
    assert not commands.is_valid({"id": 1, "action": "start", "level": "god"})
