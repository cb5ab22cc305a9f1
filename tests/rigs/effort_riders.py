"""Plain riders who differ in their watts, played on the engine alone or through a scripted station.

Each sees only what a frame holds, decides four times a second, and has a bike that reports once a second.
"""

import math
import tempfile
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from profiles.settings import SessionSettings, Settings
from sim.codes import TICKS_PER_S, EventKind, Role
from sim.inputs import NO_BIKE
from trainer.app.script.lines import Line
from trainer.app.script.station import ScriptedStation
from trainer.bus.messages import ControlsMessage, Stick
from trainer.modes.registry import football_mode
from trainer.modes.workouts.metrics import RideMeter

FTP_W = 200
STEP_TICKS = TICKS_PER_S // 4
AT_REST = ControlsMessage()
SHOOTS_WITHIN_M = 15
PRESSED_M = 3
TACKLES_WITHIN_M = 1.8


class Ridden(NamedTuple):
    goal_difference: int
    receptions: int
    efforts: list  # what was ridden in each second, as a share of FTP
    loads: list  # and what was asked


def intensity_factor(shares):
    meter = RideMeter(FTP_W)
    for share in shares:
        meter.add(share * FTP_W)
    return meter.metrics().intensity


def steady(share):
    """None is a rider with no bike."""
    return lambda load: share


def as_asked(load):
    return load


def hands_off(now):
    return AT_REST


def passer(now):
    """Shoots from close in, or else passes to a man with room, the further forward the better."""
    you = now.players[now.human]
    if now.ball.owner != you.id or now.tick // STEP_TICKS % 2:  # a button must come up to be pressed again
        return AT_REST
    if math.hypot(now.length_m / 2 - you.x, you.y) < SHOOTS_WITHIN_M:
        return ControlsMessage(shoot=True)

    def merit(mate):
        room = _room(now, mate.x, mate.y)
        lane = min(
            _room(now, you.x + (mate.x - you.x) * n / 4, you.y + (mate.y - you.y) * n / 4) for n in (1, 2, 3)
        )
        return min(lane, 3) + 0.2 * min(room, 6) + 0.06 * (mate.x - you.x)

    mate = max(
        (p for p in now.players if p.team == you.team and p.role != Role.KEEPER and p != you), key=merit
    )
    return ControlsMessage(pass_=True, look_deg=math.degrees(math.atan2(mate.y - you.y, mate.x - you.x)))


def runner(now, sprint=False):
    """With the stick: chases and tackles, supports ahead of the ball, and runs at goal until pressed."""
    you, ball = now.players[now.human], now.ball
    x, y = ball.x + 0.3 * ball.vx, ball.y + 0.3 * ball.vy
    if ball.owner == you.id:
        x, y = now.length_m / 2, 0
        must_release = math.hypot(x - you.x, you.y) < SHOOTS_WITHIN_M or _room(now, you.x, you.y) < PRESSED_M
        if must_release:
            return passer(now)
    elif now.possession == you.team and ball.owner is not None:
        x, y = min(ball.x + 8, now.length_m / 2 - 9), 0.3 * ball.y
    away = max(math.hypot(x - you.x, y - you.y), 1.5)
    is_near = now.possession != you.team and math.hypot(ball.x - you.x, ball.y - you.y) < TACKLES_WITHIN_M
    move = Stick(forward=(x - you.x) / away, left=(y - you.y) / away)
    return ControlsMessage(move=move, sprint=sprint, tackle=is_near and now.tick // STEP_TICKS % 2 == 0)


def sprinter(now):
    return runner(now, sprint=True)


def _room(now, x, y):
    team = now.players[now.human].team
    return min(math.hypot(p.x - x, p.y - y) for p in now.players if p.team != team)


def on_the_engine(hands, legs, seed, **choices):
    mode = football_mode(SessionSettings.model_validate(choices))
    game, efforts, loads, receptions = mode.set_up(seed), [], [], 0
    step_ticks = TICKS_PER_S if hands is hands_off else STEP_TICKS
    while not game.finished:
        now = game.snapshot()
        load = mode.resistance_target(now).share
        if now.tick % TICKS_PER_S == 0:
            efforts.append(legs(loads[-1] if loads else load))
            loads.append(load)
        effort_pct = NO_BIKE if efforts[-1] is None else round(100 * efforts[-1])
        events = game.step(mode.inputs(hands(now), now, effort_pct), step_ticks)
        receptions += sum(e.kind == EventKind.RECEPTION and e.player == now.human for e in events)
    home, away = game.snapshot().score
    return Ridden(home - away, receptions, efforts, loads)


def through_the_station(hands, legs, seed, **choices):
    """As `trainer script` plays it, following `telemetry.load_w`. Questions are left to run out."""
    chosen = SessionSettings.model_validate({"seed": seed, "ftp": FTP_W} | choices)
    efforts, loads, receptions, load = [], [], 0, 0.5
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings.model_construct(data_dir=Path(folder), **dict(chosen))
        with ScriptedStation(settings) as station:
            session = station.start()
            while session.phase != "finished":
                efforts.append(legs(load))
                for _ in range(TICKS_PER_S // STEP_TICKS):
                    now = session.activity.snapshot
                    told = station.play(
                        Line(ticks=STEP_TICKS, input=hands(now), power_w=round(efforts[-1] * FTP_W))
                    )
                    receptions += sum(
                        e.kind == "reception" and e.player == now.human for e in told.get("event", [])
                    )
                    load = next((t.load_w / FTP_W for t in told.get("telemetry", []) if t.load_w), load)
                loads.append(load)
    score = session.activity.score
    return Ridden(score.home - score.away, receptions, efforts, loads)


def mean_effort(games):
    return fmean(effort for game in games for effort in game.efforts)
