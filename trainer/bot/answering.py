"""The bot's answers in Situations. Like a person, he has only the ghosts to go by."""

from random import Random

from sim.codes import TICKS_PER_S
from trainer.bot.ability import Ability
from trainer.bus.messages import Choice, Command, Situation

READING_S = (0.15, 0.7)  # on top of his reaction
MISJUDGED_M = 15.0  # for each unit of misjudgement


class Answerer:
    def __init__(self, ability: Ability, chance: Random) -> None:
        self._ability = ability
        self._chance = chance
        self._coming: tuple[int, Command] | None = None

    def see(self, situation: Situation, tick: int, attack_x: float) -> None:
        """`attack_x` is +1 or -1. He likes the choice whose ball gets furthest up the pitch."""
        self._coming = None
        if situation.answer is None:
            word = max(situation.choices, key=lambda choice: self._looks_worth_m(choice, attack_x)).word
            takes_s = self._ability.reaction_s + self._chance.uniform(*READING_S)
            answer = Command(id=situation.number, action="answer", situation=situation.number, choice=word)
            self._coming = tick + round(takes_s * TICKS_PER_S), answer

    def take_answer(self, tick: int) -> Command | None:
        if self._coming is None or tick < self._coming[0]:
            return None
        (_, answer), self._coming = self._coming, None
        return answer

    def _looks_worth_m(self, choice: Choice, attack_x: float) -> float:
        misjudged_m = self._chance.gauss(0, MISJUDGED_M * self._ability.misjudgement)
        return attack_x * choice.ghost.ball[-1][0] + misjudged_m
