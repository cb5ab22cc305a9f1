"""`trainer doctor`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from trainer.app.cli.station_options import AsJson, Config, DataDir, Station, Text, Texts, given, option
from trainer.text import one_line

FAILED_EXIT_CODE = 1


def doctor(
    simulate: Annotated[bool | None, typer.Option("--simulate", help="With simulated devices.")] = None,
    bike: Annotated[Text, option("WHICH", "The bike, as for `trainer run`.")] = None,
    sensor: Annotated[Texts, option("WHICH", "A further sensor.")] = None,
    headset: Annotated[Text, option("WHICH", "auto, sim or none.")] = None,
    broker: Annotated[Text, option("URL", "An mqtt:// or mqtts:// broker.")] = None,
    mqtt_port: Annotated[Text, option("N", "The built-in broker's port.")] = None,
    http_port: Annotated[Text, option("N", "The page's port.")] = None,
    station: Station = None,
    data_dir: DataDir = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Check what a station needs, and say how to fix what is wrong.

    It reads the same settings file and environment as `trainer run`, and exits 1 if something that those
    settings need has failed.
    """
    flags = given(**{name: value for name, value in locals().items() if name not in ("config", "as_json")})

    from trainer.app.doctor.checks import run_checks
    from trainer.app.doctor.result import CheckStatus
    from trainer.bus.loop import run_with_mqtt

    results = run_with_mqtt(run_checks(flags, config))
    failed = [check for check, result in results.items() if result.verdict is CheckStatus.FAILED]
    if as_json:
        checks = [{"check": check, **asdict(result)} for check, result in results.items()]
        print(json.dumps({"ok": not failed, "checks": checks}))
    else:
        for check, result in results.items():
            verdict = result.verdict.upper() if check in failed else result.verdict
            print(f"{verdict:<8} {check:<10} {one_line(result.detail).rstrip('.')}.")
            if result.fix:
                print(f"{'':<19} Fix: {one_line(result.fix).rstrip('.')}.")
        print(f"\nNot ready: fix {', '.join(failed)}." if failed else "\nReady for `trainer run`.")
    raise typer.Exit(FAILED_EXIT_CODE if failed else 0)
