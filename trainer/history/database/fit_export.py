"""A session or a programme as a FIT activity: an indoor ride with its laps and pauses."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

from trainer.errors import UserError
from trainer.history.database.ride import Sample
from trainer.history.database.sessions import StoredSession
from trainer.history.database.summary import Summary, split_laps, summarise

# Importing fit_tool calls logging.basicConfig, which does nothing while there is a handler.
logging.root.addHandler(_placeholder := logging.NullHandler())
try:
    from fit_tool.data_message import DataMessage  # type: ignore[import-untyped]
    from fit_tool.exceptions import FitEncodingError  # type: ignore[import-untyped]
    from fit_tool.fit_file_builder import FitFileBuilder  # type: ignore[import-untyped]
    from fit_tool.profile import profile_type as fit  # type: ignore[import-untyped]
    from fit_tool.profile.messages import (  # type: ignore[import-untyped]
        activity_message,
        common_fields,
        event_message,
        file_id_message,
        lap_message,
        record_message,
        session_message,
    )
finally:
    logging.root.removeHandler(_placeholder)

FIT_EPOCH_UNIX_S = 631065600
EARLIEST_UNIX_S = FIT_EPOCH_UNIX_S + 0x10000000  # below this, FIT reads a time as seconds since power-on
INDOOR_CYCLING = {"sport": fit.Sport.CYCLING, "sub_sport": fit.SubSport.INDOOR_CYCLING}


Ridden = tuple[StoredSession, Sequence[Sample]]


def ride_as_fit(parts: Sequence[Ridden]) -> bytes:
    """Of one session, or of a programme's in order. The same samples always give the same bytes."""
    ridden = [(session, samples) for session, samples in parts if samples]
    if not ridden:
        raise UserError(
            f"Session {parts[0][0].short_id} ended within its first second, so it has no ride to export."
        )
    if (first := ridden[0][0]).started_at.timestamp() < EARLIEST_UNIX_S:
        raise UserError(
            f"Session {first.short_id} is dated {first.started_at.year}, which FIT cannot hold: "
            "the station's clock was not set. Export it as CSV."
        )
    builder = FitFileBuilder()
    builder.add_all(list(_Activity(ridden).messages()))
    return bytes(builder.build_bytes())


def _end_to_end(parts: Sequence[Ridden]) -> list[Sample]:
    """On the first part's clock, with a lap for each. A clock that was set back cannot make two overlap."""
    ride: list[Sample] = []
    for lap, (session, samples) in enumerate(parts):
        began_s = int((session.started_at - parts[0][0].started_at).total_seconds())
        began_s = max(began_s, ride[-1].second + 1 - samples[0].second) if ride else 0
        ride += (sample._replace(second=began_s + sample.second, lap=lap) for sample in samples)
    return ride


