"""One seat's view of the table: all that a screen or a line mode may show, and may ask without acting."""

from collections.abc import Callable, Mapping
from itertools import product
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.base.caching import cached_property
from engine.base.language import spoken
from engine.base.refusal import Refusal
from engine.grid.cells import Cell
from engine.grid.doors import Door, parse_door
from engine.grid.field import Field
from engine.grid.light import Glow
from engine.kernel import mods
from engine.kernel.command import Command, FigureCommand, GroupCommand, SquadCommand
from engine.kernel.play import Play, Standing
from engine.kernel.syntax import Slot
from engine.kernel.words import Given
from engine.model import areas, fog, lighting, resources, traits
from engine.model.abilities import Ability, Area
from engine.model.display import Count, Gauge, Panel, Pool, Region
from engine.model.figure import Figure, Side, Weapon
from engine.model.prompts import QUESTIONS
from engine.model.seats import Seat
from engine.model.space import clearance
from engine.model.state import Fight
from engine.referee import repertoire, secrecy, squad_commands
from engine.referee.labels import labels_of
from engine.referee.repertoire import Aim as Aim
from engine.referee.repertoire import Entry
from engine.referee.resolving import Preview, rehearse, stage
from engine.rules import ammunition, harm, walking
from engine.rules.abilities.aiming import Sweep
from engine.rules.commands.attack import Blast, Strike
from engine.rules.commands.movement import DoorCommand, Journey, Move
from engine.rules.commands.use import Use

T = TypeVar("T")


