"""What a figure does next, and why."""

from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from engine import choices
from engine.autopilot import routes
from engine.autopilot.attacks import DROP, TOKEN, Option, Weighing, life
from engine.board.cells import Cell, distance
from engine.board.space import gap, threats
from engine.commands.answers import Answer
from engine.commands.base import Command
from engine.commands.deeds import Pass
from engine.commands.movement import Journey, Move, Open
from engine.commands.parser import verbs
from engine.figure import PRONE, Figure
from engine.prompts import QUESTIONS
from engine.state import Prompt
from engine.view import View

WORTHWHILE = 0.012
"""An attack worth less than this is not worth the action."""
WARY_ROUNDS = 2
"""For so long, a figure that can't strike yet stops short of an enemy's charge."""
CARD = 0.12


class Advice(NamedTuple):
    command: Command
    reason: str = ""


def _command(verb: str, **fields: Any) -> Command:
    """A command of some rule system's own. Whether these rules have it is left to the rehearsal."""
    return verbs()[verb](**fields)


def _first_allowed(view: View, ideas: Iterator[Advice]) -> Advice | None:
    return next((idea for idea in ideas if idea.command.offered(view.play) and view.allows(idea.command)), None)


def _share_left(view: View, who: str) -> float:
    gauge = view.gauges(who)[0]
    return gauge.left / gauge.full


def answer(view: View, prompt: Prompt) -> Advice:
    who, question = prompt.who, QUESTIONS[prompt.kind]
    if found := choices.defences(view):
        left = life(view.play, view.fight.figures[who])

        def cost(choice: str) -> float:
            price = 0 if choice == "none" else CARD if choice == "full" else TOKEN * ("haste" in view.play.grants)
            return min(1, found[choice].mean / left) + DROP * found[choice].drop + price

        return Advice(Answer(who, (min(found, key=cost),)), "picks the safest defence")
    taken = [choice for choice in prompt.choices if choice != (question.declines or prompt.choices[-1])]
    if prompt.kind == "intercept":
        me = view.fight.figures[who]
        taken *= any(
            me.opposes(view.fight.figures[name]) and view.fight.figures[name].active for name in view.targets(who)
        )
    if prompt.kind in ("test", "reward") or not taken:
        return Advice(Answer(who, (question.declines or prompt.choices[-1],)))
    return Advice(Answer(who, (taken[0],)), "takes the chance")


def _upkeep(view: View, me: Figure) -> Iterator[Advice]:
    """What comes before attacking."""
    if view.pool and me.hero and _share_left(view, me.name) <= 0.34:
        yield Advice(_command("hero heal", who=me.name), "is badly hurt")
    if view.play.combat.tired(view.play, me):
        yield Advice(_command("rest", who=me.name), "is tired")
    if me.has(PRONE) and (threats(view.fight, me) or all(weapon.melee for weapon in me.weapons)):
        yield Advice(_command("stand", who=me.name), "gets back up")


def _step(view: View, me: Figure, cell: Cell, reason: str) -> Iterator[Advice]:
    if view.play.combat.provoked(view.play, me, replace(me, at=cell)):
        yield Advice(_command("shift", who=me.name, to=cell), reason)
    yield Advice(Move(me.name, cell), reason)


def _attack(view: View, weighing: Weighing, option: Option) -> Iterator[Advice]:
    me, strike = weighing.me, option.strike
    if option.cell != me.at:
        there = replace(me, at=option.cell)
        freed = view.hinderers(me) and not view.hinderers(there)
        melee = any(weapon.melee and weapon.name == strike.weapon for weapon in me.weapons)
        sheltered = weighing.standing(option.cell) > weighing.standing(me.at)
        reason = (
            "closes in"
            if melee
            else "steps out of contact"
            if freed
            else "takes cover"
            if sheltered
            else "finds a better shot"
        )
        for idea in _step(view, me, option.cell, reason):
            if idea.command.offered(view.play) and view.allows(idea.command):
                if view.supposing(view.preview(idea.command)).allows(strike):
                    yield idea
                return
        return
    surges = min(3, me.values.get("surges", 0))
    if view.pool and not surges and view.pool.tokens % 2:  # an even number is kept for healing
        yield Advice(_command("hero surges", who=me.name), "spends a spare hero token")
    strike = replace(strike, surges=surges, edge=me.values["edge"] > 0 and option.worth > 0.1)
    yield Advice(strike, "hastes, as it pays" if strike.haste else "has the best odds here")


def _approach(view: View, weighing: Weighing) -> Iterator[Advice]:
    """Toward the enemy by a real path, opening what is in the way."""
    fight, me = view.fight, weighing.me
    if not (path := routes.way_in(fight, me)):
        return
    for cell in path[:2]:
        for part in replace(me, at=cell).cells:
            yield Advice(Open(me.name, part), "opens the way")
    stops = [cell for cell in path if cell in weighing.reach]
    if fight.round <= WARY_ROUNDS and not any(
        not weapon.melee for enemy in weighing.enemies for weapon in enemy.weapons
    ):
        charge = view.play.stat(me, "walk") + 1
        stops = [
            cell
            for cell in stops
            if all(gap(fight, replace(me, at=cell), enemy) > charge for enemy in weighing.enemies)
        ]
    elif weighing.enemies and not threats(fight, me):
        further = [cell for cell in path if cell in (view.reach(cast(type[Journey], verbs()["run"]), me.name) or ())]
        if len(further) > len(stops) + 2 and all(weapon.melee for weapon in me.weapons):
            yield Advice(_command("run", who=me.name, to=further[-1]), "runs in")
    if stops:
        yield Advice(Move(me.name, stops[-1]), "closes in" if weighing.enemies else "explores")


def _ideas(view: View, me: Figure) -> Iterator[Advice]:
    yield from _upkeep(view, me)
    weighing = Weighing(view, me.name)
    options = sorted(weighing.options(), key=lambda option: -option.worth)
    unsteady = me.values.get("tokens", 0) > 0
    for option in options:
        if option.worth > WORTHWHILE or (option.worth > 0 and not unsteady):
            yield from _attack(view, weighing, option)
    if me.has(PRONE):
        yield Advice(_command("stand", who=me.name), "gets back up")
    if unsteady and options:
        yield Advice(Pass(me.name), "passes to shed tokens")
    if me.weapons and (weighing.can_afford_attack() or not view.targets(me.name)):
        yield from _approach(view, weighing)
    if weighing.enemies and not unsteady:
        yield Advice(_command("sleeve", who=me.name), "waits for an opening")
    if weighing.enemies and not options and min(gap(view.fight, me, enemy) for enemy in weighing.enemies) <= 7:
        yield Advice(_command("defend", who=me.name), "braces")


def advise(view: View, who: str) -> Advice:
    """For a figure whose turn it is."""
    return _first_allowed(view, _ideas(view, view.fight.figures[who])) or Advice(Pass(who))


def seize(view: View, who: str) -> Advice | None:
    """For a figure whose turn it is not, but which may have something kept back to act with."""
    weighing = Weighing(view, who)
    best = max(weighing.options(), key=lambda option: option.worth, default=None)
    if best and best.worth > 4 * WORTHWHILE and view.allows(best.strike):
        return Advice(best.strike, "strikes from the sleeve")
    return None


def most_pressing(view: View, names: list[str]) -> str:
    """Of several who may act, the one nearest to an enemy."""
    fight = view.fight

    def nearness(name: str) -> int:
        me = fight.figures[name]
        return min((distance(me.at, enemy.at, "equal") for enemy in fight.enemies(me)), default=0)

    return min(names, key=nearness)
