"""The kinds of question that a fight can wait on."""

from typing import NamedTuple

from engine.refusal import Refusal
from engine.text import listed

ASK = "ask"


class Question(NamedTuple):
    kind: str
    choices: tuple[str, ...]
    policies: tuple[str, ...] = ()
    """Standing answers that choose by the circumstances."""
    for_heroes: str = ASK
    for_others: str = ASK
    gm_only: bool = False
    declines: str = ""
    """The choice that spends nothing, if it isn't the last one."""

    @property
    def standing(self) -> tuple[str, ...]:
        return (*self.choices, *self.policies, ASK)

    def check(self, answer: str) -> None:
        if answer not in self.standing:
            raise Refusal(f"A standing answer for {self.kind} is {listed(self.standing, 'or')}.")


QUESTIONS: dict[str, Question] = {}


def declare(question: Question) -> Question:
    """Make a question known to `always` and to encounter files."""
    QUESTIONS[question.kind] = question
    return question


REAL_DICE = declare(Question("dice", ("roll",)))
