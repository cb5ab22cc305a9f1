"""Hangs each sheet in its place, in the order in which they are drawn over the world.

The shoulder cues, the ball tracker and the vignette are fixed to the head. Calls turn with it but stay level.
The figures follow it lazily, in the sky, where they hide no play. The panel stands still, below the figures.
A question is where the eyes are, and its verdict rises clear of the players. It is shown with nothing else.
"""

import math

import numpy as np
from numpy.typing import NDArray

from devices.headset import poses
from devices.headset.poses import Matrix
from trainer.angles import clamp
from trainer.bus.messages import Cues, Side
from trainer.bus.messages.hud import Hud, Shout
from trainer.headset.renderer.overlay import cues, drill, figures, palette, panel, question, shout
from trainer.headset.renderer.overlay.atlas import Atlas
from trainer.headset.renderer.overlay.ball_tracker import BallTracker
from trainer.headset.renderer.overlay.card import Card
from trainer.headset.renderer.overlay.head_follow import CallHeight, LazyFollower, eased
from trainer.headset.renderer.overlay.quad_batch import Follows, Quad, QuadBatch, Sheet, facing, rim, shifted
from trainer.headset.renderer.overlay.text_layout import TextLayout
from trainer.headset.scene import Scene

READING_M = 2.0  # the eyes converge at about the distance that the lenses focus on
CUES = facing(1.5)  # nearer than the grass and the players that they cover
FIGURES = facing(READING_M, up_deg=15) @ shifted(-4)
CARD = facing(READING_M, up_deg=-17) @ shifted(5)  # on the grass, below the feet of all but the nearest
PANEL = facing(READING_M)
QUESTION_ABOVE_GAZE_DEG, VERDICT_BELOW_CALLS_DEG = 1, 2  # their bottom edges; the ball is below the gaze
HALF_CARD_DEG = 6
VERDICT_EASE_S = 0.08
IN_VIEW_DEG = 35  # of the nose, to either side
VIGNETTE = facing(100)  # far enough for both eyes to see its edge in the same direction

TANK_EASE_S = 0.12
VIGNETTE_EASE_S = 0.15
SKY_BALL_M, SKY_BALL_OPACITY, SKY_BALL_EASE_S = 3.0, 0.2, 0.12  # the figures must not hide a high ball
WIDEST_CLEAR_DEG, NARROWEST_CLEAR_DEG, VIGNETTE_EDGE_DEG = 45, 18, 22


