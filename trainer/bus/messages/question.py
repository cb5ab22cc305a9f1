"""`question`: what the rider is asked about the players who have just vanished."""

from typing import Literal

from pydantic import Field

from trainer.bus.messages.base import Message, Payload

QuestionKind = Literal["pressure", "shoulder", "free_man"]


class QuestionAnswer(Payload):
    word: str | None = Field(description="The rider's. Null when time ran out, or the game was paused.")
    correct: str = Field(description="The option that was true.")
    is_right: bool
    took_s: float | None
    player: int = Field(description="The id of the player that it was about.")
    reason: str


class Question(Message):
    """Sent when the game stops to ask, and again with the answer."""

    session: str
    number: int = Field(description="From 1.")
    tick: int
    kind: QuestionKind
    text: str
    options: list[str] = Field(description="Two words. The move stick picks one: left is the first.")
    seconds: float = Field(description="The time to answer in.")
    answer: QuestionAnswer | None = None
