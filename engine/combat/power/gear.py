"""What a weapon says for power rolls: its tiers and its effect (W3, W5)."""

from collections.abc import Iterable

from engine.base.messages import Message, msg
from engine.combat.gear import flat_damage
from engine.model.figure import Weapon, WeaponKeys
from engine.model.records import Amount, Number, Record


class Effect(Record, frozen=True, omit_defaults=False):
    """W5."""

    condition: str
    resist: str = "might"
    potency: tuple[Number, Number, Number] = (0, 1, 2)


class PowerKeys(WeaponKeys, frozen=True):
    stat: str | None = None
    tiers: tuple[Amount, Amount, Amount] | None = None
    effect: Effect | None = None

    def stats(self) -> dict[str, str | None]:
        return {"stat": self.stat, "effect": self.effect.resist if self.effect else None}

    def cautions(self, place: Message) -> Iterable[Message]:
        if self.tiers and list(self.tiers) != sorted(self.tiers):
            yield msg("{place}: a higher tier does less damage. List 'tiers' from lowest to highest.", place=place)


def tiers(weapon: Weapon) -> tuple[int, int, int]:
    damage = flat_damage(weapon)
    return PowerKeys.of(weapon).tiers or (damage, damage + 2, damage + 4)
