"""E7: an effect that attacks with a weapon."""

from engine.base.text import plain
from engine.formulas.effects import Strike
from engine.kernel.play import Play
from engine.model.actions import Attack
from engine.model.figure import Figure, Weapon
from engine.rules import ammunition
from engine.rules.commands.attack import Launch, still_possible
from engine.rules.effects.verbs import Landing, verb


def weapon_named(user: Figure, name: str) -> Weapon | None:
    return next((each for each in user.weapons if plain(each.name) == plain(name)), None)


def _possible(play: Play, attack: Attack) -> bool:
    return still_possible(play, attack) and ammunition.can_fire(play.figure(attack.who), attack.weapon)


@verb(Strike)
def strike(play: Play, effect: Strike, landing: Landing) -> None:
    """It takes no action, but it does need reach and a shot."""
    cause, name, user = landing.cause, effect.weapon, play.figure(landing.cause.user)
    target = cause.target if landing.on == user.id and not effect.who else landing.on
    if target not in play.fight.figures:
        return
    weapon = weapon_named(user, name)
    if not (user.present and target != user.id and play.figure(target).status != "dead"):
        return
    if not weapon or not _possible(play, attack := Attack(user.id, target, weapon, chain=cause.chain)):
        play.confide("strike.unable", user.id, weapon=name)
    else:
        ammunition.fire(play, attack)
        play.tell(f"attack.{weapon.kind}", user.id, weapon=weapon.name, target=target)
        for system in play.systems:
            system.attack_declared(play, attack)
        play.then(Launch(attack))
