"""The one place that names the turn orders, combat systems, switches and presets."""

from functools import cache
from typing import Literal

from msgspec.structs import replace

from engine.combat.grit.system import Grit
from engine.combat.hits import Hits
from engine.combat.power.system import Power
from engine.combat.target import Target
from engine.common.abilities import Abilities
from engine.common.darkness import Darkness
from engine.common.edge import Edge
from engine.common.guns import Guns
from engine.common.high_ground import HighGround
from engine.common.minions import Minions
from engine.common.traits.system import Traits
from engine.kernel.mods import PLAYER_MODS
from engine.kernel.play import Hooks, RuleSet
from engine.kernel.systems import Combat, Order, System
from engine.model import stats
from engine.model.options import Option
from engine.model.state import Rules
from engine.order.cards.order import CardInitiative
from engine.order.points import Points
from engine.order.sides import Sides
from engine.order.turns import Turns
from engine.tokens.hero import HeroTokens
from engine.tokens.penalty import PenaltyTokens

ORDERS: dict[str, Order] = {each.name: each for each in (CardInitiative(), Points(), Turns(), Sides())}
COMBATS: dict[str, Combat] = {each.name: each for each in (Hits(), Grit(), Power(), Target())}
SWITCHES: dict[str, System] = {each.name: each for each in (PenaltyTokens(), HeroTokens())}
ALWAYS: tuple[System, ...] = (
    Edge(),
    Abilities(),
    Traits(),
    Minions(),
    Guns(),
    HighGround(),
    Darkness(),
)
"""Part of every rule set."""

PRESETS = {
    "house": Rules("cards", "hits", ("penalty_tokens", "hero_tokens")),
    "cards": Rules("cards", "hits"),
    "tempo": Rules("turns", "hits", ("penalty_tokens",)),
    "points": Rules("points", "grit"),
    "heroic": Rules("sides", "power", ("hero_tokens",)),
    "plain": Rules("turns", "target"),
    "d20": Rules(
        "turns",
        "target",
        options=dict.fromkeys(("d20_initiative", "simple_action", "naturals", "opportunity_attacks"), True),
    ),
}
DEFAULT_PRESET = "house"
PRESET_OPTIONS = tuple(dict.fromkeys(name for preset in PRESETS.values() for name in preset.options))
"""Choosing a preset sets or clears these, and leaves every other option as it is."""

COMMON_OPTIONS = (
    Option("diagonals", Literal["equal", "alternate", "euclid"], "equal", "What a diagonal step costs (M4)."),
    Option("dice", Literal["board", "table"], "board", "Whether the board rolls, or asks for real dice."),
    PLAYER_MODS,
)


def preset_of(rules: Rules) -> str:
    """The preset that these rules are, or nothing if they are a mix of the GM's own."""
    options = {name: value for name, value in rules.options.items() if name in PRESET_OPTIONS}
    return next((name for name, preset in PRESETS.items() if preset == replace(rules, options=options)), "")


def all_systems() -> tuple[System, ...]:
    return (*ALWAYS, *ORDERS.values(), *COMBATS.values(), *SWITCHES.values())


def all_options() -> dict[str, Option]:
    systems = all_systems()
    return {option.name: option for option in (*COMMON_OPTIONS, *(o for each in systems for o in each.options))}


def all_stats() -> list[str]:
    own = (stat for combat in COMBATS.values() for stat in (*combat.stats, *combat.derived))
    return list(dict.fromkeys((*stats.COMMON, *stats.DERIVED, *own, stats.LIGHT)))


def rule_set(rules: Rules) -> RuleSet:
    return _rule_set(rules.order, rules.combat, rules.switches)


@cache
def _rule_set(order: str, combat: str, switches: tuple[str, ...]) -> RuleSet:
    systems = (*ALWAYS, ORDERS[order], COMBATS[combat], *(SWITCHES[name] for name in switches))
    grants = frozenset(word for system in systems for word in system.grants)
    replaced = frozenset(rule for system in systems for rule in system.replaces)
    unscripted = Hooks(tuple(system for system in systems if not isinstance(system, Traits)))
    return RuleSet(ORDERS[order], COMBATS[combat], systems, grants, replaced, Hooks(systems), unscripted)
