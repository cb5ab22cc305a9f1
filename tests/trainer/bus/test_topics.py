import re
from pathlib import Path
from typing import get_args

import pytest

from sim.codes import EventKind, Phase
from trainer.bus.messages import HabitId
from trainer.bus.topics import FRAME, TOPICS, check_station_name
from trainer.errors import UserError

MANUAL = (Path(__file__).parents[3] / "docs/mqtt.md").read_text()
TERMS = set(re.findall(r"`(\w+)`", MANUAL))


def test_topics_are_under_their_station():
    assert FRAME.path(check_station_name("Bike_2-a")) == "trainer/Bike_2-a/frame"


@pytest.mark.parametrize("name", ["", "a/b", "+", "#", "$SYS", "=1", "-a", "<b>", "bike 1", "a\n", "a" * 41])
def test_a_name_that_would_bend_a_topic_is_refused(name):
    with pytest.raises(UserError, match="--station") as error:
        check_station_name(name)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.name)
def test_the_manual_agrees_with_the_table(topic):
    direction = "to" if topic.to_station else "from"
    assert f"| `{topic.name}` | {direction} | {topic.qos} | {'yes' if topic.retain else 'no'} |" in MANUAL
    schema = topic.model.model_json_schema()
    fields = {
        name for part in (schema, *schema.get("$defs", {}).values()) for name in part.get("properties", ())
    }
    assert fields <= TERMS


def test_the_manual_names_every_event_state_of_play_and_habit():
    published = {code.name.lower() for code in (*EventKind, *Phase) if code is not EventKind.TOUCH}
    assert published | set(get_args(HabitId)) <= TERMS
