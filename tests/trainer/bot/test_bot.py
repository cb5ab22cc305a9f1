"""One decision at a time, in scenes built by hand."""

import math
from itertools import pairwise
from random import Random

import pytest

from sim.codes import AWAY, DT, HOME, TICKS_PER_S, Role
from tests.rigs.scenes import FIRST_OPPONENT, YOU, Scene, at
from trainer.bot.ability import SKILLED
from trainer.bot.bot import Bot
from trainer.bot.memory import Memory
from trainer.coach.coach import CoachCues
from trainer.coach.geometry import distance_m
from trainer.coach.head import Head
from trainer.modes.controls import from_headset
from trainer.modes.football.controls import view_rad

NO_CUES = CoachCues()


@pytest.fixture(params=[HOME, AWAY])
def scene(request):
    return Scene(request.param)


def watch(bot, scene, seconds, cues=NO_CUES, runs=False):
    """The controls of each tick. With `runs`, the move stick moves him."""
    controls = []
    for _ in range(round(seconds * TICKS_PER_S)):
        scene.tick += 1
        controls.append(from_headset(bot.act(scene.snapshot(), cues)))
        cues = cues._replace(buzz=None)
        if runs:
            move = controls[-1].move
            scene.you = (scene.you[0] + 5 * DT * move.forward, scene.you[1] + 5 * DT * move.left)
    return controls


def skilled(seed=1):
    return Bot(1, seed, 200)


def test_he_steps_out_from_behind_a_defender(scene):
    scene.mate, scene.other_mates, scene.opponents = (-13, 0), [(13, 0)], [(-3, 0)]
    watch(skilled(), scene, 5, runs=True)
    assert abs(scene.you[1]) > 4


@pytest.mark.parametrize(("defenders", "has_offside"), [(10, True), (10, False), (6, True), (6, False)])
def test_a_striker_minds_offside_only_where_it_is_the_law(scene, defenders, has_offside):
    scene.has_offside = has_offside
    scene.role, scene.mate, scene.you = Role.STRIKER, (8, 0), (20, 0)
    scene.opponents = [(33, 0)] + [(10, 5 * n - 22) for n in range(defenders)]
    watch(skilled(), scene, 6, runs=True)
    assert (scene.you[0] <= 10) == has_offside


def test_the_nearest_man_gets_goal_side_and_tackles(scene):
    scene.owner, scene.possession, scene.opponents = FIRST_OPPONENT, 1 - scene.team, [(3, 4)]
    controls = watch(skilled(), scene, 4, runs=True)
    assert math.dist(scene.you, (3, 4)) < 1.5
    assert scene.you[0] < 3
    assert any(each.tackle for each in controls)


def test_he_leaves_the_press_to_a_nearer_team_mate(scene):
    scene.owner, scene.possession = FIRST_OPPONENT, 1 - scene.team
    scene.mate, scene.opponents, scene.other_mates = (7, 5), [(9, 5)], [(-9, 0)]
    watch(skilled(), scene, 4, runs=True)
    assert math.dist(scene.you, (9, 5)) > 5


def test_he_chases_a_loose_ball(scene):
    scene.owner, scene.ball = None, (-3, -5)
    watch(skilled(), scene, 3, runs=True)
    assert math.dist(scene.you, (-3, -5)) < 1


def test_he_passes_to_the_free_man(scene):
    scene.owner, scene.mate, scene.other_mates, scene.opponents = YOU, (8, 10), [(8, -10)], [(4, 5)]
    kick = next(each for each in watch(skilled(), scene, 2) if each.pass_)
    assert kick.move.left < 0 < kick.move.forward


def test_he_shoots_in_front_of_goal(scene):
    scene.owner, scene.you = YOU, (24, 2)
    assert any(each.shoot for each in watch(skilled(), scene, 2))


def send_him_the_ball(scene):
    scene.owner, scene.receiver, scene.ball, scene.ball_velocity = None, YOU, (-2, 0), (10, 0)


