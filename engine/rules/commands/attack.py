"""Declaring an attack, under any combat system."""

from typing import Literal

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Given, Message, joined, msg
from engine.base.refusal import Refusal
from engine.base.text import pick
from engine.grid.board import OPAQUE
from engine.grid.cells import Cell, cell_name
from engine.kernel import mods
from engine.kernel.command import FigureCommand
from engine.kernel.moments import Attacked
from engine.kernel.play import Play
from engine.kernel.steps import Step
from engine.model import areas
from engine.model.abilities import Area, Mode
from engine.model.actions import Attack, Effort
from engine.model.events import Modifier
from engine.model.extras import Extras
from engine.model.figure import Figure, Weapon
from engine.model.glimpses import glimpse
from engine.model.records import Record
from engine.model.space import gap_to, out_of_reach, sees_cell, sightline
from engine.model.terms import GEAR
from engine.rules import ammunition, turns, walking
from engine.rules.effects.uses import new_use


def obstacle(play: Play, attacker: Figure, target: Figure, weapon: Weapon, anyway: bool = False) -> Message | None:
    """Why this attack can't be made, or None if it can."""
    if target.hidden:
        return msg("{target} is hidden", target=target)
    if target.status == "dead":
        return msg("{target} is dead", target=target)
    places = attacker.at, attacker.size, attacker.aloft, target.at, target.size, target.aloft
    if anyway or (grounds := (places, weapon, play.fight.board, play.fight.rules)) == play.in_reach:
        return None
    if not (problem := out_of_reach(play.fight, attacker, target, weapon)):
        play.in_reach = grounds
    return problem


def still_possible(play: Play, attack: Attack) -> bool:
    """C12: things may have changed since the attack was declared."""
    attacker, target = play.figure(attack.who), play.figure(attack.target)
    if not attacker.present or play.forbidder(attacker, "attack", attack):
        return False
    return (
        target.status != "dead" if attack.splash else not obstacle(play, attacker, target, attack.weapon, attack.anyway)
    )


def tell_lost(play: Play, attack: Attack) -> None:
    """An area goes on without one who has died meanwhile."""
    if not (attack.splash and play.figure(attack.target).status == "dead"):
        play.tell("lost", attack.who)


class AttackStep(Record, Step, frozen=True):
    attack: Attack

    @property
    def figures(self) -> tuple[str, ...]:
        return self.attack.who, self.attack.target


class Launch(AttackStep, frozen=True, tag="launch"):
    warned: bool = False
    """K4: whether the moment `attacked` has come and gone."""

    def run(self, play: Play) -> None:
        who, target = self.figures
        if not still_possible(play, self.attack):
            tell_lost(play, self.attack)
            return
        if not self.warned and (steps := play.moment(Attacked(target, self.attack)).steps):
            play.then(*steps, replace(self, warned=True))
            return
        if play.unseen(who) and not play.unseen(target):
            privy = (play.owners[who],) if play.handed(who) else ()
            play.events.append(glimpse("unseen.attack", play.named(target), privy))
        play.combat.strike(play, self.attack)


class Strike(FigureCommand, frozen=True, tag="attack"):
    """Attack a figure, with the first loaded weapon that reaches unless one is named."""

    syntax = "attack target:NAME [with=weapon:WEAPON] [mode=mode:MODE] [haste] [extras] [mod=mod:MOD…] [anyway]"

    target: str
    weapon: str = ""
    haste: bool = False
    extras: Extras = ()
    mod: tuple[Modifier, ...] = ()
    anyway: bool = False
    mode: str = ""

    def open_to_players(self, play: Play) -> bool:
        return not self.anyway

    def run(self, play: Play) -> None:
        weapon = self.chosen_weapon(play)
        mode = ammunition.mode_of(weapon, self.mode)
        attack = Attack(self.who, self.target, weapon, self.extras, anyway=self.anyway, mode=mode)
        attack = _modified(play, attack, self.mod)
        if weapon.area and (weapon.area.placed or not (self.anyway and self._beyond(play, weapon))):
            seen = sightline(play.fight, play.figure(self.who), play.figure(self.target))
            unleash(play, attack, self.haste, seen.end if seen else play.figure(self.target).at)
        else:
            declare(play, attack, self.haste, (self.target,), "attack." + weapon.kind, target=self.target)

    def _beyond(self, play: Play, weapon: Weapon) -> bool:
        """A line or a cone would not get to such a target, so the attack is on it alone."""
        return bool(obstacle(play, play.figure(self.who), play.figure(self.target), weapon))

    def chosen_weapon(self, play: Play) -> Weapon:
        attacker, target = turns.fighting(play, self.who), play.figure(self.target)
        if attacker is target:
            raise Refusal("{who} can't attack itself. Name another figure.", who=attacker)
        if not attacker.weapons:
            raise Refusal("{who} has no weapon. Use `act`, and let the GM deal any `damage`.", who=attacker)
        candidates = _candidates(attacker, self.weapon, self.mode)
        for weapon in candidates:
            if not (problem := obstacle(play, attacker, target, weapon)):
                return weapon
        furthest = min(candidates, key=lambda weapon: (_empty(attacker, weapon, self.mode), weapon.melee))
        overrulable = not obstacle(play, attacker, target, furthest, anyway=True)
        if self.anyway and overrulable:
            return furthest
        why = msg("{problem}. Move, or choose another target or weapon.", problem=problem or "")
        raise Refusal(joined(why, msg("The GM can attack `anyway`.") if overrulable and not play.fight.veiled else ""))


def _empty(figure: Figure, weapon: Weapon, mode: str) -> bool:
    return not ammunition.can_fire(figure, weapon, ammunition.mode_of(weapon, mode))


