"""Commands that settle a prompt or supply real dice."""

from engine import limits
from engine.commands.base import FigureCommand
from engine.play import Play
from engine.refusal import Refusal
from engine.state import GM, Prompt
from engine.text import counted, listed, pick


class Answer(FigureCommand, frozen=True, tag="answer"):
    """Answer the open prompt with a choice, or with the faces of real dice."""

    syntax = "answer [words:CHOICE…]"
    mid_prompt = True

    words: tuple[str, ...] = ()

    @classmethod
    def subjects(cls, play: Play) -> tuple[str, ...]:
        return (_open_prompt(play).who,)

    def run(self, play: Play) -> None:
        prompt = _open_prompt(play)
        if self.who != prompt.who:
            raise Refusal(f"The question is for {prompt.who}, not {self.who}.")
        play.update(prompt=None, answers={**play.fight.answers, prompt.key: self._answer(prompt)})

    def _answer(self, prompt: Prompt) -> str:
        if prompt.dice and any(word[:1].isdigit() for word in self.words):
            return _faces(" ".join(self.words), *prompt.dice)
        if len(self.words) == 1:
            return pick(self.words[0], prompt.choices, "choice")
        if prompt.dice and not self.words:
            return prompt.choices[0]
        raise Refusal(f"Answer with one of {listed(prompt.choices, 'or')}.")


def _open_prompt(play: Play) -> Prompt:
    if not play.fight.prompt:
        raise Refusal("Nothing is being asked.")
    return play.fight.prompt


def _faces(text: str, count: int, sides: int) -> str:
    words = text.replace(",", " ").split()
    words = list("".join(words)) if sides < 10 else words
    if len(words) != count or not all(word in map(str, range(1, sides + 1)) for word in words):
        raise Refusal(f"Give {counted(count, 'face')} from 1 to {sides}, or `answer roll` to let the board roll.")
    return " ".join(words)


class Dice(FigureCommand, frozen=True, tag="dice"):
    """Real dice: the figure's next dice show these faces."""

    syntax = "dice [faces:FACE…]"
    mid_prompt = True

    faces: tuple[int, ...] = ()

    def open_to_players(self, play: Play) -> bool:
        return play.real_dice(self.who)

    def run(self, play: Play) -> None:
        if self.who != GM:
            play.figure(self.who)
        if len(self.faces) > limits.DICE:
            raise Refusal(f"That is too many dice. Give at most {limits.DICE} faces.")
        play.update(faces={who: faces for who, faces in {**play.fight.faces, self.who: self.faces}.items() if faces})
        play.confide("dice", self.who, faces=counted(len(self.faces), "face"))
