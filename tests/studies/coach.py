"""For docs/figures.md. Run as `python -m tests.studies.coach`; it takes a few minutes."""

from functools import partial
from itertools import cycle
from math import nan
from statistics import fmean

from tests.rigs import heads
from trainer.app.script.bot_match import play
from trainer.coach.habits import FORMULAS, rate

SECONDS = 300
SEEDS = range(1, 5)
HEAD_SEEDS = range(1, 11)


def rate_the_bot(match_format, skill):
    ratings, passes = [], []
    for seed in SEEDS:
        played = play(skill, seed, SECONDS, match_format, keep_ticks=False)
        ratings.append({habit.id: habit.value for habit in played.coach.habits()})
        passes.append(played.coach.receptions_rated * 60 / SECONDS)
    gaps = sum(None in rating.values() for rating in ratings)
    print(f"{match_format}, skill {skill}: {gaps} of {len(SEEDS)} seeds leave a habit unmeasured")
    print(f"  receptions a minute {fmean(passes):.1f} (lowest {min(passes):.1f})")
    for habit in FORMULAS:
        values = [rating[habit] for rating in ratings if rating[habit] is not None]
        print(f"  {habit:15} {fmean(values or [nan]):.2f}  measured on {len(values)}")


def rate_scripted_heads():
    matches = [(played, played.ball_bearings()) for played in (play(1, seed, SECONDS) for seed in HEAD_SEEDS)]
    scripts = dict(heads.FOLLOWERS)
    for scanner in heads.SCANNERS:
        scripts |= {f"{scanner.__name__} at {r}": partial(scanner, per_s=r) for r in heads.RATES_PER_S}
    print("scans a second: over whole matches; as rated, pooled; and as rated in the single matches")
    for name, script in scripts.items():
        scans, receptions, singles = 0, [], []
        for (played, ball), hz in zip(matches, cycle(heads.LINKS_HZ)):
            yaws = heads.delivered(script(ball), hz)
            scans += len(heads.detected(ball, yaws))
            coach = played.coached_with(yaws)
            receptions += coach.receptions
            singles.append(rate("scan_rate", coach.receptions).value)
        counted, rated = scans / SECONDS / len(matches), rate("scan_rate", receptions).value
        print(f"  {name:26} {counted:.3f}  {rated:.3f}  {min(singles):.2f} to {max(singles):.2f}")


if __name__ == "__main__":
    for match_format in ("8v8", "11v11"):
        for skill in (0, 1):
            rate_the_bot(match_format, skill)
    rate_scripted_heads()
