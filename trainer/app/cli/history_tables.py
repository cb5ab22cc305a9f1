"""Riders and sessions, laid out for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from profiles.riders import RiderProfile
from trainer.app.terminal.columns import in_columns
from trainer.bus.messages import Reading, Report
from trainer.coach.wording import practice_line, ratings_lines, with_interval
from trainer.history.database.bests import Best
from trainer.history.database.sessions import SHORT_ID_LETTERS, StoredSession
from trainer.history.database.summary import Summary
from trainer.modes.result_text import result_in_brief, result_lines
from trainer.text import clock, one_line

_RIDE_HEADING = ("time", "avg W", "NP W", "kJ", "stress")


def riders_table(riders: Sequence[RiderProfile]) -> str:
    rows = (
        (
            *(each.name, each.ftp_w if each.ftp_given else "not given", each.weight_kg),
            *(each.foot, each.position, each.load_cap_w),
        )
        for each in riders
    )
    return _table(("rider", "FTP W", "kg", "foot", "position", "load cap W"), rows)


def sessions_table(sessions: Sequence[StoredSession]) -> str:
    rows = (
        (
            *(each.short_id, f"{each.started_at:%Y-%m-%d %H:%M}", each.rider, each.title[:30]),
            None if each.drill else f"{each.score.home}-{each.score.away}",
            *_reading_cells(each),
            *_ride_cells(each.summary),
            ", ".join(filter(None, (result_in_brief(each), _remark(each)))),
        )
        for each in sessions
    )
    return _table(("id", "started", "rider", "title", "score", "picture", "choice", *_RIDE_HEADING, ""), rows)


def _reading_cells(session: StoredSession) -> list[str | None]:
    reading = session.ratings.reading if session.ratings else Reading()
    return [
        None if each.score is None else with_interval(each.score, each.low, each.high)
        for each in (reading.picture, reading.choice)
    ]


def _remark(session: StoredSession) -> str:
    if session.state != "finished":
        return session.state
    return "false start" if session.false_start else ""


def bests_table(bests: Sequence[Best]) -> str:
    rows = (
        (
            *(each.rider, each.title, each.level, each.legs, f"{each.won}/{each.reps}", each.runs),
            *(f"{each.set_at:%Y-%m-%d}", each.session[:SHORT_ID_LETTERS]),
        )
        for each in bests
    )
    return _table(("rider", "drill", "level", "legs", "best", "runs", "set", "id"), rows)


def session_report(session: StoredSession, laps: Sequence[Summary], report: Report | None) -> str:
    ride = session.summary
    settings = (f"{name} {_cell(value)}" for name, value in session.settings.items() if value is not None)
    facts = {
        "Session": f"{session.id}, {session.state}",
        "Title": session.title,
        "Rider": _known(("{}", session.rider), ("FTP {:g} W", session.ftp_w), ("{:g} kg", session.weight_kg)),
        "Started": f"{session.started_at:%Y-%m-%d %H:%M:%S %z} at station {session.station}",
        "Settings": ", ".join(settings),
        "Score": f"Home {session.score.home} - {session.score.away} Away",
        "Time": f"{clock(ride.ride_s)} riding, {clock(ride.elapsed_s - ride.ride_s)} paused",
        "Power": _known(
            ("average {} W", ride.average_power_w),
            ("normalised {} W", ride.normalised_power_w),
            ("highest {} W", ride.max_power_w),
        ),
        "Effort": _known(
            ("{:.0f} kJ", ride.work_kj),
            ("intensity {:.2f}", ride.intensity),
            ("stress {:.0f}", ride.stress),
            ("lowest W' {} kJ", ride.lowest_w_prime_balance_kj),
        ),
        "Zones": _known(
            *((f"Z{zone} {{}}", clock(s) if s else None) for zone, s in enumerate(ride.zones_s, 1))
        ),
        "Cadence": _known(
            ("average {} rpm", ride.average_cadence_rpm), ("highest {} rpm", ride.max_cadence_rpm)
        ),
        "Heart": _known(
            ("average {} bpm", ride.average_heart_rate_bpm), ("highest {} bpm", ride.max_heart_rate_bpm)
        ),
    }
    if drill := session.drill:
        facts["Score"] = " ".join("won" if won else "lost" for won in drill.results) or "no reps"
    lines = [f"{label:<10}{one_line(text)}" for label, text in facts.items()]
    if len(laps) > 1:
        rows = (
            (number, *_ride_cells(lap), lap.average_cadence_rpm, lap.average_heart_rate_bpm)
            for number, lap in enumerate(laps, 1)
        )
        lines += ["", _table(("lap", *_RIDE_HEADING, "rpm", "bpm"), rows)]
    if tally := result_lines(session):
        lines += ["", *tally]
    if session.ratings:
        lines += ["", *ratings_lines(session.ratings)]
    if report:
        lines += ["", *(f"{label:<10}{one_line(text)}" for label, text in _advice(report) if text)]
    return "\n".join(lines)


def _advice(report: Report) -> Iterator[tuple[str, str]]:
    yield "Reading", report.reading_tip
    for moment in report.moments:
        yield "Moment", f"{clock(moment.clock_s)} {moment.title.rstrip('.')}. {moment.lesson}"
    yield "Work on", report.focus.replace("_", " ").capitalize() if report.focus else "not chosen"
    yield "Tip", report.tip
    yield "Drill", practice_line(report)


def _known(*figures: tuple[str, object]) -> str:
    return ", ".join(form.format(value) for form, value in figures if value is not None) or "not measured"


def _ride_cells(ride: Summary) -> tuple[object, ...]:
    whole = (None if figure is None else round(figure) for figure in (ride.work_kj, ride.stress))
    return (clock(ride.ride_s), ride.average_power_w, ride.normalised_power_w, *whole)


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return in_columns([heading, *([_cell(value) for value in row] for row in rows)])


def _cell(value: object) -> str:
    if value is None:
        return "--"
    return f"{value:g}" if isinstance(value, float) else one_line(str(value))
