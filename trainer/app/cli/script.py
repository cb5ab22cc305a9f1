"""`trainer script`."""

import inspect
from typing import Any

import typer

from trainer.app.cli.run import run
from trainer.app.cli.station_options import settings_from
from trainer.app.fast_imports import fast_imports

# These options of `run` mean nothing with no real devices, no bot and no network.
_LEFT_OUT = {
    *("simulate", "duration", "bot_skill", "headset", "bike", "sensor", "power_scale", "wheel_mm"),
    *("power_curve", "broker", "broker_password_file", "broker_ca_file", "mqtt_port", "http_port"),
    *("lan", "webxr", "open", "tls_cert", "tls_key", "intervals_url", "strava_url"),
}


def script(**options: Any) -> None:
    """Play a session from JSON lines, on a virtual clock, with simulated devices and no bot.

    Each line of standard input may give ticks (default 1), input, power_w, cadence_rpm, heart_rate_bpm,
    bike_connected and command. Each is answered by a line with what the station published meanwhile.
    """
    with fast_imports():
        settings = settings_from(**options)

        from trainer.app.script.main import run_script

    raise typer.Exit(run_script(settings))


_OPTIONS = [option for name, option in inspect.signature(run).parameters.items() if name not in _LEFT_OUT]
script.__signature__ = inspect.Signature(_OPTIONS)  # type: ignore[attr-defined]
script.__annotations__ = {option.name: option.annotation for option in _OPTIONS}
