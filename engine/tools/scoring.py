"""Who dealt and took the damage of a fight, and who went down."""

from collections import Counter
from collections.abc import Mapping
from typing import cast

from engine.base.caching import cached_property
from engine.base.messages import Given, Mention
from engine.kernel.play import Play
from engine.model import traits
from engine.model.actions import Cause
from engine.model.state import Fight
from engine.rules.effects.running import Perform
from engine.rules.harm import Land


class Witness(Play):
    """A play that notes what caused each event. The log doesn't say, as that may be a secret."""

    @cached_property
    def causes(self) -> dict[int, tuple[Cause | None, Fight]]:
        """By the place of the event, with the fight as it then was."""
        return {}

    def tell(self, kind: str, who: str = "", secrets: Mapping[str, Given] | None = None, /, **facts: Given) -> None:
        super().tell(kind, who, secrets, **facts)
        if kind in ("damage", "condition"):
            step = self.step
            cause = step.blow.cause if isinstance(step, Land) else step.cause if isinstance(step, Perform) else None
            self.causes[len(self.events) - 1] = cause, self.fight


class Score:
    """A summoned figure's damage is its summoner's. Nobody is credited with what a figure does to itself."""

    def __init__(self) -> None:
        self.down, self.dealt, self.taken = set[str](), Counter[str](), Counter[str]()
        self._striker = ""
        self._summoners: dict[str, str] = {}
        self._imposers: dict[tuple[str, str], str] = {}

    def keep(self, play: Witness) -> None:
        for place, event in enumerate(play.events):
            who = event.who
            if event.kind == "roll.attack":
                self._striker = who
            elif event.kind == "summoned":
                self._summoners[cast(Mention, event.facts["target"]).id] = self._summoners.get(who, who)
            elif event.kind == "condition":
                cause, fight = play.causes[place]
                if cause:
                    self._imposers[who, fight.figures[who].conditions[-1].label] = self._behind(fight, cause)
            elif event.kind == "damage":
                amount, (cause, fight) = cast(int, event.secrets["amount"]), play.causes[place]
                dealer = self._behind(fight, cause) if cause else self._striker
                self.taken[who] += amount
                if dealer != who or not cause:
                    self.dealt[self._summoners.get(dealer, dealer)] += amount
            elif event.kind.startswith("status.") and not play.figure(who).active:
                self.down.add(who)

    def _behind(self, fight: Fight, cause: Cause) -> str:
        """What a trait does to its holder is the work of whoever gave it: by a condition, a zone or an aura."""
        who, name = cause.user, cause.source
        if (name, who) not in cause.chain or not (holder := fight.figures.get(who)):
            return who
        makers = [zone.maker for zone in fight.zones if zone.trait == name]
        makers += [
            source.id
            for source, trait in traits.auras(fight)
            if trait.name == name and traits.in_aura(fight, source, trait, holder)
        ]
        imposer = self._imposers.get((who, name), who)
        return imposer if holder.has(name) or not makers else makers[-1]
