"""Injects seeded faults into one real `trainer run` in real time, and exits 1 if an invariant is broken.

Run it through `.ci/with-programs`.
"""

import argparse
import asyncio
import inspect
import sys

from tests.stress.common import sabotages
from tests.stress.real import memory
from tests.stress.real.disk import NEEDS_NAMESPACE, is_in_private_namespace
from tests.stress.real.run import run_faults

SABOTAGES = {name: each for name, each in vars(sabotages).items() if inspect.isfunction(each)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.stress.real", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--diary", action="store_true", help="tell each fault and change as it happens")
    parser.add_argument("--weigh-every", type=float, default=5, metavar="MINUTES")
    parser.add_argument("--sabotage", choices=SABOTAGES, help="break the product, to see a check fail")
    options = parser.parse_args()
    if not is_in_private_namespace():
        parser.error(NEEDS_NAMESPACE)
    ledger = asyncio.run(
        run_faults(
            options.seed,
            60 * options.minutes,
            60 * options.weigh_every,
            SABOTAGES.get(options.sabotage),
            options.diary,
        )
    )
    print(f"{ledger.faults.total()} faults in {ledger.now_s / 60:.1f} minutes, on {ledger.model}.")
    print(*memory.table(ledger.weights), *ledger.findings(), sep="\n")
    sys.exit(bool(ledger.breaches))
