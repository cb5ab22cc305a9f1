"""`trainer motion`: bake motion capture into the footballer's moves, and measure them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trainer.app.cli.database_options import data_folder
from trainer.app.cli.station_options import AsJson, Config, DataDir
from trainer.errors import UserError
from trainer.text import one_line

if TYPE_CHECKING:
    from trainer.motion.bake import Findings

MOST_MINUTES = 20

Bones = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A TOML bone map, for a skeleton that is not Carnegie Mellon's."),
]

app = typer.Typer(no_args_is_help=True, help="Bake motion capture into the players' moves, and measure them.")


@app.command()
def bake(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Holds .bvh or .bvh.gz takes, at any depth.")],
    bones: Bones = None,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Make walks, runs, starts, stops, cuts, presses and the shot from BVH takes, for this station."""
    from trainer.atomic_write import make_folder, write_atomically
    from trainer.body.moves.baked import FILE_NAME
    from trainer.motion import bake as baker

    path = data_folder(data_dir, config) / FILE_NAME
    baked = baker.bake(_surveyed(folder, bones))
    if not baked.clips:
        hint = " Check left and right in --bones." if bones else ""
        raise UserError(
            f"Nothing was baked: no take in {folder} that can be read has a step or a kick.{hint}"
        )
    make_folder(path.parent)
    write_atomically(path, baked.model_dump_json().encode())
    for clip in baked.clips:
        print(one_line(f"{clip.move}: {', '.join(clip.takes)}"))
    print(
        one_line(f"Wrote {path}. Restart the station to see it. Delete it to go back to the built-in moves.")
    )


@app.command()
def measure(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Takes to compare the joints' curves with.")
    ] = None,
    minutes: Annotated[float, typer.Option(metavar="M", help="Of the match that is measured.")] = 5,
    seed: Annotated[int, typer.Option(metavar="N", min=0, max=2**31, help="Decides that match.")] = 1,
    bones: Bones = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Measure cadence, ground contact, foot slip and touches, for the built-in moves and any baked ones."""
    from trainer.app.cli.motion_text import report_text
    from trainer.app.engine_compile import load_engine
    from trainer.body.moves.baked import read_baked
    from trainer.motion.report import report

    if not 1 <= minutes <= MOST_MINUTES:
        raise UserError(f"--minutes {minutes:g} is out of range: give 1 to {MOST_MINUTES}.")
    baked = read_baked(data_folder(data_dir, config))
    found = _surveyed(folder, bones) if folder else None
    load_engine()
    measured = report(baked, found, seed, minutes)
    print(measured.model_dump_json() if as_json else report_text(measured))


def _surveyed(folder: Path, bones: Path | None) -> "Findings":
    from trainer.motion.bake import survey
    from trainer.motion.bone_map import read_bone_map

    found = survey(folder, read_bone_map(bones))
    for file, cause in found.refused.items():
        typer.echo(one_line(f"Refused {file}: {cause}."), err=True)
    return found
