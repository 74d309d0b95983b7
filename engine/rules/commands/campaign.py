"""Going on to the next fight in the same save."""

from msgspec.structs import replace

from engine.base import limits
from engine.base.refusal import Refusal
from engine.grid.cells import Cell
from engine.grid.regions import region
from engine.kernel.command import Command
from engine.kernel.play import Play
from engine.model import books, resources
from engine.model.actions import Blow
from engine.model.figure import PRONE, Figure
from engine.model.space import nearest_room
from engine.model.state import Fight
from engine.rules import harm, supplies, turns
from engine.rules.commands.flow import close_fight


class Load(Command, frozen=True, tag="load"):
    """Go on to the next encounter. Heroes keep their wounds, gear and resources, and the pool goes on."""

    syntax = "load file:ENCOUNTER"

    file: str

    def run(self, play: Play) -> None:
        if play.fight.running:
            close_fight(play)
        if play.files:
            go_on_to(play, play.files.encounter(self.file))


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


def go_on_to(play: Play, encounter: Fight) -> None:
    """Heroes are matched by name. Those whom the encounter doesn't place come too, beside those it does."""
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
    for hero in heroes.values():
        if hero.status != "dead":
            _find_room(play, _carried(old, play, hero, None), gathering)
    _bring_along(play, old.fight)
    play.tell("loaded", title=encounter.title)
    if stuck := _walled_in(play.fight):
        play.confide("walled_in", names=stuck)
