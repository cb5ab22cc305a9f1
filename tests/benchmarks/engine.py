"""The engine's speed, scaling, memory and compile time. Run as `python -m tests.benchmarks.engine`."""

import json
import os
import subprocess
import sys
import tempfile
from statistics import median

RUNS = 5
PLAY = """
import json, resource, sys, time
from profiles.match import MatchSetup
from sim.game import Game
started = time.perf_counter()
Game(MatchSetup(seed=0)).step()
loaded = time.perf_counter()
print(flush=True)
sys.stdin.readline()
games, minutes = int(sys.argv[1]), float(sys.argv[2])
playing = time.perf_counter()
for seed in range(games):
    Game(MatchSetup(seed=seed, minutes=minutes)).play_out()
speed = games * minutes * 60 / (time.perf_counter() - playing)
peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(json.dumps({"load_s": loaded - started, "speed": speed, "peak_mb": peak_mb}))
"""


def play(games, minutes, processes=1, **env):
    """In fresh processes that start playing together."""
    command = [sys.executable, "-c", PLAY, str(games), str(minutes)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    children = [subprocess.Popen(command, env=os.environ | env, **pipes) for _ in range(processes)]
    for child in children:
        child.stdout.readline()
    for child in children:
        child.stdin.write(b"\n")
        child.stdin.flush()
    return [json.loads(child.communicate()[0]) for child in children]


def speed(*arguments, **env):
    return sum(result["speed"] for result in play(*arguments, **env))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        print(f"cold compile {play(1, 1, NUMBA_CACHE_DIR=empty)[0]['load_s']:.0f} s (target: at most 90)")
    play(1, 1)
    pairs = [(speed(30, 10), speed(30, 10, 2)) for _ in range(RUNS)]
    print(f"11v11, times real time, median of {RUNS}:")
    print(f"  interpreted {speed(1, 2, NUMBA_DISABLE_JIT='1'):.0f}")
    print(f"  one core    {median(one for one, _ in pairs):.0f} (target: at least 1500)")
    print(f"  two cores   {median(two / one for one, two in pairs):.2f} times that (target: at least 1.8)")
    short, long = (play(1, minutes)[0]["peak_mb"] for minutes in (9, 90))
    print(f"peak memory {short:.1f} MB for 9 minutes, {long:.1f} MB for 90")
