"""Every check, for the set-up that `trainer run` would have with the same settings."""

import asyncio
import os
from collections.abc import Mapping
from pathlib import Path

from trainer.app.config.settings import load_settings
from trainer.app.doctor.bike import check_bike, check_bluetooth
from trainer.app.doctor.clock import check_clock
from trainer.app.doctor.folder import check_folder
from trainer.app.doctor.headset import check_headset
from trainer.app.doctor.result import CheckResult, CheckStatus, from_error
from trainer.app.doctor.servers import check_broker, check_page
from trainer.errors import UserError


async def run_checks(flags: Mapping[str, object], config: Path | None) -> dict[str, CheckResult]:
    """A bad settings file is a finding. A bad flag or environment variable raises UserError."""
    try:
        settings = load_settings(flags, config)
        of_settings = CheckResult(CheckStatus.OK, f"They are valid, for the station {settings.station}")
    except UserError as error:
        settings = load_settings(flags, Path(os.devnull))
        fault = from_error(CheckStatus.FAILED, error)
        of_settings = CheckResult(
            fault.verdict, f"{fault.detail} (the checks below ignore the file)", fault.fix
        )
    bluetooth, headset, broker = await asyncio.gather(
        check_bluetooth(settings), check_headset(settings.headset), check_broker(settings)
    )
    return {
        "settings": of_settings,
        "data": check_folder(settings.data_dir),
        "bike": check_bike(settings),
        "bluetooth": bluetooth,
        "headset": headset,
        "broker": broker,
        "page": check_page(settings),
        "clock": check_clock(),
    }
