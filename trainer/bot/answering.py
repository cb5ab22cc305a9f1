"""The bot's answers. Like a person, he has only his memory, or Situations' ghosts, to go by."""

from math import dist
from random import Random

from sim.codes import HOME, TICKS_PER_S
from sim.view import Snapshot
from trainer.bot.ability import Ability
from trainer.bus.messages import Choice, Command, Question, Situation
from trainer.coach.picture import FACTS

READING_S = (0.15, 0.7)  # on top of his reaction
LOST_BALL_M = 25.0  # of ground that he would give to keep it
MISJUDGED_M = 15.0  # for each unit of misjudgement


class Answerer:
    def __init__(self, ability: Ability, chance: Random) -> None:
        self._ability = ability
        self._chance = chance
        self._coming: Command | None = None
        self._ticks_left = 0

    def see(self, situation: Situation, snapshot: Snapshot, you: int) -> None:
        """He likes the choice whose ghost takes the ball furthest up the pitch and keeps it."""
        self._coming = None
        if situation.answer is None:
            word = max(situation.choices, key=lambda choice: self._looks_worth_m(choice, snapshot, you)).word
            self._give(Command(id=situation.number, action="answer", situation=situation.number, choice=word))

    def recall(self, question: Question, believed: Snapshot) -> None:
        if question.answer is None and believed.human is not None:
            word = FACTS[question.kind](believed, believed.players[believed.human]).correct
            self._give(Command(id=question.number, action="answer", question=question.number, choice=word))

    def take_answer(self) -> Command | None:
        """Call once a tick."""
        self._ticks_left -= 1
        if self._ticks_left >= 0:
            return None
        answer, self._coming = self._coming, None
        return answer

    def _give(self, answer: Command) -> None:
        takes_s = self._ability.reaction_s + self._chance.uniform(*READING_S)
        self._coming, self._ticks_left = answer, round(takes_s * TICKS_PER_S)

    def _looks_worth_m(self, choice: Choice, snapshot: Snapshot, you: int) -> float:
        team, paths, (x_m, y_m, _) = snapshot.players[you].team, choice.ghost.players, choice.ghost.ball[-1]
        nearest = min(paths, key=lambda player: dist(paths[player][-1], (x_m, y_m)))
        lost_m = 0 if snapshot.players[nearest].team == team else LOST_BALL_M
        misjudged_m = self._chance.gauss(0, MISJUDGED_M * self._ability.misjudgement)
        return (x_m if team == HOME else -x_m) - lost_m + misjudged_m
