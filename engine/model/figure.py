"""A figure and its gear. These structs are stored in saves: change them only on purpose."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, convert
from msgspec.structs import replace

from engine.base.messages import Mention, Message, Named
from engine.grid.board import Board
from engine.grid.bodies import Body
from engine.grid.cells import Cell, footprint
from engine.model.abilities import Ability, Area, Mode, Resource, Susceptibility, Trait
from engine.model.records import Amount, Number, Positive, Record, Weight

Side = Literal["heroes", "foes", "neutral"]
Status = Literal["ok", "dying", "critical", "down", "mad", "dead"]
Heft = Literal["light", "medium", "heavy"]
Vision = Literal["normal", "low-light", "dark"]

SIDES: tuple[Side, ...] = ("heroes", "foes", "neutral")
PRONE = "prone"

# Marks are the rules' short memory of a figure. The prefix says when one is wiped: as the figure's
# next turn starts, as the round ends, or as the fight ends.
ACTED = "turn:acted"
DELAYING = "turn:delaying"
RUNNING = "round:running"
DEFENDING = "fight:defending"
EXPOSED = "fight:exposed"
SURPRISED = "fight:surprised"
"""Holds the degree that the GM named, or -1 if none was."""


class Weapon(Record, frozen=True):
    name: str
    kind: Literal["melee", "ranged"] = "melee"
    speed: Positive = 1
    heft: Heft | None = None
    reach: Positive = 1
    range: Annotated[tuple[Positive, ...], Meta(max_length=4)] = ()
    weight: Weight = 0
    tags: tuple[str, ...] = ()
    skill: Number = 3
    damage: Amount | str | None = None
    keys: dict[str, Any] = {}
    """Those that belong to rule systems, as plain data: `WeaponKeys` reads them. The GM can change the rules."""
    area: Area | None = None
    type: str = ""
    """E2: of its damage."""
    hit: str = ""
    """A9: effects that follow its damage."""
    ammo: Positive | None = None
    modes: tuple[Mode, ...] = ()
    falloff: Amount = 0
    """A14: the damage lost for each range band past the first, or each cell from the centre of its burst."""

    @property
    def readings(self) -> "list[WeaponKeys]":
        """Its keys, as each system reads them."""
        return [kind.of(self) for kind in WeaponKeys.__subclasses__()]

    @property
    def formulas(self) -> dict[str, str]:
        """All the dice that it names, by key."""
        named = [("damage", self.damage), *(each for keys in self.readings for each in keys.formulas().items())]
        return {key: formula for key, formula in named if isinstance(formula, str)}

    @property
    def melee(self) -> bool:
        return self.kind == "melee"

    @property
    def bulk(self) -> Heft:
        return self.heft or ("heavy" if self.speed > 1 else "medium")

    @property
    def limit(self) -> int | None:
        """The furthest that it strikes, or None for no limit."""
        if self.area and not self.area.placed:
            return self.area.size
        return self.reach if self.kind == "melee" else self.range[-1] if self.range else None


class WeaponKeys(Record, frozen=True):
    """A rule system adds keys to weapons by subclassing this. A dict among them is keyed by stat.

    A struct among them must not omit its defaults, so that equal weapons hold equal data.
    """

    def __init_subclass__(cls) -> None:
        """A house rule may read any system's key as the weapon's own."""
        for key in cls.__annotations__:
            setattr(Weapon, key, property(lambda weapon, key=key: getattr(cls.of(weapon), key)))  # type: ignore[misc]

    @classmethod
    def of(cls, weapon: Weapon) -> Self:
        return convert(weapon.keys, cls) if weapon.keys else cls()

    def formulas(self) -> dict[str, str | None]:
        """The dice that it names, by key, for checking."""
        return {}

    def stats(self) -> dict[str, str | None]:
        """The stats that it names, likewise."""
        return {}

    def cautions(self, place: Message) -> Iterable[Message]:
        """What is allowed, but probably not meant."""
        return ()

    def prices(self) -> tuple[str, ...]:
        """Those that price an attack in place of the weapon's speed."""
        return ()

    def easy_range(self) -> int:
        """How far it shoots at no loss, if these keys say."""
        return 0


