"""The live panel. Plain rows of `Text`: a table costs several times as much, and markup is never parsed."""

import textwrap
from collections.abc import Iterator
from enum import IntEnum, auto

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from devices.status import DeviceState
from trainer.app.terminal import wording
from trainer.app.terminal.state import TerminalState
from trainer.bus.messages import Cues, Device, DrillProgress, Ratings, SessionMessage, Telemetry
from trainer.coach.wording import ratings_heading, ratings_table, reading_lines
from trainer.modes.result_text import MARKS, REPLAY_HINT, drill_stage, result_lines, verdict_line
from trainer.text import EFFORT_CALLS, one_line

MAX_COLUMNS = 100
BORDER_COLUMNS, BORDER_ROWS = 4, 2
NEWS_ROWS = 2  # a panel as tall as the terminal cannot be wiped
SUMMARY_ROWS = 19  # of the lines that end a session, which hold its ratings too
TANK_CELLS = 20
MAX_MARKS = 30
LOW_TANK = 0.25
GOOD_SCORE = 75
FAIR_SCORE = 40

_PHASE_STYLES = {"idle": "dim", "playing": "green", "paused": "yellow", "finished": "cyan"}
_REP_STYLES = {True: "green", False: "red"}
_DEVICE_STYLES = {
    DeviceState.OFF: "dim",
    DeviceState.SEARCHING: "yellow",
    DeviceState.CONNECTED: "green",
    DeviceState.DOWN: "red",
}


class _Need(IntEnum):
    """A short terminal loses its rows in this order."""

    PLUMBING = auto()
    UNMEASURED = auto()
    HABITS = auto()
    READING = auto()
    RIDING = auto()


_Row = tuple[_Need, Text]


def draw_panel(state: TerminalState, columns: int, lines: int) -> RenderableType:
    # An echoed ^C must fit after the last row, or it wraps and leaves the top row behind.
    width = min(MAX_COLUMNS, columns - len("^C"))
    rows = [(_Need.RIDING, row) for row in _riding_rows(state)]
    if ratings := state.ratings_to_show:
        rows += _rating_rows(ratings)
    rows += _station_rows(state, width - BORDER_COLUMNS)
    room = lines - BORDER_ROWS - NEWS_ROWS
    is_finished = state.session is not None and state.session.phase == "finished"
    shown = _fitted(rows, room - SUMMARY_ROWS if is_finished else room)[: max(room, 1)]
    for row in shown:
        row.no_wrap, row.overflow = True, "ellipsis"
    return Panel(Group(*shown), title="football-trainer", subtitle="Ctrl-C stops", width=width)


def _fitted(rows: list[_Row], room: int) -> list[Text]:
    for least in _Need:
        kept = [row for need, row in rows if need >= least]
        if len(kept) <= room:
            break
    return kept


def _riding_rows(state: TerminalState) -> list[Text]:
    session, telemetry = state.session, state.telemetry
    rows = _session_rows(session, state.pedal_to_start) if session else []
    if telemetry:
        rows += [_effort_row(telemetry), _load_row(telemetry, state.cues, session), _cue_row(state.cues)]
    if session and session.drill and session.phase != "finished":
        rows += _drill_rows(session.drill)
    elif session:
        rows += [Text(line, "bold") for line in result_lines(session)]
    if state.situation:
        rows.append(Text(wording.situation_line(state.situation)))
    return rows


def _session_rows(session: SessionMessage, pedal_to_start: bool) -> list[Text]:
    if session.phase == "idle":
        return [Text(wording.ready(pedal_to_start), "bold")]
    phase = (session.phase.upper(), _PHASE_STYLES[session.phase])
    detail = session.pause_reason or wording.line_up(session)
    rows = [Text.assemble((wording.scoreline(session), "bold"), "  ", phase), Text(detail)]
    if session.did_you_mean and (chosen := session.settings) and chosen.rider:
        rows.append(Text(wording.new_rider(chosen.rider, chosen.load_cap, session.did_you_mean), "yellow"))
    if session.programme:
        rows.append(Text(wording.programme_line(session.programme), "cyan"))
    if session.workout and session.phase != "finished":
        rows.append(Text(wording.workout_step(session.workout), "cyan"))
        rows.append(Text(one_line(session.workout.text or "")))
    if session.ride:
        rows.append(Text(wording.ride_figures(session.ride)))
    return rows


