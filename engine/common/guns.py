"""Modes and reloading (A9), under every rule set."""

from collections.abc import Iterable

from engine.base.messages import msg
from engine.base.refusal import Refusal
from engine.base.text import pick
from engine.kernel.command import FigureCommand
from engine.kernel.play import Play
from engine.kernel.systems import System
from engine.model.actions import Effort, Occasion
from engine.model.events import Modifier
from engine.model.figure import Figure, Weapon
from engine.rules import turns
from engine.rules.ammunition import shots_left


class Reload(FigureCommand, frozen=True, tag="reload"):
    """Fill a weapon with ammunition, as a simple action: the emptiest, unless one is named (A9)."""

    syntax = "reload [weapon:WEAPON] [haste]"

    weapon: str = ""
    haste: bool = False

    def chosen_weapon(self, figure: Figure) -> Weapon:
        weapons = {weapon.name: weapon for weapon in figure.weapons}
        if self.weapon:
            weapon = weapons[pick(self.weapon, weapons, msg("weapon"))]
            if not weapon.ammo:
                raise Refusal("The {weapon} uses no ammunition, so it needs no reloading.", weapon=weapon.name)
        elif guns := [weapon for weapon in figure.weapons if weapon.ammo]:
            weapon = min(guns, key=lambda gun: shots_left(figure, gun) / (gun.ammo or 1))
        else:
            raise Refusal("{who} has no weapon that uses ammunition.", who=figure)
        if shots_left(figure, weapon) == weapon.ammo:
            raise Refusal("The {weapon} is full already.", weapon=weapon.name)
        return weapon

    def run(self, play: Play) -> None:
        name = self.chosen_weapon(turns.able(play, self.who)).name
        turns.perform_any_time(play, self.who, Effort("reload", "simple", haste=self.haste), "reload", weapon=name)
        play.change(self.who, fired={key: shots for key, shots in play.figure(self.who).fired.items() if key != name})


class Guns(System):
    name = "guns"
    summary = "A weapon may hold ammunition, and have several modes."

    def modifiers(self, play: Play, occasion: Occasion) -> Iterable[Modifier]:
        if not (occasion.attack and (mode := occasion.attack.mode)):
            return ()
        if occasion.purpose == "defence":
            return (Modifier(mode.name, mode.defence, about=occasion.attack.who),)
        return (Modifier(mode.name, mode.attack),) if occasion.purpose == "attack" else ()
