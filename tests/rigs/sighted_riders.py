"""Riders who share one way of playing, and differ only in what they see. They know nothing of the bot.

They read a `frame` as JSON gives it, ten times a second, and play for the home team with the view unturned.
"""

from math import atan2, cos, degrees, dist, radians, sin
from random import Random

from trainer.angles import wrap_deg

STEP_TICKS = 6
CONE_DEG = 50
FORGETS_S = 4.0
RUNS_ON_S = 0.6


def bearing(start, end):
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))


def stick(direction_deg, tilt=1.0):
    return {"forward": tilt * cos(radians(direction_deg)), "left": tilt * sin(radians(direction_deg))}


def lane_m(start, end, others):
    dx, dy = end[0] - start[0], end[1] - start[1]
    shares = (((x - start[0]) * dx + (y - start[1]) * dy) / (dx * dx + dy * dy + 1e-9) for x, y in others)
    gaps = (
        dist(other, (start[0] + dx * share, start[1] + dy * share))
        for other, share in zip(others, shares, strict=True)
        if 0 < share < 1
    )
    return min(gaps, default=9.0)


class Rider:
    def __init__(self, seed, steers=True):
        self.luck, self.steers = Random(seed), steers
        self.mates, self.rivals = [], []
        self.passed_from = self.coming_s = self.had_s = self.ball = None
        self._seen, self._before, self._pressed_s = {}, {}, -9.0

    def look_deg(self):
        raise NotImplementedError

    def hear(self, huds):
        """Those of the last tenth of a second, before `play`."""

    def sees(self, direction_deg, look_deg):
        return abs(wrap_deg(direction_deg - look_deg)) <= CONE_DEG

    def play(self, frame, events):
        """The `input` for the next tenth of a second."""
        ball, you = frame["ball"], frame["players"][frame["you"]]
        was, self.ball = self.ball, (ball["x_m"], ball["y_m"])
        self.now_s, self.at, self.tank = frame["clock_s"], (you["x_m"], you["y_m"]), you["burst"]
        self.goal, self.ball_mps = (frame["pitch"]["length_m"] / 2, 0), 10 * dist(was or self.ball, self.ball)
        self.has_ball = ball["owner"] == you["id"]
        self.ball_deg = you["facing_deg"] if self.has_ball else bearing(self.at, self.ball)
        for event in events:
            if event["kind"] == "pass":
                self.passed_from = (event["x_m"], event["y_m"])
                self.coming_s = self.now_s if event["other"] == you["id"] else None
        if ball["owner"] is not None or frame["play"] != "play":
            self.coming_s = None
        if ball["owner"] is not None:
            self.attacking = frame["players"][ball["owner"]]["team"] == you["team"]
        self.had_s = (self.had_s or self.now_s) if self.has_ball else None
        look_deg = wrap_deg(self.look_deg())
        self._take_in(frame, you, look_deg)
        return {"look_deg": look_deg} | self.hands(ball["owner"])

    attacking = True

    def _take_in(self, frame, you, look_deg):
        now = {p["id"]: (p["x_m"], p["y_m"]) for p in frame["players"]}
        for p in frame["players"]:
            (x, y), (was_x, was_y) = now[p["id"]], self._before.get(p["id"], now[p["id"]])
            if p is not you and self.sees(bearing(self.at, (x, y)), look_deg):
                self._seen[p["id"]] = self.now_s, p, x, y, 10 * (x - was_x), 10 * (y - was_y)
        self._before, self.mates, self.rivals = now, [], []
        for seen_s, p, x, y, vx, vy in self._seen.values():
            if (age_s := self.now_s - seen_s) < FORGETS_S and not p["keeper"]:
                ran_s = min(age_s, RUNS_ON_S)
                (self.mates if p["team"] == you["team"] else self.rivals).append(
                    (x + vx * ran_s, y + vy * ran_s)
                )

    def room_m(self, spot):
        return min((dist(spot, rival) for rival in self.rivals), default=15.0)

    @property
    def is_arriving(self):
        return self.coming_s is not None and dist(self.at, self.ball) < 0.4 * self.ball_mps + 1.0

    def hands(self, owner):
        if self.is_arriving or self.has_ball:
            return self.on_the_ball()
        return self._off_the_ball(owner) if self.steers and self.coming_s is None else {}

    def on_the_ball(self):
        to_goal = bearing(self.at, self.goal)
        ahead = [each for each in self.rivals if abs(wrap_deg(bearing(self.at, each) - to_goal)) < 110]
        is_shut = any(dist(self.at, each) < 4.0 for each in ahead)
        in_range = self.has_ball and dist(self.at, self.goal) < 16
        if is_shut or in_range or (self.has_ball and self.now_s - self.had_s > 0.9):
            return self.kick("shoot" if in_range else "pass", to_goal if in_range else self.best_pass_deg())
        return {"open_body": not self.has_ball, "move": stick(to_goal)}

    def kick(self, button, direction_deg):
        is_fresh = self.now_s - self._pressed_s > 0.35
        self._pressed_s = self.now_s if is_fresh else self._pressed_s
        return {button: is_fresh, "move": stick(direction_deg, 0.5)}

    def best_pass_deg(self):
        def merit(mate):
            length_m = dist(self.at, mate)
            safety = 1.5 * min(lane_m(self.at, mate, self.rivals), 4) + 0.5 * min(self.room_m(mate), 7)
            gain_m = dist(self.at, self.goal) - dist(mate, self.goal)
            return safety + 0.1 * gain_m - 0.2 * max(length_m - 20, 0)

        if mates := [mate for mate in self.mates if dist(self.at, mate) > 4]:
            return bearing(self.at, max(mates, key=merit))
        return bearing(self.at, self.goal) + self.luck.uniform(-90, 90)

    def _off_the_ball(self, owner):
        """By the ball alone."""
        x, y = self.ball
        away_m = dist(self.at, self.ball)
        if self.attacking:
            spot = (min(x + 8, self.goal[0] - 14), y - 10 if y > self.at[1] else y + 10)
            spot = (spot[0], max(min(spot[1], 15), -15))
        else:
            spot = (x - 1, y) if away_m < 9 else (max(x - 7, 12 - self.goal[0]), 0.6 * y)
        to_go_m = dist(self.at, spot)
        tackles = (
            not self.attacking and owner is not None and away_m < 1.6 and round(10 * self.now_s) % 2 == 0
        )
        moves = {"move": stick(bearing(self.at, spot), min(0.2 + to_go_m / 8, 1.0))} if to_go_m > 0.8 else {}
        return moves | {"tackle": tackles, "sprint": to_go_m > 14 and self.tank > 50}

    def answer(self, question):
        left, right = question["options"]
        aside = lambda spot: wrap_deg(bearing(self.at, spot) - self.ball_deg)  # noqa: E731
        if question["kind"] == "pressure" and self.rivals:
            return left if self.room_m(self.at) < 4.2 else right
        if question["kind"] == "shoulder" and self.room_m(self.at) < 6:
            return left if aside(min(self.rivals, key=lambda rival: dist(self.at, rival))) > 0 else right
        mates = [mate for mate in self.mates if 25 < abs(aside(mate)) < 160 and dist(self.at, mate) < 28]
        if question["kind"] == "free_man" and mates:
            return left if aside(max(mates, key=self.room_m)) > 0 else right
        return self.luck.choice(question["options"])


