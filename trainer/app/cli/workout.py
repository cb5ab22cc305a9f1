"""`trainer workout`: what there is to ride, and what it will ask."""

from typing import TYPE_CHECKING, Annotated

import typer

from trainer.app.cli.station_options import AsJson, Config, DataDir, Text, option, settings_from
from trainer.errors import UserError
from trainer.text import printable

if TYPE_CHECKING:
    from profiles.settings import Settings
    from trainer.station.planning.session_plan import SessionPlan

app = typer.Typer(no_args_is_help=True)


@app.callback()
def workout() -> None:
    """Structured workouts, to ride with `trainer run --workout`."""


@app.command("list")
def list_workouts(data_dir: DataDir = None, config: Config = None) -> None:
    """List the built-in workouts, and yours."""
    from trainer.modes.workouts.plan import plan
    from trainer.modes.workouts.plan_text import headline
    from trainer.modes.workouts.workout_source import FOLDER_NAME, open_workout, workout_files

    settings = settings_from(config, data_dir=data_dir)
    ftp_w = _session_plan(settings).settings.ftp
    for name, paths in workout_files(settings.data_dir).items():
        for path in paths:
            try:
                about = headline(plan(open_workout(path), ftp_w))
            except UserError as error:
                about = f"cannot be ridden: {error}"
            print(f"{printable(name if len(paths) == 1 else path.name):<24} {about}")
    print(
        f"\nPut your own .zwo, .erg, .mrc and .fit files in {printable(str(settings.data_dir / FOLDER_NAME))}"
    )


@app.command()
def show(
    name: Annotated[
        str, typer.Argument(metavar="NAME|FILE", help="From the list, or a .zwo, .erg, .mrc or .fit.")
    ],
    ftp: Annotated[Text, option("WATTS", "The FTP to show it for.")] = None,
    data_dir: DataDir = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Print a workout's steps, length, intensity and training stress, as you would ride it."""
    from trainer.modes.workouts import plan_text
    from trainer.modes.workouts.plan import plan
    from trainer.modes.workouts.workout_source import find_workout

    settings = settings_from(config, ftp=ftp, data_dir=data_dir)
    found, session = find_workout(name, settings.data_dir), _session_plan(settings)
    planned = plan(found, session.settings.ftp, session.settings.load_cap, gentle=session.is_gentle)
    print(plan_text.as_json(planned) if as_json else "\n".join(plan_text.describe(planned)))


def _session_plan(settings: "Settings") -> "SessionPlan":
    """With the FTP and the cap that `trainer run` would use, which may be the stored rider's."""
    from profiles.settings import NO_WORKOUT
    from trainer.bus.messages import SessionChoices
    from trainer.station.planning.session_plan import make_plan

    return make_plan(settings, SessionChoices(workout=NO_WORKOUT), has_bike=True)
