"""Going on to the next fight in the same save."""

from msgspec.structs import replace

from engine import harm
from engine.board.space import nearest_room
from engine.commands.base import Command
from engine.commands.flow import close_fight
from engine.figure import Figure
from engine.play import Play
from engine.state import Fight


class Load(Command, frozen=True, tag="load"):
    """Go on to the next encounter. Heroes keep their wounds and gear, and the pool goes on."""

    syntax = "load file:ENCOUNTER"

    file: str

    def run(self, play: Play) -> None:
        if play.fight.running:
            close_fight(play)
        if play.shelf:
            go_on_to(play, play.shelf.encounter(self.file))


def _carried(play: Play, hero: Figure, part: Figure | None) -> Figure:
    """A hero as they come out of the last fight, standing where the new encounter wants them.

    Stats that it gives replace the old ones, so that a hero can grow between fights.
    """
    hero = replace(hero, hidden=False)
    if part:
        hero = replace(hero, at=part.at, hidden=part.hidden, stats=hero.stats | part.stats)
    lasting = tuple(condition for condition in hero.conditions if not condition.lasts and condition.label != "prone")
    return harm.equipped(play, replace(hero, conditions=lasting))


def go_on_to(play: Play, encounter: Fight) -> None:
    """Heroes are matched by name. Those whom the encounter doesn't place come too, beside those it does."""
    old = play.fight
    heroes = {figure.name.casefold(): figure for figure in old.figures.values() if figure.hero}
    lasting = {tag: part for tag, part in old.parts.items() if part.outlasts_fight}
    play.switch_to(replace(encounter, figures={}, parts=encounter.parts | lasting))
    for figure in encounter.figures.values():
        hero = heroes.pop(figure.name.casefold(), None)
        play.put(_carried(play, hero, figure) if hero and figure.hero else figure)
    gathering = next((figure.at for figure in encounter.figures.values() if figure.hero), (0, 0))
    for hero in heroes.values():
        if hero.status != "dead" and (at := nearest_room(play.fight, hero, gathering)):
            play.put(replace(_carried(play, hero, None), at=at))
    play.tell("loaded", title=encounter.title)
