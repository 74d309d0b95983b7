"""A2: what an ability costs of a turn."""

from engine.base.messages import msg
from engine.base.refusal import Refusal
from engine.kernel.play import Play
from engine.model.abilities import Ability
from engine.model.actions import Attack, Cause, Effort
from engine.model.figure import Figure, Weapon
from engine.rules import turns
from engine.rules.abilities import supply

USED = "turn:used "


def used_this_turn(figure: Figure, ability: Ability) -> bool:
    """Of a free ability. No rule limits those, but the autopilot must know when to stop."""
    return USED + ability.name in figure.marks


def effort_of(ability: Ability, haste: bool = False) -> Effort:
    """Only an ability against `defence` is an attack, whatever it costs."""
    verb, shot = "attack" if ability.attacks else "act", ability.attacks and ability.range != 1
    weapon = Weapon(ability.name) if ability.cost == "attack" else None
    return Effort(verb, "complex" if ability.cost == "complex" else "simple", weapon, haste, shot=shot)


def admit(play: Play, ability: Ability, cause: Cause, attack: Attack | None = None) -> None:
    """Refuse unless the user may use it now, and has all that it uses up."""
    user = turns.able(play, cause.user)
    if ability.cost == "reaction" and not ability.trigger:
        raise Refusal("{name} is a reaction. It is offered when its moment comes.", name=ability.name)
    if play.fight.running:
        turns.fighting(play, user.id)
        if ability.cost == "reaction":
            turns.permit(play, user.id, "react", attack)
            if play.order.reaction_cost(play, user.id) is None:
                raise Refusal("{who} has no reaction left for {name}.", who=user, name=ability.name)
    elif turns.at_liberty(play, user.id) and user.hidden and ability.attacks:
        raise Refusal("{who} is hidden and can't attack. `reveal` it first.", who=user)
    if (ability.roll is not None or ability.save) and not play.combat.versus:
        raise Refusal("These rules can't settle the roll of {name}. Choose another combat system.", name=ability.name)
    turns.permit(play, user.id, "use", attack)
    if ability.attacks:
        turns.permit(play, user.id, "attack", attack)
    if problem := supply.shortfall(play, ability, cause):
        raise Refusal(problem)


def pay(play: Play, who: str, ability: Ability, haste: bool = False) -> Effort | None:
    """Gives the action that it is. A free ability is none, and nor is any outside a fight."""
    if play.fight.running and ability.cost not in ("free", "reaction"):
        effort = effort_of(ability, haste)
        turns.spend(play, who, effort)
        return effort
    if haste:
        turns.require(play, "haste", msg("These rules have no `haste`: it needs penalty tokens."))
        raise turns.nothing_to_haste()
    if play.fight.running:
        if ability.cost == "reaction":
            play.order.pay_reaction(play, who)
        elif not ability.trigger:
            play.order.claim(play, who)
        play.mark(who, USED + ability.name)
    return None
