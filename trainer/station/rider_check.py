"""Asks again and again about the rider who is here, who may be changed at another bike or by the staff."""

import math
from concurrent.futures import Executor

from trainer.background import Job
from trainer.errors import UserError
from trainer.history.records.client import RecordsClient, is_same_rider
from trainer.history.records.requests import LockedError, RiderResponse

CHECK_EVERY_S = 2


class MustLeaveError(Exception):
    """The rider has been deleted, or has a PIN that was not given here."""


class RiderCheck:
    def __init__(self, records: RecordsClient, background: Executor) -> None:
        self._records = records
        self._request = Job[RiderResponse](background)
        self._asked_about: RiderResponse | None = None
        self._asked_s = -math.inf
        self._cut_offs_when_asked = records.cut_offs
        self._cut_offs_when_answered: int | None = records.cut_offs  # None: the answer told nothing

    @property
    def is_in_doubt(self) -> bool:
        """They may be private: the station was cut off since it last read them, or their record is lost."""
        records = self._records
        return records.present is not None and records.cut_offs != self._cut_offs_when_answered

    def take_change(self, now_s: float) -> RiderResponse | None:
        """The rider as they are now, if that differs."""
        records, present = self._records, self._records.present
        if present is None:
            self._cut_offs_when_answered = records.cut_offs
        elif not self._request.is_pending and now_s - self._asked_s >= CHECK_EVERY_S:
            self._asked_about, self._asked_s = present, now_s
            self._cut_offs_when_asked = records.cut_offs
            self._request.start(records.read_again, present, with_history=False)
        if not self._request.is_done:
            return None
        if present is None or present is not self._asked_about or records.changes_under_way:
            self._request.forget()  # it may be older than what is known here
            return None
        try:
            found = self._request.take()
        except LockedError:
            raise MustLeaveError from None
        except UserError:  # the status tells of a kiosk that is away, or a failing disk
            return None
        assert found is not None
        if found.is_deleted:
            raise MustLeaveError
        self._cut_offs_when_answered = None if found.is_pin_lost else self._cut_offs_when_asked
        return _changed(present, found) if is_same_rider(present, found) else None


def _changed(present: RiderResponse, found: RiderResponse) -> RiderResponse | None:
    assert present.member is not None
    assert found.member is not None
    fresh = {field: getattr(found.member, field) for field in ("profile", "locked", "private")}
    member = present.member.model_copy(update=fresh)
    return None if member == present.member else RiderResponse(member=member, ticket=found.ticket)
