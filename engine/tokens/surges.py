"""Surges (H4): bought with a hero token, and spent on an attack's damage or potency."""

from typing import Protocol, runtime_checkable

from engine.base.messages import Phrase, msg, msgs
from engine.base.refusal import Refusal
from engine.kernel.play import Play
from engine.model.actions import Attack
from engine.model.extras import Extra, offer
from engine.model.figure import Figure
from engine.model.terms import VALUE

SURGES_A_TOKEN, MOST_SURGES, POTENCY_SURGES = 2, 3, 2
VALUE.add(("surges",))

_NEEDS = "surges", msg("These rules have no `surges`: they need hero tokens.")
offer(
    Extra(
        "surges", ("attack", "use"), Phrase("hero.surges", "{count} surge", "{count} surges"), MOST_SURGES, needs=_NEEDS
    )
)
offer(Extra("potency", ("attack", "use"), Phrase("hero.potency", "potency"), needs=_NEEDS))


@runtime_checkable
class Surging(Protocol):
    """A combat system in which a surge adds something other than 1."""

    def surge(self, play: Play, figure: Figure) -> int: ...


def _wanted(attack: Attack) -> int:
    return attack.extras.count("surges") + POTENCY_SURGES * ("potency" in attack.extras)


def check(play: Play, attack: Attack) -> None:
    wanted, held = _wanted(attack), play.figure(attack.who).values["surges"]
    if "potency" in attack.extras and not ("potency" in play.grants and attack.weapon.keys.get("effect")):
        raise Refusal("The {weapon} has no effect whose potency could be raised.", weapon=attack.weapon.name)
    if wanted > MOST_SURGES:
        raise Refusal(
            msgs(
                "An attack spends at most {count} surge, and potency takes {price}.",
                "An attack spends at most {count} surges, and potency takes {price}.",
                MOST_SURGES,
                price=POTENCY_SURGES,
            )
        )
    if wanted > held:
        raise Refusal(
            msgs(
                "{who} has {count} surge. `hero surges` buys {more}.",
                "{who} has {count} surges. `hero surges` buys {more}.",
                held,
                who=play.named(attack.who),
                more=SURGES_A_TOKEN,
            )
        )


def spend(play: Play, attack: Attack) -> int:
    """For an attack that is dealing damage. Gives what the surges add."""
    if not attack.extras:
        return 0
    figure, wanted = play.figure(attack.who), _wanted(attack)
    if not 0 < wanted <= figure.values["surges"] or play.blind(attack):
        return 0
    extra = attack.extras.count("surges") * (play.combat.surge(play, figure) if isinstance(play.combat, Surging) else 1)
    play.add(attack.who, "surges", -wanted)
    play.tell("hero.surged", attack.who, count=wanted, extra=extra or "")
    return extra
