"""Values a touch or a kick of the rider's against the others that were on, by playing each out many times."""

from collections.abc import Mapping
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
        sets.append((game, Option("BACK", Order.PASS, touch.passer).inputs))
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
    is_in_range = to_goal_m < SHOOTS_WITHIN_M
    mates = [m.players[i] for i in squad(m.teams[you.team]) if i != you.id]
    options = [
        Option("PASS", Order.PASS, mate.id)
        for mate in mates
        if distance(you, mate.x, mate.y) < LONGEST_LOFT_M
    ]
    options += [SHOOT] if is_in_range or plan.kick == Kick.SHOT else []
    worths = {option: _worth(before, option.inputs, seeds) for option in options}
    own = SHOOT if plan.kick == Kick.SHOT else Option("PASS", Order.PASS, plan.receiver)
    if own != SHOOT and (own not in worths or plan.kick != Kick.GROUND_PASS):
        worths[own] = _worth(chosen, NO_ORDER, seeds)
    earns = _credits(worths)

    def named(option: Option) -> str:
        """As a habit that needs no looking would name it."""
        if option.target is None or option.target == passer:
            return SHOOT.word if option.target is None else "BACK"
        return _sector(you, m.players[option.target] if option.target >= 0 else Point(plan.x, plan.y))

    by_name = {named(option): earns[option] for option in options} | _by_sector(
        m, you, {option: earns[option] for option in options}
    )
    on_offer = by_name | {named(own): earns[own]}
    at_random = fmean(earns[option] for option in options or [own])
    decision = Decision(
        "close in" if to_goal_m < CLOSE_IN_M else "in range" if is_in_range else "kick",
        named(own),
        on_offer,
        at_random,
    )
    best = max(worths, key=worths.__getitem__)
    lesson = f"{seen_of(before, own, is_better=False).capitalize()}; {seen_of(before, best, is_better=True)}."
    title = "A poor shot" if own == SHOOT else "A shot was on" if best == SHOOT else "A better pass was on"
    return Judged(decision, _mistake(m, worths, own, title, lesson, best.target))


def _seeds(game: Game) -> list[int]:
    luck = Random(f"choice {game.setup.seed} {game.state.tick}")
    return [luck.getrandbits(32) for _ in range(RULES.futures)]


def _worth(game: Game, inputs: EngineInput, seeds: list[int]) -> float:
    return float(play_forward(game, inputs, seeds, HORIZON_TICKS).worth.mean())


def _credits(worths: Mapping[K, float]) -> dict[K, float]:
    best = max(worths.values())
    leeway = MATTERS_SHARE * max(best, 0.0)
    return {
        name: ramp(best - worth - leeway, RULES.bad_goals, RULES.fine_goals) for name, worth in worths.items()
    }


def _mistake(
    m: Match, worths: Mapping[K, float], own: K, title: str, lesson: str, marked: int | None
) -> Mistake | None:
    if _credits(worths)[own] > 0.5:
        return None
    badness = (max(worths.values()) - worths[own]) / (2 * RULES.bad_goals)
    return Mistake(badness, m.tick, "choice", title, lesson, marked)


def _by_sector(m: Match, you: Player, earns: Mapping[Option, float]) -> dict[str, float]:
    """What a ball hit each way without looking would earn: as much as a pass to the man nearest that line."""
    passes = [
        (m.players[option.target], earned) for option, earned in earns.items() if option.target is not None
    ]
    return {
        str(sector): min(
            passes,
            key=lambda each: abs(bearing_deg(you, each[0], attack_deg(you.team) + sector * SECTOR_DEG)),
        )[1]
        for sector in range(360 // SECTOR_DEG if passes else 0)
    }


def _sector(you: Player, target: Placed) -> str:
    return str(round(bearing_deg(you, target, attack_deg(you.team)) / SECTOR_DEG) % (360 // SECTOR_DEG))
