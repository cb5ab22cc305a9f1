"""One game open on the table, and what each control does to it."""

import math

from devices.headset.interface import Controller, Hand, HeadsetState
from sim.codes import TICKS_PER_S
from trainer.headset.tabletop import board
from trainer.headset.tabletop.aiming import Aim, aim_of
from trainer.headset.tabletop.note_editor import NoteEditor
from trainer.headset.tabletop.picking import picked
from trainer.headset.tabletop.playhead import Playhead
from trainer.headset.tabletop.pointer import Pointer, Touch
from trainer.headset.tabletop.stroke import Stroke
from trainer.headset.tabletop.surfaces import Point
from trainer.headset.tabletop.timeline import Marker, Timeline, events_of
from trainer.headset.tabletop.viewport import MOST_ZOOM, Viewport
from trainer.review.notes import Note
from trainer.review.saved_game import SavedGame
from trainer.review.tours.stops import cast_in_tour, shown_with_tour, toured_players

LONGEST_STEP_S = 0.1
SCRUB_SPEED = 8  # times life, with the stick right over
TURN_DEG_S = 90
DOUBLINGS_PER_S = 1.5


class GameViewer:
    def __init__(self, game: SavedGame, events: list[Marker], note_editor: NoteEditor, hand: Hand) -> None:
        self.name, self.note_editor = game.about.name, note_editor
        self.playhead, self.viewport = Playhead(game.frame_table), Viewport(game.about.cast.pitch)
        self.pointer, self.aim = Pointer(hand), Aim()
        self.stroke: Stroke | None = None
        self.is_over = False
        self.cast = game.about.cast
        self.tour: int | None = None  # whose is on show
        self.tours: list[int] = []
        self._game, self._events, self._is_tour_hidden = game, events, False
        self._notes: tuple[Note, ...] = ()
        self._timeline = Timeline(events, ())
        self._is_on_timeline = self._is_sideways = False
        self._gripped: Point | None = None
        self._worked_s = math.inf

    @property
    def timeline(self) -> Timeline:
        if self._notes is not self.note_editor.notes:  # a phone may also have changed the tours
            self._notes = self.note_editor.notes
            self.tours = toured_players(self._notes, self._game.about.cast.you)
            is_settled = self._is_tour_hidden or self.tour in self.tours
            self._show_tour(self.tour if is_settled else next(iter(self.tours), None))
        return self._timeline

    @property
    def cursor(self) -> Point | None:
        return picked(self.aim, self.viewport, self.playhead.nearest())

    def update(self, state: HeadsetState | None, now_s: float) -> bool:
        """Whether something was done that the hand should feel."""
        elapsed_s, self._worked_s = min(max(now_s - self._worked_s, 0), LONGEST_STEP_S), now_s
        if state is None:
            self._put_down()
            return False
        touch, was_at = self.pointer.read(state), self.playhead.tick
        self.aim = aim_of(touch.controller.aim)
        if self.stroke:
            return self._draw(self.stroke, touch)
        if "secondary" in touch.pressed:
            self.is_over = True
        if "primary" in touch.pressed:
            self.playhead.play_or_pause()
        is_felt = "trigger" in touch.pressed and self._pull()
        self._is_on_timeline &= "trigger" in touch.held
        if self._is_on_timeline and self.aim.on_board:
            self.playhead.seek_share(board.share_at(self.aim.on_board))
            self.playhead.pause()
        if not self.stroke:
            self._push_and_grip(touch, elapsed_s)
            self.playhead.run(elapsed_s)
            if self.playhead.tick != was_at and self._gripped is None:
                self.viewport.update(self._ball(), elapsed_s * max(1, abs(self.playhead.tick - was_at)))
        return is_felt

    def _put_down(self) -> None:
        self.playhead.pause()
        self.pointer, self.aim, self.stroke = Pointer(self.pointer.hand), Aim(), None

    def _pull(self) -> bool:
        if self.aim.level_with_top and (cursor := self.cursor):
            self.playhead.pause()
            self.stroke = Stroke(self.playhead.nearest(), cursor, self.aim.level_with_top)
        elif self.aim.control:
            self._press(self.aim.control)
        return self.aim.control is not None

    def _draw(self, stroke: Stroke, touch: Touch) -> bool:
        """It ends where it was last seen with the trigger down, since letting go jogs the hand too."""
        if "secondary" in touch.pressed:
            self.stroke = None
        elif "trigger" not in touch.held:
            self.stroke = None
            return self.note_editor.draw(stroke.tick, stroke.mark)
        elif self.aim.level_with_top and (cursor := self.cursor):
            stroke.reach(cursor, self.aim.level_with_top)
        return False

    def _press(self, control: str) -> None:
        playhead, viewport = self.playhead, self.viewport
        match control:
            case board.TIMELINE:
                self._is_on_timeline = True
            case "play":
                playhead.play_or_pause()
            case "previous":
                before = self.timeline.before(playhead.tick)
                self._jump(before.tick if before else playhead.first_tick)
            case "next":
                after = self.timeline.after(playhead.tick)
                self._jump(after.tick if after else playhead.last_tick)
            case "speed":
                playhead.next_speed()
            case "turn":
                viewport.turn(90 - viewport.turn_deg % 90)
            case "zoom":
                viewport.zoom_to(2 * viewport.zoom if viewport.zoom < MOST_ZOOM else 1)
                viewport.centre_on(self._ball())
            case "tour" if self.tours:
                choices = [None, *self.tours]
                self._show_tour(choices[(choices.index(self.tour) + 1) % len(choices)])
                self._is_tour_hidden = self.tour is None
            case "undo":
                if (tick := self.note_editor.undo()) is not None and tick != playhead.tick:
                    self._jump(tick)  # so that what goes is seen to go
            case "close":
                self.is_over = True

    def _show_tour(self, player: int | None) -> None:
        if player != self.tour:
            self.tour, self.cast = player, cast_in_tour(self._game.about.cast, player)
            self._events = events_of(self._game, player)
            self.playhead.recast(self.cast)
        self._timeline = Timeline(self._events, shown_with_tour(self._notes, player))

    def _jump(self, tick: float) -> None:
        self.playhead.pause()
        self.playhead.seek(tick)
        self.viewport.centre_on(self._ball())

    def _push_and_grip(self, touch: Touch, elapsed_s: float) -> None:
        stick = touch.controller if "stick" in touch.held else Controller()
        if "stick" in touch.pressed:  # a push keeps the direction it began in
            self._is_sideways = abs(stick.stick_x) > abs(stick.stick_y)
        if "squeeze" in touch.held:
            self._grip(stick, elapsed_s)
            return
        self._gripped = None
        if self._is_sideways and stick.stick_x:
            self.playhead.is_playing = False
            self.playhead.seek(self.playhead.tick + stick.stick_x**3 * SCRUB_SPEED * TICKS_PER_S * elapsed_s)
        elif "stick" in touch.pressed:
            self.playhead.change_speed(1 if stick.stick_y > 0 else -1)

    def _grip(self, stick: Controller, elapsed_s: float) -> None:
        """The spot that was gripped stays under the cursor."""
        viewport, on_top = self.viewport, self.aim.on_top
        self._gripped = (self._gripped or viewport.on_pitch(on_top)) if on_top else None
        if self._is_sideways:
            viewport.turn(-stick.stick_x * TURN_DEG_S * elapsed_s)
        else:
            viewport.zoom_to(viewport.zoom * 2 ** (stick.stick_y * DOUBLINGS_PER_S * elapsed_s))
        if self._gripped and on_top:
            viewport.hold(self._gripped, on_top)

    def _ball(self) -> Point:
        ball = self.playhead.nearest().ball
        return ball.x_m, ball.y_m
