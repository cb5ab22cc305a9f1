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
from trainer.bot.moving import Mover
from trainer.bot.pedalling import BotPedalling
from trainer.bot.perception import Perception
from trainer.bot.playing import BallPlayer
from trainer.bus.messages import Command, Message, Situation
from trainer.coach.coach import CoachCues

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
        self._legs = BotPedalling(ftp_w, Random(f"pedalling {seed}"))
        self._answerer = Answerer(ability, Random(f"answering {seed}"))
        self._sinking_in: deque[Snapshot] = deque(maxlen=1 + round(ability.reaction_s * TICKS_PER_S))
        self._think_tick = 0
        self._controllers = BotControls().controllers()

    def act(self, snapshot: Snapshot, cues: CoachCues, taught: BotControls | None = None) -> HeadsetState:
        """Call once a tick. `taught` replaces what he would do with his hands."""
        if snapshot.human is None:
            return HeadsetState()
        self._sinking_in.append(snapshot)
        if taught is not None:
            self._controllers = taught.controllers()
        elif snapshot.tick >= self._think_tick:
            self._think_tick = snapshot.tick + THINK_TICKS
            picture = Perception.of(self._sinking_in[0], snapshot, snapshot.human)
            hands = self._player.hands(picture) or (
                BotControls() if self._outrider else self._mover.hands(picture)
            )
            self._controllers = hands.controllers()
        left, right = self._controllers
        yaw_deg = self._looker.yaw_deg(snapshot, snapshot.players[snapshot.human], cues)
        return HeadsetState(head_yaw_deg=yaw_deg, left=left, right=right)

    def command(self, snapshot: Snapshot, news: Iterable[Message]) -> Command | None:
        """What he would tap on a phone. Call once a tick, with what the last one published."""
        for message in news:
            if isinstance(message, Situation) and snapshot.human is not None:
                self._answerer.see(message, snapshot, snapshot.human)
        return self._answerer.take_answer(snapshot.tick)

    def pedalling(self, snapshot: Snapshot, load_share: float | None = None) -> tuple[int, float, int]:
        """Power in watts, cadence and heart rate. Given a load, as a share of FTP, he rides to it."""
        return self._legs.pedal(snapshot, load_share)
