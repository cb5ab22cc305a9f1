"""`trainer rider`: the riders whose sessions are kept. Values stay text here: the profile checks them."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trainer.app.cli import rider_options as options
from trainer.app.cli.database_options import Force, Yes, answer, confirm, counted, opened
from trainer.app.cli.station_options import AsJson, Config, DataDir
from trainer.errors import UserError
from trainer.text import quoted

if TYPE_CHECKING:
    from profiles.riders import RiderProfile
    from trainer.history.database.profile_file import Typed


app = typer.Typer(no_args_is_help=True, help="Add, change, list and delete riders.")


@app.command()
def add(
    name: options.Name,
    ftp: options.Ftp = None,
    weight: options.Weight = None,
    foot: options.Foot = None,
    position: options.Position = None,
    load_cap: options.LoadCap = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Add a rider, for `trainer run --rider NAME`."""
    from trainer.history.database.profile_file import Typed, make_profile
    from trainer.history.database.riders import add_rider

    rider = make_profile({"name": Typed(name, "NAME")} | _typed(ftp, weight, foot, position, load_cap))
    with opened(data_dir, config, create=True) as database:
        if not add_rider(database, rider):
            raise _taken(name, "Change them with `trainer rider set`, or give another name.")
    _print_rider(rider, as_json)


@app.command("set")
def change(
    name: options.Name,
    ftp: options.Ftp = None,
    weight: options.Weight = None,
    foot: options.Foot = None,
    position: options.Position = None,
    load_cap: options.LoadCap = None,
    layout: options.Layout = None,
    turning: options.Turning = None,
    vignette: options.Vignette = None,
    sound: options.Sound = None,
    eye_height: options.EyeHeight = None,
    reach: options.Reach = None,
    yaw_gain: options.YawGain = None,
    new_name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="A new name.")] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Change a rider. Past sessions keep the FTP and weight that they were ridden with."""
    from trainer.history.database.profile_file import make_profile
    from trainer.history.database.riders import change_rider, need_rider

    typed = _typed(ftp, weight, foot, position, load_cap, new_name) | _given(
        layout=(layout, "--layout"),
        turning=(turning, "--turning"),
        vignette=(vignette, "--vignette"),
        sound=(sound, "--sound"),
        eye_height_m=(eye_height, "--eye-height"),
        reach_deg=(reach, "--reach"),
        yaw_gain=(yaw_gain, "--yaw-gain"),
    )
    if not typed:
        raise UserError("There is nothing to change. Give an option, such as --ftp 220.")
    with opened(data_dir, config) as database, database.writing():
        rider = make_profile(typed, need_rider(database, name))
        if not change_rider(database, name, rider):
            raise _taken(rider.name, "Give --name another.")
    _print_rider(rider, as_json)


@app.command()
def lock(
    name: options.Name, as_json: AsJson = False, data_dir: DataDir = None, config: Config = None
) -> None:
    """Give a rider a new PIN, which is asked for twice and not shown."""
    from trainer.history.database.privacy import hash_pin, set_pin
    from trainer.history.database.riders import need_rider

    with opened(data_dir, config) as database:
        rider = need_rider(database, name)
        try:
            pin = typer.prompt("PIN", hide_input=True, confirmation_prompt=True, err=True)
        except typer.Abort:
            raise UserError("Nothing was changed: no PIN was typed.") from None
        set_pin(database, name, hash_pin(pin))
    answer(as_json, {"locked": rider.name}, f"{rider.name} now has that PIN.")


@app.command()
def unlock(
    name: options.Name, as_json: AsJson = False, data_dir: DataDir = None, config: Config = None
) -> None:
    """Clear a rider's PIN, and any wait after wrong guesses. They can set a new one on their phone."""
    from trainer.history.database.privacy import set_pin
    from trainer.history.database.riders import need_rider

    with opened(data_dir, config) as database:
        rider = need_rider(database, name)
        set_pin(database, name, None)
    answer(as_json, {"unlocked": rider.name}, f"{rider.name} now has no PIN.")


@app.command()
def show(
    name: options.Name, as_json: AsJson = False, data_dir: DataDir = None, config: Config = None
) -> None:
    """Print a rider's profile."""
    from trainer.history.database.riders import need_rider

    with opened(data_dir, config) as database:
        rider = need_rider(database, name)
    _print_rider(rider, as_json)


@app.command("list")
def list_all(as_json: AsJson = False, data_dir: DataDir = None, config: Config = None) -> None:
    """List the riders."""
    from trainer.app.cli.history_tables import riders_table
    from trainer.history.database.profile_file import profile_fields
    from trainer.history.database.riders import list_riders

    with opened(data_dir, config) as database:
        riders = list_riders(database)
    if riders and not as_json:
        print(riders_table(riders))
    else:
        nobody = f"There are no riders in {database.folder}. Add one with `trainer rider add NAME`."
        answer(as_json, [profile_fields(rider) for rider in riders], nobody)


