"""Going on to the next fight in the same save."""

from itertools import chain, repeat

from msgspec.structs import replace

from engine.base import limits
from engine.base.refusal import Refusal
from engine.grid.cells import Cell, cell_name
from engine.grid.regions import region
from engine.kernel.command import Command
from engine.kernel.play import Play
from engine.model import books, resources
from engine.model.actions import Blow
from engine.model.figure import PRONE, Figure
from engine.model.space import nearest_room, no_room
from engine.model.state import Fight
from engine.rules import harm, naming, supplies, turns
from engine.rules.commands.flow import close_fight


class Load(Command, frozen=True, tag="load"):
    """Go on to the next encounter. Heroes keep their wounds, gear and resources, and the pool goes on."""

    syntax = "load file:ENCOUNTER"

    file: str

    def run(self, play: Play) -> None:
        if play.fight.running:
            close_fight(play)
        if play.files:
            (party_goes_on_to if play.partied else go_on_to)(play, play.files.encounter(self.file))


def _grown(old: Play, new: Play, before: Figure, hero: Figure) -> Figure:
    """Under the same combat system, each value stays as far from full as it was."""
    was, now = harm.fresh_values(old, before), harm.fresh_values(new, hero)
    values = {key: left + now[key] - was[key] for key, left in hero.values.items() if key in now}
    return replace(hero, values={k: n if k in new.combat.signed_values else max(0, n) for k, n in values.items()})


def _converted(old: Play, new: Play, before: Figure, hero: Figure) -> Figure:
    """Under another combat system, the hero lacks the same share of its first track, and the dead don't rise."""
    grown = _grown(old, new, before, hero).values
    kept = {key: grown[key] for system in new.systems for key in system.lasting_values if key in grown}
    fresh = harm.equipped(new, replace(hero, values=kept))
    was, now = old.combat.gauges(old, before)[0], new.combat.gauges(new, fresh)[0]
    lost = now.full * min(was.full, max(0, was.full - was.left)) // was.full
    blow = Blow(hero.id, now.full + limits.NUMBER if before.status == "dead" else lost, new.combat.tracks[0])
    return replace(fresh, values=new.combat.hurt(new, fresh, blow).values)


def _carried(old: Play, new: Play, before: Figure, part: Figure | None) -> Figure:
    """A hero as they come out of the last fight, standing where the new encounter wants them.

    Stats, skills, resources, abilities and traits that it gives replace the old ones, so that a hero can grow.
    """
    lasting = tuple(condition for condition in before.conditions if not condition.lasts and condition.label != PRONE)
    hero = replace(supplies.rested(before), hidden=False, conditions=lasting, squad="", aloft=0)
    if part:
        tables = ("stats", "skills", "resources", "immune", "weak")
        grown = {key: getattr(hero, key) | getattr(part, key) for key in tables}
        for key in ("abilities", "traits"):
            grown[key] = tuple(
                {each.name.casefold(): each for each in getattr(hero, key) + getattr(part, key)}.values()
            )
        hero = replace(hero, at=part.at, hidden=part.hidden, squad=part.squad, **grown)
        hero = replace(hero, left=resources.kept(resources.own(before), hero.resources))
    return under_new_rules(old, new, before, hero)


def under_new_rules(old: Play, new: Play, before: Figure, hero: Figure) -> Figure:
    """A figure whose stats or rules have changed, as hurt as it was."""
    if new.combat is not old.combat:
        hero = _converted(old, new, before, hero)
    elif before.status != "dead":
        hero = _grown(old, new, before, hero)
    return harm.equipped(new, hero)


def _find_room(play: Play, hero: Figure, near: Cell) -> None:
    """The fallen take up room too, so that each has a cell to get up on."""
    risen = {name: replace(figure, status="ok") for name, figure in play.fight.figures.items()}
    at = nearest_room(replace(play.fight, figures=risen), hero, near)
    if at is None:
        raise Refusal("That map has no room for {who}. Make it larger, or `remove` the hero first.", who=hero)
    play.put(replace(hero, at=at))


def _walled_in(fight: Fight) -> list[Figure]:
    """The heroes who can walk to no foe, even with every door open; or with no foes, to nowhere."""
    heroes = [figure for figure in fight.figures.values() if figure.hero]
    goals = {figure.at for figure in fight.figures.values() if figure.side == "foes"}
    filled = {cell for hero in heroes for cell in hero.cells}
    free: dict[Cell, bool] = {}
    for hero in heroes:
        if hero.at not in free:
            area = region(fight.board, hero.at)
            free |= dict.fromkeys(area & filled, bool(area & goals if goals else area - filled))
    return [hero for hero in heroes if not free[hero.at]]


def _bring_along(play: Play, old: Fight) -> None:
    """What the heroes' abilities need of the old book, and the resources that they share."""
    fight = play.fight
    play.update(book=books.joined_by(fight.book, (each for each in fight.figures.values() if each.hero), old.book))
    if "heroes" in old.shared:
        pool = old.shared["heroes"] | fight.shared.get("heroes", {})
        left = resources.kept(resources.of_side(old, "heroes"), pool)
        play.update(shared=fight.shared | {"heroes": pool}, shared_left={"heroes": left} if left else {})


