"""Offered to house rules (docs/house-rules.md): the classes to subclass, with a hook of its own for some moments."""

from engine.kernel import systems
from engine.kernel.moments import BlowComing, Hit, Hurt, Moment, Outcome, Passed
from engine.kernel.play import Play
from engine.model.actions import Attack, Blow

__all__ = ["Combat", "Order", "System"]


class System(systems.System):
    """`engine.kernel.systems` has the other hooks."""

    def turn_given_up(self, play: Play, who: str) -> None:
        """The figure has passed without an action."""

    def extra_damage(self, play: Play, attack: Attack) -> int:
        """Called for an attack that is dealing damage."""
        return 0

    def blow_coming(self, play: Play, blow: Blow) -> None:
        """May ask a question."""

    def rescues_save(self, play: Play, who: str, label: str) -> bool:
        """Whether a failed save succeeds after all. May ask a question."""
        return False

    def rerolls_test(self, play: Play, who: str, outcome: str) -> bool:
        """The `outcome` is in English, such as `failure`. May ask a question."""
        return False

    def test_rewarded(self, play: Play, who: str) -> None:
        """May ask a question."""

    def moment(self, play: Play, moment: Moment) -> None:
        match moment:
            case Passed(who):
                self.turn_given_up(play, who)
            case Hit(attack=attack):
                moment.extra += self.extra_damage(play, attack)
            case BlowComing(blow=blow):
                self.blow_coming(play, blow)
            case Outcome(who, "failed save", label, overturned=False):
                moment.overturned = self.rescues_save(play, who, label)
            case Outcome(who, "test", outcome, overturned=False):
                moment.overturned = self.rerolls_test(play, who, outcome)
            case Outcome(who, "reward"):
                self.test_rewarded(play, who)


class Order(System, systems.Order):
    def struck(self, play: Play, blow: Blow) -> None: ...
    def critical_hit(self, play: Play, who: str) -> None: ...

    def moment(self, play: Play, moment: Moment) -> None:
        super().moment(play, moment)
        match moment:
            case Hurt(blow=blow):
                self.struck(play, blow)
            case Outcome(who, "critical hit"):
                self.critical_hit(play, who)


class Combat(System, systems.Combat):
    pass
