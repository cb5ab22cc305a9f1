"""Every command that reaches the station gets one reply."""

import json

REPLY_LIMIT_S = 45


class Replies:
    def __init__(self, ledger):
        self.owed = {}  # when each was sent, by its id
        self._ledger = ledger
        self._made = set()

    def expect(self):
        self._ledger.seen["commands sent"] += 1
        self.owed[command_id := self._ledger.seen["commands sent"]] = self._ledger.now_s
        return command_id

    def on_made(self, reply):
        """As the station hands it to its bus, since QoS 1 may repeat it on the wire."""
        if reply.id is not None and reply.id in self._made:
            self._ledger.breach("one reply", f"command {reply.id} was answered twice")
        self._made.add(reply.id)
        if reply.ok and reply.game:
            self._ledger.games.add(reply.game)

    def on_delivered(self, payload):
        if self.owed.pop(json.loads(payload)["id"], None) is not None:
            self._ledger.seen["commands answered"] += 1

    def forgive(self):
        """A command may be lost with the connection or the process that it was on its way to."""
        self._ledger.seen["commands cut off with their connection or process"] += len(self.owed)
        self.owed.clear()

    def allow(self, seconds):
        self.owed = {command_id: sent_s + seconds for command_id, sent_s in self.owed.items()}

    def check(self, limit_s=REPLY_LIMIT_S):
        if late := [each for each, sent_s in self.owed.items() if self._ledger.now_s - sent_s >= limit_s]:
            self._ledger.breach("one reply", f"commands {late[:5]} were never answered")
            self.owed.clear()
