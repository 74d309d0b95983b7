"""What a figure has beside its wounds, for its panel."""

from collections.abc import Iterable

from engine.base.messages import joined, msg
from engine.model import resources
from engine.model.display import Gauge, Note, Panel
from engine.model.figure import Figure
from engine.model.state import Fight
from engine.model.traits import traits_of


def panels_of(fight: Fight, figure: Figure, known: bool) -> Iterable[Panel]:
    if known:
        for name, left in resources.own(figure).items():
            most = figure.resources[name].max
            yield Gauge(name, left, most) if most else Note(name, str(left))
        shots = resources.ammunition(figure)
        yield from (Gauge(each.name, shots[each.name], each.ammo) for each in figure.weapons if each.ammo)
        if figure.shield:
            yield Note(msg("Shield"), str(figure.shield))
    if had := [trait.name for trait in traits_of(fight, figure)]:
        yield Note(msg("Traits"), joined(*had, by=","))
    if auras := [msg("{name} within {far}", name=each.name, far=each.aura) for each in figure.traits if each.aura]:
        yield Note(msg("Auras"), joined(*auras, by=","))
