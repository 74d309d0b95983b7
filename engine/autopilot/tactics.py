"""What a figure does next, and why."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, cast

from msgspec.structs import replace

from engine.autopilot import flying, reacting, reasons, routes, uses, vantage
from engine.autopilot.attacks import Option, Weighing, loaded
from engine.autopilot.casting import Casting
from engine.autopilot.worth import DROP, TOKEN, WORTHWHILE, extent, life, shoots
from engine.base import limits
from engine.base.messages import Text
from engine.combat.grit.stamina import TO_THE_END, Yield
from engine.common.guns import Reload
from engine.grid import rough
from engine.grid.cells import Cell, around, distance
from engine.kernel.command import Advice, Command
from engine.kernel.parser import verbs
from engine.kernel.systems import Need
from engine.model.actions import Response
from engine.model.extras import extras_of
from engine.model.figure import ACTED, PRONE, Figure, Weapon
from engine.model.prompts import QUESTIONS
from engine.model.space import above, gap, out_of_reach, threats
from engine.model.state import Fight, Prompt
from engine.referee import seat_odds
from engine.referee.view import View, staged
from engine.rules import ammunition, walking
from engine.rules.commands.answers import Answer
from engine.rules.commands.attack import Strike
from engine.rules.commands.deeds import Pass
from engine.rules.commands.movement import Journey, Move, Open
from engine.rules.commands.use import Use

PRESSING = 0.25
"""With no enemy to strike, what is worth less than this waits until the figure has walked."""
SHUNNING_ROUNDS = 4
"""For so long it would rather wait than walk through a harmful zone, or give up the high ground."""
CARD = 0.12
RELOADING = 1.6
"""A reload that takes the place of an attack must make the attacks after it this many times better."""
_ABILITY_PROMPTS = {"react": reacting.react, "cell": reacting.cell}


def _command(verb: str, **fields: Any) -> Command:
    """A command of some rule system's own. Whether these rules have it is left to the rehearsal."""
    return verbs()[verb](**fields)


def _first_allowed(view: View, ideas: Iterator[Advice]) -> Advice | None:
    return next((idea for idea in ideas if idea.command.offered(staged(view)) and view.allows(idea.command)), None)


def _with_alternatives(view: View, me: Figure, need: Need, idea: Advice | None = None) -> Iterator[Advice]:
    """What the rules in use advise, and then the idea itself."""
    for system in staged(view).systems:
        yield from system.advice(staged(view), me, need, idea)
    if idea:
        yield idea


def _within(cells: Iterable[Cell], me: Figure, enemy: Figure, weapon: Weapon, more: int = 0) -> list[Cell]:
    """Without those that distance alone rules out, which is far cheaper to tell than sight."""
    return rough.nearer_than(max(me.size, enemy.size) + (weapon.limit or limits.MAP_SIDE) + more, enemy.at, cells)


def _any_in_range(fight: Fight, me: Figure) -> bool:
    """False only where distance alone rules out every attack from where it stands."""
    far = me.size + max((each.limit or limits.MAP_SIDE for each in me.weapons), default=0)
    near = (each for each in fight.figures.values() if rough.may_reach(far, me.at, each.at, each.size))
    return any(me.opposes(each) and each.present for each in near)


def _could_strike(view: View, me: Figure) -> bool:
    """From here, or after what is left of its walk."""
    fight = view.fight
    if me.abilities and Casting(Weighing(view, me.id)).engaged:
        return True
    cells = (me.at, *walking.reachable(fight, me, walking.budget(staged(view), me.id)))
    walk = max(distance(me.at, cell, "equal") for cell in cells)
    return any(
        not out_of_reach(fight, replace(me, at=cell), enemy, weapon)
        for weapon in me.weapons
        if loaded(me, weapon)
        for enemy in fight.enemies(me)
        if _within([me.at], me, enemy, weapon, walk)
        for cell in _within(cells, me, enemy, weapon)
    )


