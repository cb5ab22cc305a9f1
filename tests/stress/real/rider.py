"""A stored rider who keeps playing, pausing and saving, and the floods from everybody else."""

import itertools
import json

from tests.stress.common import bike, floods
from tests.stress.real.oracle import RIDER

RESTING = "rider stops pedalling"
PLAYLIST = [
    {"mode": "outrider"},
    {"mode": "match", "format": "11v11"},
    {"mode": "last-man", "reps": 2, "legs": "pedals"},
    {"mode": "outrider", "workout": "30-15"},
    {"mode": "match", "format": "8v8"},
]
LONGEST_S = 60  # of a session, pauses included
# None of these begins or ends a session, so every ride is seen.
FLOODED = ["pause", "resume", "skip", "sign_out", "answer", "replay", "x"]


class Rider:
    def __init__(self, ledger, line, oracle):
        self._ledger, self._luck, self._line, self._oracle = ledger, ledger.luck, line, oracle
        self._ids, self._started_s = itertools.count(), 0.0

    def pedalling(self):
        return (0, 0, 90) if self._ledger.has(RESTING) else (self._luck.randint(130, 170), 85, 140)

    def act(self):
        """Once a second."""
        ledger, luck, phase = self._ledger, self._luck, self._oracle.phase
        if phase is None or (phase != "playing" and not bike.is_light(ledger.brake)):
            return  # or few pauses would last long enough to show a load that stays on
        if phase in ("idle", "finished"):
            if phase == "finished" and not self._oracle.session["saved_as"]:
                self.send("save")
            choices = PLAYLIST[len(ledger.rides) % len(PLAYLIST)]
            self.start(**choices, minutes=luck.choice([0.3, 0.6]))
        elif ledger.now_s - self._started_s > LONGEST_S:
            self.send("stop")
        elif phase == "paused" and not self._oracle.session["pause_reason"]:
            self.send("resume")
        elif action := luck.choices(["pause", "save", None], [1, 1, 18])[0]:
            self.send(action)

    def start(self, **choices):
        self._started_s = self._ledger.now_s
        self.send("start", rider=RIDER, **choices)

    def send(self, action, **fields):
        self._oracle.on_command(command_id := next(self._ids), action)
        self._line.send("command", json.dumps({"id": command_id, "action": action} | fields))

    def flood_commands(self):
        luck = self._luck
        for _ in range(luck.choice([20, 150, 500])):
            extra = luck.choice([{}, {}, {"expires_at": "2030-01-01T00:00Z"}, {"minutes": -1}, {"x": 1}])
            self.send("save" if luck.random() < 0.02 else luck.choice(FLOODED), **extra)

    def flood_nonsense(self):
        for payload in self._luck.choices(floods.NONSENSE, k=100):
            self._line.send(self._luck.choice(["command", "input", "pairing/command"]), payload)

    def flood_inputs(self):
        for _ in range(1000):
            self._line.send("input", json.dumps(floods.controls(self._luck)))
