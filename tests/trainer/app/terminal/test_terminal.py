import io
import logging
import threading

import pytest
from rich.console import Console

from devices.status import DeviceState, DeviceStatus
from tests.rigs.history import ratings_of
from tests.rigs.waiting import until
from trainer.app.terminal.event_log import EventLog
from trainer.app.terminal.panel import draw_panel
from trainer.app.terminal.screen import Screen
from trainer.app.terminal.state import TerminalState
from trainer.app.terminal.wording import line_up
from trainer.bus import messages
from trainer.bus.messages import Cues, Habit, Ratings, Score, SessionChoices, SessionMessage, Telemetry

RATINGS = Ratings(
    session="s",
    final=True,
    look_source="glance_buttons",
    habits=[
        Habit(
            id="scan_rate", value=0.33, unit="per_s", reference=0.44, basis="published", score=75, samples=4
        ),
        Habit(id="back_foot", value=None, unit="share", reference=0.6, basis="target", score=None, samples=2),
    ],
)

RIDE = messages.Ride(
    time_s=600,
    work_kj=120,
    average_power_w=200,
    normalised_power_w=215,
    intensity=0.86,
    stress=12.3,
    w_prime_balance_kj=14.2,
    w_prime_kj=20,
    zones_s=[60, 540],
)


def session(phase, rider="Sam", **fields):
    return SessionMessage(
        id="s", phase=phase, mode="match", settings=SessionChoices(rider=rider, seed=9), **fields
    )


def event_log():
    said = []
    return EventLog(TerminalState(), said.append, said.append), said


def test_a_problem_is_told_once_until_it_has_been_cured():
    commentator, said = event_log()
    down = DeviceStatus(DeviceState.DOWN, "b", "It is off", "Turn it on.")
    searching, up = DeviceStatus(DeviceState.SEARCHING), DeviceStatus(DeviceState.CONNECTED, "b")
    for status in (searching, down, searching, down, up, up, down):
        commentator.broker(status)
    trouble = "Broker: It is off. Turn it on."
    assert said == [trouble, "Broker: connected to b", trouble]


def test_a_session_is_told_by_its_changes_and_ends_with_the_ratings():
    commentator, said = event_log()
    goal = {"score": Score(away=1), "clock_s": 65}
    for message in (
        session("playing"),
        session("playing", clock_s=1),
        session("playing", **goal),
        session("paused", pause_reason="Why.", **goal),
        RATINGS,
        session("finished", **goal),
        session("finished", **goal),
    ):
        commentator.on_message(message)
    assert "seed 9" in said[0]
    assert said[1:4] == [f"01:05  Home 0 - 1 Away  {news}" for news in ("Goal!", "Paused. Why.", "Finished.")]
    assert "glance buttons" in said[4]
    assert [line.split() for line in said[8:]] == [
        ["scan_rate", "75", "0.33/s", "0.44/s", "published", "4"],
        ["back_foot", "--", "not", "measured", "60%", "target", "2"],
    ]


def test_a_ride_ends_with_its_figures_and_where_its_file_is():
    commentator, said = event_log()
    kept = {"recorded": True, "new_rider": True, "did_you_mean": "Sami", "ride": RIDE}
    result = messages.RampTest(ftp_w=243, message="It is 243 W.")
    for message in (session("playing", **kept), session("playing", ramp_test=result, **kept), RATINGS):
        commentator.on_message(message)
    commentator.on_message(session("finished", **kept))
    assert said[1] == "Sam is a new rider, with no load cap. Did you mean Sami?"
    assert "243 W. It is in your profile" in said[3]
    assert "120 kJ  avg 200 W  NP 215 W  intensity 0.86  stress 12" in said[5]
    assert said[6:8] == ["Zones  Z1 01:00  Z2 09:00", "For the FIT file: trainer history export s"]


def test_the_panel_shows_the_workout_the_load_and_the_call():
    workout = messages.WorkoutProgress(
        name="[b]4x4", step=2, steps=9, step_kind="effort", step_left_s=65, left_s=900, next_target_w=110
    )
    unknown = dict.fromkeys(["power_w", "cadence_rpm", "heart_rate_bpm", "head_yaw_deg"])
    board = TerminalState(
        session=session("playing", workout=workout, ride=RIDE),
        telemetry=Telemetry(tank=1, load_w=230, target_w=230, zone=4, **unknown),
        cues=Cues(effort="recover"),
    )
    console = Console(file=io.StringIO(), width=100)
    console.print(draw_panel(board, console.width, 40))
    for part in ("2/9 effort, 01:05 left, then 110 W", "[b]4x4", "target 230 W  zone 4", "14.2", "GET BACK!"):
        assert part in console.file.getvalue()


def test_the_panel_shows_everything_and_a_name_stays_text():
    board = TerminalState(
        addresses={"Page": "http://127.0.0.1:1/"},
        session=session("playing", rider="[/b][red]\x1b[2J:x:", clock_s=61),
        telemetry=Telemetry(power_w=250, cadence_rpm=None, heart_rate_bpm=140, head_yaw_deg=0, tank=0.5),
        ratings=RATINGS,
        cues=Cues(arrow="left", check="right"),
    )
    console = Console(file=io.StringIO(), width=100)
    console.print(draw_panel(board, console.width, 40))
    shown = console.file.getvalue()
    for part in ("01:01", "[/b][red]?[2J:x:", "250 W", "-- rpm", "50%", "CHECK RIGHT!", "0.33/s", ":1/"):
        assert part in shown


