"""Where a roll's faces come from: the table's real dice, or the board's."""

from engine.base.messages import Phrase, Text
from engine.base.refusal import Refusal
from engine.kernel.play import Play, Rehearsed, Wait
from engine.model.events import Roll
from engine.model.prompts import ASK, REAL_DICE
from engine.model.state import GM, Prompt
from engine.model.terms import PURPOSE

_D6 = Phrase("prompt.dice.d6", "{who} rolls {count} die for {purpose}.", "{who} rolls {count} dice for {purpose}.")
_MORE_D6 = Phrase(
    "prompt.dice.d6.more", "{who} rolls {count} die more for {purpose}.", "{who} rolls {count} dice more for {purpose}."
)
_OTHER = Phrase("prompt.dice.other", "{who} rolls {count}d{sides} for {purpose}.")
_MORE_OTHER = Phrase("prompt.dice.other.more", "{who} rolls {count}d{sides} more for {purpose}.")
_BY_BOARD = Phrase("prompt.dice.board", "let the board roll")


class Thrower:
    """The dice of one roll: those entered beforehand, then those asked for, or else the board's own."""

    def __init__(self, play: Play, plan: Roll) -> None:
        if play.chance is None:
            raise Rehearsed(plan)
        self._play, self._chance, self._plan, self._who = play, play.chance, plan, plan.who
        self._asks = self._keeps_queue = self._thrown = self.entered = False
        if play.real_dice(who := plan.who):
            step = play.step
            withheld = bool(step and step.figures[:1] == (who,) and play.unseen(*step.aimed_at))
            attended = (GM if withheld else who) not in play.unattended
            self._asks = attended and play.standing_answer(who, REAL_DICE) == ASK
            self._keeps_queue = withheld  # a player would notice that their waiting dice had been used on something

    def throw(self, count: int, sides: int) -> list[int]:
        faces = [] if self._keeps_queue else self._waiting(count, sides)
        if self._asks and len(faces) < count:
            faces += self._asked(count - len(faces), sides)
        self._thrown = True
        if faces:
            self.entered, count = True, count - len(faces)
        if count > 0:
            faces += self._chance.roll(self._play.fight.name_of(self._who), count, sides)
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
                raise Refusal(
                    "{who} must roll d{sides}, but a waiting die shows {face}. "
                    "Enter its faces again with `dice`, or clear them with `dice` alone.",
                    who=play.named(who),
                    sides=sides,
                    face=max(taken),
                )
            faces += taken
            left = {name: rest for name, rest in {**play.fight.faces, who: queue[len(taken) :]}.items() if rest}
            play.update(faces=left, answers={**play.fight.answers, key: " ".join(map(str, faces))})
        return faces

    def _asked(self, count: int, sides: int) -> list[int]:
        key = self._play.key(self._who, f"{count}d{sides}")
        answer = self._play.fight.answers.get(key)
        if answer is None:
            first, more = (_D6, _MORE_D6) if sides == 6 else (_OTHER, _MORE_OTHER)
            who, purpose = self._play.named(self._who), PURPOSE(self._plan.purpose)
            text = (more if self._thrown else first)(who=who, count=count, sides=sides, purpose=purpose)
            notes: dict[str, Text] = {"roll": _BY_BOARD()}
            raise Wait(Prompt(self._who, REAL_DICE.kind, REAL_DICE.choices, key, text, notes, dice=(count, sides)))
        self._asks = answer != "roll"
        return [int(face) for face in answer.split()] if self._asks else []
