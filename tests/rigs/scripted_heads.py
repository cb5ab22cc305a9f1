"""One scripted head, as a station gets it through OpenXR and through a headset's browser over bad Wi-Fi.

All is on a virtual clock. The browser's frames are the bytes that it sends, through all but the socket.
"""

import json
import math
from collections import deque
from contextlib import ExitStack
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from devices.headset import poses
from devices.headset.interface import HeadsetState
from devices.headset.webxr.headset import WebXrHeadset
from devices.headset.webxr.reports import parse_report
from sim.codes import DT, TICKS_PER_S
from tests.rigs.replaying import replayed_hash
from tests.rigs.station import HeldHeadset, pedalled
from trainer.bot.football import bot_for

DISPLAY_HZ = 72
LEAST_DELAY_S, JITTER_S = 0.003, 0.05
STALL_S, STALL_EVERY_S = 0.2, 60
BROWSER_CLOCK_S, BROWSER_CLOCK_RATE = 86.4, 1.0001  # it starts anywhere, and drifts


class Script:
    """A yaw for each tick from `start_s`, which is set once play starts."""

    def __init__(self, yaws_deg):
        self.yaws_deg, self.start_s = yaws_deg, math.inf

    def orientation(self, time_s):
        ticks = min(max((time_s - self.start_s) / DT, 0), len(self.yaws_deg) - 1)
        half = math.radians(np.interp(ticks % 1, (0, 1), np.resize(self.yaws_deg[int(ticks) :][:2], 2))) / 2
        return 0, math.sin(half), 0, math.cos(half)


class ThroughOpenXr(HeldHeadset):
    """As the headset's process reports it: the pose of the display's newest frame."""

    def __init__(self, script, seed):
        super().__init__()
        self._script = script

    def state(self, now_s):
        shown_s = math.floor(now_s * DISPLAY_HZ) / DISPLAY_HZ
        head = poses.from_openxr(self._script.orientation(shown_s), (0, 0, 0))
        return HeadsetState(head=poses.from_matrix(head, shown_s))


class ThroughWebXr(WebXrHeadset):
    def __init__(self, script, seed):
        super().__init__()
        self._script, self._dice = script, Random(seed)
        self._stalls_from_s = self._dice.uniform(0, STALL_EVERY_S)
        self._socket = ExitStack()
        self._browser = self._socket.enter_context(self.connected("rider", 0))
        self._on_the_way = deque()
        self._frame, self._arrives_s = None, 0

    def state(self, now_s):
        self._frame = self._frame or math.floor(now_s * DISPLAY_HZ)
        while (sent_s := self._frame / DISPLAY_HZ) <= now_s:
            self._send(sent_s)
            self._frame += 1
        while self._on_the_way and self._on_the_way[0][0] <= now_s:
            arrived_s, text = self._on_the_way.popleft()
            self._browser.on_report(parse_report(text), arrived_s)
        return super().state(now_s)

    def _send(self, sent_s):
        """A socket keeps the order, so a late frame holds up those behind it."""
        arrives_s = sent_s + LEAST_DELAY_S + self._dice.uniform(0, JITTER_S)
        arrives_s += max(STALL_S - (arrives_s - self._stalls_from_s) % STALL_EVERY_S, 0)
        self._arrives_s = max(self._arrives_s, arrives_s)
        head = {"position": (0, 0, 0), "orientation": [round(x, 5) for x in self._script.orientation(sent_s)]}
        time_ms = 1000 * (BROWSER_CLOCK_S + sent_s * BROWSER_CLOCK_RATE)
        self._on_the_way.append(
            (self._arrives_s, json.dumps({"kind": "frame", "time_ms": time_ms, "head": head}))
        )


class JudgedOnArrival(ThroughWebXr):
    """What the time stamps are worth."""

    def state(self, now_s):
        state = super().state(now_s)
        return state and replace(state, trail=None)


class Rated(NamedTuple):
    habits: dict  # those that were measured, by id
    look_source: str
    pauses: int
    replays: bool


def bots_head(seed, seconds, skill):
    """It watches the ball and scans. With the hands at rest, where a rider looks does not change Outrider."""
    headset, yaws_deg = HeldHeadset(HeadsetState()), []
    rig = _started(headset, seed, seconds)
    bot = bot_for(rig.station.session.activity, skill, seed)
    while rig.station.session.phase == "playing":
        yaws_deg.append(bot.headset_state().head_yaw_deg)
        headset.worn = HeadsetState(head_yaw_deg=yaws_deg[-1])
        rig.play(DT)
    rig.close()
    return np.array(yaws_deg)


def rated(route, yaws_deg, seed, seconds):
    script = Script(yaws_deg)
    rig = _started(route(script, seed), seed, seconds)
    script.start_s, session = rig.now_s + DT, rig.station.session
    rig.play_until(lambda: session.phase == "finished", 2 * len(yaws_deg) / TICKS_PER_S)
    rig.play(DT)
    game, ratings = session.activity.game, rig.newest("ratings")
    assert ratings.final
    rig.close()
    return Rated(
        {habit.id: habit for habit in ratings.habits if habit.score is not None},
        ratings.look_source,
        sum(told.phase == "paused" for told in rig.sent["session"]),
        replayed_hash(game.setup, game.input_log) == game.state_hash,
    )


def _started(headset, seed, seconds):
    rig, _ = pedalled(200, headset=headset, seed=seed, mode="outrider", minutes=seconds / 60, questions=False)
    rig.station._headset_ui.show = lambda *_: (
        None
    )  # nobody looks at the scenes, and they are most of the cost
    rig.play(1)
    assert rig.command("start").ok
    return rig
