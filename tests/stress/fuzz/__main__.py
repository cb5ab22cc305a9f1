"""Fuzzes one parser, guided by coverage: `python -m tests.stress.fuzz NAME --seconds N`. Needs atheris."""

import argparse
import os
import random
import shutil
import sys
import tempfile
from pathlib import Path

from tests.stress.fuzz.target import NAMES, Verdicts, load

MAX_INPUT_BYTES = 65536
MAX_RESIDENT_MB = 1500
HUNG_AFTER_S = 120


def fuzz(name, seconds, seed, findings):
    import atheris

    folder = Path(tempfile.mkdtemp(prefix="fuzz-"))
    # numba compiles from bytecode, so the engine is run but not watched.
    with atheris.instrument_imports(include=["devices", "profiles", "trainer"]):
        target = load(name, folder)
    corpus = folder / "corpus"
    corpus.mkdir()
    for number, content in enumerate(target.seeds):
        target.use(content)  # a seed must be accepted, and this loads what is loaded late
        (corpus / str(number)).write_bytes(content)
    verdicts = Verdicts(name, target, findings)

    def judge(content):
        verdicts.judge(content)
        if verdicts.cpu_s >= seconds:  # libFuzzer's own limit is by the wall clock, and it never returns
            print(verdicts, flush=True)
            shutil.rmtree(folder)
            os._exit(1 if verdicts.faults else 0)

    def mutate(content, most_bytes, number):
        draw = random.Random(number)
        if draw.random() < 0.4:  # most that is new to the corpus is broken, and gets no further than a check
            content = draw.choice(target.seeds)
        changed = target.mutate(content, draw) if target.mutate and draw.random() < 0.85 else None
        return (changed or atheris.Mutate(content, most_bytes))[:most_bytes]

    options = {
        "seed": seed,
        "max_len": MAX_INPUT_BYTES,
        "rss_limit_mb": MAX_RESIDENT_MB,
        "timeout": HUNG_AFTER_S,
        "artifact_prefix": findings / f"{name}-",
        "verbosity": 0,
    }
    flags = [f"-{option}={value}" for option, value in options.items()]
    atheris.Setup([sys.argv[0], *flags, str(corpus)], judge, custom_mutator=mutate)
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.stress.fuzz", description=__doc__)
    parser.add_argument("name", choices=NAMES)
    parser.add_argument("--seconds", type=float, default=120, help="of processor time")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--replay", type=Path, metavar="FILE", help="run one saved input instead")
    asked = parser.parse_args()
    if asked.replay:
        with tempfile.TemporaryDirectory() as folder:
            load(asked.name, Path(folder)).use(asked.replay.read_bytes())
        return
    findings = Path(tempfile.gettempdir(), "fuzz-findings")
    findings.mkdir(exist_ok=True)
    fuzz(asked.name, asked.seconds, asked.seed, findings)


if __name__ == "__main__":
    main()
