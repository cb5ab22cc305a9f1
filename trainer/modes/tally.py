"""What a mode has kept count of, in words for the terminal, the history and the headset."""

from trainer.bus.messages import SituationsSummary, Tally


def tally_lines(tally: Tally) -> list[str]:
    """Empty for a mode that keeps no count."""
    return _situations(tally.situations) if tally.situations else []


def tally_in_brief(tally: Tally) -> str:
    if summary := tally.situations:
        right = summary.best + summary.good
        return f"{right}/{right + summary.bad + summary.missed} best or good"
    return ""


def _situations(summary: SituationsSummary) -> list[str]:
    taken = "" if summary.answer_s is None else f" Median answer {summary.answer_s:.2f} s."
    return [
        f"Situations: {summary.best} best, {summary.good} good, {summary.bad} bad, {summary.missed} missed.",
        f"Streak {summary.streak}, longest {summary.longest_streak}.{taken}",
    ]