def _candidates(figure: Figure, name: str, mode: str) -> list[Weapon]:
    """The weapons that a command can mean, with those that can fire first (A9)."""
    meant = figure.weapons
    if name:
        weapons = {weapon.name: weapon for weapon in meant}
        meant = (weapons[pick(name, weapons, msg("weapon"))],)
    loaded: list[Weapon] = []
    empty: list[Weapon] = []
    for weapon in ammunition.with_mode(meant, mode):
        (empty if weapon.ammo is not None and _empty(figure, weapon, mode) else loaded).append(weapon)
    return loaded + empty


def _modified(play: Play, attack: Attack, mod: tuple[Modifier, ...]) -> Attack:
    if not mod:
        return attack
    given = mods.credited(play, mod)
    return replace(attack, mod=mods.total(given), mods=given)


def effort_of(weapon: Weapon, haste: bool, mode: Mode | None = None) -> Effort:
    weapon = ammunition.as_priced(weapon, mode)
    return Effort("attack", "simple" if weapon.speed == 1 else "complex", weapon, haste)


def declare(play: Play, attack: Attack, haste: bool, targets: tuple[str, ...], kind: str, /, **facts: Given) -> bool:
    """Pay for one action that attacks each of the targets in turn. False if it is only wound up."""
    who, weapon = attack.who, attack.weapon
    turns.permit(play, who, "attack", attack)
    turns.require_extras(play, attack.extras)
    ammunition.require(play, attack)
    effort = effort_of(weapon, haste, attack.mode)
    if not turns.spend(play, who, effort).ready:
        effort = Effort("wind up", effort.size, effort.weapon)
        turns.announce(play, who, effort, "windup", weapon=weapon.name)
        play.then(turns.Done(who, effort))
        return False
    if attack.mode:
        facts["mode"] = attack.mode.name
    ammunition.fire(play, attack)
    turns.announce(play, who, effort, kind, weapon=weapon.name, **facts)
    for system in play.having["attack_declared"]:
        system.attack_declared(play, attack)
    turns.spend_extras(play, who, attack.extras)
    launches = [Launch(replace(attack, target=target)) for target in targets]
    play.then(*play.order.interruptions(play, who, "attack"), *launches, turns.Done(who, effort))
    return True


def unleash(play: Play, attack: Attack, haste: bool, aim: Cell) -> None:
    """Attack everyone in the weapon's area, the attacker last. A hidden figure that is caught is revealed."""
    attacker, area = play.figure(attack.who), attack.weapon.area
    assert area
    caught = areas.Spread(play.fight, attacker, area, aim).figures
    targets = tuple(sorted((each.id for each in caught), key=lambda name: name == attack.who))
    if declare(
        play,
        replace(attack, splash=True, aim=aim, use=new_use(play) if attack.weapon.hit else 0),
        haste,
        targets,
        "attack.around" if area.shape == "around" else "attack.area",
        shape=GEAR(area.shape),
        at=cell_name(aim),
    ):
        for figure in caught:
            if figure.hidden:
                walking.reveal(play, figure.id)


class Blast(FigureCommand, frozen=True, tag="area"):
    """Aim an area at a cell, and attack everyone in it. The GM can give any weapon a shape."""

    syntax = (
        "area at:CELL [with=weapon:WEAPON] [mode=mode:MODE] [shape:burst|line|cone|cube|around] [size=size:N] "
        "[haste] [extras] [mod=mod:MOD…] [anyway]"
    )

    at: Cell
    weapon: str = ""
    shape: Literal["burst", "line", "cone", "cube", "around"] | None = None
    size: int = 0
    haste: bool = False
    extras: Extras = ()
    mod: tuple[Modifier, ...] = ()
    anyway: bool = False
    mode: str = ""

    def open_to_players(self, play: Play) -> bool:
        return not (self.shape or self.size or self.anyway)

    def chosen_weapon(self, play: Play) -> Weapon:
        """With the area that it has for this attack."""
        me = play.figure(self.who)
        weapons = _candidates(me, self.weapon, self.mode)
        weapon = min(weapons, key=lambda each: (not each.area, _empty(me, each, self.mode), each.melee), default=None)
        if not weapon or not (weapon.area or self.shape):
            raise Refusal(
                "{who} has no such weapon with an area. The GM can add a shape: burst, line or cone.",
                who=play.named(self.who),
            )
        if self.size > limits.AREA:
            raise Refusal("An area's size is at most {most}.", most=limits.AREA)
        own = weapon.area or Area(size={"burst": 1, "around": 1, "cube": 2}.get(self.shape or "", 4))
        return replace(weapon, area=Area(self.shape or own.shape, self.size or own.size, own.width))

    def run(self, play: Play) -> None:
        attacker, weapon = turns.fighting(play, self.who), self.chosen_weapon(play)
        fight, name = play.known or play.fight, cell_name(self.at)
        if weapon.area and weapon.area.placed:
            if fight.board.terrain(self.at) in OPAQUE or not (self.anyway or sees_cell(fight, attacker, self.at)):
                raise Refusal("{who} can't see {at}. Aim at open ground in sight.", who=attacker, at=name)
            away = gap_to(fight, attacker, self.at)
            if weapon.limit is not None and away > weapon.limit and not self.anyway:
                raise Refusal(
                    "{at} is too far: the {weapon} reaches {limit}.", at=name, weapon=weapon.name, limit=weapon.limit
                )
        elif self.at in attacker.cells and weapon.area and weapon.area.shape != "around":
            raise Refusal("Aim away from the figure, in the direction that it should go.")
        attack = Attack(self.who, self.who, weapon, self.extras, mode=ammunition.mode_of(weapon, self.mode))
        unleash(play, _modified(play, attack, self.mod), self.haste, self.at)
