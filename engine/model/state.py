"""The whole state of a fight, as frozen data. It is stored in saves: change it only on purpose."""

from functools import cache
from typing import Any, ClassVar, Literal, cast

from engine.base import messages
from engine.base.messages import Mention, Text
from engine.grid.board import Board
from engine.grid.cells import Cell
from engine.model.abilities import Ability, Resource, Trait, Zone
from engine.model.actions import Attack
from engine.model.figure import Figure, Side, Weapon
from engine.model.records import Record

GM = messages.GM


class Part:
    """Marks a tagged struct as one rule system's own share of the state."""

    __slots__ = ()

    outlasts_fight: ClassVar[bool] = False
    """Whether it is carried into the next encounter of a campaign."""

    @classmethod
    @cache
    def tag(cls) -> str:
        """Its key in `Fight.parts`."""
        return str(cast(type[Record], cls).__struct_config__.tag)


class Stock(Record, Part, frozen=True):
    """A part that an encounter file can fill at the start, by a key at its top that is the part's tag."""

    tokens: int = 0


class Pending:
    """Marks a tagged struct as something still to do. The kernel's `Step` says how it is done."""

    __slots__ = ()

    @property
    def figures(self) -> tuple[str, ...]:
        """The figures that it needs, the doer first. It is dropped if the GM removes one."""
        return ()

    @property
    def aimed_at(self) -> tuple[str, ...]:
        """While one of these is out of sight, so is all that the step tells and asks of the doer."""
        return self.figures[1:]


class Rules(Record, frozen=True):
    order: str
    combat: str
    switches: tuple[str, ...] = ()
    options: dict[str, Any] = {}
    """Only those that differ from their defaults."""

    @property
    def diagonals(self) -> str:
        return str(self.options["diagonals"]) if "diagonals" in self.options else "equal"


class Prompt(Record, frozen=True):
    """A decision that the fight waits on."""

    who: str
    kind: str
    choices: tuple[str, ...]
    key: str = ""
    """Where the answer goes in `Fight.answers`."""
    text: Text = ""
    notes: dict[str, Text] = {}
    """What each choice costs and gives."""
    suggested: str = ""
    """The choice that spends least or gains most, if it isn't the first."""
    dice: tuple[int, int] | None = None
    """For real dice: how many, and their sides."""
    attack: Attack | None = None
    """For a defence: the attack that it is against."""


class Book(Record, frozen=True):
    """A11: what an encounter and the files that it includes define by name."""

    abilities: dict[str, Ability] = {}
    traits: dict[str, Trait] = {}
    reserve: dict[str, Figure] = {}
    includes: tuple[str, ...] = ()
    """As the encounter named them, for writing it again. All that they brought is in the other fields."""
    weapons: dict[str, Weapon] = {}


class Arrival(Record, frozen=True):
    """G13: a figure that waits off the board. Its `at` is where it is to come on."""

    round: int
    figure: Figure


class Fight(Record, frozen=True):
    title: str
    rules: Rules
    board: Board
    figures: dict[str, Figure]
    """By id."""
    phase: Literal["setup", "round", "pause", "ended"] = "setup"
    round: int = 0
    frozen: bool = False
    decided: bool = False
    parts: dict[str, Part] = {}
    steps: tuple[Pending, ...] = ()
    prompt: Prompt | None = None
    answers: dict[str, str] = {}
    """What has been answered for steps that have yet to run to their end."""
    faces: dict[str, tuple[int, ...]] = {}
    """Real dice that wait for each figure's next roll."""
    notes: dict[str, str] = {}
    """The GM's own, by the name of the cell that each is pinned to."""
    memory: Board | None = None
    """With fog of war, the map as the heroes last saw each part of it."""
    veiled: bool = False
    """Whether this is only what a player knows of a fight."""
    unopposed: bool = False
    """Whether the players have yet to see two sides in it."""
    book: Book = Book()
    shared: dict[Side, dict[str, Resource]] = {}
    """The resources of whole sides."""
    shared_left: dict[Side, dict[str, int]] = {}
    """Of each, where that is not its start."""
    zones: tuple[Zone, ...] = ()
    coming: tuple[Arrival, ...] = ()
    starts: tuple[Cell, ...] = ()
    """Where a party's heroes begin."""

    @property
    def running(self) -> bool:
        return self.phase in ("round", "pause")

    @property
    def over(self) -> bool:
        """Whether it is ended, or decided after the players have seen two sides."""
        return self.phase == "ended" or (self.running and self.decided and not self.unopposed)

    @property
    def present(self) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.present]

    @property
    def cast(self) -> list[Figure]:
        """Those on the board, and those still to come."""
        return [*self.figures.values(), *(each.figure for each in self.coming)]

    @property
    def standing_sides(self) -> set[Side]:
        """G7: which of heroes and foes still have someone to fight with, here or to come."""
        found: set[Side] = set()
        for figure in self.cast if self.coming else self.figures.values():
            if figure.side not in found and figure.side != "neutral" and figure.present:
                found.add(figure.side)
                if len(found) == 2:
                    break
        return found

    @property
    def names(self) -> dict[str, str]:
        """The id that goes with each name."""
        return {figure.name: who for who, figure in self.figures.items()}

    def name_of(self, who: str) -> str:
        """Anything that is no figure's id, such as the GM's seat, is its own name."""
        return self.figures[who].name if who in self.figures else who

    def named(self, who: str) -> Mention:
        """An id, as a fact for a message."""
        return self.figures[who].mention if who in self.figures else Mention(who)

    def free_id(self, name: str) -> str:
        while name in self.figures:
            name += "~"
        return name

    def enemies(self, figure: Figure) -> list[Figure]:
        return [other for other in self.figures.values() if figure.opposes(other) and other.present]

    def allies(self, figure: Figure) -> list[Figure]:
        side, who = figure.side, figure.id
        return [other for name, other in self.figures.items() if other.side == side and name != who and other.present]
