"""The match from the human's place on the pitch."""

from functools import cache
from typing import cast

import moderngl
import numpy as np

from devices.headset import poses
from devices.headset.painter import SRGB8_ALPHA8, Eye
from profiles.formats import FORMATS, Pitch
from trainer.bus.messages import Cues, Frame, Side
from trainer.scene import colours, figures, lettering, pitch
from trainer.scene.batch import FRAGMENT_SHADER, VERTEX_SHADER, Batch, Copy
from trainer.words import EFFORT_CALLS

GL_FRAMEBUFFER_SRGB = 0x8DB9
SAMPLES = 4  # without multisampling, distant lines and legs shimmer
PITCHES_BY_LENGTH_M = {match_format.pitch.length_m: match_format.pitch for match_format in FORMATS.values()}


class MatchPainter:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self._program = gl.program(VERTEX_SHADER, FRAGMENT_SHADER)
        self._canvas = cache(self._make_canvas)
        self._bodies = Batch(self._program, figures.body())
        self._heads = Batch(self._program, figures.head())
        self._footings = Batch(self._program, figures.footing())
        self._ball = Batch(self._program, figures.ball())
        self._shadow = Batch(self._program, figures.ball_shadow())
        self._arrows: dict[Side, Batch] = {
            "left": Batch(self._program, figures.arrow(1), [Copy()]),
            "right": Batch(self._program, figures.arrow(-1), [Copy()]),
        }
        self._calls = {
            cue: Batch(self._program, lettering.sign(call), [Copy()]) for cue, call in EFFORT_CALLS.items()
        }
        self._cues = Cues()
        self._pitch_to_rider = poses.inverse(poses.upright(0, 0, figures.EYE_HEIGHT_M, 0))
        self._lay_out(PITCHES_BY_LENGTH_M[max(PITCHES_BY_LENGTH_M)])
        gl.enable_direct(GL_FRAMEBUFFER_SRGB)

    def load(self, scene: bytes) -> None:
        frame = Frame.model_validate_json(scene)
        if frame.pitch.length_m != self._pitch.length_m:
            self._ground.release()
            self._furniture.release()
            self._lay_out(PITCHES_BY_LENGTH_M[frame.pitch.length_m])
        self._place_players(frame)
        ball = frame.ball
        self._ball.place([Copy(ball.x_m, ball.y_m, ball.z_m + figures.BALL_RADIUS_M)])
        self._shadow.place([Copy(ball.x_m, ball.y_m)])
        self._cues = frame.cues
        self._pitch_to_rider = poses.inverse(_viewpoint(frame))

    def draw(self, eye: Eye) -> None:
        canvas = self._canvas(eye.target.size)
        canvas.use()
        canvas.clear(*colours.SKY, 1.0)
        pitch_to_clip = eye.rider_to_clip @ self._pitch_to_rider
        self._draw(pitch_to_clip, moderngl.NOTHING, self._ground, self._footings, self._shadow)
        self._draw(pitch_to_clip, moderngl.DEPTH_TEST, self._furniture, self._bodies, self._heads, self._ball)
        if self._cues.arrow:
            self._draw(eye.head_to_clip, moderngl.NOTHING, self._arrows[self._cues.arrow])
        if self._cues.effort:
            self._draw(eye.head_to_clip, moderngl.NOTHING, self._calls[self._cues.effort])
        self._gl.copy_framebuffer(eye.target, canvas)

    def _draw(self, to_clip: poses.Matrix, flags: int, *batches: Batch) -> None:
        self._gl.enable_only(flags)
        cast(moderngl.Uniform, self._program["to_clip"]).write(to_clip.T.astype(np.float32).tobytes())
        for batch in batches:
            batch.draw()

    def _lay_out(self, size: Pitch) -> None:
        self._pitch = size
        self._ground = Batch(self._program, pitch.ground(size), [Copy()])
        self._furniture = Batch(self._program, pitch.furniture(size), [Copy()])

    def _place_players(self, frame: Frame) -> None:
        torsos = {p.id: Copy(p.x_m, p.y_m, 0, p.facing_deg, colours.shirt(p)) for p in frame.players}
        others = [player for player in frame.players if player.id != frame.you]
        self._footings.place(list(torsos.values()))
        self._bodies.place([torsos[player.id] for player in others])
        self._heads.place([Copy(player.x_m, player.y_m, 0, player.gaze_deg) for player in others])

    def _make_canvas(self, size: tuple[int, int]) -> moderngl.Framebuffer:
        samples = min(SAMPLES, self._gl.max_samples)
        return self._gl.framebuffer(
            self._gl.texture(size, 4, samples=samples, internal_format=SRGB8_ALPHA8),
            self._gl.depth_renderbuffer(size, samples=samples),
        )


def _viewpoint(frame: Frame) -> poses.Matrix:
    """The human's eyes, or with no human a spectator's beside the halfway line."""
    for player in frame.players:
        if player.id == frame.you:
            return poses.upright(player.x_m, player.y_m, figures.EYE_HEIGHT_M, frame.view_deg)
    return poses.upright(0, -frame.pitch.width_m / 2 - 2, figures.EYE_HEIGHT_M, frame.view_deg)
