"""The ledger, on the real clock."""

import time
from dataclasses import dataclass, field

from tests.stress.common.ledger import Ledger


@dataclass
class RealLedger(Ledger):
    now_s: float = 0.0  # since the daemon was started
    is_told: bool = False
    weights: list = field(default_factory=list)
    started_s: float = field(default_factory=time.monotonic)

    def keep_time(self):
        self.now_s = time.monotonic() - self.started_s

    def since_s(self, *faults):
        """How long all of these have been over."""
        return self.now_s - max(self.until_s.get(fault, 0) for fault in faults)

    def note(self, line):
        super().note(line)
        if self.is_told:
            print(self.diary[-1], flush=True)
