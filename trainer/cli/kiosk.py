"""`trainer kiosk`. Values stay text here: the settings check them, as for `trainer run`."""

import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from trainer.cli.station_options import AsJson, Config, given
from trainer.errors import UserError

if TYPE_CHECKING:
    from trainer.web.guard.invitation import Invitation

app = typer.Typer(rich_markup_mode=None)

DataDir = Annotated[str | None, typer.Option(metavar="DIR", help="Where the kiosk keeps its files.")]
_HEADINGS = {"wall": "The wall's link only watches.", "staff": "The staff's link starts and stops sessions."}


@app.callback(invoke_without_command=True)
def kiosk(
    context: typer.Context,
    broker: Annotated[
        str | None, typer.Option(metavar="URL", help="The stations' mqtt:// or mqtts:// broker.")
    ] = None,
    broker_password_file: Annotated[
        str | None, typer.Option(metavar="FILE", help="Holds the password for --broker.")
    ] = None,
    broker_ca_file: Annotated[
        str | None, typer.Option(metavar="FILE", help="The authority to trust for an mqtts:// broker.")
    ] = None,
    http_port: Annotated[
        str | None, typer.Option(metavar="N", help="The page's port, usually 8090; 0 takes any free one.")
    ] = None,
    data_dir: DataDir = None,
    lan: Annotated[
        bool | None, typer.Option("--lan", help="Let displays and staff on this network in, by their links.")
    ] = None,
    tls_cert: Annotated[
        str | None, typer.Option(metavar="FILE", help="Serve the page over HTTPS with this certificate.")
    ] = None,
    tls_key: Annotated[str | None, typer.Option(metavar="FILE", help="The certificate's key.")] = None,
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

    from trainer.config.settings import load_settings

    settings = load_settings(flags, config)

    from trainer.daemon.kiosk import run_kiosk

    run_kiosk(settings)


@app.command()
def links(
    renew: Annotated[bool, typer.Option("--renew", help="Replace both, when one has got out.")] = False,
    data_dir: DataDir = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Show the wall's link and the staff's, with QR codes. Keep the staff's private."""
    from trainer.config.settings import load_settings
    from trainer.web.kiosk.tokens import load_tokens, new_tokens, save_tokens

    folder = load_settings(given(data_dir=data_dir), config).data_dir
    tokens = load_tokens(folder)
    if tokens is None or (door := tokens.door) is None:
        raise UserError(f"No kiosk has run in {folder}. Start `trainer kiosk` first, or give its --data-dir.")
    if renew:
        save_tokens(folder, tokens := new_tokens(door))
        typer.echo("Restart the kiosk now. Until then the old links work, and these do not.", err=True)
    found = {"wall": tokens.wall, "staff": tokens.staff}
    if as_json:
        typer.echo(json.dumps({role: door.links(token) for role, token in found.items()}))
        return
    for role, token in found.items():
        _show(_HEADINGS[role], door.invitations(token), door.own_link(token))
    if not door.lan:
        typer.echo("Other devices can connect only when the kiosk runs with --lan.")


def _show(heading: str, invitations: "list[Invitation]", own_link: str) -> None:
    from rich.console import Console

    from trainer.terminal.joining import drawn

    typer.echo(heading)
    console = Console()
    if invitations and sys.stdout.isatty() and not console.options.ascii_only:
        console.print(drawn(invitations[0].code), soft_wrap=True, end="")
    for invitation in invitations:
        typer.echo(f"  {invitation.link}  ({invitation.network})")
    typer.echo(f"  {own_link}  (on this computer)\n")
