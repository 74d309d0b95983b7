"""Penalty tokens (section P)."""

from collections.abc import Iterable
from functools import lru_cache

from engine.base.messages import Message, Phrase, signed
from engine.kernel.moments import Gaining, Moment, Passed, heeding
from engine.kernel.play import Play
from engine.kernel.systems import System
from engine.model.actions import Attack, Effort, Occasion
from engine.model.display import Die, Panel
from engine.model.events import Modifier
from engine.model.figure import DEFENDING, Figure
from engine.model.space import threats
from engine.rules import gains

DICE_A_TOKEN = 2

PENALTY = Phrase("tokens.penalty", "{count} penalty token", "{count} penalty tokens")
FOR_HASTE = Phrase("tokens.for.haste", "haste")
FOR_CONTACT = Phrase("tokens.for.contact", "shooting in contact with {enemies}")
FOR_DODGE = Phrase("tokens.for.dodge", "the dodge")
FOR_BLOCK = Phrase("tokens.for.block", "the block")
FOR_SLOW_BLOCK = Phrase("tokens.for.slow_block", "blocking with a slow weapon")


@lru_cache(64)
def _penalty(tokens: int) -> Modifier:
    return Modifier(PENALTY(count=tokens), -DICE_A_TOKEN * tokens)


def _earn(play: Play, who: str, reason: Message) -> None:
    """P2."""
    play.add(who, "tokens", 1)
    play.tell("token.earned", who, reason=reason, tokens=play.figure(who).values["tokens"])


def _shed(play: Play, who: str, count: int) -> None:
    if count:
        play.add(who, "tokens", -count)
        play.tell("token.shed", who, count=count, tokens=play.figure(who).values["tokens"])


class PenaltyTokens(System):
    name = "penalty_tokens"
    summary = "Haste, defence and shots in contact earn tokens, and each costs 2 dice."
    lessons = (
        (
            "Tokens",
            "The die counts penalty tokens, each worth 2 dice. Haste, a dodge or a block, and a shot with an armed "
            "enemy adjacent each earn one. Half go as a turn starts, and all if it is passed.",
        ),
    )
    grants = frozenset({"haste"})
    replaces = frozenset({"D5", "D6", "W3 adjacency"})
    public_values = ("tokens",)

    def fresh_values(self, play: Play, figure: Figure) -> dict[str, int]:
        return {"tokens": 0}

    def modifiers(self, play: Play, occasion: Occasion) -> Iterable[Modifier]:
        """P1."""
        tokens = play.figure(occasion.who).values["tokens"]
        if tokens and occasion.purpose in ("attack", "defence", "test", "rest"):
            yield _penalty(tokens)

    def turn_begins(self, play: Play, who: str) -> None:
        """P3."""
        if tokens := play.figure(who).values["tokens"]:
            _shed(play, who, (tokens + 1) // 2)

    @heeding(Passed, Gaining)
    def moment(self, play: Play, moment: Moment) -> None:
        """P4."""
        if isinstance(moment, Passed):
            _shed(play, moment.who, play.figure(moment.who).values["tokens"])
        elif isinstance(moment, Gaining) and moment.name == "tokens":
            gains.change(play, moment, public=True)

    def action_begins(self, play: Play, who: str, effort: Effort) -> None:
        """P5."""
        if effort.haste:
            _earn(play, who, FOR_HASTE())

    def hinderers(self, play: Play, shooter: Figure) -> Iterable[Figure]:
        """P9."""
        return [enemy for enemy in threats(play.fight, shooter) if enemy.melee_weapon]

    def attack_declared(self, play: Play, attack: Attack) -> None:
        """P9."""
        if not attack.weapon.melee and (near := self.hinderers(play, play.figure(attack.who))):
            _earn(play, attack.who, FOR_CONTACT(enemies=near))

    def defence_begins(self, play: Play, attack: Attack, defence: str) -> None:
        """P6 to P8."""
        figure = play.figure(attack.target)
        if DEFENDING not in figure.marks:
            _earn(play, figure.id, FOR_BLOCK() if defence == "block" else FOR_DODGE())
        if defence == "block" and (weapon := attack.blocker(figure)) and weapon.speed > 1:
            _earn(play, figure.id, FOR_SLOW_BLOCK())

    def fight_ends(self, play: Play) -> None:
        for figure in play.fight.figures.values():
            play.add(figure.id, "tokens", -figure.values["tokens"])

    def panels(self, play: Play, who: str, known: bool) -> Iterable[Panel]:
        tokens = play.figure(who).values["tokens"]
        yield Die(tokens, signed(-DICE_A_TOKEN * tokens) if tokens else "")