class View(Struct, frozen=True, eq=False, dict=True):
    """Plain data, from which all the rest is worked out when it is first asked for.

    For a player, `fight` is what `engine.referee.secrecy` built: the true state is out of reach from here.
    """

    seat: Seat
    fight: Fight
    mine: tuple[str, ...]
    """The figures that the seat commands."""
    looks: dict[str, str] = {}
    """How hurt those look whose numbers are stand-ins."""
    lit: Field | None = None
    """Under fog, the cells in sight now. The rest of the map is as it was last seen."""
    standing: Standing = {}
    owners: Mapping[str, str] = {}
    """The seats that figures have been handed to. Only the GM is told."""
    busy: tuple[str, ...] = ()
    """While another seat is asked a question that this view leaves out: all but those who may line up a move."""

    @classmethod
    def of(
        cls, fight: Fight, seat: Seat, mine: tuple[str, ...], standing: Standing, owners: Mapping[str, str]
    ) -> "View":
        if seat.gm:
            return cls(seat, fight, mine, standing=standing, owners=owners)
        play = stage(fight)
        known = {figure.id for figure in fight.figures.values() if figure.hero or figure.id in mine}
        seen = secrecy.known_fight(play, known)
        looks = {name: harm.wound_word(play, fight.figures[name]) for name in seen.figures if name not in known}
        ours = {who: each for who, each in standing.items() if who in known}
        return cls(seat, seen, mine, looks, fog.lit(fight) if fight.memory else None, ours)

    @cached_property
    def _play(self) -> Play:
        play = stage(self.fight, standing=self.standing)
        play.owners = self.owners
        return play

    def beside(self, seat: Seat, mine: tuple[str, ...]) -> "View | None":
        """The same for another seat, if both are of players who hold only heroes. The two then share their work."""
        figures = self.fight.figures
        if seat.gm or self.seat.gm or not all(who in figures and figures[who].hero for who in (*mine, *self.mine)):
            return None
        view = replace(self, seat=seat, mine=mine)
        vars(view)["_common"] = self._common
        return view

    @cached_property
    def _common(self) -> dict[object, Any]:
        return {}

    def once(self, key: object, work_out: Callable[..., T], *given: object) -> T:
        """Work out what follows from the fight alone, once for all the seats that know the same of it."""
        if key not in self._common:
            self._common[key] = work_out(*given)
        found: T = self._common[key]
        return found

    # What the seat knows

    def knows(self, who: str) -> bool:
        """Whether the figure's numbers are its own, rather than stand-ins."""
        return who not in self.looks

    @cached_property
    def acting(self) -> tuple[str, ...]:
        acting = self._play.order.acting(self._play) if self.fight.running else ()
        return tuple(who for who in acting if who not in self.busy)

    @property
    def awaited(self) -> tuple[str, ...]:
        """Whom the table waits for."""
        return (self.fight.prompt.who,) if self.fight.prompt else self.acting

    @cached_property
    def stepping_in(self) -> tuple[str, ...]:
        """Those of the seat's figures that have delayed, and may take their turn now."""
        return tuple(who for who in self._play.order.stepping_in(self._play) if who in self.mine)

    @property
    def grants(self) -> frozenset[str]:
        """What the rules in use add to the common ones, such as haste."""
        return self._play.grants

    @property
    def lessons(self) -> list[tuple[str, str]]:
        return [lesson for system in self._play.systems for lesson in system.lessons]

    @cached_property
    def count(self) -> Count:
        return self.once("count", self._play.order.count, self._play)

    @cached_property
    def pool(self) -> Pool | None:
        return next((pool for system in self._play.systems if (pool := system.pool(self._play))), None)

    @cached_property
    def shared(self) -> dict[Side, dict[str, int]]:
        """What is left of each side's resources."""
        return {side: resources.of_side(self.fight, side) for side in self.fight.shared}

    @cached_property
    def auras(self) -> tuple[Region, ...]:
        found = traits.auras(self.fight)
        return tuple(Region(trait.name, traits.aura_cells(self.fight, each, trait), each.id) for each, trait in found)

    @cached_property
    def zones(self) -> tuple[Region, ...]:
        return tuple(Region(zone.trait, zone.cells) for zone in self.fight.zones)

    @cached_property
    def light(self) -> Glow | None:
        """L3: as the keenest of a player's figures sees it, and as it is for other seats. None if all is bright."""
        eyes = () if self.seat.gm else (self.fight.figures[who] for who in self.mine if who in self.fight.figures)
        return lighting.glow(self.fight, lighting.keenest(eyes))

    @cached_property
    def lamps(self) -> dict[Cell, int]:
        """The radius of each that stands on the map. One that is carried is its figure's stat `light`."""
        return self.fight.board.lanterns

    @cached_property
    def locks(self) -> tuple[Door, ...]:
        """V9: a player knows of none."""
        return tuple(map(parse_door, self.fight.board.locked))

    @property
    def labels(self) -> dict[str, str]:
        """They follow the names as those are shown, and one seat may be read in several languages."""
        return self.once(("labels", spoken()), labels_of, self.fight)

    @cached_property
    def occupants(self) -> dict[Cell, Figure]:
        """Who is drawn on each cell: the active above the fallen."""
        figures = sorted(self.fight.figures.values(), key=lambda figure: (figure.active, not figure.hidden))
        return {cell: figure for figure in figures for cell in figure.cells}

    def look(self, who: str) -> str:
        """The figure's state in a word."""
        figure = self.fight.figures[who]
        return figure.status if figure.status != "ok" else self.looks.get(who) or harm.wound_word(self._play, figure)

    def gauges(self, who: str) -> tuple[Gauge, ...]:
        return self.once(("gauges", who), harm.gauges, self._play, self.fight.figures[who]) if self.knows(who) else ()

    def main_gauges(self, who: str) -> tuple[Gauge, ...]:
        """Those worth a place in the roster."""
        return self.gauges(who)[: self._play.combat.visible_tracks]

    def panels(self, who: str) -> list[Panel]:
        return self.once(("panels", who), self._panels, who)

    def _panels(self, who: str) -> list[Panel]:
        return [panel for system in self._play.systems for panel in system.panels(self._play, who, self.knows(who))]

    def brief(self, who: str) -> str:
        return str(self.once(("brief", who), self._play.order.brief, self._play, who, self.knows(who)))

    def standing_answer(self, who: str, kind: str) -> str:
        return self._play.standing_answer(who, QUESTIONS[kind])

    # The command language

    def offers(self, kind: type[Command]) -> bool:
        """Whether the rules in use have such a command."""
        return kind.offered(self._play)

    def words_for(self, slot: Slot, given: Given) -> list[str]:
        return slot.offers(self._play, given)

    def read(self, slot: Slot, word: str, given: Given) -> Any:
        return slot.read(word, self._play, given)

    def parse(self, text: str, selected: str = "") -> Command | None:
        return squad_commands.parse(text, self._play, None if self.seat.gm else self.mine, selected)

    def complete(self, text: str, selected: str = "") -> tuple[str, list[str]]:
        return squad_commands.complete(text, self._play, None if self.seat.gm else self.mine, selected)

    # What would happen

    def supposing(self, preview: Preview) -> "View":
        """The view as it would be after what was previewed."""
        return replace(self, fight=preview.after)

    def authorise(self, command: Command) -> None:
        if isinstance(command, SquadCommand):
            for each in command.commands:
                self.authorise(each)
            return
        if self.seat.gm or command.role == "anyone":
            return
        if command.role == "gm" or not command.open_to_players(self._play):
            raise Refusal("Only the GM can do that.")
        if getattr(command, "who", None) not in self.mine:
            if not self.mine:
                raise Refusal("That is not yours to command. You have no figure.")
            raise Refusal("That is not yours to command. You have {mine:,}.", mine=map(self.fight.named, self.mine))

    def preview(self, command: Command) -> Preview:
        """What the command would do, or its refusal."""
        self.authorise(command)
        if isinstance(command, SquadCommand) and not isinstance(command, GroupCommand):
            command = command if isinstance(command.commands[0], FigureCommand) else command.commands[0]
        return rehearse(self.fight, command, self.seat.name)

    def allows(self, command: Command) -> bool:
        try:
            self.preview(command)
        except Refusal:
            return False
        return True

    @property
    def may_add_mods(self) -> bool:
        return mods.allowed(self._play, self.seat.name)

    def sidelined(self, who: str) -> bool:
        """Whether the figure can pay for nothing now: it is not its turn, and it has kept nothing back."""
        play = self._play
        if not self.fight.running or self.fight.figures[who].hidden or who in self.acting:
            return False
        return who not in play.order.acting(play) and not play.order.in_reserve(play, who)

    def may_haste(self, who: str) -> bool:
        ready = who in self.acting or self._play.order.in_reserve(self._play, who)
        return "haste" in self.grants and who in self.mine and bool(ready)

    # Moving

    @cached_property
    def _reach(self) -> dict[tuple[type[Journey], str], walking.Reach | bool]:
        return {}

    def _destinations(self, kind: type[Journey], who: str) -> walking.Reach | bool:
        if (kind, who) not in self._reach:
            self._reach[kind, who] = self._may_move(who) and kind.destinations(self._play, who)
        return self._reach[kind, who]

    def reach(self, kind: type[Journey], who: str) -> dict[Cell, int] | None:
        """The cells that such a move could end on, with their costs. None where there is no limit."""
        found = self._destinations(kind, who)
        return found.everywhere if isinstance(found, walking.Reach) else None if found else {}

    def reach_within(self, kind: type[Journey], who: str, xs: range, ys: range) -> dict[Cell, int]:
        """Those in these columns and rows, which can be far less work. Empty where there is no limit."""
        found = self._destinations(kind, who)
        return found.within(xs, ys) if isinstance(found, walking.Reach) else {}

    def can_go(self, kind: type[Journey], who: str) -> bool:
        """Whether such a move could end anywhere."""
        found = self._destinations(kind, who)
        return found.anywhere if isinstance(found, walking.Reach) else found

    def _may_move(self, who: str) -> bool:
        return who in self.mine and not self.fight.prompt

    def can_set_out(self, kind: type[Journey], who: str) -> bool:
        """Whether the rules allow such a move, wherever to. Far cheaper than `reach`."""
        budget = kind.budget(self._play.fork(), who) if self._may_move(who) else None
        return budget is not None and budget.left != 0

    def way(self, who: str, start: Cell, end: Cell) -> tuple[Cell, ...]:
        """The cells that a walk between two would enter, by what the seat knows. Empty if there is none."""
        return walking.way(self.fight, self.fight.figures[who], start, end)

    def clearance(self, who: str) -> int:
        """V7: how far above the ground it is."""
        return clearance(self.fight, self.fight.figures[who])

    def steps_left(self, who: str) -> int | None:
        return walking.budget(self._play, who).left

    def door_beside(self, kind: type[DoorCommand], who: str) -> Cell | None:
        return kind.beside(self._play, who)

    # Weapons and abilities

    def repertoire(self, who: str) -> tuple[Entry, ...]:
        """In one numbered order. Nothing for a figure that the seat doesn't know."""
        return self.once(("repertoire", who), repertoire.entries, self._play, who) if self.knows(who) else ()

    def loaded(self, who: str, weapon: Weapon, mode: str = "") -> bool:
        """A9: whether it has the shots for one attack."""
        return ammunition.can_fire(self.fight.figures[who], weapon, ammunition.mode_of(weapon, mode))

    def swept(self, command: Use) -> Sweep:
        """The cells and the figures that its aim takes in."""
        return repertoire.swept(self._play, command)

    def targets_for(self, who: str, ability: Ability) -> list[str]:
        return repertoire.reachable(self._play, who, ability)

    # Attacking

    def can_strike(self, who: str) -> bool:
        """Whether it could attack one of its two likeliest targets in any way."""
        if who not in self.mine:
            return False
        ways = product(self.targets(who)[:2], self.fight.figures[who].weapons, (False, True))
        return any(self.allows(Strike(who, target, weapon.name, haste)) for target, weapon, haste in ways)

    def weapon_for(self, attack: Strike | Blast) -> Weapon:
        return attack.chosen_weapon(self._play)

    def covered(self, who: str, area: Area, aim: Cell) -> tuple[Cell, ...]:
        return tuple(areas.covered(self.fight, self.fight.figures[who], area, aim))

    def targets(self, who: str) -> list[str]:
        return repertoire.strikable(self._play, who)

    def hinderers(self, shooter: Figure) -> tuple[str, ...]:
        return repertoire.hinderers(self._play, shooter)

    def aim(self, who: str, target: str, weapon: Weapon) -> Aim:
        return repertoire.aim_at(self._play, who, target, weapon, lambda: self.reach(Move, who) or {})

    def line_of_fire(self, who: str, target: str) -> list[Cell]:
        return repertoire.line_of_fire(self.fight, who, target)


def staged(view: View) -> Play:
    """For the engine alone: the rules, set to what the seat knows. To change anything, fork it."""
    return view._play
