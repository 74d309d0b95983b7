"""Playing a hero for someone who will be back, and will want what they had saved."""

from msgspec.structs import replace

from engine.common import edge
from engine.kernel.command import Advice
from engine.kernel.play import Play
from engine.model import resources
from engine.model.abilities import Ability
from engine.model.figure import Figure
from engine.model.state import Fight, Prompt, Stock
from engine.referee import riders
from engine.referee.view import View
from engine.rules.commands.answers import Answer
from engine.tokens import hero


def _dear(fight: Fight, me: Figure, ability: Ability) -> bool:
    """Whether it uses up what comes back neither with the rounds nor by reloading."""
    pools = fight.shared.get(me.side, {}) | me.resources
    lasting = (not pools[name].grows if name in pools else name != resources.SHOTS for name in ability.spend)
    return ability.uses is not None or any(lasting)


def sparing(view: View, who: str) -> View:
    """The view in which the hero has nothing to spend but what would be lost or come back anyway."""
    fight, me = view.fight, view.fight.figures[who]
    abilities = tuple(each for each in me.abilities if not _dear(fight, me, each))
    me = replace(me, abilities=abilities, values=me.values | {edge.WORD: edge.unspent_loan(me)})
    parts = {tag: replace(part, tokens=0) if isinstance(part, Stock) else part for tag, part in fight.parts.items()}
    return replace(view, fight=replace(fight, figures=fight.figures | {who: me}, parts=parts))


def on_tokens(play: Play, prompt: Prompt) -> Advice | None:
    """The answer to an offer of hero tokens, which go only to a heal that saves the hero. None for other questions."""
    if prompt.kind not in (hero.DAMAGE.kind, hero.SAVE.kind):
        return None
    heal = riders.answer_by(play, prompt, {hero.DAMAGE.kind: "saves"})
    if heal and heal.words == ("hero",):
        return Advice(heal, hero.BADLY_HURT())
    return Advice(Answer(prompt.who, ("accept",)))
