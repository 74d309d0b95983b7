"""The words that the rules give a meaning, so that a file may use them in formulas but not take them for its own."""

from functools import cache

from engine.base.messages import Text
from engine.base.patterns import lazy_pattern
from engine.base.refusal import Refusal
from engine.base.text import excerpt
from engine.grid.board import FLOOR, Board
from engine.model.figure import Figure
from engine.model.state import Fight, Rules
from engine.referee.resolving import stage
from engine.registry import COMBATS, ORDERS, SWITCHES, all_stats, all_systems
from engine.rules import harm

CIRCUMSTANCES = ("hits", "round", "blow", "distance", "allies", "enemies", "near_allies", "near_enemies")
"""F3."""
GAINED = ("tokens", "edge", "surges", "cards")
"""E6."""
_YIELDING = ("size", "walked", "light")
"""Names that a file may also take for its own."""
_GRAMMAR = ("and", "or", "not", "is", "if", "self", "target", "melee", "ranged", "fails", "bane", "none")
_DICE = lazy_pattern(r"[dдк][0-9]+((k[hl]?|d[hl])[0-9]*)?")
_OF_USE = ("on", "at", "haste", "edge", "surges", "mod", "mode", "with")


def rule_names() -> dict[str, None]:
    """F2, F3: the stats and current values of every rule system, whether it is in use or not."""
    return _rule_names(len(all_systems()))


@cache
def _rule_names(systems: int) -> dict[str, None]:
    """A house rule may add a system at any time."""
    figure, values = Figure("Anyone", "heroes", (0, 0)), list[str]()
    mixes = [(order, next(iter(COMBATS))) for order in ORDERS] + [(next(iter(ORDERS)), combat) for combat in COMBATS]
    for order, combat in mixes:
        play = stage(Fight("", Rules(order, combat, tuple(SWITCHES)), Board((FLOOR,)), {}))
        play.put(harm.equipped(play, figure))
        values += play.figure(figure.id).values
        values += (key for key, n in play.order.figure_values(play, figure.id).items() if isinstance(n, int | float))
    stats = all_stats()
    return dict.fromkeys((*stats, *values, *(f"max_{name}" for name in stats), "shield", *_YIELDING, *CIRCUMSTANCES))


def check_free(word: str, where: Text, dial: bool = False) -> None:
    """For the name of a skill, a resource or a dial."""
    if word in _YIELDING:
        return
    if word in all_stats():
        raise Refusal(
            "{place}: {word} is a stat. Give it under 'stats', or choose another name.", place=where, word=excerpt(word)
        )
    if word in (*rule_names(), *GAINED, *_GRAMMAR, *_OF_USE * dial) or _DICE.fullmatch(word):
        raise Refusal(
            "{place}: {word} has a meaning in the rules. Choose another name.", place=where, word=excerpt(word)
        )