def _for_party(encounter: Fight, party: Fight) -> Fight:
    """The encounter without heroes of its own. Unless it marks starts, their cells serve, a namesake's first."""
    heroes = [each.name for each in party.figures.values() if each.hero and not each.summoned and each.status != "dead"]
    cells = {each.name.casefold(): each.at for each in encounter.figures.values() if each.hero}
    own = [cells.pop(name.casefold(), None) for name in heroes]
    spare = chain(cells.values(), repeat(next(filter(None, (*own, *cells.values())), None)))
    starts = encounter.starts or tuple(filter(None, [cell or next(spare) for cell in own]))
    taken = [each.name for each in party.figures.values() if each.hero]
    folded, others = {name.casefold() for name in taken}, []
    taken += [each.name for each in encounter.cast]
    for figure in (each for each in encounter.figures.values() if not each.hero):
        taken.append(
            name := naming.unused_name(taken, figure.name) if figure.name.casefold() in folded else figure.name
        )
        others.append(figure.called(name, name))
    coming = tuple(
        replace(each, figure=replace(each.figure, summoned=each.figure.hero))
        for each in encounter.coming
        if not (each.figure.hero and each.figure.name.casefold() in folded)
    )
    return replace(encounter, figures={each.id: each for each in others}, coming=coming, starts=starts)


def party_goes_on_to(play: Play, encounter: Fight) -> None:
    """The party stands in for the encounter's heroes, and is listed first."""
    go_on_to(play, _for_party(encounter, play.fight))
    play.update(figures=dict(sorted(play.fight.figures.items(), key=lambda each: not each[1].hero)))


def enlist(play: Play, hero: Figure, seat: str) -> None:
    """A character takes over its seat's hero, or joins the others. A new sheet for the same hero heals nothing."""
    fight, old = play.fight, play.fight.figures.get(seat)
    if old and not old.hero:
        old, seat = None, ""
    if any(each.name.casefold() == hero.name.casefold() and each is not old for each in fight.figures.values()):
        raise Refusal("There is a {name} already. Choose another name.", name=hero.name)
    if not old and (len(fight.figures) >= limits.FIGURES or sum(each.hero for each in fight.cast) >= limits.PARTY):
        raise Refusal("There are as many heroes or figures as there can be. Remove one first.")
    hero = hero.called(hero.name, seat or fight.free_id(hero.name))
    if old and old.name.casefold() == hero.name.casefold():
        guns = {weapon.name: weapon.ammo for weapon in hero.weapons if weapon.ammo}
        hero = replace(
            hero,
            values=old.values,
            conditions=old.conditions,
            marks=old.marks,
            left=resources.kept(resources.own(old), hero.resources),
            fired={gun: min(shots, guns[gun]) for gun, shots in old.fired.items() if gun in guns},
            used={each.name: old.used[each.name] for each in hero.abilities if each.name in old.used},
        )
        hero = under_new_rules(play, play, old, hero)
    hero = harm.equipped(play, hero)
    near = old.at if old else (*(each.at for each in fight.present if each.hero), *fight.starts, (0, 0))[0]
    if no_room(fight, hero, near):
        _find_room(play, hero, near)
    else:
        play.put(replace(hero, at=near))
    play.tell("party.accepted", hero.id, at=cell_name(play.figure(hero.id).at))


def go_on_to(play: Play, encounter: Fight) -> None:
    """Heroes are matched by name. Those whom the encounter doesn't place come too, on its starts or beside others."""
    for name in play.fight.figures:
        turns.wipe_marks(play, name, "turn", "round", "fight")
    old = play.fork()
    heroes = {
        figure.name.casefold(): figure for figure in old.fight.figures.values() if figure.hero and not figure.summoned
    }
    lasting = {tag: part for tag, part in old.fight.parts.items() if part.outlasts_fight}
    play.switch_to(replace(encounter, figures={}, parts=encounter.parts | lasting))
    party = replace(old.fight, figures={hero.id: hero for hero in heroes.values() if hero.own_id})
    for figure in encounter.figures.values():
        hero = heroes.pop(figure.name.casefold(), None)
        newcomer = figure.called(figure.name, party.free_id(figure.id))
        play.put(_carried(old, play, hero, figure) if hero and figure.hero else newcomer)
    for figure, part in zip(play.fight.figures.values(), encounter.figures.values(), strict=True):
        if figure.size > part.size:
            _find_room(play, figure, part.at)
    gathering = next((figure.at for figure in encounter.figures.values() if figure.hero), (0, 0))
    starts = [cell for cell in encounter.starts if encounter.board.holds(cell)]
    cells = chain(starts, repeat(starts[0] if starts else gathering))
    for hero in heroes.values():
        if hero.status != "dead":
            _find_room(play, _carried(old, play, hero, None), next(cells))
    _bring_along(play, old.fight)
    play.tell("loaded", title=encounter.title)
    if stuck := _walled_in(play.fight):
        play.confide("walled_in", names=stuck)
