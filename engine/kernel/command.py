"""What all commands have in common."""

from itertools import takewhile
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct

from engine.base.messages import Text
from engine.base.refusal import Refusal
from engine.base.typed import verb_word
from engine.kernel.play import Play

Role = Literal["figure", "gm", "anyone"]


VERBS: dict[str, type["Command"]] = {}
"""The language. A command joins it by being defined."""


class Command(Struct, frozen=True, omit_defaults=True):
    """A subclass with a `syntax` is part of the language. The first line of its docstring is its help."""

    syntax: ClassVar[str] = ""
    role: ClassVar[Role] = "gm"
    needs: ClassVar[str] = ""
    """The name of the rule system that it belongs to, if any."""
    mid_prompt: ClassVar[bool] = False
    """Whether it is accepted while the fight waits on a prompt."""
    personal: ClassVar[bool] = False
    """Whether it is about the seat that gives it, and so can't be given in another's name."""

    def __init_subclass__(cls, **options: Any) -> None:
        if syntax := vars(cls).get("syntax"):
            VERBS[" ".join(takewhile(str.isalpha, syntax.split()))] = cls

    def run(self, play: Play) -> None:
        """Change the fight, or refuse. Rolls and questions go in steps, which can wait."""
        raise NotImplementedError

    def in_english(self, play: Play) -> "Command":
        """As it was read from a line, with any fixed word in its free text put as files hold it."""
        return self

    def open_to_players(self, play: Play) -> bool:
        """Whether a player may give this command for a figure of their own."""
        return True

    @classmethod
    def offered(cls, play: Play) -> bool:
        return not cls.needs or any(system.name == cls.needs for system in play.systems)

    @classmethod
    def summary(cls) -> str:
        return (cls.__doc__ or "").partition("\n")[0]


class Advice(NamedTuple):
    """A move for the autopilot."""

    command: Command
    reason: Text = ""


class Correction(Command, frozen=True):
    """G5: the GM's word, which is taken at any time."""

    mid_prompt = True


class Edit(Correction, frozen=True):
    """A change to the encounter itself, such as the editor makes."""


class FigureCommand(Command, frozen=True):
    role = "figure"

    who: str

    @classmethod
    def subjects(cls, play: Play) -> tuple[str, ...]:
        """The figures that can be meant when the command names none."""
        fight = play.fight
        if fight.prompt:
            return (fight.prompt.who,)
        return play.order.acting(play) if fight.running else tuple(fight.figures)


class SquadCommand(Command, frozen=True):
    """Q1: one line, as it reads for each member of a squad. It has no verb of its own."""

    role = "figure"

    squad: str
    commands: tuple[FigureCommand, ...]


class GroupCommand(SquadCommand, frozen=True):
    """One of the GM's lines, as it reads for each figure that it names."""

    whom: tuple[str, ...]
    """The figures, squads and sides that were named."""


def all_commands(root: type[Command] = Command) -> list[type[Command]]:
    return [kind for kind in VERBS.values() if issubclass(kind, root)]


def check_offered(play: Play, kind: type[Command]) -> None:
    if not kind.offered(play):
        raise Refusal(
            "These rules have no `{verb}`. `help` lists the commands that they have.",
            verb=verb_word(" ".join(takewhile(str.isalpha, kind.syntax.split()))),
        )
