"""Judges the daemon from outside: by what reaches an MQTT client, and by the trainer's brake."""

import math

from tests.stress.common import bike
from tests.stress.common.brake_watch import SILENCE_S, BrakeWatch
from tests.stress.common.ledger import CAPS_W, SeenRide
from tests.stress.real import family

RIDER = "Bo"
FRESH_S = 1.5
SETTLED_S = 3  # for what was on its way to have arrived
BLINDING = (family.SUSPENDED, family.BROKER_FROZEN, family.BROKER_KILLED)


class Oracle:
    def __init__(self, ledger):
        self.session, self.status = {"id": None, "phase": None}, {"devices": {}}
        self.may_start_play = set()  # the ids of unanswered starts and resumes
        self._ledger, self._brake_watch = ledger, BrakeWatch(ledger)
        self._heard_s = self._posed_s = self._told_to_play_s = -math.inf
        self._spoke_s = self._idle_s = 0.0
        self._began_s = {}
        self._is_phase_outdated = self._is_steering = False

    @property
    def phase(self):
        """None unless the station can be heard just now."""
        ledger = self._ledger
        is_heard = ledger.now_s - self._heard_s < FRESH_S and not ledger.has(*BLINDING)
        return self.session["phase"] if is_heard and not self._is_phase_outdated else None

    @property
    def sees_a_head(self):
        return self._ledger.now_s - self._posed_s < 0.3

    def is_well(self, name):
        device = self.status["devices"].get(name)
        return device is not None and device["state"] == "connected" and not device["problem"]

    def hear(self, topic, payload):
        self._ledger.keep_time()
        getattr(self, f"_on_{topic}")(payload)

    def on_command(self, command_id, action):
        self._ledger.seen["commands sent"] += 1
        if action in ("start", "resume"):  # either plays on without the headset
            self.may_start_play.add(command_id)
            self._told_to_play_s, self._is_steering = self._ledger.now_s, False

    def on_setting(self, load_w):
        self._ledger.seen["brake settings"] += 1
        if load_w > CAPS_W[RIDER] + 0.5:
            self._ledger.breach("cap", f"the brake was set to {load_w:.0f} W")

    def watch_the_brake(self, trainer, runtime):
        if self._ledger.has(family.SUSPENDED):
            self._brake_watch.start_afresh()
            self._spoke_s = self._ledger.now_s
        else:
            self._brake_watch.look(trainer, self._why_light(runtime))

    def _why_light(self, runtime):
        ledger, session = self._ledger, self.session
        if not ledger.has(bike.SILENT):
            self._spoke_s = ledger.now_s
        if runtime.is_up:
            quiet_s = min(ledger.now_s - self._told_to_play_s, ledger.since_s(*BLINDING))
            self._is_steering = self.phase == "playing" and self.sees_a_head and quiet_s > SETTLED_S
        # Only a command ends a person's pause or a stop, so those are known to last while nothing is heard.
        lasts = not (session.get("pause_reason") or self.may_start_play or self._is_phase_outdated)
        if session["phase"] != "playing" and (self.phase or lasts):
            return f"the session is {session['phase']}"
        if ledger.now_s - self._spoke_s > SILENCE_S:
            return "the bike is silent"
        if self._is_steering and not runtime.is_up:
            return "the player cannot see"
        return None

    def _on_telemetry(self, telemetry):
        if telemetry["head_yaw_deg"] is not None:
            self._posed_s = self._ledger.now_s

    def _on_status(self, status):
        for name, device in status["devices"].items():
            if device["problem"] and device != self.status["devices"].get(name):
                self._ledger.note(f"{name}: {device['problem']}")
                self._ledger.seen[f"problems named: {name}"] += 1
        self.status = status

    def _on_reply(self, reply):
        ledger = self._ledger
        ledger.seen["replies"] += 1
        if reply["id"] in self.may_start_play:
            self.may_start_play.remove(reply["id"])
            self._told_to_play_s = ledger.now_s
            self._is_phase_outdated |= reply["ok"]
        if reply["ok"] and reply["game"]:
            ledger.games.add(reply["game"])
        elif "was not saved" in (reply["error"] or ""):
            ledger.seen["saves refused for the disk"] += 1

    def _on_session(self, session):
        ledger = self._ledger
        if (session["id"], session["phase"]) != (self.session["id"], self.session["phase"]):
            ledger.note(f"the session is {session['phase']}: {session['pause_reason'] or session['mode']}")
        self.session, self._heard_s, self._is_phase_outdated = session, ledger.now_s, False
        if session["id"]:
            self._follow_the_ride(session)
        if session["phase"] in ("idle", "finished"):
            self._idle_s = min(ledger.now_s, self._told_to_play_s) if self.may_start_play else ledger.now_s

    def _follow_the_ride(self, session):
        """It must be stored as long as it was announced, and no longer than it can have lasted."""
        ledger, session_id = self._ledger, session["id"]
        if session_id not in ledger.rides:
            ledger.seen[f"sessions: {'drill' if session['drill'] else session['mode']}"] += 1
            ledger.rides[session_id] = SeenRide(RIDER, is_safely_finished=True)
            self._began_s[session_id] = self._idle_s - SETTLED_S
        ride = ledger.rides[session_id]
        if not ride.is_finished:
            ride.played_s = ledger.now_s - self._began_s[session_id]
            ride.safe_s = session["ride"]["time_s"] if session["ride"] else 0
            ride.is_finished = session["phase"] == "finished"
            ride.announced_s = ride.safe_s if ride.is_finished and session["ride"] else None
