"""Odds as one seat may know them: for an attack and its alternatives, and for each way to defend."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from engine.base.messages import Message, Text, msg
from engine.base.refusal import Refusal
from engine.grid.cells import cell_name
from engine.kernel.command import Command
from engine.kernel.parser import verbs
from engine.kernel.play import Play
from engine.model.actions import Blow, Response
from engine.model.events import Roll
from engine.model.prompts import BLOCK_WITH
from engine.model.state import Prompt
from engine.model.terms import LOOK
from engine.referee.odds import Odds, odds
from engine.referee.resolving import Preview
from engine.referee.view import View, staged
from engine.rules.commands.attack import AttackStep, Strike
from engine.rules.commands.movement import Move

SHARE_LOST = {"hurt": 0.25, "badly hurt": 0.65, "dying": 1.2}
"""What a figure is taken to have lost, when only its looks are known."""
_HELPLESS = {
    True: msg("{who} can't defend: {why}."),
    False: msg("If {who} is {look}, with ordinary stats and gear, it can't defend: {why}."),
}
_ASSUMED = {
    ("none", True): msg("If {who} does not defend."),
    ("dodge", True): msg("If {who} dodges."),
    ("block", True): msg("If {who} blocks."),
    ("", False): msg("If {who} is {look}, with ordinary stats and gear."),
    ("none", False): msg("If {who} does not defend and is {look}, with ordinary stats and gear."),
    ("dodge", False): msg("If {who} dodges and is {look}, with ordinary stats and gear."),
    ("block", False): msg("If {who} blocks and is {look}, with ordinary stats and gear."),
}
"""By the defence, and by whether the figure's numbers are known."""


class Alternative(NamedTuple):
    label: Text
    odds: Odds
    roll: Roll | None = None
    plan: tuple[Command, ...] = ()
    """What to do for it, the attack last."""


def guessing(view: View, *names: str) -> Play:
    """A rehearsal in which those whose numbers are unknown are about as hurt as they look."""
    play = staged(view).fork()
    for name in names:
        if not view.knows(name) and (share := SHARE_LOST.get(view.look(name))):
            figure = play.figure(name)
            blow = Blow(name, round(share * play.combat.gauges(play, figure)[0].full), play.combat.tracks[0])
            play.put(replace(figure, values=play.combat.hurt(play, figure, blow).values))
    return play


def of_preview(view: View, preview: Preview) -> Odds | None:
    """None for an attack that is past the choice of a defence, as part of its chance is spent."""
    if preview.attack and preview.defence:
        return odds(guessing(view, preview.attack.who), preview.attack, preview.defence)
    prompt, steps = view.fight.prompt, view.fight.steps
    under_way = prompt and not prompt.attack and steps and isinstance(steps[0], AttackStep)
    if under_way or not (preview.attack and preview.roll):
        return None
    return odds(guessing(view.supposing(preview), preview.attack.target), preview.attack)


def assumptions(view: View, who: str, found: Odds) -> Text:
    """What odds about this figure take for granted."""
    known, facts = view.knows(who), {"who": view.fight.named(who), "look": LOOK(view.look(who))}
    if found.helpless:
        why = found.helpless  # a house rule's plain words follow "it"
        return _HELPLESS[known].filled(why=msg("it {why}", why=why) if isinstance(why, str) else why, **facts)
    sentence = _ASSUMED.get((found.defence, known))
    return sentence.filled(**facts) if sentence else ""


def alternatives(view: View, strike: Strike, aimed: Alternative | None = None) -> list[Alternative]:
    """The attack as it stands; hasted or not; after a step out of contact; after stepping out of cover.

    `aimed` is the first of these, if it has been worked out already.
    """
    plans: dict[Message, tuple[Command, ...]] = {} if aimed else {msg("as aimed"): (strike,)}
    plans[msg("unhasted") if strike.haste else msg("hasted")] = (replace(strike, haste=not strike.haste),)
    with suppress(Refusal):
        weapon = strike.chosen_weapon(staged(view))
        for cell in view.aim(strike.who, strike.target, weapon).clear_cells[:1]:
            plans[msg("from {at}", at=cell_name(cell))] = Move(strike.who, cell), replace(strike, weapon=weapon.name)
        if not weapon.melee:
            plans[msg("stepping out")] = verbs()["emerge"](who=strike.who), strike
    found = [aimed] if aimed else []
    for label, (*first, last) in plans.items():
        with suppress(Refusal):
            supposed = view.supposing(view.preview(first[0])) if first else view
            seen = as_if_paid(supposed, view, last) if first else view.preview(last)
            chances = of_preview(supposed, seen)
            if chances and not (first and found and chances == found[0].odds):
                found.append(Alternative(label, chances, seen.roll, (*first, last)))
    return found


def as_if_paid(supposed: View, before: View, command: Command) -> Preview:
    """What goes first may use up the card or the points; the odds are those of the attack when it comes."""
    fight = replace(supposed.fight, parts=before.fight.parts)
    return before.supposing(Preview("", (), None, (), fight)).preview(command)


def defences(view: View, response: Response | None = None) -> dict[str, Odds]:
    """For an open defence prompt: the odds of the attack against each choice."""
    prompt = view.fight.prompt
    if not (prompt and (attack := prompt.attack)):
        return {}
    play = guessing(view, attack.who)
    response = response or Response()
    ways = dict.fromkeys(prompt.choices, replace(response, weapon="")) | (
        {"block": response} if response.weapon else {}
    )
    return {
        choice: found for choice, way in ways.items() if (found := odds(play, replace(attack, response=way), choice))
    }


def other_blocks(prompt: Prompt) -> list[str]:
    """The weapons that could block in place of the usual one."""
    return [way.removeprefix(BLOCK_WITH) for way in prompt.notes if way.startswith(BLOCK_WITH)]


def in_words(found: Odds) -> Message:
    return msg(
        "{hit:%} to hit, {mean:.1} damage expected, {drop:%} to drop", hit=found.hit, mean=found.mean, drop=found.drop
    )
