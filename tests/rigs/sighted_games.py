"""Plays a sighted rider: through a scripted station, or on the engine alone, which is ten times as quick."""

import json
import tempfile
from math import degrees
from pathlib import Path
from typing import NamedTuple

from profiles.reading import READING
from profiles.settings import USUAL_FTP_W, SessionSettings, Settings
from sim.codes import Role
from tests.rigs.sighted_riders import STEP_TICKS
from trainer.app.script.lines import Line
from trainer.app.script.station import ScriptedStation, as_json
from trainer.body.frames import TEAMS, event
from trainer.bus.messages import ControlsMessage
from trainer.coach.beyond_chance import BeyondChance
from trainer.coach.picture import OPTIONS
from trainer.modes.registry import football_mode

EFFORT = 0.9
HAS_IT = ("reception", "recovery", "tackle", "save")
RESTARTS = ("kick_off", "throw_in", "goal_kick", "corner", "free_kick", "penalty")


class Game(NamedTuple):
    goal_difference: int
    kept: list  # for each pass received
    ratings: dict | None = None
    report: dict | None = None
    questions: tuple = ()


def kept(events, you):
    """Whether his team was the next to have the ball after him, or he shot."""
    results, is_on_it = [], False
    for each in events:
        if each["kind"] == "reception" and each["player"] == you and not is_on_it:
            is_on_it = True
        elif is_on_it and each["player"] == you and each["kind"] != "shot":
            continue
        elif is_on_it and each["kind"] in (*HAS_IT, *RESTARTS, "shot", "clearance"):
            results.append(each["team"] == "home")
            is_on_it = False
    return results


def through_the_station(rider, seed, on_line=lambda told: None, **choices):
    """The lines and replies of `trainer script`, without its pipes."""
    chosen = SessionSettings.model_validate({"seed": seed, "ftp": USUAL_FTP_W} | choices)
    events, questions, line = [], [], {}
    with tempfile.TemporaryDirectory() as folder:
        with ScriptedStation(Settings.model_construct(data_dir=Path(folder), **dict(chosen))) as station:
            session = station.start()
            while session.phase != "finished":
                told = station.play(Line(ticks=STEP_TICKS, power_w=EFFORT * USUAL_FTP_W, **line))
                on_line(told)
                rider.hear(told.get("hud", []))
                told = json.loads(
                    as_json({name: told.get(name, []) for name in ("frame", "event", "question")})
                )
                events += told["event"]
                questions += [each for each in told["question"] if each["answer"]]
                line = _reply(rider, told, session.activity.is_asking)
        ending = json.loads(as_json(station.ending))
    score, you = session.activity.score, session.activity.snapshot.human
    return Game(
        score.home - score.away, kept(events, you), ending["ratings"][-1], ending["report"][-1], questions
    )


def _reply(rider, told, is_asking):
    if told["question"] and not (asked := told["question"][-1])["answer"]:
        number = asked["number"]
        return {
            "command": {"id": number, "action": "answer", "question": number, "choice": rider.answer(asked)}
        }
    return {} if is_asking or not told["frame"] else {"input": rider.play(told["frame"][-1], told["event"])}


def on_the_engine(rider, seed, **choices):
    mode = football_mode(SessionSettings.model_validate(choices))
    game, events, news = mode.set_up(seed), [], []
    while not game.finished:
        snapshot = game.snapshot()
        controls = ControlsMessage.model_validate(rider.play(_frame(snapshot), news))
        happened = game.step(mode.inputs(controls, snapshot, round(100 * EFFORT)), STEP_TICKS)
        events += (news := [dict(event(each, "")) for each in happened])
    home, away = game.snapshot().score
    return Game(home - away, kept(events, snapshot.human))


def the_test_on_the_engine(rider, seed):
    mode = football_mode(SessionSettings(mode="test"))
    run, news = mode.set_up(seed), []
    examiner = mode.examiner(run)
    picture = BeyondChance(examiner.fewest, examiner.design_effect)
    while len(run.reps) < READING.test.scenes:
        snapshot = run.snapshot()
        rider.play(_frame(snapshot), news)
        for fact in examiner.facts(snapshot, None):
            picture.add(fact.answered(rider.answer({"kind": fact.kind, "options": OPTIONS[fact.kind]})))
        news = [dict(event(each, "")) for each in run.step(ticks=STEP_TICKS)]
    return picture.measure()


def _frame(snapshot):
    return {
        "clock_s": snapshot.clock_s,
        "play": snapshot.phase.name.lower(),
        "pitch": {"length_m": snapshot.length_m},
        "ball": {"x_m": snapshot.ball.x, "y_m": snapshot.ball.y, "owner": snapshot.ball.owner},
        "you": snapshot.human,
        "cues": {"arrow": None, "check": None},
        "players": [
            {"id": p.id, "team": TEAMS[p.team], "keeper": p.role == Role.KEEPER, "burst": p.burst}
            | {"x_m": p.x, "y_m": p.y, "facing_deg": degrees(p.facing_rad)}
            for p in snapshot.players
        ],
    }
