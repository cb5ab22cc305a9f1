"""The result of one check."""

from dataclasses import dataclass
from enum import StrEnum

from devices.status import DeviceStatus


class CheckStatus(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"  # the chosen set-up does not use it
    WARNING = "warning"  # the station runs without it
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class CheckResult:
    verdict: CheckStatus
    detail: str
    fix: str | None = None


def from_error(verdict: CheckStatus, error: Exception) -> CheckResult:
    """An error meant for the user gives its cause, and then its fix as the last sentence."""
    cause, _, fix = str(error).rpartition(". ")
    return CheckResult(verdict, cause, fix) if cause else CheckResult(verdict, fix)


def from_status(verdict: CheckStatus, status: DeviceStatus) -> CheckResult:
    return CheckResult(verdict, status.problem or status.state, status.fix)
