import json
from contextlib import contextmanager

import pytest

from devices.bike.simulated import Overrides, SimulatedBike
from profiles.settings import Settings
from tests.rigs.station import HeldBike
from trainer.app.script.lines import Line
from trainer.app.script.simulator import SimulatorHandler
from trainer.app.script.station import ScriptedStation
from trainer.bus.messages.simulator import SimulatorMessage

pytestmark = pytest.mark.engine


@pytest.fixture
def scripted(tmp_path):
    @contextmanager
    def started(**settings):
        with ScriptedStation(Settings(seed=1, ftp=200, data_dir=tmp_path, **settings)) as station:
            station.start()
            yield lambda **line: station.play(Line(**line))

    return started


def test_a_line_plays_just_its_ticks_and_lists_only_the_newest_frame_and_telemetry(scripted):
    with scripted() as play:
        first, none, second = play(ticks=60), play(ticks=0), play(ticks=120)
    assert (first["session"][0].phase, first["session"][0].bot, none) == ("playing", False, {})
    assert "reply" not in first
    assert [frame.tick for frame in first["frame"] + second["frame"]] == [60, 180]
    assert (len(second["telemetry"]), len(second["session"])) == (1, 2)


def test_the_bike_fields_show_at_once_and_hold(scripted):
    with scripted() as play:
        lines = [
            play(ticks=600),
            play(power_w=225, heart_rate_bpm=170),
            play(ticks=600),
            play(ticks=6, cadence_rpm=100, heart_rate_bpm=None),
        ]
    told = [line["telemetry"][0] for line in lines]
    assert [(each.power_w, each.cadence_rpm, each.heart_rate_bpm, each.zone) for each in told] == [
        (0, 0, None, None),
        (225, 85, 170, 5),
        (225, 85, 170, 5),
        (225, 100, None, 5),
    ]


def test_the_watts_given_beat_a_workouts_target(scripted):
    with scripted(workout="ramp-test") as play:
        (told,) = play(ticks=1200, power_w=333)["telemetry"]
    assert told.power_w == 333 != told.target_w


def test_the_bike_is_lost_which_pauses_outrider_and_then_comes_back(scripted):
    with scripted(mode="outrider") as play:
        play(ticks=120, power_w=180)
        lost, back = play(ticks=900, bike_connected=False), play(ticks=600, bike_connected=True)
    assert [
        (each["status"][-1].devices["bike"].state, each["telemetry"][0].power_w, each["session"][-1].phase)
        for each in (lost, back)
    ] == [("searching", None, "paused"), ("connected", 180, "playing")]


def test_input_holds_and_its_look_is_a_heads(scripted):
    with scripted() as play:
        first = play(ticks=2, input={"look_deg": 70, "move": {"left": 1}})
        later = play(ticks=300)
        stopped = play(ticks=6, command={"id": 1, "action": "stop"})
    before, after = (each["frame"][0].players[each["frame"][0].you] for each in (first, later))
    assert after.y_m - before.y_m > 10
    assert later["telemetry"][0].head_yaw_deg == 70
    assert (stopped["ratings"][-1].look_source, stopped["reply"][0].ok) == ("head", True)


def test_a_bad_command_is_answered_as_on_the_topic(scripted):
    with scripted() as play:
        for fields in ({"action": "dance"}, {"action": "save", "name": "a" * 5000}, {}):
            assert [reply.ok for reply in play(command={"id": len(str(fields))} | fields)["reply"]] == [False]


@pytest.mark.parametrize(("mode", "total"), [("match", 900), ("last-man", 900), ("situations", 3000)])
def test_the_same_script_gives_the_same_game_however_it_is_cut_into_lines(scripted, mode, total):
    def game(ticks):
        with scripted(mode=mode) as play:
            play(ticks=0, power_w=210, input={"move": {"forward": 0.5}, "look_deg": 30})
            lines = [play(ticks=ticks) for _ in range(total // ticks)]
        told = [[each for line in lines for each in line.get(topic, [])] for topic in ("event", "situation")]
        assert bool(told[1]) == (mode == "situations")
        return [each.model_dump(exclude={"session"}) for each in [*told[0], *told[1], *lines[-1]["frame"]]]

    assert game(6) == game(total)


def test_the_topic_takes_from_the_bot_only_what_it_gives_and_null_hands_it_back(caplog):
    bike = SimulatedBike()
    handler = SimulatorHandler(bike)
    for fields in ({"power_w": 300}, {"heart_rate_bpm": 150}, {"cadence_rpm": 90}, {"cadence_rpm": None}):
        relayed = SimulatorMessage(**fields).model_dump_json()  # as the page's gateway passes it on
        handler.on_message(relayed.encode())
    for bad in ({"power_w": -1}, {"power_w": -1}, {"ticks": 6}):
        handler.on_message(json.dumps(bad).encode())
    assert bike.overrides == Overrides(power_w=300, heart_rate_bpm=150)
    assert len(caplog.records) == 2


def test_the_topic_leaves_any_other_bike_alone(caplog):
    bike = HeldBike()
    bike.connect(120)
    SimulatorHandler(bike).on_message(b'{"power_w": 300, "bike_connected": false}')
    assert (bike.reading(0).power_w, len(caplog.records)) == (120, 1)
