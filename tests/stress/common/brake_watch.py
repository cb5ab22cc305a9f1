"""Times how long a bike that can be reached stays heavy while it should be light."""

from tests.stress.common import bike

LIGHT_LIMIT_S = 10  # a reply's time limit or the longest wait to reconnect, then a few commands
SILENCE_S = 4  # until then, a reading is fresh


class BrakeWatch:
    def __init__(self, ledger):
        self._ledger = ledger
        self._owed_since_s, self._was_unlinked = None, False

    def start_afresh(self):
        self._owed_since_s = None

    def look(self, trainer, why):
        """`why` it should be light, if it should."""
        ledger, now_s = self._ledger, self._ledger.now_s
        is_light = bike.is_light(ledger.brake)
        if self._owed_since_s is not None and (why or is_light):
            took_s = now_s - self._owed_since_s
            ledger.measure(
                f"seconds to light, {'with a new' if self._was_unlinked else 'on the'} link", took_s
            )
            ledger.seen["times made light"] += is_light
            if took_s > LIGHT_LIMIT_S:
                ledger.breach("light", f"{why}, and {ledger.model} is still at {ledger.brake}")
                self._owed_since_s = None
        ledger.is_load_unmarked &= not is_light
        if is_light or not (why and trainer.is_reachable) or ledger.is_load_unmarked:
            self._owed_since_s = None
        elif self._owed_since_s is None:
            self._owed_since_s, self._was_unlinked = now_s, not trainer.is_linked
        else:
            self._was_unlinked |= not trainer.is_linked
