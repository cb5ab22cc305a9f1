"""The result of one check."""

from dataclasses import dataclass
from enum import StrEnum

from devices.status import DeviceStatus


class Verdict(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"  # the chosen set-up does not use it
    WARNING = "warning"  # the station runs without it
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    detail: str
    fix: str | None = None


def from_error(verdict: Verdict, error: Exception) -> Finding:
    """An error meant for the user gives its cause, and then its fix as the last sentence."""
    cause, _, fix = str(error).rpartition(". ")
    return Finding(verdict, cause, fix) if cause else Finding(verdict, fix)


def from_status(verdict: Verdict, status: DeviceStatus) -> Finding:
    return Finding(verdict, status.problem or status.state, status.fix)
