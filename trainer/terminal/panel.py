"""The live panel. Plain rows of `Text`: a table costs several times as much, and markup is never parsed."""

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from devices.status import DeviceState
from trainer.bus.messages import Cues, Device, DrillProgress, Ratings, Session, Telemetry
from trainer.modes.tally import tally_lines
from trainer.terminal import wording
from trainer.terminal.board import Board
from trainer.words import EFFORT_CALLS, one_line

MAX_COLUMNS = 100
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


def draw_panel(board: Board, columns: int) -> RenderableType:
    rows = _session_rows(board.session, board.pedal_to_start) if board.session else []
    if board.telemetry:
        rows += [_effort_row(board.telemetry), _load_row(board.telemetry, board.cues), _cue_row(board.cues)]
    if board.session and board.session.drill and board.session.phase != "finished":
        rows += _drill_rows(board.session.drill)
    elif board.session:
        rows += [Text(line, "bold") for line in tally_lines(board.session)]
    if board.situation:
        rows.append(Text(wording.situation_line(board.situation)))
    if board.ratings and wording.is_worth_a_table(board.ratings, board.session):
        rows += _rating_rows(board.ratings)
    rows += [Text(), *(_device_row(name, device) for name, device in board.devices.items())]
    rows += [Text(f"{name:<9}{address}") for name, address in board.addresses.items()]
    for row in rows:
        row.no_wrap, row.overflow = True, "ellipsis"
    # An echoed ^C must fit after the last row, or it wraps and leaves the top row behind.
    width = min(MAX_COLUMNS, columns - len("^C"))
    return Panel(Group(*rows), title="football-trainer", subtitle="Ctrl-C stops", width=width)


def _session_rows(session: Session, pedal_to_start: bool) -> list[Text]:
    if session.phase == "idle":
        return [Text(wording.ready(pedal_to_start), "bold")]
    phase = (session.phase.upper(), _PHASE_STYLES[session.phase])
    detail = session.pause_reason or wording.line_up(session)
    rows = [Text.assemble((wording.scoreline(session), "bold"), "  ", phase), Text(detail)]
    if session.programme:
        rows.append(Text(wording.programme_line(session.programme), "cyan"))
    if session.workout and session.phase != "finished":
        rows.append(Text(wording.workout_step(session.workout), "cyan"))
        rows.append(Text(one_line(session.workout.text or "")))
    if session.ride:
        rows.append(Text(wording.ride_figures(session.ride)))
    return rows


def _drill_rows(drill: DrillProgress) -> list[Text]:
    marks = ((wording.MARKS[won], _REP_STYLES[won]) for won in drill.results[-MAX_MARKS:])
    best = "" if drill.best is None else f"  best {drill.best}"
    verdict = Text()
    if drill.verdict and drill.stage != "live":
        verdict.append(wording.verdict_line(drill.verdict), _REP_STYLES[drill.verdict.success])
    if wording.offers_replay(drill):
        verdict.append(f"  {wording.REPLAY_HINT}", "dim")
    stage = f"{wording.drill_stage(drill):<16}", "bold"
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


def _load_row(telemetry: Telemetry, cues: Cues) -> Text:
    call = f" {EFFORT_CALLS[cues.effort]}! " if cues.effort else ""
    return Text.assemble(wording.load(telemetry), "   ", (call, "bold reverse magenta"))


def _cue_row(cues: Cues) -> Text:
    side = cues.check or cues.arrow
    if side is None:
        return Text()
    words, style = (f"CHECK {side.upper()}!", "bold red") if cues.check else (f"look {side}", "yellow")
    return Text(f"<< {words}", style) if side == "left" else Text(f"{words} >>", style, justify="right")


def _rating_rows(ratings: Ratings) -> list[Text]:
    heading, *lines = wording.ratings_table(ratings)
    rows = [Text(wording.ratings_heading(ratings), "bold"), Text(heading, "dim")]
    return rows + [
        Text(line, _score_style(habit.score)) for line, habit in zip(lines, ratings.habits, strict=True)
    ]


def _score_style(score: int | None) -> str:
    if score is None:
        return "dim"
    return "green" if score >= GOOD_SCORE else "yellow" if score >= FAIR_SCORE else "red"


def _device_row(name: str, device: Device) -> Text:
    state = (f"{device.state:<11}", _DEVICE_STYLES[device.state])
    return Text.assemble(f"{name.capitalize():<9}", state, one_line(device.problem or device.name or ""))
