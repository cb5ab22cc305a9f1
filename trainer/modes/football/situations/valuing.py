"""From a moment on the ball to a question: three options, valued, graded and shown."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from sim.codes import Order
from sim.game import Game
from sim.pitch import room_around
from trainer.bus.messages import Grade
from trainer.modes.football.playouts.option import Option
from trainer.modes.football.playouts.reasons import FREE_M, reason
from trainer.modes.football.playouts.rollouts import Outcomes, play_forward
from trainer.modes.football.playouts.sensible import sensible_options
from trainer.modes.football.situations.ghosts import show
from trainer.modes.football.situations.grading import grades, is_in_doubt
from trainer.modes.football.situations.question import Question, Valued

SIFTING_FUTURES = 24
BATCH_FUTURES = 96
MOST_BATCHES = 3
DRIVE_LEFT_OUT = 0.5  # it is best so often that, always offered, it could be tapped without looking


def value_moment(game: Game) -> Question | None:
    """None when there is nothing to learn. The same moment always gives the same question."""
    luck = Random(f"{game.setup.seed} {game.state.tick}")  # apart from the match's own, which it never sees
    options = _three_of(game, sensible_options(game), luck)
    if not options:
        return None
    outcomes = value_options(game, options, luck)
    graded = grades([outcome.worth for outcome in outcomes])
    if "bad" not in graded or _faults_a_turn_with_time(game, options, graded):
        return None
    worths = {option: float(outcome.worth.mean()) for option, outcome in zip(options, outcomes, strict=True)}
    best, worst = options[graded.index("best")], min(worths, key=worths.__getitem__)
    choices = (
        Valued(
            option,
            show(game, option, outcome),
            worths[option],
            grade,
            reason(game, option, grade, best, worst),
        )
        for option, outcome, grade in zip(options, outcomes, graded, strict=True)
    )
    return Question(game.state.tick, tuple(choices))


def value_options(game: Game, options: Sequence[Option], luck: Random) -> list[Outcomes]:
    outcomes = _play_each(game, options, BATCH_FUTURES, luck)
    for _ in range(MOST_BATCHES - 1):
        if not is_in_doubt([outcome.worth for outcome in outcomes]):
            break
        more = _play_each(game, options, BATCH_FUTURES, luck)
        outcomes = [so_far + extra for so_far, extra in zip(outcomes, more, strict=True)]
    return outcomes


def _faults_a_turn_with_time(game: Game, options: Sequence[Option], graded: Sequence[Grade]) -> bool:
    """Now and then a first-time ball beats it. Marking that wrong would teach against the coach."""
    has_time = room_around(game.state, game.state.players[game.state.human.player]) >= FREE_M
    return has_time and (Order.TURN, "bad") in zip((option.order for option in options), graded, strict=True)


def _three_of(game: Game, options: list[Option], luck: Random) -> list[Option]:
    """The likeliest best, and two more by lot with a likely mistake among them, in shuffled order.

    These futures are then thrown away, so that an option which was lucky here gains nothing by it.
    """
    if len(options) < 3:
        return []
    sifted = _play_each(game, options, SIFTING_FUTURES, luck)
    worths = {option: outcome.worth for option, outcome in zip(options, sifted, strict=True)}
    best, *others = sorted(options, key=lambda option: -float(worths[option].mean()))
    if best.order == Order.DRIVE and len(others) > 3 and luck.random() < DRIVE_LEFT_OUT:
        best, *others = others
    trios = [trio for pair in combinations(others, 2) if _are_distinct(trio := [best, *pair])]
    with_a_mistake = [trio for trio in trios if "bad" in grades([worths[option] for option in trio])]
    with_the_worst = [trio for trio in trios if others[-1] in trio]
    return luck.sample(luck.choice(with_a_mistake or with_the_worst or trios), 3) if trios else []


def _are_distinct(options: list[Option]) -> bool:
    """Two arrows to one man cannot be told apart at a glance."""
    targets = [option.target for option in options if option.target is not None]
    return len(set(targets)) == len(targets)


def _play_each(game: Game, options: Sequence[Option], futures: int, luck: Random) -> list[Outcomes]:
    seeds = [luck.getrandbits(32) for _ in range(futures)]
    return [play_forward(game, option.inputs, seeds) for option in options]
