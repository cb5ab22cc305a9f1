"""One plain line on why a choice got its grade, counted from its futures."""

import numpy as np

from trainer.bus.messages import Grade
from trainer.modes.football.situations.rollouts import Flags, Outcomes

TELLING_SHARE = 0.15  # of futures: a smaller difference between two choices explains little
TELLING_M = 8  # as much ground says as much
_TIMES = {1: "once", 2: "twice"}


def reason(word: str, grade: Grade, outcomes: dict[str, Outcomes], best_word: str) -> str:
    """Sets it beside the best choice, or the best beside the worst, on what most divides them."""
    worst_word = min(outcomes, key=lambda other: float(outcomes[other].worth.mean()))
    other = worst_word if grade == "best" else best_word
    better, worse = (word, other) if grade == "best" else (other, word)
    if "SHOOT" in (word, other):
        said = {each: _chance(each, outcomes[each], each == better) for each in (word, other)}
    elif says := _difference(outcomes[better], outcomes[worse]):
        said = dict(zip((better, worse), says, strict=True))
    else:
        place = {
            "best": "a better place than",
            "good": "nearly as good a place as",
            "bad": "a worse place than",
        }
        return f"{word} leaves the ball in {place[grade]} {other} does."
    return f"{word} {said[word]}; {other} {said[other]}."


def _chance(word: str, outcomes: Outcomes, is_better: bool) -> str:
    """A shot is set against what waiting would have brought."""
    if word == "SHOOT":
        scored = float(outcomes.scored.mean())
        if scored < 0.02:
            return "hardly ever scores"
        return f"scores once in {round(1 / scored)}" if scored < 0.2 else _often("scores", outcomes.scored)
    if is_better:
        return "makes a better chance" if outcomes.shot.mean() > 0.25 else "keeps the attack alive"
    return _often("loses the ball", outcomes.lost) if outcomes.lost.mean() > 0.3 else "lets the chance go"


def _difference(better: Outcomes, worse: Outcomes) -> tuple[str, str] | None:
    """What each does, on the count that tells most for the better one."""
    metres = _gained_m(better), _gained_m(worse)
    telling = [((metres[0] - metres[1]) / TELLING_M * TELLING_SHARE, _ground(metres[0]), _ground(metres[1]))]
    for verb, ours, theirs, weight in (
        ("loses the ball", better.lost, worse.lost, -1.5),
        ("brings a shot", better.shot, worse.shot, 2.0),
        ("gives away a shot", better.shot_against, worse.shot_against, -2.0),
    ):
        telling.append(
            (weight * float(ours.mean() - theirs.mean()), _often(verb, ours), _often(verb, theirs))
        )
    size, *says = max((each for each in telling if each[1] != each[2]), default=(0.0, "", ""))
    return (says[0], says[1]) if size >= TELLING_SHARE else None


def _often(verb: str, flags: Flags) -> str:
    times = round(10 * float(flags.mean()))
    if times in (0, 10):
        return f"{'nearly always' if times else 'hardly ever'} {verb}"
    return f"{verb} {_TIMES.get(times, f'{times} times')} in 10"


def _gained_m(outcomes: Outcomes) -> int:
    """By the end, in the futures where the ball is kept."""
    kept = outcomes.gained_m[~outcomes.lost]
    return round(float(np.median(kept))) if len(kept) else 0


def _ground(metres: int) -> str:
    if abs(metres) < 2:
        return "gains no ground"
    return f"takes play {abs(metres)} m {'forward' if metres > 0 else 'back'}"
