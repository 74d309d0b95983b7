"""Answers to the prompts that abilities put: whether to react (A8), and where a step or a slide ends (E5)."""

from contextlib import suppress

from engine.autopilot import reasons, uses
from engine.autopilot.appraisal import Appraisal
from engine.base.messages import Mention, Message
from engine.base.refusal import Refusal
from engine.common.traits.reactions import targets_of
from engine.grid.cells import cell_name
from engine.kernel.command import Advice
from engine.model import forcing
from engine.model.actions import Cause, Usage
from engine.model.state import Prompt
from engine.referee.seat_odds import guessing
from engine.referee.view import View
from engine.rules.abilities import aiming, supply
from engine.rules.commands.answers import Answer

SLIGHT = 0.002


def _appraisal(view: View, who: str) -> Appraisal:
    return Appraisal(guessing(view, *view.fight.figures), view.fight.figures[who])


def _fact(prompt: Prompt, name: str) -> object:
    """What the question itself tells, which is nothing of one who is out of sight."""
    return prompt.text.facts.get(name) if isinstance(prompt.text, Message) else None


def react(view: View, prompt: Prompt) -> Advice:
    appraisal, other, blow = _appraisal(view, prompt.who), _fact(prompt, "other"), _fact(prompt, "blow")
    play, me = appraisal.play, appraisal.me
    target = other.id if isinstance(other, Mention) and other.id in play.fight.figures else ""
    best, advice = SLIGHT, Advice(Answer(me.id, ("no",)))
    for ability in (each for each in me.abilities if each.name in prompt.choices):
        with suppress(Refusal):
            numbers = supply.dialled(play, me.id, ability) | ({"blow": blow} if isinstance(blow, int) else {})
            targets, aim = targets_of(ability, Cause(me.id, target)), None
            if "" in targets:
                continue
            if ability.area:
                targets, _, aim = aiming.sweep(play.fight, ability, me, targets)
            usage = Usage(ability, Cause(me.id, "", ability.name, 0, numbers, aim, ability.area))
            if (tally := uses.of_use(appraisal, play, usage, targets)) and tally.worth > best:
                best, advice = tally.worth, Advice(Answer(me.id, (ability.name,)), reasons.GAINS[tally.chief]())
    return advice


def cell(view: View, prompt: Prompt) -> Advice:
    """The last choice is where the figure stands."""
    appraisal, count, stay = _appraisal(view, prompt.who), _fact(prompt, "count"), prompt.choices[-1]
    moved = next((each for each in view.fight.present if cell_name(each.at) == stay), None)
    if not (moved and isinstance(count, int)):
        return Advice(Answer(prompt.who, (stay,)))
    forced = moved.id != prompt.who
    ways = forcing.ways(view.fight, moved, count, not forced)
    paths = {stay: (), **{cell_name(end): ways.path(end) for end in ways.lengths}}
    worths = {name: appraisal.place(moved, path, forced) for name, path in paths.items() if name in prompt.choices}
    best = max(worths, key=worths.__getitem__)
    return Advice(Answer(prompt.who, (best,)), "" if best == stay else reasons.BEST_CELL())
