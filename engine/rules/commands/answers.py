"""Commands that settle a prompt or supply real dice."""

from contextlib import suppress

from msgspec.structs import replace

from engine.base import limits
from engine.base.language import spoken
from engine.base.messages import Phrase, msg, msgs
from engine.base.refusal import Refusal
from engine.base.text import means, pick
from engine.base.typed import forms, key_word
from engine.grid.cells import cell_name, parse_cell
from engine.kernel import mods
from engine.kernel.command import FigureCommand
from engine.kernel.play import Play
from engine.kernel.syntax import syntax_of
from engine.model.actions import Response
from engine.model.events import Modifier
from engine.model.extras import Extras
from engine.model.prompts import QUESTIONS
from engine.model.state import GM, Prompt
from engine.model.terms import CHOICE
from engine.rules.commands.attack import AttackStep

_FACES = Phrase("dice.faces", "{count} face", "{count} faces")


class Answer(FigureCommand, frozen=True, tag="answer"):
    """Answer the open prompt with a choice, or with the faces of real dice."""

    syntax = "answer [words:CHOICE…] [with=weapon:WEAPON] [extras] [mod=mod:MOD…]"
    mid_prompt = True

    words: tuple[str, ...] = ()
    weapon: str = ""
    extras: Extras = ()
    mod: tuple[Modifier, ...] = ()

    @classmethod
    def subjects(cls, play: Play) -> tuple[str, ...]:
        return (_open_prompt(play).who,)

    def in_english(self, play: Play) -> "Answer":
        with suppress(Refusal):
            if spoken() and self.words and (prompt := _open_prompt(play)).who == self.who:
                return replace(self, words=tuple(self.choice(prompt).split()))
        return self

    def run(self, play: Play) -> None:
        prompt = _open_prompt(play)
        if self.who != prompt.who:
            raise Refusal(
                "The question is for {asked}, not {who}.", asked=play.named(prompt.who), who=play.named(self.who)
            )
        if self.weapon or self.extras or self.mod:
            self._respond(play, prompt)
        play.update(prompt=None, answers={**play.fight.answers, prompt.key: self.choice(prompt)})

    def _respond(self, play: Play, prompt: Prompt) -> None:
        """Hand what is added to the step that asked, which judges it. A player's view holds no steps."""
        if not (prompt.kind in QUESTIONS and QUESTIONS[prompt.kind].responds):
            words = [f"`{key_word(slot.keyword)}`" for slot in syntax_of(Answer).slots if slot.keyword]
            raise Refusal("Only a defence or a resistance roll takes {words:or}. Give the answer alone.", words=words)
        response, steps = self.response(play), play.fight.steps
        if steps and isinstance(step := steps[0], AttackStep):
            play.update(steps=(replace(step, attack=replace(step.attack, response=response)), *steps[1:]))

    def response(self, play: Play) -> Response:
        return Response(self.weapon, self.extras, mods.credited(play, self.mod))

    def choice(self, prompt: Prompt) -> str:
        if prompt.dice and any(word[:1].isdigit() for word in self.words):
            return _faces(" ".join(self.words), *prompt.dice)
        if prompt.kind == "cell" and prompt.choices and self.words:
            return _cell(" ".join(self.words), prompt.choices)
        spaced = any(" " in name for choice in prompt.choices for name in (choice, *forms(choice)))
        if len(self.words) == 1 or (self.words and spaced):
            choices = dict.fromkeys([*prompt.choices, *["block"] * bool(self.weapon)])
            return pick(" ".join(self.words), choices, msg("choice"), kind="choice")
        if (prompt.dice or len(prompt.choices) == 1) and not self.words:
            return prompt.choices[0]
        raise Refusal("Answer with one of {choices:or}.", choices=map(CHOICE, prompt.choices))


def _open_prompt(play: Play) -> Prompt:
    if not play.fight.prompt:
        raise Refusal("Nothing is being asked.")
    return play.fight.prompt


def _cell(word: str, choices: tuple[str, ...]) -> str:
    """E5. It is never taken for the start of a longer name, as A1 of A10."""
    name = choices[-1] if means(word, "stay") else cell_name(parse_cell(word))
    if name not in choices:
        raise Refusal("{at} is too far, blocked or taken. Name a free cell within reach, or `stay`.", at=name)
    return name


def _faces(text: str, count: int, sides: int) -> str:
    words = text.replace(",", " ").split()
    words = list("".join(words)) if sides < 10 else words
    if len(words) != count or not all(word in map(str, range(1, sides + 1)) for word in words):
        raise Refusal(
            msgs(
                "Give {count} face from 1 to {sides}, or `answer roll` to let the board roll.",
                "Give {count} faces from 1 to {sides}, or `answer roll` to let the board roll.",
                count,
                sides=sides,
            )
        )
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
            raise Refusal(
                msgs(
                    "That is too many dice. Give at most {count} face.",
                    "That is too many dice. Give at most {count} faces.",
                    limits.DICE,
                )
            )
        play.update(faces={who: faces for who, faces in {**play.fight.faces, self.who: self.faces}.items() if faces})
        play.confide("dice", self.who, faces=_FACES(count=len(self.faces)))