@app.command()
def delete(
    name: options.Name,
    yes: Yes = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Delete a rider with all their sessions and saved games, for good."""
    from trainer.history.database.delete import erase_rider, refuse_if_riding
    from trainer.history.database.identity import note_departure
    from trainer.history.database.riders import need_rider
    from trainer.history.database.sessions import count_sessions, list_sessions
    from trainer.history.uploads.connections import Connections
    from trainer.review.library.owners import Owners

    with opened(data_dir, config) as database:
        rider, sessions = need_rider(database, name), count_sessions(database, name)
        what = f"{rider.name} and their {counted(sessions)}"
        if not yes:
            confirm(f"Delete {what} for good, with any saved games?")
        refuse_if_riding(list_sessions(database, name))
        # First, as it could not be tried again once the rider has gone.
        identity = note_departure(database, name)
        Owners(database.folder).delete_games_of([identity])
        Connections(database.folder).remove_rider(identity)
        erase_rider(database, name)
    answer(as_json, {"deleted": rider.name, "sessions": sessions}, f"Deleted {what}.")


@app.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A profile, as .toml or .json.")],
    name: Annotated[
        str | None, typer.Option(metavar="NAME", help="In place of the name in the file.")
    ] = None,
    update: Annotated[bool, typer.Option("--update", help="Change the rider if they exist.")] = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Add a rider from a file. With --update, what the file leaves out stays as it is."""
    from trainer.history.database.profile_file import make_profile, read_profile_file
    from trainer.history.database.riders import add_rider, change_rider, need_rider

    typed = read_profile_file(file) | _typed(name=name)
    if "name" not in typed:
        raise UserError(f"{file} has no name in it. Add one, or give --name.")
    rider = make_profile(typed)
    with opened(data_dir, config, create=True) as database, database.writing():
        if not add_rider(database, rider):
            if not update:
                raise _taken(rider.name, "Add --update to change them, or give --name another.")
            rider = make_profile(typed, need_rider(database, rider.name))
            change_rider(database, rider.name, rider)
    _print_rider(rider, as_json)


@app.command()
def export(
    name: options.Name,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The .toml or .json file to write.")],
    force: Force = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Write a rider's profile to a file."""
    from trainer.atomic_write import write_export
    from trainer.history.database.profile_file import profile_as_json, profile_as_toml
    from trainer.history.database.riders import need_rider

    as_text = {".toml": profile_as_toml, ".json": profile_as_json}.get(out.suffix.lower())
    if as_text is None:
        raise UserError(f"--out: {quoted(out.name)} names no format. End it with .toml or .json.")
    with opened(data_dir, config) as database:
        rider = need_rider(database, name)
    write_export(out, as_text(rider).encode(), overwrite=force)
    answer(as_json, {"file": str(out)}, f"Wrote {out}")


def _typed(
    ftp: str | None = None,
    weight: str | None = None,
    foot: str | None = None,
    position: str | None = None,
    load_cap: str | None = None,
    name: str | None = None,
) -> dict[str, "Typed"]:
    return _given(
        name=(name, "--name"),
        ftp_w=(ftp, "--ftp"),
        weight_kg=(weight, "--weight"),
        foot=(foot, "--foot"),
        position=(position, "--position"),
        load_cap_w=(load_cap, "--load-cap"),
    )


def _given(**flags: tuple[str | None, str]) -> dict[str, "Typed"]:
    from trainer.history.database.profile_file import Typed

    return {field: Typed(text, flag) for field, (text, flag) in flags.items() if text is not None}


def _taken(name: str, fix: str) -> UserError:
    return UserError(f"There is already a rider {quoted(name)}. {fix}")


def _print_rider(rider: "RiderProfile", as_json: bool) -> None:
    from trainer.app.cli.history_tables import riders_table
    from trainer.history.database.profile_file import profile_fields

    comfort = rider.comfort
    headset = (
        f"Headset: layout {comfort.layout}, {comfort.turning} turning, "
        f"vignette {'on' if comfort.vignette else 'off'}, eye height {comfort.eye_height_m:g} m, "
        f"reach {comfort.reach_deg:g} degrees, yaw gain {comfort.yaw_gain:g}, "
        f"sound {'on' if comfort.sound else 'off'}"
    )
    print(json.dumps(profile_fields(rider)) if as_json else f"{riders_table([rider])}\n\n{headset}")
