"""The OpenXR runtime, asked from a child process because its calls can hang or crash."""

import asyncio
import sys
from contextlib import suppress
from subprocess import PIPE

from devices.headset import problems
from devices.headset.process import HeadsetProcess
from devices.status import DeviceState, DeviceStatus
from profiles.settings import DeviceChoice
from trainer.doctor.finding import Finding, Verdict, from_status

LIMIT_S = 15.0
PROBE = ("-m", "trainer.doctor.headset_probe")
# `auto` takes a headset if this computer is set up for one. These say that it is not.
NOT_SET_UP = (problems.NOT_LINUX, problems.EXTRA_MISSING, problems.NO_RUNTIME)


async def check_headset(choice: DeviceChoice) -> Finding:
    if choice is not DeviceChoice.AUTO:
        return Finding(Verdict.SKIPPED, f"The headset is {choice}")
    status = await _ask_the_runtime() if sys.platform == "linux" else problems.NOT_LINUX
    if status.state is DeviceState.CONNECTED:
        return Finding(Verdict.OK, f"The OpenXR runtime sees {status.name}, and OpenGL starts")
    if status in NOT_SET_UP:
        return Finding(Verdict.WARNING, f"{status.problem}, so play is in the browser", status.fix)
    return from_status(Verdict.FAILED, status)


async def _ask_the_runtime() -> DeviceStatus:
    child = HeadsetProcess(
        await asyncio.create_subprocess_exec(
            sys.executable, "-P", *PROBE, stdin=PIPE, stdout=PIPE, stderr=PIPE, process_group=0
        )
    )
    try:
        with suppress(EOFError):
            async with asyncio.timeout(LIMIT_S):
                return (await child.receive()).status
    except TimeoutError:
        child.kill()
        return problems.FROZEN
    finally:
        await child.stop()
    return problems.crashed(child.failure or "it gave no answer")
