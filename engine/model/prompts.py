"""The kinds of question that a fight can wait on."""

from typing import NamedTuple

from engine.base.refusal import Refusal
from engine.model.abilities import Ability
from engine.model.terms import CHOICE

ASK = "ask"
BLOCK_WITH = "block with "
"""Begins the key of a defence prompt's note on each other weapon that could block."""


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
    responds: bool = False
    """Whether the answer may add a weapon, extras or mods. Only an `AttackStep` puts such a question."""
    even_alone: bool = False
    """Whether it is put although it has only one choice."""
    tempting: bool = True
    """Whether the autopilot takes what is offered."""
    own_choices: bool = False
    """Whether its other choices are names of the figure's own. That a foe is asked at all is then a secret."""

    @property
    def standing(self) -> tuple[str, ...]:
        return (*self.choices, *self.policies, ASK)

    def standing_of(self, abilities: tuple[Ability, ...]) -> tuple[str, ...]:
        """The standing answers of a figure with these abilities."""
        return (*self.standing, *(each.name for each in abilities if self.own_choices and each.cost == "reaction"))

    def check(self, answer: str) -> None:
        if answer not in self.standing and not self.own_choices:
            raise Refusal(
                "A standing answer for {kind} is {answers:or}.",
                kind=CHOICE(self.kind),
                answers=map(CHOICE, self.standing),
            )


QUESTIONS: dict[str, Question] = {}


def declare(question: Question) -> Question:
    """Make a question known to `always` and to encounter files."""
    QUESTIONS[question.kind] = question
    CHOICE.add((question.kind, *question.standing))
    return question


REAL_DICE = declare(Question("dice", ("roll",)))
