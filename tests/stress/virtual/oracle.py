"""Judges a running station by what it publishes, by the trainer's brake, and by a stopwatch of its own."""

import asyncio
import gc
import math
import os
from collections import OrderedDict, deque

from tests.stress.common import bike
from tests.stress.common.brake_watch import SILENCE_S, BrakeWatch
from tests.stress.common.ledger import CAPS_W, STATION_CAP_W, SeenRide
from tests.stress.virtual.replies import Replies
from trainer.bus.messages import Event, Reply, SessionMessage, Situation, Status

HEADSET_AWAY_S = 1
DISK_CATCH_UP_S = 1.5  # the recorder tries again every second
WRITE_S = 0.05
HANDOVER_S = 2  # in which a setting from the last session may still be on its way
LIMITS = {"tasks": 80, "threads": 24, "open files": 64, "longest queue": 2048}


class Oracle:
    def __init__(self, ledger, on_moment):
        self.replies = Replies(ledger)
        self.phase, self.situation, self.devices = "idle", None, {}
        self._ledger, self._on_moment = ledger, on_moment
        self._session_id = self._ride = None
        self.is_disk_trusted = False
        self._unsafe, self._noted, self._noted_s = [], [], ledger.now_s
        self._cap_w, self._earlier_cap_w, self._started_s = 0, 0, -math.inf
        self._timed_s = self._sound_since_s = self._spoke_s = ledger.now_s
        self._brake_watch = BrakeWatch(ledger)
        self._remote_s = self._changed_s = -math.inf
        self._is_coached = self._is_steering = False

    def hear(self, message):
        if isinstance(message, SessionMessage):
            self._on_session(message)
        elif isinstance(message, Reply):
            self.replies.on_made(message)
        elif isinstance(message, Status):
            self.devices = message.devices
        elif isinstance(message, Situation):
            self.situation = None if message.answer else message
            self._ledger.seen["situations asked"] += message.answer is None
        elif isinstance(message, Event) and message.kind == "half_time":
            self._on_moment("half time")

    def on_setting(self, load_w):
        ledger = self._ledger
        is_handover = ledger.now_s - self._started_s < HANDOVER_S
        cap_w = max(self._cap_w, self._earlier_cap_w if is_handover else 0, bike.LIGHT_W)
        ledger.seen["brake settings"] += 1
        if load_w > cap_w + 0.5:
            ledger.breach("cap", f"the brake was set to {load_w:.0f} W under a cap of {cap_w} W")

    def on_remote_control(self):
        self._remote_s, self._is_steering = self._ledger.now_s, False

    def stand_still(self, seconds):
        """The process is suspended, so nothing is played and nothing can be reached."""
        self._time_the_ride()
        self._ledger.now_s += seconds
        self._timed_s = self._sound_since_s = self._spoke_s = self._ledger.now_s
        self._started_s += seconds
        self._is_steering = False
        self._brake_watch.start_afresh()
        self.replies.allow(seconds)
        if self._ride:
            self._ride.doubt_s += min(seconds, 0.3)

    def watch_the_disk(self, is_sound):
        self._time_the_ride()
        if not is_sound:
            self._sound_since_s = self._ledger.now_s
        self.is_disk_trusted = self._ledger.now_s - self._sound_since_s > DISK_CATCH_UP_S
        if self._ledger.now_s - self._noted_s > WRITE_S:
            if self.is_disk_trusted:
                self._expect_stored()
            self._note_progress()

    def expect_all_stored(self):
        self._note_progress()
        self._expect_stored()

    def on_the_end(self):
        self.replies.forgive()
        for ride in self._unsafe:
            ride.ended_on = "a sound disk" if self.is_disk_trusted else "a faulty disk"

    def _note_progress(self):
        self._noted_s = self._ledger.now_s
        self._noted = [(ride, ride.played_s, ride.is_finished) for ride in self._unsafe]

    def _expect_stored(self):
        for ride, played_s, is_finished in self._noted:
            ride.safe_s, ride.is_safely_finished = played_s, is_finished
        self._unsafe = [ride for ride in self._unsafe if not ride.is_safely_finished]

    def watch_the_brake(self, trainer, headset):
        self._brake_watch.look(trainer, self._why_light(headset))

    def count_what_is_held(self, threads):
        queues = [len(each) for each in gc.get_objects() if type(each) in (deque, OrderedDict)]
        counts = [len(asyncio.all_tasks()), threads, len(os.listdir("/proc/self/fd")), max(queues)]  # noqa: PTH208
        for (name, limit), count in zip(LIMITS.items(), counts, strict=True):
            self._ledger.measure(name, count)
            if count > limit:
                self._ledger.breach("bounded", f"{name}: {count}")

    def _why_light(self, headset):
        ledger, now_s = self._ledger, self._ledger.now_s
        if not ledger.has(bike.SILENT):
            self._spoke_s = now_s
        is_settled = now_s - max(self._remote_s, self._changed_s) > HEADSET_AWAY_S
        if headset and self._is_coached and is_settled and now_s - headset.posed_s < 0.2:
            self._is_steering = True
        if self.phase != "playing":
            return f"the session is {self.phase}"
        if now_s - self._spoke_s > SILENCE_S:
            return "the bike is silent"
        if self._is_steering and now_s - headset.posed_s > HEADSET_AWAY_S:
            return "the player cannot see"
        return None

    def _time_the_ride(self):
        if self._ride and self.phase == "playing":
            self._ride.played_s += self._ledger.now_s - self._timed_s
        self._timed_s = self._ledger.now_s

    def _on_session(self, session):
        self._time_the_ride()
        is_new = session.id is not None and session.id != self._session_id
        if is_new:
            self._begin(session)
        if self._ride and session.id:
            self._ride.is_finished = session.phase == "finished"
            self._ride.announced_s = session.ride and session.ride.time_s
        if is_new or session.phase != self.phase:
            self._ledger.note(f"the session is {session.phase}: {session.pause_reason or session.mode}")
            self.phase, self.situation = session.phase, None
            self._changed_s, self._is_steering = self._ledger.now_s, False
            if self._ride:
                self._ride.doubt_s += 0.02  # a tick
            self._on_moment("start" if is_new else {"playing": "resume"}.get(self.phase, self.phase))

    def _begin(self, session):
        ledger, settings = self._ledger, session.settings
        self._session_id, self._is_coached, self._ride = session.id, session.coached, None
        self._earlier_cap_w = max(
            self._cap_w, self._earlier_cap_w * (ledger.now_s - self._started_s < HANDOVER_S)
        )
        self._cap_w, self._started_s = CAPS_W.get(settings.rider) or STATION_CAP_W, ledger.now_s
        kind = "programme" if session.programme else "workout" if session.workout else None
        ledger.seen[f"sessions: {kind or ('drill' if session.drill else session.mode)}"] += 1
        if settings.rider != "guest":
            self._ride = ledger.rides[session.id] = SeenRide(settings.rider)
            self._unsafe.append(self._ride)