def answer(view: View, prompt: Prompt) -> Advice:
    who, question = prompt.who, QUESTIONS[prompt.kind]
    if prompt.kind in _ABILITY_PROMPTS:
        return _ABILITY_PROMPTS[prompt.kind](view, prompt)
    if found := {Answer(who, (choice,)): odds for choice, odds in seat_odds.defences(view).items()}:
        for weapon in seat_odds.other_blocks(prompt) * (staged(view).standing_answer(who, question) == "any"):
            if odds := seat_odds.defences(view, Response(weapon)).get("block"):
                found[Answer(who, ("block",), weapon)] = odds
        left = life(staged(view), view.fight.figures[who])

        def cost(way: Answer) -> float:
            (choice,) = way.words
            price = 0 if choice == "none" else CARD if choice == "full" else TOKEN * ("haste" in staged(view).grants)
            return min(1, found[way].mean / left) + DROP * found[way].drop + price

        return Advice(min(found, key=cost), reasons.SAFEST_DEFENCE())
    taken = [choice for choice in prompt.choices if choice != (question.declines or prompt.choices[-1])]
    if prompt.kind == "intercept":
        taken *= _could_strike(view, view.fight.figures[who])
    if not (question.tempting and taken):
        return Advice(Answer(who, (question.declines or prompt.choices[-1],)))
    return Advice(Answer(who, (taken[0],)), reasons.CHANCE())


def _upkeep(view: View, me: Figure) -> Iterator[Advice]:
    """What comes before attacking."""
    yield from _with_alternatives(view, me, "recover")
    if staged(view).combat.tired(staged(view), me):
        yield Advice(_command("rest", who=me.id), reasons.TIRED())
    if me.has(PRONE) and (threats(view.fight, me) or not shoots(me)):
        yield Advice(_command("stand", who=me.id), reasons.GETS_UP())


def _reloads(view: View, weighing: Weighing, best: float) -> Iterator[Advice]:
    """Where it makes for a better attack than the `best` that there is now, or there is nothing else to do."""
    me, play = weighing.me, staged(view)
    for weapon in me.weapons:
        if weapon.ammo and (left := ammunition.shots_left(me, weapon)) < weapon.ammo:
            spare = play.order.has_manoeuvre(play, me.id)
            idle = best <= 0 and (spare or not left or (not weighing.enemies and 2 * left <= weapon.ammo))
            if idle or weighing.once_reloaded(weapon) > max(0, best) * (1 if spare else RELOADING):
                yield Advice(Reload(me.id, weapon.name), reasons.RELOADS())


def _why(option: Option) -> Text:
    if option.command.haste and option.gain == "harm":
        return reasons.HASTES()
    return reasons.BEST_ODDS() if isinstance(option.command, Strike) else reasons.GAINS[option.gain]()


def _why_step(weighing: Weighing, option: Option) -> Text:
    view, me, command = weighing.view, weighing.me, option.command
    fight, there = view.fight, replace(me, at=option.cell)
    if isinstance(command, Strike):
        target, melee = fight.figures[command.target], any(w.melee and w.name == command.weapon for w in me.weapons)
    else:
        target = fight.figures[command.targets[0]] if command.targets else next(iter(weighing.enemies), me)
        melee = any(each.name == command.ability and extent(each) <= 2 for each in me.abilities)
    nearer = gap(fight, there, target) < gap(fight, me, target)
    if weighing.ground(me.at) < min(0, weighing.ground(option.cell)):
        return reasons.BETTER_GROUND()
    if not nearer and weighing.brink(option.cell) < weighing.brink(me.at):
        return reasons.OFF_THE_EDGE()
    if not melee and above(fight, there, me) > 0 and weighing.vantage(option.cell) > weighing.vantage(me.at):
        return reasons.HIGH_GROUND()
    if not (melee or nearer) and weighing.vantage(option.cell) > weighing.vantage(me.at):
        return reasons.INTO_SHADOW()
    if not me.opposes(target):
        return reasons.TO_A_FRIEND() if nearer else reasons.BETTER_PLACE()
    if melee:
        return (
            reasons.BETTER_PLACE()
            if not nearer
            else reasons.OTHER_ENEMY()
            if threats(fight, me)
            else reasons.CLOSES_IN()
        )
    if threats(fight, me) and not threats(fight, there):
        return reasons.OUT_OF_CONTACT()
    return reasons.TAKES_COVER() if weighing.covered(option.cell) > weighing.covered(me.at) else reasons.BETTER_SHOT()


