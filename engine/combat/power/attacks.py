"""An attack as a power roll (W3, W5)."""

from msgspec.structs import replace

from engine.base.messages import Phrase
from engine.combat.phrases import IN_CONTACT, PRONE_TARGET
from engine.combat.power.gear import PowerKeys, tiers
from engine.combat.power.rolls import CHARACTERISTICS, CRITICAL, by_tier, power_roll, reread, with_edges
from engine.common.edge import EDGE_SPENT, with_edge
from engine.kernel.moments import Outcome
from engine.kernel.play import Play
from engine.kernel.rolls import stat_roll
from engine.kernel.steps import FigureStep
from engine.model.actions import Attack, Occasion
from engine.model.events import Modifier, Roll
from engine.model.figure import DEFENDING, EXPOSED, PRONE, Condition, Figure, Weapon
from engine.model.space import cover, flank
from engine.model.terms import CONDITION
from engine.rules import conditions, harm
from engine.rules.abilities.outcomes import conclude
from engine.rules.added_damage import added_damage
from engine.rules.commands.attack import AttackStep

FLANKING = Phrase("power.flanking", "flanking")
RESTRAINED_TARGET = Phrase("power.restrained_target", "restrained target")
DEFENDING_TARGET = Phrase("power.defending_target", "target defending")
AGAINST_DEFENCE = Phrase("power.against_defence", "{mode} against the defence")
COVER = Phrase("power.cover", "cover")


def _flanks(play: Play, attacker: Figure, target: Figure) -> bool:
    fight = play.fight
    return any(ally is not target and flank(fight, attacker, ally, target) for ally in fight.allies(attacker))


def characteristic(play: Play, figure: Figure, weapon: Weapon) -> str:
    return PowerKeys.of(weapon).stat or max(CHARACTERISTICS[:2], key=lambda stat: play.stat(figure, stat))


def attack_plan(play: Play, attack: Attack) -> Roll:
    """W3."""
    me, target, melee = play.figure(attack.who), play.figure(attack.target), attack.weapon.melee
    edges = [EDGE_SPENT()] * with_edge(attack) + [FLANKING()] * (melee and _flanks(play, me, target))
    edges += [PRONE_TARGET()] * (melee and target.has(PRONE)) + [RESTRAINED_TARGET()] * target.has("restrained")
    banes = [CONDITION(label) for label in (PRONE, "restrained", "weakened") if me.has(label)]
    if not melee and (near := play.combat.hinderers(play, me)):
        banes.append(IN_CONTACT(enemies=near))
    banes += [COVER()] * (EXPOSED not in target.marks and cover(play.fight, target, me) > 0)
    banes += [DEFENDING_TARGET()] * 2 * (DEFENDING in target.marks)
    plan = attack.base or stat_roll(play, me.id, "attack", characteristic(play, me, attack.weapon))
    modifiers = play.modifiers(Occasion(me.id, "attack", attack), attack.mod, attack.mods)
    if attack.mode and attack.mode.defence:  # A9: there is no defence roll for it to change
        modifiers += (Modifier(AGAINST_DEFENCE(mode=attack.mode.name), -attack.mode.defence),)
    return with_edges(plan, modifiers, edges, banes)


def _share(play: Play, use: int, dice: tuple[int, ...]) -> None:
    """A5: hand an ability's dice on to its other targets."""
    steps = [
        replace(step, attack=replace(step.attack, dice=dice))
        if isinstance(step, AttackStep) and step.attack.usage and step.attack.usage.cause.use == use
        else step
        for step in play.fight.steps
    ]
    play.update(steps=tuple(steps))


class PowerRoll(AttackStep, frozen=True, tag="power.roll"):
    def run(self, play: Play) -> None:
        attack = self.attack
        plan = attack_plan(play, attack)
        roll = play.show(reread(plan, attack.dice) if attack.dice else power_roll(play, plan))
        tier = (roll.tier or 1) - 1
        if sum(roll.dice) >= CRITICAL and not (attack.dice or play.blind(attack)):
            play.moment(Outcome(attack.who, "critical hit"))
        if attack.usage:
            _share(play, attack.usage.cause.use, roll.dice)
        if not conclude(play, attack, result := by_tier(attack.usage.ability if attack.usage else None, tier + 1)):
            if not result.hit:
                play.tell("miss", attack.who, target=attack.target)
            return
        damage = tiers(attack.weapon)[tier] + added_damage(play, attack)
        if effect := PowerKeys.of(attack.weapon).effect:
            potency = effect.potency[tier] + ("potency" in attack.extras and damage > 0 and not play.blind(attack))
            if play.stat(play.figure(attack.target), effect.resist) < potency:
                play.then(Afflict(attack.target, effect.condition))
        harm.deal(play, attack, damage, "stamina")


class Afflict(FigureStep, frozen=True, tag="power.afflict"):
    """W5."""

    label: str

    def run(self, play: Play) -> None:
        if play.figure(self.who).active:
            conditions.impose(play, self.who, Condition(self.label, "save"))
