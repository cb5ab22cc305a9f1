"""Making, saving, opening and verifying a game. Run as `python -m tests.benchmarks.review`."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from trainer.review.game_file import read_game, write_game
from trainer.review.making import Wanted, make_game
from trainer.review.verifying import verify_game

SEEDS = range(10)
OPEN = """
import json, sys, time, tracemalloc
from pathlib import Path
from trainer.review.game_file import read_game
started = time.perf_counter()
read_game(Path(sys.argv[1]))
open_s = time.perf_counter() - started
tracemalloc.start()
game = read_game(Path(sys.argv[1]))
print(json.dumps([open_s, *(each / 1e6 for each in tracemalloc.get_traced_memory())]))
"""


def made(path, **wanted):
    """Seconds by the clock, seconds of processor, and KB."""
    started, used = time.perf_counter(), time.process_time()
    write_game(path, make_game(Wanted(**wanted)))
    return time.perf_counter() - started, time.process_time() - used, path.stat().st_size / 1000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.ftgame")
        made(path, seed=0, minutes=0.2)
        seconds, processor_s, sizes = zip(*(made(path, seed=seed) for seed in SEEDS), strict=True)
        print(f"2 minutes of 11v11, {len(SEEDS)} seeds:")
        print(f"  made and saved in {median(seconds):.2f} s, at worst {max(seconds):.2f} (target: under 0.5)")
        print(f"  processor time {median(processor_s):.2f} s, at worst {max(processor_s):.2f}")
        print(f"  {median(sizes):.0f} KB, at worst {max(sizes):.0f} (target: at most 110)")
        print("minutes  make s      KB  open s  held MB  peak MB  verify s")
        for minutes in (2, 10, 90):
            make_s, _, size = made(path, seed=1, minutes=minutes)
            open_s, held_mb, peak_mb = json.loads(subprocess.check_output([sys.executable, "-c", OPEN, path]))
            started = time.perf_counter()
            assert verify_game(read_game(path)).match
            verify_s = time.perf_counter() - started
            print(
                f"{minutes:7} {make_s:7.2f} {size:7.0f} {open_s:7.3f}",
                f"{held_mb:8.1f} {peak_mb:8.1f} {verify_s:9.1f}",
            )
