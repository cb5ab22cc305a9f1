"""What a mode has kept count of, in words for the terminal, the history and the headset."""

from collections import Counter
from collections.abc import Sequence

from trainer.bus.messages import DrillProgress, ModeResults, RepVerdict, SituationsSummary
from trainer.text import sentence

REPLAY_HINT = "Any ball button: slow replay"
MARKS = {True: "\N{CHECK MARK}", False: "\N{BALLOT X}"}


def result_lines(tally: ModeResults) -> list[str]:
    """Empty for a mode that keeps no count."""
    if tally.drill:
        return _drill(tally.drill)
    return _situations(tally.situations) if tally.situations else []


def result_in_brief(tally: ModeResults) -> str:
    if summary := tally.situations:
        right = summary.best + summary.good
        return f"{right}/{right + summary.bad + summary.missed} best or good"
    if drill := tally.drill:
        return f"{drill.won}/{len(drill.results)} won{', new best' if drill.new_best else ''}"
    return ""


def commonest_reason(verdicts: Sequence[RepVerdict]) -> list[str]:
    """For a lost rep, if there was one: that is what there is to learn from."""
    lost = [verdict for verdict in verdicts if not verdict.success]
    return [
        f"Most often {'lost' if lost else 'won'} ({count} of {len(lost or verdicts)}): {reason.rstrip('.')}."
        for reason, count in Counter(verdict.reason for verdict in lost or verdicts).most_common(1)
    ]


def verdict_line(verdict: RepVerdict) -> str:
    return f"{'Won' if verdict.success else 'Lost'}. {sentence(verdict.reason)}"


def rep_count(drill: DrillProgress) -> str:
    return str(drill.rep) if drill.open_ended else f"{drill.rep}/{drill.reps}"


def drill_stage(drill: DrillProgress) -> str:
    if drill.stage == "waiting":
        return f"Rep {drill.rep} in {drill.starts_in_s or 0} s"
    return {"live": "Play!", "judged": "Rest", "replay": "Slow replay"}[drill.stage]


def _drill(drill: DrillProgress) -> list[str]:
    played = len(drill.results)
    to_go = f", {drill.reps - played} not played" if played < drill.reps and not drill.open_ended else ""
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
