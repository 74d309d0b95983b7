"""The GM gives effects as a command (E11)."""

from engine.base.refusal import Refusal
from engine.content import checking
from engine.formulas import parse_effects
from engine.kernel.command import Correction
from engine.kernel.play import Play
from engine.model.actions import Cause
from engine.rules.commands.flow import members
from engine.rules.effects import running, uses


class Apply(Correction, frozen=True, tag="apply"):
    """Give any effects to a figure, a squad or a side, as in: apply "damage 2d6 fire; push 2" to Thug by Mira."""

    syntax = "apply effects:WORD to=target:NAME|SQUAD|heroes|foes|neutral [by=user:NAME]"

    effects: str
    target: str
    user: str = ""

    def run(self, play: Play) -> None:
        if not parse_effects(self.effects):
            raise Refusal('Give at least one effect, as in `apply "damage 3" to NAME`.')
        checking.check_effects(play.fight, self.effects)
        if not (named := members(play, self.target)):
            raise Refusal("Nobody is on that side. Name a figure or another side.")
        targets = [who for who in named if play.figure(who).status != "dead"] or named
        user = self.user and play.figure(self.user).id
        use = uses.new_use(play)
        causes = [
            Cause(user or who, who, use=use if user else uses.new_use(play), numbers={"hits": 1}) for who in targets
        ]
        play.confide("applied", effects=self.effects, names=map(play.named, targets))
        play.then(*(step for cause in causes for step in running.steps(self.effects, cause, cause.target)))
