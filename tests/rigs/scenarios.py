"""Small scenarios, written as a person would write the file."""

from profiles.scenario import Scenario
from profiles.settings import SessionSettings
from sim.game import AT_REST
from trainer.drilling.stage import Stage
from trainer.modes.registry import football_mode

FAR_OFF = [{"number": 4, "at_m": [50, 30]}, {"number": 5, "at_m": [50, -30]}, {"number": 3, "at_m": [48, 32]}]


def fields(ball=None, home=(), away=None, **more):
    """Home 6 passes 12 m to you, home 8, with no opponent near."""
    ours = [
        {"number": 6, "at_m": [-22, 0]},
        {"number": 8, "at_m": [-10, 0]},
        {"number": 2, "at_m": [-40, 25]},
    ]
    by_number = {player["number"]: player for player in (*ours, *home)}
    return {
        "version": 1,
        "title": "Receive and turn",
        "format": "11v11",
        "you": "home:8",
        "ball": ball or {"held_by": "home:6", "pass_to": "home:8"},
        "home": {"players": list(by_number.values())},
        "away": {"players": FAR_OFF if away is None else away},
    } | more


def scenario(**changes):
    return Scenario.model_validate(fields(**changes))


def attempts(played, seed=1, **settings):
    return football_mode(SessionSettings(mode="scenario", scenario=played, **settings)).set_up(seed)


def to_the_whistle(run):
    while run.stage is not Stage.LIVE:
        run.step()
    return run


def to_the_verdict(run, inputs=AT_REST):
    """Gives it, and what happened on the way."""
    done, events = len(run.reps), []
    while len(run.reps) == done:
        events += run.step(inputs, 3)
    return run.reps[-1].verdict, events
