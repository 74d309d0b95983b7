"""The effects that hurt, heal and protect (E1, E3, and K4's `soften`)."""

from collections import defaultdict

from engine.base.messages import Phrase
from engine.dice.chances import Spread
from engine.formulas.effects import Damage, Heal, Shield, Soften
from engine.kernel.moments import Hit
from engine.kernel.play import Play
from engine.model.actions import Attack, Blow, Cause
from engine.model.susceptibility import felt
from engine.rules import harm
from engine.rules.added_damage import added_damage, foreseen_damage
from engine.rules.effects import uses
from engine.rules.effects.verbs import Landing, if_it_can_rise, skip, verb

PAST_HEALING = Phrase("skipped.dead", "{who} is dead, and past healing.")


def own_attack(cause: Cause, on: str) -> Attack | None:
    """The attack whose blow this would be: not one that a trait or a reaction merely answers."""
    attack = cause.attack
    return (
        attack if attack and (attack.who, attack.target, attack.weapon.name) == (cause.user, on, cause.source) else None
    )


def track_named(play: Play, named: str) -> str:
    return named if named in play.combat.tracks else play.combat.tracks[0]


@verb(Damage)
def damage(play: Play, effect: Damage, landing: Landing) -> None:
    cause, on = landing.cause, landing.on
    amount, ap, extra = landing.value(effect.amount), landing.value(effect.ap), 0
    if (amount := amount // 2 if landing.half else amount) < 1:
        play.tell("unharmed", on)
        return
    if attack := own_attack(cause, on):
        extra = added_damage(play, attack)
        wielded = any(weapon.name == cause.source for weapon in play.figure(cause.user).weapons)
        if not (wielded or landing.half) and uses.first_time(play, cause.use, f"hit {on}"):
            extra += play.moment(Hit(attack.who, attack)).extra
    blow = Blow(on, amount + extra, track_named(play, effect.track), effect.type, cause)
    if blow.amount < 1:
        play.tell("unharmed", on)
    elif effect.resisted and (resisting := play.combat.resisting(blow, ap, extra, effect.meets)):
        play.then(resisting)
    else:
        harm.send(play, blow)


def foreseen(play: Play, effect: Damage, cause: Cause, on: str, half: bool, amounts: Spread, ap: int) -> Spread:
    """What `damage` leaves of these amounts once they are resisted and felt. No moment is run."""
    figure, attack = play.figure(on), own_attack(cause, on)
    extra = foreseen_damage(play, attack) if attack else 0
    resisted = play.combat.resisting_chances(play, on, ap, effect.meets) if effect.resisted else (1.0,)
    found: Spread = defaultdict(float)
    for amount, chance in amounts.items():
        dealt = amount // 2 if half else amount
        for less, share in enumerate(resisted):
            found[felt(figure, dealt + extra - less, effect.type) if dealt > 0 else 0] += chance * share
    return found


@verb(Heal)
def heal(play: Play, effect: Heal, landing: Landing) -> None:
    if (amount := landing.value(effect.amount)) < 1:
        return
    if (figure := play.figure(landing.on)).status == "dead":
        skip(play, figure.id, PAST_HEALING(who=figure))
        return
    with if_it_can_rise(play, figure.id):
        harm.heal(play, figure.id, amount, track_named(play, effect.track))


@verb(Shield)
def shield(play: Play, effect: Shield, landing: Landing) -> None:
    if (amount := landing.value(effect.amount)) < 1:
        return
    held = play.figure(landing.on).shield
    play.change(landing.on, shield=max(held, amount))
    play.tell("shield", landing.on, {"amount": max(held, amount)})


@verb(Soften)
def soften(play: Play, effect: Soften, landing: Landing) -> None:
    """With no blow coming to the figure that it lands on, it serves the user."""
    who = landing.on if harm.coming(play, landing.on) else landing.cause.user
    if (amount := landing.value(effect.amount)) > 0 and (less := harm.soften(play, who, amount)):
        play.tell("softened", who, {"amount": less}, source=landing.cause.source)
