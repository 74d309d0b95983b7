"""G7: when a fight is decided, and whether the players may hear of it."""

from engine.kernel.play import Play
from engine.model.figure import Side
from engine.model.state import Fight

WITHDRAWN = "fight:withdrawn"
"""The players saw the figure go into hiding, so they know that it is still about."""


def _missed(fight: Fight) -> set[Side]:
    return {each.side for each in fight.figures.values() if each.active and WITHDRAWN in each.marks} - {"neutral"}


def _apparent_sides(fight: Fight) -> set[Side]:
    return fight.standing_sides | _missed(fight)


def _sides_here(fight: Fight) -> set[Side]:
    return {figure.side for figure in fight.present} - {"neutral"}


def in_lull(fight: Fight) -> bool:
    """G13: whether only the reinforcements keep the fight from being decided."""
    return bool(fight.coming) and fight.running and not fight.decided and len(_sides_here(fight)) < 2


def _lull_is_plain(fight: Fight) -> bool:
    """Whether the players, but for the reinforcements, would have been told who has won."""
    return fight.memory is None and len(_sides_here(fight) | _missed(fight)) < 2


def is_public(fight: Fight) -> bool:
    """It rests on what the players have seen, so that silence betrays no lurker. Under fog they can never be sure."""
    return fight.decided and not fight.unopposed and fight.memory is None and len(_apparent_sides(fight)) < 2


def begin(play: Play) -> None:
    play.update(unopposed=len(_apparent_sides(play.fight)) < 2)


def take_stock(play: Play, before: Fight) -> None:
    """Say who has won: to the GM as soon as it is so, and to everyone once it is public."""
    sides, was_decided = play.fight.standing_sides, play.fight.decided
    if (decided := len(sides) < 2) != was_decided or (play.fight.unopposed and not decided):
        play.update(decided=decided, unopposed=play.fight.unopposed and decided)
    if not decided:
        if in_lull(play.fight) and len(_sides_here(before)) > 1:
            (play.tell if _lull_is_plain(play.fight) else play.confide)("arrival.lull")
            play.confide("arrival.awaited", names=[each.figure for each in play.fight.coming])
        return
    kind = f"decided.{min(sides, default='nobody')}"
    if is_public(play.fight) and not is_public(before):
        play.tell(kind)
    elif not was_decided:
        play.confide(kind)
    lurking = [each for each in play.fight.figures.values() if each.hidden and each.active]
    if lurking and not was_decided:
        play.confide("lurking", names=lurking)
