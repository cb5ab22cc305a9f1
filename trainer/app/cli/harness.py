"""`trainer harness`: does the engine still look like football?"""

import json
import os
from typing import Annotated

import typer

from profiles.names import StudyName
from trainer.app.cli.plot_option import Plot, save_picture

MAX_GAMES = 10_000
MAX_FIRST_SEED = 1_000_000_000


def harness(
    games: Annotated[int, typer.Option(metavar="K", min=1, max=MAX_GAMES, help="For each line-up.")] = 40,
    seed: Annotated[int, typer.Option(metavar="N", min=0, max=MAX_FIRST_SEED, help="The first game's.")] = 1,
    only: Annotated[
        list[StudyName] | None, typer.Option(case_sensitive=False, help="Run this study; may be repeated.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=256, help="Games at once; one a core by default.")
    ] = None,
    plot: Plot = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
) -> None:
    """Play many seeded games and hold each measure against its band. Exits 1 if any is out."""
    from rich.console import Console
    from rich.progress import Progress

    from trainer.app.engine_compile import load_engine
    from trainer.realism.harness import report
    from trainer.realism.harness.run_studies import run_studies

    load_engine()
    studies = [study for study in StudyName if not only or study in only]
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        playing = progress.add_task("Playing", total=1)
        results = run_studies(
            studies,
            range(seed, seed + games),
            jobs or os.cpu_count() or 1,
            lambda share: progress.update(playing, completed=share),
        )
    findings = report.as_json(results)
    if as_json:
        typer.echo(json.dumps(findings))
    else:
        report.print_results(results, Console())
    if plot is not None:
        from trainer.realism.harness.plot import plot_results

        save_picture(plot_results(results), plot)
    raise typer.Exit(0 if findings["passed"] else 1)
