"""What Picture, Choice and the head's movement say when read together."""

from collections.abc import Sequence

from trainer.bus.messages import Habit, Reading

WEAK, STRONG = 40, 70
BUSY_HEAD = 70  # of scan_rate's score

LOOKS_WITHOUT_SEEING = (
    "You look without seeing: you scan often, but seldom knew what was there. "
    "Make each look answer one question, such as where the nearest opponent is."
)
DOES_NOT_LOOK = "You seldom knew what was around you. Look over your shoulder as each pass is played to you."
SEES_WITHOUT_USING = (
    "You knew what was there, and did not use it. Turn when you have time, play it first time with a man on, "
    "and aim at the team-mate you saw was free."
)
ACTS_BLIND = (
    "Your touches and passes did little better than guesses. Look first, and choose as the ball rolls."
)
BOTH_STRONG = "You knew what was there, and used it. Try the next level."
ON_THE_WAY = "You often knew what was there. Look once more as the ball rolls, since markers move late."
CHOOSES_WELL = "You chose well. Answer the questions to measure what you knew, too."
TOO_FEW = "Picture and Choice need more answers, touches and passes of your own."


def reading_tip(reading: Reading, habits: Sequence[Habit]) -> str:
    picture, choice = reading.picture.score, reading.choice.score
    if picture is None:
        if choice is None:
            return TOO_FEW if reading.picture.samples or reading.choice.samples else ""
        return ACTS_BLIND if choice < WEAK else CHOOSES_WELL
    if picture < WEAK:
        is_busy = any(habit.id == "scan_rate" and (habit.score or 0) >= BUSY_HEAD for habit in habits)
        return LOOKS_WITHOUT_SEEING if is_busy else DOES_NOT_LOOK
    if choice is not None and choice < WEAK:
        return SEES_WITHOUT_USING
    is_sure = (reading.picture.low or 0) >= WEAK
    return BOTH_STRONG if is_sure and min(picture, choice or 0) >= STRONG else ON_THE_WAY