def _attack(view: View, weighing: Weighing, option: Option) -> Iterator[Advice]:
    me, strike = weighing.me, option.command
    if isinstance(strike, Use) and uses.backfires(weighing.appraisal, strike, option.cell):
        return
    if option.cell != me.at:
        step = Advice(Move(me.id, option.cell), _why_step(weighing, option))
        for idea in _with_alternatives(view, me, "step", step):
            if idea.command.offered(staged(view)) and view.allows(idea.command):
                if view.supposing(view.preview(idea.command)).allows(strike):
                    yield idea
                return
        return
    if isinstance(strike, Use) and not any(each.name == strike.ability and each.attacks for each in me.abilities):
        yield Advice(strike, _why(option))
        return
    worthy = (extra for extra in extras_of("attack") if option.worth > extra.worth)
    strike = replace(strike, extras=tuple(sorted(extra.word for extra in worthy for _ in range(extra.held(me)))))
    yield from _with_alternatives(view, me, "attack", Advice(strike, _why(option)))


def _doors(me: Figure, path: tuple[Cell, ...]) -> Iterator[Advice]:
    """Those just ahead; or with no way left to go, the one that the enemy is behind."""
    for cell in path[:2] or (me.at, *around(me.at)):
        for part in replace(me, at=cell).cells:
            yield Advice(Open(me.id, part), reasons.WAY_THROUGH())


def _hold_off(weighing: Weighing, stops: list[Cell]) -> Iterator[Advice]:
    """As near as can be without giving the enemy the first blow."""
    me = weighing.me
    if ACTED in me.marks and weighing.beyond_charge(me.at):
        return
    if safe := [cell for cell in stops if weighing.beyond_charge(cell)]:
        yield Advice(Move(me.id, safe[-1]), reasons.STOPS_SHORT())
    elif not weighing.beyond_charge(me.at) and (back := next(filter(weighing.beyond_charge, weighing.reach), None)):
        yield Advice(Move(me.id, back), reasons.BACKS_AWAY())


def _approach(view: View, weighing: Weighing, friends: Sequence[Figure] = ()) -> Iterator[Advice]:
    """Toward the enemy, or else these friends, by a real path, opening what is in the way."""
    fight, me = view.fight, weighing.me
    if me.flies and not friends:
        yield from flying.for_the_way(weighing)
    if (path := routes.way_in(fight, me, weighing.strides, friends, weighing.shunned)) is None:
        return
    if path or not threats(fight, me):
        yield from _doors(me, path)
    stops = [cell for cell in path if cell in weighing.reach]
    if fight.zones:
        safe = [cell for cell in stops if weighing.ground(cell) >= min(0, weighing.ground(me.at))]
        stops = safe if safe or fight.round <= SHUNNING_ROUNDS else stops
    if fight.round <= SHUNNING_ROUNDS and shoots(me) and vantage.commands(fight, me, weighing.enemies):
        stops = [cell for cell in stops if vantage.commands(fight, replace(me, at=cell), weighing.enemies)]
    elif path and not stops and weighing.strides[1:] and path[0] not in weighing.reach:
        yield from (Advice(_command("run", who=me.id, to=cell), reasons.RUNS_IN()) for cell in path[:2])
    if friends:
        yield from (Advice(Move(me.id, cell), reasons.TO_A_FRIEND()) for cell in stops[-1:])
        return
    if weighing.wary:
        yield from _hold_off(weighing, stops)
        return
    if path and weighing.enemies and not (threats(fight, me) or shoots(me) or weighing.shunned):
        further = [cell for cell in path if cell in (view.reach(cast(type[Journey], verbs()["run"]), me.id) or ())]
        if len(further) > len(stops) + 2:
            yield Advice(_command("run", who=me.id, to=further[-1]), reasons.RUNS_IN())
    if stops:
        why = reasons.OTHER_ENEMY if threats(fight, me) else reasons.CLOSES_IN if weighing.enemies else reasons.EXPLORES
        last = stops[-2:] if fight.round <= SHUNNING_ROUNDS else stops[-1:]
        yield Advice(Move(me.id, min(reversed(last), key=weighing.brink)), why())


def _off_bad_ground(weighing: Weighing) -> Iterator[Advice]:
    """Out of a zone that does harm, or back from a drop if it has a target: without one it is on its way past."""
    me = weighing.me
    if weighing.ground(me.at) < 0 or (weighing.brink(me.at) and weighing.view.targets(me.id)):
        best = max(weighing.reach, key=lambda cell: weighing.rate(0, 1, cell))
        better = weighing.ground(best) > weighing.ground(me.at)
        if weighing.rate(0, 1, best) > WORTHWHILE and (better or weighing.brink(best) < weighing.brink(me.at)):
            why = reasons.BETTER_GROUND() if better else reasons.OFF_THE_EDGE()
            yield from _with_alternatives(weighing.view, me, "step", Advice(Move(me.id, best), why))


