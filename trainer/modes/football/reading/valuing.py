"""Values a touch or a kick of the rider's against the others that were on, by playing each out many times."""

from collections.abc import Mapping
from heapq import nlargest
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeVar

from profiles.reading import READING
from sim.codes import TICKS_PER_S, Action, Order
from sim.game import Game
from sim.inputs import EngineInput
from sim.maths import ramp
from sim.pitch import distance, goal_distance, nearest_opponent, squad
from sim.state import Kick, Match, Player
from trainer.coach.beyond_chance import Decision
from trainer.coach.geometry import Placed, Point, attack_deg, bearing_deg
from trainer.coach.moments import Mistake
from trainer.modes.football.playouts.option import NO_ORDER, Option
from trainer.modes.football.playouts.reasons import seen_of
from trainer.modes.football.playouts.rollouts import play_forward
from trainer.modes.football.playouts.sensible import LONGEST_LOFT_M, SHOOTS_WITHIN_M

K = TypeVar("K")

RULES = READING.choice
HORIZON_TICKS = 3 * TICKS_PER_S  # any longer, and it is others' choices that are valued
MATTERS_SHARE = 0.35  # of a big chance, a smaller part is no mistake
BEST_FEW = 3
SECTOR_DEG = 45
CLOSE_IN_M = 16.0  # where anyone would shoot
TURN, SET = Option("TURN", Order.TURN), "SET"
SHOOT = Option("SHOOT", Order.SHOOT)


class Judged(NamedTuple):
    decision: Decision
    mistake: Mistake | None


class Touch(NamedTuple):
    """A pass received with a turn to make."""

    game: Game  # as it arrived
    kind: str
    passer: int
    turn: EngineInput | None = None  # the controls that turned him
    kicked: Game | None = None  # as he chose to play it first time


def judge_touch(touch: Touch) -> Judged:
    game, seeds = touch.game, _seeds(touch.game)
    stick = touch.turn or NO_ORDER
    sets = [(game, Option("HOLD", Order.HOLD).inputs)]
    if touch.kicked:
        sets = [(touch.kicked, NO_ORDER)]
    elif touch.turn:
        sets.append((game, _pass_to(touch.passer).inputs))
    worths = {
        TURN.word: _worth(game, TURN.inputs._replace(move_x=stick.move_x, move_y=stick.move_y), seeds),
        SET: max(_worth(*each, seeds) for each in sets),
    }
    act = TURN.word if touch.turn else SET
    m = game.state
    you = m.players[m.human.player]
    title = "Turned into a marker" if touch.turn else "Did not turn when you could"
    lesson = f"{seen_of(game, TURN, is_better=not touch.turn).capitalize()}."
    mistake = _mistake(m, worths, act, title, lesson, nearest_opponent(m, you).id)
    return Judged(Decision(touch.kind, act, _credits(worths)), mistake)


def judge_kick(chosen: Game, passer: int | None) -> Judged:
    """`chosen` is the game as he began to wind up, and `passer` gave him the ball."""
    before, seeds = chosen.copy(), _seeds(chosen)
    m, plan = before.state, chosen.state.players[chosen.state.human.player].plan
    you = m.players[m.human.player]
    you.plan.kick, you.action = Kick.NONE, Action.NONE
    to_goal_m = goal_distance(m, you.direction, you.x, you.y)
    mates = [m.players[i] for i in squad(m.teams[you.team]) if i != you.id]
    passes = {_pass_to(mate.id): mate for mate in mates if distance(you, mate.x, mate.y) < LONGEST_LOFT_M}
    own = SHOOT if plan.kick == Kick.SHOT else _pass_to(plan.receiver)
    options = [*passes, SHOOT] if to_goal_m < SHOOTS_WITHIN_M or own == SHOOT else [*passes]
    worths = {option: _worth(before, option.inputs, seeds) for option in options}
    if own not in worths or plan.kick == Kick.LOFTED_PASS:
        worths[own] = _worth(chosen, NO_ORDER, seeds)
    earns = _credits(worths)

    # What needs no looking: shoot, give it back, or hit it one way and find the man nearest that line.
    habits = {SHOOT: SHOOT.word} | ({} if passer is None else {_pass_to(passer): "BACK"})
    on_offer = {name: earns[option] for option, name in habits.items() if option in earns}
    for way_deg in range(0, 360, SECTOR_DEG) if passes else ():
        off_deg = {option: abs(_left_of_upfield_deg(you, mate, way_deg)) for option, mate in passes.items()}
        nearest = min(off_deg, key=off_deg.__getitem__)
        finds_him = off_deg[nearest] <= m.teams[1 - you.team].level.aim_help_deg
        on_offer[str(way_deg)] = earns[nearest] * (1 if finds_him else RULES.into_space_share)
    sector = round(_left_of_upfield_deg(you, Point(plan.x, plan.y)) / SECTOR_DEG)
    act = habits.get(own, str(sector * SECTOR_DEG % 360))
    kind = "close in" if to_goal_m < CLOSE_IN_M else "in range" if to_goal_m < SHOOTS_WITHIN_M else "far out"

    best = max(worths, key=worths.__getitem__)
    lesson = f"{seen_of(before, own, is_better=False).capitalize()}; {seen_of(before, best, is_better=True)}."
    title = "A poor shot" if own == SHOOT else "A shot was on" if best == SHOOT else "A better pass was on"
    mistake = _mistake(m, worths, own, title, lesson, best.target)
    return Judged(Decision(kind, act, on_offer | {act: earns[own]}), mistake)


def _pass_to(mate: int) -> Option:
    return Option("PASS", Order.PASS, mate)


def _seeds(game: Game) -> list[int]:
    luck = Random(f"choice {game.setup.seed} {game.state.tick}")
    return [luck.getrandbits(32) for _ in range(RULES.futures)]


def _worth(game: Game, inputs: EngineInput, seeds: list[int]) -> float:
    outcomes = play_forward(game, inputs, seeds, HORIZON_TICKS)
    return float(outcomes.worth.mean() - RULES.lost_ball_goals * outcomes.lost.mean())


def _credits(worths: Mapping[K, float]) -> dict[K, float]:
    """Against the best few, since the very best is often a gamble that nobody could have priced."""
    best = fmean(nlargest(min(BEST_FEW, (len(worths) + 1) // 2), worths.values()))
    leeway = MATTERS_SHARE * max(best, 0.0)
    return {
        name: ramp(best - worth - leeway, RULES.bad_goals, RULES.fine_goals) for name, worth in worths.items()
    }


def _mistake(
    m: Match, worths: Mapping[K, float], own: K, title: str, lesson: str, marked: int | None
) -> Mistake | None:
    if _credits(worths)[own] > 0.5:
        return None
    badness = (max(worths.values()) - worths[own]) / (3 * RULES.bad_goals)
    return Mistake(badness, m.tick, "choice", title, lesson, marked)


def _left_of_upfield_deg(you: Player, target: Placed, turned_deg: float = 0) -> float:
    return bearing_deg(you, target, attack_deg(you.team) + turned_deg)