def _drill_rows(drill: DrillProgress) -> list[Text]:
    marks = ((MARKS[won], _REP_STYLES[won]) for won in drill.results[-MAX_MARKS:])
    best = "" if drill.best is None else f"  best {drill.best}"
    verdict = Text()
    if drill.verdict and drill.stage != "live":
        verdict.append(verdict_line(drill.verdict), _REP_STYLES[drill.verdict.success])
    if drill.can_replay:
        verdict.append(f"  {REPLAY_HINT}", "dim")
    stage = f"{drill_stage(drill):<16}", "bold"
    return [Text(drill.brief), Text.assemble(stage, *marks, f"  {drill.difficulty}{best}"), verdict]


def _effort_row(telemetry: Telemetry) -> Text:
    full = round(telemetry.tank * TANK_CELLS)
    return Text.assemble(
        (wording.pedalling(telemetry), "bold"),
        "   tank ",
        ("█" * full, "red" if telemetry.tank < LOW_TANK else "green"),
        ("░" * (TANK_CELLS - full), "dim"),
        f" {telemetry.tank:.0%}",
    )


def _load_row(telemetry: Telemetry, cues: Cues, session: SessionMessage | None) -> Text:
    row = Text(f"{wording.load(telemetry)}   ")
    if cues.effort:
        row.append(f" {EFFORT_CALLS[cues.effort].upper()} ", "bold reverse magenta")
    elif session and session.settings:
        row.append(wording.limits(session.settings), "dim")
    return row


def _cue_row(cues: Cues) -> Text:
    side = cues.check or cues.arrow
    if side is None:
        return Text()
    words, style = (f"CHECK {side.upper()}!", "bold red") if cues.check else (f"look {side}", "yellow")
    return Text(f"<< {words}", style) if side == "left" else Text(f"{words} >>", style, justify="right")


def _rating_rows(ratings: Ratings) -> Iterator[_Row]:
    heading, *lines = ratings_table(ratings)
    measures = (ratings.reading.picture, ratings.reading.choice)
    reading_needs = [_Need.READING if measure.samples else _Need.UNMEASURED for measure in measures]
    needs = [_Need.UNMEASURED if habit.value is None else _Need.HABITS for habit in ratings.habits]
    yield max(reading_needs + needs), Text(ratings_heading(ratings), "bold")
    for need, line, measure in zip(reading_needs, reading_lines(ratings), measures, strict=True):
        yield need, Text(line, f"bold {_score_style(measure.score)}")
    if needs:
        yield max(needs), Text(heading, "dim")
    for need, line, habit in zip(needs, lines, ratings.habits, strict=True):
        yield need, Text(line, _score_style(habit.score))


def _score_style(score: int | None) -> str:
    if score is None:
        return "dim"
    return "green" if score >= GOOD_SCORE else "yellow" if score >= FAIR_SCORE else "red"


def _station_rows(state: TerminalState, columns: int) -> Iterator[_Row]:
    yield _Need.PLUMBING, Text()
    for name, device in state.devices.items():
        is_ridden = name in ("bike", "headset") and device.state is not DeviceState.OFF
        need = _Need.RIDING if is_ridden or device.problem else _Need.PLUMBING
        yield from ((need, row) for row in _device_rows(name, device, columns))
    for name, address in state.addresses.items():
        yield _Need.RIDING if name == "Page" else _Need.PLUMBING, Text(f"{name:<9}{address}")


def _device_rows(name: str, device: Device, columns: int) -> list[Text]:
    """With the whole of its problem and the fix, since the line that told them has scrolled away."""
    label = Text.assemble(f"{name.capitalize():<9}", (f"{device.state:<11}", _DEVICE_STYLES[device.state]))
    words = one_line(wording.problem_and_fix(device) if device.problem else device.name or "")
    first, *rest = textwrap.wrap(words, max(columns - len(label), 1), break_on_hyphens=False) or [""]
    return [label + first, *(Text(" " * len(label) + line) for line in rest)]
