"""Draws studies frame by frame. Run as `python -m tests.pictures.studies PATH DATA_DIR STUDY...`."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tests.pictures.moves import GRASS, INK, SMOOTH, camera, draw_player
from tests.rigs.posing import about_vertical
from trainer.body.gltf import station_footballer_glb
from trainer.headset.renderer.world.footballer import Footballer
from trainer.headset.renderer.world.frame_arrays import FrameArrays
from trainer.headset.renderer.world.posing import Poser
from trainer.motion.match_figures import BALL_RADIUS_M
from trainer.motion.studies.finder import study

FROM_KEY = range(-27, 22, 3)  # frames
SCALE = SMOOTH * 75
WIDTH, HEIGHT = round(1.25 * SCALE), round(2.3 * SCALE)
TO_RIG = np.array([[0.0, 1, 0], [0, 0, 1], [1, 0, 0]])


def main(path, data_dir, *names):
    footballer = Footballer(station_footballer_glb(Path(data_dir)))
    sheet = Image.new("RGB", (WIDTH * (len(FROM_KEY) + 1), HEIGHT * len(names)), GRASS)
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(10 * SMOOTH)
    for row, name in enumerate(names):
        clip, poser = study(name, 1).clips[0], Poser(footballer)
        axes = about_vertical(-np.radians(clip.heading_deg)) @ TO_RIG
        for at, frame in enumerate(map(FrameArrays.of, clip.frames), -clip.key_frame):
            him = frame.row_of(clip.player)
            joints, place = poser.joints(frame)[him], (*frame.places[him], 0)
            if at in FROM_KEY:
                left = (FROM_KEY.index(at) + 1) * WIDTH
                ball = axes @ (frame.ball - place + (0, 0, BALL_RADIUS_M))
                posed = axes @ joints[:, :3, :3], (joints[:, :3, 3] - place) @ axes.T
                origin, view = (left, (row + 0.93) * HEIGHT), camera(20 if name == "cut" else 75)
                draw_player(
                    pen, origin, SCALE, view, *posed, ball if np.hypot(ball[0], ball[2]) < 0.8 else None
                )
                pen.text((left - 0.45 * WIDTH, row * HEIGHT), frame.moves[him][:17], INK, font)
    sheet.reduce(SMOOTH).save(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
