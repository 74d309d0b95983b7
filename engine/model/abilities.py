"""Abilities and traits, as a GM writes them. Formulas, tests and effects stay text, and are parsed when needed."""

from typing import Annotated, Literal

from msgspec import Meta, field

from engine.base import limits
from engine.grid.cells import Cell
from engine.model.records import Amount, Number, Positive, Record

Formula = Number | str
"""F1."""
Affects = Literal["all", "enemies", "allies"]
When = Literal[
    "fight start", "round start", "turn start", "turn end", "attacked", "hit", "blow", "hurt", "down", "enter"
]
"""K4."""
Bonus = Literal["attack", "defence", "test", "resist", "initiative", "attacked", "damage", "walk"]
"""K2."""
Deed = Literal["move", "attack", "use", "defend", "react"]
"""K3."""
Susceptibility = Amount | Literal["double", "half", "all"]
"""E2."""
Extent = Annotated[int, Meta(ge=1, le=limits.AREA)]


class Area(Record, frozen=True):
    shape: Literal["burst", "line", "cone", "cube", "around"] = "burst"
    size: Extent = 1
    width: Extent = 1
    """Of a line."""

    @property
    def placed(self) -> bool:
        """Whether it lies at the cell aimed at, rather than spreading from the user."""
        return self.shape in ("burst", "cube")


class Dial(Record, frozen=True):
    """A1: a number chosen at each use."""

    name: str
    to: Formula
    least: Formula = field(default=1, name="from")
    default: Formula | None = None


class Save(Record, frozen=True):
    """A6."""

    roll: Formula
    needs: Formula


class Scatter(Record, frozen=True):
    """A12."""

    cells: Formula
    roll: Formula | None = None


class Ability(Record, frozen=True):
    name: str
    text: str = ""
    cost: Literal["attack", "simple", "complex", "free", "reaction"] = "attack"
    when: When | None = None
    spend: dict[str, Formula] = {}
    uses: Positive | None = None
    recharge: Annotated[int, Meta(ge=1, le=6)] | None = None
    dial: Dial | None = None
    range: Amount = 1
    targets: Positive = 1
    affects: Affects = "all"
    area: Area | None = None
    roll: Formula | None = None
    versus: Formula = "defence"
    save: Save | None = None
    tiers: tuple[str, str, str] | None = None
    hit: str = ""
    miss: str = ""
    after: str = ""
    scatter: Scatter | None = None
    reach: Amount = 0
    """A5: within this many cells, its attack is melee whatever its range."""
    trigger: str = ""
    """A8: an occasion that the board can't see."""
    joined: str = ""
    """Q3."""

    @property
    def attacks(self) -> bool:
        """A5."""
        return self.roll is not None and self.versus == "defence"


class Trait(Record, frozen=True):
    name: str
    text: str = ""
    everyone: bool = False
    aura: Extent | None = None
    affects: Affects = "all"
    only_if: str = field(default="", name="if")
    attack: Formula = 0
    defence: Formula = 0
    test: Formula = 0
    resist: Formula = 0
    initiative: Formula = 0
    attacked: Formula = 0
    damage: Formula = 0
    walk: Formula = 0
    forbid: tuple[Deed, ...] = ()
    on: When | None = None
    do: str = ""
    difficult: bool = False
    smoke: bool = False
    combat: tuple[str, ...] = ()
    """K6: the combat systems under which it exists. Empty is all."""
    captain: bool = False
    """Q4."""

    def exists_under(self, combat: str) -> bool:
        return not self.combat or combat in self.combat


class Mode(Record, frozen=True):
    """A9: another way to attack with a weapon."""

    name: str
    shots: Amount = 1
    attack: Number = 0
    defence: Number = 0
    damage: Number = 0
    speed: Positive | None = None


class Resource(Record, frozen=True):
    start: Amount = 0
    max: Amount | None = None
    grows: Formula = 0
    """A13: as each round starts."""


class Zone(Record, frozen=True):
    """E9."""

    trait: str
    cells: tuple[Cell, ...]
    maker: str = ""
    rounds: int = 0
    """0 lasts the fight."""
