"""The options that a launcher must repeat to start the same station. The settings file is read afresh."""

import os
from collections.abc import Mapping
from pathlib import Path

from profiles.settings import ENV_PREFIX

PATHS = ("config", "data_dir", "broker_password_file", "broker_ca_file", "tls_cert", "tls_key")
LISTS = ("sensor", "power_scale")
VALUES = ("station", "bike", "control", "wheel_mm", "power_curve", "load_cap", "headset")
SERVERS = ("broker", "mqtt_port", "http_port", "intervals_url", "strava_url")


def kept_options(flags: Mapping[str, object]) -> list[str]:
    """Of the flags and the environment, since a desktop starts it with neither. None chooses a game."""
    options = ["--lan"] if flags.get("lan") else []
    for key in (*PATHS, *LISTS, *VALUES, *SERVERS):
        given = flags.get(key) or os.environ.get(f"{ENV_PREFIX}{key.upper()}")
        for value in given if isinstance(given, list) else filter(None, [given]):
            options.append(
                f"--{key.replace('_', '-')}={Path(str(value)).absolute() if key in PATHS else value}"
            )
    return options
