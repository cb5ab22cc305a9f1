"""One moment from one viewpoint. It plays slowly up to the mistake, and waits there until it is let go on."""

from profiles.comfort import Comfort
from sim.codes import TICKS_PER_S
from trainer.bus.messages import Moment, Pitch
from trainer.coach.head import SEEN_DEG
from trainer.headset.moments.frames import frame_table, gaze_deg, view_deg
from trainer.headset.scene import Board, Replay, Scene, ViewCone
from trainer.headset.tabletop import board
from trainer.headset.tabletop.playhead import Playhead
from trainer.headset.tabletop.to_scene import bare_table
from trainer.headset.tabletop.viewport import Viewport
from trainer.review.frames import FRAME_TICKS
from trainer.text import clock

SPEED = 0.5
LEAD_IN_S = 1.5  # standing still, to find the ball
MOVING_SHADE = 0.3
ROOM_M = 6  # on the table, round those who matter
KEY = "You were looking at the lit grass."


class Showing:
    def __init__(self, moment: Moment, pitch: Pitch, place: str, *, is_from_above: bool) -> None:
        self._moment, self._place = moment, place
        self._playhead = playhead = Playhead(frame_table(moment, pitch))
        playhead.speed, playhead.is_playing = SPEED, True
        self._mistake_tick = min(moment.at_s * TICKS_PER_S, playhead.last_tick)
        self._viewport = self._framed(pitch) if is_from_above else None
        self._still_s = LEAD_IN_S
        self._is_let_go = False

    @property
    def is_over(self) -> bool:
        return self._is_let_go and not self._playhead.is_playing

    @property
    def _is_waiting(self) -> bool:
        return not self._is_let_go and self._playhead.tick >= self._mistake_tick

    def run(self, elapsed_s: float) -> None:
        self._still_s -= elapsed_s
        if self._still_s <= 0:
            self._playhead.run(elapsed_s)
        if self._is_waiting:
            self._playhead.seek(self._mistake_tick)

    def go_on(self) -> None:
        """To the mistake, then from it, then to the end."""
        self._still_s = 0
        if self._is_let_go:
            self._playhead.is_playing = False
        elif self._is_waiting:
            self._is_let_go = True
        else:
            self._playhead.seek(self._mistake_tick)

    def scene(self, comfort: Comfort) -> Scene:
        moment, playhead = self._moment, self._playhead
        hint = f"Trigger: {'play on' if self._is_waiting else 'skip'}.  Left: again.  B/Y: back."
        scene = Scene(
            eye_height_m=comfort.eye_height_m,
            yaw_gain=comfort.yaw_gain,
            marked=moment.marked,
            view_cone=ViewCone(heading_deg=gaze_deg(moment, playhead.tick), half_deg=SEEN_DEG),
        )
        if self._viewport:
            table = bare_table(playhead, self._viewport, self._board(hint))
            return scene.model_copy(update={"table": table})
        before, after = playhead.either_side()
        replay = Replay(
            tick=playhead.tick,
            before=before,
            after=after,
            title=moment.title,
            text=moment.lesson,
            hint=hint if self._still_s <= 0 else KEY,
        )
        is_moving = self._still_s <= 0 and not self._is_waiting
        vignette = MOVING_SHADE if is_moving and comfort.vignette else 0
        return scene.model_copy(update={"replay": replay, "vignette": vignette})

    def _board(self, hint: str) -> Board:
        return Board(
            title=f"Moment {self._place}, at {clock(self._moment.clock_s)}",
            score=None,
            buttons=(),
            timeline=board.TIMELINE_BOX,
            pips=(("note", self._playhead.share_at(self._mistake_tick)),),
            notes=(f"{self._moment.title.rstrip('.')}. {self._moment.lesson}",),
            event=KEY,
            error=None,
            hint=hint,
        )

    def _framed(self, pitch: Pitch) -> Viewport:
        """Square on the table, but facing much as the view just seen, so that left is still left."""
        moment, viewport = self._moment, Viewport(pitch)
        who = [moment.you] if moment.marked is None else [moment.you, moment.marked]
        places = [frame.players[player][:2] for frame in moment.frames for player in who]
        places += [frame.ball[:2] for frame in moment.frames[: int(self._mistake_tick / FRAME_TICKS) + 1]]
        viewport.turn(90 - 90 * round(view_deg(moment) / 90))
        viewport.fit(places, ROOM_M)
        return viewport
