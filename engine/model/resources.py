"""A3: a resource is a figure's own, or else its side's."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.base import limits
from engine.model.abilities import Resource
from engine.model.figure import Figure, Side, Weapon
from engine.model.state import Fight

SHIELD, AMMO = "shield", "ammo."
SHOTS = "ammo"
"""A15: the resource that is a figure's largest magazine, unless a file gives one of this name."""


def of_side(fight: Fight, side: Side) -> dict[str, int]:
    """What is left of each that the side shares."""
    left = fight.shared_left.get(side, {})
    return {name: left.get(name, resource.start) for name, resource in fight.shared.get(side, {}).items()}


def own(figure: Figure) -> dict[str, int]:
    return {name: figure.resource(name) for name in figure.resources}


def ammunition(figure: Figure) -> dict[str, int]:
    """The shots in each weapon that counts them."""
    return {each.name: max(0, each.ammo - figure.fired.get(each.name, 0)) for each in figure.weapons if each.ammo}


def _magazine(figure: Figure, name: str) -> Weapon | None:
    guns = (each for each in figure.weapons if each.ammo)
    return max(guns, key=lambda each: each.ammo or 0, default=None) if name == SHOTS else None


def held(fight: Fight, figure: Figure, name: str) -> int | None:
    """None if neither it nor its side has such a resource."""
    if name in figure.resources:
        return figure.resource(name)
    if name in fight.shared.get(figure.side, ()):
        return of_side(fight, figure.side)[name]
    return ammunition(figure)[gun.name] if name == SHOTS and (gun := _magazine(figure, name)) else None


def most(resource: Resource) -> int:
    return limits.NUMBER if resource.max is None else resource.max


def settable(fight: Fight, figure: Figure) -> dict[str, int]:
    """What the GM can `set` beside the current values, with the most that each can be."""
    pools = fight.shared.get(figure.side, {}) | figure.resources
    guns = {AMMO + weapon.name: weapon.ammo for weapon in figure.weapons if weapon.ammo}
    return {name: most(resource) for name, resource in pools.items()} | guns | {SHIELD: limits.NUMBER}


def _with(left: dict[str, int], name: str, resource: Resource, amount: int) -> dict[str, int]:
    amount = max(0, min(amount, most(resource)))
    others = {key: number for key, number in left.items() if key != name}
    return others if amount == resource.start else others | {name: amount}


def kept(amounts: dict[str, int], pool: dict[str, Resource]) -> dict[str, int]:
    """These amounts, as what is left of resources that may have been defined anew."""
    left: dict[str, int] = {}
    for name, amount in amounts.items():
        left = _with(left, name, pool[name], amount) if name in pool else left
    return left


def sharing(fight: Fight, shared: Mapping[Side, dict[str, Resource]]) -> Fight:
    """The fight with these shared resources, and with what is left of those that it still has."""
    left = {side: kept(amounts, shared.get(side, {})) for side, amounts in fight.shared_left.items()}
    return replace(
        fight,
        shared={side: pool for side, pool in shared.items() if pool},
        shared_left={side: amounts for side, amounts in left.items() if amounts},
    )


def side_holding(fight: Fight, side: Side, name: str, amount: int) -> Fight:
    """The fight in which a side has this much, within 0 and any maximum."""
    left = _with(fight.shared_left.get(side, {}), name, fight.shared[side][name], amount)
    return replace(fight, shared_left={key: each for key, each in (fight.shared_left | {side: left}).items() if each})


def changed(fight: Fight, figure: Figure, name: str, by: int) -> Fight:
    """The fight after a gain or a loss, within 0 and any maximum. The same fight, if there is no such resource."""
    figure = fight.figures[figure.id]
    if (amount := held(fight, figure, name)) is None:
        return fight
    if name in figure.resources:
        figure = replace(figure, left=_with(figure.left, name, figure.resources[name], amount + by))
    elif name not in fight.shared.get(figure.side, ()) and (gun := _magazine(figure, name)) and gun.ammo:
        fired = figure.fired | {gun.name: gun.ammo - max(0, min(gun.ammo, amount + by))}
        figure = replace(figure, fired={key: shots for key, shots in fired.items() if shots})
    else:
        return side_holding(fight, figure.side, name, amount + by)
    return replace(fight, figures=fight.figures | {figure.id: figure})
