"""A question of Situations as a note, so that every way of reviewing a game shows it."""

from trainer.bus.messages import Answer, Choice, Situation
from trainer.review.notes import Arrow, Note, NoteSpot


def situation_note(situation: Situation, answer: Answer, you: int | None) -> Note:
    """Its arrows are the choice made and the best one, in that order."""
    best = next(word for word, grade in answer.grades.items() if grade == "best")
    made = f"you chose {answer.word} in {answer.took_s:.2f} s: {answer.grade}" if answer.word else "missed"
    offered = ", ".join(f"{word} ({grade})" for word, grade in answer.grades.items())
    by_word = {choice.word: choice for choice in situation.choices}
    return Note(
        id=f"situation-{situation.number}",
        tick=situation.tick,
        text=f"Situation {situation.number}, {made}. The choices were {offered}. {answer.reason}",
        marks=tuple(_arrow(by_word[word], you) for word in dict.fromkeys([answer.word or best, best])),
    )


def _arrow(choice: Choice, you: int | None) -> Arrow:
    (start_x, start_y), (end_x, end_y) = choice.start, choice.end
    return Arrow(start=NoteSpot(x_m=start_x, y_m=start_y, player=you), end=NoteSpot(x_m=end_x, y_m=end_y))
