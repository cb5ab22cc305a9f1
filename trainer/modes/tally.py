"""What a mode has kept count of, in words for the terminal, the history and the headset."""

from trainer.bus.messages import DrillProgress, SituationsSummary, Tally


def tally_lines(tally: Tally) -> list[str]:
    """Empty for a mode that keeps no count."""
    if tally.drill:
        return _drill(tally.drill)
    return _situations(tally.situations) if tally.situations else []


def tally_in_brief(tally: Tally) -> str:
    if summary := tally.situations:
        right = summary.best + summary.good
        return f"{right}/{right + summary.bad + summary.missed} best or good"
    if drill := tally.drill:
        return f"{drill.won}/{len(drill.results)} won{', new best' if drill.new_best else ''}"
    return ""


def _drill(drill: DrillProgress) -> list[str]:
    played = len(drill.results)
    to_go = f", {drill.reps - played} not played" if played < drill.reps else ""
    lines = [f"{drill.title}, {drill.difficulty}: {drill.won} of {played} won{to_go}."]
    if drill.new_best:
        lines.append("A new personal best.")
    elif drill.best is not None:
        lines.append(f"Your best is {drill.best} of {drill.reps}.")
    return lines


def _situations(summary: SituationsSummary) -> list[str]:
    taken = "" if summary.answer_s is None else f" Median answer {summary.answer_s:.2f} s."
    return [
        f"Situations: {summary.best} best, {summary.good} good, {summary.bad} bad, {summary.missed} missed.",
        f"Streak {summary.streak}, longest {summary.longest_streak}.{taken}",
    ]