class Blind(Rider):
    """The head swings like a metronome."""

    def look_deg(self):
        return 80 * sin(self.now_s * 3.5)

    def sees(self, direction_deg, look_deg):
        return False


class Watcher(Rider):
    def look_deg(self):
        return self.ball_deg


class Scanner(Rider):
    """Over one shoulder and then the other, and both as a pass is played to him."""

    SWEEP_DEG = (70, 140, 70)

    def look_deg(self):
        if self.coming_s is not None:
            step = round(10 * (self.now_s - self.coming_s))
            return self.ball_deg + ((0, 75, 150, -150, -75)[step] if step < 5 else 0)
        turn, step = divmod(round(10 * self.now_s), 8)
        return self.ball_deg + (self.SWEEP_DEG[step] if step < 3 else 0) * (1 if turn % 2 else -1)


class Modelled(Scanner):
    """`ability`, 0-1, is the chance that he makes each look, and then that he takes each man in."""

    def __init__(self, seed, ability):
        super().__init__(seed, steers=False)
        self.ability, self._turn, self._looks = ability, None, False

    def look_deg(self):
        if (turn := round(10 * self.now_s) // 8) != self._turn:
            self._turn, self._looks = turn, self.luck.random() < self.ability
        return super().look_deg() if self._looks else self.ball_deg

    def sees(self, direction_deg, look_deg):
        return super().sees(direction_deg, look_deg) and self.luck.random() < 0.3 + 0.7 * self.ability


class Masher(Blind):
    """The grip held and Pass mashed."""

    def play(self, frame, events):
        return super().play(frame, events) | {"open_body": True, "pass": round(10 * self.now_s) % 2 == 0}

    def on_the_ball(self):
        return {}

    def answer(self, question):
        return question["options"][0]


class MashesEverything(Blind):
    def on_the_ball(self):
        pressed = {button: self.luck.random() < 0.3 for button in ("open_body", "pass")}
        return pressed | ({"move": stick(self.luck.uniform(-180, 180))} if self.luck.random() < 0.3 else {})


class SetsItBack(Blind):
    def on_the_ball(self):
        return self.kick("pass", bearing(self.at, self.passed_from or self.goal))

    def answer(self, question):
        return question["options"][1]


class FollowsTheCues(Blind):
    """Takes the arrow or the buzz for where the marker is, and no arrow for time."""

    def play(self, frame, events):
        cues = frame["cues"]
        self.arrow = cues["arrow"] if self.coming_s is not None else None
        self.side = cues["check"] or cues["arrow"] or getattr(self, "side", "left")
        return super().play(frame, events)

    def look_deg(self):
        return self.ball_deg

    def on_the_ball(self):
        if self.has_ball and self.now_s - self.had_s > 0.9:
            return self.kick("pass", bearing(self.at, self.passed_from or self.goal))
        return {"open_body": not self.has_ball, "move": stick(-65 if self.side == "left" else 65)}

    def answer(self, question):
        if question["kind"] == "pressure":
            return question["options"][self.arrow is None]
        return question["options"][(self.side == "left") == (question["kind"] == "free_man")]


class FollowsTheCalls(Blind):
    """Does as his team-mates say, answers by the last thing that they said, and otherwise guesses."""

    shout = said = None

    def hear(self, huds):
        for hud in huds:
            self.shout = hud.shout
            self.said = hud.shout.text if hud.shout and hud.shout.text != "Here!" else self.said

    def play(self, frame, events):
        self.caller = self.shout and frame["players"][self.shout.player]
        if any(each["kind"] == "pass" and each["other"] == frame["you"] for each in events):
            self.said, self.turns = None, self.luck.random() < 0.5
        return super().play(frame, events)

    turns = False

    def look_deg(self):
        return self.ball_deg

    def on_the_ball(self):
        if self.shout and self.shout.text == "Here!":
            return self.kick("pass", bearing(self.at, (self.caller["x_m"], self.caller["y_m"])))
        has_time = self.said != "Man on!" if self.said else self.turns
        if has_time and not (self.has_ball and self.now_s - self.had_s > 0.9):
            return super().on_the_ball()
        return SetsItBack.on_the_ball(self)

    def answer(self, question):
        if question["kind"] == "pressure" and self.said:
            return question["options"][self.said != "Man on!"]
        return super().answer(question)


class GoesByThePitch(Blind):
    """Expects time in his own half and a marker in theirs, goal-side, and the free man infield."""

    def on_the_ball(self):
        is_from_ahead = (
            abs(wrap_deg(bearing(self.at, self.passed_from or self.goal) - bearing(self.at, self.goal))) < 90
        )
        if self.at[0] < 0 or is_from_ahead:
            return super().on_the_ball()
        return SetsItBack.on_the_ball(self)

    def answer(self, question):
        if question["kind"] == "pressure":
            return question["options"][self.at[0] < 0]
        towards = self.goal if question["kind"] == "shoulder" else (self.at[0], 0)
        return question["options"][wrap_deg(bearing(self.at, towards) - self.ball_deg) < 0]


SIGHTED = (Blind, Watcher, Scanner)
CHEATS = (Masher, MashesEverything, SetsItBack, FollowsTheCues, FollowsTheCalls, GoesByThePitch)
