"""Hangs each sheet in its place, and draws them over the world.

The shoulder cues and the vignette are fixed to the head. Calls turn with it but stay level. The figures
follow it lazily, in the sky, where they hide no play. The panel stands still, with the figures on top of it.
"""

import math

import moderngl
import numpy as np

from devices.headset import poses
from devices.headset.poses import Matrix
from devices.headset.renderer import Eye
from trainer.bus.messages import Cues
from trainer.bus.messages.hud import Hud
from trainer.headset.renderer.overlay import cues, drill, figures, panel
from trainer.headset.renderer.overlay.atlas import Atlas
from trainer.headset.renderer.overlay.head_follow import CallHeight, LazyFollower, eased
from trainer.headset.renderer.overlay.quad_batch import (
    FRAGMENT_SHADER,
    VERTEX_SHADER,
    Quad,
    QuadBatch,
    facing,
    rim,
    shifted,
)
from trainer.headset.renderer.overlay.text_layout import TextLayout
from trainer.headset.scene import Scene

READING_M = 2.0  # the eyes converge at about the distance that the lenses focus on
CUES = facing(1.5)  # nearer than the grass and the players that they cover
FIGURES = facing(READING_M, up_deg=15) @ shifted(-4)
CARD = facing(READING_M, up_deg=-17) @ shifted(5)  # on the grass, below the feet of all but the nearest
PANEL = facing(READING_M)
VIGNETTE = facing(100)  # far enough for both eyes to see its edge in the same direction

TANK_EASE_S = 0.12
VIGNETTE_EASE_S = 0.15
SKY_BALL_M, SKY_BALL_OPACITY, SKY_BALL_EASE_S = 3.0, 0.2, 0.12  # the figures must not hide a high ball
WIDEST_CLEAR_DEG, NARROWEST_CLEAR_DEG, VIGNETTE_EDGE_DEG = 45, 18, 22
# The picture stays opaque, for a runtime that looks at its alpha.
BLENDING = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA


class Overlay:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self._atlas = Atlas(gl)
        self.layout = TextLayout(self._atlas)
        self.program = gl.program(VERTEX_SHADER, FRAGMENT_SHADER)
        self._vignette, self._figures, self._tank, self._panel, self._calls, self._shoulder, self._card = (
            QuadBatch(self.program) for _ in range(7)
        )
        self._follower = LazyFollower()
        self._call_height = CallHeight()
        self._scene: Scene | None = None
        self._prepared_s = -math.inf  # so that the first frame has nothing to ease from
        self._tank_level = self._vignette_level = self._cue_strength = 0.0
        self._figures_opacity = 1.0
        self._figures_place = self._panel_place = self._calls_place = self._card_place = np.eye(4)

    def load(self, scene: Scene) -> None:
        self._scene = scene
        hud = scene.hud
        in_play = Hud() if scene.panel else hud  # nothing may cover the panel
        cued = scene.frame.cues if scene.frame and not scene.panel else Cues()
        self._cue_strength = cued.strength
        self._shoulder.show(cues.shoulder, self.layout, cued.arrow, cued.check)
        if in_play.drill and in_play.drill.stage == "replay":
            self._calls.show(drill.replay_badge, self.layout)
        else:
            self._calls.show(cues.calls, self.layout, (in_play.call or "").upper(), in_play.headline)
        self._panel.show(panel.lay_out, self.layout, scene.panel, hud.headline)
        self._figures.show(figures.figures, self.layout, hud)
        self._card.show(drill.card, self.layout, in_play.drill)

    def prepare(self, now_s: float, head: Matrix) -> None:
        if (scene := self._scene) is None:
            return
        elapsed_s, self._prepared_s = max(0, now_s - self._prepared_s), now_s
        self._tank_level = eased(self._tank_level, scene.tank, elapsed_s, TANK_EASE_S)
        self._vignette_level = eased(self._vignette_level, scene.vignette, elapsed_s, VIGNETTE_EASE_S)
        is_ball_high = scene.frame and not scene.panel and scene.frame.ball.z_m > SKY_BALL_M
        opacity = SKY_BALL_OPACITY if is_ball_high else 1.0
        self._figures_opacity = eased(self._figures_opacity, opacity, elapsed_s, SKY_BALL_EASE_S)
        self._tank.show(figures.tank, self._tank_level)
        self._vignette.show(_vignette, self._vignette_level)
        self._calls_place = poses.levelled(head) @ facing(READING_M, self._call_height.up_deg(head))
        followed = self._follower.update(head, elapsed_s)
        self._figures_place, self._card_place = followed @ FIGURES, followed @ CARD
        if scene.panel:
            self._panel_place = PANEL @ shifted(panel.top(scene.panel))
            self._figures_place = self._panel_place @ shifted(figures.GAP)

    def set_gl_state(self) -> None:
        """Before any sheet is drawn."""
        self._gl.enable_only(moderngl.BLEND)
        self._gl.blend_func = BLENDING  # type: ignore[assignment]  # its stub lacks the four-factor form
        self._atlas.use()

    def draw(self, eye: Eye) -> None:
        self.set_gl_state()
        self._vignette.draw(eye.head_to_clip, VIGNETTE)
        self._figures.draw(eye.rider_to_clip, self._figures_place, self._figures_opacity)
        self._tank.draw(eye.rider_to_clip, self._figures_place, self._figures_opacity)
        self._panel.draw(eye.rider_to_clip, self._panel_place)
        self._card.draw(eye.rider_to_clip, self._card_place)
        self._calls.draw(eye.rider_to_clip, self._calls_place)
        self._shoulder.draw(eye.head_to_clip, CUES, self._cue_strength)


def _vignette(level: float) -> list[Quad]:
    """It fades in as it starts to close, so that it never appears with a jump."""
    clear_deg = WIDEST_CLEAR_DEG + min(level, 1) * (NARROWEST_CLEAR_DEG - WIDEST_CLEAR_DEG)
    ink = 0, 0, 0, min(1, 5 * level)
    return [rim(clear_deg, clear_deg + VIGNETTE_EDGE_DEG, ink)] if level > 0 else []
