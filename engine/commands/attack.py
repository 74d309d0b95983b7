"""Declaring an attack, under any combat system."""

from msgspec.structs import replace

from engine import turns
from engine.actions import Attack, Effort
from engine.board.space import out_of_reach
from engine.commands.base import FigureCommand
from engine.figure import Figure, Record, Weapon
from engine.play import Play
from engine.refusal import Refusal
from engine.state import Step
from engine.text import pick


def obstacle(play: Play, attacker: Figure, target: Figure, weapon: Weapon) -> str | None:
    """Why this attack can't be made, or None if it can."""
    if target.hidden:
        return f"{target.name} is hidden"
    if target.status == "dead":
        return f"{target.name} is dead"
    return out_of_reach(play.fight, attacker, target, weapon)


def still_possible(play: Play, attack: Attack) -> bool:
    """C12: things may have changed since the attack was declared."""
    attacker = play.figure(attack.who)
    return attacker.present and not obstacle(play, attacker, play.figure(attack.target), attack.weapon)


class AttackStep(Record, Step, frozen=True):
    attack: Attack

    @property
    def figures(self) -> tuple[str, ...]:
        return self.attack.who, self.attack.target


class Launch(AttackStep, frozen=True, tag="launch"):
    def run(self, play: Play) -> None:
        if still_possible(play, self.attack):
            play.combat.strike(play, self.attack)
        else:
            play.tell("lost", self.attack.who)


class Strike(FigureCommand, frozen=True, tag="attack"):
    """Attack a figure, with the first weapon that reaches unless one is named."""

    syntax = "attack target:NAME [with=weapon:WEAPON] [haste] [edge] [surges=surges:N] [potency] [mod=mod:±N]"

    target: str
    weapon: str = ""
    haste: bool = False
    edge: bool = False
    surges: int = 0
    potency: bool = False
    mod: int = 0

    def run(self, play: Play) -> None:
        weapon = self.chosen_weapon(play)
        attack = Attack(self.who, self.target, weapon, self.edge, self.surges, self.potency, self.mod)
        declare(play, attack, self.haste, (self.target,), "attack." + weapon.kind, target=self.target)

    def chosen_weapon(self, play: Play) -> Weapon:
        attacker, target = turns.fighting(play, self.who), play.figure(self.target)
        if attacker is target:
            raise Refusal(f"{self.who} can't attack itself. Name another figure.")
        weapons = {weapon.name: weapon for weapon in attacker.weapons}
        if not weapons:
            raise Refusal(f"{self.who} has no weapon. Use `act`, and let the GM deal any `damage`.")
        candidates = [weapons[pick(self.weapon, weapons, "weapon")]] if self.weapon else attacker.weapons
        for weapon in candidates:
            if not (problem := obstacle(play, attacker, target, weapon)):
                return weapon
        raise Refusal(f"{problem}. Move, or choose another target or weapon.")


def declare(play: Play, attack: Attack, haste: bool, targets: tuple[str, ...], kind: str, /, **facts: str) -> None:
    """Pay for one action that attacks each of the targets in turn."""
    who, weapon = attack.who, attack.weapon
    if attack.surges or attack.potency:
        turns.require(play, "surges", "they need hero tokens")
    effort = Effort("attack", "simple" if weapon.speed == 1 else "complex", weapon, haste)
    if not turns.spend(play, who, effort).ready:
        effort = Effort("wind up", effort.size, weapon)
        turns.announce(play, who, effort, "windup", weapon=weapon.name)
        play.then(turns.Done(who, effort))
        return
    turns.announce(play, who, effort, kind, weapon=weapon.name, **facts)
    for system in play.systems:
        system.attack_declared(play, attack)
    if attack.edge:
        turns.spend_edge(play, who)
    launches = [Launch(replace(attack, target=target)) for target in targets]
    play.then(*play.order.interruptions(play, who, "attack"), *launches, turns.Done(who, effort))
