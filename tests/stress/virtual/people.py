"""What people do at the station, sensibly and otherwise, all of it over MQTT."""

import json
from datetime import UTC, datetime

from profiles.programmes import PROGRAMMES
from tests.stress.common import floods
from tests.stress.common.bike import is_light
from tests.stress.common.ledger import CAPS_W
from trainer.modes.registry import DRILLS

COMMAND, INPUT = "trainer/home/command", "trainer/home/input"
MOST_UNANSWERED = 200  # beyond the bus's 256 waiting messages, the oldest replies are dropped by design

RIDERS = [*CAPS_W, *CAPS_W, "Newcomer", "guest", "guest"]
ACTIONS = [
    "start",
    "pause",
    "resume",
    "stop",
    "skip",
    "choose",
    "sign_in",
    "sign_out",
    "answer",
    "replay",
    "x",
]


class People:
    def __init__(self, ledger, broker, oracle):
        self._ledger, self._luck, self._broker, self._oracle = ledger, ledger.luck, broker, oracle
        self._rests_until_s = 0

    def act(self):
        luck, oracle = self._luck, self._oracle
        if oracle.phase != "playing" and not (is_light(self._ledger.brake) or self._ledger.is_load_unmarked):
            return  # or few pauses would last long enough to show a load that stays on
        if oracle.phase == "playing":
            action = luck.choices(["pause", "stop", "save", "skip", None], [2, 1, 3, 1, 14])[0]
        elif oracle.phase == "paused":
            action = luck.choices(["resume", "stop", "save", None], [6, 1, 1, 3])[0]
        else:
            action = luck.choices(["start", "save", "sign_in", "sign_out", None], [8, 3, 1, 1, 2])[0]
        if situation := oracle.situation:
            self.send("answer", situation=situation.number, choice=luck.choice(situation.choices).word)
        if action:
            self.send(action)

    def pedalling(self):
        """This second's power, cadence and pulse: mostly under every cap, with the odd sprint and rest."""
        luck, now_s = self._luck, self._ledger.now_s
        if luck.random() < 0.005:
            self._rests_until_s = now_s + luck.choice([3, 14])
        if now_s < self._rests_until_s:
            return 0, 0, 90
        return 300 if luck.random() < 0.1 else luck.randint(80, 120), luck.randint(70, 100), 140

    def send(self, action, **fields):
        """Its id, or None if the station could not have heard it."""
        if not self._broker.is_heard(COMMAND) or len(self._oracle.replies.owed) >= MOST_UNANSWERED:
            return None
        if action in ("start", "choose"):
            fields = self._choices() | fields
        elif action == "sign_in":
            fields = {"rider": self._luck.choice(RIDERS)} | fields
        command_id = self._oracle.replies.expect()
        self._broker.publish(COMMAND, json.dumps({"id": command_id, "action": action} | fields).encode())
        return command_id

    def flood_commands(self):
        luck = self._luck
        for _ in range(luck.choice([5, 20, 150])):
            expiry = datetime.fromtimestamp(luck.choice([0, 4e9]), UTC).isoformat()
            extra = luck.choice([{}, {}, {"expires_at": expiry}, {"minutes": -1}, {"x": 1}, {"mode": "golf"}])
            self.send("save" if luck.random() < 0.02 else luck.choice(ACTIONS), **extra)

    def flood_nonsense(self):
        for payload in self._luck.choices(floods.NONSENSE, k=20):
            self._broker.publish(self._luck.choice([COMMAND, INPUT, "trainer/home/pairing/command"]), payload)

    def flood_inputs(self):
        self._oracle.on_remote_control()
        for _ in range(200):
            self._broker.publish(INPUT, json.dumps(floods.controls(self._luck)).encode())

    def page_messages(self):
        self._oracle.on_remote_control()
        return floods.page_messages(self._luck)

    def _choices(self):
        luck = self._luck
        drill = {"mode": luck.choice(list(DRILLS)), "reps": 1, "legs": luck.choice(["stick", "pedals"])}
        workout = {"mode": "outrider", "workout": luck.choice(["30-15", "ramp-test", "repeated-sprints"])}
        modes = [{"mode": "match"}, {"mode": "outrider"}, {"mode": "situations"}, drill, workout]
        return luck.choice([*modes, {"programme": luck.choice(list(PROGRAMMES))}]) | {
            "rider": luck.choice(RIDERS),
            "minutes": luck.choice([0.1, 0.2, 0.5]),
            "ftp": luck.choice([150, 250, 500]),
        }
