"""The broker that the station would join, and the ports that it would serve on."""

import asyncio
from contextlib import suppress

from devices.status import DeviceState
from profiles.settings import Settings
from trainer.app.daemon.ports import ANY_FREE_PORT, HTTP_PORT, MQTT_PORT, UsualPort
from trainer.app.doctor.result import CheckResult, CheckStatus, from_status
from trainer.bus.broker import embedded_broker
from trainer.bus.client import Bus
from trainer.bus.listen import listen_on_loopback
from trainer.bus.login import broker_login
from trainer.bus.mqtt_client import ANSWER_LIMIT_S
from trainer.errors import UserError

LIMIT_S = ANSWER_LIMIT_S + 3
EMBEDDED_LIMIT_S = 30  # a virus scanner reads all that a new program loads
LOOK_EVERY_S = 0.02
NO_EMBEDDED = CheckResult(
    CheckStatus.FAILED,
    "The built-in broker did not start",
    "Let Python listen on 127.0.0.1 in your security software, or give --broker",
)


async def check_broker(settings: Settings) -> CheckResult:
    """Logs in as a listener, so a station that is running there notices nothing."""
    if settings.broker is None:
        port = _check_port(settings.mqtt_port, MQTT_PORT)
        return port if port.verdict is CheckStatus.FAILED or await _embedded_answers() else NO_EMBEDDED
    try:
        address = broker_login(
            settings.broker, settings.station, settings.broker_password_file, settings.broker_ca_file
        )
    except UserError as error:
        cause, _, fix = str(error).partition(". ")
        return CheckResult(CheckStatus.FAILED, cause, fix)
    async with Bus(address, settings.station, is_station=False) as bus:
        for _ in range(round(LIMIT_S / LOOK_EVERY_S)):
            if bus.status.state is DeviceState.CONNECTED:
                return CheckResult(CheckStatus.OK, f"The broker at {address} took the connection")
            if bus.status.state is DeviceState.DOWN:
                return from_status(CheckStatus.FAILED, bus.status)
            await asyncio.sleep(LOOK_EVERY_S)
    return CheckResult(
        CheckStatus.FAILED, f"{address} gave no answer in {LIMIT_S:.0f} s", "Check --broker, and the network"
    )


async def _embedded_answers() -> bool:
    with suppress(TimeoutError, UserError):
        async with (
            embedded_broker(ANY_FREE_PORT) as address,
            Bus(address, "doctor", is_station=False) as bus,
            asyncio.timeout(EMBEDDED_LIMIT_S),
        ):
            await bus.wait_connected()
            return True
    return False


def check_page(settings: Settings) -> CheckResult:
    if settings.broker is None and settings.http_port and settings.http_port == settings.mqtt_port:
        return CheckResult(
            CheckStatus.FAILED,
            f"Port {settings.http_port} is given to the broker as well",
            f"Choose another with {HTTP_PORT.option}",
        )
    return _check_port(settings.http_port, HTTP_PORT)


def _check_port(named: int | None, usual: UsualPort) -> CheckResult:
    port = usual.number if named is None else named
    try:
        listen_on_loopback(port, usual.option).close()
    except UserError as error:
        cause, _, fix = str(error).partition(": ")
        if named is None:
            return CheckResult(CheckStatus.WARNING, f"{cause}, so {usual.server} will take a free one", fix)
        return CheckResult(CheckStatus.FAILED, cause, fix)
    if port == ANY_FREE_PORT:
        return CheckResult(CheckStatus.OK, f"Any free port will do for {usual.server}")
    return CheckResult(CheckStatus.OK, f"Port {port} is free for {usual.server}")
