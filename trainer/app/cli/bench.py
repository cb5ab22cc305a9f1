"""`trainer bench`: is this computer fast enough, and has a change made anything slower?"""

import json
from typing import Annotated

import typer

from trainer.app.bench.names import USUAL, Benchmark

ELSEWHERE = "Haptics, Bluetooth and a broker's restart need stand-ins: see tests/benchmarks in the source."


def bench(
    names: Annotated[
        list[Benchmark] | None,
        typer.Argument(
            metavar="[NAME...]",
            case_sensitive=False,
            help=f"Any of {', '.join(Benchmark)}. Left out, all but {Benchmark.COMPILING}.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Measure speed and memory on this computer.

    It takes about four minutes, with simulated devices and temporary folders. Exits 1 if a target is missed.
    """
    from trainer.app.bench import table
    from trainer.app.bench.suite import run_benchmarks

    results = run_benchmarks(list(dict.fromkeys(names or USUAL)))
    typer.echo(json.dumps(table.as_json(results)) if as_json else f"{table.as_table(results)}\n{ELSEWHERE}")
    raise typer.Exit(0 if all(result.has_passed for result in results) else 1)