class _Activity:
    def __init__(self, parts: Sequence[Ridden]) -> None:
        self._session, samples = parts[0]
        self._ride = samples if len(parts) == 1 else _end_to_end(parts)
        self._started_s = int(self._session.started_at.timestamp())
        stresses = [summarise(samples, session.ftp_w).stress for session, samples in parts]
        self._stress = (
            sum(filter(None, stresses)) or None
        )  # the parts' sum, as the history and a plan count it

    def messages(self) -> Iterator[Any]:
        yield _message(
            file_id_message.FileIdMessage,
            type=fit.FileType.ACTIVITY,
            manufacturer=fit.Manufacturer.DEVELOPMENT.value,
            product=0,
            serial_number=1,
            product_name="football-trainer",
            time_created=self._ms(0),
        )
        laps = split_laps(self._ride)
        ridden = {sample.second for sample in self._ride}
        for index, lap in enumerate(laps):
            for sample in lap:
                if sample.second - 1 not in ridden:
                    yield self._timer(fit.EventType.START, sample.second)
                yield self._record(sample)
                if sample.second + 1 not in ridden:
                    yield self._timer(fit.EventType.STOP_ALL, sample.second + 1)
            following = laps[index + 1][0].second if index + 1 < len(laps) else None
            yield self._lap(index, lap, following)
        yield from self._closing(len(laps))

    def _ms(self, second: int) -> int:
        return (self._started_s + second) * 1000

    def _timer(self, kind: Any, second: int) -> Any:
        return _message(
            event_message.EventMessage, timestamp=self._ms(second), event=fit.Event.TIMER, event_type=kind
        )

    def _record(self, sample: Sample) -> Any:
        """From its four fields alone: a `RecordMessage` builds every field that a record can have."""
        values = {
            common_fields.TimestampField: self._ms(sample.second),
            record_message.RecordPowerField: sample.power_w,
            record_message.RecordCadenceField: None
            if sample.cadence_rpm is None
            else round(sample.cadence_rpm),
            record_message.RecordHeartRateField: sample.heart_rate_bpm,
        }
        fields = [field for kind, value in values.items() if _fill(field := kind(growable=True), value)]
        return DataMessage(global_id=record_message.RecordMessage.ID, name="record", fields=fields)

    def _lap(self, index: int, lap: Sequence[Sample], following: int | None) -> Any:
        """A pause between two laps belongs to the first, so that the laps add up to the session."""
        return _message(
            lap_message.LapMessage,
            message_index=index,
            event=fit.Event.LAP,
            lap_trigger=fit.LapTrigger.SESSION_END if following is None else fit.LapTrigger.TIME,
            **self._totals(
                lap[0].second, following or lap[-1].second + 1, summarise(lap, self._session.ftp_w)
            ),
        )

    def _closing(self, laps: int) -> Iterator[Any]:
        session, end = self._session, self._ride[-1].second + 1
        summary = summarise(self._ride, session.ftp_w)  # of these very samples: the ride may still be going
        yield _message(
            session_message.SessionMessage,
            message_index=0,
            event=fit.Event.SESSION,
            trigger=fit.SessionTrigger.ACTIVITY_END,
            first_lap_index=0,
            num_laps=laps,
            threshold_power=round(session.ftp_w),
            intensity_factor=summary.intensity,
            training_stress_score=self._stress,
            **self._totals(self._ride[0].second, end, summary),
        )
        ended_locally_s = self._started_s + end + session.utc_offset_s
        yield _message(
            activity_message.ActivityMessage,
            timestamp=self._ms(end),
            local_timestamp=ended_locally_s - FIT_EPOCH_UNIX_S,  # fit-tool converts every time but this one
            total_timer_time=summary.ride_s,
            num_sessions=1,
            type=fit.Activity.MANUAL,
            event=fit.Event.ACTIVITY,
            event_type=fit.EventType.STOP,
        )

    def _totals(self, start: int, end: int, summary: Summary) -> dict[str, Any]:
        return INDOOR_CYCLING | {
            "event_type": fit.EventType.STOP,
            "timestamp": self._ms(end),
            "start_time": self._ms(start),
            "total_elapsed_time": end - start,
            "total_timer_time": summary.ride_s,
            "total_work": None if summary.work_kj is None else round(summary.work_kj * 1000),
            "avg_power": summary.average_power_w,
            "max_power": summary.max_power_w,
            "normalized_power": summary.normalised_power_w,
            "avg_cadence": summary.average_cadence_rpm,
            "max_cadence": summary.max_cadence_rpm,
            "avg_heart_rate": summary.average_heart_rate_bpm,
            "max_heart_rate": summary.max_heart_rate_bpm,
        }


def _message(kind: Any, **values: Any) -> Any:
    message = kind()
    for name, value in values.items():
        _fill(message.get_field_by_name(name), value)
    return message


def _fill(field: Any, value: Any) -> bool:
    """What is unknown, or more than the field can hold, is left out."""
    if value is None:
        return False
    try:
        field.set_value(0, value)
    except FitEncodingError:
        return False
    return True
