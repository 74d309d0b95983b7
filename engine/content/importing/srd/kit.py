"""What a monster's parts add up to, as tables of an encounter file."""

from dataclasses import dataclass, field

from engine.base import limits
from engine.base.text import clean
from engine.content.importing.pieces import unused
from engine.content.importing.srd.prose import Reading, Table, gm
from engine.content.importing.srd.source import Monster, Usage


@dataclass
class Kit:
    monster: Monster
    weapons: list[Table] = field(default_factory=list)
    abilities: list[Table] = field(default_factory=list)
    traits: list[Table] = field(default_factory=list)
    conditions: list[Table] = field(default_factory=list)
    """Traits that its attacks give to others."""
    resources: Table = field(default_factory=dict)
    whole: list[str] = field(default_factory=list)
    partly: list[str] = field(default_factory=list)
    manual: list[str] = field(default_factory=list)
    _taken: set[str] = field(default_factory=set)

    def free_name(self, name: str) -> str:
        return unused(clean(name)[: limits.NAME].strip(), self._taken)

    def reading(self, name: str, text: str, hit: bool) -> Reading:
        found = Reading(clean(f"{self.monster.name}'s {name}"), text).read(hit)
        self.conditions += found.traits
        return found

    def count(self, name: str, runs: bool, left: bool) -> None:
        """For the report."""
        (self.manual if not runs else self.partly if left else self.whole).append(clean(name))

    def ability(self, name: str, text: str, keys: Table, runs: bool = True) -> None:
        self.abilities.append({"name": self.free_name(name), "text": clean(text)} | keys)
        self.count(name, runs, 'gm "' in keys.get("hit", "") + keys.get("after", ""))

    def by_hand(self, name: str, text: str, keys: Table) -> None:
        self.ability(name, text, keys | {"range": 0, "hit": gm(text or name)}, runs=False)

    def trait(self, name: str, text: str, keys: Table) -> None:
        if (name := clean(name)[: limits.NAME]).casefold() not in (each["name"].casefold() for each in self.traits):
            self.traits.append({"name": name, "text": clean(text)} | keys)


def limited(usage: Usage | None) -> Table:
    if not usage or usage.type == "at will":
        return {}
    return {"recharge": usage.min_value} if usage.type == "recharge on roll" else {"uses": max(1, usage.times)}


def saving(reading: Reading) -> Table:
    """The keys of an ability that calls for a save."""
    keys: Table = {"save": {"roll": reading.roll, "needs": reading.needs}, "hit": "; ".join(reading.effects())}
    miss = "half" if reading.half and reading.clauses else reading.inured and f"condition {reading.inured}"
    return keys | ({"miss": miss} if miss else {})
