"""What a name in a formula is worth (F2, F3). Nothing here rolls."""

from engine.grid.cells import whole_cells
from engine.kernel.play import Play
from engine.model import resources
from engine.model.actions import Cause
from engine.model.figure import Figure
from engine.model.forcing import burst_centre
from engine.model.space import adjacent, gap, gap_to, threats
from engine.model.traits import traits_of


def of_figure(play: Play, figure: Figure, name: str, ordered: bool = True) -> int:
    """What is left comes before a stat of the same name. What the figure or the rules lack is 0."""
    fight = play.fight
    if name in figure.values:
        return figure.values[name]
    if name in figure.skills:
        return figure.skills[name]
    if (held := resources.held(fight, figure, name)) is not None:
        return held
    match name:
        case "allies":
            return len(fight.allies(figure))
        case "enemies":
            return sum(figure.opposes(other) for other in fight.present)
        case "near_allies":
            return sum(adjacent(fight, figure, ally) for ally in fight.allies(figure))
        case "near_enemies":
            return len(threats(fight, figure))
        case "walked":
            return whole_cells(figure.marks.get(play.order.walk_mark, 0), fight.rules.diagonals)
        case "size":
            return figure.size
        case "shield":
            return figure.shield
    if name.startswith("max_"):
        return _most(play, figure, name.removeprefix("max_"))
    if (stat := play.stat(figure, name)) or name == "reaction" or not ordered:
        return stat
    kept = play.order.figure_values(play, figure.id).get(name)
    return int(kept) if isinstance(kept, int | float) else 0


def _most(play: Play, figure: Figure, name: str) -> int:
    if resource := figure.resources.get(name) or play.fight.shared.get(figure.side, {}).get(name):
        return resources.most(resource)
    if name in play.combat.tracks:
        return play.combat.gauges(play, figure)[play.combat.tracks.index(name)].full
    return play.stat(figure, name)


def distance_to(play: Play, cause: Cause, target: Figure | None) -> int:
    """From the user, or from the centre of a burst."""
    fight = play.fight
    if target and (centre := burst_centre(cause)):
        return gap_to(fight, target, centre)
    user = fight.figures.get(cause.user)
    if user and not target and cause.aim:
        return gap_to(fight, user, cause.aim)
    return gap(fight, user, target) if user and target else 0


def bears(play: Play, figure: Figure, label: str) -> bool:
    """F6: `is LABEL`."""
    label = label.casefold()
    if label in [each.label.casefold() for each in figure.conditions]:
        return True
    return bool(traits_of(play.fight, figure, f"named {label}"))
