"""Last Man: he runs at you, brakes and cuts. The ball is safe at his feet until he shapes to shoot."""

from typing import ClassVar

from sim.codes import Action, EventKind, Tell
from sim.constants import RUN_MPS
from trainer.drilling.defending import (
    FOULED,
    OUR_GOAL,
    RAN_PAST,
    drop_off,
    from_goal_m,
    goalwards,
    has_lunged,
    in_his_way,
    is_beaten,
)
from trainer.drilling.drill import Drill, Role, SetUp, Verdict
from trainer.drilling.play import YOU, Play, Point, apart_m
from trainer.drilling.routines import all_until
from trainer.drilling.steps import Step, cut_and_take_on, jockey, mark, run, shoot, take_on, wait

HIM = "striker"
RANGE_M = 28.0
ROOM_TO_SHOOT_M = 5.0
CLOSE_M = 2.5
MOST_CUTS = 5
IN_REACH_M = 1.35
TO_REACT_S = 0.13  # added to his tells: a pro's own are over before a person can see one and lunge

STEPPED_IN = "Read the tells and stepped in"
CHARGED_DOWN = "Stepped in and charged the shot down"
GAMBLED = "Got lucky diving in: wait for his head to drop"
HELD_UP = "Kept him from shooting"
DIVED_IN = "Dived in before he shaped to shoot"
SOLD = "Bought the fake"
LATE = "Went in too late: go as his head drops"
TOO_FAR = "Went in from too far away"
UNLUCKY = "Picked the right moment, but he rode the tackle"
STOOD_OFF = "Stood off and gave him the shot"
WATCHED = "Watched him shoot: tackle as his head drops"


class LastMan(Drill):
    name = "last-man"
    title = "Last Man"
    brief = "Back off a stride in front of him. Tackle only when his head drops to shoot."
    ours: ClassVar = {YOU: 4, "beaten": 5}
    theirs: ClassVar = {HIM: 9}
    limit_s = 24.0
    effort = "press"
    calls_for_a_sprint = False

    _shaped = _beat_the_backswing = False
    _fault: str | None = None  # what your lunge will be blamed on, if it fails

    def set_up(self) -> SetUp:
        luck = self.luck
        x, y = luck.between(-14, -9), luck.between(2, 14)
        you = x - luck.between(9, 11), y * 0.75 + luck.between(-4, 4)
        # No sprinting: an empty tank makes a weak tackle.
        stay_close = mark(HIM, 1.5, 0.1, pace_mps=RUN_MPS).until(lambda play: play[HIM].tell)
        roles = {
            YOU: Role(you, [*drop_off(HIM, 10.0, 5.5), stay_close, jockey(0.7)]),
            "beaten": Role((x + 13, y + 4), [wait().lasting(0.8), run((-35, 4), 1.5)]),
            HIM: Role((x, y), self._attack()),
        }
        return SetUp(HIM, roles)

    def _attack(self) -> list[Step]:
        """Any stop may end in a cut or in the shot, so the ball alone gives nothing away."""
        brakes_at_m, way = self.luck.between(25, 28), self.luck.either_side()
        drive = take_on(OUR_GOAL, self.by_level(4.0, 5.4), berth_m=1.4)
        moves, shot = [self._brake()], shoot(self.level.tell_s + TO_REACT_S)
        for _ in range(int(self.luck.between(0, MOST_CUTS + 1))):
            way = -way
            moves += [*self._cut(way), self._brake()]
        return [
            drive.lasting(5.0).until(
                lambda play: from_goal_m(play[HIM]) < brakes_at_m or _sees_a_chance(play)
            ),
            *all_until(_sees_a_chance, *moves),
            # If you have dived in, he runs on past you first.
            take_on(OUR_GOAL, berth_m=1.5).until(lambda p: not has_lunged(p) or from_goal_m(p[HIM]) < 12),
            shot.until(lambda play: play[HIM].action == Action.FEINT),
            # That was a fake: he steps aside and shapes up again.
            take_on(lambda play: (play[HIM].target_x, play[HIM].target_y), 4.0).lasting(0.6),
            self._brake(),
            shot,
        ]

    def _brake(self) -> Step:
        return take_on(OUR_GOAL, 1.4).lasting(self.luck.between(0.7, 1.0))

    def _cut(self, way: int) -> list[Step]:
        def across(play: Play) -> Point:
            return goalwards(play[HIM], 1.0, 8.0 * way * play.side)

        return cut_and_take_on(across, self.by_level(2.6, 3.8), self.luck.between(0.6, 0.9))

    def judge(self, play: Play) -> Verdict | None:
        self._follow_your_lunge(play)
        if play.last(EventKind.TACKLE, by=YOU):
            return Verdict(False, GAMBLED) if self._fault == DIVED_IN else Verdict(True, STEPPED_IN)
        if self._beat_the_backswing and play.last(EventKind.BLOCK, by=YOU):
            return Verdict(True, CHARGED_DOWN)
        shot = play.last(EventKind.SHOT)
        if is_beaten(play) or (shot and play.you.action != Action.TACKLE):
            return self.judge_at_the_whistle(play)
        return None

    def _follow_your_lunge(self, play: Play) -> None:
        him, lunging = play[HIM], play.you.action == Action.TACKLE
        self._shaped |= bool(him.tell)
        if lunging and Tell.NONE < him.tell < Tell.BACKSWING:
            self._beat_the_backswing = True
        elif him.action == Action.FEINT:
            self._beat_the_backswing = False
        if lunging and not self._shaped:
            self._fault = DIVED_IN
        elif lunging and self._fault not in (DIVED_IN, SOLD):
            in_time = UNLUCKY if apart_m(play.you, play.ball) < IN_REACH_M else TOO_FAR
            self._fault = in_time if him.tell else LATE if play.last(EventKind.SHOT) else SOLD

    def judge_at_the_whistle(self, play: Play) -> Verdict:
        if play.you_fouled:
            return Verdict(False, FOULED)
        if not play.last(EventKind.SHOT) and not is_beaten(play):
            return Verdict(True, HELD_UP)
        if self._fault:
            return Verdict(False, self._fault)
        if not play.last(EventKind.SHOT) or in_his_way(play[HIM], play.you)[0] < 0:
            return Verdict(False, RAN_PAST)
        return Verdict(False, STOOD_OFF if play.gap_m(HIM) > CLOSE_M else WATCHED)


def _sees_a_chance(play: Play) -> bool:
    ahead_m, _ = in_his_way(play[HIM], play.you)
    has_room = ahead_m < -1.0 or play.gap_m(HIM) > ROOM_TO_SHOOT_M
    return has_lunged(play) or (has_room and from_goal_m(play[HIM]) < RANGE_M)
