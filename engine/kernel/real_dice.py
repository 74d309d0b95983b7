"""Where a roll's faces come from: the table's real dice, or the board's."""

from engine.base.messages import Text
from engine.base.refusal import Refusal
from engine.base.text import counted
from engine.kernel.play import Play, Rehearsed, Wait
from engine.model.events import Roll
from engine.model.prompts import ASK, REAL_DICE
from engine.model.state import GM, Prompt


class Thrower:
    """The dice of one roll: those entered beforehand, then those asked for, or else the board's own."""

    def __init__(self, play: Play, plan: Roll) -> None:
        if play.chance is None:
            raise Rehearsed(plan)
        self._play, self._chance, self._plan, self._who = play, play.chance, plan, plan.who
        withheld = play.step and play.step.figures[:1] == (plan.who,) and play.unseen(*play.step.aimed_at)
        self._asks = (
            play.real_dice(plan.who)
            and (GM if withheld else plan.who) not in play.unattended
            and play.standing_answer(plan.who, REAL_DICE) == ASK
        )
        self._thrown = False
        self.entered = False

    def throw(self, count: int, sides: int) -> list[int]:
        faces = self._waiting(count, sides)
        if self._asks and len(faces) < count:
            faces += self._asked(count - len(faces), sides)
        self.entered, self._thrown = self.entered or bool(faces), True
        if len(faces) < count:
            faces += self._chance.roll(self._play.fight.name_of(self._who), count - len(faces), sides)
        return faces

    def _waiting(self, count: int, sides: int) -> list[int]:
        """Faces taken from the queue are noted as answers, so that they outlast a wait in mid-step."""
        play, who = self._play, self._who
        key = play.key(who, f"{count}d{sides} entered")
        if not (play.fight.answers or play.fight.faces):
            return []
        faces = [int(face) for face in play.fight.answers.get(key, "").split()]
        queue = play.fight.faces.get(who, ())
        if taken := queue[: count - len(faces)]:
            if max(taken) > sides:
                cure = "Enter its faces again with `dice`, or clear them with `dice` alone."
                raise Refusal(f"{who} must roll d{sides}, but a waiting die shows {max(taken)}. {cure}")
            faces += taken
            left = {name: rest for name, rest in {**play.fight.faces, who: queue[len(taken) :]}.items() if rest}
            play.update(faces=left, answers={**play.fight.answers, key: " ".join(map(str, faces))})
        return faces

    def _asked(self, count: int, sides: int) -> list[int]:
        key = self._play.key(self._who, f"{count}d{sides}")
        answer = self._play.fight.answers.get(key)
        if answer is None:
            dice = counted(count, "die") if sides == 6 else f"{count}d{sides}"
            text = f"{self._who} rolls {dice}{' more' if self._thrown else ''} for {self._plan.purpose}."
            notes: dict[str, Text] = {"roll": "let the board roll"}
            raise Wait(Prompt(self._who, REAL_DICE.kind, REAL_DICE.choices, key, text, notes, dice=(count, sides)))
        self._asks = answer != "roll"
        return [int(face) for face in answer.split()] if self._asks else []
