"""What a preview says of an ability, besides its cost and its first roll."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.base.messages import Text, msg, msgs
from engine.kernel.play import Play
from engine.model import resources
from engine.model.actions import Usage
from engine.rules.abilities import supply


def remarks_on(play: Play, usage: Usage, targets: tuple[str, ...]) -> Iterable[Text]:
    """For a use that has just been paid for."""
    ability, user = usage.ability, play.figure(usage.cause.user)
    for name, setting in usage.cause.numbers.items():
        yield msg("With {dial} {setting}", dial=name, setting=setting)
    if ability.area:
        yield msg("In the area: {names}", names=map(play.named, targets))
    if ability.scatter:
        yield msg("It may scatter: all this is for where it is aimed")
    if ability.save:
        needs = supply.steady(play, ability.save.needs, replace(usage.cause, target=next(iter(targets), "")))
        yield msg(
            "Save: {roll}, needing {needs}",
            roll=ability.save.roll,
            needs=ability.save.needs if needs is None else needs,
        )
    elif ability.roll is not None and ability.versus not in ("defence", "none") and play.combat.versus != "nothing":
        yield msg("Against the target's {versus}", versus=ability.versus)
    for name in ability.spend:
        yield msg("Leaves {name} at {amount}", amount=resources.held(play.fight, user, name) or 0, name=name)
    if (uses := supply.uses_left(user, ability)) is not None:
        yield msgs("Leaves {count} use", "Leaves {count} uses", uses)
    if ability.recharge:
        yield msg("Then recharges on {needs} or more", needs=ability.recharge)
