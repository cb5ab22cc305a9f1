"""The clock that times the tick. On Windows it is fine enough only from Python 3.13."""

import time

from trainer.app.doctor.result import CheckResult, CheckStatus

COARSEST_S = 0.002


def check_clock() -> CheckResult:
    step_s = time.get_clock_info("monotonic").resolution
    if step_s <= COARSEST_S:
        return CheckResult(CheckStatus.OK, "The clock is fine enough for smooth play")
    return CheckResult(
        CheckStatus.WARNING,
        f"This Python's clock moves in steps of {step_s * 1000:.0f} ms, so play will be uneven",
        "Install the trainer again, giving uv --python 3.14",
    )
