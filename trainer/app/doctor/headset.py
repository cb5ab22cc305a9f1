"""The OpenXR runtime, asked from a child process because its calls can hang or crash."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from devices.headset import problems
from devices.headset.openxr import obstacle
from devices.headset.process import headset_process
from devices.status import DeviceState, DeviceStatus
from profiles.settings import DeviceChoice
from trainer.app.doctor.result import CheckResult, CheckStatus, from_status

LIMIT_S = 15.0
PROBE = ("-m", "trainer.app.doctor.headset_probe")
WITHOUT_ONE = "--headset none"


async def check_headset(choice: DeviceChoice) -> CheckResult:
    if choice is not DeviceChoice.AUTO:
        return CheckResult(CheckStatus.SKIPPED, f"The headset is {choice}")
    status = obstacle() or await _ask_the_runtime()
    if status.state is DeviceState.CONNECTED:
        return CheckResult(CheckStatus.OK, f"The OpenXR runtime sees {status.name}, and OpenGL starts")
    if status in problems.NOT_SET_UP:
        return CheckResult(CheckStatus.WARNING, f"{status.problem}, so play is in the browser", status.fix)
    if status.fix and WITHOUT_ONE not in status.fix:
        status = replace(status, fix=f"{status.fix}. To ride without a headset, give {WITHOUT_ONE}")
    return from_status(CheckStatus.FAILED, status)


async def _ask_the_runtime() -> DeviceStatus:
    async with headset_process(*PROBE) as child:
        try:
            with suppress(EOFError):
                async with asyncio.timeout(LIMIT_S):
                    return (await child.receive()).status
        except TimeoutError:
            child.kill()
            return problems.FROZEN
    return problems.crashed(child.failure or "it gave no answer")
