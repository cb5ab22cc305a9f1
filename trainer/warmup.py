"""Loads the engine before it is needed, showing progress if it has to be compiled first."""

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

from profiles.match import MatchSetup
from sim.compiler import watching_compile
from sim.game import Game

NOTICE = "Compiling the match engine for this computer. It takes about a minute, and only this once."


def warm_up() -> None:
    console = Console(stderr=True)
    bar = Progress(BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), console=console, transient=True)

    def show(share: float) -> None:
        if not bar.tasks:
            console.print(NOTICE, soft_wrap=True)
            bar.add_task("", total=1)
            if console.is_terminal:
                bar.start()
        bar.update(bar.task_ids[0], completed=share)

    try:
        with watching_compile(show):
            Game(MatchSetup(seed=0)).step()
    finally:
        if bar.live.is_started:
            bar.stop()
