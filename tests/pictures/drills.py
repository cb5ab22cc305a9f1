"""Film strips of a drill from the rider's place, through the headset's renderer.

Run as `.ci/with-programs python -m tests.pictures.drills DRILL PATH`. Each row is a rep: the wait, the play
and the verdict. The head follows the ball as far as a seated rider's can.
docs/last-man.png is `--tells --pupils NeverCommits --levels amateur --seed 2 --size 280 --lens 75`.
"""

import argparse
import math
from itertools import count

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from devices.headset import poses
from devices.headset.renderer import Eye
from profiles.names import LevelName
from profiles.settings import SessionSettings
from sim.codes import TICKS_PER_S, Tell
from tests.rigs import eyes
from tests.rigs.drills import StandsStill, inputs_of
from tests.studies.drills import mistakes_in
from trainer.body.frames import Frames
from trainer.bot.practising import pupil_of
from trainer.bus.messages import Cues
from trainer.bus.messages.hud import Hud
from trainer.drilling.stage import Stage
from trainer.headset.scene import Scene
from trainer.modes.football.controls import view_rad
from trainer.modes.registry import DRILLS
from trainer.station import hud

NECK_REACH_DEG, NOD_DEG = 70, 35
VERDICT_AFTER_TICKS = TICKS_PER_S // 2
CAPTION = 16


def reps_of(practice, pupil, seed):
    """For each rep, a scene and a caption at every tick."""
    run, frames = practice.set_up(seed), Frames()

    def step(inputs):
        frames.on_events(run.step(inputs))
        snapshot = run.snapshot()
        tell = max(each.tell for each in snapshot.players)
        caption = f"{run.play.elapsed_s:.1f} s" if run.stage is Stage.LIVE else run.stage.value
        frame = frames.of(snapshot, view_rad(snapshot, 0), Cues())
        return Scene(frame=frame, hud=Hud(drill=hud.drill(practice.tally().drill))), caption, Tell(tell)

    while True:
        player, resting = pupil(run.ids), inputs_of(StandsStill(run.ids).decide(), 100)
        while run.stage is not Stage.WAITING or run.due_tick - run.state.tick > 5 * TICKS_PER_S:
            run.step(resting)
        waiting = [step(resting) for _ in range(run.due_tick - run.state.tick)]
        live = []
        while run.stage is not Stage.JUDGED:
            live.append(step(inputs_of(player.act(run.snapshot()), 100)))
        judged = [step(resting) for _ in range(VERDICT_AFTER_TICKS)]
        yield waiting[TICKS_PER_S], live, judged[-1]


def whole_rep(rep, across, last_s):
    waiting, live, judged = rep
    live = live[-round(last_s * TICKS_PER_S) :]
    return [waiting, *(live[round(at)] for at in np.linspace(0, len(live) - 2, across - 2)), judged]


def tells(rep):
    """The middle of each tell of the rep."""
    _, live, _ = rep
    spells = ([moment for moment in live if moment[2] is tell] for tell in Tell if tell)
    return [spell[len(spell) // 2] for spell in spells if spell]


def look(scene):
    """The head's turn and nod, and how far round the ball really is. A card is read with a level head."""
    frame = scene.frame
    you, ball = frame.players[frame.you], frame.ball
    dx, dy = ball.x_m - you.x_m, ball.y_m - you.y_m
    bearing_deg = math.remainder(math.degrees(math.atan2(dy, dx)) - frame.view_deg, 360)
    if scene.hud.drill.stage != "live":
        return 0, 0, bearing_deg
    up_deg = math.degrees(math.atan2(max(ball.z_m, 0.7) - scene.eye_height_m, math.hypot(dx, dy)))
    return (
        np.clip(bearing_deg, -NECK_REACH_DEG, NECK_REACH_DEG),
        np.clip(up_deg, -NOD_DEG, NOD_DEG),
        bearing_deg,
    )


def strip_of(rows, size, lens_deg):
    (renderer, target), clock = eyes.painting(size), count()
    edge = math.radians(lens_deg / 2)
    lens = poses.projection(-edge, edge, -edge, edge)
    sheet = Image.new("RGB", (size * max(map(len, rows)), (size + CAPTION) * len(rows)))
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(12)
    for row, moments in enumerate(rows):
        for column, (scene, when, tell) in enumerate(moments):
            yaw_deg, up_deg, ball_deg = look(scene)
            nod = math.radians(up_deg) / 2
            head = poses.upright(0, 0, 0, yaw_deg) @ poses.from_openxr(
                (math.sin(nod), 0, 0, math.cos(nod)), (0, 0, 0)
            )
            renderer.load(scene.model_dump_json().encode())
            for _ in range(2):  # the overlay glides after the head
                renderer.prepare(10 * next(clock), head)
            renderer.draw(Eye(lens @ poses.inverse(head), lens, target))
            left, top = column * size, row * (size + CAPTION)
            sheet.paste(Image.fromarray(eyes.pixels(target)), (left, top))
            side = "left" if ball_deg > 0 else "right"
            seen = (
                tell.name.lower().replace("set_up", "set-up").replace("_", " ")
                if tell
                else f"ball {abs(ball_deg):.0f}° {side}"
            )
            pen.text((left + 4, top + size + 1), f"{when}, {seen}", "white", font)
    return sheet


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drill", choices=DRILLS)
    parser.add_argument("path")
    parser.add_argument(
        "--levels", nargs="+", type=LevelName, default=[LevelName.RECREATIONAL, LevelName.PRO]
    )
    parser.add_argument("--pupils", nargs="+", help="class names; else the taught and the classic mistake")
    parser.add_argument("--legs", default="stick")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--reps", type=int, default=1)
    parser.add_argument("--across", type=int, default=8, help="pictures in a row")
    parser.add_argument("--size", type=int, default=240, help="of a picture, in pixels")
    parser.add_argument("--lens", type=float, default=90, help="field of view, in degrees")
    parser.add_argument("--last", type=float, default=60, help="only so many seconds before the verdict")
    parser.add_argument("--tells", action="store_true", help="one picture of each tell")
    asked = parser.parse_args()
    mode = DRILLS[asked.drill]
    pupils = [pupil_of(mode.drill), *mistakes_in(mode.drill), StandsStill]
    pupils = [each for each in pupils if each.__name__ in asked.pupils] if asked.pupils else pupils[:2]
    rows = []
    for level in asked.levels:
        for pupil in pupils:
            practice = mode(
                SessionSettings(mode=asked.drill, level=level, legs=asked.legs, reps=max(asked.reps, 10))
            )
            for _, rep in zip(range(asked.reps), reps_of(practice, pupil, asked.seed), strict=False):
                rows.append(tells(rep) if asked.tells else whole_rep(rep, asked.across, asked.last))
                print(f"{level}, {pupil.__name__}: {practice.run.reps[-1].verdict}")
    strip_of(rows, asked.size, asked.lens).quantize(256, Image.Quantize.MAXCOVERAGE).save(
        asked.path, optimize=True
    )


if __name__ == "__main__":
    main()
