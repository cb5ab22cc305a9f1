"""Nothing of ours is mocked: bleak's BlueZ backend, pyopenxr on Monado, and a real Mosquitto.

Every step waits for what the match does, so neither a retuned engine nor a slow machine upsets it.
"""

import asyncio
import signal

import pytest

from devices.headset.interface import Controller, HeadsetState
from tests.rigs.bluez import fake_bluez
from tests.rigs.daemon import running_daemon, watching
from tests.rigs.headset_player import all_connected, check_buzzes, play_until, you
from tests.rigs.monado import monado
from tests.rigs.mosquitto import mosquitto
from tests.rigs.waiting import until

pytestmark = [pytest.mark.engine, pytest.mark.slow]

FTP_W = 200
YAW_DEG = {"left": 80, "right": -80}


async def test_pedal_play_get_coached_and_see_it_over_mqtt():
    with mosquitto() as broker, monado() as headset:
        headset.send(HeadsetState())
        options = ("--broker", broker.url, "--seed", 7, "--ftp", FTP_W, "--level", "recreational")
        async with (
            fake_bluez() as bike,
            watching(broker.url) as watcher,
            running_daemon(*options, env=bike.env | headset.env) as daemon,
        ):
            await watcher.first("status", all_connected)
            bike.notify_power(0, 0)
            session = await start_from_the_headset(headset, watcher)
            await clear_the_arrow(headset, watcher)
            await get_buzzed_by_a_pass(headset, watcher)
            await sprint_to_the_left_touchline(headset, watcher)
            await pedal_the_tank_up(bike, watcher)
            await lose_the_runtime_and_get_it_back(headset, watcher)

            assert await daemon.stop(signal.SIGTERM) == 0
            await watcher.first("status", lambda status: status["state"] == "offline")
            ratings = watcher.newest("ratings")
            assert (ratings["session"], ratings["final"]) == (session["id"], True)
            assert (ratings["look_source"], len(ratings["habits"])) == ("head", 7)
            assert watcher.newest("session")["phase"] == "finished"
            assert not daemon.children_left()
            await until(lambda: not bike.subscribed, "the bike to be let go")


async def start_from_the_headset(headset, watcher):
    assert not (await watcher.command("pause"))["ok"]  # answered once the engine is loaded
    await watcher.next("telemetry", lambda telemetry: telemetry["head_yaw_deg"] is not None)
    headset.send(HeadsetState(left=Controller(menu=True)))
    await watcher.first("frame")
    return await watcher.first("session", lambda session: session["phase"] == "playing")


async def sprint_to_the_left_touchline(headset, watcher):
    headset.send(HeadsetState(left=Controller(stick_x=-1, trigger=1)))
    await watcher.next("frame", lambda frame: you(frame)["y_m"] > frame["pitch"]["width_m"] / 2 - 3)
    headset.send(HeadsetState(left=Controller(stick_x=1, trigger=1)))
    await watcher.next("telemetry", lambda telemetry: telemetry["tank"] < 0.4)
    headset.send(HeadsetState())


async def pedal_the_tank_up(bike, watcher):
    await a_spell_of_play(watcher, 0.5)
    low = (await watcher.next("telemetry"))["tank"]
    await a_spell_of_play(watcher, 1)
    assert watcher.newest("telemetry")["tank"] <= low
    bike.notify_power(300, 95)
    telemetry = await watcher.next("telemetry", lambda telemetry: telemetry["tank"] > low + 0.15)
    assert (telemetry["power_w"], telemetry["cadence_rpm"]) == (300, 95)


async def clear_the_arrow(headset, watcher):
    """The head turns while the game is held, so it is the turn that clears the arrow, not the play."""
    while True:
        await play_until(headset, watcher, lambda: watcher.newest("frame")["cues"]["arrow"], "the arrow")
        assert (await watcher.command("pause"))["ok"]
        await watcher.next("telemetry")
        held = await watcher.next("frame")
        if side := held["cues"]["arrow"]:
            break
        assert (await watcher.command("resume"))["ok"]
    headset.send(HeadsetState(head_yaw_deg=YAW_DEG[side]))
    await watcher.next("telemetry", lambda telemetry: telemetry["head_yaw_deg"] == YAW_DEG[side])
    assert (await watcher.command("resume"))["ok"]
    after = await watcher.first("frame", lambda frame: frame["tick"] > held["tick"])
    assert after["cues"]["arrow"] != side


async def get_buzzed_by_a_pass(headset, watcher):
    def checks():
        return [event for event in watcher.seen["event"] if event["kind"] == "check"]

    check = (await play_until(headset, watcher, checks, "a pass"))[0]
    assert any(
        (event["kind"], event["tick"], event["other"]) == ("pass", check["tick"], check["player"])
        for event in watcher.seen["event"]
    )
    buzzes = await until(lambda: check_buzzes(headset), "the buzz to reach the runtime")
    assert buzzes[0].hand == check["side"]


async def lose_the_runtime_and_get_it_back(headset, watcher):
    headset.kill()
    paused = await watcher.next("session", lambda session: session["phase"] == "paused")
    assert "headset" in paused["pause_reason"]
    await asyncio.to_thread(headset.start)
    headset.send(HeadsetState())
    await watcher.next("session", lambda session: session["phase"] == "playing")


async def a_spell_of_play(watcher, seconds):
    end_s = (await watcher.next("frame"))["clock_s"] + seconds
    await watcher.next("frame", lambda frame: frame["clock_s"] >= end_s)
