"""Whether Situations' grades are right, and whether they come in time.

uv run python -m tests.studies.situations [PAIRS_OF_MATCHES] [FIRST_SEED] [LIVE_SECONDS] [FORMAT]
"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from random import Random

import numpy as np

from profiles.names import LevelName, PositionName
from sim.codes import TICKS_PER_S, EventKind
from tests.rigs.quiz import GameTimeExecutor, QuizRig, situations_game
from trainer.modes.football.playouts.option import NO_ORDER
from trainer.modes.football.playouts.rollouts import play_forward
from trainer.modes.football.situations.grading import grades
from trainer.modes.football.situations.quiz import SECONDS_AT_SPEED

MINUTES = 4
FRESH_FUTURES = 192
REVALUES_EVERY = 2
SEQUEL_S = 15
SEQUELS = 20
BOTS = {"best": max, "worst": min}


def interval(values):
    return f"{np.mean(values):+.3f} ± {1.96 * np.std(values, ddof=1) / np.sqrt(len(values)):.3f}"


def tally(events, team):
    """Goal difference and shot difference."""
    goals, shots = (
        sum(1 if e.team == team else -1 for e in events if e.kind == kind)
        for kind in (EventKind.GOAL, EventKind.SHOT)
    )
    return goals, shots


def lost_soon(events, tick, team):
    takings = (EventKind.RECOVERY, EventKind.THROW_IN, EventKind.GOAL_KICK, EventKind.FREE_KICK)
    return any(e.kind in takings and e.team != team and 0 < e.tick - tick <= 5 * TICKS_PER_S for e in events)


def play(number, seed, bot, game_format):
    """Positions, levels, speeds and ends all come round."""
    position, level = list(PositionName)[3 * number % 8], list(LevelName)[(number + number // 8) % 4]
    game = situations_game(seed, MINUTES, position, level, ("home", "away")[number // 3 % 2], game_format)
    executor = GameTimeExecutor(game)
    viewer, asked = QuizRig(game, number % 5 + 1, executor), []
    while news := viewer.next_news():
        if news.answer is None:
            question = viewer.quiz.question
            viewer.quiz.answer(news.number, BOTS[bot](question.choices, key=lambda c: c.worth).option.word)
            viewer.play_to(question.tick)
            asked.append((question, game.copy()))
    team = game.state.players[game.state.human.player].team
    lost = sum(lost_soon(viewer.events, question.tick, team) for question, _ in asked)
    luck = Random(f"{seed} {bot}")
    return {
        "asked": [question for question, _ in asked],
        "regraded": [pair for each in asked[::REVALUES_EVERY] for pair in regrade(*each, luck)],
        "sequels": [sequel_gain(*each, luck) for each in asked],
        "result": (*tally(viewer.events, team), lost),
        "late": viewer.quiz.late,
        "took_s": executor.took_s,
        "position": position.value,
        "level": level.value,
    }


def regrade(question, game, luck):
    seeds = [luck.getrandbits(32) for _ in range(FRESH_FUTURES)]
    fresh = grades([play_forward(game, choice.option.inputs, seeds).worth for choice in question.choices])
    return [(choice.grade, grade) for choice, grade in zip(question.choices, fresh, strict=True)]


def sequel_gain(question, game, luck):
    """Real goals and shots after the best choice less those after the worst, with no end value in it."""
    team, seeds = game.state.players[game.state.human.player].team, range(SEQUELS)
    gain, first = np.zeros(2), luck.getrandbits(31)
    for sign, pick in ((1, max), (-1, min)):
        inputs = pick(question.choices, key=lambda choice: choice.worth).option.inputs
        for seed in seeds:
            future = game.copy()
            future.state.random_state = first + seed
            events = future.step(inputs) + future.step(NO_ORDER, SEQUEL_S * TICKS_PER_S)
            gain += sign * np.array(tally(events, team))
    return gain / SEQUELS


def judge(pairs, first_seed, game_format):
    with ProcessPoolExecutor() as pool:
        jobs = {
            bot: [pool.submit(play, n, first_seed + n, bot, game_format) for n in range(pairs)]
            for bot in BOTS
        }
    report({bot: [job.result() for job in jobs[bot]] for bot in BOTS})


def report(played):
    matches = played["best"] + played["worst"]
    asked = [each for match in matches for each in match["asked"]]
    took_s = [seconds for match in matches for seconds in match["took_s"]]
    print(f"{len(asked)} situations in {len(matches)} matches, {sum(m['late'] for m in matches)} more late")
    print(f"a valuation takes at most {max(took_s):.2f} s of a core")
    for bot, its in played.items():
        print(f"{bot} bot: one every {60 * MINUTES * len(its) / sum(len(m['asked']) for m in its):.1f} s")
    for key in ("position", "level"):
        for value in dict.fromkeys(match[key] for match in matches):
            counts = [len(match["asked"]) for match in matches if match[key] == value]
            print(f"  {value}: every {60 * MINUTES / np.mean(counts):.0f} s")
    offered = Counter(choice.option.word for question in asked for choice in question.choices)
    for word, count in Counter(question.best.option.word for question in asked).most_common():
        print(f"  {word}: best in {count / len(asked):.0%} of all, {count} of its {offered[word]} offers")
    print("best by place:", sorted(Counter(q.choices.index(q.best) for q in asked).items()))
    best, worst = (np.array([match["result"] for match in played[bot]]) for bot in BOTS)
    for i, name in enumerate(("goal difference", "shot difference", "balls lost after a choice")):
        print(f"{name} a match: best {interval(best[:, i])}, worst {interval(worst[:, i])}, ", end="")
        print(f"gap {interval(best[:, i] - worst[:, i])}", flush=True)
    regraded = Counter(pair for match in matches for pair in match["regraded"])
    for was in ("best", "good", "bad"):
        print(f"{was}, re-valued:", {now: regraded[was, now] for now in ("best", "good", "bad")}, flush=True)
    goals, shots = np.array([gain for match in matches for gain in match["sequels"]]).T
    print(f"in the next {SEQUEL_S} s, best less worst: goals {interval(goals)}, shots {interval(shots)}")


def live(seconds, first_seed):
    """All five speeds at once by the wall clock, each with its own valuing thread, and nobody answering."""
    pools = {speed: ThreadPoolExecutor(1) for speed in SECONDS_AT_SPEED}
    viewers = {speed: QuizRig(situations_game(first_seed + speed), speed, pools[speed]) for speed in pools}
    appeared, open_s, ticks_ms = {}, {speed: [] for speed in pools}, []
    started = time.perf_counter()
    for tick in range(seconds * TICKS_PER_S):
        time.sleep(max(started + tick / TICKS_PER_S - time.perf_counter(), 0))
        for speed, viewer in viewers.items():
            before = time.perf_counter()
            news = viewer.tick()
            ticks_ms.append(1000 * (time.perf_counter() - before))
            if news and news.answer:
                open_s[speed].append(before - appeared[speed])
            elif news:
                appeared[speed] = before
    for speed, times in open_s.items():
        pools[speed].shutdown()
        print(f"speed {speed}: {SECONDS_AT_SPEED[speed]} s stated, {len(times)} asked, ", end="")
        print(f"open at least {min(times, default=0):.2f} s, {viewers[speed].quiz.late} late")
    print(
        "a tick, ms at the median, 99.9% and worst:",
        np.percentile(ticks_ms, [50, 99.9, 100]).round(2).tolist(),
    )


def main(pairs=10, first_seed=90_000, live_seconds=120, game_format="8v8"):
    situations_game(0).step()
    if pairs:
        judge(pairs, first_seed, game_format)
    if live_seconds:
        live(live_seconds, first_seed)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:4]), *sys.argv[4:])
