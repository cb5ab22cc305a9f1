"""How Picture is asked and Choice is valued."""

from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt

from profiles.tables import Profile, load_table


class QuestionRules(Profile):
    answer_s: PositiveFloat
    shown_s: PositiveFloat
    ball_away_s: PositiveFloat
    gap_s: PositiveFloat
    next_pass_gap_s: PositiveFloat
    side_share: PositiveFloat
    fewest: PositiveInt


class CallRules(Profile):
    share: NonNegativeFloat
    gap_s: NonNegativeFloat
    ball_away_s: tuple[PositiveFloat, PositiveFloat]
    shown_s: PositiveFloat
    no_question_s: PositiveFloat


class ChoiceRules(Profile):
    futures: PositiveInt
    lost_ball_goals: NonNegativeFloat
    into_space_share: PositiveFloat
    fine_goals: PositiveFloat
    bad_goals: PositiveFloat
    fewest: PositiveInt


class ExamRules(Profile):
    scenes: PositiveInt
    minutes: PositiveFloat
    load: PositiveFloat
    design_effect: PositiveFloat
    fewest: PositiveInt


class ReadingRules(Profile):
    questions: QuestionRules
    calls: CallRules
    choice: ChoiceRules
    test: ExamRules


READING = load_table("reading", ReadingRules)