def test_he_takes_a_moment_to_react(scene):
    bot = skilled()
    watch(bot, scene, 1)
    send_him_the_ball(scene)
    opened = [each.open_body for each in watch(bot, scene, 1)]
    assert 0.15 <= opened.index(True) * DT <= 0.35


def test_skill_opens_the_body_and_pushes_the_touch_forward(scene):
    send_him_the_ball(scene)
    novice, expert = ([watch(Bot(skill, n, 200), scene, DT)[0] for n in range(40)] for skill in (0, 1))
    assert sum(each.open_body for each in novice) < 12 < 32 < sum(each.open_body for each in expert)
    assert sum(c.move.forward > 0 for c in novice) < 20 < 32 < sum(c.move.forward > 0 for c in expert)


def test_he_plays_it_first_time_when_he_has_seen_a_man_on(scene):
    scene.opponents = [(1.5, 1)]
    send_him_the_ball(scene)
    (controls,) = watch(skilled(), scene, DT)
    assert (controls.pass_, controls.open_body) == (True, False)


def test_he_knows_only_what_his_eyes_have_passed_over_and_that_fades(scene):
    memory, ahead = Memory(SKILLED, Random(1)), Head.turned(0, 74)
    view_deg = math.degrees(view_rad(scene.snapshot()))

    def believed_off_m():
        now = scene.snapshot()
        return distance_m(memory.recall(now).players[FIRST_OPPONENT], now.players[FIRST_OPPONENT])

    scene.opponents = [(-12, 3)]
    memory.look(scene.snapshot(), ahead, view_deg)
    scene.opponents = [(-2, 1)]
    memory.look(scene.snapshot(), ahead, view_deg)
    assert believed_off_m() > 9
    memory.look(scene.snapshot(), Head.turned(74, 74), view_deg)
    fresh_m = believed_off_m()
    scene.tick += 8 * TICKS_PER_S
    assert fresh_m < 0.2 < believed_off_m()


@pytest.mark.parametrize("cue", ["arrow", "buzz"])
@pytest.mark.parametrize(("side", "sign"), [("left", 1), ("right", -1)])
def test_the_skilled_answer_a_cue_and_novices_seldom_do(cue, side, sign):
    def answers(skill, seed):
        controls = watch(Bot(skill, seed, 200), Scene(), 0.7, CoachCues(**{cue: side}))
        return any(sign * each.look_deg > 45 for each in controls)

    assert sum(answers(0, seed) for seed in range(20)) < 7
    assert sum(answers(1, seed) for seed in range(20)) > 16


def test_the_neck_is_human_wherever_the_ball_jumps(scene):
    bot, yaws = skilled(), []
    for ball_deg in (170, -170, 0, 100, -100):
        scene.mate = at(ball_deg, 10)
        yaws += [each.look_deg for each in watch(bot, scene, 1.5)]
    assert 65 < max(map(abs, yaws)) <= 75
    assert max(abs(b - a) for a, b in pairwise(yaws)) / DT < 600


def test_a_seed_decides_everything():
    assert watch(skilled(1), Scene(), 5) == watch(skilled(1), Scene(), 5) != watch(skilled(2), Scene(), 5)


@pytest.mark.parametrize("ftp_w", [120, 350])
def test_an_empty_tank_makes_him_pedal_harder_and_his_heart_follows(ftp_w):
    bot, scene = Bot(1, 1, ftp_w), Scene()
    scene.tick = 30 * TICKS_PER_S
    easy = bot.pedalling(scene.snapshot())
    scene.tick, scene.tank = 60 * TICKS_PER_S, 0
    hard = bot.pedalling(scene.snapshot())
    assert 0.5 * ftp_w < easy[0] < 0.7 * ftp_w < ftp_w < hard[0] < 1.5 * ftp_w
    assert 70 < easy[1] < hard[1] < 110
    assert 100 < easy[2] < hard[2] < 190


def test_skill_out_of_range_is_refused():
    with pytest.raises(ValueError, match="from 0 to 1"):
        Bot(1.5, 1, 200)
