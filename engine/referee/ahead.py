"""The questions that an action under way is sure to put, found by rehearsing the rest of it with loaded dice.

The table's own dice are never touched, so a question that is found here can't tell of a roll.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from msgspec.structs import replace

from engine.base.refusal import Refusal
from engine.dice.source import Chance
from engine.kernel.play import Play
from engine.model.prompts import QUESTIONS, Question
from engine.model.state import Fight, Prompt
from engine.referee.resolving import run_steps
from engine.rules.commands.answers import Answer
from engine.rules.turns import Done
from engine.rules.walking import Walk

EARLY = ("defence", "resist", "react", "intercept", "dice", "damage")
"""The kinds of question that seldom hang on what another figure answers."""
MOST = 40
"""How many questions are rehearsed past."""


class _Loaded(Chance):
    def __init__(self, high: bool) -> None:
        super().__init__("")
        self._high = high

    def roll(self, roller: str, count: int, sides: int) -> list[int]:
        """The highest face would explode for ever."""
        return [max(1, sides - 1) if self._high else 1] * count


def sensible(prompt: Prompt) -> Answer:
    """What the figure would answer if nobody played it. It spends no card and no hero token."""
    question = QUESTIONS.get(prompt.kind) or Question(prompt.kind, prompt.choices)
    likely = (prompt.suggested, question.for_others, question.declines, prompt.choices[-1])
    return Answer(prompt.who, (next(choice for choice in likely if choice in prompt.choices),))


def _rehearsed(real: Play, high: bool) -> Iterator[Fight]:
    """The state at each later question. It ends with what has been declared: a path and a squad's orders are secret."""
    play = real.fork(silent=True)
    play.chance, play.unattended = _Loaded(high), real.unattended
    play.update(steps=tuple(takewhile(lambda step: not isinstance(step, Done | Walk), real.fight.steps)), faces={})
    with suppress(Refusal):
        for _ in range(MOST):
            if not (prompt := play.fight.prompt):
                return
            play.update(prompt=None, answers={**play.fight.answers, prompt.key: sensible(prompt).words[0]})
            if not run_steps(play):
                yield play.fight


def _firsts(play: Play, high: bool) -> dict[str, Fight]:
    found: dict[str, Fight] = {}
    for fight in _rehearsed(play, high):
        if fight.prompt:
            found.setdefault(fight.prompt.who, fight)
    return found


def questions_ahead(play: Play) -> list[Fight]:
    """The fight as it is, but waiting on each other figure's next question, if the dice can't change that."""
    fight = play.fight
    if not fight.prompt:
        return []
    low = {who: each for who, each in _firsts(play, False).items() if who != fight.prompt.who}
    high, found = _firsts(play, True) if low else {}, []
    for who, then in low.items():
        sure = then.prompt and then.prompt.kind in EARLY and who in high and high[who].prompt == then.prompt
        about = {who, *then.steps[0].figures}
        if sure and about <= fight.figures.keys() and not play.unseen(*about):
            found.append(replace(fight, prompt=then.prompt, steps=then.steps[:1], answers={}))
    return found