class Armour(Record, frozen=True):
    name: str = ""
    protection: Amount = 0
    durability: Amount | None = None
    penalty: Amount = 0
    min_strength: Amount = 0
    weight: Weight = 0
    tags: tuple[str, ...] = ()
    impact: Amount | None = None
    """D11: its protection against blows and blasts, where that differs."""


class Condition(Record, frozen=True):
    """G6. One that lasts a `turn` becomes `this turn` when the figure's next turn starts."""

    label: str
    lasts: Literal["", "rounds", "turn", "this turn", "save", "until"] = ""
    rounds: int = 0
    until: str = ""
    """The figure whose next turn ends it."""
    weapons: tuple[str, ...] = ()
    """Those that it concerns (R7)."""
    through: bool = False
    """Whether it lasts to the end of the turn of `until`."""
    save: tuple[int, int] | None = None
    """E4: the bonus of the save that ends it, and what that needs."""


class Figure(Record, Named, frozen=True):
    name: str
    side: Side
    at: Cell
    size: int = 1
    hidden: bool = False
    stats: dict[str, int] = {}
    armour: Armour = Armour()
    weapons: tuple[Weapon, ...] = ()
    always: dict[str, str] = {}
    dice: Literal["", "board", "table"] = ""
    values: dict[str, int] = {}
    """Current values, such as wounds and tokens. Each rule system owns some of the keys."""
    status: Status = "ok"
    conditions: tuple[Condition, ...] = ()
    marks: dict[str, int] = {}
    unhurt: "Figure | None" = None
    """C8: the figure as it was before harm that has yet to take hold."""
    own_id: str = ""
    """Its id, where that is not its name."""
    skills: dict[str, int] = {}
    resources: dict[str, Resource] = {}
    abilities: tuple[Ability, ...] = ()
    traits: tuple[Trait, ...] = ()
    """Those that it lists. K1 gives it more."""
    immune: dict[str, Susceptibility] = {}
    weak: dict[str, Susceptibility] = {}
    squad: str = ""
    minion: bool = False
    summoned: bool = False
    left: dict[str, int] = {}
    """Of each resource, where that is not its start."""
    fired: dict[str, int] = {}
    """Shots since each weapon was last filled."""
    used: dict[str, int] = {}
    """How often each ability with `uses` or `recharge` has been used."""
    shield: int = 0
    flies: bool = False
    climbs: bool = False
    vision: Vision = "normal"
    aloft: int = 0
    """V7: the level that it keeps in the air, counted like the ground's height. On the ground this is 0."""

    @property
    def id(self) -> str:
        """What the state, the steps and the commands call it for good: at first, the name that it enters with."""
        return self.own_id or self.name

    @property
    def mention(self) -> Mention:
        return Mention(self.own_id, self.name) if self.own_id else Mention(self.name)

    def called(self, name: str, id: str) -> "Figure":
        unhurt = self.unhurt and self.unhurt.called(name, id)
        return replace(self, name=name, own_id="" if id == name else id, unhurt=unhurt)

    @property
    def active(self) -> bool:
        """G2."""
        return self.status in ("ok", "dying")

    @property
    def can_fly(self) -> bool:
        """V7."""
        return self.flies and self.active and not self.has(PRONE)

    @property
    def present(self) -> bool:
        """M10: active, and part of the turn order."""
        return not self.hidden and self.status in ("ok", "dying")

    @property
    def hero(self) -> bool:
        return self.side == "heroes"

    @property
    def cells(self) -> tuple[Cell, ...]:
        return footprint(self.at, self.size)

    @property
    def melee_weapon(self) -> Weapon | None:
        for weapon in self.weapons:
            if weapon.kind == "melee":
                return weapon
        return None

    def height(self, board: Board) -> int:
        """V1, V7: that of its feet."""
        return max(self.aloft, board.ground(self.at, self.size)) if board.heights else self.aloft

    def body(self, board: Board) -> Body:
        return Body(self.at, self.size, self.height(board) if board.heights else self.aloft)

    def resource(self, name: str) -> int:
        return self.left.get(name, self.resources[name].start)

    def has(self, label: str) -> bool:
        for condition in self.conditions:  # noqa: SIM110, as a generator takes twice as long
            if condition.label == label:
                return True
        return False

    def opposes(self, other: "Figure") -> bool:
        """G1."""
        return self.side != other.side and self.side != "neutral" and other.side != "neutral"
