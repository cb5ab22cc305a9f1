"""Runs homes and gyms through seeded comings, goings and outages, and exits 1 on a leak or a loss."""

import argparse
import math
import sys
import time
from collections import Counter

from tests.stress.privacy.run import run_privacy

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.stress.privacy", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the first")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--steps", type=int, default=100, help="in each run")
    parser.add_argument("--minutes", type=float, default=math.inf, help="after which no seed is begun")
    parser.add_argument("--only", choices=["home", "gym"])
    options = parser.parse_args()
    done, seen, broken = Counter(), Counter(), 0
    until_s = time.monotonic() + 60 * options.minutes
    for seed in range(options.seed, options.seed + options.seeds):
        if time.monotonic() > until_s:
            break
        for place in [options.only] if options.only else ["home", "gym"]:
            ledger = run_privacy(seed, options.steps, in_gym=place == "gym")
            done, seen, broken = done + ledger.faults, seen + ledger.seen, broken + bool(ledger.breaches)
            print(f"Seed {seed}, {place}: {ledger.seen['steps']} steps.", flush=True)
            for line in [*ledger.diary_at_breach, *(f"BROKEN, {a}: {b}" for a, b in ledger.breaches[:3])]:
                print(line)
    for title, counts in (("Succeeded", done), ("Seen", seen)):
        print(f"\n{title}", *(f"{count:8}  {name}" for name, count in sorted(counts.items())), sep="\n")
    print(f"\n{broken} runs broke an invariant." if broken else "\nEvery invariant held.")
    sys.exit(bool(broken))
