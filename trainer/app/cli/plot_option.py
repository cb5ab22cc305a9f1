"""The `--plot` option that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trainer.errors import UserError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SUFFIXES = (".png", ".svg", ".pdf")


def _checked(plot: Path | None) -> Path | None:
    if plot is not None and plot.suffix.lower() not in SUFFIXES:
        raise UserError(f"--plot {plot} is no kind of picture. End it in {', '.join(SUFFIXES)}.")
    return plot


Plot = Annotated[
    Path | None, typer.Option(metavar="FILE", callback=_checked, help="Draw it too: .png, .svg or .pdf.")
]


def save_picture(picture: "Figure", plot: Path) -> None:
    from trainer.realism.tracking.files import writing

    with writing(plot, "--plot"):
        picture.savefig(plot)