def _walks(view: View, weighing: Weighing, casting: Casting) -> Iterator[Advice]:
    """For a figure with nothing to do where it is. One that has cast from afar doesn't then walk up with its knife."""
    me = weighing.me
    armed = me.weapons and (weighing.can_afford_attack() or not (view.targets(me.id) or casting.engaged))
    if armed or (casting.seeks_enemies and not view.targets(me.id)):
        yield from _approach(view, weighing)
    elif not me.weapons and not casting.engaged and (friends := casting.friends_beyond_reach):
        yield from _approach(view, weighing, friends)
    yield from _off_bad_ground(weighing)


def _spent(view: View, weighing: Weighing) -> Iterator[Advice]:
    """For a figure whose attacks would do no good. Under grit, where wounds cost dice, that may never change."""
    me, play = weighing.me, staged(view)
    if not (view.offers(Yield) and weighing.harmless):
        return
    if view.fight.round >= TO_THE_END:
        yield Advice(Yield(me.id), reasons.GIVES_UP())
    elif (stamina := play.combat.gauges(play, me)[1]).full - stamina.left >= stamina.step:
        yield Advice(_command("rest", who=me.id), reasons.WINDED())


def _ideas(view: View, me: Figure) -> Iterator[Advice]:
    yield from _upkeep(view, me)
    weighing = Weighing(view, me.id)
    casting = Casting(weighing)
    options = sorted(filter(weighing.prudent, (*weighing.options(), *casting.options())), key=lambda each: -each.worth)
    for option in options:
        if option.spare and option.cell == me.at and option.worth > WORTHWHILE:
            yield from _attack(view, weighing, option)
    if me.flies and weighing.enemies:
        yield from flying.for_an_attack(weighing, options[0].worth if options else 0)
    yield from _reloads(view, weighing, options[0].worth if options else 0)
    tokens = me.values.get("tokens", 0)
    shed = tokens // 2 * (ACTED not in me.marks)  # beyond those that the next turn sheds anyway
    if options and options[0].worth < PRESSING and all(each.gain in ("shield", "bless", "supply") for each in options):
        yield from (idea for idea in _walks(view, weighing, casting) if isinstance(idea.command, Move | Open))
    for option in options:
        if option.worth > (WORTHWHILE + TOKEN * shed if tokens else 0):
            yield from _attack(view, weighing, option)
    if me.has(PRONE):
        yield Advice(_command("stand", who=me.id), reasons.GETS_UP())
    if tokens and options:
        yield from _off_bad_ground(weighing)
        yield Advice(Pass(me.id), reasons.SHEDS_TOKENS())
    if options and options[0].worth <= 0 and ACTED not in me.marks:
        yield from _spent(view, weighing)
    yield from _walks(view, weighing, casting)
    if weighing.enemies and not tokens:
        yield from _with_alternatives(view, me, "wait")
    if weighing.enemies and not options and gap(view.fight, me, weighing.enemies[0]) <= weighing.charge + 1:
        yield Advice(_command("defend", who=me.id), reasons.BRACES())


def advise(view: View, who: str) -> Advice:
    """For a figure whose turn it is."""
    return _first_allowed(view, _ideas(view, view.fight.figures[who])) or Advice(Pass(who))


def seize(view: View, who: str) -> Advice | None:
    """For a figure whose turn it is not, but which may have something kept back to act with."""
    fight, me = view.fight, view.fight.figures[who]
    if not (me.abilities or _any_in_range(fight, me)):
        return None
    weighing = Weighing(view, who)
    spells = (option for option in Casting(weighing).options() if not option.spare and option.cell == weighing.me.at)
    best = max((*weighing.options(), *spells), key=lambda option: option.worth, default=None)
    if best and best.worth > 4 * WORTHWHILE and view.allows(best.command):
        if isinstance(best.command, Use) and uses.backfires(weighing.appraisal, best.command, best.cell):
            return None
        return next(_with_alternatives(view, weighing.me, "seize", Advice(best.command, _why(best))))
    return None


def most_pressing(view: View, ids: list[str]) -> str:
    """Of several who may act, the one nearest to an enemy."""
    fight = view.fight
    if len(ids) == 1:
        return ids[0]

    def nearness(who: str) -> int:
        me = fight.figures[who]
        return min((distance(me.at, enemy.at, "equal") for enemy in fight.enemies(me)), default=0)

    return min(ids, key=nearness)
