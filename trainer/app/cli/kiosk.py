"""`trainer kiosk`. Values stay text here: the settings check them, as for `trainer run`."""

import json
import sys
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from trainer.app.cli.station_options import AsJson, Config, Text, given, option, settings_from
from trainer.errors import UserError

if TYPE_CHECKING:
    from trainer.web.auth.join_links import JoinLink

app = typer.Typer(rich_markup_mode=None)

DataDir = Annotated[Text, option("DIR", "Where the kiosk keeps its files.")]


@app.callback(invoke_without_command=True)
def kiosk(
    context: typer.Context,
    broker: Annotated[Text, option("URL", "The stations' mqtt:// or mqtts:// broker.")] = None,
    broker_password_file: Annotated[Text, option("FILE", "Holds the password for --broker.")] = None,
    broker_ca_file: Annotated[Text, option("FILE", "The authority to trust for an mqtts:// broker.")] = None,
    http_port: Annotated[Text, option("N", "The page's port, usually 8090; 0 takes any free one.")] = None,
    data_dir: DataDir = None,
    lan: Annotated[
        bool | None, typer.Option("--lan", help="Let displays and staff on this network in, over HTTPS.")
    ] = None,
    tls_cert: Annotated[Text, option("FILE", "A certificate to use instead of the kiosk's own.")] = None,
    tls_key: Annotated[Text, option("FILE", "The certificate's key.")] = None,
    config: Config = None,
) -> None:
    """Show a gym's stations on a wall, and keep its riders.

    Each option can also be an environment variable (TRAINER_BROKER=...) or a line in the settings file.
    """
    flags = given(**context.params)
    if context.invoked_subcommand:
        if flags:
            raise UserError(f"Put the options after `{context.invoked_subcommand}`.")
        return
    flags.pop("config", None)
    settings = settings_from(config, **flags)

    from trainer.app.daemon.kiosk import run_kiosk

    run_kiosk(settings)


@app.command()
def links(
    renew: Annotated[bool, typer.Option("--renew", help="End every link now, when one has got out.")] = False,
    data_dir: DataDir = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Show the wall's link and a fresh one for the staff, with QR codes. Keep the staff's private."""
    from trainer.web.auth.join_links import CERTIFICATE_WARNING
    from trainer.web.kiosk.tokens import load_tokens, new_tokens, save_tokens

    folder = settings_from(config, data_dir=data_dir).data_dir
    tokens = load_tokens(folder)
    if tokens is None or (door := tokens.door) is None:
        raise UserError(f"No kiosk has run in {folder}. Start `trainer kiosk` first, or give its --data-dir.")
    now = datetime.now(UTC)
    stored, tokens = tokens, new_tokens(now, door) if renew else tokens.with_fresh_staff(now)
    if tokens != stored:
        save_tokens(folder, tokens)
    if renew:
        typer.echo("The old links no longer work. Open these on the wall and the staff's devices.", err=True)
    found = {"wall": tokens.wall, "staff": tokens.staff}
    if as_json:
        typer.echo(json.dumps({role: door.links(token) for role, token in found.items()}))
        return
    until = f"{tokens.staff_expires_at.astimezone():%a %d %b, %H:%M}"
    headings = {
        "wall": "The wall's link only watches.",
        "staff": f"The staff's link starts and stops sessions, until {until}. Then run this again.",
    }
    for role, token in found.items():
        _show(headings[role], door.join_links(token), door.own_link(token))
    if door.lan and not door.certified:
        typer.echo(CERTIFICATE_WARNING)
    if not door.lan:
        typer.echo("Other devices can connect only when the kiosk runs with --lan.")


def _show(heading: str, join_links: "list[JoinLink]", own_link: str) -> None:
    from rich.console import Console

    from trainer.app.terminal.qr_code import drawn

    typer.echo(heading)
    console = Console()
    if join_links and sys.stdout.isatty() and not console.options.ascii_only:
        console.print(drawn(join_links[0].code), soft_wrap=True, end="")
    for join_link in join_links:
        typer.echo(f"  {join_link.link}  ({join_link.network})")
    typer.echo(f"  {own_link}  (on this computer)\n")
