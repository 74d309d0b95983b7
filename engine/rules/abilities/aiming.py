"""A4: whom and what an ability reaches."""

from typing import NamedTuple

from engine.base.messages import Message, joined, msg, msgs
from engine.base.refusal import Refusal
from engine.grid.board import OPAQUE
from engine.grid.cells import Cell, cell_name
from engine.model import areas
from engine.model.abilities import Ability
from engine.model.figure import Figure
from engine.model.space import adjacent, beside_cell, gap, gap_to, sees_cell, sightline
from engine.model.state import Fight


class Sweep(NamedTuple):
    """What an aim takes in."""

    targets: tuple[str, ...]
    cells: tuple[Cell, ...] = ()
    aim: Cell | None = None


def affects(ability: Ability, user: Figure, other: Figure) -> bool:
    return ability.affects == "all" or (
        user.opposes(other) if ability.affects == "enemies" else user.side == other.side
    )


def _unfit(ability: Ability, user: Figure, target: Figure) -> Message | None:
    if target.hidden and target.id != user.id:
        return msg("{target} is hidden", target=target)
    if target.status == "dead":
        return msg("{target} is dead", target=target)
    if not affects(ability, user, target):
        if ability.affects == "allies":
            return msg("{name} is only for allies, and {target} is none", name=ability.name, target=target)
        return msg("{name} is only for enemies, and {target} is none", name=ability.name, target=target)
    if ability.attacks and target.id == user.id:
        return msg("{name} is an attack, and {who} can't attack itself", name=ability.name, who=user)
    return None


def _beyond(fight: Fight, ability: Ability, user: Figure, target: Figure) -> Message | None:
    if target.id == user.id:
        return None
    if ability.range == 0:
        return msg("{name} is for its user alone", name=ability.name)
    if ability.range == 1:
        near = adjacent(fight, user, target)
        return None if near else msg("{name} needs {target} to be adjacent", name=ability.name, target=target)
    if not sightline(fight, user, target):
        return msg("{who} can't see {target}", who=user, target=target)
    if (away := gap(fight, user, target)) > ability.range:
        return msgs(
            "{target} is {count} cell away, and {name} reaches {limit}",
            "{target} is {count} cells away, and {name} reaches {limit}",
            away,
            target=target,
            name=ability.name,
            limit=ability.range,
        )
    return None


def obstacle(fight: Fight, ability: Ability, user: Figure, target: Figure, anyway: bool = False) -> Message | None:
    """Why the ability can't be used on this figure, or None if it can."""
    return _unfit(ability, user, target) or (None if anyway else _beyond(fight, ability, user, target))


def _check_cell(fight: Fight, ability: Ability, user: Figure, at: Cell, anyway: bool) -> None:
    board, name = fight.board, cell_name(at)
    if board.terrain(at) in OPAQUE or not (anyway or sees_cell(fight, user, at)):
        raise Refusal("{who} can't see {at}. Aim at open ground in sight.", who=user, at=name)
    near = beside_cell(fight, user, at) if ability.range == 1 else gap_to(fight, user, at) <= ability.range
    if not (near or anyway):
        raise Refusal("{at} is too far: {name} reaches {limit}.", at=name, name=ability.name, limit=ability.range)


def _check_targets(fight: Fight, ability: Ability, user: Figure, targets: tuple[str, ...], anyway: bool) -> None:
    if len(set(targets)) < len(targets):
        raise Refusal("Name each target once.")
    if len(targets) > ability.targets:
        raise Refusal(
            msgs(
                "{name} takes {count} target.",
                "{name} takes at most {count} targets.",
                ability.targets,
                name=ability.name,
            )
        )
    for target in map(fight.figures.__getitem__, targets):
        if problem := obstacle(fight, ability, user, target, anyway):
            why = msg("{problem}. Name another target after `on`, or move.", problem=problem)
            overrulable = not (fight.veiled or _unfit(ability, user, target))
            raise Refusal(joined(why, msg("The GM can add `anyway`.") if overrulable else ""))


def _area_aim(fight: Fight, ability: Ability, user: Figure, targets: tuple[str, ...], at: Cell | None) -> Cell:
    """A figure stands for its cell."""
    if len(targets) + (at is not None) > 1 or not (targets or at or ability.range == 0):
        raise Refusal("{name} has an area. Aim it with `at CELL`.", name=ability.name)
    if not targets:
        return at or user.at
    if (target := fight.figures[targets[0]]).hidden:
        raise Refusal("{target} is hidden. Aim with `at CELL`.", target=target)
    seen = sightline(fight, user, target)
    return seen.end if seen else target.at


def within(ability: Ability, user: Figure, spread: areas.Spread) -> tuple[str, ...]:
    """Those in an area whom it affects, the user last."""
    caught = (each.id for each in spread.figures if affects(ability, user, each))
    return tuple(sorted(caught, key=lambda who: who == user.id))


def sweep(
    fight: Fight,
    ability: Ability,
    user: Figure,
    targets: tuple[str, ...] = (),
    at: Cell | None = None,
    anyway: bool = False,
    known: Fight | None = None,
) -> Sweep:
    """May refuse. A cell is judged on what the one who aims has `known`."""
    if area := ability.area:
        at = user.at if area.shape == "around" else _area_aim(fight, ability, user, targets, at)
        if area.placed:
            _check_cell(known or fight, ability, user, at, anyway)
        elif area.shape != "around" and at in user.cells:
            raise Refusal("Aim away from the figure, in the direction that it should go.")
        spread = areas.Spread(fight, user, area, at)
        return Sweep(within(ability, user, spread), tuple(spread.cells), at)
    if at is None:
        _check_targets(fight, ability, user, targets or (user.id,), anyway)
        return Sweep(targets or (user.id,))
    _check_cell(known or fight, ability, user, at, anyway)
    _check_targets(fight, ability, user, targets, anyway)
    there = [each for each in areas.caught(fight, [at]) if not obstacle(fight, ability, user, each, anyway)]
    there.sort(key=lambda each: not each.active)
    return Sweep(targets or tuple(each.id for each in there[:1]), (at,), at)
