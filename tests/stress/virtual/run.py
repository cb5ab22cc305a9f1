"""The whole run: one process of the station after another on the same data folder, and the audits."""

import random

from tests.stress.common.audit import audit_games, audit_history
from tests.stress.common.ledger import Ledger, set_up_the_station
from tests.stress.virtual.life import live
from trainer.app.engine_compile import load_engine

RESTART_S = 2  # as the systemd unit has it


def run_faults(seed, faults, folder, sabotage=None):
    """The ledger. The run ends at the first breach. `sabotage` breaks the product in each process."""
    load_engine()
    data_dir = folder / "data"
    set_up_the_station(data_dir)
    ledger = Ledger(random.Random(seed), faults)
    while not (ledger.is_over or ledger.breaches):
        ledger = live(ledger, folder, sabotage)
        audit_history(ledger, data_dir)
        audit_games(ledger, data_dir)
        ledger.now_s += RESTART_S
    ledger.seen["rides of named riders"] = len(ledger.rides)
    return ledger
