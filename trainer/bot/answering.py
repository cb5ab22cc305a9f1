"""The bot's answers in Situations. Like a person, he has only the ghosts to go by."""

from math import dist
from random import Random

from sim.codes import HOME, TICKS_PER_S
from sim.view import Snapshot
from trainer.bot.ability import Ability
from trainer.bus.messages import Choice, Command, Situation

READING_S = (0.15, 0.7)  # on top of his reaction
LOST_BALL_M = 25.0  # of ground that he would give to keep it
MISJUDGED_M = 15.0  # for each unit of misjudgement


class Answerer:
    def __init__(self, ability: Ability, chance: Random) -> None:
        self._ability = ability
        self._chance = chance
        self._coming: tuple[int, Command] | None = None

    def see(self, situation: Situation, snapshot: Snapshot, you: int) -> None:
        """He likes the choice whose ghost takes the ball furthest up the pitch and keeps it."""
        self._coming = None
        if situation.answer is None:
            word = max(situation.choices, key=lambda choice: self._looks_worth_m(choice, snapshot, you)).word
            takes_s = self._ability.reaction_s + self._chance.uniform(*READING_S)
            answer = Command(id=situation.number, action="answer", situation=situation.number, choice=word)
            self._coming = snapshot.tick + round(takes_s * TICKS_PER_S), answer

    def take_answer(self, tick: int) -> Command | None:
        if self._coming is None or tick < self._coming[0]:
            return None
        (_, answer), self._coming = self._coming, None
        return answer

    def _looks_worth_m(self, choice: Choice, snapshot: Snapshot, you: int) -> float:
        team, paths, (x_m, y_m, _) = snapshot.players[you].team, choice.ghost.players, choice.ghost.ball[-1]
        nearest = min(paths, key=lambda player: dist(paths[player][-1], (x_m, y_m)))
        lost_m = 0 if snapshot.players[nearest].team == team else LOST_BALL_M
        misjudged_m = self._chance.gauss(0, MISJUDGED_M * self._ability.misjudgement)
        return (x_m if team == HOME else -x_m) - lost_m + misjudged_m
