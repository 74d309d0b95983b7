"""E6, for the rule system that keeps a current value."""

from engine.base import limits
from engine.kernel.moments import Gaining
from engine.kernel.play import Play
from engine.model.terms import VALUE


def change(play: Play, gaining: Gaining, most: int = limits.NUMBER, public: bool = False) -> None:
    """Within 0 and `most`. A figure that already has more loses nothing by a gain."""
    before = play.figure(gaining.who).values[gaining.name]
    left = max(0, min(before + gaining.amount, max(before, most)))
    if left != before:
        play.add(gaining.who, gaining.name, left - before)
        tell, kind = play.tell if public else play.confide, "gained" if left > before else "lost.some"
        tell(kind, gaining.who, name=VALUE(gaining.name), amount=abs(left - before), left=left)
