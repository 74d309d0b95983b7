"""What a defender settles along with its first answer, so that one attack asks it once."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.base.messages import Message, Text, msg, msgs
from engine.common.edge import WORD as EDGE
from engine.kernel.play import Play
from engine.model.figure import Figure
from engine.model.prompts import ASK, QUESTIONS
from engine.model.state import Prompt
from engine.referee.view import View, staged
from engine.rules import harm
from engine.rules.commands.answers import Answer
from engine.tokens import hero

STAGES = ("attacked", "defence", "resist", "blow", "damage", "hurt", "down")
"""Where an attack may ask its target, in order. Those that are no kind of question are moments to react at."""
JUDGED = "if it helps"
"""Leaves a reaction to the autopilot's judgement."""
UNLESS_DIRE = "unless dire"
"""Takes the blow, but puts the question if the heal would save the hero."""
FRUGAL = {"defence": "best", "resist": "roll", "damage": UNLESS_DIRE, "react": "no"}
"""The choices that spend nothing, for a defender who is out of time."""
_LATER = {ASK: msg("ask me then")}


class Rider(NamedTuple):
    kind: str
    """Of the question that it stands in for."""
    label: Text
    choices: dict[str, Text]
    """The first is the usual one."""


def stage_of(prompt: Prompt) -> int | None:
    name = prompt.text.key.rpartition(".")[2] if prompt.kind == "react" and isinstance(prompt.text, Message) else ""
    return STAGES.index(name or prompt.kind) if (name or prompt.kind) in STAGES else None


def _all(play: Play, me: Figure, to_come: tuple[str, ...]) -> Iterator[Rider]:
    def asks(kind: str) -> bool:
        return play.standing_answer(me.id, QUESTIONS[kind]) in (ASK, "any", "serious", "dire")

    if "defence" in to_come and play.combat.versus == "dice" and asks("defence"):
        ways = {"best": msg("the larger pool"), "full": msg("full defence"), "none": msg("no defence")}
        yield Rider("defence", msg("Defence"), {**ways, **_LATER})
    if "resist" in to_come and "resist" in play.grants and me.values[EDGE]:
        yield Rider("resist", msg("Resistance"), {"roll": msg("without Edge"), EDGE: msg("with Edge")})
    if "damage" in to_come and (amount := hero.recovery_on_offer(play, me.id)) and asks("damage"):
        label = msgs(
            "Heal {amount} for {count} hero token",
            "Heal {amount} for {count} hero tokens",
            hero.HEALING_TOKENS,
            amount=amount,
        )
        when = {
            "saves": msg("if it saves me"),
            "serious": msg("if left at half or less"),
            "hero": msg("before any damage"),
            "accept": msg("not this time"),
        }
        yield Rider("damage", label, {**when, **_LATER})
    names = [each.name for each in me.abilities if each.cost == "reaction" and each.when in to_come]
    if names and asks("react"):
        ways = {JUDGED: msg("if it helps"), "no": msg("not this time")}
        yield Rider("react", msg("React"), {**ways, **{name: name for name in names}, **_LATER})


def riders(view: View) -> list[Rider]:
    """The further questions that the attack behind the open prompt could put to the same figure."""
    prompt = view.fight.prompt
    if not prompt or not prompt.choices or (stage := stage_of(prompt)) is None:
        return []
    return list(_all(staged(view), view.fight.figures[prompt.who], STAGES[stage + 1 :]))


def after_blow(play: Play, who: str, healed: bool = False) -> Figure:
    """The figure once the blow that is coming has landed, with or without a recovery first."""
    figure, blow = play.figure(who), harm.coming(play, who)
    if healed:
        figure = play.combat.healed(play, figure, hero.recovery_on_offer(play, who), play.combat.tracks[0])
    return play.combat.hurt(play, figure, blow) if blow else figure


def _heals(play: Play, who: str, when: str) -> bool:
    hurt, healed = after_blow(play, who), after_blow(play, who, healed=True)
    if when == "serious":
        return any(2 * each.left <= each.full for each in play.combat.gauges(play, hurt)[: play.combat.visible_tracks])
    if when == "saves":
        before, after = (play.combat.status(play, figure) for figure in (hurt, healed))
        return before != after and (after in ("ok", "dying") or before == "dead")
    return when == "hero"


def answer_by(play: Play, prompt: Prompt, plan: Mapping[str, str]) -> Answer | None:
    """What the plan makes of a later question. One that needs the autopilot is not given here."""
    who, choice = prompt.who, plan.get(prompt.kind, ASK)
    if choice in (ASK, JUDGED) or stage_of(prompt) is None:
        return None
    match prompt.kind:
        case "damage" if choice == UNLESS_DIRE and _heals(play, who, "saves"):
            return None
        case "damage":
            choice = "hero" if _heals(play, who, choice) else "accept"
        case "resist":
            return Answer(who, ("roll",), extras=(EDGE,) * (choice == EDGE and play.figure(who).values[EDGE] > 0))
        case "defence" if choice not in prompt.choices:
            choice = prompt.suggested or "none"
    return Answer(who, (choice if choice in prompt.choices else prompt.choices[-1],))
