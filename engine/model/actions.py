"""The words in which rule systems talk to one another."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from engine.base.messages import Phrase, Text
from engine.grid.cells import Cell
from engine.model.abilities import Ability, Area, Mode
from engine.model.events import Modifier, Roll
from engine.model.extras import Extras, WithExtras
from engine.model.figure import Figure, Weapon
from engine.model.records import Record

Size = Literal["free", "minor", "simple", "complex", "quick", "normal", "long", "full"]
"""A row of the cost table in section G; the last four are the fractions of I5."""

FREE = Phrase("cost.free", "free")()


class Effort(Record, frozen=True):
    """An action, as a turn order prices it."""

    verb: str
    size: Size
    weapon: Weapon | None = None
    haste: bool = False
    reaction: bool = False
    manoeuvre: bool = False
    """Where an order has manoeuvres, this is one whatever its size."""
    shot: bool = False
    """An ability's attack at range, which no `weapon` tells of."""

    @property
    def small(self) -> bool:
        """T4, T8: whether it can be made beside the turn's attack."""
        return not self.haste and (self.manoeuvre or (self.size != "complex" and not self.weapon))


class Payment(NamedTuple):
    cost: Text = FREE
    ready: bool = True
    """False while an attack is still being wound up (T2)."""
    share: float = 1
    """How many ordinary actions it comes to in all, for weighing one attack against another."""


class Response(Record, WithExtras, frozen=True):
    """What the target of an attack adds to its defence, or to its resistance roll."""

    weapon: str = ""
    extras: Extras = ()
    mods: tuple[Modifier, ...] = ()


class Attack(Record, WithExtras, frozen=True):
    """One blow or shot at one target."""

    who: str
    target: str
    weapon: Weapon
    extras: Extras = ()
    mod: int = 0
    splash: bool = False
    """The target was caught in an area, so reach and sight are settled already."""
    mods: tuple[Modifier, ...] = ()
    """The parts of `mod`, each with its giver and reason."""
    anyway: bool = False
    """G5: the GM has overruled sight and range."""
    response: Response = Response()
    aim: Cell | None = None
    """Where its area was aimed."""
    mode: Mode | None = None
    """A9."""
    critical: bool = False
    """N2: it has hit on a natural 20, so the dice of its damage and its effects are doubled."""
    usage: "Usage | None" = None
    """A5: the ability that it is. The `weapon` then only says how it is delivered."""
    base: Roll | None = None
    """That ability's `roll`, in place of the weapon's."""
    dice: tuple[int, ...] = ()
    """Those that it rolled against an earlier target, where a combat system reads them again."""
    chain: tuple[tuple[str, str], ...] = ()
    """As in `Cause`."""
    use: int = 0
    """Likewise, for a weapon with an area and effects."""

    def blocker(self, target: Figure) -> Weapon | None:
        """The weapon that the target would block with: the one that it chose, or else its first for melee."""
        if not self.response.weapon:
            return target.melee_weapon
        chosen = (each for each in target.weapons if each.melee and each.name == self.response.weapon)
        return next(chosen, target.melee_weapon)


class Trial(Record, WithExtras, frozen=True):
    """G12: a test."""

    who: str
    stats: tuple[str, ...]
    goal: int | str | None = None
    extras: Extras = ()
    mod: int = 0
    mods: tuple[Modifier, ...] = ()


class Verdict(NamedTuple):
    outcome: str = ""
    """One of the fixed words of `terms.OUTCOME`."""
    reward: bool = False


class Blow(Record, frozen=True):
    """Harm that got through."""

    who: str
    amount: int
    track: str
    type: str = ""
    """E2."""
    cause: "Cause | None" = None
    """Its `user` dealt it. The GM's `damage` has none, nor has a weapon's blow in a fight with no rule to read it."""


class Forecast(NamedTuple):
    """All that an attack can come to."""

    hit: float
    blows: dict[tuple[int, str], float]
    """The chance of each amount of damage on each track, short of what `Hit` adds. Misses are left out."""
    target: Figure
    """As it is when the blow lands, having paid for its defence."""
    defence: str = ""
    helpless: Text = ""
    """Why the target can't defend, if it can't."""


class Occasion(NamedTuple):
    """A roll that is about to be made, for each rule system to add its modifiers to."""

    who: str
    purpose: str
    attack: Attack | None = None
    defence: str = ""


class Cause(Record, frozen=True):
    """All that a formula or an effect can refer to (F2, F3), for one target of one use of an ability or a trait."""

    user: str
    target: str = ""
    """The other figure, if there is one."""
    source: str = ""
    """The name of the ability, the weapon or the trait."""
    use: int = 0
    """The same for all that one use sets off: its dice are shared (F4), and some effects happen once."""
    numbers: dict[str, int] = {}
    """The dial, `hits` and `blow`."""
    aim: Cell | None = None
    area: Area | None = None
    attack: Attack | None = None
    """The attack in hand."""
    chain: tuple[tuple[str, str], ...] = ()
    """K4: the traits, each with its holder, from whose `do` this follows."""


class Usage(Record, frozen=True):
    """One use of an ability, for all of its targets."""

    ability: Ability
    cause: Cause
    extras: Extras = ()
    mods: tuple[Modifier, ...] = ()
    anyway: bool = False

    def met_by(self, attack: Attack) -> "Usage":
        """With this as the attack in hand."""
        return replace(self, cause=replace(self.cause, attack=attack))
