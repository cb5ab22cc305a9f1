"""`situation`: the choices in Situations, and their grades."""

from typing import Literal

from pydantic import Field

from trainer.bus.messages.base import Message, Payload

Grade = Literal["best", "good", "bad"]
PitchPoint = tuple[float, float]


class Ghost(Payload):
    """One of the futures that a choice was valued on, five times a second from the situation's tick."""

    ball: list[tuple[float, float, float]]
    players: dict[int, list[PitchPoint]] = Field(description="By id: you, and those whom it involves.")


class Choice(Payload):
    word: str = Field(description="Such as `THROUGH`. No two of a situation are the same.")
    start: PitchPoint = Field(description="Of its arrow.")
    end: PitchPoint
    target: int | None = Field(description="The team-mate it is meant for.")
    ghost: Ghost


class Answer(Payload):
    word: str | None = Field(description="Null when time ran out, and the AI chose.")
    grade: Grade | Literal["missed"]
    took_s: float | None
    grades: dict[str, Grade] = Field(description="Of every choice, by its word.")
    reason: str


class Situation(Message):
    """Sent when the choices appear, and again with the answer."""

    session: str
    number: int
    tick: int
    seconds: float = Field(description="The time to answer in.")
    choices: list[Choice]
    answer: Answer | None = None
