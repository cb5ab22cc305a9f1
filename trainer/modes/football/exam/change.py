"""The test's result in words, and whether it differs from the last by more than noise."""

from collections.abc import Sequence
from math import hypot
from typing import Literal

from trainer.bus.messages import Measure, PastSession, Ratings

TEST = "test"
Change = Literal["improved", "fallen", "same"]


def change(before: Measure, now: Measure) -> Change:
    """Newcombe's interval for a difference, from the two scores' own."""
    if _is_above(now, before):
        return "improved"
    return "fallen" if _is_above(before, now) else "same"


def _is_above(one: Measure, other: Measure) -> bool:
    if one.score is None or one.low is None or other.score is None or other.high is None:
        return False
    return one.score - other.score > hypot(one.score - one.low, other.high - other.score)


def result_line(ratings: Ratings, past: Sequence[PastSession]) -> str:
    now = ratings.reading.picture
    if now.score is None:
        return "Too few questions were answered for a score. Play the test to its end."
    score = f"You scored {now.score}, and your true score is likely between {now.low} and {now.high}."
    earlier = [
        each.reading.picture
        for each in past
        if each.mode == TEST
        and each.look_source == ratings.look_source
        and each.reading.picture.score is not None
    ]
    if not earlier:
        return f"{score} Take it again in a few weeks, signed in, to see whether that has changed."
    last = earlier[-1]
    verdicts: dict[Change, str] = {
        "improved": f"You have improved on your last test's {last.score}, by more than noise.",
        "fallen": f"That is below your last test's {last.score}, by more than noise.",
        "same": f"The difference from your last test's {last.score} is within noise.",
    }
    return f"{score} {verdicts[change(last, now)]}"
