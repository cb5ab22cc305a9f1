"""One plain line on why a choice got its grade, counted from its futures."""

import numpy as np

from trainer.bus.messages import Grade
from trainer.situations.rollouts import Flags, Outcomes

TELLING_M = 4  # of ground gained


def reason(word: str, grade: Grade, outcomes: dict[str, Outcomes], best_word: str) -> str:
    """Sets it beside the best choice, or the best beside the worst, on what most divides them."""
    worst_word = min(outcomes, key=lambda other: float(outcomes[other].worth.mean()))
    other = worst_word if grade == "best" else best_word
    better, worse = (word, other) if grade == "best" else (other, word)
    says = _difference(outcomes[better], outcomes[worse])
    if says is None:
        verdict = {"best": "a better place than", "good": "nearly as good a place as"}
        return f"{word} leaves the ball in {verdict.get(grade, 'a worse place than')} {other} does."
    said = dict(zip((better, worse), says, strict=True))
    return f"{word} {said[word]}; {other} {said[other]}."


def _difference(better: Outcomes, worse: Outcomes) -> tuple[str, str] | None:
    counts = [  # the wording, each one's futures, and what a time in ten more is worth
        ("scores", better.scored, worse.scored, 4.0),
        ("gives away a shot", better.shot_against, worse.shot_against, -2.0),
        ("loses the ball", better.lost, worse.lost, -1.0),
    ]
    if not worse.shot.mean() > 0.5 < better.shot.mean():
        counts.append(("brings a shot", better.shot, worse.shot, 1.5))
    weights = [weight * (_in_ten(ours) - _in_ten(theirs)) for _, ours, theirs, weight in counts]
    metres = _gained_m(better), _gained_m(worse)
    if metres[0] - metres[1] >= TELLING_M * max(*weights, 1):
        return _ground(metres[0]), _ground(metres[1])
    if max(weights) > 0:
        verb, ours, theirs, _ = counts[int(np.argmax(weights))]
        return _often(verb, ours), _often(verb, theirs)
    if worse.shot.mean() > 0.5:
        return "waits for a better chance", _often(
            "scores", worse.scored
        ) if worse.scored.any() else "rushes it"
    return None


def _in_ten(flags: Flags) -> int:
    return round(10 * float(flags.mean()))


def _often(verb: str, flags: Flags) -> str:
    times = _in_ten(flags)
    if times == 0:
        return f"hardly ever {verb}"
    return f"{verb} {({1: 'once', 2: 'twice', 10: 'nearly every time'}).get(times, f'{times} times')}" + (
        " in 10" if times < 10 else ""
    )


def _gained_m(outcomes: Outcomes) -> int:
    """When the ball is kept."""
    kept = outcomes.gained_m[~outcomes.lost]
    return round(float(np.median(kept))) if len(kept) else 0


def _ground(metres: int) -> str:
    if abs(metres) < 2:
        return "gains no ground"
    return f"gains {metres} m" if metres > 0 else f"gives up {-metres} m"
