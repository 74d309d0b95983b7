"""How much good a round of a trait or a condition does the figure that has it, short of what it sets off."""

from engine.autopilot import foresight
from engine.autopilot.worth import shoots
from engine.common.traits.bonuses import TILTS
from engine.formulas import parse_formula
from engine.kernel.play import Play
from engine.model.abilities import Bonus, Deed, Trait
from engine.model.actions import Cause, Trial
from engine.model.events import Roll
from engine.model.figure import PRONE, Figure
from engine.model.space import threats
from engine.model.state import Fight

ROUND = 0.4
"""What a figure does in a round."""
DIE, PIP = 0.045, 0.03
"""One more die in a pool, and one more on a total."""
USES: dict[Bonus, float] = {
    "attack": 1,
    "defence": 0.8,
    "attacked": -0.8,
    "resist": 0.7,
    "test": 0.3,
    "initiative": 0.1,
    "damage": 1.6,
    "walk": 0.25,
}
"""What a point of each bonus comes to, in points on an attack."""
LOSSES: dict[Deed, float] = {"attack": 0.9, "use": 0.2, "move": 0.3, "defend": 0.5, "react": 0.05}
"""The share of a round that it loses by not being allowed."""
HINDERED = 0.1


def _walks(fight: Fight, figure: Figure) -> bool:
    """Whether it has to, to fight."""
    return not (shoots(figure) or threats(fight, figure))


def of_trait(play: Play, trait: Trait, holder: Figure, cause: Cause) -> float:
    pools, good = play.combat.versus == "dice", 0.0
    strikes = bool(holder.weapons) or any(each.attacks for each in holder.abilities)
    for to, use in USES.items():
        if not (written := getattr(trait, to)) or (to in ("attack", "damage") and not strikes):
            continue
        if to == "resist" and "resist" not in play.grants:
            continue
        if tilt := TILTS.get(str(written).strip()):
            points = tilt * (1 if pools else 1.5)
        else:
            points = sum(n * p for n, p in foresight.amounts(play, parse_formula(written), cause).items())
        good += max(-ROUND, min(ROUND, points * use * (DIE if pools else PIP)))
    losses = LOSSES | ({} if strikes else {"attack": LOSSES["use"], "use": LOSSES["attack"]})
    losses["move"] *= 2 if _walks(play.fight, holder) else 0.3
    return good - ROUND * sum(losses[deed] for deed in set(trait.forbid))


def of_ground(fight: Fight, trait: Trait, figure: Figure, me: Figure) -> float:
    """E9. One who shoots gains nothing by smoke that blinds it too."""
    slowed, blinded = trait.difficult and _walks(fight, figure), trait.smoke and shoots(figure)
    return -HINDERED * (slowed / 2 + (blinded and not (shoots(me) and figure.opposes(me))))


def by_the_rules(play: Play, figure: Figure) -> float:
    """What the combat system itself makes of its conditions."""
    limit, pace = play.combat.speed_limit(play, figure), max(1, play.stat(figure, "walk"))
    troubles = figure.has(PRONE) + (0 if limit is None else max(0, 1 - limit / pace))
    if play.combat.versus:
        troubles += len(play.combat.trial_plan(play, Trial(figure.id, ()), Roll(figure.id, "test")).banes)
    return -HINDERED * troubles