@pytest.mark.parametrize(
    ("lines", "kept", "lost"),
    [
        (40, ["history.sqlite3", "back_foot"], []),
        (22, ["back_foot"], ["history.sqlite3"]),
        (19, ["scan_rate"], ["back_foot"]),
        (17, [], ["scan_rate"]),
    ],
)
def test_a_short_terminal_keeps_the_ride_and_its_trouble_whole(lines, kept, lost):
    workout = messages.WorkoutProgress(
        name="4x4", step=2, steps=9, step_kind="effort", step_left_s=65, left_s=900, next_target_w=110
    )
    up = {"state": DeviceState.CONNECTED, "name": "history.sqlite3"}
    fix = "Pedal to wake it, and close any other app that is connected to it"
    unknown = dict.fromkeys(["power_w", "cadence_rpm", "heart_rate_bpm", "head_yaw_deg"])
    chosen = SessionChoices(rider="Sma", ftp=200, load_cap=260)
    board = TerminalState(
        addresses={"Page": "http://127.0.0.1:1/", "MQTT": "mqtt://127.0.0.1:2"},
        devices={
            "bike": messages.Device(state=DeviceState.SEARCHING, problem="No bike was found", fix=fix),
            "broker": messages.Device(**up),
            "store": messages.Device(**up),
        },
        session=session("playing", workout=workout, ride=RIDE, did_you_mean="Sam").model_copy(
            update={"settings": chosen}
        ),
        telemetry=Telemetry(tank=1, load_w=230, target_w=230, zone=4, **unknown),
        ratings=RATINGS,
    )
    console = Console(file=io.StringIO(), width=80)
    console.print(draw_panel(board, 80, lines))
    shown = console.file.getvalue()
    assert len(shown.splitlines()) < lines
    always = ["Did you mean Sam?", "14.2 kJ", "FTP 200 W, load cap 260 W", "connected to it.", ":1/"]
    assert [part for part in always + kept + lost if part in shown] == always + kept


def test_a_finished_sessions_panel_leaves_its_summary_in_sight():
    board = TerminalState(session=session("finished"), ratings=RATINGS)
    for lines, has_ratings in ((24, False), (40, True)):
        console = Console(file=io.StringIO(), width=80)
        console.print(draw_panel(board, 80, lines))
        assert ("scan_rate" in console.file.getvalue()) == has_ratings


def test_off_a_terminal_there_are_only_plain_lines(capsys):
    with Screen(TerminalState()) as screen:
        screen.show_panel()
        screen.say("[bold]news\x1b[2J")
        logging.getLogger("anything").warning("trouble")
    assert capsys.readouterr() == ("[bold]news?[2J\n", "trouble\n")


def test_a_stuck_terminal_holds_nobody_up(monkeypatch):
    unstuck = threading.Event()

    class Stuck(io.StringIO):
        def write(self, text):
            assert unstuck.wait(30)
            return super().write(text)

    monkeypatch.setattr("sys.stdout", stuck := Stuck())
    with Screen(TerminalState()) as screen:
        screen.say("one")
        screen.say("two")
        unstuck.set()
    assert stuck.getvalue() == "one\ntwo\n"


async def test_on_a_terminal_the_panel_is_live_and_gives_the_cursor_back(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stdout", terminal := Terminal())
    board = TerminalState()
    with Screen(board) as screen:
        screen.show_panel()
        board.session = session("playing", clock_s=61)
        await until(lambda: "01:01" in terminal.getvalue(), "the panel")
        screen.say("[b]news")
        await until(lambda: "[b]news\n" in terminal.getvalue(), "the news")
        screen.hide_panel()
        screen.say("summary")
        await until(lambda: terminal.getvalue().endswith("summary\n"), "the summary, with no panel below")
    assert terminal.getvalue().rfind("\x1b[?25h") > terminal.getvalue().rfind("\x1b[?25l") >= 0


def test_a_private_ride_in_a_gym_names_no_rider_or_folder_and_leaves_the_board_with_its_rider():
    board, said = TerminalState(devices={"kiosk": messages.Device(state=DeviceState.CONNECTED)}), []
    commentator = EventLog(board, said.append, said.append)
    kept = {"rider": None, "private": True, "recorded": True}
    for message in (session("playing", **kept), RATINGS, session("finished", **kept)):
        commentator.on_message(message)
    assert said[0].startswith("Started: a private rider, ")
    assert said[2].startswith("The ride goes to the gym's kiosk.")
    board.cues = Cues(check="left")
    commentator.on_message(Ratings(session="", final=False, look_source="head", habits=[]))
    assert (board.ratings, board.cues) == (None, Cues())


def test_the_final_ratings_lead_with_picture_and_choice_even_with_no_habits():
    commentator, said = event_log()
    report = messages.Report(session="s", reading_tip="You look without seeing.")
    for message in (session("playing"), ratings_of((9, 10), habits=()), report, session("finished")):
        commentator.on_message(message)
    assert [" ".join(line.split()) for line in said[-4:]] == [
        "Final ratings",
        "Picture 80 95% interval 60 to 100, 10 questions",
        "Choice -- not measured, 0 choices",
        "You look without seeing.",
    ]


def test_a_short_panel_gives_up_the_habits_before_picture_and_choice():
    state = TerminalState(session=session("playing"), ratings=ratings_of((9, 10), (15, 20)))
    for lines, has_habits in ((9, False), (11, True)):
        console = Console(file=io.StringIO(), width=100)
        console.print(draw_panel(state, 100, lines))
        shown = console.file.getvalue()
        assert ("Picture" in shown, "Choice" in shown, "scan_rate" in shown) == (True, True, has_habits)


@pytest.mark.parametrize(("mode", "is_named"), [("outrider", True), ("match", False)])
def test_the_line_up_names_outriders_intensity(mode, is_named):
    playing = SessionMessage(
        id="s", phase="playing", mode=mode, settings=SessionChoices(intensity="recovery")
    )
    assert ("intensity recovery" in line_up(playing)) == is_named
