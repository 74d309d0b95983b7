"""A8: abilities that answer a moment."""

from contextlib import suppress

from msgspec.structs import replace

from engine.base.messages import Phrase, Text, joined
from engine.base.refusal import Refusal
from engine.common.traits import chains
from engine.common.traits.triggers import by_now
from engine.kernel.play import Play
from engine.kernel.steps import FigureStep
from engine.model.abilities import Ability, When
from engine.model.actions import Cause
from engine.model.prompts import ASK, Question, declare
from engine.rules.abilities import aiming, supply
from engine.rules.abilities.contests import carry_out

REACT = declare(Question("react", ("no",), ("first",), ASK, ASK, own_choices=True))
OCCASIONS: dict[When, Phrase] = {
    "fight start": Phrase("prompt.react.fight_start", "The fight begins. Does {who} react?"),
    "round start": Phrase("prompt.react.round_start", "A round begins. Does {who} react?"),
    "turn start": Phrase("prompt.react.turn_start", "{who}'s turn begins. Does it react?"),
    "turn end": Phrase("prompt.react.turn_end", "{who}'s turn ends. Does it react?"),
    "attacked": Phrase("prompt.react.attacked", "{who} is attacked[ by {other}]. Does it react?"),
    "hit": Phrase("prompt.react.hit", "{who} has hit[ {other}]. Does it react?"),
    "blow": Phrase("prompt.react.blow", "{who} is about to take {blow} damage[ from {other}]. Does it react?"),
    "hurt": Phrase("prompt.react.hurt", "{who} has taken {blow} damage[ from {other}]. Does it react?"),
    "down": Phrase("prompt.react.down", "{who} is out of the fight. Does it react?"),
    "enter": Phrase("prompt.react.enter", "{who} has come into a zone. Does it react?"),
}
LET_BE = Phrase("prompt.react.no", "let it be")


def targets_of(ability: Ability, cause: Cause) -> tuple[str, ...]:
    if ability.area and ability.area.shape == "around":
        return ()
    return (cause.user,) if ability.range == 0 else (cause.target,)


class React(FigureStep, frozen=True, tag="react"):
    when: When
    cause: Cause

    def _in_fight(self, play: Play) -> bool:
        return play.fight.running and not play.figure(self.who).hidden

    def _offer(self, play: Play) -> tuple[Cause, dict[str, Ability], Text] | None:
        """The moment, the abilities that can answer it, and what that costs. None if there are none."""
        figure = play.figure(self.who)
        cost = play.order.reaction_cost(play, self.who) if self._in_fight(play) else ""
        cause = by_now(play, self.when, self.cause)
        if cost is None or not cause or not (figure.active or self.when == "down"):
            return None
        if play.forbidder(figure, "react", cause.attack) or play.forbidder(figure, "use", cause.attack):
            return None
        ready = {each.name: each for each in figure.abilities if self._ready(play, each, cause)}
        return (cause, ready, cost) if ready else None

    def may_come(self, play: Play) -> bool:
        return play.standing_answer(self.who, REACT) != "no" and self._offer(play) is not None

    def run(self, play: Play) -> None:
        if not (offer := self._offer(play)):
            return
        who, (cause, ready, cost) = self.who, offer
        choices = (*ready, "no")
        answer = play.ask(who, REACT, lambda: self._wording(play, cause, ready, cost), choices, lambda _: choices[0])
        if ability := ready.get(answer):
            if self._in_fight(play):
                play.order.pay_reaction(play, who)
            play.tell("react", who, {"cost": cost} if cost else None, name=ability.name)
            chain = chains.extend(play, ability.name, who)
            targets = targets_of(ability, cause)
            carry_out(play, who, ability, targets, numbers=cause.numbers, attack=cause.attack, chain=chain)

    def _ready(self, play: Play, ability: Ability, cause: Cause) -> bool:
        """Whether it answers this moment, can be paid for, and reaches."""
        if ability.cost != "reaction" or ability.when != self.when or chains.follows_from(play, ability.name, self.who):
            return False
        figure, targets = play.figure(self.who), targets_of(ability, cause)
        if "" in targets or (ability.attacks and (play.forbidder(figure, "attack") or not figure.present)):
            return False
        if not play.fight.running and ability.attacks:
            return False
        with suppress(Refusal):
            if self.when != "down" or targets != (self.who,):
                swept = aiming.sweep(play.fight, ability, figure, targets)
                if ability.area and cause.target and ability.range and cause.target not in swept.targets:
                    return False
            numbers = supply.dialled(play, self.who, ability) | cause.numbers
            return not supply.shortfall(play, ability, replace(cause, source=ability.name, numbers=numbers))
        return False

    def _wording(self, play: Play, cause: Cause, ready: dict[str, Ability], cost: Text) -> tuple[Text, dict[str, Text]]:
        other = play.named(cause.target) if cause.target and not play.unseen(cause.target) else ""
        text = OCCASIONS[self.when](who=play.named(self.who), other=other, blow=cause.numbers.get("blow", 0))
        notes = {name: joined(each.text or each.hit, cost, by="·") for name, each in ready.items()}
        return text, {**notes, "no": LET_BE()}
