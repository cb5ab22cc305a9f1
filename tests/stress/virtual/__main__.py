"""Injects seeded faults into a whole station on a virtual clock, and exits 1 if an invariant is broken."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.stress.common.ledger import Ledger
from tests.stress.virtual.run import run_faults


def report(ledger):
    ran_s = ledger.now_s - Ledger.now_s - ledger.seen["seconds suspended"]
    yield f"{ledger.faults.total()} faults in {ran_s / 60:.0f} virtual minutes. Digest {ledger.digest:08x}."
    yield from ledger.findings()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.stress.virtual", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        outcome = run_faults(options.seed, options.faults, Path(folder))
    print(*report(outcome), sep="\n")
    sys.exit(bool(outcome.breaches))
