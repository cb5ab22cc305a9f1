"""The rider that `--simulate` puts on the bike."""

from collections import deque
from collections.abc import Iterable
from random import Random

from devices.headset.interface import HeadsetState
from sim.codes import TICKS_PER_S
from sim.view import Snapshot
from trainer.bot.ability import ability_at
from trainer.bot.answering import Answerer
from trainer.bot.hands import BotControls
from trainer.bot.looking import Looker
from trainer.bot.memory import Memory
from trainer.bot.moving import Mover
from trainer.bot.pedalling import BotPedalling
from trainer.bot.perception import Perception
from trainer.bot.playing import BallPlayer
from trainer.bus.messages import Command, Message, Question, Situation
from trainer.coach.coach import CoachCues
from trainer.coach.geometry import attack_deg

THINK_TICKS = 6  # thumbs move ten times a second


class Bot:
    def __init__(self, skill: float, seed: int, ftp_w: float, outrider: bool = False) -> None:
        """`skill` runs from 0, a novice, to 1. In Outrider he leaves running off the ball to the AI."""
        self._outrider = outrider
        ability = ability_at(skill)
        # A stream for each part, so that riding with or without a headset changes nothing else.
        self._mover = Mover(ability, Random(f"moving {seed}"))
        self._player = BallPlayer(ability, Random(f"playing {seed}"))
        self._looker = Looker(ability, Random(f"looking {seed}"))
        self._memory = Memory(ability, Random(f"memory {seed}"))
        self.recalled: Snapshot | None = None  # the game as he believes it stands
        self._legs = BotPedalling(ftp_w, Random(f"pedalling {seed}"))
        self._answerer = Answerer(ability, Random(f"answering {seed}"))
        self._sinking_in: deque[Snapshot] = deque(maxlen=1 + round(ability.reaction_s * TICKS_PER_S))
        self._think_tick = 0
        self._hands = BotControls()

    def act(
        self, snapshot: Snapshot, cues: CoachCues, taught: BotControls | None = None, turned_deg: float = 0.0
    ) -> HeadsetState:
        """Call once in each tick that is played. `taught` replaces what he would do with his hands."""
        if snapshot.human is None:
            return HeadsetState()
        you = snapshot.players[snapshot.human]
        view_deg = attack_deg(you.team) + turned_deg
        self._sinking_in.append(snapshot)
        is_thinking = snapshot.tick >= self._think_tick
        if is_thinking or self.recalled is None:
            self._think_tick = snapshot.tick + THINK_TICKS
            self._memory.look(snapshot, self._looker.head, view_deg)
            self.recalled = self._memory.recall(snapshot)
        if taught is not None:
            self._hands = taught
        elif is_thinking:
            picture = Perception.of(self.recalled, self._sinking_in[0], you.id)
            self._hands = self._player.hands(picture) or (
                BotControls() if self._outrider else self._mover.hands(picture)
            )
        left, right = self._hands.controllers(turned_deg)
        yaw_deg = self._looker.yaw_deg(snapshot, self.recalled, cues, view_deg)
        return HeadsetState(head_yaw_deg=yaw_deg, left=left, right=right)

    def wait(self) -> HeadsetState:
        """While a question stops the game."""
        return HeadsetState(head_yaw_deg=self._looker.head.yaw_deg)

    def command(self, snapshot: Snapshot, news: Iterable[Message]) -> Command | None:
        """What he would tap on a phone. Call once a tick, with what the last one published."""
        for message in news:
            if isinstance(message, Situation) and snapshot.human is not None:
                self._answerer.see(message, snapshot, snapshot.human)
            elif isinstance(message, Question) and self.recalled is not None:
                self._answerer.recall(message, self._memory.recall(snapshot))
        return self._answerer.take_answer()

    def pedalling(self, snapshot: Snapshot, load_share: float | None = None) -> tuple[int, float, int]:
        """Power in watts, cadence and heart rate. Given a load, as a share of FTP, he rides to it."""
        return self._legs.pedal(snapshot, load_share)
