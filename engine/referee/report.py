"""The JSON lines that programs read. Their keys are promised: add to them, and never change one."""

from typing import Any

from engine.base.messages import worded
from engine.grid.cells import cell_name
from engine.model import resources
from engine.model.events import Event
from engine.model.traits import traits_of
from engine.referee.view import View, staged
from engine.registry import all_systems


def roll(event: Event) -> dict[str, Any]:
    made = event.roll
    assert made is not None
    report: dict[str, Any] = {"who": event.renamed or made.who, "purpose": made.purpose, "dice": list(made.dice)}
    if made.basis or made.formula:
        report["modifiers"] = [{"reason": worded(each.reason), "value": each.value} for each in made.modifiers]
    if made.hits is not None and made.basis:
        report |= {"base": made.base, "pool": made.pool}
    results = {"hits": made.hits, "total": made.total, "tier": made.tier}
    extras = {
        "glitch": made.glitch,
        "entered": made.entered,
        "edges": [*map(str, made.edges)],
        "banes": [*map(str, made.banes)],
    }
    return report | {key: n for key, n in results.items() if n is not None} | {key: x for key, x in extras.items() if x}


def _figure(view: View, who: str) -> dict[str, Any]:
    play, figure = staged(view), view.fight.figures[who]
    report: dict[str, Any] = {
        "side": figure.side,
        "at": cell_name(figure.at),
        "height": figure.height(view.fight.board),
        "status": figure.status,
        "conditions": [condition.label for condition in figure.conditions],
    }
    if view.knows(who):
        report |= figure.values | ({"hidden": True} if figure.hidden else {})
        report |= {"resources": resources.own(figure), "ammo": resources.ammunition(figure), "shield": figure.shield}
        report["traits"] = [trait.name for trait in traits_of(view.fight, figure)]
    else:
        report |= {key: figure.values[key] for system in play.systems for key in system.public_values}
        report["looks"] = view.look(who)
    for system in play.systems:
        report |= system.figure_values(play, who, view.knows(who))
    return report


def state(view: View) -> dict[str, Any]:
    fight, prompt = view.fight, view.fight.prompt
    asked: dict[str, Any] | None = None
    if prompt:
        asked = {"who": fight.name_of(prompt.who), "kind": prompt.kind, "choices": list(prompt.choices)}
        asked |= {"dice": prompt.dice[0], "sides": prompt.dice[1]} if prompt.dice else {}
    report = {
        "round": fight.round,
        "phase": fight.phase,
        "decided": fight.decided,
        "count": None,
        "acting": [*map(fight.name_of, view.acting)],
        "prompt": asked,
        "shared": {side: resources.of_side(fight, side) for side in fight.shared},
        "zones": [{"trait": zone.trait, "cells": [*map(cell_name, zone.cells)]} for zone in fight.zones],
    }
    for system in reversed(all_systems()):
        report |= system.idle_values
    for system in staged(view).systems:
        report |= system.fight_values(staged(view))
    return report | {"figures": {name: _figure(view, who) for name, who in fight.names.items()}}