class Overlay:
    def __init__(self) -> None:
        self.atlas = Atlas()
        self.layout = TextLayout(self.atlas)
        self._vignette, self._figures, self._tank, self._panel, self._calls, self._shoulder, self._card = (
            QuadBatch() for _ in range(7)
        )
        self._question, self._timer, self._towards_marked = (QuadBatch() for _ in range(3))
        self._tracker = BallTracker()
        self._towards_ball, self._shout = self._tracker.sheet(None), Sheet(QuadBatch(), np.eye(4))
        self._follower = LazyFollower()
        self._call_height = CallHeight()
        self._scene: Scene | None = None
        self._prepared_s = -math.inf  # so that the first frame has nothing to ease from
        self._tank_level = self._vignette_level = self._cue_strength = self._verdict_risen = 0.0
        self._figures_opacity = 1.0
        self._figures_place = self._panel_place = self._calls_place = self._card_place = np.eye(4)
        self._question_place = np.eye(4)

    def load(self, scene: Scene) -> None:
        self._scene = scene
        hud = scene.hud
        is_cleared = scene.panel or hud.question  # nothing may cover the one, or give the other away
        in_play = Hud() if is_cleared else hud
        cued = scene.frame.cues if scene.frame and not is_cleared else Cues()
        self._cue_strength = cued.strength
        self._shoulder.show(cues.shoulder, self.layout, cued.arrow, cued.check)
        if in_play.drill and in_play.drill.stage == "replay":
            self._calls.show(drill.replay_badge, self.layout)
        else:
            self._calls.show(cues.calls, self.layout, (in_play.call or "").upper(), in_play.headline)
        self._panel.show(panel.lay_out, self.layout, scene.panel, hud.headline)
        if scene.replay:
            self._figures.show(
                _caption, self.layout, scene.replay.title, scene.replay.text, scene.replay.hint
            )
        else:
            self._figures.show(figures.figures, self.layout, hud, scene.reading)
        untimed = hud.question and hud.question.model_copy(update={"left": 0})
        self._question.show(question.card, self.layout, untimed)
        self._timer.show(question.timer, hud.question)
        self._card.show(drill.card, self.layout, in_play.drill)

    def prepare(
        self,
        now_s: float,
        head: Matrix,
        marked_deg: float | None = None,
        caller_deg: float | None = None,
        ball: NDArray[np.float64] | None = None,
    ) -> None:
        """The marked player and the caller are so far to the left of the nose. The ball is in head space."""
        if (scene := self._scene) is None:
            return
        elapsed_s, self._prepared_s = max(0, now_s - self._prepared_s), now_s
        self._tank_level = eased(self._tank_level, scene.tank, elapsed_s, TANK_EASE_S)
        self._vignette_level = eased(self._vignette_level, scene.vignette, elapsed_s, VIGNETTE_EASE_S)
        is_ball_high = scene.frame and not scene.panel and scene.frame.ball.z_m > SKY_BALL_M
        opacity = SKY_BALL_OPACITY if is_ball_high else 1.0
        self._figures_opacity = eased(self._figures_opacity, opacity, elapsed_s, SKY_BALL_EASE_S)
        if scene.hud.question:
            self._figures_opacity = 0
        self._tank.show(figures.tank, 0 if scene.replay else self._tank_level)
        self._towards_marked.show(cues.towards_marked, _side_out_of_view(marked_deg))
        self._vignette.show(_vignette, self._vignette_level)
        level, calls_deg = poses.levelled(head), self._call_height.up_deg(head)
        self._calls_place = level @ facing(READING_M, calls_deg)
        is_cleared = scene.panel or scene.hud.question
        self._towards_ball = self._tracker.sheet(None if is_cleared else ball)
        self._shout = self._hang_shout(
            None if is_cleared else scene.hud.shout, caller_deg or 0, level, calls_deg
        )
        if asked := scene.hud.question:
            risen = eased(self._verdict_risen, 1, elapsed_s, VERDICT_EASE_S) if asked.correct else 0
            low_deg = poses.pitch_deg(head) + QUESTION_ABOVE_GAZE_DEG
            high_deg = calls_deg - VERDICT_BELOW_CALLS_DEG
            self._verdict_risen = risen
            self._question_place = level @ _standing_at(low_deg + risen * max(high_deg - low_deg, 0))
        followed = self._follower.update(head, elapsed_s)
        self._figures_place, self._card_place = followed @ FIGURES, followed @ CARD
        if scene.panel:
            self._panel_place = PANEL @ shifted(panel.top(scene.panel))
            self._figures_place = self._panel_place @ shifted(figures.GAP)

    def sheets(self) -> list[Sheet]:
        calls: Follows = "gaze" if self._call_height.head_is_down else "heading"
        asked: Follows = "heading" if self._verdict_risen else "gaze"
        return [
            Sheet(self._vignette, VIGNETTE, "head"),
            Sheet(self._figures, self._figures_place, opacity=self._figures_opacity),
            Sheet(self._tank, self._figures_place, opacity=self._figures_opacity),
            Sheet(self._panel, self._panel_place),
            Sheet(self._card, self._card_place),
            Sheet(self._calls, self._calls_place, calls),
            self._towards_ball,
            self._shout,
            Sheet(self._shoulder, CUES, "head", self._cue_strength),
            Sheet(self._question, self._question_place, asked),
            Sheet(self._timer, self._question_place, asked),
            Sheet(self._towards_marked, CUES, "head"),
        ]

    def _hang_shout(self, call: Shout | None, left_deg: float, level: Matrix, calls_deg: float) -> Sheet:
        batch, side = self._shout.batch, _side_out_of_view(left_deg, shout.FURTHEST_DEG)
        batch.show(shout.bubble, self.layout, call.text if call else None, side)
        if call is None:
            return self._shout
        turned = level @ poses.upright(0, 0, 0, clamp(left_deg, shout.FURTHEST_DEG))
        place = turned @ facing(READING_M, calls_deg - shout.BELOW_CALLS_DEG)
        return Sheet(batch, place, "heading" if side else "nothing", call.strength)


def _standing_at(up_deg: float) -> Matrix:
    """For a card's bottom edge, with its middle square on to the eyes."""
    return facing(READING_M, up_deg + HALF_CARD_DEG) @ shifted(-HALF_CARD_DEG)


def _side_out_of_view(left_deg: float | None, in_view_deg: float = IN_VIEW_DEG) -> Side | None:
    if left_deg is None or abs(left_deg) <= in_view_deg:
        return None
    return "left" if left_deg > 0 else "right"


def _caption(layout: TextLayout, title: str, text: str, hint: str) -> list[Quad]:
    lines = Card(layout)
    lines.add(title, palette.WHITE, 2.0)
    lines.add(text, palette.MARK, most_lines=5)
    lines.add(hint, palette.QUIET)
    return lines.standing()


def _vignette(level: float) -> list[Quad]:
    """It fades in as it starts to close, so that it never appears with a jump."""
    clear_deg = WIDEST_CLEAR_DEG + min(level, 1) * (NARROWEST_CLEAR_DEG - WIDEST_CLEAR_DEG)
    ink = 0, 0, 0, min(1, 5 * level)
    return [rim(clear_deg, clear_deg + VIGNETTE_EDGE_DEG, ink)] if level > 0 else []
